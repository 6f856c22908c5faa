package export

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/repro-project/repro/script"
)

// logs says how each property that needs a recorder is read, and how its recorder is started.
var logs = map[script.Property]struct{ read, start string }{
	script.Errors:       {"errors", "const errors = recordErrors(page);"},
	script.Dialogs:      {"dialogs", "const dialogs = recordDialogs(page);"},
	script.Requests:     {"requests.count", recordRequests},
	script.RequestText:  {"requests.text", recordRequests},
	script.Status:       {"requests.status", recordRequests},
	script.LongestStall: {"longestStall", "const longestStall = await recordStalls(page);"},
	script.Content:      {"withReactions", "const withReactions = recordReactions(page);"},
}

const recordRequests = "const requests = recordRequests(page);"

// probe writes an expression whose awaited value is the measurement. A timeline counts from since.
func (w *writer) probe(p script.Probe, since string) string {
	log, recorded := logs[p.Property]
	if recorded && !slices.Contains(w.recorders, log.start) {
		w.recorders = append(w.recorders, log.start)
	}
	var name string
	if p.Name != "" {
		name = quote(p.Name)
	}
	if p.Property.OnTimeline() {
		return call(log.read, since, name)
	}
	code := call("readPage", "page", quote(string(p.Property)), name)
	if p.Target != nil {
		code = call("read", w.measured(p), quote(string(p.Property)), name)
		if p.Target.Frame != nil {
			code = call("inFrame", target(p.Target.Frame), "() => "+code)
		}
	}
	if recorded {
		code += call(".then", log.read)
	}
	return code
}

// measured writes the locator of a probe.
func (w *writer) measured(p script.Probe) string {
	if w.objects == nil {
		return target(p.Target)
	}
	return w.objects.subject(p.Target, w.measuring)
}

// comparison writes a condition on value. earlier is the prefix of the names of the probe's baselines.
func (w *writer) comparison(value string, c script.Condition, earlier, since string) string {
	if c.Op.ByWording() {
		return call(map[bool]string{true: "omits", false: "matches"}[c.Op == script.Omits], value, "new "+call("RegExp", quote(c.Pattern()), "'iu'"))
	}
	other := quote(c.Value)
	offset, isNumber := offsetOf(c)
	switch {
	case c.Other != nil:
		other = "await " + w.probe(*c.Other, since)
	case c.Before > 0 && isNumber && offset != 0:
		other = call("plus", earlier+number(c.Before), number(offset))
	case c.Before > 0:
		other = earlier + number(c.Before)
	case c.Value == "true" || c.Value == "false" || isNumber && number(offset) == c.Value && math.Abs(offset) < 1e15 && c.Value != "-0":
		other = c.Value
	}
	var tolerance string
	if c.Tolerance > 0 {
		tolerance = number(c.Tolerance)
	}
	return call("compare", value, quote(strings.ReplaceAll(string(c.Op), "_", " ")), other, tolerance)
}

// comparisonCall matches the helpers that comparison calls.
var comparisonCall = regexp.MustCompile(`\b(?:compare|plus|matches|omits)\(`)

// offsetOf reads a condition's value as a number.
func offsetOf(c script.Condition) (float64, bool) {
	offset, err := strconv.ParseFloat(strings.TrimSpace(c.Value), 64)
	return offset, err == nil && !math.IsNaN(offset) && !math.IsInf(offset, 0)
}

// since is the time from which the check reads a timeline.
func (w *writer) since() string {
	c := w.Check
	probes := []*script.Probe{&c.Probe, c.Bad.Other}
	if c.Good != nil {
		probes = append(probes, c.Good.Other)
	}
	if c.Trigger > 0 && slices.ContainsFunc(probes, func(p *script.Probe) bool { return p != nil && p.Property.OnTimeline() }) {
		return "triggered"
	}
	return "0"
}

// triggers reports whether the check reads a timeline from step n on.
func (w *writer) triggers(n int) bool {
	return w.Check != nil && w.Check.Trigger == n && w.since() != "0"
}

// subject declares what the check measures.
func (w *writer) subject() (lines []string) {
	if w.since() != "0" {
		lines = append(lines, "let triggered = Infinity;")
	}
	return append(lines, "const subject = () => "+w.probe(w.Check.Probe, w.since())+";")
}

// before writes what is measured just before step n, or with zero after the check.
func (w *writer) before(n int) (lines []string) {
	w.measuring = n
	moments(w.Script, n, func(name string, p script.Probe, isSubject bool) {
		value := "subject()"
		if !isSubject {
			value = w.probe(p, "0")
		}
		lines = append(lines, "const "+name+" = await "+value+";")
	}, func(g script.Guard, earlier string) {
		if looksAhead(g) {
			lines = append(lines, "const "+earlier+number(g.Holds.Before)+" = null;")
		}
		if g.Fails == nil {
			holds := w.comparison("await "+w.probe(g.Probe, "0"), g.Holds, earlier, "0")
			lines = append(lines, "await "+call("guard", quote(g.Says), "async () =>\n"+indent(holds))+";")
			return
		}
		condition := func(c script.Condition) string { return "(value) => " + w.comparison("value", c, "", "0") }
		sides := block("{", []string{field("good", condition(g.Holds)), field("bad", condition(*g.Fails))}, "}")
		lines = append(lines, "await "+call("expectation", quote(g.Says), "() => "+w.probe(g.Probe, "0"), sides)+";")
	})
	if w.triggers(n) {
		lines = append(lines, "triggered = Date.now();")
	}
	return lines
}

// verdict writes the end of the test: the check's window, the last guards, and the assertion.
func (w *writer) verdict() []string {
	c := w.Check
	if w.measuring = 0; c == nil {
		return append(w.before(0), "throw new "+call("Error", quote(noCheck))+";")
	}
	lines := slices.Concat(
		[]string{"const outcome = await " + call("observe", "page", "subject", w.check(c, w.since())) + ";"},
		w.before(0),
		[]string{call("expectRight", "outcome", quote(complaint(w.Script))) + ";"},
	)
	if engine := otherEngine(w.Script); engine != "" {
		why := quote("Cannot tell whether the bug is there: the report is about " + engine + ", and this is Chromium")
		lines = append(lines, "expect(page.context().browser().browserType().name(), "+why+").not.toBe('chromium');")
	}
	return lines
}

// check writes what the helper observe takes. A timeline counts from since.
func (w *writer) check(c *script.Check, since string) string {
	condition := func(name string, condition *script.Condition) string {
		if condition == nil {
			return ""
		}
		code := "(value) => " + w.comparison("value", *condition, "beforeStep", since)
		if condition.Other != nil {
			code = "async " + code
		}
		return field(name, code)
	}
	return block("{", []string{
		condition("bad", &c.Bad), condition("good", c.Good), field("when", quote(string(c.When))), "wait: " + number(c.WaitMS),
		field("appears", appears(c)),
	}, "}")
}

// complaint is the message with which a test fails when its check is bad.
func complaint(s *script.Script) string {
	about := cmp.Or(s.Check.Source, s.Check.Subject, s.Title)
	if s.Passed != "" {
		return unmet + about
	}
	return "The bug is there: " + about
}
