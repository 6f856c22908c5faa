package intent

import (
	"cmp"
	"strconv"
	"strings"
)

// manner is how an action is done: how often, how fast, and with which keys held.
type manner struct {
	times, gapMS int
	timing       Timing
	keys         string
	// again says that the action is meant, even though the report has told of it before.
	again bool
	// each says that it is done to every one of the things that the report has just counted.
	each bool
}

// burst is the count for "several" and for fast repeats with no number.
const burst = 3

var numberWords = map[string]int{
	"a": 1, "one": 1, "once": 1, "two": 2, "twice": 2, "thrice": 3, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8,
	"nine": 9, "ten": 10, "a couple": 2, "a couple of": 2, "multiple": 2, "many": 5, "second": 2, "third": 3, "fourth": 4, "fifth": 5,
	"一": 1, "两": 2, "二": 2, "三": 3, "四": 4, "五": 5, "六": 6, "七": 7, "八": 8, "九": 9, "十": 10,
}

func countOf(words string) int {
	if n, err := strconv.Atoi(strings.TrimRight(words, "ndrths")); err == nil {
		return min(n, maxTimes)
	}
	return cmp.Or(numberWords[strings.ToLower(words)], burst)
}

var (
	howOften = rx(`,? ?(?:(?:something like|about|around|at least|maybe|say|for) )?\b(?:(?:\d+ ?(?:-|~|to|or) ?)?(?<n><number>|few)(?: or more| more)? ?times|(?<n>twice|thrice|repeatedly|over and over)|once$)(?: in a row| or more)?|` +
		`了?(?:\d+[-~到])?(?<n><数>)[次下遍回](?:以上)?|(?<n>反复|多次|不停地?)`)
	howFast = rx(`\b(?:(?:very|really|too) )?(?:quickly|rapidly|fast|immediately|instantly|right away|straight away|right after(?:wards| that)?|at once|in (?:quick|rapid) succession)\b|` +
		`(?:很|飞|非常)快[地的]?|快速[地的]?|迅速[地的]?|立即|立刻|马上|连着快?|连续快?|紧接着`)
	howSoon   = rx(`\b(?:within|in under|in less than) (?<n>\d+) ?ms\b|(?<n>\d+) ?(?:ms|毫秒) ?之?内`)
	onceMore  = rx(`\b(?:again|once more|(?:a|the) second time|one more time|another time)\b|再次|重新|第二[次回]`)
	oneByOne  = rx(`\b(?:one (?:after|by) (?:the other|another|one)|one at a time|in turn)\b|逐个|依次|挨个`)
	withKey   = rx(`\b(?:with |while )?hold(?:ing)?(?: down)? (?:the )?(?<k><modifier>)(?: key)?(?: down)?|\bwith (?:the )?(?<k><modifier>)(?: key)? (?:held|pressed)(?: down)?|按住 ?(?<k><modifier>) ?键?`)
	keyClick  = rx(`\b(?<k><modifier>)(?:/\w+)? ?[-+ ] ?((?:right|double)?click|drag|点击|单击)`)
	holdOnly  = rx(`^(?:i |you )?(?:hold(?:ing)?|press(?:ing)?|keep(?:ing)?)(?: down)? (?:the )?(?<k><modifier>)(?: ?(?:/|or) ?\w+)?(?: key)?(?: down| pressed| held)?$`)
	stillBusy = rx(`^(?:while|before)\b.*\b(?:load|finish|complet|animat|sav|pending|running|in progress|respon|transition|disappear|fad|closing|opening|showing|shows\b|(?:is|are) (?:still )?(?:shown|visible|displayed)|done|ends\b|over$|still \w+ing)|` +
		`(?:还没|尚未|未)\p{Han}{0,4}(?:完|停|结束|返回)|(?:加载|动画|请求|提交|保存)(?:过程)?(?:中|期间|完成前|结束前)`)
	spamming = rx(`^(?:spam|mash|hammer)|连点|连击|狂点|连续|连着`)
	keepsOn  = rx(`^keep (?:on )?(?:click|press|hitt|tapp)ing\b`)
	// Adverbs that change nothing.
	idleWords  = rx(`\b(?:slowly|manually|directly|simply|randomly|carefully|by hand|all the way|as usual|as well|at least|straight)\b|\b(?:too|now|anyway|regardless|a little|slightly)$`)
	firstOfAll = rx(`(\b<det> first$)|\bfirst$`)
)

// withoutManner takes the words of manner out of a clause.
func withoutManner(text string) (string, manner) {
	var m manner
	m.again, m.each = onceMore.in(text), oneByOne.in(text)
	if spamming.in(text) {
		m.timing, m.times = Quick, burst
	}
	if keepsOn.in(text) {
		m.times = burst
	}
	if howFast.in(text) {
		m.timing = Quick
	}
	text = onceMore.without(text)
	if g := howOften.match(text); g["n"] != "" {
		m.times = countOf(g["n"])
	}
	if g := howSoon.match(text); g != nil {
		gap, _ := strconv.Atoi(g["n"])
		m.timing, m.gapMS = Quick, min(gap/2, maxGapMS)
	}
	m.keys = chord(cmp.Or(withKey.match(text)["k"], keyClick.match(text)["k"]))
	text = firstOfAll.replace(keyClick.replace(text, "$2"), "$1")
	for _, words := range []pattern{howOften, howFast, howSoon, oneByOne, withKey, idleWords} {
		text = words.without(text)
	}
	return text, m
}

// hold makes the unit happen with keys held down.
func (u *Unit) hold(keys string) {
	if u.Action == Key {
		u.Value = cmp.Or(chord(keys+"+"+u.Value), u.Value)
	} else {
		u.Keys = keys
	}
}
