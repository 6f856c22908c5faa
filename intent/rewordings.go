package intent

const (
	person = `(?:i|you|we|(?:the )?users?)`
	// denial is an auxiliary with its negation.
	denial = `(?:(?:do|does|did|will|can|could|is|are|was|were)(?: not|n't)|cannot|can't|won't|(?:can |is |are )?(?:never|no longer)|fails? to)`
	// asWished is a denial, or else the auxiliary of a wish.
	asWished  = `(?:(?:should|must|ought to)(?: not|n't)?|` + denial + `)`
	theFocus  = `(?:the )?(?:keyboard |input )?focus`
	focusGoes = `(?:be |being |get )?(?:(?:return|go|went|mov|restor|stay|remain|land|jump|sit|end|set|sent|plac|put|shift|kept)\w* )?(?:up |back |over )*(?:to|on|in|into|inside|onto)`
	// howLeft is the state that something is left or kept in.
	howLeft = `(?:(?:un)?(?:checked|ticked|selected)|highlighted|active|disabled|enabled|gr[ae]yed out|open|closed|expanded|collapsed|visible|hidden|empty|focused|behind|on (?:the )?screen)`
)

// rewordings bring a statement into the form that the tables know: a subject, its auxiliaries, a predicate. Every row applies.
var rewordings = []choice[string]{
	// What leads up to the subject is no part of it.
	{rx(`^(?:(?:in|on|at|for) <det> (?:\w+ ){1,2}?|a result |(?:unfortunately|sadly|strangely|oddly|apparently|eventually|usually) |what happens is (?:that )?|` +
		`(?:it )?(?:seems|looks|appears|turns out) (?:like |that |as if )?)(?<r>(?:the|my) .*<finite>.*|it <finite>.*)`), "$r"},
	{rx(`^(?<s>it|that)'s (?<r>.+)|^(?<s>.+?)'s (?<r>(?:still|not|now|no longer|been|being) .+|(?:gone|back|empty|blank|there|open|off|on|missing|stuck|\w+ed)(?: again| now| out)?$)`), "$s is $r"},
	{rx(`^(?<r>.*` + literal + `) where (?<e>` + literal + `) (?:would be|is|was) (?:right|correct|expected)`), "$r instead of $e"},
	{rx(`^(?:all |everything |anything )?(?:that |what(?:ever)? )?` + person + `(?:'d|'ve| had| have)?(?: just| already)? (?:typed|entered|wrote|written|filled in)(?: there| in| so far)?(?: in(?:to)? (?:\S+ ){0,3}?\S+)?? (?<r><finite>.*)`), "the typed text $r"},

	{rx(`^(?<s>[\pL ]{2,30})[:：] ?(?<r>(?:still )?` + amount + `(?: instead of .*)?)$|^(?<s>(?:the )?\pL+) : (?<r>(?:still )?<label>)$`), "$s is $r"},
	{rx(`^an? (?<v>` + amount + `) (?:appears|shows up|is put in)\b`), "it becomes $v"},
	{rx(`^(?<s>.+?) (?:goes|carries|keeps) on (?:showing|saying|displaying) (?<v>.+)`), "$s still shows $v"},
	{rx(`^(?<s><label>|the .+ (?:column|row|item|entry)) is still (?:in|on|at) the (?:\S+ ){0,2}(?:bar|header|list|table|page|menu|sidebar)\b`), "$s is still there"},
	{rx(`^it is (?<x>still )?(?<v><q>) that (?:is|gets) \w+ (?:in|on) (?<s>.+)`), "$s $x shows $v"},
	{rx(`^.*(?:[两二三2-9多几]次|再|重新|刷新)(?<s>.*?)才(?:能|会|可以)?(?<r>.+)`), "$s没有$r"},
	{rx(`^(?:.*?[把将])(?<s>.+?)(?:也|都|给)*(?<r>关|弹出|清空|清掉|收起|隐藏)[掉闭来]*了$`), "$s自动$r了"},
	{rx(`^(?:instead )?of \w+ing .* (?<r>(?:the \w+|it) <finite>.*)`), "$r"},
	{rx(`^(?<s>.+?) (?<x>is still|is|stays|remains) the (?:one (?:that|which) (?:is|gets) (?<r>\w+)|(?<r>checked|selected|highlighted|active|focused) (?:one|tab|item|option))\b`), "$s $x $r"},
	{rx(`^(?<s>.+?) becomes the (?<r>selected|highlighted|active) \w+$`), "$s is $r"},
	{rx(`^.*(?<r>高亮|选中|激活)的(?<x>还|仍然?|依然|依旧|却)?是(?<s><q>)$`), "$s$x是$r"},
	{rx(`^(?<s>.+?)里?(?:什么|啥)都?也?没有?(?:填上|填|显示)?$`), "$s是空的"},
	{rx(`^(?<s>.*<field>) (?:now )?(?:has|had) (?<v>` + literal + `) in it$|^(?:.+ )?puts? (?<v>` + literal + `(?: (?-i:[A-Z])\w+)?) in(?:to)? (?<s>.*<field>)$|` +
		`^(?<v>` + literal + `) (?:is|gets) (?:inserted|put|written) in(?:to)? (?<s>.*<field>)$`), "$s shows $v"},
	{rx(`^only (?<v><q>) (?:is|gets) (?:entered|typed|inserted|kept|pasted)$`), "it becomes $v"},
	{rx(`^(?:there(?:'s| is) )?(?:nothing|no (?:value|text))(?: (?:is|gets) (?:shown|displayed|set|entered|left))? in(?:side)? (?<s>it|.*<field>)$|^(?<s>.*<field>) (?:has nothing in it|(?:goes|went|turns) (?:blank|empty))$`), "$s is empty"},
	{rx(`^(?<s>.*<field>)[里中]?面?没有(?:任何)?(?:值|内容)了?$`), "$s是空的"},
	{rx(`^(?<s>.+?)(?:显示的)?(?:还|仍然?|依然|依旧)是(?:旧|原来|之前)的?(?:数据|值|内容)?$`), "$s没有更新"},
	{rx(`^(?<s><q>)[就也都却]?(?:不见|没)了$`), "$s消失了"},
	{rx(`^(?<s><label>) is still (?:among|one of) the \w+$|^(?<s>.*(?:<popup>|message|spinner)) (?:persists|keeps going)$`), "$s is still there"},
	{rx(`^(?<s><q>)(?:还|仍然?|依然)在(?:列表|表格|页面)[里中上]面?$`), "$s仍然存在"},
	{rx(`^it (?<r>select|highlight|check)s (?<s><label>) (?:instead of|rather than) <label>$`), "$s is $red"},
	{rx(`^(?:all|every).* (?:is|are|gets?) (?<r>cleared|emptied|reset|updated),? (?:except(?: for)?|apart from) (?<s>.+)`), "$s is not $r"},
	// An error that stays in sight is a message, and not the bug itself.
	{rx(`^the error (?<r>(?:is still (?:being )?(?:shown|displayed|visible)|` + denial + ` (?:go(?:ing)? away|disappear|clear)).*)`), "the error message $r"},

	// The one who looks is not what is looked at.
	{rx(`^` + person + `(?:'m|'re| am| are| get| got) (?:asked|told|warned|shown|greeted with|presented with|prompted with):? (?<r><q>)`), "there is $r"},
	{rx(`^all ` + person + ` (?:get|got|see) is (?<r>.+)|^to (?:see|get) (?<r>.+)|^` + person + ` should (?:see|get) (?<r>.+)`), "there is $r"},
	{rx(`^` + person + ` ` + denial + ` see (?<s>.+?) (?<v>change|update|close|open|appear|move)$`), "$s does not $v"},
	{rx(`^(?:` + person + ` )?` + denial + ` (?:see|find) (?:any )?(?<s>(?:<det> |<q>).*|\w+(?: \w+)?)$|^(?<s>.+?) (?:is|are) nowhere\b|^(?<s>.+?) ` + denial + ` (?:be (?:seen|found)|makes? it (?:in)?to)\b`), "$s is not shown"},
	{rx(`^(?:[^"]+? (?:has|have|had|with|shows?|showed|displays?|offers?) no|[^"]+? (?:is|are) missing|[^"]+? lacks?|[^"]+? (?:opens?|appears?|loads?|renders?|comes? up|shown|rendered|displayed) without|[^"]+? ` + denial + ` (?:have|has|list))(?: any)? ` +
		`(?<s>(?:(?:<det> )?(?:\S+ ){0,2}?(?:<part>|<q>))(?: <part>)?)(?: at all| any ?more| in it| on it)?$`), "$s is not shown"},
	{rx(`^.*?(?:看不到|看不见|找不到|没看到|没有看到)(?<s>[^了]+)|^(?<s>.+?)(?:就|也|都)?(?:看不到|看不见|找不到)了?$`), "$s不显示"},
	{rx(`^.* (?:says|saying|claims|thinks|tells me)(?: that)? (?<r>(?:the|my) [\w ]+ (?:is|are) .+)`), "$r"},

	// What something does to a thing is that thing's state.
	{rx(`^(?:.+? )?(?:leaves|left|keeps|kept) (?<s>\S+(?: \S+){0,5}?) (?:as |marked as )?(?<r>` + howLeft + `)(?: .*)?$`), "$s is still $r"},
	{rx(`^(?:.+? )?(?:leaves|left|keeps|kept) (?<v><q>) (?:\w+ing )?in(?:side)? (?<s>.*(?:<field>|<picker>))$`), "$s still holds $v"},
	{rx(`^.+ (?:has|have) (?:its|their) (?<s>\w+(?: \w+)??) (?<r>(?:\w+ed|shown|hidden|cut off)\b.*)`), "the $s is $r"},
	{rx(`^(?:.+ )?push(?:es|ed) (?<s>.+?) (?<r>off[- ]?screen|out of (?:view|sight))`), "$s is $r"},
	{rx(`^missing (?<s>(?:\S+ ){0,2}(?:<part>|<q>))$`), "$s is not shown"},
	{rx(`^(?:.+ )?(?:re)?sets (?<s>(?:the|its|my) .+?) to (?<v>` + literal + `)$`), "$s becomes $v"},
	{rx(`^(?<s>.+?) (?:is|are)(?: no longer| not|n't) in the (?:list|table)(?: any ?more)?$`), "$s is not shown"},
	{rx(`^both .+ and (?<r>the .+)`), "$r"},
	{rx(`^(?<s>.+?)(?:没有?|不会?|未)(?:重新|再次?)(?:出现|显示)`), "$s不显示"},
	{rx(`^(?:.+? )?caus(?:es|ed) (?<s>.+?) to (?<r>.+)|^(?:.+? )?(?:makes|made) (?<s>.+?) (?<r>(?:disappear|vanish|close|collapse|jump|lose|go|reappear|overflow|reset|show)\b.*)`), "$s does $r"},
	{rx(`^(?:.+? )?(?:makes|made) (?<s>.+?) (?:look |appear )?(?<r>` + howLeft + `)$`), "$s is $r"},
	{rx(`^(?<s>.*?) ?(?:loses?|lost) (?:its|their|the) (?:tick|check ?mark|checked state)|^(?<s>.*?)的?(?:勾|勾选状态|勾选)都?(?:没了|丢失|丢了|消失)`), "$s is unchecked"},
	{rx(`^(?<s>.*?) ?(?:loses?|lost) (?:its|their|the) (?:highlight\w*|(?:active|selected) state)|^(?<s>.*?)的?(?:高亮|选中状态|选中效果)都?(?:没了|丢失|丢了|消失)`), "$s is unselected"},
	{rx(`^.+? (?:loses|lost) (?:its|their) (?<s>(?:\w+ )?(?:<part>|asterisk|star))$|^(?<s>.+?) ` + denial + ` (?:come back|reappear|return)$`), "$s is not shown"},
	{rx(`^(?<s>.+?) (?:can still|still can) be (?:clicked|pressed)|^` + person + ` can still (?:click|press) (?:on )?(?<s>.+)|^(?<s>.+?)(?:还是?|仍然?|依然|依旧)(?:可以|能)点击?$`), "$s is still enabled"},
	{rx(`^(?<s>.+?) (?:(?:keeps?|kept|is still|continues) (?:on )?(?:spinning|loading|running)|(?:spins?|spinning|runs?|shows?|is there) (?:forever|endlessly|indefinitely)|never (?:stops|ends|finishes))`), "$s is still shown"},
	{rx(`^(?<s>.+?) (?:still )?(?:(?:hangs?|sticks?|sits?|floats?) (?:around|there)|lingers?)\b|^(?<s><q>|.*\btyped.*?) (?:is still|is left|stays|remains) (?:in|inside) .*(?:<field>|<picker>)`), "$s is still there"},
	{rx(`^(?<s>.*?) ?(?:reopens|(?:pops|springs|comes) (?:right )?back open|(?:opens|pops open) (?:right )?(?:again|back up))(?: immediately| right away| by itself)?(?: after .*)?$`), "$s is still open"},
	{rx(`^there (?<s>it|they) (?:is|are) again`), "$s reappears"},

	// The focus is a state of what has it, or should have it.
	{rx(`^(?:.+ )?(?:moves|sends|puts) ` + theFocus + ` (?<r>(?:back )?(?:to|on|in) .+)`), "focus goes $r"},
	{rx(`^` + theFocus + ` (?:` + denial + ` (?:leave|move (?:out of|away from))|(?:is|gets) (?:stuck|trapped) (?:in|on|inside)) (?<s>.+)`), "$s is still focused"},
	{rx(`^(?<s>.*?) ?(?:has|have|gets?) no focus\b|^` + theFocus + ` is missing`), "$s is not focused"},
	{rx(`^` + theFocus + ` .*\b(?:instead of|rather than|and not)(?: (?:back )?(?:to|on|in))? (?<s>(?:<det> |<q>).*?)(?: that .*)?$`), "$s is not focused"},
	{rx(`^(?:` + theFocus + `|(?:the )?(?:cursor|caret)) (?<x>` + asWished + `) ` + focusGoes + ` (?<s>.*(?:<field>|<part>|<q>).*)|^` + theFocus + ` (?<x>` + asWished + `) ` + focusGoes + ` (?<s>.+)|` +
		`^(?:.+? )?(?<x>` + asWished + `) (?:return|restore|move|set|give|put|send) ` + theFocus + ` (?:back )?(?:to|on|in) (?<s>.+)`), "$s $x be focused"},
	{rx(`^` + person + ` (?:lose|lost) ` + theFocus + ` (?:of|on|in|from) (?<s>.+)|^` + theFocus + ` (?:leaves|(?:is|gets) (?:lost|removed|taken|stolen) (?:from|on|in)|(?:jumps|moves) (?:out of|away from)) (?<s>.+)`), "$s loses focus"},
	{rx(`^` + theFocus + ` (?:is |gets )?(?<x>still |stays |remains )?` + focusGoes + ` (?<s>(?:(?:\S+ ){0,4}?(?:<field>|button|link)|<q>|(?-i:[A-Z])\w*(?: [a-z]+)??))(?: (?:after|instead|again|behind|under)\b.*)?$`), "$s is $x focused"},
	{rx(`^(?:光标|焦点)并?(?:不在|没在|没有在|(?:没有?|不会|未)(?:回到|落在|落到|定位到|停在))(?<s>.+?)[里上中内]?面?了?$`), "$s没有聚焦"},
}

func reworded(text string) string {
	for _, row := range rewordings {
		if g := row.when.match(text); g != nil {
			text = g.fill(row.then)
		}
	}
	return text
}
