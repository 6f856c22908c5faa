package evidence

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/repro-project/repro/script"
)

// passage is a stretch of a report. One that led to steps has their numbers.
type passage struct {
	Text    string
	Steps   []int
	Symptom bool
	Heading bool

	from, to int
}

// passages cuts a report at the sentences that its steps and its symptom came from. Joined, they give the report again.
func passages(report string, result *script.Result) []passage {
	text := newSkeleton(report)
	var marked []passage
	// mark returns the passage of a sentence. Sentences that overlap share the one that was marked first.
	mark := func(sentence string) *passage {
		from, to, ok := text.find(sentence)
		if !ok {
			return &passage{}
		}
		i := slices.IndexFunc(marked, func(p passage) bool { return p.from < to && from < p.to })
		if i < 0 {
			i, marked = len(marked), append(marked, passage{Text: report[from:to], from: from, to: to})
		}
		return &marked[i]
	}
	for _, step := range result.Steps {
		p := mark(step.Source)
		p.Steps = append(p.Steps, step.Number)
	}
	if result.Finding != nil {
		mark(result.Finding.Sentence).Symptom = true
	}

	slices.SortFunc(marked, func(a, b passage) int { return cmp.Compare(a.from, b.from) })
	var all []passage
	at := 0
	for _, p := range marked {
		all = append(append(all, unmarked(report, at, p.from)...), p)
		at = p.to
	}
	return append(all, unmarked(report, at, len(report))...)
}

var heading = regexp.MustCompile(`^#{1,6} `)

// unmarked returns a stretch that led to nothing, line by line.
func unmarked(report string, from, to int) (lines []passage) {
	for line := range strings.Lines(report[from:to]) {
		lines = append(lines, passage{Text: line, Heading: heading.MatchString(line) && (from == 0 || report[from-1] == '\n')})
		from += len(line)
	}
	return lines
}

// skeleton is a text's letters and digits, in which a sentence is found whatever Markdown and line breaks it had.
type skeleton struct {
	text, letters string
	// offsets has, for each byte of letters, where in text it is.
	offsets []int
	// next is where the last search matched. Steps follow the report, so the next search starts there.
	next int
}

func newSkeleton(text string) *skeleton {
	s := &skeleton{text: text}
	var letters []byte
	for at, r := range text {
		if unicode.In(r, unicode.Letter, unicode.Number) {
			for i := range utf8.RuneLen(r) {
				letters, s.offsets = append(letters, text[at+i]), append(s.offsets, at+i)
			}
		}
	}
	s.letters = string(letters)
	return s
}

// find returns where in the text a sentence is, with the punctuation that closes it.
func (s *skeleton) find(sentence string) (from, to int, ok bool) {
	wanted := newSkeleton(sentence).letters
	at := strings.Index(s.letters[s.next:], wanted)
	if at >= 0 {
		at += s.next
	} else {
		at = strings.Index(s.letters, wanted)
	}
	if wanted == "" || at < 0 {
		return 0, 0, false
	}
	s.next = at
	rest := strings.TrimLeftFunc(s.text[s.offsets[at+len(wanted)-1]+1:], unicode.IsPunct)
	return s.offsets[at], len(s.text) - len(rest), true
}
