package intent

import (
	"slices"
	"strings"
)

// Goal is a reading of a test: things to do and things to check, in order.
type Goal struct {
	Title    string
	Mentions []string
	Parts    []Part
}

// Part is a stretch of a test's words.
type Part struct {
	Text string
	// Checks says that the words are an expectation. Expected is nil if they could not be read.
	Checks   bool
	Expected *Expectation
	// Units are the steps that the words give. LogIn is set in their place, and Unread if they gave none.
	Units         []Unit
	LogIn, Unread bool
	// Account is the one to log in with, if the words give one.
	Account *Account
}

var (
	partLink = rx(`(?:[,;]\s+|\s*[，；]\s*|\s+(?:and|then|but)\s+|\b(?:and|then|but)\s+|然后|并且?)+`)
	// "Check" with no "that" is about a checkbox, unless a statement follows.
	checkThat = rx(`^(?:(?:check|confirm|see|test) (?:that|whether|if)|(?:verify|assert|ensure|expect|make sure)(?: that)?)[: ]\s*|^(?:检查|验证|断言|确保)[:：]?`)
	checkBare = rx(`^(?:check|confirm) (?<r>.*<finite>.*)`)
	obliged   = rx(`\b(?:should|must)(?:n't)?\b|应该|应当`)
	searches  = rx(`^(?:search|look up)\b|^搜索`)
)

// ReadGoal reads a test with rules alone. Each of the steps may hold several sentences, and checks among them.
// The expectations come last, and need no "check that". Unlike in a report, every word counts.
func ReadGoal(title string, steps, expectations []string) Goal {
	doc := document{quotes: quotes{}, counts: map[section]int{}}
	goal, typed := Goal{Title: title}, accountOf(strings.Join(steps, "\n"))
	for i, text := range slices.Concat(steps, expectations) {
		for _, line := range unwrapped(printable(strings.ToValidUTF8(text, ""))) {
			known := len(doc.sentences)
			clear(doc.counts)
			doc.addSentences(bullet.without(line), story, true)
			for _, s := range doc.sentences[known:] {
				goal.Parts = append(goal.Parts, s.parts(i >= len(steps))...)
			}
			if shorten(line, maxSentenceRunes) != line && slices.ContainsFunc(doc.sentences[known:], isCutShort) || doc.counts[story] >= maxSentences {
				goal.Parts = append(goal.Parts, Part{Text: shorten(line, maxTitleRunes) + "…", Checks: true})
			}
		}
	}
	var units []Unit
	for i, part := range goal.Parts {
		if part.Account != nil && typed != nil && part.Account.Username == typed.Username && strings.HasPrefix(typed.Password, part.Account.Password) {
			goal.Parts[i].Account = typed // its password may end in what looks like a sentence's end
		}
		// A search is not made until it is sent.
		if n := len(part.Units); n > 0 && part.Units[n-1].types() && searches.in(part.Text) && !sends(goal.Parts[i+1:]) {
			goal.Parts[i].Units = append(goal.Parts[i].Units, Unit{Action: Key, Value: "Enter", Source: part.Text})
		}
		units = append(units, part.Units...)
	}
	goal.Mentions = mentionsOf(namesIn(doc), units)
	return goal
}

var (
	bullet     = rx(`^\s*[-*•] `)
	sendButton = rx(`\b(?:search|go|find|submit)\b|搜索`)
)

func unwrapped(text string) (lines []string) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if last := len(lines) - 1; last >= 0 && continues(lines[last], line) {
			lines[last] += " " + line
		} else {
			lines = append(lines, line)
		}
	}
	return lines
}

func isCutShort(s sentence) bool { return len([]rune(s.text)) > maxSentenceRunes*9/10 }

// sends reports whether the first of the parts begins by sending what was typed, or by picking a suggestion.
func sends(parts []Part) bool {
	if len(parts) == 0 || len(parts[0].Units) == 0 {
		return false
	}
	next := parts[0].Units[0]
	return next.Action == Key || next.Action == Choose || next.Action == Click && sendButton.in(next.Target) && !strings.Contains(next.Target, "result")
}

// parts cuts a sentence where it turns from doing to checking, or back.
func (s sentence) parts(checking bool) (parts []Part) {
	doing := ""
	for _, c := range splitAt(partLink, s.text) {
		text := opening.without(c.text)
		statement := checkThat.without(text)
		if g := checkBare.match(text); g != nil && statement == text && !relative.in(g["r"]) {
			statement = g["r"]
		}
		isOrder := startsWithVerb(text) && !finite.in(text) || chineseVerbAt(text) == 0
		if checking = statement != text || obliged.in(text) || checking && !isOrder; !checking {
			if doing != "" {
				doing += strings.Replace(" "+c.link+" ", " ,", ",", 1)
			}
			doing += c.text
			continue
		}
		parts = append(append(parts, s.orders(doing)...), Part{Text: s.words(statement), Checks: true, Expected: s.expectation(statement)})
		doing = ""
	}
	return append(parts, s.orders(doing)...)
}
