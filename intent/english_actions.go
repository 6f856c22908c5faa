package intent

// The verbs that a person does. englishActions says what each comes to.
const (
	gestureVerbs = "click|mousedown|leftclick|singleclick|doubleclick|dblclick|doubletap|tripleclick|rightclick|longpress|longtap|tap|press|hit|push|touch|" +
		"hover|mouseover|mouse|point|move|place|position|put|rest|leave|type|retype|enter|reenter|input|write|key|fill|set|change|update|modify|alter|" +
		"give|name|rename|clear|empty|erase|wipe|paste|copy|cut|undo|redo|select|reselect|highlight|mark|choose|pick|check|recheck|tick|uncheck|untick|" +
		"unselect|deselect|enable|disable|activate|deactivate|turn|switch|toggle|flip|scroll|swipe|slide|drag|drop|pull|resize|shrink|narrow|widen|" +
		"upload|attach|browse|accept|dismiss|close|exit|open|reopen|expand|unfold|collapse|fold|bring|pop|show|display|view|visit|go|navigate|head|" +
		"return|come|jump|access|load|launch|follow|reload|refresh|wait|let|search|look|find|locate|filter|sort|focus|blur|unfocus|tab|use|hold|" +
		"enlarge|log|login|sign|make|create|add|insert|delete|remove|edit|zoom|increase|decrease|increment|decrement|reorder|trigger|invoke|do|perform|spam|mash|" +
		"hammer|continue|proceed|rate|grab|arrow|answer|replace|overwrite|correct|append"
	// commitVerbs name the button that ends a form.
	commitVerbs = "save|submit|confirm|cancel|apply|send|execute|run|publish|deploy|preview|reset|discard|finish|retry|checkout|pay|register|logout"
	// commandVerbs name a button or menu item, which their object helps to find.
	commandVerbs = "hide|unhide|duplicate|clone|export|import|download|print|share|archive|restore|pin|unpin|lock|unlock|play|pause|mute|" +
		"approve|reject|assign|invite|reply|post|star|group|ungroup|merge|split|format|indent|convert|generate|calculate|validate|" +
		"maximize|minimize|rotate|crop|subscribe|connect|disconnect|compact|repair|transform|authorize"
)

// Templates that several rows share. $t is the target, $v the value and $c the context.
var (
	nothing  = []Unit{}
	clickIt  = does(Click, "$t", "")
	openIt   = does(Open, "$t", "")
	pressKey = does(Key, "", "$v")
)

func does(action Action, target, value string) []Unit {
	return []Unit{{Action: action, Target: target, Value: value, Context: "$c"}}
}

func inTurn(templates ...[]Unit) []Unit {
	var units []Unit
	for _, template := range templates {
		units = append(units, template...)
	}
	return units
}

func assumed(template []Unit, role Role) []Unit {
	unit := template[0]
	unit.Assumed, unit.Role = true, role
	return []Unit{unit}
}

const (
	pointer   = `(?:the |your |my )?(?:mouse|cursor|pointer)(?: pointer| cursor)?`
	direction = `(?:up|down|left|right|top|bottom)`
	clickVerb = `(?:click|mousedown|leftclick|singleclick|tap|press|hit|push|touch|spam|mash|hammer)`
	typeVerb  = `(?:type|retype|write|key in|put in|input|enter|reenter)`
	pickVerb  = `(?:select|reselect|choose|pick)`
	giveVerb  = `(?:drop|upload|attach|drag|add|insert|browse for|` + pickVerb + `)`
	goVerb    = `(?:go|navigate|head|browse|move|switch|jump|return|come|change)`
	someText  = `(?:text|words?|characters?|letters?|lines?|paragraphs?|sentence|contents?|string|value|number|digits?)`
)

// englishActions is matched against a clause in the imperative, without its words of manner.
var englishActions = []choice[[]Unit]{
	// What needs no step.
	{rx(`^(?:log|sign) ?in (?:with|using) (?:an? |the )?(?:wrong|incorrect|invalid|bad) password`), inTurn(assumed(does(Fill, "password", ""), ""), does(Click, "log in", ""))},
	{rx(`^change (?:my|your|their) mind|^(?:log ?in|sign ?in|log on|log into|sign into)\b`), nothing},
	{rx(`^(?:open|show|check|view|go to|look \w+)(?: up)? (?:\S+ ){0,3}(?:dev ?tools|developer tools|console|network tab|inspector)\b`), nothing},
	{rx(`^(?:open|visit|load|launch|view|access|follow|browse|(?:go|navigate|head|browse)(?: back| over)? to):?(?: .*)? (?<v><url>)`), does(Go, "", "$v")},
	{rx(`^(?:open|visit|load|launch|view|access|run|use|browse|(?:go|navigate|head) to|look at)(?: up)?(?: (?:the|this|my|our|your|any))?` +
		`(?: (?:provided|linked|above|live|test|main|official|online|following|attached|repro\w*|demo|docs))* <app>(?: (?:above|below|in|on|with|at|using|from)\b.*)?$`), nothing},
	{rx(`^(?:view|open|look at|use|resize|make|switch to|set|put|turn on|enable) .*\b(?:narrow|(?:phone|mobile)(?:$|[^ ]| (?:view\w*|mode|size\w*|screen|width|device|browser|emulat\w+|layout|version|safari|chrome|or|with|in))|device (?:mode|toolbar)|throttling)\b|^(?:use|switch to|set|put) .*\btime ?zone(?:$| to | of | (?:west|east|behind|ahead|like|such|with|that))`), nothing},
	{rx(`^(?:make|send|trigger) (?:the|a) (?:request|call)$`), nothing},
	{rx(`^leave .*\b(?:empty|blank|as (?:it )?is|un\w+ed|open|alone)\b|^let go\b|^(?:do|perform) (?:the same|nothing|not)\b`), nothing},

	// The browser.
	{rx(`^(?:reload|refresh)(?: (?:the |your )?(?:\w+ )?(?:page|browser|tab|window|app|site|editor)\b.*| it| with .*)?$|^(?:press|hit) (?:f5|reload|refresh)$`), does(Reload, "", "")},
	{rx(`^(?:go|navigate|come) back(?: (?:in|with|using|via|to the previous) .*)?$|^(?:` + clickVerb + `|use) .*\bbrowser(?:'s)? back\b|back button (?:of|in) the browser`), does(Back, "", "")},
	{rx(`^(?:go|navigate) forward\b|\bbrowser(?:'s)? forward\b`), does(Forward, "", "")},
	{rx(`^open .*\b(?:new|second|another) (?:browser )?(?:window|browser tab)$|^open (?:the \w+ |it )in (?:a )?(?:new|second|another) tab$`), does(Window, "", "new")},
	{rx(`^` + goVerb + `(?: back)? to the (?:first|original) (?:window|browser tab)`), does(Window, "", "first")},
	{rx(`^(?:resize|set|change) .*\b(?:window|browser|viewport)\b.*?(?<v>\d{3,4}) ?[x×] ?(?<w>\d{3,4})`), does(Resize, "", "$vx$w")},
	{rx(`^(?:turn|rotate|flip) (?:the |your |my )?(?:device|phone|ipad|tablet|screen)\b`), does(Resize, "", Turned)},
	{rx(`^(?:widen|enlarge|maximize) (?:the |your )?(?:browser|window|viewport)\b|^(?:resize|make) (?:the |your )?(?:browser|window|viewport)\b.*\b(?:wider|bigger|larger|desktop)`), assumed(does(Resize, "", "1400x800"), "")},
	{rx(`^(?:resize|shrink|narrow|make) (?:the |your )?(?:browser|window|viewport)\b`), assumed(does(Resize, "", "600x800"), "")},
	{rx(`^wait .*?(?<v>(?:\d+(?:\.\d+)?|<number>|a) ?(?:ms|milliseconds?|s|secs?|seconds?|mins?|minutes?))\b`), does(Wait, "", "$v")},
	{rx(`^wait (?:for|until|till) (?<t>.+?) (?:to |is |has )?(?:disappear|close|go away|goes away|gone|vanish|hid)`), does(Wait, "$t", "gone")},
	{rx(`^wait (?:for|until|till) (?<t>.+?) (?:to |is |has )?(?:appear|show|open|visible|displayed)`), does(Wait, "$t", "")},
	{rx(`^wait\b|^let .*\b(?:load|finish|settle|complete)`), does(Wait, "", "")},
	{rx(`^accept (?:the )?(?:\w+ )?(?:alert|confirm\w*|prompt)`), does(Answer, "", "accept")},

	// Keys.
	{rx(`^(?:press|hit|push|tap|use|type|do|hold|spam)(?: on| down)? (?:the )?(?:keyboard )?(?:shortcut |key )?(?<v><chord>|<key>)(?: keys?| shortcut| on (?:the|your) keyboard)*` +
		`(?: (?:in|inside|on|within) (?<t>.+?))?(?: (?:to|or|until|so|for|with|at) .*)?$`), does(Key, "$t", "$v")},
	{rx(`^(?:` + clickVerb + `|use)(?: on)? (?:the )?(?<v><key>|<q>|` + direction + `|\w)(?: arrow)? keys?\b`), pressKey},
	{rx(`^(?:` + clickVerb + `|use|(?:close|dismiss) .+ (?:clicking|pressing|hitting))(?: on)? (?:the )?(?<v>esc|escape|backspace)(?: button| key)?$|^` + clickVerb + ` (?<v>tab) button$`), pressKey},
	{rx(`^(?:press|hit) (?:the )?(?<v><key>) button on (?:the|your|my) keyboard|^arrow (?<v>` + direction + `)\b`), pressKey},
	{rx(`^(?:press|hit) (?:an?|any) (?:letter|character|key)\b.*\beg (?<v><q>|\w)$`), does(Type, "", "$v")},
	{rx(`^(?:press|hit) (?<v>up|down|left|right|[b-z0-9])$|^click (?<v>enter|esc|escape|backspace|<chord>)$`), pressKey},
	{rx(`^(?:press|use|navigate|move)\b.*\b(?:arrow keys|keyboard arrows|up and down arrows)`), assumed(does(Key, "", "down"), "")},
	{rx(`^search (?:\w+ )?(?:with|using|via) (?<k><chord>) for (?<v>.+)`), inTurn(does(Key, "", "$k"), does(Type, "search", "$v"))},
	{rx(`\b(?:with|using|via) (?:the )?(?:shortcut )?(?<v><chord>)|\b(?:with|using|via) (?:the )?(?<v><key>) key|^(?:close|dismiss|exit|cancel|confirm|submit|accept|leave|select|pick|choose|remove|delete|erase|clear)\b.*\b(?:with|using|via) (?<v>esc|escape|enter|tab|backspace)$`), pressKey},
	{rx(`^undo\b`), does(Key, "", "Control+z")},
	{rx(`^redo\b`), does(Key, "", "Control+y")},
	{rx(`^tab (?:over |down |forward )?(?:in|on)?to (?<t>.+)|^(?:focus|reach) (?<t>.+?) (?:with|using|via|by) (?:the )?(?:keyboard|tab)`), does(Key, "$t", "Tab")},
	{rx(`^tab\b`), does(Key, "", "Tab")},
	{rx(`^(?:select|check|tick) (?:all|every)(?: of)?(?: the)? (?:\w+ )?(?:rows?|records?|entries)$|^(?:select|check|tick) (?:all|every)\b.* (?:with|using|via) the .*check ?box$`), does(Check, "select all checkbox", "")},
	{rx(`^select (?:all|everything)$`), does(Key, "", "Control+a")},
	{rx(`^copy(?: <it>| the select\w+(?: text)?)?$`), does(Key, "", "Control+c")},
	{rx(`^cut\b`), does(Key, "", "Control+x")},

	// The pointer.
	{rx(`^` + clickVerb + ` (?:\w+ ){0,3}?(?:outside|away|elsewhere|(?:some|any)where(?: else)?$|(?:some|any)where (?:else|on the (?:page|screen))|(?:blank|empty) (?:space|area|spot|part)|(?:backdrop|overlay|mask|background|white ?space)$)|^(?:click|tap) (?:out|off)(?:$| of | the )|` +
		`^(?:blur|unfocus)\b|^(?:leave|exit) (?:the )?(?:\S+ )?<field>|^(?:focus|move (?:the |my |your )?focus) (?:out|away|off|elsewhere|to another)`), does(Click, Blank, "")},
	{rx(`^(?:click|tap|put|place|move|set|position)(?: the| your)?(?: cursor| caret)?(?: somewhere| right| back)? (?:at|to|in|into) the (?:very )?(?<v>start|beginning|end|middle)(?: of (?<t>.+))?$`), does(Caret, "$t", "$v")},
	{rx(`^(?:put|place|move|set|position) (?:the |your )?(?:cursor|caret) (?:right |just )?(?:after|behind) (?<v>.+?)(?: in (?<t>.+))?$`), does(Caret, "$t", "$v")},
	{rx(`^(?:put|place|set|position) (?:the |your )?(?:cursor|caret|focus) <in> (?<t>.+)|^focus(?: on| in| into)? (?<t>.+)$`), clickIt},
	{rx(`^(?:press|hold|mousedown)(?: down)? (?:the )?(?:left )?mouse(?: button)?(?: down)? <in> (?<t>.+)`), does(Hover, "$t", "")},
	{rx(`^(?:drag|move)(?: ` + pointer + `)?(?: to)? out(?:side)?\b`), does(Drag, "", Blank)},
	{rx(`^move ` + pointer + ` (?:away|out|off|elsewhere|somewhere else)\b|^(?:mouse|hover|move) (?:out|away|off)\b`), does(Leave, "", "")},
	{rx(`^(?:move|put|place|rest|position|point|hover|hold|bring|run) (?:with )?` + pointer + `(?: (?:over|on|onto|to|above|at|into|across) (?<t>.+)| .*)?$`), does(Hover, "$t", "")},
	{rx(`^(?:hover|mouse ?over|point)(?: (?:over|on|above|at|to))?(?: (?<t>.+?))?(?: with ` + pointer + `)?$`), does(Hover, "$t", "")},
	{rx(`^(?:doubleclick|dblclick|doubletap)(?: on| in)?(?: (?<t>.+))?$|^(?:open|edit) (?<t>.+?)(?:'s \w+)? (?:with|by) (?:a )?doubleclick`), does(DoubleClick, "$t", "")},
	{rx(`^rightclick(?: on| in)?(?: (?<t>.+))?$|^open (?:the |a )?(?:context|rightclick) menu(?: (?:of|on|for) (?<t>.+))?`), does(RightClick, "$t", "")},
	{rx(`^(?<t>.+) (?:with|by|via|from|using) (?:a |the )?(?:rightclick|context menu)`), inTurn(does(RightClick, "", ""), clickIt)},
	{rx(`^(?:longpress|longtap|hold(?: down)?)(?: on)?(?: (?<t>.+))?$`), does(Hold, "$t", "")},
	{rx(`^tripleclick(?: on| in)?(?: (?<t>.+))?$`), does(SelectText, "$t", "")},
	{rx(`^` + clickVerb + `(?: (?:on|at|in|into|inside|onto|to))?:?(?: (?<t>.+))?$`), clickIt},
	{rx(`^(?:delete|remove|close|dismiss|hide|open|create|make|add|save|clear|edit|submit|expand|collapse|go|return|switch|toggle|move|increase|decrease|` + commitVerbs + `|` + commandVerbs + `) .+? (?:with|using|via|through) (?<t>.*\b(?:button|icon|link|x|arrow|chevron|cross|toggle)\b.*)`), clickIt},
	{rx(`^answer (?:(?:<it>|the \w+) )?(?:with )?(?<t><label>|(?-i:[A-Z])\w+|yes|no)$`), clickIt},
	{rx(`^(?:grab|pick up) (?<t>.+)`), assumed(does(Hover, "$t", ""), "")},
	{rx(`^scroll(?: (?<t>.+?))??(?: back| all the way| a bit| a little)*(?: up| down)? to (?:the )?(?:very )?(?<v>top|bottom|end|left|right)(?: (?:of|in) (?<t>.+))?$`), does(Scroll, "$t", "$v")},
	{rx(`^scroll(?: up| down)? (?:to|until) (?<v>.+)`), does(Scroll, "", "$v")},
	{rx(`^scroll(?: (?<t>.+?))?? (?<v>` + direction + `|horizontally|sideways)\b(?:.*?\b(?:in|inside|on|within) (?<t>.+)| (?<t>the .+))?`), does(Scroll, "$t", "$v")},
	{rx(`^scroll(?: (?:in|inside|on|through|within))?(?: (?<t>.+))?$`), does(Scroll, "$t", "down")},
	{rx(`^` + giveVerb + ` (?:(?:\S+ ){0,3}?files?\b.*? |an? )(?<v>\.[a-z]\w{1,3})\b`), does(Upload, "", "sample$v")},
	{rx(`^` + giveVerb + ` (?<v>(?:\S+ ){0,3}?(?:files?|pdf|csv|attachments?|\S+\.(?:png|jpe?g|gif|svg|pdf|csv|txt|zip)))(?: <in> (?<t>.+)|,? .*)?$`), does(Upload, "$t", "$v")},
	{rx(`^(?:drop|drag) (?<v>(?:\S+ ){0,3}?(?:images?|photos?|pictures?)) <in> (?<t>.*(?:upload|drop ?(?:zone|area)).*)`), does(Upload, "$t", "$v")},
	{rx(`^` + pickVerb + ` (?<v>.+) (?:to|for) upload\w*$`), does(Upload, "", "$v")},
	{rx(`^(?:upload|attach)(?: (?<v>.+?))?(?: (?:<in>|as|with|using|via) (?<t>.+))?$`), does(Upload, "$t", "$v")},
	{rx(`^` + goVerb + `(?: on)? to (?:the )?(?<t>next|previous|last|first) page\b`), does(Click, "$t page", "")},
	{rx(`^` + goVerb + `(?:(?: on| back)? to (?:the )?(?:page (?<n>\d+|one|two|three|four|five)|(?<n>second|third|fourth|fifth|\d+(?:nd|rd|th)) page)| (?:the )?page to (?<n>\d+))\b`), does(Click, "page $n", "")},
	{rx(`^` + goVerb + `(?: on| back| forward)? to (?:the )?(?<t>(?:next|previous) (?:month|year|week|step|slide|image|photo))$`), clickIt},
	{rx(`^(?:continue|proceed|return|go (?:back|on)|finish|leave|close|confirm|submit|save|cancel)(?: <it>| the \w+)? (?:with|via|using) (?<t><label>|(?-i:[A-Z]\w+))$`), clickIt},
	{rx(`^switch back$`), does(Open, "back", "")},
	{rx(`^go (?<t><label>|(?-i:[A-Z][a-z]+))$`), clickIt},
	{rx(`^(?:switch|change|go) to (?<t>.*\b(?:mode|view|theme)) (?:with|using|via) the \w+(?: (?:in|on) (?<c>.+))?$`), clickIt},
	{rx(`^(?:open|visit|load|access|` + goVerb + `(?: back)? to) (?:the )?(?:page |url |route |path )?(?<v>[/#][\w#/][^\s,]*)`), does(Go, "", "$v")},
	{rx(`^(?:` + goVerb + `(?: back| over| on)? (?:to|into)|visit|access) (?<t>.+)`), openIt},
	{rx(`^(?:drag|move|slide|swipe|pull)(?: (?<t>.*?[^s]|.*?[^i]s))??(?: (?:to|towards) the| all the way)? (?<v>left|right|up|down)(?:wards?)?(?: (?:by )?(?<w>\d+) ?(?:px|pixels))?(?: a .*| on (?<t>.+))?$`), does(Drag, "$t", "$v $w")},
	{rx(`^(?:drag|move|slide|drop|pull)(?: (?<t>.+?))??(?: (?:from|out of) (?<c>.+?))? (?:(?:on ?to|in ?to|(?:over |across |back )?to|over|on top of|on) (?<v>.+)|(?<v>(?:above|below|under|past|between|outside) .+))`), does(Drag, "$t", "$v")},
	{rx(`^(?:drag|move|slide|swipe|pull|reorder)(?: (?<t>.+?))??(?: around| somewhere.*)?$`), does(Drag, "$t", "")},
	{rx(`^(?:resize|widen) (?<t>.+)`), does(Drag, "resize handle of $t", "right")},

	// Text.
	{rx(`^give (?<t>.+?) (?:the )?focus$`), clickIt},
	{rx(`^(?:replace|overwrite|correct) (?:(?:the|its) ` + someText + `(?: (?:in|of) (?<t>.+?))?|(?<t>.+?)) (?:with|by|to) (?<v>.+)`), does(Fill, "$t", "$v")},
	{rx(`^append (?<v>.+?)(?: to (?<t>.+))?$`), does(Type, "$t", "$v")},
	{rx(`^(?:give|rate|set)(?: <it>)? (?<v><number>) stars?\b`), does(Choose, "rating", "$v")},
	{rx(`^type (?<v>` + literal + `) for (?<t>.+)`), does(Fill, "$t", "$v")},
	{rx(`^(?:type|write) (?<v><q>|[^\pL\s]+) (?:as|at) .*`), does(Type, "", "$v")},
	{rx(`^make (?:an?|some|any) (?:\w+ )?(?:changes?|edits?|modifications?)(?: (?:in|to) (?<t>.+))?$`), does(Type, "$t", "")},
	{rx(`^(?:make|add|insert|put) (?:an? |some )(?:\w+ )?(?:mistake|typo|syntax error|error)s?(?: (?:in|into|to) .+)?$`), assumed(does(Type, "editor", "x,"), "")},
	{rx(`^(?:type|fill|write|enter)(?: in)?(?: (?<t>the .+?))?(?: text)? (?:up to|until|to) (?:\S+ ){0,3}?(?:limit|max\w*|full)\b`), does(Fill, "$t", "a long text")},
	{rx(`^(?:put|enter|type|add) (?:an? |some )?(?:value|text)s? in(?:to)? (?:both|each|all)\b`), []Unit{{Action: Fill, Target: Each}}},
	{rx(`^search(?: (?:in )?(?<c>.+?))?? (?:for|with|by) (?<v>.+?)(?: in (?<t>the .+))?$|^(?:search|look up)(?: (?<v>.+?))?(?: in (?<t>.+))?$`), does(Type, "$t search", "$v")},
	{rx(`^filter(?: .+?)?? (?:by|for|with|on) (?<v><q>)|^apply (?:an?|any|some) filter(?: (?:on|to|for) (?<t>.+?))??(?:,? (?<v>eg .+|<q>))?$`), does(Type, "$t filter", "$v")},
	{rx(`^paste(?: (?<v>.+?))??(?: (?:in|into|to|inside) (?<t>.+))?$`), does(Paste, "$t", "$v")},
	{rx(`^mark (?<c>.+?) as (?<t>read|unread|done|completed?|resolved|favou?rite|spam|paid)$`), does(Click, "mark as $t", "")},
	{rx(`^add an? (?<t>description|title|name|caption)$`), does(Fill, "$t", "")},
	{rx(`^(?:highlight|select|mark) (?<v>(?:\S+ ){0,4}?(?:text|words?|characters?|paragraphs?|sentence|contents?)(?: <q>)?)(?: (?:in|of|inside|from) (?<t>.+))?$`), does(SelectText, "$t", "$v")},
	{rx(`^highlight (?<v>.+?)(?: in (?<t>.+))?$`), does(SelectText, "$t", "$v")},
	{rx(`^copy (?:.* )?` + someText + `(?: (?:in|of|from) (?<t>.+))?$`), inTurn(does(SelectText, "$t", ""), does(Key, "", "Control+c"))},
	{rx(`^(?:delete|remove|erase) (?:a|one|the last|some) (?:character|letter|digit)`), does(Key, "", "Backspace")},
	{rx(`^(?:clear|empty|erase|wipe|delete|remove)(?: out)? (?:\S+ ){0,3}?` + someText + `(?: (?:in|of|from|inside) (?<t>.*<field>.*))$|` +
		`^(?:clear|erase|delete|remove) (?:(?:all |the |your |its )+(?:\w+ )?(?:text|contents?|query|search term)|everything|it all|(?:what(?:ever)?|the ` + someText + `) (?:i|you|we) (?:just )?(?:typed|entered|wrote))$|^(?:erase|wipe) the value$|^(?:clear|empty|erase|wipe)(?: out)? (?<t>.*<field>|<it>)$`), does(Clear, "$t", "")},
	{rx(`^(?:enter|exit|leave) (?<t>.*\b(?:mode|full ?screen))$`), clickIt},
	{rx(`^` + typeVerb + ` (?:a|any|one) (?:key|character|letter)(?: in(?:to)? (?<t>.+))?$`), does(Type, "$t", "a")},
	{rx(`^(?:type|retype|write)(?: (?<v>.+?))??(?: (?:in|into|inside|on|in to) (?<t>.+))?$`), does(Type, "$t", "$v")},
	{rx(`^fill(?: in| out| up)? (?<v><q>) (?:in|into|as) (?<t>.+)|^fill(?: in| out| up)?(?: (?<t>.+?))?(?:(?: with| as|:) (?<v>.+?))?(?: in| out)?$`), does(Fill, "$t", "$v")},
	{rx(`^(?:add|insert|put) (?<v>(?:\S+ ){0,3}?` + someText + `|something)(?: (?:in|into|to) (?<t>.+))?$`), does(Type, "$t", "$v")},
	{rx(`^(?:add|put|save) (?:(?<c>.+?) )??(?:to|into|in) (?:<det> )?(?:shopping )?(?<t>cart|basket|bag|wish ?list|watch ?list|favou?rites|bookmarks|playlist|queue|comparison)$|` +
		`^add (?<c><q>|(?:the |(?-i:[A-Z])).+?) to (?:my|your|our) (?<t>(?:\w+ )?list)$`), does(Click, "add to $t", "")},
	{rx(`^put (?:<it>|.+s) (?:in|into) an? (?<t>.+)`), clickIt},
	{rx(`^(?:` + typeVerb + `|put)(?: in)? (?<v>.+?) (?:in|into|inside|as|for|on|to) (?<t>.+)`), does(Fill, "$t", "$v")},
	{rx(`^` + typeVerb + `(?: in)? (?:<det> )?(?<t>[a-z][a-z ]*?):? (?<v><q>|eg .+|\d\S*)$`), does(Fill, "$t", "$v")},
	{rx(`^` + typeVerb + `(?: in)? (?<v><det> (?<t>.+))|^` + typeVerb + `(?: (?<v>.+))?$`), does(Fill, "$t", "$v")},
	{rx(`^add (?:the )?(?<t>tags?|labels|keywords) (?<v><q>.*)$`), does(Fill, "$t", "$v")},
	{rx(`^rename(?: (?<c>.+?))??(?: (?:to|as) (?<v>.+))?$`), inTurn(assumed([]Unit{{Action: Click, Target: "rename $c"}}, Setup), []Unit{{Action: Fill, Target: "name", Value: "$v"}})},
	{rx(`^name <it> (?<v>.+)`), does(Fill, "name", "$v")},
	{rx(`^give \S+ (?:the |a |an )?(?<t>[a-z ]+?)(?: (?<v><q>.*))?$`), does(Fill, "$t", "$v")},

	{rx(`^(?:make|format|mark) .+? (?:as )?(?<t>bold|italic|underline|strikethrough)[ds]?$`), clickIt},

	// Choices.
	{rx(`^(?:uncheck|untick|unselect|deselect|disable|deactivate|(?:turn|switch|toggle) off)(?: (?<t>.+))?$|^(?:turn|switch|toggle) (?<t>.+) off$`), does(Uncheck, "$t", "")},
	{rx(`^(?:check|recheck|tick|enable|(?:turn|switch|toggle) on)(?: off)? (?<t>.+)|^(?:turn|switch|toggle) (?<t>.+) on$`), does(Check, "$t", "")},
	{rx(`^switch (?<t>.+?) from \S+ to (?<v>\S+)`), does(Choose, "$t", "$v")},
	{rx(`^(?:set|change|switch) (?<t>.*(?:<picker>|slider|language|theme|palette|mode|size|type|status)(?: .*?)??)(?: from .+?)? to (?<v>.+)`), does(Choose, "$t", "$v")},
	{rx(`^(?:set|change|update|modify|alter|edit|increase|decrease) (?<t>.+?)(?: from .+?)? (?:to|as|=) (?:(?<v>\S+) (?:on|in) (?<c>the .+)|(?<v>.+))`), does(Fill, "$t", "$v")},
	{rx(`^(?:set|change|switch) (?<t>.*(?:<picker>|slider|language|theme|mode|size|type|status|date|time))$`), does(Choose, "$t", "")},
	{rx(`^(?:set|change|update|modify|alter) (?<t>.+)`), does(Fill, "$t", "")},
	{rx(`^` + pickVerb + ` (?<t>(?:remove|delete|insert|add|duplicate|hide) (?:row|column)\b.*?)(?: (?:in|from) .+)?$`), clickIt},
	{rx(`^(?:mark|` + pickVerb + `) (?<t>(?:\S+ ){0,3}?(?:rows?|check ?box(?:es)?|records?))(?: (?:in|of|from) (?<c>.+)| (?:using|with|via) (?:the|their|its) check ?box(?:es)?)?$`), does(Check, "$t", "")},
	{rx(`^` + pickVerb + ` (?<t>(?:\S+ ){0,3}?(?:tab|button|link|icon|node|cell|card|image|column|element|block|<field>))(?: (?:in|of|from|on) (?<c>.+))?$`), clickIt},
	{rx(`^` + pickVerb + `(?: (?<v>.+?))??(?: (?:in|from|on|for|as|under|using|with|inside) (?<t>.+))?$`), does(Choose, "$t", "$v")},

	// Commands, which the page offers as a button or a menu item.
	{rx(`^(?<t>(?:expand|collapse) all)\b`), clickIt},
	{rx(`^(?:close|dismiss|exit)(?: (?<t>.+))?$`), does(Close, "$t", "")},
	{rx(`^(?:open|reopen|expand|unfold|show|display|view|launch|load|bring up|pull up|pop up)(?: up)? (?<t>.+)|^bring (?<t>.+) up$`), openIt},
	{rx(`^(?:find|locate) (?<t>.+)`), assumed(does(Hover, "$t", ""), Setup)},
	{rx(`^(?:toggle|switch|flip) the (?:display|visibility|state) of (?<t>.+)`), does(Click, "$t checkbox", "")},
	{rx(`^(?:toggle|switch|flip|activate|follow|trigger|invoke|collapse|fold) (?<t>.+)|^use (?<t><label>)$|^use (?<t>.*\b(?:button|icon|link|menu item|x|arrow|toggle|switch|check ?box))\b`), clickIt},
	{rx(`^sort(?:(?: .+?)?? (?:by|on))? (?<t>.+?)(?:(?: in)? (?:a|de)sc(?:ending)?(?: order)?)?$`), does(Click, "$t header", "")},
	{rx(`^zoom(?: .*)? (?<t>in|out)\b`), does(Click, "zoom $t", "")},
	{rx(`^zoom\b`), assumed(does(Click, "zoom out", ""), "")},
	{rx(`^(?:log|sign) ?(?:out|off)\b`), does(Click, "log out", "")},
	{rx(`^(?:create|make|add) (?:an? |another )?(?:new )?(?<t>[a-z]+(?: [a-z]+)??)(?: (?:called|named|titled|with the (?:name|title)))? (?<v><q>)$`),
		inTurn(does(Click, "add $t", ""), does(Fill, "title or name", "$v"))},
	{rx(`^(?:create|make|add) (?:an? |another )?(?:new )?(?<t>.+?) (?:with|whose) (?:the )?(?<f>[a-z]+) (?:is |of )?(?<v><q>)`),
		inTurn(does(Click, "add $t", ""), does(Fill, "$f", "$v"))},
	{rx(`^(?:create|make|add|insert) (?:an? |another |some )?(?:new )?(?<t>.+?)(?: (?:to|into|in) (?<c>.+?))??(?: (?:with|that|containing) .*)?$`), does(Click, "add $t", "")},
	{rx(`^edit (?:<det> )(?:\w+'s )?(?<t>value|text|name|title|<field>)$`), does(Fill, "$t", "")},
	{rx(`^(?:delete|remove)(?: (?<t>.+?))??(?: from (?<c>.+)| (?:through|via|using) .+)?$`), does(Click, "remove $t", "")},
	{rx(`^(?<v>` + commitVerbs + `)\b`), does(Click, "$v", "")},
	{rx(`^(?<t>(?:` + commandVerbs + `|edit|clear|copy|refresh|filter|accept|increase|decrease|increment|decrement)\b.*)`), clickIt},
}
