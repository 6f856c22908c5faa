package intent

import (
	"slices"
	"strings"
)

var (
	listLink = rx(`,? and |, `)
	// listing is an order whose verb may stand once for several objects.
	listing     = rx(`^(?:then )?(?<v>(?:click|enter|type|fill|set|change)(?: on| in)?|(?<n>select|choose|pick|tick|untick|check|uncheck)) (?<o>.+)`)
	preposition = rx(`\b(?:<in>|as|with|between)\b`)
	hasLabel    = rx(`<q>`)
	bareName    = rx(`^(?:[^\s,]+ ){0,2}[^\s,]+$`)
)

// withVerbsRepeated gives each item of a list the verb that they share, so that each is a step:
// `set Name to "Ann" and City to "Oslo"`, `tick Red, Dark blue and Green`.
func withVerbsRepeated(text string) string {
	var out strings.Builder
	var order groups
	hadComma := false
	for _, item := range splitAt(listLink, text) {
		link := item.link
		switch g := listing.match(item.text); {
		case g != nil || order == nil || hasPredicate(item.text):
			order, hadComma = g, false
		case areParallel(order["o"], item.text),
			// With no comma, "and" may be part of one name.
			order["n"] != "" && isListedName(order["o"]) && isListedName(item.text) && (hadComma || link == ","):
			hadComma, link = hadComma || link == ",", ", "+order["v"]
		default:
			order = nil
		}
		out.WriteString(strings.Replace(" "+link+" ", " ,", ",", 1) + item.text)
	}
	return squeeze(out.String())
}

func isListedName(words string) bool {
	return bareName.in(words) && !preposition.in(words) && !hasLabel.in(words)
}

// areParallel reports whether two objects are built alike, and each says both what and where.
func areParallel(a, b string) bool {
	joints := preposition.all(strings.ToLower(a))
	return slices.Equal(joints, preposition.all(strings.ToLower(b))) && !slices.Contains(joints, "between") &&
		isMask([]rune(a)[0]) == isMask([]rune(b)[0]) &&
		(len(joints) > 0 || hasLabel.in(a) && hasLabel.in(b) && strings.Contains(a, " ") && strings.Contains(b, " "))
}
