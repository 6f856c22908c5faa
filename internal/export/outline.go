package export

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/repro-project/repro/script"
)

// What a test says in every format.
const (
	noCheck = "This test has no check yet: replace this line with an assertion of the right behaviour."
	unmet   = "This does not hold: "
)

// caption names the step at index i.
func caption(step script.Step, i int) string {
	return cmp.Or(step.Caption, fmt.Sprintf("Step %d: %s", i+1, step.Action))
}

func secretVariable(step script.Step) string { return "REPRO_" + strings.ToUpper(step.Secret) }

// appears writes the flag of that name, which every format's observe takes.
func appears(c *script.Check) string {
	return strconv.FormatBool(c.Onset == script.Appears && c.When == script.Settled)
}

// looksAhead reports whether a guard compares with a value that is not measured until after it.
func looksAhead(g script.Guard) bool { return g.Before > 0 && g.Holds.Before > g.Before }

// moments calls back for what is measured just before step n, or with zero at the end: the earlier values that
// a condition compares with, each under a name, and the guards that are due. isSubject marks the check's own probe.
func moments(s *script.Script, n int, baseline func(name string, p script.Probe, isSubject bool), guard func(g script.Guard, earlier string)) {
	for i, g := range s.Guards {
		earlier := fmt.Sprintf("guard%dBeforeStep", i+1)
		if n > 0 && n == g.Holds.Before && !looksAhead(g) {
			baseline(earlier+number(n), g.Probe, false)
		}
		if n == g.Before {
			guard(g, earlier)
		}
	}
	if c := s.Check; c != nil && n > 0 && (c.Bad.Before == n || c.Good != nil && c.Good.Before == n) {
		baseline("beforeStep"+number(n), c.Probe, true)
	}
}
