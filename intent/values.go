package intent

import (
	"strings"

	"github.com/repro-project/repro/script"
)

const (
	// literal is a text that a page may show: a quotation, or a number.
	literal = `(?:<q>|` + amount + `)`
	amount  = `[-$€£¥￥]?\d(?:[\d.,:/-]*\d)?(?:%| ?[ap]m\b)?`
	measure = `(?:st|nd|rd|th| ?[元个条件项页号]| (?:items?|results?|rows?|files?))?`
	month   = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*`
	// properName is a text that only its capitals set apart.
	properName = `(?-i:[A-Z][a-z]+(?: (?:[A-Z][a-z]+|\d+))*)`
	// turning and showing are the verbs that a value follows, as it changes and as it is.
	turning = `(?:\b(?:becom\w+|became|results? in|(?:chang|turn|reset|revert|go|went|jump|drop|fall|switch|flip|snap|round|convert|rewrit|set|clamp|truncat|(?:re)?format|pars|interpret|` +
		`end|com|came|increas|decreas|updat|correct|default|back)\w*(?: up| down| out| back)*(?: from \S+)? (?:to|into|as|at)|open(?:s|ed)? (?:on|at)|replaced (?:by|with)|ends? up(?: with)?|left with)|(?:变[成为回]|[改转换][成为]|重置[为成]|恢复[为成到])了?)`
	showing = `(?:\b(?:(?:shown|displayed|rendered|saved|stored|listed|appears?|shows? up) as|show(?:s|ed|ing)?|display(?:s|ed|ing)?|say(?:s|ing)?|said|reads?|holds?|contains?|equals?|is|are|was|be|` +
		`(?:stay|remain)(?:s|ed)?(?: at| on)?|(?:stuck|is still) (?:at|on)|leads? to|(?:comes?|is|gets) \w+ed(?: with| as)?|ha(?:s|ve)(?: the \w+)?|(?:gives?|gave)(?: me| you)?|asks?|ends? (?:in|with)|claims?|reports?|indicates?|yields?|produces?|gets?|got|see)|显示[为成的]?[是了]?|提示|是|为)`
	rather = `,? ?(?:instead of|rather than|and not|,? not|,? expected|where (?:i|you)(?:'d| would)? expect(?:ed)?|(?:but|where it) should (?:be|show|say|read)|而?不是|而非|应该?[是为])`
)

var (
	givesValue = rx(`^(?<s>.*?) ?(?:(?<t>` + turning + `)|` + showing + `):? ?` + adverbs + `(?:the (?:text |value |number |date )?)?(?:(?<v><q>)|(?<d>` + amount + `(?: ` + month + `)?)` + measure + `|(?<p>` + properName + `))` +
		`(?: (?:only|again|now|instead|as before|for me|at th(?:at|is) point|by then|forever|indefinitely)|了|, even \S+)*(?: (?:in|inside) (?<c>the (?:\S+ ){0,3}<field>))?$`)
	valueAlone = rx(`^(?:` + amount + measure + `|` + literal + ` instead of .*)$`)
	bareNumber = rx(`^(?:as |at |[为成的是]+ ?)?` + amount + measure + `$`)
	bareLabel  = rx(`^[为成的是]* ?<q>$`)
	container  = rx(`<popup>|\b(?:page|screen|app|ui|list|table|form|tree|results)\b|页面|界面|列表|表格`)
	truthValue = rx(`^(?:true|false)$`)
	// The number of a table's rows is not among its texts.
	rowCount = rx(`(?:\b(?:table|list|grid|there)\b|表格|列表).*\d+(?: rows?| items?| ?[条行])`)
)

// changedValue reads `the total goes to 0`, and any number that something is said to show.
func (st statement) changedValue() (finding, bool) {
	if g := givesValue.match(st.text); g["t"] != "" || g["d"] != "" {
		return st.shownValue()
	}
	return finding{}, false
}

// shownValue reads `the total says "0"`. Wished for, it is the value that is expected.
func (st statement) shownValue() (finding, bool) {
	g := givesValue.match(st.text)
	denied := negation.in(st.text)
	if g == nil || denied && !st.wished && g["t"] == "" || !st.blamed && !st.wished && !denied && !enduring.in(st.text) && !relapse.in(st.text) {
		return finding{}, false
	}
	if rowCount.in(st.text) || truthValue.in(st.bare(g["v"])) || g["p"] != "" && (st.section == title || platform.in(g["p"])) {
		return finding{}, true
	}
	if g["s"] = trailingAuxiliary.without(g["s"]); rambling.in(g["s"]) {
		g["s"] = ""
	}
	if g["v"] += g["d"] + g["p"]; g["c"] != "" {
		g["s"] = g["c"]
	}
	template := compared(script.Text, Contains, "$v")
	if st.wished != denied {
		template.Bad, template.Expected = Lacks, "$v"
	}
	template.Stays = enduring.in(st.text)
	f := st.bind(template, g)
	f.entered = f.entered || g["t"] != ""
	if denied && !st.wished {
		f.rank = inferred
	}
	// With neither quotes nor an owner, a name may be that of anything.
	return f, g["p"] == "" || f.Subject != "" || f.entered || st.wished
}

// tellsText reports whether "X shows V" gives the text of X. Otherwise V is a thing that appears somewhere in X.
func (st statement) tellsText(subject, helpers, object string) bool {
	if bareNumber.in(object) {
		return true
	}
	if subject == "" || !literalOnly.in(strings.TrimLeft(object, "为成的是")) {
		return false
	}
	return !st.wished && (!enduring.in(helpers) || fieldWord.in(subject)) || bareLabel.in(object) && !nobody.in(subject) && !container.in(subject)
}

var (
	// A quotation that ends a statement is what the page says, whatever the verb.
	endsInQuote = rx(`(?:<finite>|\b[a-z]{3,}s\b|[了着是到])(?: ?[^\x{F0000}-\x{F8FFF}]{0,40}?)(?<v><label>)(?: (?:message|error|warning|toast|prompt|alert|text|notice)|的?(?:提示|字样))?(?: again| instead| anyway| (?:instead of|rather than) \w+ing .*)?$`)
	// After these it is the name of a place or a control.
	namesThing = rx(`\b(?:in|on|to|of|under|from|for|than|like|as|click\w*|press\w*|select\w*|called|named) (?:the )?<label>`)
)

// quotedText is the last resort for a statement that ends in a quotation.
func (st statement) quotedText() (finding, bool) {
	g := endsInQuote.match(st.text)
	if g == nil || len(st.labels(st.text)) > 1 || namesThing.in(st.text) || st.wished || st.section == title || !st.blamed && !enduring.in(st.text) {
		return finding{}, false
	}
	template := flag(script.Visible, "true")
	if template.Stays = enduring.in(st.text); negation.in(st.text) {
		template = staying(flag(script.Visible, "false"))
	}
	f := st.bind(template, groups{"s": g["v"]})
	f.rank, f.Assumed = topical, true
	return f, true
}
