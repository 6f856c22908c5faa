package intent

import (
	"slices"
	"strings"

	"github.com/repro-project/repro/script"
)

var (
	justText    = rx(`^(?:the |my )?(?:text|value|content)$|\b(?:typed|entered) \w+$|^(?:里面的|输入的).{1,2}$`)
	messageWord = rx(`\b(?:message|error|warning|hint)s?$|(?:提示|报错|错误)(?:信息)?$`)
	showsOnly   = rx(`\b(?:results|table|grid|badge|counter)$`)
	toggleWord  = rx(`\b(?:check ?box|switch|toggle|radio)(?:e?s| button)?$|[单复多全勾]选框$|开关$`)
)

// inItsOwnTerms says what it means for a thing with no value not to be cleared.
func inItsOwnTerms(s Symptom) Symptom {
	switch {
	case s.Property != script.FieldValue || s.Bad != Unchanged:
	case messageWord.in(s.Subject):
		s.Property, s.Bad, s.Value = script.Visible, Is, "true"
	case toggleWord.in(s.Subject):
		s.Property = script.Checked
	case showsOnly.in(s.Subject):
		s.Property = script.Text
	}
	return s
}

// looks lists the properties whose "it" is what the report is about, and seldom the trigger's target.
var looks = []script.Property{script.Visible, script.Covered, script.Overflows, script.Lines}

// settings lists the properties that a step sets and a reload may lose.
var settings = []script.Property{script.Checked, script.Selected, script.Expanded, script.FieldValue}

// withSubject resolves a pronoun that its own sentence could not.
func withSubject(s Symptom, all []finding, units []Unit) Symptom {
	if n := len(units); n > 1 && (units[n-1].Action == Reload || units[n-1].Action == Back) && slices.Contains(settings, s.Property) {
		s.Subject = units[n-2].Target
	}
	if !slices.Contains(looks, s.Property) {
		return s
	}
	if i := slices.IndexFunc(all, func(f finding) bool { return f.Subject != "" && slices.Contains(looks, f.Property) }); i >= 0 {
		s.Subject = all[i].Subject
	} else if n := len(units); n > 0 && units[n-1].types() && s.Value == "false" {
		s.Literal = Typed
	} else if i := lastOf(units, Unit.opensPopup); i >= 0 && s.Property == script.Visible && s.Stays && afterClosing(units) {
		s.Subject = units[i].Target
	}
	return s
}

var earlierChoice = rx(`\b(?:previous\w*|earlier|already|existing|other|first)\b|先前|之前|已选|已经|原来|原有`)

// asLoss says what a field loses when the trigger itself edits it, since it then changes with or without the bug.
func asLoss(s Symptom, units []Unit) Symptom {
	if len(units) == 0 {
		return s
	}
	picks := func(u Unit) bool { return u.Action == Choose || u.Action == Check }
	last, first := units[len(units)-1], slices.IndexFunc(units, picks)
	switch {
	case first >= 0 && first < len(units)-1 && (picks(last) || last.types()) && earlierChoice.in(s.Subject):
		pick := units[first]
		if s.Bad, s.Subject, s.Value = Lacks, pick.Target, pick.Value; pick.Action == Check {
			s.Subject, s.Value = pick.Context, strings.Trim(pick.Target, `"`)
		}
	case s.Subject != "" && fieldText.in(s.Subject) && lastOf(units, Unit.types) >= 0 && lastOf(units, Unit.types) < len(units)-2:
		// The field may have been out of sight before the last step.
		s.Bad, s.Subject, s.Value = Lacks, Field, Typed
	case last.types() && (s.Subject == "" || fieldText.in(s.Subject) || covers(keywords(last.Target), keywords(s.Subject))):
		s.Bad, s.Subject, s.Value = Lacks, "", Typed
	}
	return s
}

var (
	// These name a kind of control, and leave it to the steps to say which.
	someField  = rx(`^(?:the |my |this |that |这个|该)?(?:(?:text |date |number )?(?:<field>|<picker>)(?: ?<field>)?(?:'s|的)? ?)?(?:value|值)?$`)
	someToggle = rx(`^(?:the |my |this |that |这个|该)?(?:check ?box|box|switch|toggle|setting|radio(?: button)?|[单复多]选框|开关)?$`)
	someList   = rx(`^(?:the )?(?:options? |suggestions? |autocomplete )?(?:list|options|selector)$`)
	foldable   = rx(`\b(?:accordion|section|node|folder|branch|child)(?: ".*")?$|节点$|折叠面板$`)
	tabular    = rx(`^(?:the )?(?:table|grid|(?:table )?rows|(?:row |sort )?order)$|^表格(?:数据|内容)?$`)
	filterWord = rx(`\bfilter$|筛选`)
	stepper    = rx(`\b(?:plus|minus|(?:in|de)cre\w+|(?:up|down) (?:arrow|button))\b|[加减]号|^(?:the )?"?[-+]`)
	leavesIt   = rx(`^(?:Tab|Enter)$`)
)

func (u Unit) setsValue() bool { return u.enters() || u.Action == Choose }

func (u Unit) opensPopup() bool { return u.Action == Open && popupWord.in(u.Target) }

func (u Unit) ticks() bool { return u.Action == Check || u.Action == Uncheck }

// lastOf returns the index of the last unit that fits, or -1.
func lastOf(units []Unit, fits func(Unit) bool) int {
	for i, u := range slices.Backward(units) {
		if fits(u) {
			return i
		}
	}
	return -1
}

// fieldOf is the Subject for the field that a unit sets.
func fieldOf(u Unit) string {
	if u.Action == Choose && u.Target != "" {
		return u.Target
	}
	return Field
}

// asStepsField makes a wrong text the value of the field that a step has set, where the report means that field.
func asStepsField(f finding, s Symptom, units []Unit) Symptom {
	isText := s.Property == script.Text || s.Property == script.FieldValue
	if !isText || !slices.Contains([]Comparison{Is, Contains, Lacks}, s.Bad) || s.Subject == Field {
		return s
	}
	named := lastOf(units, func(u Unit) bool {
		return u.setsValue() && u.actsOn(s.Subject) && !strings.Contains(u.Target, "search")
	})
	last := lastOf(units, Unit.setsValue)
	switch {
	// What has been saved is shown elsewhere too, under the name of its field.
	case named >= 0 && s.Property == script.Text && (!commitsTyping(units) && covers(keywords(s.Subject), keywords(fieldWord.without(units[named].Target))) || filterWord.in(s.Subject)):
		s.Subject = units[named].Target
	case last >= 0 && s.Subject == "" && f.entered && !slices.ContainsFunc(units[last+1:], Unit.movesOn):
		s.Subject = fieldOf(units[last])
	case last >= 0 && named < 0 && s.Subject != "" && someField.in(s.Subject):
		s.Subject = fieldOf(units[last])
	case last < 0 && s.Subject == "" && f.entered && len(units) > 0 && stepper.in(units[len(units)-1].Target):
		s.Subject = Field
	default:
		return s
	}
	s.Property, s.Literal = script.FieldValue, ""
	return s
}

// movesOn reports whether the unit does more than leave a field, or load its page anew.
func (u Unit) movesOn() bool {
	return u.Target != Blank && u.Action != Reload && (u.Action != Key || !leavesIt.in(u.Value))
}

// asItsKind says a symptom in the terms that fit the kind of thing that it is about.
func asItsKind(f finding, s Symptom, units []Unit) Symptom {
	picked := lastOf(units, func(u Unit) bool {
		return u.Action == Choose || u.Action == Open && pickerWord.in(u.Target) || layerWord.in(u.Context)
	}) >= 0
	typed := lastOf(units, Unit.types)
	switch {
	case f.folds && foldable.in(s.Subject):
		s.Property, s.Literal = script.Expanded, ""
	case f.folds && !f.staysShut && (closedPicker.in(s.Subject) || picked && someList.in(s.Subject)):
		s.Subject = "dropdown"
	case s.Property == script.Visible && toggleWord.in(s.Subject) && f.folds, s.Property == script.Selected && toggleWord.in(s.Subject):
		s.Property = script.Checked
	case s.Property == script.Checked && control.in(s.Subject) && !toggleWord.in(s.Subject):
		s.Property = script.Selected
	case s.Property == script.Visible && s.Value == "true" && s.Stays && typed >= 0 && units[typed].Value != "" && (s.Literal == units[typed].Value || fieldWord.in(s.Subject) && strings.Contains(s.Subject, quoted(units[typed].Value))) &&
		!slices.ContainsFunc(units[typed:], Unit.deletes):
		s = staying(Symptom{Subject: Field, Property: script.FieldValue, Bad: Is, Value: units[typed].Value, Source: s.Source})
	case s.Property == script.Focused && s.Value == "false" && !s.Stays && typed >= 0 && s.Subject != "" && someField.in(s.Subject):
		s.Subject = Field
	case s.Property == script.Disabled && s.Value == "true" && neverDisabled.in(s.Subject):
		s = inertPage(s.Source)
	case s.Property == script.Content && fieldNoun.in(s.Subject):
		s.Property = script.FieldValue
	case s.Property == script.Content && tabular.in(s.Subject):
		s.Subject, s.Property = "table", script.Text
	}
	if i := lastOf(units, Unit.ticks); i >= 0 && s.Property == script.Checked && someToggle.in(s.Subject) && s.Context == "" && units[i].Target != "" {
		s.Subject, s.Context = units[i].Target, units[i].Context
	}
	return s
}

// neverDisabled names what takes clicks and is no control, so that "not clickable" is not a state of it.
var neverDisabled = rx(`\b(?:label|text|area|row|title|header|card|image)$`)

var fieldNoun = rx(`(?:\b(?:field|input|text ?box)(?:'s)?(?: value)?|输入框(?:的值)?)$`)

var deleting = rx(`\b(?:remove|delete|x)\b|删除|移除`)

func (u Unit) deletes() bool { return u.Action == Click && deleting.in(u.Target) }

var oneOfMany = rx(`^(?:the|that|this) (?:row|card|item|tab|option|node|entry|file|column)$`)

// asStepsThing gives "the row" the name that a step has for it.
func asStepsThing(s Symptom, units []Unit) Symptom {
	if !oneOfMany.in(s.Subject) || s.Literal != "" {
		return s
	}
	for _, u := range slices.Backward(units) {
		for _, name := range []string{u.Context, u.Target} {
			if u.Action != Open && isNamed.in(name) && covers(keywords(name), keywords(s.Subject)) && !control.in(name) {
				s.Subject = name
				return s
			}
		}
	}
	return s
}

// withOwner gives a bare value to what the report says is not updated, or to the field that it says is reset.
func withOwner(s Symptom, all []finding, units []Unit) Symptom {
	if s.Subject != "" || s.Property != script.Text {
		return s
	}
	for _, other := range all {
		wasSet := slices.ContainsFunc(units, func(u Unit) bool { return u.setsValue() && u.actsOn(other.Subject) })
		if other.Subject != "" && (other.rank == inert || other.Bad == Changed && wasSet) {
			s.Subject, s.Context = other.Subject, other.Context
			break
		}
	}
	return s
}
