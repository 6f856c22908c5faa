package webhook

import (
	"regexp"
	"strings"

	"github.com/repro-project/repro/internal/markdown"
)

// gap is a zero-width space. GitHub finds mentions, references and emoji after it has read the escapes, so only a gap stops them.
const gap = "\u200b"

var (
	linkable = regexp.MustCompile(`(?i)[@#]|gh-|www|:/`)
	emoji    = regexp.MustCompile(`\B:([a-z\d+\\_-]+:)`)
)

// oneLine returns up to limit characters of text, with no line breaks, control codes or direction overrides.
func oneLine(text string, limit int) string {
	runes := []rune(strings.Join(strings.Fields(markdown.OneLine(text)), " "))
	if len(runes) > limit {
		runes = append(runes[:limit], '…')
	}
	return string(runes)
}

// prose makes one line show as it is: it formats nothing, links nowhere and notifies nobody.
func prose(line string) string {
	line = emoji.ReplaceAllString(markdown.Escape(line), ":"+gap+"$1")
	return markdown.Paragraph(linkable.ReplaceAllString(line, "${0}"+gap))
}

// tail returns the end of a log, where the failure is.
func tail(log string, limit int) string {
	switch {
	case limit == 0:
		return ""
	case len(log) > limit:
		return "…" + strings.ToValidUTF8(log[len(log)-limit:], "")
	default:
		return strings.TrimSpace(log)
	}
}

// cell keeps a code span within its cell of a table. Parsers differ on a backslash before an escaped bar.
func cell(span string) string {
	return strings.NewReplacer(`\|`, `\`+gap+`\|`, "|", `\|`).Replace(span)
}
