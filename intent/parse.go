package intent

import (
	"regexp"
	"strings"
)

// Parse reads a report with rules alone.
func Parse(report string) Intent {
	in, _ := parse(readDocument(report))
	return in
}

func parse(doc document) (Intent, []gap) {
	title, _, _ := strings.Cut(doc.text, "\n")
	return Intent{Title: title, Reader: Code, Unread: []string{title}}, nil
}

const minWindow, maxWindow = 240, 4000

type document struct{ text string }
type sentence struct{ text string }

var negation = regexp.MustCompile(`not`)

func readDocument(report string) document      { return document{report} }
func (d document) brief(n int) string          { return shorten(d.text, n) }
func (d document) complaints() []sentence      { return nil }
func (s sentence) plain() string               { return s.text }
func (s sentence) labels(string) []string      { return nil }
func chord(string) string                      { return "" }
func pathOf(string) string                     { return "" }
func zoneNamed(string) string                  { return "" }
func mentionsOf(m []string, _ []Unit) []string { return m }
func shorten(s string, n int) string           { r := []rune(s); return string(r[:min(n, len(r))]) }
