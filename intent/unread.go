package intent

import "strings"

var (
	verbAndObject = rx(`^(?<v>[a-z]+) (?:(?:on|off|up|down|out|over|through) )?(?:the|an?|my|your|its|it|them|some|another|each)\b|^(?<v>use|apply|re[a-z]+) <label>$`)
	// The words that stand before an article and are no deed: small words, participles, and verbs of seeing and suffering.
	noDeed = rx(`^(?:<det>|<in>|<number>|of|with|without|over|under|above|below|near|beside|behind|between|around|across|along|through|inside|outside|about|against|towards?|until|till|` +
		`via|per|as|like|than|or|not|only|even|half|such|quite|now|here|there|where|what|how|why|maybe|except|instead|again|also|just|\w+ly|\w+ing|\w*[^s]s|` +
		`get|got|see|saw|seen|receiv\w+|los[et]|notic\w+|not(?:e|ed)|observ\w+|watch\w*|look\w*|read|verif\w+|inspect\w*|compar\w+|check\w*|find|found|expect\w*|want\w*|need\w*|hope\w*|` +
		`think|thought|guess\w*|believe\w*|suspect\w*|know|knew|love\w*|miss\w*|encounter\w*|experienc\w+|test\w*|tr(?:y|ied)|report\w*|reproduc\w+|record\w*|attach\w*|upgrad\w+|fix\w*|debug\w*|end\w*|land\w*|have|had)$`)
	chineseOrder = rx(`^(?:把|将)|^\p{Han}{1,2}一下`)
	inPast       = rx(`^\w+ed\b`)
	narrated     = rx(`\b(?:i|we)\b`)
	inSequence   = rx(`\bthen$|接着|再$`)
)

// soundsLikeOrder reports whether text starts with a verb and its object, whether or not the verb is known.
func soundsLikeOrder(text string) bool {
	g := verbAndObject.match(agent.without(opening.without(text)))
	return g != nil && !noDeed.in(g["v"])
}

// missesStep reports whether clause i tells of something that a person does, and gave no unit.
func (p passage) missesStep(i int) bool {
	c := p.clauses[i]
	text, plain := opening.without(c.text), p.words(c.text)
	if c.isAction || p.works || p.section == title || hedge.in(p.text) || concession.in(c.link) || forbidding.in(text) || observing.in(text) ||
		configuration.in(plain) || chineseCode.in(plain) || blame.in(text) {
		return false
	}
	if isChinese(text) {
		return !chineseResult.in(text) && !isAftermath(c, p.clauses[:i]) && (chineseOrder.in(chineseLead.without(text)) || strings.HasSuffix(c.link, "再")) && p.acts()
	}
	order := agent.without(text)
	if imperative, _, ok := command(order); finite.in(order) || ok && aboutTheReport.in(imperative) || !soundsLikeOrder(order) {
		return false
	}
	// In a list of orders, a verb in the past tells of a result.
	if inPast.in(order) && !narrated.in(p.text) {
		return false
	}
	// With no subject of its own, a verb after a statement is more of that statement.
	if i > 0 {
		return p.clauses[i-1].isAction || p.missesStep(i-1) && c.link == "and" || agent.in(text) && inSequence.in(c.link)
	}
	return p.acts() || inSequence.in(c.link)
}
