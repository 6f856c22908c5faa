package script

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
)

// ByWording reports whether the comparison is made with Condition.Pattern.
func (o Op) ByWording() bool { return o == Shows || o == Omits || o == Reads }

// figure is a number as a test would write it: "$1,200.50", "-3", "10%".
var figure = regexp.MustCompile(`^(-?)(\p{Sc}?)(\d{1,3}(?:,\d{3})+|\d+)(?:\.(\d+))?(%?)$`)

const (
	caption = `^(?:[^:：\n]*[:：])?\s*`
	// A figure does not begin or end in the middle of a longer one.
	figureStart, figureEnd = `(?:^|[^\d.,]|(?:^|\D)[.,])`, `(?:$|[^\d.,]|[.,](?:$|\D))`
	wordStart, wordEnd     = `(?:^|[^\p{L}\p{N}]|[一-鿿])`, `(?:$|[^\p{L}\p{N}]|[一-鿿])`
)

// Pattern is the regular expression for Shows, Omits and Reads, to be matched in any case.
// It means the same in Go and, with the flag u, in JavaScript.
func (c Condition) Pattern() string {
	value := strings.TrimSpace(c.Value)
	if parts := figure.FindStringSubmatch(value); parts != nil {
		if c.Op == Reads {
			return caption + `[^\d−-]*` + figurePattern(parts) + `\D*$`
		}
		return figureStart + figurePattern(parts) + figureEnd
	}
	words := strings.Join(strings.Fields(regexp.QuoteMeta(value)), `\s+`)
	if c.Op == Reads {
		return caption + words + `[.!。]?\s*$`
	}
	runes := []rune(cmp.Or(value, " "))
	return edge(runes[0], figureStart, wordStart) + words + edge(runes[len(runes)-1], figureEnd, wordEnd)
}

func edge(r rune, ofFigure, ofWord string) string {
	switch {
	case unicode.IsDigit(r):
		return ofFigure
	case unicode.IsLetter(r) && !unicode.Is(unicode.Han, r):
		return ofWord
	default:
		return ""
	}
}

// figurePattern allows for separators between thousands, for trailing zeros, and for a decimal comma before cents.
func figurePattern(parts []string) string {
	sign, currency, whole, fraction, percent := parts[1], regexp.QuoteMeta(parts[2]), strings.ReplaceAll(parts[3], ",", ""), parts[4], parts[5]
	for at := len(whole) - 3; at > 0; at -= 3 {
		whole = whole[:at] + `[,\s]?` + whole[at:]
	}
	switch digits := strings.TrimRight(fraction, "0"); {
	case digits == "":
		fraction = `(?:\.0+|,00)?`
	case len(fraction) == 2:
		fraction = `(?:\.` + digits + `0*|,` + fraction + `)`
	default:
		fraction = `\.` + digits + `0*`
	}
	if currency != "" {
		currency += `\s?`
	}
	if sign != "" {
		sign, currency = `[−-]`, cmp.Or(currency, `\p{Sc}?`)
	}
	if percent != "" {
		percent = `\s?%`
	}
	return sign + currency + whole + fraction + percent
}

// Expectation returns a guard that has Fails as the check that it stands for.
func (g Guard) Expectation() *Check {
	return &Check{Probe: g.Probe, Source: g.Says, Good: &g.Holds, Bad: *g.Fails, When: Settled, Onset: Stays}
}

func (g Guard) validateFails() error {
	if g.Fails == nil {
		return nil
	}
	relative := g.Fails.Other != nil || g.Holds.Other != nil || g.Holds.Before != 0
	return cmp.Or(in("fails", g.Fails.validate(0)), failIf(relative, `a guard with "fails" compares with values only`))
}
