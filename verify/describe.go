package verify

import (
	"fmt"
	"strings"

	"github.com/repro-project/repro/script"
)

// maxShown is the most characters of a value that a finding shows.
const maxShown = 300

// stateWords say a yes-or-no property both ways: when true, and when false.
var stateWords = map[script.Property][2]string{
	script.Visible:   {"shown", "not shown"},
	script.Disabled:  {"disabled", "enabled"},
	script.Checked:   {"checked", "not checked"},
	script.Selected:  {"selected", "not selected"},
	script.Expanded:  {"open", "closed"},
	script.Focused:   {"focused", "not focused"},
	script.Invalid:   {"marked invalid", "not marked invalid"},
	script.Class:     {"has the class", "lacks the class"},
	script.InView:    {"in view", "out of view"},
	script.Overflows: {"sticks out of its container", "fits its container"},
	script.Covered:   {"covered by something else", "not covered"},
}

// units follow a number.
var units = map[script.Property]string{
	script.ScrollTop: " px from the top", script.ScrollLeft: " px from the left", script.Left: " px from the left",
	script.Top: " px from the top", script.Width: " px wide", script.Height: " px high",
	script.PointerDistance: " px from the pointer", script.Lines: " line(s)", script.Length: " characters",
	script.LongestStall: " ms without response", script.Count: " shown", script.Duplicates: " alike",
	script.Requests: " request(s)",
}

// opWords put an operator before a value: as it stands, and negated.
var opWords = map[script.Op][2]string{
	script.Is: {"", "not "}, script.IsNot: {"not ", ""},
	script.Contains: {"", "no "}, script.Lacks: {"no ", ""},
	script.Shows: {"", "no "}, script.Omits: {"no ", ""}, script.Reads: {"", "not "},
	script.More: {"more than ", "at most "}, script.Less: {"less than ", "at least "},
}

func (o Observations) expected(check *script.Check, s Sample) string {
	condition, negated := check.Bad, 1
	if check.Good != nil {
		condition, negated = *check.Good, 0
	}
	want, prefix := o.operand(condition, s), opWords[condition.Op][negated]
	words, yesOrNo := stateWords[check.Property]
	switch {
	case check.Property == script.Content && prefix == "":
		return "no change"
	case check.Property == script.Content:
		return "a visible change"
	case want == nil:
		return prefix + "as before"
	case yesOrNo && (text(want) == "true") == (prefix == ""):
		return words[0]
	case yesOrNo:
		return words[1]
	}
	return prefix + show(check.Property, want)
}

func (o Observations) observed(check *script.Check, s Sample) string {
	switch {
	case s.Value == nil:
		return "nothing to measure"
	case check.Property == script.Content && s.Value == o.operand(check.Bad, s):
		return "nothing changed"
	case check.Property == script.Content:
		return "it changed"
	}
	if whole, ok := s.Value.(string); ok && check.Bad.Op == script.Contains && len(whole) > maxShown/2 {
		return show(check.Property, around(whole, check.Bad.Value))
	}
	return show(check.Property, s.Value)
}

// around cuts a long text down to the part near a phrase, if it has that phrase.
func around(whole, phrase string) string {
	const margin = 40
	before, after, found := strings.Cut(whole, phrase)
	if !found {
		return whole
	}
	if lead := []rune(before); len(lead) > margin {
		before = "…" + string(lead[len(lead)-margin:])
	}
	if tail := []rune(after); len(tail) > margin {
		after = string(tail[:margin]) + "…"
	}
	return before + phrase + after
}

func show(property script.Property, v script.Value) string {
	shown := text(v)
	if words, ok := stateWords[property]; ok {
		if shown == "true" {
			return words[0]
		}
		return words[1]
	}
	if unit, ok := units[property]; ok {
		return shown + unit
	}
	if property == script.Errors {
		if shown == "" {
			return "no error"
		}
		shown, _, _ = strings.Cut(shown, "\n")
		return fmt.Sprintf("%.*s", maxShown, shown)
	}
	return fmt.Sprintf(`"%.*s"`, maxShown, strings.ReplaceAll(shown, "\n", " | "))
}
