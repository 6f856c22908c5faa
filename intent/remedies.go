package intent

import "slices"

var (
	// troubleshooting is what the reporter did to be rid of the fault.
	troubleshooting = rx(`^(?:i|we)(?:'ve| have)?(?: also| already| even)? tried \w+ing\b.*\b(?:no luck|no avail|same (?:result|thing)|(?:n't|not) help|cache|incognito|reinstall\w*)|` +
		`^\w+ing (?:that|this|the) (?:line|call|check)\b`)
	// grudging tells what it takes for the page to do its work after all.
	grudging = rx(`\bonly\b|\bthough$|才`)
)

// withoutRemedies leaves out the sentences that tell how to get round the fault. Done as steps, they would hide it.
func withoutRemedies(passages []passage) []passage {
	var kept []passage
	for i, p := range passages {
		if p.listed || p.section == title || !p.acts() || !isRemedy(passages, i) {
			kept = append(kept, p)
		}
	}
	return kept
}

// isRemedy reports whether passage i adds an action once the steps and their failure are told, and finds no further fault.
func isRemedy(passages []passage, i int) bool {
	p := passages[i]
	beside := func(some []passage, fits func(passage) bool) int {
		return slices.IndexFunc(some, func(other passage) bool { return other.section == p.section && fits(other) })
	}
	if troubleshooting.in(p.text) {
		return beside(passages, func(other passage) bool { return other.acts() && !troubleshooting.in(other.text) }) >= 0
	}
	firstStep := beside(passages[:i], func(other passage) bool { return other.acts() && !other.works })
	if firstStep < 0 || p.works || !p.isGeneral() && !grudging.in(p.text) || beside(passages[firstStep:i], passage.tellsFailure) < 0 {
		return false
	}
	faultAfter := beside(passages[i+1:], func(later passage) bool {
		return !modal.in(later.text) && (later.findsFault() || len(later.findings(nil, true)) > 0)
	})
	return !p.tellsFailure() && !p.findsFault() && faultAfter < 0 && !p.isInTitle(passages)
}

// tellsFailure reports whether the sentence says that something fails to happen.
func (p passage) tellsFailure() bool {
	return slices.ContainsFunc(p.findings(nil, true), func(f finding) bool { return f.Stays && f.rank != inferred })
}

func (p passage) findsFault() bool { return blame.in(p.text) || exception.in(p.text) }

// isInTitle reports whether the title tells of the sentence's last action.
func (p passage) isInTitle(passages []passage) bool {
	own := unitsOf(p.clauses)
	return slices.ContainsFunc(passages, func(other passage) bool {
		return other.section == title && slices.ContainsFunc(unitsOf(other.clauses), own[len(own)-1].retells)
	})
}
