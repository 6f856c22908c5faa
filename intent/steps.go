package intent

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// passage is a sentence with its clauses read.
type passage struct {
	sentence
	clauses []clause
	// works says that the reporter finds nothing wrong with what it tells.
	works bool
}

var (
	han           = rx(`\p{Han}`)
	parenthesis   = rx(`\s*[(（]([^()（）]*)[)）]`)
	saidAsExample = rx(`^(?<v>[^,]+), (?:say|for example|for instance)$`)
	beforehand    = rx(`^(?:(?:be|make) sure to |remember to )(?<v>.+) (?:first|beforehand)$`)
	byMeans       = rx(`^(?:via|using|with) the .*\b(?:button|icon|check ?box|link)$`)
	pressed       = rx(`^(?:by )?(?:click|press|hit)(?:ing)? [^,]+$`)
	spelledOut    = rx(`, |\bthen\b`)
	oneGesture    = rx(`\b(?:(?:click|press|tap)(?:ing)? (?:and|&) (hold|drag)|(drag)(?:ging)?[ -](?:and|&|n)[ -]drop(?:ping)?|copy(?: and |[-/&])(paste))`)
	approval      = rx(`\b(?:works?|worked|working|behaves?) (?:just )?(?:fine|well|ok|correctly|properly|as (?:expected|intended)|normally)|\b(?:is|are|was|all) (?:fine|correct|ok|okay)\b|` +
		`as (?:it should|expected)\b|how it should be|\((?:fine|ok|correct|good|works)\)|(?:^|> ?)ok$|(?:n't|not) (?:have|show|cause) (?:this|the|that) (?:problem|issue|bug)|` +
		`(?:n't|not) (?:happen|occur)\b|\bno (?:such )?(?:problem|issue)s?\b|\bworkaround\b|^only \w+ing\b.* (?:does|works)$|^\w+ing .* (?:brings (?:it|them) back|fixes (?:it|this|that)|helps)$|倒是|\bused to\b|^(?:back in|previously|before (?:the|this|my|our) (?:update|upgrade|release)|in (?:the )?(?:older|previous|earlier) )|不会这样|没有?(?:这个|此)?问题|无此问题|[是就都则]正常|[^还然旧]是可以|是好的`)
	// comparing sets what is right beside what is not.
	comparing = rx(`\b(?:whereas|although|though|now)\b|, while\b|倒是`)
	denied    = rx(`(?:<not>|\bonly\b) (?:\w+ ){0,3}(?:fine|well|ok|correct\w*|properly|as (?:expected|intended|it should)|normally)|不正常`)
	blame     = rx(`\b(?:problem|bug|wrong|incorrect\w*|unexpected\w*|not (?:right|fine|correct|ok)|instead|erroneous\w*|\w*error|boom|issue)\b|问题|错误|异常|不对|居然|竟然|^结果|，结果`)
	// Steps that are done in an editor or a terminal, or that say what the app is like.
	configuration = rx(`^(?:\w+ ){0,2}?(?:have|take|given|assume|suppose|install|configure|define|declare|render|mount|build|implement|initiali[sz]e|init|pass|bind|wrap|include|` +
		`set ?up|prepare|ensure|make sure|npm|yarn|pnpm|git|docker|clone (?:the |this )?repo\w*|start (?:the |a )?(?:dev|server|app))\b|` +
		`\b(?:props?|params?|config\w*|attributes?|plugins?|components? with|source code|css|callbacks?|handlers?|markdown files?|the files|dependenc\w+|set to (?:true|false))\b|` +
		`\w\.(?:md|html?|[jt]sx?|vue|ya?ml|s?css|toml|py)\b|^(?:put|add) some content|^(?:set|use|add|enable|turn on|disable) (?:the )?"?(?-i:[a-z]+[A-Z])\w*|\w ?[:=] ?(?:true|false|\{|\[)|` +
		`^(?:create|make|add|use) (?:an? )?(?:\S+ ){0,2}(?:<picker>|component|app|project|instance)\b`)
	handsOn   = rx(`^(?:\w+ )?(?:click|tap|press|hit|type|hover|drag|scroll|open|go|select|choose|pick|upload|search|enter|follow|visit|tick|untick|uncheck|expand|close)\b`)
	observing = rx(`^(?:(?:you|i|we)(?: will|'ll| can| should)? )?(?:now )?(?:see|saw|notice|note|observe|watch|look|verify|inspect|compare|check (?:that|if|whether|the (?:console|result|output|value|network|url))|confirm that)\b|` +
		`^check the (?:\S+ ){0,2}(?:column|badge|counter|count|total|title|text|list|table|page|preview|message|footer)(?:$| ?:| again)|` +
		`^keep .*(?:dev ?tools|console|network tab)|^(?:观察|查看|看|注意)`)
	forbidding = rx(`^(?:do not|don't|never|no need|miss|skip|不要|别|不用|无需|不(?:点|选|填|输))`)
	repeating  = rx(`^(?:repeat|redo|重复)(?: (?:the )?steps?)? ?(?:步骤|第)? ?(?<a>\d+)(?: ?(?:-|~|to|and|到|和) ?(?<b>\d+))?`)
	pickerWord = rx(`<picker>`)
	pastSelect = rx(`\bselect(?:ed|ion)\b`)
	cardinal   = rx(`^(?:have|take|use|create|make|add|given|render)\b`)
)

func readPassage(s sentence) passage {
	p := passage{sentence: s, works: approval.in(s.text) && !denied.in(s.text) && !contrast.in(s.text) && !comparing.in(s.text)}
	text := parenthesis.compiled().ReplaceAllStringFunc(s.text, func(found string) string {
		inner := parenthesis.replace(found, "$1")
		if value := cmp.Or(example.match(inner)["v"], saidAsExample.match(inner)["v"]); value != "" {
			return " eg " + value
		}
		if g := expectation.match(inner); g != nil {
			return " instead of " + g["e"]
		}
		if g := beforehand.match(inner); g != nil {
			return " after " + g["v"]
		}
		if byMeans.in(inner) {
			return " " + inner
		}
		// Steps in brackets spell out what a sentence with no steps of its own sums up.
		if rest := parenthesis.without(s.text); spelledOut.in(inner) && startsWithVerb(inner) && !slices.ContainsFunc(englishClauses(s, rest), func(c clause) bool { return c.isAction }) {
			return " when you " + inner
		}
		if pressed.in(inner) {
			return " by " + strings.TrimPrefix(inner, "by ")
		}
		if chordish.in(inner) {
			return " with " + inner
		}
		return ""
	})
	if isChinese(text) {
		p.clauses = chineseClauses(s, text)
	} else {
		p.clauses = englishClauses(s, oneGesture.replace(text, "$1$2$3"))
	}
	for i, c := range p.clauses {
		plain := s.code(c.text)
		if c.isAction && (observing.in(c.text) || configuration.in(plain) && !handsOn.in(plain) && !arrow.in(c.link)) {
			p.clauses[i].units, p.clauses[i].isAction = nil, !observing.in(c.text)
		}
		for j := range p.clauses[i].units {
			p.clauses[i].units[j].Source = s.plain()
		}
	}
	return p
}

// isChinese reports whether text is mainly Chinese, and not English that names a Chinese label.
func isChinese(text string) bool {
	characters := len(han.all(text))
	words := strings.FieldsFunc(text, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) })
	return characters > 0 && characters >= len(words)
}

// sequence is the units of one section, in order.
type sequence struct {
	units []Unit
	gaps  []gap
	// starts has the index in units at which each listed step starts.
	starts []int
}

// follow puts a section's actions in order. Prose tells of one action several times, and a list does not.
func follow(passages []passage, in section) sequence {
	var seq sequence
	spokenOf := ""
	// summed says that the units so far come from general statements only.
	summed := true
	for _, p := range passages {
		if p.section != in {
			continue
		}
		if p.listed {
			seq.starts = append(seq.starts, len(seq.units))
		}
		isStep := in == steps || p.listed && in == story
		if g := repeating.match(p.text); g != nil && isStep && seq.repeat(countOf(g["a"]), countOf(cmp.Or(g["b"], g["a"]))) {
			continue
		}
		known := len(seq.units)
		if !isStep && daydream.in(p.text) && slices.ContainsFunc(passages, func(other passage) bool { return other.section == in && other.acts() && !daydream.in(other.text) }) {
			continue
		}
		// Once prose has told the steps, "doing X gives Y" with nothing wrong in it is a comparison.
		if !isStep && known > 0 && byGerund.in(p.text) && !onceMore.in(p.text) && len(p.findings(nil, true)) == 0 {
			continue
		}
		if !isStep && summed && p.spellsOut(seq.units) {
			seq.truncate(0)
			known = 0
		}
		summed = summed && (!p.acts() || p.isGeneral())
		for i, c := range p.clauses {
			if (p.acts() || !isStep && known > 0) && p.missesStep(i) {
				seq.gaps = append(seq.gaps, gap{p.words(c.text), len(seq.units)})
			}
			for _, unit := range c.units {
				// `"Archive" is greyed out. Click it.`
				if (unit.Action == Click || unit.ticks()) && unit.Target == "" && spokenOf != "" {
					named := p.withOperands(Unit{Action: Click, Target: spokenOf})
					unit.Target, unit.Context = named.Target, named.Context
				}
				if p.works && !p.listed {
					unit.Role = Control
				}
				told := slices.IndexFunc(seq.units[:known], func(earlier Unit) bool {
					return unit.retells(earlier) && (p.isGeneral() && !thereafter.in(p.text) || p.works || !unit.differs(earlier))
				})
				switch {
				case isStep || told < 0 || onceMore.in(c.link+c.text) || strings.HasSuffix(c.link, "再") && i > 0:
					seq.add(unit)
				case unit.setsValue() && !p.works && seq.units[told].Value == "":
					// An example gives the value that the general account left open.
					seq.units[told].Value = unit.Value
				}
			}
			spokenOf = pressable.find(cmp.Or(existence.match(placeFirst.replace(c.text, "$1"))["s"], offered.match(c.text)["s"], subjectOf(preface.without(c.text))))
		}
		if isStep && !slices.ContainsFunc(p.clauses, func(c clause) bool { return len(c.units) > 0 }) {
			seq.addIdle(p)
		}
	}
	return seq
}

// repeat adds the listed steps from first to last once more.
func (q *sequence) repeat(first, last int) bool {
	if first < 1 || last < first || last >= len(q.starts) {
		return false
	}
	for _, unit := range slices.Clone(q.units[q.starts[first-1]:q.starts[last]]) {
		q.add(unit)
	}
	return true
}

const ensuring = `^(?:have|(?:make sure|ensure)(?: that)?) (?:at least )?`

// preconditions are the states that a step asks for, with the action that brings each about.
var preconditions = []choice[Action]{
	{rx(ensuring + `(?<t>the (?:\S+ ){0,2}<popup>) (?:is )?(?:open|expanded)$`), Open},
	{rx(ensuring + `(?:(?<t><label>|the (?:\S+ ){1,3}check ?box) (?:is )?(?:checked|ticked)|(?<t>(?:an?|one|the \w+) row) (?:is )?(?:selected|checked|ticked))$`), Check},
}

// addIdle deals with a step that gave no unit: it sets the scene, tells of a result, or could not be read.
func (q *sequence) addIdle(p passage) {
	if len(p.clauses) == 0 {
		return
	}
	first := opening.without(p.clauses[0].text)
	needed, g := choose(preconditions, first)
	switch kind := pickerWord.find(pastSelect.without(p.bare(p.text))); {
	case g != nil:
		q.add(p.withOperands(Unit{Action: needed, Target: g["t"], Role: Setup, Assumed: true, Source: p.plain()}))
	case cardinal.in(first) && kind != "" && len(q.units) == 0:
		// "Have a multiple select" says what the next steps are about.
		q.add(Unit{Action: Open, Target: strings.TrimSpace(kind), Role: Setup, Assumed: true, Source: p.plain()})
	case p.clauses[0].isAction, p.works, cardinal.in(first), configuration.in(p.plain()), chineseCode.in(p.plain()),
		observing.in(first), forbidding.in(first), finite.in(first), chineseResult.in(p.text), blame.in(p.text),
		negation.in(first), bareVerdict.in(first), !wordy.in(p.text), strings.HasSuffix(p.text, ":"), elsewhereToo.in(p.text), len(p.findings(nil, true)) > 0:
	default:
		q.gaps = append(q.gaps, gap{p.plain(), len(q.units)})
	}
}

var (
	partlyRight = rx(`, as (?:it should|expected)$|\bused to\b`)
	// A wish tells no steps, where other sentences do.
	daydream   = rx(`(?:would|'d) (?:be|find it) (?:better|nice|good|sensible|great|helpful)\b`)
	placeFirst = rx(`^(?:at|in|on|under|above|below|next to) .+? (there)\b`)
	offered    = rx(`\b(?:has|have|offers?) (?<s><label>|an? (?:\S+ ){1,2}(?:button|link|icon))`)
	pressable  = rx(`^(?:<label>|<det> .*(?:\b(?:button|icon|link|x)\b|×).*)$`)
	wordy      = rx(`\pL\pL.* \S|\p{Han}{2}`)
	byGerund   = rx(`^\w+ing .*<finite>`)
)

// weight is the number of units that the report states as part of the failing run.
func (q *sequence) weight() int {
	n := 0
	for _, unit := range q.units {
		if unit.Role != Control && unit.Role != Setup {
			n++
		}
	}
	return n
}

// failing takes the only steps that a report tells for the failing run, though it approves of a part of their outcome.
func (q *sequence) failing() {
	for i := range q.units {
		q.units[i].Role, q.units[i].Assumed = "", true
	}
}

// stepsOf returns the steps section's sequence, or if that has no action, the fullest that another section tells.
func stepsOf(passages []passage) sequence {
	listed := follow(passages, steps)
	if listed.weight() > 0 {
		return listed
	}
	var best sequence
	for _, in := range []section{story, actual, title, expected} {
		if seq := follow(passages, in); seq.weight() > best.weight() && (in != expected && in != title || best.weight() == 0) {
			best = seq
		}
	}
	if best.weight() == 0 && slices.ContainsFunc(passages, func(p passage) bool { return p.works && p.acts() && partlyRight.in(p.text) }) {
		best = follow(passages, story)
		best.failing()
	}
	for _, unit := range best.units {
		listed.add(unit)
	}
	listed.gaps = append(listed.gaps, best.gaps...)
	return listed
}
