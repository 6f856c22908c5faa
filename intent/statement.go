package intent

import (
	"cmp"
	"slices"
	"strings"

	"github.com/repro-project/repro/script"
)

var (
	auxiliary = rx(`^(?:(?:is|are|was|were|be|been|being|am|gets?|got|getting|becomes?|became|does|do|did|will|would|can|could|has been|have been|has \w+ly|should|must|ought|supposed|seems?|to|` +
		`\w+n't|cannot|not|never|no longer|fails?|failed|stops?|stopped|still|stays?|stayed|remains?|remained|keeps?|kept|continues?|(?:goes|go|went|gone|flips?|switches|turns?|reverts?) back(?: to)?|back to|(?:shows?|shown|appears?|marked|displayed) as|looks?|hasn't been|starts? out|ends? up|left|` +
		`\w*[^p\W]ly|simply|also|just|now|even|always|sometimes|(?-i:all)|both|already)(?: |$)|` +
		`(?:并|也|都|却|又|就|还是?|仍然?|依然|依旧|一直|始终|总是|已经?|会|被|是|处于|保持|自动|直接|立即|变[成为回]了?|变|正常|正确|没有?|不会?|未|无法|应该?|应当|该|能|同时|跟着)\s*)+`)
	// boundary is a place where a subject may end.
	boundary   = rx(`\s+|\p{Han}`)
	existence  = rx(`^(?:there(?:'s| is| are| was| were| should be| will be)|(?:i|you|we) (?:still )?(?:get|got|see|have))(?<x>(?: still| now| not)*) (?<s>.+)|^(?<s>no .+)`)
	unable     = rx(`^(?<s>.*?) ?(?:can(?:no|')?t|can not|can no longer|could(?:n't| not)|(?:is|are|am|'s|'m) (?:unable|not able|impossible|not possible) to|unable to|impossible to|no way to|stops? being|(?:is|are) (?:not|no longer)) (?<b>be )?(?<r>.+)$`)
	tickable   = rx(`radio|check ?box|[单复多]选框`)
	ableTo     = rx(`^(click|select|edit|scroll|drag)g?able\b`)
	unableZH   = rx(`^(?<s>.*?)(?:无法|不能|没法|没办法|不可以)(?:正常|再|被|手动)*(?<r>.+?)了?$|^(?<s>.*?)(?<v>\p{Han})不(?:了|掉|上|中|动|开)(?<o>.*?)了?$`)
	lastOfBoth = rx(`^.* and (the .+)$`)
	noObject   = rx(`^(?:$|(?:in|on|at|by|from|to|with|for|as|under|below|above|next to|beside|inside|along|afterwards|nevertheless|regardless|after|before|upon|like|during|until|(?:each|every) time|now|forever|anyway|all the same|first|too early|\w{4,}ly|back|down|up|out|off|itself|correctly|properly|automatically|immediately|again|too|instead|right away|at all|any ?more|unexpectedly)\b|[了的着在来]|出来|状态)`)
)

// statement is a clause about the page, and what its surroundings say of it.
type statement struct {
	passage
	text string
	// earlier is the subject of the clause before, which a pronoun stands for.
	earlier string
	// occasion is the clause after it, if that says when it happens.
	occasion string
	// wished says that the clause tells how things should be.
	wished, blamed bool
	// seen says that the clause began with "I see".
	seen      bool
	mentioned []string
	// causes are the actions that its sentence tells of as leading to it.
	causes []Unit
}

func (st statement) read() (finding, bool) {
	if st.text = reworded(st.text); valueAlone.in(st.text) {
		st.text = "it is " + st.text
	} else if literalOnly.in(st.text) && (st.section == actual || st.wished || st.seen) && !absent.in(st.text) {
		st.text = "there is " + st.text
	}
	for _, reading := range []func() (finding, bool){st.complaint, st.changedValue, st.inability, st.state, st.presence, st.shownValue, st.malfunction, st.quotedText, st.fruitless} {
		if f, ok := reading(); ok {
			return f, f.Valid() == nil && !rambling.in(f.Subject) && !offPage.in(f.Subject)
		}
	}
	return finding{}, false
}

// rambling matches a subject that is a clause or a quantity, which means that the sentence was not understood.
var rambling = rx(`^(?:\S+ ){10}|^(?:[^"]* )?(?:is|are|was|it's|does|seems|goes|fails|remains|stays|keeps|moves|you|i)(?: |$)|^(?:\d+|true|false)(?: |$)|^(?:auto )?scroll|^(?:can|will|should|of) |^(?:\w+n't|lost|there)\b|^(?:the )?(?:wrong|nothing)\b|^the (?:two|rest)$|^(?:i|you|we)'| (?:and|or|of|to|with|it)$|^\w+ on$|/$|^(?:after|before|when|where|as|like|to|with|for|except|apart from) |^\w+ing (?:the|an?) `)

// offPage matches a subject that is in the app's source, in its tracker or in what a person does, and not on its pages.
var offPage = rx(`^(?:this among the|an?|any|(?:an? |any )?(?:similar|existing|related)) (?:issues?|solutions?|workarounds?|answers?|fix)\b|\bconsole$|^(?:\w+ )?requests?$|^navigation\b(?:$| or)|滚动位置$|^the (?:cursor|caret)$|\b(?:option|setting|way|prop|api) (?:for|to) |^(?:the )?(?:body|html|dom)(?: 上)?$|^the (?:max|min|limit)\w*$|^(?:the )?(?:keyboard )?focus$|^(?:any )?errors?$|^(?:\w+ )?click\b|\b(?:prop|property|variable|hook|callback)$|\bturned (?:on|off)$|^"?(?:this|self|props|state)\.\w`)

// complaint reads the wordings that are faults in themselves. One that is wished away is the same fault.
func (st statement) complaint() (finding, bool) {
	template, g := choose(complaints, st.text)
	if g == nil {
		return finding{}, false
	}
	if claim, _ := contrasted.cut(st.text); st.wished && g["v"] != "" && g["e"] != "" && !negation.in(claim) {
		// A wish names the right value first.
		if modal.in(claim) {
			g["v"], g["e"] = g["e"], g["v"]
		}
		st.wished = st.section == expected && !modal.in(claim)
	}
	if negated := g["n"] == "" && negation.in(st.text); negated != st.wished {
		// The wording is known, so no other reading may take it. The empty symptom is not valid.
		return finding{}, true
	}
	// A value is found by its own text, where its subject is not understood.
	if g["s"] = trailingAuxiliary.without(g["s"]); g["e"] != "" && template.Property == script.Text && rambling.in(g["s"]) {
		g["s"] = ""
	}
	switch template.Name {
	case "dialog":
		if template.Name = ""; !popupWord.in(g["s"]) {
			g["s"] = "dialog"
		}
	case "lower", "upper":
		return st.wrongCase(template, g), true
	}
	// An attribute with no owner is that of the step's target, whatever the clause before was about.
	if template.Property == script.Attribute && g["s"] == "" {
		template.Subject = ""
	}
	if template.Property == script.Text && enduring.in(st.text) {
		template.Stays = true
	}
	f := st.bind(template, g)
	if f.Property == script.Content {
		f.attempt = st.pressing(g["c"])
	}
	return f, true
}

var (
	fails       = rx(`^(?<c>.*?) ?(?:(?:` + denial + `|not|(?:has |have )?stop(?:s|ped)) (?:seem to |longer )?(?:work|function)(?:s|ing)?|(?:is|are) (?:\w+ly )?(?:dead|broken|unresponsive))(?: (?:at all|any ?more|in|on|after|for me)\b.*)?$|^(?<c>.*?)(?:点了|点击)?(?:没用|失效|不好使|不管用|失灵)了?$`)
	namedKey    = rx(`^(?:the )?(?<k><chord>|enter|esc|escape|backspace|arrow ?(?:up|down|left|right))(?: key)?$|^(?:the )?(?<k><key>) key$`)
	namedButton = rx(`^(?<t>(?:\S+ ){0,4}?(?:button|btn|icon|link|arrow)(?: (?:in|on|of) .+)?|\S+?(?:按钮|图标))(?:点了|点击后?)?$`)
)

// malfunction reads "the Save button does not work", which most often means that nothing happens.
func (st statement) malfunction() (finding, bool) {
	g := fails.match(st.text)
	if g == nil || st.wished {
		return finding{}, false
	}
	f := st.bind(ofPage(noReaction), g)
	f.Assumed, f.culprit, f.attempt = true, st.subject(g["c"]), st.pressing(g["c"])
	return f, true
}

var (
	// comesToNothing is what a step is said not to do, or what is not done, in words that no table has.
	comesToNothing = rx(`^(?:it )?(?:do(?:es)?(?: not|n't)|won't|will not|fails to) \w+|` +
		`(?:^no .+ (?:is|are|gets?)|` + denial + `(?: get| be)?) (?:added|uploaded|inserted|created|applied|accepted|pasted|submitted|attached)\b|(?:没有?|未|不会)被?(?:添加|上传|插入|提交|应用)`)
	undoneMove = rx(`\b(?:is|goes|jumps|ends up) back (?:in|at|to|on)\b|\breturns to its\b`)
)

// fruitless is the last resort for a step that fails to do its work. Where that is so, a working page changes.
func (st statement) fruitless() (finding, bool) {
	dragged := slices.ContainsFunc(st.causes, func(u Unit) bool { return u.Action == Drag })
	if st.wished || !st.blamed || !comesToNothing.in(st.text) && (!dragged || !undoneMove.in(st.text)) {
		return finding{}, false
	}
	f := finding{Symptom: inertPage(""), rank: inert, lastResort: true}
	f.Assumed = true
	return f, true
}

// pressing gives the step that it takes to find that a button or key does nothing.
func (st statement) pressing(words string) []Unit {
	if g := namedKey.match(trailingAuxiliary.without(words)); g != nil {
		return []Unit{st.withOperands(Unit{Action: Key, Value: g["k"]})}
	}
	if g := namedButton.match(trailingAuxiliary.without(words)); g != nil && !startsAsDeed.in(words) {
		return []Unit{st.withOperands(Unit{Action: Click, Target: strings.Replace(g["t"], "btn", "button", 1)})}
	}
	return nil
}

var contrasted = rx(rather)

var startsAsDeed = rx(`^\w+ing\b|^点`)

var trailingAuxiliary = rx(`(?:(?:^| )(?:is|are|was|were|does|do|did|will|should|must|would|ought|to|be|been|being|has|have|gets?|got|not|never|no|longer|\w+n't|still|seems?|keeps?|continues?|goes on|can|may|now|then|also|just|always|\w{3,}[^p\W]ly))+$|` +
	`(?:不应该?|不该|应该|应当|应|正常|不会|会|还是?|仍然?|依然|依旧|一直|却|又|就|被|自动|直接)+$`)

// wrongCase looks for a name that the report spells with capitals, as the page would wrongly show it.
func (st statement) wrongCase(template Symptom, g groups) finding {
	recase := map[string]func(string) string{"lower": strings.ToLower, "upper": strings.ToUpper}[template.Name]
	for _, name := range st.mentioned {
		if name != strings.ToLower(name) && name != recase(name) {
			return finding{rank: anchored, Symptom: Symptom{
				Subject: st.subject(g["s"]), Literal: recase(name), Property: script.Text, Bad: Contains, Value: recase(name), Expected: name,
			}}
		}
	}
	return finding{}
}

// inability reads "the dialog cannot be closed" and "I can't type in the box".
func (st statement) inability() (finding, bool) {
	var units []Unit
	if g := unableZH.match(st.text); g != nil {
		verb := cmp.Or(g["r"], cmp.Or(map[string]string{"关": "关闭", "打": "打开"}[g["v"]], g["v"])+g["o"])
		if chineseVerbAt(verb) == 0 {
			if chineseWord.find(verb) == verb && !strings.ContainsAny(verb, "输选填") {
				verb += g["s"]
			} else {
				verb = g["s"] + verb
			}
			units, _ = chineseAction(st.sentence, verb, "")
		}
	} else if g := unable.match(st.text); g != nil && (ableTo.in(g["r"]) || !strings.Contains(st.text, " not "+g["r"]) && !strings.Contains(st.text, " no longer "+g["r"]) || strings.Contains(st.text, "can ")) {
		order, _, ok := command(tail.without(ableTo.replace(g["r"], "$1")))
		if verb, rest, _ := strings.Cut(order, " "); g["b"] != "" || ableTo.in(g["r"]) {
			if position.in(g["s"]) {
				st.earlier = ""
			}
			order = joinWords(" ", verb, cmp.Or(subjectOf(g["s"]+" is"), st.earlier), rest)
		}
		if ok {
			units, _ = st.perform(englishActions, order, manner{})
		}
	}
	if len(units) != 1 || st.wished {
		return finding{}, false
	}
	unit := units[0]
	template, subject := failures[unit.Action], unit.Target
	if unit.Action == Choose && tickable.in(subject) {
		template = failures[Check]
	}
	if object, removes := strings.CutPrefix(unit.Target, "remove "); removes {
		template, subject = failures[Close], object
	}
	f := st.bind(template, groups{"s": subject})
	f.rank, f.attempt = max(f.rank, inferred), units
	return f, true
}

// state reads a subject, its auxiliaries, and a predicate from the table of states.
func (st statement) state() (finding, bool) {
	starts := append([][]int{{0, 0}}, boundary.compiled().FindAllStringIndex(st.text, maxSubjectWords)...)
	for _, at := range starts {
		subject, rest := st.text[:at[0]], strings.TrimSpace(st.text[at[0]:])
		helpers := auxiliary.find(rest)
		predicate, _ := occasion.cut(rest[len(helpers):])
		lacking := strings.HasPrefix(predicate, "has no ")
		said, g := choose(states, strings.TrimPrefix(predicate, "has no "))
		if g == nil && enduring.in(helpers) && noObject.in(predicate) && remaining.in(helpers) && !bareNumber.in(predicate) && !inSomeState.in(predicate) && subject != "" {
			said, g = either(script.Visible, true, false), groups{}
		}
		// In "the selected row" and 展开的菜单 the word describes the subject.
		if g == nil || helpers == "" && (determiner.in(subject) || attributive.in(predicate) || han.in(predicate) && !strings.Contains(predicate, "了") && !intransitiveZH.in(predicate) && (!st.wished || !oneVerbZH.in(predicate))) {
			continue
		}
		if helpers == "" && (subject != "" && needsVerb.in(predicate) || subject == "" && namesKind(predicate)) {
			continue
		}
		// "It removes too much" does not say what goes.
		if said.transitive && excess.in(g["o"]) {
			return finding{}, true
		}
		if object := tail.without(g["o"]); said.transitive && !noObject.in(object) {
			if subject == "" && helpers == "" && !st.wished && !thirdPersonVerb.in(predicate) {
				continue
			}
			if said.holds.Property == script.Visible && !negation.in(helpers) && st.tellsText(subject, helpers, object) {
				return finding{}, false
			}
			subject = lastOfBoth.replace(object, "$1")
		}
		negated := negation.in(helpers) != (lacking || absent.in(subject))
		g["s"] = absent.without(subject)
		f, ok := st.judge(said, g, negated, enduring.in(helpers))
		f.staysShut = f.Property == script.Visible && f.Value == "false" && f.Stays && opens.in(predicate)
		f.folds = f.Property == script.Visible && (opens.in(predicate) || closes.in(predicate))
		return f, ok
	}
	return finding{}, false
}

// namesKind reports whether a state only says which thing is meant, as in "disabled options react to keys".
func namesKind(text string) bool {
	g := stateThenWord.match(text)
	return g != nil && !noObject.in(g["r"])
}

const maxSubjectWords = 40

var (
	excess          = rx(`^too (?:much|many|little|few)\b`)
	opens           = rx(`^open|^打开`)
	closes          = rx(`^(?:clos|shut)|^关闭|^收起`)
	needsVerb       = rx(`^(?:focus on |on\b|off\b)`)
	stateThenWord   = rx(`^(?:read-?only|disabled|enabled|selected|highlighted|active|invalid|unchecked) (?<r>.+)`)
	inSomeState     = rx(`\b(?:state|mode)$`)
	determiner      = rx(`(?:^|\s)(?:<det>|of|with|no)$|的$`)
	attributive     = rx(`^\p{Han}{2,3}的\p{Han}|^(?:\w+ed|hidden|open|empty|blank|active|missing|visible|invalid|close|clear|reset|show|display) \w+(?: \w+)? (?:<finite>|(?:receive|get|take)\b)`)
	intransitiveZH  = rx(`^(?:消失|丢失|为空|置灰|变灰|不可)`)
	oneVerbZH       = rx(`^(?:关闭|收起|清空|展开|隐藏)$`)
	thirdPersonVerb = rx(`^\w+[^u]s\b|^\p{Han}`)
	remaining       = rx(`(?:stays?|remains?|stayed|remained) ?$`)
	absent          = rx(`^(?:no(?: such)?|none of) `)
)

// judge decides which side of a state is the bug's.
func (st statement) judge(said state, g groups, negated, endures bool) (finding, bool) {
	template := said.holds
	if negated != st.wished {
		template = said.fails
	}
	switch {
	case st.wished:
		template.Stays = !negated && !endures
	case endures || stuck.in(st.text):
		template.Stays = true
	case !negated && !st.blamed && !faulty.in(st.text) && !relapse.in(st.text):
		return finding{}, true
	}
	f := st.bind(template, g)
	if f.rank == stated && !negated && !endures {
		f.rank = plain
	}
	// A field's text that goes or stays is a matter of its value.
	if f.Property == script.Visible && f.Literal == "" && fieldText.in(f.Subject) && (f.Value == "true") == f.Stays {
		f.Property, f.Bad, f.Value = script.FieldValue, map[bool]Comparison{true: Unchanged, false: Changed}[f.Stays], ""
	}
	// That something described is shown is what a working page does too, unless the report objects to it.
	if f.Property == script.Visible && f.Value == "true" && f.Literal == "" && !f.Stays && !st.wished && !faulty.in(st.text) && (!popupWord.in(f.Subject) || !unasked.in(st.text)) {
		return finding{}, true
	}
	if qualified.in(st.text) && f.Property == script.Visible && f.Literal == "" {
		return finding{}, true
	}
	return f, true
}

var (
	fieldText = rx(`^(?:the |my )?(?:(?:typed|entered|old|input) )?values?$|\b(?:text|value)s? (?:typed|entered)|\b(?:typed|entered) (?:text|input|item|value|query)|^(?:the |my )?(?:search|filter) (?:text|term|query)$|^my (?:filter|search|input)$|输入框里?的 ?(?:值|内容|文?字|\d+$)|输入的|^(?:里面的)?(?:文?字|值)$|^里面的内容$`)
	// That something is as it was before the steps is seldom told of a working page.
	relapse = rx(`\b(?:again$|back to\b|reverts?\b)|又变|变回`)
	unasked = rx(`\b(?:also|too|as well|anyway)\b|又|也|同时`)
	stuck   = rx(`\b(?:left behind|stuck)\b`)
	faulty  = rx(`\b(?:missing|unexpectedly|by itself|on its own|for no reason|nevertheless|regardless)\b|自动|居然|竟然|莫名`)
	// "It is not shown correctly" does not say that it is not shown.
	qualified = rx(`\b(?:correct\w*|incorrect\w*|proper\w*|wrong\w*|the right|fully|completely|the way|as expected|in the (?:same|right))\b|正确|错误(?:$|[^提信消文])|异常|不对|不全|完整`)
)

// presence reads "there is no spinner" and `I get "Saved"`.
func (st statement) presence() (finding, bool) {
	g := existence.match(st.text)
	if g == nil {
		return finding{}, false
	}
	negated := absent.in(g["s"]) || negation.in(g["x"])
	g["s"] = absent.without(g["s"])
	if finite.in(g["s"]) || abstract.in(g["s"]) {
		return finding{}, false
	}
	return st.judge(either(script.Visible, true, false), g, negated, enduring.in(g["x"]))
}

var abstract = rx(`^(?:matter|navigation|luck|success)\b|^(?:\w+ )?(?:way|need|idea|problem|issue|errors?|reason|difference|change|point|matter|longer|one|such|response|\w+ing)\b(?: (?:to|for|of|in|at|what)\w*\b|$)`)
