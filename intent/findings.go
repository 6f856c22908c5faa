package intent

import (
	"cmp"
	"slices"
	"strings"
)

// rank orders findings: the more a symptom rests on the report's own text, the earlier it is checked.
type rank int

const (
	pasted   rank = iota // an error's message
	anchored             // a text that the report gives
	stated               // a complaint about something described
	plain                // a state that is a fault only because of where it is told
	topical              // a kind of fault that the report's words point to
	inferred             // the opposite of what is expected
	inert                // nothing happens
)

// finding is a symptom that a clause states.
type finding struct {
	Symptom
	rank    rank
	section section
	// attempt is the action that the clause says cannot be done.
	attempt []Unit
	// probe is what has to be done after the report's steps for the fault to show.
	probe []Unit
	// staysShut says that the subject fails to open, which is not always that it is out of sight.
	staysShut bool
	// folds says that the subject opens or closes, which is not always that it comes into sight or leaves it.
	folds bool
	// entered says that a value with no owner is likely that of a field: it is a bare number, or something becomes it.
	entered bool
	// outcome says that it is told where the report tells what its steps lead to.
	outcome bool
	// restated says that it is from the title, and that the body tells of the same thing in other terms.
	restated bool
	// lastResort says that it counts only if the report gives no other symptom.
	lastResort bool
	// culprit is what the report says does not work. It has to be what the last step uses.
	culprit string
	// causes are the actions that its sentence tells of.
	causes []Unit
}

var (
	negation = rx(`<not>|\b(?:no|nothing|none|neither|nor|missing)\b|没|不|未|无`)
	modal    = rx(`\b(?:should|ought to|must|supposed to|expect\w*|(?:would|d) like|want(?:ed)?|needs? to)(?:n't)?\b|应该|应当|不应|不该|理应|按理|期望|希望|预期`)
	enduring = rx(`\b(?:still|stays?|stayed|remains?|remained|keeps?|kept|continues? to|forever|indefinitely)\b|仍|依然|依旧|还|一直`)
	reason   = rx(`(?:because|since)$`)
	seeing   = rx(`^(?:now )?(?:you|i|we)(?: will|'ll| can| now)? (?:see|saw) `)
	// A nuisance is what the fault puts a person to.
	nuisance = rx(`^(?:i|you|we|(?:the )?users?)(?: then| now| always)? (?:(?:ha(?:ve|s|d)|needs?) to|must|can(?:no|')t)\b`)
	chore    = rx(`^(?:they|` + person + `)(?: then| now| always)? (?:(?:ha(?:ve|s|d)|needs?) to|must)\b|^只[能好]`)
	staysSo  = rx(`^(?:stays|remains) (?:like that|that way|so|there)\b`)
	opinion  = rx(`\b(?:confusing|annoying|a problem|bad|wrong|misleading|frustrating)$`)
	hedge    = rx(`\?$|^(?:maybe|perhaps|i (?:think|guess|suspect|believe)|the (?:cause|reason)|it (?:could|would|might))\b|估计|可能是|原因|建议`)
	// preface is what stands before the statement proper.
	preface = rx(`^(?:(?:(?:you|i|we|users?)(?: will|'ll| can| would|'d)?(?: have)? )?(?:now )?(?:see|saw|notice|note|observe|watch|find|expect(?:ed)?|want)(?: that| how)? |` +
		`(?:now|then|also|instead|sometimes|often|currently|right now|today|actually|suddenly|for an? (?:moment|second|instant)|(?:a|a few) (?:moment|second)s? later|(?:this|the \w+) time(?: round| around)?|at this point|here|result|problem|bug|again|ideally|even|only|afterwards|the (?:trouble|problem|issue|thing) is(?: that)?|at which point|as)[,:]? |` +
		`(?:实际上?|发现|可以看到|可见|结果|却|期望|希望|现在|目前|有时候?|偶尔|可|但))+`)
)

// findings reads the sentence's statements. A plain one, such as "the menu closes", counts only if blamed is set
// or its wording finds fault. mentioned supplies the text for a complaint about case.
func (p passage) findings(mentioned []string, blamed bool) []finding {
	var found []finding
	for _, st := range p.statements(mentioned, blamed) {
		if f, ok := st.read(); ok {
			f.Source, f.section, f.causes, f.outcome = p.plain(), p.section, st.causes, blamed
			found = append(found, f)
		}
	}
	return found
}

// statements lists the clauses that may tell of a fault, or of how things should be.
func (p passage) statements(mentioned []string, blamed bool) []statement {
	if p.works || hedge.in(p.text) && p.section != title {
		return nil
	}
	var all []statement
	subject := ""
	wished := p.section == expected
	clauses := withExpectations(p.clauses)
	for i, c := range clauses {
		asserted := i > 0 && c.assertedAfter(clauses[i-1]) && (!wished || c.link != "while")
		isOccasion := i+1 < len(clauses) && chineseOccasion.in(clauses[i+1].link)
		isPurpose := i > 0 && c.link == "so" && clauses[i-1].isAction && !negation.in(c.text)
		if c.isAction || isOccasion || isPurpose || remainder.in(c.text) || chore.in(c.text) || !asserted && (condition.in(c.link) || concession.in(c.link)) {
			continue
		}
		wished = modal.in(c.text) || p.section == expected && !contrast.in(c.link) || wished && c.link == "and"
		later := clauses[i+1:]
		// In "it opens, but it is empty", the first part is conceded.
		conceded := len(later) > 0 && contrast.in(later[0].link) && !later[0].isAction
		intended := len(later) > 0 && later[0].link == "so that" && !wished
		if (conceded && !wished || intended) && !negation.in(c.text) || approval.in(c.text) && !denied.in(c.text) {
			subject = cmp.Or(subjectOf(c.text), subject)
			continue
		}
		st := statement{passage: p, text: preface.without(c.text), earlier: subject, wished: wished, mentioned: mentioned, seen: seeing.in(c.text) || i > 0 && answersStep(clauses[i-1], c), causes: unitsOf(clauses[:i]),
			blamed: asserted || (blamed || blame.in(p.text)) && !slices.ContainsFunc(later, clause.goesOn) || contrast.in(c.link)}
		if len(later) > 0 && condition.in(later[0].link) {
			st.occasion, st.causes = later[0].text, unitsOf(clauses)
		}
		all, subject = append(all, st), cmp.Or(subjectOf(st.text), bareSubject.find(st.text), subject)
	}
	return all
}

var (
	chineseOccasion = rx(`^(?:之后|以后|的时候|的情况下)`)
	// What alone is left is there on a working page too.
	remainder = rx(`^only .+ (?:is|are) (?:there|left|shown|listed|visible|displayed)$`)
)

// assertedAfter reports whether a subordinate clause tells of a fault all the same:
// "that is confusing, because X", "A moves while B stays", "it goes too far, so that X".
func (c clause) assertedAfter(before clause) bool {
	switch {
	case reason.in(c.link):
		return opinion.in(before.text) || unable.in(before.text)
	case c.link == "while":
		return !before.isAction && enduring.in(c.text) && !stillBusy.in("while "+c.text) && !negation.in(before.text)
	default:
		return c.link == ", while" || c.link == ", so that" && !before.isAction && !modal.in(before.text)
	}
}

// goesOn reports whether the clause takes the story further, so that what came before it was on the way.
func (c clause) goesOn() bool {
	return !condition.in(c.link) && !concession.in(c.link) && !modal.in(c.text) && !nuisance.in(c.text) && !staysSo.in(c.text) && (c.isAction || c.link == "and" || strings.HasSuffix(c.link, " and"))
}

var expectation = rx(`^(?:(?:where )?(?:it |i |i'd |i would )?(?:not|instead of|rather than|(?:should|ought to) (?:be|show|say|read|have been)|expect(?:ed)?|wanted)|不是|(?:正常|正确的?)?应该?(?:[是为]|显示为?)|而不是|(?:期望|预期)[是为]?) ?(?<e>(?:\w+ )?` + literal + `)` + measure + `$`)

// bareSubject is a Chinese clause that 就 has cut off from its verb.
var bareSubject = rx(`^\p{Han}{0,6}(?:<popup>|<field>|框|按钮)`)

var elliptic = rx(`^(?:\S+ ){1,4}(?:does|do|did|is|are|was)(?: not|n't)$`)

// withExpectations joins "it shows 3" and "but should be 2" into one statement.
func withExpectations(clauses []clause) []clause {
	var joined []clause
	for _, c := range clauses {
		// In "the name goes away, the picture doesn't", the second clause borrows the first one's verb.
		if last := len(joined) - 1; last >= 0 && !joined[last].isAction && elliptic.in(c.text) && !modal.in(joined[last].text) {
			if _, predicate := finite.cut(joined[last].text); predicate != "" && !negation.in(predicate) {
				c.text, c.link = joinWords(" ", c.text, auxiliary.without(predicate)), "but"
			}
		}
		if g, last := expectation.match(c.text), len(joined)-1; g != nil && last >= 0 && !joined[last].isAction {
			joined[last].text += " instead of " + g["e"]
		} else {
			joined = append(joined, c)
		}
	}
	return joined
}

func subjectOf(text string) string {
	if before, from := finite.cut(text); from != "" && !nobody.in(before) && !strings.HasPrefix(before, "where ") {
		return before
	}
	return ""
}

func unitsOf(clauses []clause) (units []Unit) {
	for _, c := range clauses {
		units = append(units, c.units...)
	}
	return units
}
