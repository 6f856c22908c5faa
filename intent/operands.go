package intent

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// everyOne, as Times, stands for the count of the unit before, until the sequence is put together.
const everyOne = -1

// perform reads a clause with a table of actions. It reports whether a row matched, since some rows give no unit.
func (s sentence) perform(table []choice[[]Unit], text string, m manner) ([]Unit, bool) {
	templates, g := choose(table, purpose.replace(text, "$1"))
	if g == nil {
		return nil, false
	}
	if g["n"] != "" {
		g["n"] = strconv.Itoa(countOf(g["n"]))
	}
	var units []Unit
	for _, unit := range templates {
		unit.Target, unit.Value, unit.Context = g.fill(unit.Target), g.fill(unit.Value), g.fill(unit.Context)
		for _, one := range spread(unit) {
			if one = s.withOperands(one); one.Valid() == nil {
				units = append(units, one)
			}
		}
	}
	if len(units) > 0 {
		last := &units[len(units)-1]
		last.Timing, last.GapMS = m.timing, m.gapMS
		if m.times > 1 {
			last.Times = m.times
		} else if m.each && len(units) == 1 {
			last.Times = everyOne
		}
		if m.keys != "" {
			last.hold(m.keys)
		}
	}
	return units, true
}

var (
	severalLabels = rx(`^(?-i:the [a-z]+ )?<q>(?:(?:,? and |, |和|、)<q>)+(?:<数>[个项]\p{Han}*)?$|^` + properName + `(?:, ` + properName + `)+,? and ` + properName + `$`)
	oneLabel      = rx(`<q>|` + properName)
	tagField      = rx(`\b(?:tags?|labels|keywords)\b|标签`)
)

// spread makes one unit for each label of `tick "A" and "B"`. A tag is entered with Enter.
func spread(u Unit) []Unit {
	operand := &u.Target
	if u.Action == Choose || u.Action == Fill && tagField.in(u.Target) {
		operand = &u.Value
	}
	if g := placed.match(u.Target); g != nil && u.Context == "" && severalLabels.in(g["t"]) {
		u.Target, u.Context = g["t"], g["c"]
	}
	if !severalLabels.in(*operand) {
		return []Unit{u}
	}
	var units []Unit
	for _, *operand = range oneLabel.all(*operand) {
		units = append(units, u)
		if u.Action == Fill {
			units = append(units, Unit{Action: Key, Value: "Enter", Assumed: true})
		}
	}
	return units
}

const pointsElsewhere = `,? (?:like|as) (?:in|on|shown|above|below|before|described)\b.*`

var (
	purpose = rx(`^(\S+.*?) (?:in order to|as if to|so as to|to (?:open|close|see|show|bring|get|make|add|create|select|deselect|trigger|go|jump|enter|start|save|submit|` +
		`confirm|remove|delete|expand|collapse|display|reveal|hide|clear|switch|toggle|focus|move|change|dismiss|activate|enable|disable|sort|load|edit|view|navigate) (?:<det>|<it>|to|up|back|<popup>)\b).*$`)
	asShown = rx(pointsElsewhere)
	remark  = rx(pointsElsewhere + `|^only | just$| to reach .*| to sort \w+ing$| to (?:(?:start|begin) \w+ing|edit|save|confirm|open|close|select|sort|expand|submit|continue)$|, .*| (?:until|till) .*<finite>.*|\bor (?:use|press|click|(?:some|any)where|the (?:other|reverse))\b.*| (?:at|on) the (?:same time|keyboard)$|^the (?:keyboard|mouse)$|^[:,\s]+|^-+(?:\s|$)|[-:,?\s]+$`)
	// "the Delete button in the toolbar": a position is part of the target, and any other place is its context.
	placed    = rx(`^(?<t>.+?) (?:in|inside|within|on|from|under) (?<c>(?:<det> |<q>|(?-i:[A-Z])).*)$`)
	position  = rx(`^the (?:\w+[ -])?(?:top|bottom|left|right|corner|middle|side)\b(?: corner| side)?$|^the (?:page|screen)$`)
	pronoun   = rx(`^(?:<it>|there|here|(?:that|this|the same) (?:button|field|link|element|one|icon|input)|(?:这个|那个|该)(?:按钮|输入框)?)$`)
	itsObject = rx(`^(?<v>add|remove|edit|rename|clear|copy|hide|duplicate) (?<t>.+)$`)
	counted   = rx(`^(?<n><number>)(?: or more)? (?:of (?:the )?|more |different |new )?(?<t>\D.*)$|^(?<n><数>)(?:[个条项张](?<t>.*)|(?<t>行.*))$`)
	example   = rx(`(?:\b(?:eg|for example|for instance|such as|say|(?-i:like)|ie)\b|比如说?|例如|譬如)[\s:：,，]*(?<v>[^,，]+)`)
	longText  = rx(`\b(?:long|lengthy|huge)\b.*\b(?:text|string|word|line|name|title|value|label|message|content)|很长|超长|较长|过长|长文[本字]`)
	vague     = rx(`^(?:<det>|<number>)\s+\pL|^(?:some|any)thing|^whatever|^another$|^random|^(?:in)?valid\b|^(?:more |new )?(?:text|data|values?|characters?|words?|content|stuff|numbers?)$|^<it>$|` +
		`任意|随便|随意|任何|一些|^点(?:东西|内容|什么|文?字)|一[个段行串条]|几个|某|^(?:内容|文字|文本|字符|数字|数据|值|东西|关键[字词]|中文|日期)$`)
	anyOption = rx(`^(?:(?:<det>|<number>|other|different|more|of the|random) )*(?:options?|items?|values?|choices?|results?|suggestions?|entry|entries|one|some(?:thing|one|body)|anything|<it>)(?: else)?$|` +
		`^(?:任意|随便|任一|其他|某)?(?:<数>[个项条])?(?:选项|值|项|内容|数据)?$`)
	// Things that are picked from a widget of their own kind.
	pickable  = rx(`\b(?:date range|range|(?:start|end) date|dates?|days?|time|month|year|colou?r)\b|日期范围|(?:开始|结束)日期|日期|时间|月份|年份|颜色`)
	bothEnds  = rx(`range|start and (?:an? )?end|范围|区间|开始.{0,3}结束`)
	rangeEnd  = rx(`^(?:start|end) (date)$|^(?:开始|结束)(日期)$`)
	digit     = rx(`\d|<q>`)
	ordinal   = rx(`\b(?:first|second|third|last)\b|第.|最后`)
	definite  = rx(`^the `)
	pathOnly  = rx(`^(?:/|#/)[^\s]*$`)
	duration  = rx(`^(?<n>\d+(?:\.\d+)?|<number>|<数>|a) ?(?<u>ms|milli|毫秒|min|分)?`)
	sameWords = map[string]string{
		"beginning": "start", "horizontally": "right", "sideways": "right", "中间": "middle", "开头": "start", "末尾": "end", "结尾": "end", "最后": "end",
		"上": "up", "下": "down", "左": "left", "右": "right", "顶": "top", "底": "bottom",
	}
)

// noun turns masked words for a thing into a Target or Context. A pronoun gives none.
func (s sentence) noun(words string) string {
	if words = remark.without(words); pronoun.in(words) {
		return ""
	}
	return s.words(words)
}

var nowhere = rx(`^(?:(?:the|this|my|our) )?(?:<app>|chrome|firefox|safari|edge|mobile|desktop|a phone|(?:\w+ )?screens?)$|^(?:页面|网页|浏览器|移动端|手机|[重复]现链接|示例)$`)

// place is noun for a Context. The app and the browser are no places.
func (s sentence) place(words string) string {
	if nowhere.in(words) {
		return ""
	}
	return s.noun(words)
}

// withOperands turns the masked words that a table's row caught into the unit's fields.
func (s sentence) withOperands(u Unit) Unit {
	u.Target = asShown.without(u.Target)
	switch named, instance := example.cut(u.Target); {
	case instance == "":
	// An example at the end of the step is one of its value.
	case u.setsValue() && named != "" && (u.Value == "" || vague.in(u.Value)) && !example.in(u.Value):
		if u.Target, u.Value = named, instance; vague.in(named) && !definite.in(named) && !fieldWord.in(named) {
			u.Target = ""
		}
	case !u.types():
		u.Target = example.match(instance)["v"]
	}
	u.Target = remark.without(u.Target)
	if g := placed.match(u.Target); g != nil && u.Context == "" && !position.in(g["c"]) {
		u.Target, u.Context = g["t"], g["c"]
	}
	verb, object := "", u.Target
	if g := itsObject.match(u.Target); g != nil {
		verb, object = g["v"], g["t"]
	}
	if g := counted.match(object); g != nil && (verb != "" || u.Action == Check || u.Action == Uncheck) {
		u.Times, object = countOf(g["n"]), g["t"]
	}
	if u.Action == Open && pathOnly.in(s.bare(object)) {
		return Unit{Action: Go, Value: s.bare(object)}
	}
	u.Target, u.Context = joinWords(" ", verb, s.noun(object)), s.place(u.Context)
	u = s.withValue(u)
	if u.Times == 1 {
		u.Times = 0
	}
	return u
}

func (s sentence) withValue(u Unit) Unit {
	words := u.Value
	switch u.Action {
	case Fill, Type, Paste, SelectText:
		u.Value = s.entered(words)
	case Key:
		u.Value = chord(s.bare(words))
	case Go:
		if u.Value = strings.TrimRight(s.bare(words), ".,"); strings.Contains(u.Value, "://") {
			// The reporter's deployment may be laid out differently.
			u.Value, u.Role, u.Assumed = pathOf(u.Value), Setup, true
		}
	case Choose:
		return s.withOption(u)
	case Upload:
		if g := counted.match(words); g != nil {
			u.Times, words = countOf(g["n"]), g["t"]
		}
		u.Value = s.bare(words)
	case Wait:
		if g := duration.match(words); g != nil {
			u.Value = waitOf(g["n"], g["u"])
		}
	case Scroll:
		u.Value = cmp.Or(map[string]string{"end": "bottom"}[words], sameWords[words], s.noun(words))
		if position.in(u.Target) || u.Target == "页面" {
			u.Target = ""
		}
	default:
		u.Value = cmp.Or(sameWords[words], s.noun(words))
	}
	return u
}

// entered returns the text that the words give, or "" if they only describe one.
func (s sentence) entered(words string) string {
	if labels := s.labels(words); len(labels) > 0 && spaceWord.in(s.text) {
		return s.spaced(words)
	} else if len(labels) > 0 {
		return labels[0]
	}
	if g := onlySpaces.match(words); g != nil {
		return strings.Repeat(" ", countOf(g["n"]))
	}
	if g := example.match(words); g != nil {
		return s.bare(g["v"])
	}
	switch words = remark.without(words); {
	case longText.in(words):
		return Long
	case vague.in(words) || len(strings.Fields(words)) > 3 || pastedThing.in(words):
		return ""
	default:
		return s.bare(words)
	}
}

var (
	pastedThing = rx(`^(?:image|picture|file|screenshot|link|table|code|html|图片|文件)s?$`)
	spaceWord   = rx(`spaces?\b|空格`)
	onlySpaces  = rx(`^(?:only |just |nothing but |some )?(?:(?<n>a|<number>) )?(?:white ?)?spaces?(?: only)?$|^(?:(?<n><数>)个|纯)?空格$`)
)

func (s sentence) withOption(u Unit) Unit {
	words := remark.without(cmp.Or(example.match(u.Value)["v"], u.Value))
	if g := counted.match(words); g != nil && (anyOption.in(g["t"]) || vague.in(words) && strings.HasSuffix(words, "s")) {
		u.Times, words = countOf(g["n"]), cmp.Or(pickable.find(words), "one")
	}
	switch labels := s.labels(words); {
	case len(labels) > 0:
		u.Value = labels[0]
	case anyOption.in(words):
		u.Value = ""
	case pickable.in(words) && vague.in(words) && !ordinal.in(words), pickable.in(words) && !digit.in(words) && !ordinal.in(words):
		u.Target, u.Value = cmp.Or(u.Target, pickable.find(words)), ""
		if bothEnds.in(words) {
			u.Times, u.Target = 2, rangeEnd.replace(u.Target, "$1$2")
		}
	case anyOfThem.in(words):
		u.Target, u.Value = cmp.Or(u.Target, anyOfThem.match(words)["t"]), ""
	default:
		u.Value = s.bare(dayOfMonth.replace(words, "$1$2"))
	}
	return u
}

var (
	anyOfThem  = rx(`^(?:any|some) (?<t>\w+)$`)
	dayOfMonth = rx(`^(?:the )?(?:(\d\d?)(?:st|nd|rd|th| ?[号日])|(?:date|day) (\d\d?))$`)
)

func waitOf(number, unit string) string {
	n, err := strconv.ParseFloat(number, 64)
	if err != nil {
		n = float64(countOf(number))
	}
	scale := cmp.Or(map[string]time.Duration{
		"ms": time.Millisecond, "milli": time.Millisecond, "毫秒": time.Millisecond, "min": time.Minute, "分": time.Minute,
	}[strings.ToLower(unit)], time.Second)
	return fmt.Sprint(time.Duration(min(n*float64(scale), float64(time.Hour))))
}
