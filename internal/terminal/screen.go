// Package terminal shows a run to a person: in colour on a terminal, and as plain lines anywhere else.
// All text passes through one function that disarms control codes, since reports and pages are strangers' text.
package terminal

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"
)

// style is the parameters of an SGR sequence.
type style string

const (
	plain  style = ""
	bold   style = "1"
	dim    style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	cyan   style = "36"
)

// span is text in one style.
type span struct {
	style style
	text  string
}

// Screen writes to one stream. It is safe for concurrent use.
type Screen struct {
	mu       sync.Mutex
	out      io.Writer
	terminal bool
	colour   bool
}

// New returns a screen for the file. It has colour on a terminal, unless NO_COLOR is set.
func New(file *os.File) *Screen {
	terminal := term.IsTerminal(int(file.Fd()))
	return &Screen{out: file, terminal: terminal, colour: terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// Plain prints text as one line.
func (s *Screen) Plain(text string) { s.line(span{plain, text}) }

// Heading prints a line that stands out, after an empty one.
func (s *Screen) Heading(text string) {
	s.line()
	s.line(span{bold, text})
}

// Lines prints text that has several lines, indented.
func (s *Screen) Lines(text string) {
	for line := range strings.Lines(text) {
		s.line(span{cyan, "  " + strings.TrimRight(line, "\r\n")})
	}
}

// Error prints an error under the program's name.
func (s *Screen) Error(err error) {
	for line := range strings.Lines(err.Error()) {
		s.line(span{red, "repro: "}, span{plain, strings.TrimRight(line, "\r\n")})
	}
}

// Bar redraws a download's progress on the current line.
func (s *Screen) Bar(done, total int64) {
	s.bar(done, total, fmt.Sprintf("%d of %d MB", done/1e6, total/1e6))
}

// Count is Bar for a number of things. Only a terminal gets the counts before the last.
func (s *Screen) Count(done, total int) {
	if s.terminal || done == total {
		s.bar(int64(done), int64(total), fmt.Sprintf("%d of %d", done, total))
	}
}

func (s *Screen) bar(done, total int64, caption string) {
	const width = 30
	filled := int(width * min(done, total) / total)
	s.write(fmt.Sprintf("\r[%s%s] %s", strings.Repeat("█", filled), strings.Repeat("·", width-filled), caption))
}

// EndBar moves on from the line that Bar draws on.
func (s *Screen) EndBar() { s.line() }

func (s *Screen) line(spans ...span) { s.write(s.render(spans...) + "\n") }

func (s *Screen) write(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, _ = io.WriteString(s.out, text)
}

func (s *Screen) render(spans ...span) string {
	var line strings.Builder
	for _, part := range spans {
		if s.colour && part.style != plain && part.text != "" {
			fmt.Fprintf(&line, "\x1b[%sm%s\x1b[0m", part.style, inert(part.text))
		} else {
			line.WriteString(inert(part.text))
		}
	}
	return line.String()
}

// commands reports whether a terminal would act on the character instead of showing it.
func commands(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// inert returns text that stays on one line and gives a terminal no orders.
func inert(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case commands(r) && unicode.IsSpace(r):
			return ' '
		case commands(r):
			return utf8.RuneError
		default:
			return r
		}
	}, text)
}

// JSON escapes the control characters that a JSON encoder leaves as they are. The value stays the same.
func JSON(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if r >= unicode.MaxASCII && commands(r) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
