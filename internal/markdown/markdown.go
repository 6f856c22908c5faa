// Package markdown keeps text from being read as Markdown.
package markdown

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	markup     = regexp.MustCompile("[\\\\`*_\\[\\]<>&|~$]")
	blockStart = regexp.MustCompile(`^(\d*)([-+=.)#])`)
	backticks  = regexp.MustCompile("`+")
)

// OneLine puts a space for each line break, control code and direction override.
func OneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text)
}

// Escape keeps a part of a line from formatting anything.
func Escape(part string) string { return markup.ReplaceAllString(part, `\$0`) }

// Paragraph keeps an escaped line from beginning a heading or a list of its own.
func Paragraph(line string) string { return blockStart.ReplaceAllString(line, `$1\$2`) }

// Code puts text on one line, in a code span that it cannot end.
func Code(text string) string {
	if text = OneLine(text); text == "" {
		return ""
	}
	ticks := longerThanAny(text, 1)
	if len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// Fenced puts text in a code block that it cannot end.
func Fenced(language, text string) string {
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
