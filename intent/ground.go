package intent

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/repro-project/repro/script"
)

// ground is the text that a model's reply must rest on, without case, spaces and marks.
type ground string

func newGround(text string) ground {
	return ground(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune("\"'`*_“”‘’「」", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text))
}

func (g ground) has(text string) bool { return strings.Contains(string(g), string(newGround(text))) }

var doubleQuoted = regexp.MustCompile(`"[^"]+"`)

// unquote takes the quotes off labels that the text lacks, which leaves them as guesses. It reports whether there were none.
func (g ground) unquote(words string) (string, bool) {
	checked := doubleQuoted.ReplaceAllStringFunc(words, func(label string) string {
		if g.has(label) {
			return label
		}
		return strings.Trim(label, `"`)
	})
	return checked, checked == words
}

// entersText lists the actions whose Value is the user's own text and not a word of the vocabulary.
var entersText = []Action{Fill, Type, Paste, Choose, Go}

// unit marks a unit as assumed if it has a label or value that the text lacks.
func (g ground) unit(u Unit) Unit {
	var target, context bool
	u.Target, target = g.unquote(u.Target)
	u.Context, context = g.unquote(u.Context)
	value := !slices.Contains(entersText, u.Action) || u.Value == Long || g.has(u.Value)
	u.Assumed = u.Assumed || !target || !context || !value
	if !g.has(u.Source) {
		u.Source = ""
	}
	return u
}

// searchedByName lists the properties whose Name is a text to look for.
var searchedByName = []script.Property{script.Errors, script.Dialogs, script.Requests, script.RequestText, script.Status}

// symptom refuses a symptom that is invalid, or that rests on text that the report lacks.
func (g ground) symptom(s Symptom, units []Unit) (Symptom, bool) {
	s.Subject, _ = g.unquote(s.Subject)
	s.Context, _ = g.unquote(s.Context)
	if !g.has(s.Source) {
		s.Source = ""
	}
	if s.Property == script.Text && s.Bad == Contains && s.Subject == "" && s.Literal == "" {
		s.Literal = s.Value
	}
	known := func(text string) bool { return g.has(text) || text == Typed && slices.ContainsFunc(units, Unit.enters) }
	// A number, a flag or a style may be worked out from the report. Text has to be in it.
	isText := slices.Contains(texts, s.Property) && s.Property != script.Style
	founded := func(text string) bool {
		return known(text) || !isText || text == "true" || text == "false" || !strings.ContainsFunc(text, unicode.IsLetter)
	}
	named := !slices.Contains(searchedByName, s.Property) || g.has(s.Name)
	return s, s.Valid() == nil && named && known(s.Literal) && founded(s.Value) && founded(s.Expected)
}

func (u Unit) enters() bool { return u.types() || u.Action == Paste }
