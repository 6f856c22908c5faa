package intent

import (
	"slices"
	"strings"

	"github.com/repro-project/repro/script"
)

var (
	namedPlace     = rx(`\b(?:the|my|our|on|in) (?<p>(?:<q>|(?-i:[A-Z])\w+(?: (?-i:[A-Z])\w+)?) (?:page|tab|screen|view|section|dialog|panel))\b`)
	namedField     = rx(`\b(?:the|my|our) (?<p>(?:<q>|\w+|[a-z]+ [a-z]+) (?:field|input|<picker>))\b`)
	openedWith     = rx(`\b(?:opened|created|made|reached|shown) (?:with|by|from|via|through|using) (?<p>the .{1,30}? (?:button|link|icon)|<chord>)`)
	searching      = rx(`\bsearch|搜索`)
	describedPopup = rx(`\b(?<p>(?<k>the <popup>) for \w+ing(?: <det>)? \w+)`)
	firstPress     = rx(`\bthe first (?<k><chord>)`)
	givenValue     = rx(`\b(?:word|term|text|value|query|string|keyword)\b[^.]{0,30}? (?:is|was):? (?<v><q>):?$|\b(?:word|term|query|keyword)\b[^.]{0,30}? (?:is|was):? (?<v>[\w-]+):?$`)
)

// complete adds the steps that the complaint implies and the steps leave out.
func (q *sequence) complete(found []finding, passages []passage) {
	if len(found) > 0 {
		q.addImplied(found[0])
		for _, unit := range found[0].probe {
			q.add(unit)
		}
		q.openFirst(found[0])
		q.addEscape(found[0], passages)
	}
	for _, p := range passages {
		if g := openedWith.match(p.text); g != nil && q.weight() == 0 {
			unit := Unit{Action: Click, Target: p.words(g["p"]), Assumed: true, Source: p.plain()}
			if chordish.in(g["p"]) {
				unit.Action, unit.Target, unit.Value = Key, "", unit.Target
			}
			q.add(unit)
		}
		if g := givenValue.match(p.text); g != nil {
			if i := slices.IndexFunc(q.units, func(u Unit) bool { return u.Action == Type && u.Value == "" }); i >= 0 && !inPast.in(g["v"]) {
				q.units[i].Value = p.bare(g["v"])
			}
		}
		// "The first Escape closes it" leaves no part for a second.
		if g := firstPress.match(p.text); g != nil {
			if i := slices.IndexFunc(q.units, func(u Unit) bool { return u.Action == Key && u.Value == p.bare(g["k"]) }); i >= 0 {
				q.truncate(i + 1)
			}
		}
	}
	q.nameTargets(found, passages)
	q.describeTargets(passages)
	if q.weight() == 0 && len(found) > 0 && found[0].Property != script.Errors {
		q.reach(passages)
	}
}

var escapeKey = rx(`\besc(?:ape)?\b`)

// addEscape presses the key that the report says fails to close something. What is only opened stays open on any page.
func (q *sequence) addEscape(f finding, passages []passage) {
	n := len(q.units)
	if n == 0 || q.units[n-1].Action != Open || f.Property != script.Visible || f.Value != "true" || !f.Stays {
		return
	}
	for _, p := range passages {
		if text := p.plain(); !p.works && escapeKey.in(text) && negation.in(text) && !slices.ContainsFunc(q.units, func(u Unit) bool { return u.Value == "Escape" }) {
			q.add(Unit{Action: Key, Value: "Escape", Assumed: true, Source: text})
		}
	}
}

func (q *sequence) truncate(n int) {
	q.units = q.units[:n]
	q.gaps = slices.DeleteFunc(q.gaps, func(g gap) bool { return g.at > n })
}

// addImplied adds the action that a complaint says cannot be done, or that only its own sentence tells of.
func (q *sequence) addImplied(f finding) {
	implied := f.attempt
	if f.section == actual {
		// Such a sentence often sums the steps up as making something.
		causes := slices.DeleteFunc(slices.Clone(f.causes), func(u Unit) bool {
			return strings.HasPrefix(u.Target, "add ") || u.Action == Open && nowhere.in(u.Target)
		})
		implied = slices.Concat(causes, implied)
	}
	for _, unit := range implied {
		alike := func(known Unit) bool {
			a, b := keywords(known.Target+" "+known.Value), keywords(unit.Target)
			return unit.retells(known) || f.attempt != nil && unit.types() && known.types() || f.attempt == nil && len(b) > 0 && covers(a, b) || !slices.Contains([]Action{Click, Scroll, Key}, unit.Action) && known.Action == Key
		}
		// There are many ways to close, clear or pick, and the report's last step is one of them.
		tried := f.attempt != nil && slices.ContainsFunc(q.units, func(u Unit) bool { return u.Action != Open }) &&
			(slices.Contains([]Action{Close, Clear, Choose, Check, Uncheck}, unit.Action) || strings.HasPrefix(unit.Target, "remove"))
		if !tried && !slices.ContainsFunc(q.units, alike) {
			unit.Source, unit.Assumed = f.Source, f.attempt != nil
			q.add(unit)
		}
	}
}

// openFirst opens the dialog or menu that a complaint is about, when the first step could not have.
func (q *sequence) openFirst(f finding) {
	if len(q.units) == 0 || len(q.units) == maxUnits || f.Property != script.Visible || !popupWord.in(f.Subject) || (f.Value == "true") != f.Stays {
		return
	}
	if first := q.units[0]; first.Value == "Escape" || first.Target == Blank || first.Action == Scroll || first.Action == Close {
		q.units = slices.Insert(q.units, 0, Unit{Action: Open, Target: f.Subject, Assumed: true, Source: f.Source})
		for i := range q.gaps {
			q.gaps[i].at++
		}
	}
}

// nameTargets gives a first step with no target the field that the report is about.
func (q *sequence) nameTargets(found []finding, passages []passage) {
	if len(q.units) == 0 || q.units[0].Target != "" || !slices.Contains([]Action{Choose, Type, Fill, Open}, q.units[0].Action) {
		return
	}
	// A field that shows, hides or locks does so for what is chosen in another.
	reacts := func(name string) bool {
		return q.units[0].Action == Choose && !pickerWord.in(name) && slices.ContainsFunc(found, func(f finding) bool {
			return (f.Property == script.Visible || f.Property == script.Disabled) && slices.Equal(keywords(f.Subject), keywords(name))
		})
	}
	for _, p := range passages {
		if g := namedField.match(p.text); g != nil && !reacts(p.words(g["p"])) && (q.units[0].Action != Choose && !pickerWord.in(g["p"]) || !slices.ContainsFunc(q.units, func(u Unit) bool { return u.actsOn(p.words(g["p"])) })) {
			q.units[0].Target = p.words(g["p"])
			return
		}
	}
	if q.units[0].types() && slices.ContainsFunc(passages, func(p passage) bool { return p.section == title && searching.in(p.text) }) {
		q.units[0].Target = "search"
	}
}

// describeTargets replaces "the dialog" with "the dialog for adding a user", if the report says so anywhere.
func (q *sequence) describeTargets(passages []passage) {
	for _, p := range passages {
		g := describedPopup.match(p.text)
		for i, unit := range q.units {
			if g != nil && strings.EqualFold(unit.Target, g["k"]) {
				q.units[i].Target = p.words(g["p"])
			}
		}
	}
}

// reach opens the page or field that a report with no steps names.
func (q *sequence) reach(passages []passage) {
	for _, place := range []pattern{namedPlace, namedField} {
		for _, p := range passages {
			if g := place.match(p.text); g != nil && !p.works {
				q.add(Unit{Action: Open, Target: p.words(g["p"]), Assumed: true, Source: p.plain()})
				return
			}
		}
	}
}
