package intent

import (
	"slices"
	"strings"
)

// isGeneral reports whether the sentence tells what happens whenever something is done, and not what to do next.
func (p passage) isGeneral() bool {
	return byGerund.in(p.text) || example.in(p.text) || likewise.in(p.text) ||
		slices.ContainsFunc(p.clauses, func(c clause) bool { return c.isAction && condition.in(c.link) })
}

var likewise = rx(`\b(?:same|also|too|likewise|instead|other)\b|也|同样|一样|换成`)

var thereafter = rx(`\b(?:afterwards|after that)\b|^(?:then|next)\b|\b` + person + ` (?:then|now)\b`)

// spellsOut reports whether the sentence tells all the units of a summary again, with what leads up to them.
func (p passage) spellsOut(summary []Unit) bool {
	own := unitsOf(p.clauses)
	return len(summary) > 0 && len(own) > len(summary) && !p.works && !onceMore.in(p.text) && !own[0].retells(summary[0]) &&
		!slices.ContainsFunc(summary, func(u Unit) bool {
			return !slices.ContainsFunc(own, func(told Unit) bool { return told.retells(u) && (u.Value == "" || u.Value == told.Value) })
		})
}

// differs reports whether two units of one kind name different things, or give different values.
func (u Unit) differs(other Unit) bool {
	a, b := keywords(fieldWord.without(u.Target)), keywords(fieldWord.without(other.Target))
	return len(a) > 0 && len(b) > 0 && !covers(a, b) && !covers(b, a) && isNamed.in(" "+u.Target) ||
		u.setsValue() && u.Value != "" && other.Value != "" && u.Value != other.Value || strings.HasPrefix(u.Value, "another ")
}

// retells reports whether the two units may be one action told twice.
func (u Unit) retells(other Unit) bool {
	if u.Action != other.Action && (u.Action != Open && u.Action != Click || other.Action != Open && other.Action != Click) {
		return false
	}
	// Adding to the cart is not opening it.
	if addsTo.in(u.Target) != addsTo.in(other.Target) {
		return false
	}
	if u.Action == Key || u.Action == Upload && strings.Contains(u.Value, ".") && strings.Contains(other.Value, ".") {
		return u.Value == other.Value
	}
	a, b := keywords(u.Target+" "+u.Value), keywords(other.Target+" "+other.Value)
	return u.Action != Click && u.Action != Open || len(a) == 0 || len(b) == 0 || covers(a, b) || covers(b, a)
}

var (
	addsTo   = rx(`\badd to |加入`)
	keyword  = rx(`[a-z0-9]+|\p{Han}`)
	stopWord = rx(`^(?:<det>|<in>|of|it|is|button|icon|s|的|了|个|一|按|钮)$`)
)

func keywords(text string) []string {
	var words []string
	for _, word := range keyword.all(strings.ToLower(text)) {
		if !stopWord.in(word) {
			words = append(words, strings.TrimSuffix(word, "s"))
		}
	}
	return words
}

func covers(words, part []string) bool {
	return !slices.ContainsFunc(part, func(word string) bool { return !slices.Contains(words, word) })
}
