package webhook

import (
	"regexp"
	"strings"
	"unicode"
)

// gap is a zero-width space. GitHub finds mentions and references after it has read the escapes, so only a gap stops them.
const gap = "\u200b"

var (
	markup    = regexp.MustCompile("[\\\\`*_\\[\\]<>&|~$]")
	linkable  = regexp.MustCompile(`(?i)[@#]|gh-|www|:/`)
	opener    = regexp.MustCompile(`^(\d*)([-+=.)#])`)
	backticks = regexp.MustCompile("`+")
)

// oneLine returns up to limit characters of text, with no line breaks, control codes or direction overrides.
func oneLine(text string, limit int) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Bidi_Control) })
	runes := []rune(strings.Join(words, " "))
	if len(runes) > limit {
		runes = append(runes[:limit], '…')
	}
	return string(runes)
}

// prose makes one line show as it is: it formats nothing, links nowhere and notifies nobody.
func prose(line string) string {
	line = markup.ReplaceAllString(line, `\$0`)
	return opener.ReplaceAllString(linkable.ReplaceAllString(line, "${0}"+gap), `$1\$2`)
}

// code puts one line in a code span that it cannot end.
func code(line string) string {
	if line == "" {
		return ""
	}
	ticks := longerThanAny(line, 1)
	if len(ticks) > 1 {
		line = " " + line + " "
	}
	return ticks + line + ticks
}

// fenced puts text in a code block that it cannot end.
func fenced(language, text string) string {
	fence := longerThanAny(text, 3)
	return fence + language + "\n" + strings.TrimRight(strings.ToValidUTF8(text, "\uFFFD"), "\n") + "\n" + fence
}

// longerThanAny returns at least that many backticks, and more than text has in a row.
func longerThanAny(text string, atLeast int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		atLeast = max(atLeast, len(run)+1)
	}
	return strings.Repeat("`", atLeast)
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
