package intent

import "github.com/repro-project/repro/script"

// A complaint's template has $s for the subject, $l for a literal, $v for the bad value and $e for the expected one.
func flag(property script.Property, value string) Symptom {
	return Symptom{Subject: "$s", Property: property, Bad: Is, Value: value}
}

func compared(property script.Property, bad Comparison, value string) Symptom {
	return Symptom{Subject: "$s", Property: property, Bad: bad, Value: value, Expected: "$e"}
}

func staying(s Symptom) Symptom {
	s.Stays = true
	return s
}

func named(s Symptom, name string) Symptom {
	s.Name = name
	return s
}

func ofPage(s Symptom) Symptom {
	s.Subject = ""
	return s
}

const (
	linking  = `(?:is|are|was|were|gets?|got|becomes?|became|(?:has|have) been|will be|is being|are being)`
	adverbs  = `(?:(?:\w+ly|still|now|also|just|always|then|all|even|sometimes|often|being) )*`
	contents = `(?:text|values?|input|contents?|data|<field>|form|selection|what i (?:typed|entered))s?`
)

var noReaction = staying(compared(script.Content, Unchanged, ""))

// inertPage is the symptom that nothing at all happens.
func inertPage(source string) Symptom {
	return Symptom{Property: script.Content, Bad: Unchanged, Stays: true, Source: source}
}

// complaints are wordings that are a complaint wherever they stand, unless they are negated or wished for.
// A row that holds its own negation says so in the group n.
var complaints = []choice[Symptom]{
	// Texts that the report gives.
	{rx(`^(?:(?<s>.+)'s |its |the )?(?<a>aria-[a-z]+)(?: attribute)?(?: (?:of|on) (?<s>.+?))? (?:is|stays|remains|says) (?:still |set to )*(?<v><q>|true|false)`), named(compared(script.Attribute, Is, "$v"), "$a")},
	{rx(`(?:\b(?:page|tab|document|browser|window)(?:'s)? title|title tag|(?:页面|网页|标签页)标题)\D*?(?<v><q>)(?:(?<n>` + rather + `) ?(?<e><q>))?`), ofPage(compared(script.Title, Is, "$v"))},
	{rx(`(?:\burl|address bar|地址栏)\b.*?(?<v><q>)(?:(?<n>` + rather + `) ?(?<e><q>))?|\bredirect\w* (?:me |you )?to (?<v>/\S+)`), ofPage(compared(script.URL, Contains, "$v"))},
	{rx(`(?:\b(?:request|payload|sent|sends|posted|query string)\b|请求).*?(?<v><q>)`), ofPage(compared(script.RequestText, Contains, "$v"))},
	{rx(`^(?<s>.*?) ?(?:` + turning + `|` + showing + `|\bas) ?` + adverbs + `(?:\w+ )?(?<v>` + literal + `)(?: ?\w+| ?\p{Han})??(?<n> ?` + rather + `) ?(?:\w+ )?(?<e>` + literal + `)`), compared(script.Text, Contains, "$v")},
	{rx(`^(?<s>.*?) ?(?:` + turning + `|` + showing + `|\bas|出现了?) ?(?:an? |the |/)?(?<v>(?-i:NaN|undefined|null|Invalid [dD]ate|Infinity))\b`), compared(script.Text, Contains, "$v")},
	{rx(`(?:\b(?:status|returns?|responds? with|fails? with|http|error|gets?)|返回|状态码|接口报) ?(?:an? |code )?(?:[45]0\d|422)\b|\b[45]0\d (?:error|response|status|internal|bad request)`), ofPage(compared(script.Status, MoreThan, "399"))},

	{rx(`^(?<s>.*<label>.*?) (?:(?:briefly )?flashes|(?:appears|shows up) briefly|briefly appears)|^(?<s>.*<label>.*?)(?:闪了?一下|一闪而过)$`), Symptom{Subject: "$s", Property: script.Visible, Bad: Is, Value: "true", When: script.Ever}},

	// Too many.
	{rx(`(?:\b(?:requests?|calls?|api|submitted|submits|sent|posted|fetch\w*)\b.*\b(?:twice|(?:two|multiple|several|\d) times|more than once))|\b(?:two|2|duplicate|multiple|double) (?:\w+ )?(?:requests|api calls|submissions)|` +
		`(?:请求|接口|提交).{0,4}[两2多]次|[两2多][次个](?:一样的|相同的)?(?:请求|提交)|重复(?:请求|提交|发送)`), ofPage(compared(script.Requests, Repeated, ""))},
	{rx(`\b(?:two|2|multiple|several|duplicate) (?:identical |stacked |confirm\w* )?(?<s><popup>)s\b|(?:弹|开)出?了?[两2多][个次](?<s>.*)`), Symptom{Subject: "$s", Property: script.Count, Bad: Repeated, Name: "dialog"}},
	{rx(`\b(?:two|2) (?:identical|duplicate|equal|of the same) (?<s>\w+(?: \w+)?)|\b(?:the same|duplicated?) (?<s>\w+) (?:twice|(?:is|are) (?:added|created|shown))|\b(?:two|2) (?<s>\w+) with (?:one|the same) |\b(?:accepts|allows) duplicates|` +
		`\b(?:creates?|adds?|shows?|get|are|is|up with) (?:an? )?duplicated? (?<s>\w+)|^(?<s>.*?) ?` + linking + ` ` + adverbs + `(?:duplicated|doubled)\b|` +
		`^(?<s>.*?) ?(?:` + linking + ` )?` + adverbs + `(?:added|created|inserted|shown|listed|displayed|rendered|appears?|shows? up|opens?|opened|there|in the (?:list|table)) (?:twice|two times|multiple times|more than once)|` +
		`\btwo copies(?: of (?<s>\S+(?: \S+)?)|$)|\btwo (?:new )?(?<s>\w+s)\b.* (?:instead of|rather than) (?:just )?one$|\b(?:end|ends|ended) up with (?:two|2) (?<s>\w+s)$|\b(?:shows|lists|displays|adds|inserts|creates|saves) (?<s>\S+(?: \S+){0,2}) (?:twice|two times)$|` +
		`(?:弹出|出现|显示)了?[两2]条(?<s><q>)|[两2多][条个行份](?:一样|相同|重复)的?(?<s>.*)|^(?<s>.*?)(?:会|被)?重复(?:添加|出现|显示|创建)|(?:出现|产生)了?重复的?(?<s>.*)`), compared(script.Count, Repeated, "")},
	{rx(`^(?<s>.+?) ?` + adverbs + `(?:(?:comes?|came) back|reappears?|reappeared|(?:shows?|showed|turns?|pops?) up again|(?:appears?|is shown|is visible|are shown) again|(?:is|are) back$)|^(?<s>.*?)(?:又(?:出现|显示|冒出)|重新出现)`), compared(script.Visible, Returned, "")},
	{rx(`\b(?:stuck (?:in|on|at)|(?<n>never|<not>) (?:gets? out of|leaves?|finish\w*|stops?)|stays? in) (?:\w+ ){0,2}loading\b|\b(?:loads|loading|spinner) (?:forever|endlessly|indefinitely)|一直(?:处于|在|是)? ?(?:加载|loading|转圈)`), staying(of("the spinner", flag(script.Visible, "true")))},

	{rx(`^` + person + `(?:'m|'re| am| are) (?:back (?:on|in) (?<s><label>|` + properName + `)|(?:on|in) (?<s><label>|` + properName + `) again)$`), of("the $s tab", flag(script.Selected, "true"))},
	{rx(`\b(?:jump|go|went|reset|return|revert)\w* (?:back )?to (?:the first page|page (?:1|one))\b|(?:[跳回]到?|重置[到为]?)了?第 ?[一1] ?页|^the first page is (?:shown|displayed) again`), Symptom{Subject: "page 1", Property: script.Selected, Bad: Is, Value: "true"}},

	{rx(`^(?:` + person + `(?:'m|'re| am| are| get)?(?: \w+ed| thrown| taken| sent| brought)?|.*\b(?:takes|throws|sends|brings|puts) (?:me|you)|.*\b(?:jump|switch|reset|revert|go)\w*)(?: straight| right)?(?: back (?:to|on)| end up on| land on| to) (?<s>the (?:\S+ ){1,2}tab)$`), flag(script.Selected, "true")},
	{rx(`(?:^` + person + `(?:'m|'re| am| are| get)? (?:land on|end up on|(?:taken|sent|thrown|redirected|brought)(?: back)? to)|\b(?:takes|sends|brings) (?:me|you)(?: straight| back)? to) (?:the )?(?<s><label>)(?: page| screen| step)?(?:$|,)`), flag(script.Visible, "true")},

	// The caret, scrolling and layout.
	{rx(`\b(?:cursor|caret)\b.*\b(?:jump|move|go|went|reset|placed)\w*.*\b(?:start|beginning|front|first position)|光标.*(?:[跳跑移回]).*(?:开头|最前|行首)`), ofPage(compared(script.Caret, Is, "0"))},
	{rx(`\b(?:cursor|caret)\b.*\b(?:jump|move|go|went|reset|placed)\w*.*\bend\b|光标.*(?:[跳跑移]).*(?:末尾|最后|结尾)`), ofPage(compared(script.Caret, Increased, ""))},
	{rx(`^(?<s>.*?) ?(?:` + linking + ` )?` + adverbs + `(?:jump|scroll|go|went|reset|snap|return)\w* (?:back |up )*to (?:the )?(?:very )?top|\bscroll position (?:is |gets )?(?:reset|lost)|^(?<s>.*?)会?(?:自动)?(?:[跳滚弹]动?回?到?|回到)了?最?顶`), compared(script.ScrollTop, Decreased, "")},
	{rx(`^(?<s>.+?) (?:` + linking + ` )?` + adverbs + `(?:jump|scroll)\w* (?:down )?to the (?:very )?bottom|^(?<s>.*?)会?(?:自动)?[跳滚]动?到了?最?底`), compared(script.ScrollTop, MoreThan, "50")},
	{rx(`^(?<s>.*?) ?` + adverbs + `(?:jump|scroll|reset|snap)\w* (?:back )?to the (?:left|start|beginning)|^(?<s>.*?)会?[跳滚弹]回到?最?左`), compared(script.ScrollLeft, Decreased, "")},
	{rx(`(?<n><not>) (?:\w+ )?(?:scroll|jump)\w* (?:down |up )?(?:to (?<s>.+)|(?<s>.+) into view)|^(?<s>.+?) (?:is|are)(?<n> not|n't) scrolled (?:in)?to|(?<n>没有?|不会?|未)(?:自动)?(?:滚动|定位)到(?<s>.+)`), staying(flag(script.InView, "false"))},
	{rx(`^(?<s>.+?) ` + adverbs + `(?:` + linking + ` )?(?:off[- ]?screen|out of (?:view|sight)|outside (?:of )?the (?:viewport|screen|visible area))`), flag(script.InView, "false")},
	{rx(`^(?<s>.*?) ?(?:` + linking + ` )?` + adverbs + `(?:overflows?(?:$|[^:])|overflowing|overflowed|(?:sticks?|spills?|runs?|pokes?|extends?|goes|go|bleeds?|breaks?) (?:out|outside|over|beyond|past)\b|cut off|clipped|cropped|truncated|wider than)|` +
		`^(?<s>.*?)会?(?:溢出|超出|[伸跑撑露][到出].*外|撑破|被截断|被裁|(?<n>显示不全))`), flag(script.Overflows, "true")},
	{rx(`^(?<s>.*?) ?(?:` + linking + ` )?` + adverbs + `(?:(?:hidden|disappears?|appears?|shown|displayed|rendered|opens?|hides?|sits?|goes|is|ends up) (?:behind|underneath|beneath)|(?:hidden|disappears?|hides?) under|(?:covered|obscured|overlapped|obstructed)\b)|` +
		`(?:^|\s)(?:covers|overlaps(?: with)?|obscures) (?<s>.+)|^(?<s>.+?) overlap$|^(?<s>.*?)会?被.*(?:遮[挡住盖]|挡住|盖住|覆盖住)|(?:遮挡|遮住|挡住|盖住)了?(?<s>.+)`), flag(script.Covered, "true")},
	{rx(`^(?<s>.*?) ?(?:` + linking + ` )?` + adverbs + `(?:wraps?\b|wrapped\b|wrapping\b|(?:breaks?|broken|split|spans?) (?:on|in|over|across)\w* (?:a |the )?(?:second|two|multiple|new|next|several) lines?)|^(?<s>.*?)会?被?(?:换行|折行)了?$`), compared(script.Lines, MoreThan, "1")},
	{rx(`^(?<s>.*?) ?(?:(?:lags?|trails?|falls?) behind|outruns?|(?<n><not>) (?:keep up with|follow|track|stay under) the (?:mouse|pointer|cursor|finger)|moves? (?:faster|slower) than)|^(?<s>.*?)(?<n>跟不上|不跟手|不跟随)`), ofPage(compared(script.Left, Lags, ""))},
	{rx(`^(?<s>.*?) ?(?:lands?|appears?|ends up|opens?|` + linking + ` (?:placed|inserted|shown|created|positioned))\b.*(?<n>instead of|rather than|not|far from|away from) .*\b(?:click\w*|pointer|mouse|cursor)`), compared(script.PointerDistance, MoreThan, "50")},
	{rx(`\b(?:page|tab|browser|app|ui|editor|everything|it|window) (?:\w+ ){0,2}(?:freezes|froze|frozen|hangs|locks up|unresponsive)|^(?:freezes|hangs)\b|卡死|假死|页面无响应`), ofPage(compared(script.LongestStall, MoreThan, "2000"))},

	{rx(`^(?<s>.+?) ` + adverbs + `(?:go(?:es)?|went|snaps?|jumps?|reverts?|resets?|is|are)(?: back)? (?:to|at) (?:its|the|their) (?:original|default|initial|old) width|^(?:the )?(?<s>.+?) widths? (?:` + linking + ` )?` + adverbs + `(?:resets?|reverts?|lost)\b`), compared(script.Width, Changed, "")},
	{rx(`^(?<s>.+?) (?:still|keeps?) (?:show|display|say|read|ha)\w+ the (?:old|previous|same|stale) \w+$`), staying(compared(script.Text, Unchanged, ""))},

	{rx(`^(?<s>.+?) (?:(?:keeps|retains|stays at) (?:its|the same) (?:\w+ )?height|(?<n>` + denial + `) (?:shrink|grow|(?:auto-?)?resize)\b)|^(?<s>.+?)的?高度(?<n>不会?|没有?)(?:变|恢复|自适应)`), staying(compared(script.Height, Unchanged, ""))},

	// Fields.
	{rx(`^(?<s>.*(?:<picker>|<field>|tree|list)) (?:loses|drops|forgets) (?:the |its |all |my )*(?:previous\w* |earlier )?(?:checked|selected|chosen|selection)`), of("the earlier choice of $s", compared(script.FieldValue, Changed, ""))},
	{rx(`\b(?:text|value) (?:is|was) still (?:there )?(?:in|inside) (?<s>.*<field>)$`), staying(compared(script.FieldValue, Unchanged, ""))},
	{rx(`^(?:the )?(?:text )?(?:cursor|caret) (?:is gone|disappears|vanishes)|光标(?:没了|消失|不见)`), of(Field, flag(script.Focused, "false"))},
	{rx(`^(?<s>.*(?:<field>|<picker>|rating|slider)) (?:keeps|retains|kept) (?:its|the) (?:old |previous )?(?:value|\d+ \w+)$`), staying(compared(script.FieldValue, Unchanged, ""))},
	{rx(`^(?<v><q>) (?:is|was)(?<n> not|n't| no longer) (?:among|one of|in) the (?:selected|chosen|selection)\b`), of(Field, compared(script.FieldValue, Lacks, "$v"))},
	{rx(`^(?<s>.+?) (?<n>` + denial + `) (?:contain|include|mention) (?<v><q>)$`), staying(compared(script.Text, Lacks, "$v"))},
	{rx(`^(?<s>.*?) ?` + adverbs + `(?:loses?|lost|losing) (?:the |its )?focus|\bfocus (?:is lost|gets lost|disappears)|^(?<s>.*?)会?(?:失去焦点|失焦|焦点丢失)了?$`), flag(script.Focused, "false")},
	{rx(`^(?<s>.*?) ?(?:gets?|shows?|has|gives?|triggers?|raises?|with) (?:an? )?validation (?:error|message)|^(?<s>.*?) ?(?<n>fails?) validation|^(?<s>.*?)(?<n>校验不通过|校验失败)`), flag(script.Invalid, "true")},
	{rx(`^(?<s>.*?\b` + contents + `\b.*?) ` + adverbs + `(?:` + linking + ` ` + adverbs + `(?:lost|wiped|erased|overwritten|reverted)|reverts?)\b|^(?<s>.*?(?:内容|值|文字|数据))会?被?(?:丢失|丢了|还原|覆盖)`), compared(script.FieldValue, Changed, "")},
	{rx(`^(?<s>.*?) ?(?:` + linking + `|comes?|stays?|remains?) ` + adverbs + `(?:\w+ )?(?:in |as |to )?(?:all )?lower[- ]?cased?\b|^(?<s>.*?)(?:变成|显示为|转成)了?小写`), named(compared(script.Text, Contains, "$v"), "lower")},
	{rx(`^(?<s>.*?) ?(?:` + linking + `|comes?|stays?|remains?) ` + adverbs + `(?:\w+ )?(?:in |as |to )?(?:all )?(?:upper[- ]?cased?|caps)\b|^(?<s>.*?)(?:变成|显示为|转成)了?大写`), named(compared(script.Text, Contains, "$v"), "upper")},

	{rx(`\b(?:new|typed|entered|edited|changed|my) \w+ ` + linking + ` ` + adverbs + `(?:ignored|discarded)|\b(?:changes?|edits?|name|title|text|value)s? ` + linking + `(?<n> not|n't) (?:being )?(?:saved|persisted|kept)|` +
		`(?:修改|编辑)的?\p{Han}{0,2}(?<n>没有?|未)被?保存`), staying(Symptom{Literal: Typed, Property: script.Visible, Bad: Is, Value: "false"})},

	// No reaction.
	{rx(`^(?<c>.*?) ?(?:^(?<n>nothing)(?: at all)?$|(?<n>\bnothing) (?:at all |else |really |ever |seems to )?(?:happen|change|occur)|(?<n>\b(?:does|do|did|doing) (?:absolutely )?nothing|(?:n't|not) do (?:anything|a thing)|\b(?:ha[sd] |have )?no (?:visible )?(?:effect|impact|reaction|response)\b|(?:does ?|do ?|wo)?(?:n't|not) (?:respond|react)\b|(?:n't|not) have any effect)|` +
		`(?<n>没有?(?:任何)?(?:反应|响应|效果|变化)|无(?:任何)?(?:反应|响应|效果?|变化)|不起作用|不生效|没有?生效|没动静))`), ofPage(noReaction)},
	{rx(`^(?<s>.+?) (?:(?:is|are|does|do|did|was|will|has|have|gets?) ?)?(?<n><not>|won't) (?:get |being |been |be )?(?:updat|refresh|sync|increment|decrement|increas|decreas|reorder|recalculat|recomput|chang|mov|toggl|advanc|re-?render|sort|filter)(?:e|es|ed|ing|s)?\b(?: (?:at all|any ?more|accordingly|automatically|to|with|in|on)\b.*)?$|^(?<s>.+?) (?:is|are) (?:still )?(?:exactly )?(?:the same as before|unchanged)|^same \w+$|^(?<s>.+?) (?:stays?|remains?) (?:the same|unchanged|(?:in|on|at) the same|(?:what|as|where) (?:it was|they were))|^(?<s>.+?)并?(?<n>没有?|不会?|未|无法)(?:跟着|同步)?(?:更新|刷新|改变|变)`), noReaction},
	{rx(`\b(?:snap|jump|spring|bounce|go|went|return|move|revert|fl[yi])\w* (?:right |straight )?(?:back )?(?:in)?to (?:where|(?:its|their|the) (?:original|old|previous|initial) (?:place|position|spot|column|list|order))|\b(?:snaps?|springs?|bounces?) back$|[弹回跳][回到]了?原[来位处]`), ofPage(noReaction)},
}
