package intent

import (
	"slices"

	"github.com/repro-project/repro/script"
)

// topic is a kind of fault that a sentence is known to be about by two cues, however the rest of it is worded.
// Its subject is what the steps worked on, so no noun phrase has to be understood.
type topic struct {
	// about is a word for the thing, in the clause or else in its sentence. $s stands for it.
	about pattern
	// says is the predicate. A group n in it holds a negation that belongs to the wording.
	says pattern
	// state is the symptom where the report asserts the predicate, and where it denies it. Either may be empty.
	state
	// after says whether the steps can have brought it about.
	after func([]Unit) bool
}

func of(subject string, s Symptom) Symptom {
	s.Subject = subject
	return s
}

func afterAny(units []Unit) bool { return len(units) > 0 }

func afterTyping(units []Unit) bool { return slices.ContainsFunc(units, Unit.enters) }

// afterTypingAndMore wants a later step, so that the text is seen in its field before it is lost.
// A form that has been sent is rightly empty.
func afterTypingAndMore(units []Unit) bool {
	return afterTyping(units) && !units[len(units)-1].enters() && !commitsTyping(units)
}

var takesBack = rx(`\b(?:escape|backspace|delete|control\+[zx]|undo|clear|reset|cancel|discard|remove|close)\b|撤销|清[空除]|重置|取消|删除|关闭`)

// afterTypingKept wants no later step that rightly takes the text away.
func afterTypingKept(units []Unit) bool {
	last := len(units) - 1
	return afterTypingAndMore(units) && !endsWith(Clear, Close)(units) && !takesBack.in(units[last].Target+" "+units[last].Value)
}

func afterScrollingAndMore(units []Unit) bool {
	return slices.ContainsFunc(units, func(u Unit) bool { return u.Action == Scroll }) && !endsWith(Scroll)(units)
}

func endsWith(actions ...Action) func([]Unit) bool {
	return func(units []Unit) bool { return len(units) > 0 && slices.Contains(actions, units[len(units)-1].Action) }
}

var closingControl = rx(`\b(?:close|cancel|x|ok|done|backdrop|overlay|mask)\b|^blank$|关闭|取消|确定|遮罩`)

func afterClosing(units []Unit) bool {
	if len(units) < 2 {
		return false
	}
	last := units[len(units)-1]
	return last.Action == Close || last.Value == "Escape" || last.Action == Click && closingControl.in(last.Target)
}

func afterEditing(units []Unit) bool {
	return endsWith(Type, Fill, Key, Choose, Paste)(units) && !afterClosing(units)
}

func afterHaste(units []Unit) bool {
	if !endsWith(Click, DoubleClick, Key)(units) {
		return false
	}
	n := len(units)
	last := units[n-1]
	return last.Timing != "" && (last.Times > 1 || last.Action == DoubleClick || n > 1 && units[n-2].Action == last.Action)
}

var (
	anything    = rx(``)
	layerWord   = rx(`(?<s><popup>|suggestions?|option list|list of options)`)
	typedWord   = rx(`\b(?:typed|entered|wrote|text|values?|string|input|contents?|edits?|changes?|<field>)\b|<field>|内容|文字|输入|值`)
	requestWord = rx(`\b(?:request|payload|query string)\b|请求`)
	focusWord   = rx(`\bfocus|焦点|失焦|聚焦`)
	caretWord   = rx(`\b(?:cursor|caret)\b|光标`)
	screenWord  = rx(`\b(?:page|screen|app|application|ui|site|window|everything|body|view)\b|页面|屏`)

	layerGoes   = flag(script.Visible, "false")
	layerStays  = staying(flag(script.Visible, "true"))
	typedGoes   = of(Field, compared(script.FieldValue, Lacks, Typed))
	typedStays  = staying(of(Field, compared(script.FieldValue, Contains, Typed)))
	typedUnsent = ofPage(compared(script.RequestText, Lacks, Typed))
	// What stays where it is in the window moves down the page.
	layerIdles = compared(script.Top, Increased, "")
	lostFocus  = `\b(?:los[et]s?|losing|gone|disappears?|(?:on|to) (?:the )?(?:document\.)?body|stolen|leaves|blurr?(?:s|ed))\b|丢|失`
	keptFocus  = `\b(?:return|restor|go(?:es)? back|back|stay|remain|keep|kept|retain)\w*|回到|还原|恢复|保持`
)

// topics are tried in order, and each that fits gives a finding.
var topics = []topic{
	{screenWord, rx(`\b(?:blank|white) (?:screen|page)|\b(?:go(?:es)?|went|turns?|turned|becomes?|became|is) (?:\w+ )?(?:blank|white)\b|白屏|一片空白`),
		state{holds: of(Page, compared(script.Length, LessThan, "20"))}, afterAny},
	{anything, rx(`\bcrash(?:es|ed|ing)?\b|崩溃`), state{holds: Symptom{Property: script.Errors, Bad: IsNot}}, func([]Unit) bool { return true }},
	{anything, rx(`\bhorizontal scroll ?bar|\bscrolls? (?:horizontally|sideways)|横向滚动条`), state{holds: of(Page, flag(script.Overflows, "true"))}, func(units []Unit) bool { return !afterTyping(units) }},

	{caretWord, rx(`\b(?:end|last position)\b|末尾|最后|结尾`), state{holds: compared(script.Caret, Increased, "")}, afterTyping},
	{caretWord, rx(`\b(?:start|beginning|front)\b|开头|最前`), state{holds: compared(script.Caret, Is, "0")}, afterTyping},
	{focusWord, rx(lostFocus), state{holds: of(Opener, flag(script.Focused, "false"))}, afterClosing},
	{focusWord, rx(keptFocus), state{fails: staying(of(Opener, flag(script.Focused, "false")))}, afterClosing},
	{focusWord, rx(lostFocus), state{holds: of(Field, flag(script.Focused, "false"))}, afterEditing},
	{focusWord, rx(keptFocus), state{fails: of(Field, flag(script.Focused, "false"))}, afterEditing},

	{typedWord, rx(`\b(?:wip|eras|clear|los[et]|losing|gone|disappear|vanish|revert|reset|discard|overwrit|empt(?:y|ie)|go(?:es)? back|(?:old|previous|original) \w+)\w*|清空|清掉|丢|消失|没了|还原|变回|重置`),
		state{holds: typedGoes}, afterTypingKept},
	{typedWord, rx(`\b(?:wip|eras|clear|revert|restor|reset|discard|cancel|empt(?:y|ie))\w*|清空|清掉|还原|重置`), state{fails: typedStays}, afterTypingAndMore},
	{typedWord, rx(`\b(?:ke(?:ep|pt)|retain|preserv|stay|remain)\w*|保留|还在`), state{holds: typedStays}, afterTypingAndMore},
	{typedWord, rx(`\b(?:ke(?:ep|pt)|retain|preserv|stay|remain)\w*|保留|还在`), state{fails: typedGoes}, afterTypingKept},

	{typedWord, rx(`\b(?:turn(?:s|ed)? into|convert\w*|transform\w*|round(?:s|ed) |truncat\w+|mangl\w+|(?:gets?|is) (?:changed|replaced|altered))|被?(?:转换?成|转为|改成|替换成)`),
		state{holds: typedGoes}, afterTypingKept},
	{requestWord, rx(`\b(?:left out|omitted|dropped|missing|ignored|lost)\b|丢|漏`), state{holds: typedUnsent}, afterTyping},
	{requestWord, rx(`\b(?:included|sent|passed|submitted|carr(?:y|ies))\b|带上|传`), state{fails: typedUnsent}, afterTyping},
	{anything, rx(`\b(?:go(?:es)?|went|scroll\w*|jump\w*|reset\w*|return\w*) (?:back )?(?:up )?to the top\b|[回滚]到?顶部`),
		state{fails: staying(ofPage(compared(script.ScrollTop, MoreThan, "200")))}, afterScrollingAndMore},
	{layerWord, rx(`\b(?:stays? put|(?:stay|remain)s? (?:fixed|in place|where|(?:at|in) the same))|停在原|位置不变`), state{holds: layerIdles}, endsWith(Scroll)},
	{layerWord, rx(`\b(?:follow|(?:move|scroll)s? (?:along )?with|sticks? to)\b|跟[随着]`), state{fails: layerIdles}, endsWith(Scroll)},

	{layerWord, rx(`\btop[- ]left|\bwrong (?:place|position|spot|location)|\bmis(?:placed|positioned|aligned)|\b(?:nowhere near|far (?:away )?from|detache[sd])|位置(?<n>不对|错误|不正确)|错位|左上角`),
		state{holds: compared(script.PointerDistance, MoreThan, "120")}, endsWith(Click, Open, Hover, RightClick)},
	{layerWord, rx(`\b(?:cut off|clipped|cropped|off[- ]?screen|out(?:side)? of the (?:window|screen|viewport|page))|超出|被截|(?<n>显示不全)`), state{holds: flag(script.Overflows, "true")}, afterAny},
	{layerWord, rx(`\b(?:clos(?:e|es|ed|ing)|dismiss\w*|hid(?:e|es|den)|disappear\w*|vanish\w*|(?:go|goes|went) away)\b|关闭|收起|消失|隐藏`), state{holds: layerGoes, fails: layerStays}, afterAny},
	{layerWord, rx(`\b(?:stay|remain|stick|stuck|linger|persist|re-?open|opens? again|hangs? around|left (?:on|open|behind|floating|hanging))\w*|\bstill (?:\w+ )?(?:open|there|visible|show\w*|displayed)|还在|残留|留在|留着|(?:仍然?|一直|还是?)(?:显示|存在|开着)`),
		state{holds: layerStays, fails: layerGoes}, afterAny},

	{screenWord, rx(`\b(?:jump(?:s|ed|ing)?|scroll(?:s|ed)? (?:\w+ ){0,2}(?:by itself|on its own|unexpectedly))\b|跳动|自动滚`), state{holds: ofPage(compared(script.ScrollTop, Changed, ""))}, endsWith(Click, Open, Close, Type, Fill, Choose, Check)},
	{anything, rx(`\b(?:tick|check)(?:s|ed)?\b|勾[选上]`), state{fails: staying(of("", flag(script.Checked, "false")))}, endsWith(Check)},
}

// partOfLayer matches a subject in which the layer only says whose part is meant.
var partOfLayer = rx(`<popup>(?:'s)? (?:<part>|items?\b|entry)|菜单项`)

var occasion = rx(`\b(?:after|before|when|while|once)\b`)

// jammed is the complaint that hasty clicks leave a control dead, which only one more click can show.
var jammed = rx(`\b(?:stuck|jam\w*|breaks|broken|dead|freezes|frozen|unresponsive|stops? (?:working|responding)|no longer (?:works?|responds?))\b|卡住|卡死|失效|没反应`)

// topicsOf finds the topics of the report's complaints and wishes.
func topicsOf(passages []passage, units []Unit) []finding {
	var found []finding
	for i, p := range passages {
		for _, st := range p.statements(nil, isBlamed(passages, i)) {
			for _, t := range topics {
				if s, ok := t.read(st); ok && t.after(units) {
					s.Source, s.Assumed = p.plain(), true
					f := finding{Symptom: s, rank: topical, section: p.section}
					if s.Property == script.RequestText {
						f.rank = stated // "missing from the request" is not about the page
					}
					found = append(found, f)
				}
			}
			if afterHaste(units) && !st.wished && jammed.in(st.text) {
				last := units[len(units)-1]
				again := Unit{Action: Click, Target: last.Target, Role: Trigger, Assumed: true, Source: p.plain()}
				if last.Action == Key {
					again.Action, again.Value = Key, last.Value
				}
				found = append(found, finding{Symptom: inertPage(p.plain()), rank: topical, section: p.section, probe: []Unit{again}})
			}
		}
	}
	return found
}

func (t topic) read(st statement) (Symptom, bool) {
	said := t.says.match(st.text)
	if said == nil {
		return Symptom{}, false
	}
	before, from := t.says.cut(st.text)
	// The thing is the clause's subject, or its object. A pronoun stands for one that the sentence named before.
	g := t.about.last(before)
	if g == nil {
		object, _ := occasion.cut(from)
		g = t.about.match(object)
	}
	if g == nil && (t.holds.Property == script.RequestText || t.fails.Property == script.RequestText) {
		g = t.about.match(st.occasion)
	}
	if g == nil && nobody.in(trailingAuxiliary.without(before)) {
		g = t.about.match(st.earlier)
	}
	denied := negation.in(before)
	if g == nil || partOfLayer.in(before) || !denied && !st.wished && !st.blamed || qualified.in(st.text) && said["n"] == "" && t.fails.Property != "" {
		return Symptom{}, false
	}
	s := t.holds
	if denied != st.wished {
		s = t.fails
	}
	s.Subject, s.Expected = g.fill(s.Subject), ""
	return s, s.Valid() == nil
}
