package intent

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/repro-project/repro/script"
)

// Expectation is a check in words: how the page looks when all is well.
type Expectation struct {
	// Subject is words for the element, and is empty for the page. Literal is a text that is looked for anywhere on it.
	Subject, Context, Literal string
	Property                  script.Property
	// Holds is the expectation, and Fails its opposite. A measurement may fit neither.
	Holds, Fails script.Condition
	// Emptiness says that the subject should be empty, which a page may say in other words than those of Holds.
	Emptiness bool
}

// Absence reports whether the expectation is that something is not there.
func (e *Expectation) Absence() bool { return e.Property == script.Visible && e.Holds.Value == "false" }

func expects(property script.Property, holds, fails script.Op, value string) Expectation {
	return Expectation{Property: property, Holds: script.Condition{Op: holds, Value: value}, Fails: script.Condition{Op: fails, Value: value}}
}

func expectsExactly(property script.Property, value string) Expectation {
	return expects(property, script.Is, script.IsNot, value)
}

const (
	given      = `(?:the (?:text|value|words?|message) )?(?<v><q>|(?:[^\s"]+ ){0,3}[^\s"]+)`
	be         = `(?:is|are|be|equals?|reads?|says?|becomes?|stays?|remains?)`
	holding    = `(?:shows?|displays?|contains?|includes?|lists?|mentions?|has|have)`
	theAddress = `^(?:the )?(?:page'?s? )?(?:url|address|path)`
	theTitle   = `^(?:the )?(?:page'?s?|tab|document|window) title`
	present    = `(?:(?:is|are|be) )?(?:shown|displayed|visible|listed|there|present|on the page)|appears?|shows? up`
)

var (
	// A statement's negation is taken out before it is read.
	negatedVerb = rx(`\b(?:(?:does|do|should|must|will)(?: not|n't)|no longer|cannot|can't) |\b(is|are)(?: not|n't| no longer)\b|不(显示|包含|是)|没有(显示|出现)`)
	otherDenial = rx(`<not>|\b(?:nothing|neither|nor|unless|if)\b|没|不|未`)
	modalVerb   = rx(`\b(?:should|must|will|now|still|can) |应该|应当`)
	expectsTo   = rx(` to (be|show|contain|have|say|read|equal|appear)\b`)
	quantified  = rx(`^(?:(?<o>at least|at most|more than|fewer than|less than|exactly|only|just) )?(?<n>\d+|one|two|three|four|five|six|seven|eight|nine|ten) (?<s>\pL.*)$`)
	wholePage   = rx(`^(?:(?:the )?(?:page|screen|app)|i|you|we|(?:the )?user|页面上?)$`)
	// Words that describe a value, and do not spell it.
	describing = rx(`^(?:<det>|no|not|more|less|fewer|greater|higher|lower|at|above|below|over|under|between|in|on|about|same|only|first|last)\b|\b(?:or|than)\b|^(?-i:[a-z ]+)$`)
	article    = rx(`^(?:the|an?) `)
)

// expectationForms are tried in order. The group s is the subject, c its context and v the value.
var expectationForms = []choice[Expectation]{
	{rx(`^(?:there (?:is|are|be) )?(?<x>no) (?:(?:uncaught|javascript|js|script) errors?|(?:uncaught )?exceptions?)(?: (?:is|are|be) thrown| occurs?)?$`), expectsExactly(script.Errors, "")},
	{rx(theAddress + ` (?:contains?|includes?|has|have) (?<u>\S+)$`), expects(script.URL, script.Contains, script.Lacks, "$u")},
	{rx(theAddress + ` ` + be + ` (?<u>\S+)$`), expectsExactly(script.URL, "$u")},
	{rx(theTitle + ` ` + be + ` ` + given + `$`), expects(script.Title, script.Reads, script.Omits, "$v")},
	{rx(theTitle + ` ` + holding + ` ` + given + `$`), expects(script.Title, script.Shows, script.Omits, "$v")},
	{rx(`^(?:an?|the) (?:native|browser) (?:alert|dialog|confirm|prompt) (?:says?|shows?|asks?) ` + given + `$`), expects(script.Dialogs, script.Shows, script.Omits, "$v")},
	{rx(`^(?<s>.+?) (?:` + be + `|` + holding + `) exactly (?<v><q>)$`), expectsExactly(script.Text, "$v")},
	{rx(`^(?<s>.+? <field>) (?:is|be) (?:empty|blank|cleared)$`), expectsExactly(script.FieldValue, "")},
	{rx(`^(?<s>.+?) (?:is|are|be) (?<e>empty)$`), expects(script.Text, script.Shows, script.Omits, "is empty")},
	{rx(`^(?<s>.+?) (?:has|have) (?:the )?value ` + given + `$`), expects(script.FieldValue, script.Reads, script.Omits, "$v")},
	{rx(`^there (?:is|are|be) (?<s>.+)$|^(?:i|you|we|(?:the )?user) sees? (?<s>.+)$|^see (?<s>.+)$|^(?<s>.+?) (?:` + present + `)(?: (?:in|on|under) (?<c>.+))?$|^(?:页面上?)?(?:显示|出现)了?(?<s><q>)$`), expectsExactly(script.Visible, "true")},
	{rx(`^(?<s>.+?) (?:is|are|be) in (?<c>(?:the|my) .+)$`), expectsExactly(script.Visible, "true")},
	{rx(`^(?<s>.+) (?:` + holding + `) (?<v>.+)$|^(?<s>.+?)包含(?<v>.+)$`), expects(script.Text, script.Shows, script.Omits, "$v")},
	{rx(`^(?<s>.+?) ` + be + ` ` + given + `$|^(?<s>.+?)(?:显示为?|是|为|等于) ?(?<v><q>|` + amount + `)$`), expects(script.Text, script.Reads, script.Omits, "$v")},
}

// inState is a subject in one of the table of states. Nothing may follow, since it would go unchecked.
var inState = rx(`^(?<s>.+?) (?:(?:is|are|be|gets?|becomes?|stays?|remains?|has been|has|have) (?<p>[a-z]+(?: out)?|marked (?:as )?invalid|the focus)|(?<p>disappears?|closes?|opens?|goes away))$`)

// expectation reads a masked statement. It gives nil unless all of it is understood.
func (s sentence) expectation(text string) *Expectation {
	negated := negatedVerb.in(text)
	text = squeeze(modalVerb.replace(expectsTo.replace(negatedVerb.replace(text, "$1$2$3"), " $1"), ""))
	if otherDenial.in(text) {
		return nil
	}
	e, g := s.stateExpected(text)
	if g == nil {
		e, g = choose(expectationForms, text)
	}
	if g == nil && literalOnly.in(text) {
		e, g = expectsExactly(script.Visible, "true"), groups{"s": text}
	}
	if g == nil {
		return nil
	}
	// `The list has 3 rows` and `the page shows "Saved"` say what is there.
	counts := quantified.in(g["v"]) || absent.in(g["v"])
	if e.Property == script.Text && e.Holds.Op == script.Shows && g["e"] == "" && (counts || wholePage.in(g["s"])) {
		e, g = expectsExactly(script.Visible, "true"), groups{"s": g["v"], "c": g["s"]}
	}
	if !s.fill(&e, g) || e.Emptiness && negated {
		return nil
	}
	if negated != (g["x"] == "" && absent.in(g["s"])) {
		e.negate()
	}
	return &e
}

func (s sentence) stateExpected(text string) (Expectation, groups) {
	g := inState.match(text)
	said, known := choose(states, strings.Replace(g["p"], "the focus", "has the focus", 1))
	if g == nil || known == nil || known["o"] != "" || said.holds.Bad != Is || said.holds.Name != "" || said.holds.Property == script.Text {
		return Expectation{}, nil
	}
	return expectsExactly(said.holds.Property, said.holds.Value), g
}

// fill puts a form's groups into the expectation, and reports whether they make sense.
func (s sentence) fill(e *Expectation, g groups) bool {
	subject, within := absent.without(g["s"]), g["c"]
	if place := inPlace.match(subject); place != nil && within == "" {
		subject, within = place["s"], place["c"]
	}
	if wholePage.in(within) {
		within = ""
	}
	if g["v"] != "" {
		value, ok := s.spelt(g["v"])
		if !ok {
			return false
		}
		g["v"] = value
	}
	if value := cmp.Or(g["v"], s.bare(g["u"])); value != "" {
		e.Holds.Value, e.Fails.Value = value, value
	}
	e.Emptiness = g["e"] != ""
	if e.Property == script.Visible {
		literal, isText := s.spelt(subject)
		switch count := quantified.match(subject); {
		case count != nil:
			if subject = count["s"]; e.Absence() || absent.in(g["s"]) {
				return false
			}
			e.count(strings.ToLower(count["o"]), countOf(count["n"]))
		case isText && within != "":
			shown := expects(script.Text, script.Shows, script.Omits, literal)
			if e.Absence() {
				shown.negate()
			}
			*e, subject, within = shown, within, ""
		case isText:
			e.Literal, subject = literal, ""
		}
	}
	e.Subject, e.Context = s.words(subject), s.words(within)
	return subject == "" || !nobody.in(subject) && !rambling.in(subject)
}

// spelt gives the text that the words spell out: a quotation, a number, or a name in capitals.
func (s sentence) spelt(words string) (string, bool) {
	if labels := s.labels(words); len(labels) > 0 {
		return labels[0], len(labels) == 1 && literalOnly.in(words)
	}
	words = article.without(words)
	return s.bare(words), !describing.in(words) && unquoted.in(words)
}

var unquoted = rx(`^(?:` + amount + `(?: ?[€£¥])?|(?-i:[A-Z#]\S*(?: [A-Z0-9]\S*)*)|\S+@\S+)$`)

// count makes the expectation one of how many there are.
func (e *Expectation) count(bound string, n int) {
	e.Property = script.Count
	to := func(op script.Op, n int) script.Condition { return script.Condition{Op: op, Value: strconv.Itoa(n)} }
	switch bound {
	case "at least":
		e.Holds, e.Fails = to(script.More, n-1), to(script.Less, n)
	case "more than":
		e.Holds, e.Fails = to(script.More, n), to(script.Less, n+1)
	case "at most":
		e.Holds, e.Fails = to(script.Less, n+1), to(script.More, n)
	case "fewer than", "less than":
		e.Holds, e.Fails = to(script.Less, n), to(script.More, n-1)
	default:
		e.Holds, e.Fails = to(script.Is, n), to(script.IsNot, n)
	}
}

func (e *Expectation) negate() {
	opposite, isFlag := map[string]string{"true": "false", "false": "true"}[e.Holds.Value]
	if isFlag && e.Property != script.Text && e.Holds.Op == script.Is {
		e.Holds.Value, e.Fails.Value = opposite, opposite
		return
	}
	e.Holds, e.Fails = e.Fails, e.Holds
}
