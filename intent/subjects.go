package intent

import (
	"slices"
	"strings"

	"github.com/repro-project/repro/script"
)

var (
	// tail is what follows a subject or an object and is not part of it.
	tail          = rx(` (?:right away|immediately|too|as well|again|either|at all|any ?more|instead|automatically|unexpectedly|on it|whatsoever|always|for no reason|now|forever|anyway|on display|turns|itself|(?:should )?(?:has|have|had)|(?:as|like|in spite of|despite|until|during|(?:(?:on|in|at|of) )?that|i|you|after|before|upon) .*)$|[,，?].*|了$|闪了?一下|^的|的$|[那这]?里面?$`)
	scene         = rx(`^(?:on|in|with) .+? (?:screens?|devices?|mode|page|dashboard) |^每.{0,5}[字次]|^(?:输入?|填写?|选择?)[完好]|^[\w -]+ : `)
	nobody        = rx(`^(?:<it>|they|i|you|we|which|what.*|everything|things?|(?:the )?users?|(?:the )?(?:bug|issue|problem|error|behaviou?r|page|app))?$`)
	someone       = rx(`^` + person + `$`)
	inPlace       = rx(`^(?<s>.+?) (?:in|inside|within|under) (?<c>(?:<det> |<q>).+)$`)
	literalOnly   = rx(`^(?:<det> |no )?(?:(?:\w+ )?(?:text|message|alert|error|label|warning|notice|words?|line|hint|tag|toast|string|placeholder|提示|文字|文案):? ?)?(?:saying |of )?<q>(?: ?(?:text|message|error|label|warning|notice|line|hint|tag|toast|badge|提示|字样|文字))?$`)
	labelledThing = rx(`^(?:<det> )?<label> ?\pL+$`)
	// A file's name needs no quotes to be the page's own text, and in Chinese neither does a name in Latin letters.
	unquotedName = rx(`^(?<l>[\w-]+\.(?:png|jpe?g|gif|svg|pdf|csv|txt|zip))$|^(?<l>(?-i:[A-Z][a-z]+))[那这]\p{Han}+$`)
	including    = rx(`\b(?:including|even) (?:the \w+ )?(?<l><q>)$`)
	smallNumber  = rx(`^\d{1,3}$`)
	fieldWord    = rx(`<field>|<picker>|\bvalue\b|值`)
	popupWord    = rx(`<popup>`)
)

// subject turns masked words into a Subject. A pronoun stands for the subject before, or else for the trigger's target.
func (st statement) subject(words string) string {
	if words = tail.without(words); someone.in(words) {
		return ""
	} else if nobody.in(words) {
		words = st.earlier
	}
	return st.words(words)
}

// bind fills a template, and finds out whether its subject is a text that the report quotes.
func (st statement) bind(template Symptom, g groups) finding {
	s := template
	words := tail.without(scene.without(g.fill(s.Subject)))
	if place := inPlace.match(words); place != nil {
		words, s.Context = place["s"], st.words(place["c"])
	}
	if s.Subject != "" {
		s.Subject = st.subject(words)
	}
	s.Name, s.Value, s.Expected = st.bare(g.fill(s.Name)), st.bare(g.fill(s.Value)), st.bare(g.fill(s.Expected))
	if labels := st.labels(words); len(labels) == 1 && s.Property == script.Visible && (labelledThing.in(words) || literalOnly.in(words)) {
		s.Literal = labels[0]
	}
	if g := unquotedName.match(words); g != nil && s.Property == script.Visible && s.Literal == "" {
		s.Literal = g["l"]
	}
	if s.Literal != "" && literalOnly.in(words) {
		s.Subject = ""
	}
	// Words in quotes that say what kind of control it is describe it, and are not its label.
	if control.in(s.Literal) && strings.Contains(s.Literal, " ") {
		s.Subject, s.Literal = s.Literal, ""
	}
	if g := including.match(st.text); g != nil && s.Property == script.Visible && s.Literal == "" {
		s.Subject, s.Literal = "", st.bare(g["l"])
	}
	if s.Property == script.Text && (fieldWord.in(words) || s.Bad == Is && fieldNoun.in(s.Subject)) {
		s.Property = script.FieldValue
	}
	// A small number is all over a page, so it finds nothing.
	if s.Property == script.Text && s.Bad == Contains && !smallNumber.in(s.Value) {
		s.Literal = s.Value
	}
	f := finding{Symptom: s, rank: stated, entered: bareNumber.in(g["v"])}
	switch {
	case s.Property == script.Content:
		// The whole page is watched, and another part of it may well change.
		f.rank, f.Assumed = inert, s.Subject != ""
	case st.wished:
		f.rank = inferred
	case s.Literal != "" && s.Literal != Typed || strings.Contains(template.Value, "$v"):
		f.rank = anchored
	}
	return f
}

var (
	control = rx(`\b(?:button|icon)$|按钮$|图标$`)
	isNamed = rx(`"| (?-i:[A-Z][a-z])`)
	// A select is on the page whether or not its list is.
	closedPicker = rx(`\b(?:select|combo ?box|cascader)(?: component| box)?$`)
)

// actsOn reports whether the words name the unit's target.
func (u Unit) actsOn(words string) bool {
	named := keywords(words)
	return len(named) > 0 && covers(keywords(u.Target), named)
}

// isOpener reports whether what fails to open is the thing that was clicked, and so is in sight either way.
func isOpener(f finding, units []Unit) bool {
	if len(units) == 0 || popupWord.in(f.Subject) {
		return false
	}
	last := units[len(units)-1]
	return closedPicker.in(f.Subject) || (last.Action == Open || last.Action == Click) && last.actsOn(f.Subject+" "+f.Literal)
}

// betterSubject prefers the name that the body and its steps use to a title's summary.
func betterSubject(f finding, all []finding, units []Unit) string {
	inSteps := func(words string) bool {
		return slices.ContainsFunc(units, func(u Unit) bool { return u.actsOn(words) })
	}
	// A button has no value: it is what should have changed one.
	unfit := f.Property == script.FieldValue && control.in(f.Subject) || (f.Property == script.Focused || f.Property == script.Disabled) && f.Subject == ""
	if !unfit && (f.section != title || f.Literal != "" || f.Subject == "" || inSteps(f.Subject) && !someField.in(f.Subject)) {
		return f.Subject
	}
	for _, other := range all {
		same := other.Property == f.Property && other.Bad == f.Bad && other.Value == f.Value
		if same && other.section != title && other.Subject != "" && other.Subject != f.Subject && (unfit || inSteps(other.Subject) || isNamed.in(other.Subject)) {
			return other.Subject
		}
	}
	return f.Subject
}

// featureControls name the controls through which a feature is used.
var featureControls = []choice[string]{
	{rx(`\bpag(?:ing|ination|inator|er)\b`), "page"},
	{rx(`\bsort(?:ing)?\b`), "sort header"},
}

// uses reports whether the unit presses something that the words name.
func (u Unit) uses(words string) bool {
	named := keywords(expanded(featureControls, words))
	return (u.Action == Click || u.Action == Key) && slices.ContainsFunc(keywords(u.Target+" "+u.Value), func(word string) bool { return slices.Contains(named, word) })
}
