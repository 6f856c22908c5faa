package intent

const (
	// startOfOrder is what stands before an order's verb.
	startOfOrder = `(^|, |\b(?:and|then|i|you) )`
	// switchVerb puts a thing into a state that another such verb takes it out of.
	switchVerb = `(?:(?:re)?open|close|focus|blur|(?:un|re)?check|(?:un)?tick|(?:de|un)?select|expand|collapse|enable|disable|show|hide)`
	// spelledValue is a value that a step spells out.
	spelledValue = `(?:` + literal + `|` + properName + `)`
)

// shorthands spell out what a sentence abridges, before it is cut at its links. Every row applies.
var shorthands = []choice[string]{
	{rx(`\b(click|press|hit|tap|go) (<label>|(?-i:[A-Z][a-z]+)), ((?:<label>|(?-i:[A-Z][a-z]+))(?:,|$| and | then ))`), "$1 $2 then $3"},
	{rx(`(\b(?:switch|go|went|navigat)\w* to [^,]+?,? (?:and then|and|then)) back to `), "$1 switch back to "},
	{rx(`\b(?:switch|go|mov|chang|toggl|navigat)\w* between (?:eg )?(<q>) and (<q>)`), "clicking $1 and then clicking $2"},
	{rx(`\b((?:switch|go|navigat)\w*) from (<label>|(?-i:[A-Z]\w+)) to (<label>|(?-i:[A-Z]\w+))`), "$1 to $2 and then $1 to $3"},
	{rx(`(^|, |\b(?:and|but|then) )(?:after|on|upon) (?:an? |the )?(?:page |browser )?(?:refresh|reload|f5)\b,?`), "${1}when you reload the page,"},
	{rx(`\bcopy (?:the (?:text|code|number) )?(<q>|\d\S*) and paste(?: it)?\b`), "paste $1"},
	{rx(`\b(\w+ed|chosen) before( (?:is|are|was|were|gets?|stays?|remains?)\b|,|$)`), "$1 earlier$2"},
	{rx(`(?:\bi(?:'d| would| was)? )?\bexpect\w* (?:to (?:see|get) )?(` + literal + `),? (?:and |but )?(?:i )?(?:instead )?(?:got|get|see|saw) (` + literal + `)`), "it becomes $2 instead of $1"},
	{rx(`^(?:my|the) [a-z ]+, (<label>), (<finite>)`), "$1 $2"},
	{rx(`, which (?:is|are|was|has) [^,]+, (<finite>)`), " $1"},
	{rx(`\b(put|enter|entered|input|type|typed|choose|chose|select|selected|pick|picked) (` + spelledValue + ` (?:in|into|as|for) [^,]+?),? (and then|then|and) (` + spelledValue + ` (?:in|into|as|for) )`), "$1 $2 $3 $1 $4"},
	{rx(`\b(type|typed) (<q>),? (?:and then|then|followed by) (<label>|<code>)`), "$1 $2 then $1 $3"},
	{rx(startOfOrder + `(` + switchVerb + `)(?:,? and(?: then)?|,? then) (` + switchVerb + ` )((?:<det> |<q>)[^,]*?)(,|$| and | then | again)`), "$1$2 $4 and $3$4$5"},
	{rx(startOfOrder + `(?:toggle|turn|switch) ([^,]+?) (on|off) and (?:then |back )*(on|off)\b`), "${1}turn $3 $2 and turn $4 $2"},
	{rx(`(\b(?:switch|go|navigate) to [^,]+?) and back(,|$| again)`), "$1 and switch back$2"},
	{rx(startOfOrder + `(?:click|tap|press|browse|select|drag) or (tap|click|drag|drop|select)\b`), "$1$2"},
	{rx(`^((?:and |but )?after (?:the|an?) \w+) (` + person + ` )`), "$1, $2"},
	{rx(`^(?:i|we)(?:'d| would)? expect(?:ed)?(?: that)? ((?:click|press|hitt|tapp|select|choos|typ)ing [^,]+?) (?:would|should|will|to) `), "when $1, it should "},
	{rx(`, for (?:example|instance) (` + spelledValue + `)$`), " eg $1"},
	{rx(`\b(?:for )?ex ?: `), "eg "},
	{rx(`(\b(?:enter|input)\w* an? (?:\w+ ){1,3})such as `), "${1}eg "},
	{rx(` ?(?: [-–]+|—) ?(eg|ie) `), " $1 "},
	{rx(`\b(set|change) ([^,]+? to ` + literal + `),? and ((?:\S+ ){1,3}to ` + literal + `)`), "$1 $2 and $1 $3"},
	{rx(startOfOrder + `take (it|them|the (?:\S+ ){0,2}?\S+) (?:out|off|away)(,|$| and | then | again)`), "${1}remove $2$3"},
	{rx(`, (an? \S+(?: or \S+)?),? for (?:example|instance)$`), " eg $1"},
	// The adverb ends the step, and what follows is its outcome.
	{rx(`^((?:when|if|once) (?:i|you|we) [^,]+? again) ((?:the|it|there|my|all)\b)`), "$1, $2"},
	{rx(`^since (?:the |a |my )?(?:\w+ )?(?:update|upgrade|release|version)\b,? `), ""},
}

// chineseShorthands bring an order into the words that chineseActions has.
var chineseShorthands = []choice[string]{
	{rx(`(切换?|跳转|滚动|拖动)至`), "${1}到"},
	{rx(`(?:跳[到至]|翻页[到至]|(^|[，再])到) ?(第 ?<数> ?页|[上下]一页|最后一页)`), "${1}翻到$2"},
	{rx(`取消([^，]{1,12})的(?:勾选|选中)`), "取消勾选$1"},
	{rx(`取消全选`), "取消勾选全选"},
	// After a denial, 再 is "any more" and starts no further step.
	{rx(`(没法|无法|不能|不会|没有)再次?`), "$1"},
}

func expanded(table []choice[string], text string) string {
	for _, row := range table {
		text = row.when.replace(text, row.then)
	}
	return text
}

var (
	runsIntoOrder = rx(`^(?<b>(?:.*(?:,| and| then) )?)(?<a>(?:without|once|when|after|while|before) [^,]+?) (?<r>(?:click|press|hit|tap|type|select|choose|pick) (?:on )?(?:(?:the|an?|any) |<q>|<chord>|(?-i:[A-Z])).*)`)
	// After one of these, a verb belongs to the clause that is under way.
	awaitsVerb = rx(`(?:\b(?:` + person + `|they|someone|<det>|to|and|or|then|not|can|just|also|first|now|again|left|right|mouse|\w+ly)|n't)$|^\w+ ` + person + `\b`)
)

// withComma parts "once the list has loaded" from "click the first row".
func withComma(text string) string {
	if g := runsIntoOrder.match(text); g != nil && !awaitsVerb.in(g["a"]) {
		return joinWords(" ", g["b"], g["a"]+",", g["r"])
	}
	return text
}
