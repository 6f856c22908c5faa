// Package export writes a script as a test that needs nothing of repro, or as steps for a person.
package export

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/repro-project/repro/script"
)

const (
	preamble = `// Run it with "npx playwright test". BASE_URL points it at another deployment.
// @ts-nocheck
import { expect, test } from '@playwright/test';`
	helpersHeading = "// The helpers below act and measure as repro does on replay."

	phoneAgent = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36"

	// The time limit allows for a page that never settles.
	baseLimitMS = 60_000
	stepLimitMS = 12_000
	raceRuns    = 3
	// guardWaitMS is how long a guard may take to hold.
	guardWaitMS = 4000
)

// Playwright returns repro.spec.ts for a script. The test fails while the bug lives and passes once it is fixed.
// It also fails, with a different message, when a step or a guard fails or the check cannot be measured.
func Playwright(s *script.Script) ([]byte, error) {
	return Write("playwright", s)
}

func flatSpec(s *script.Script) string {
	w := &writer{Script: s}
	return w.spec(w.test())
}

// spec puts a test between the file's opening and the helpers that it uses.
func (w *writer) spec(test string) string {
	return paragraphs(headNote(w.Script)+preamble, "const baseURL = process.env.BASE_URL || "+quote(w.URL)+";", use(w.Environment), test, helpersHeading, helpersFor(test))
}

// writer writes the test of one script.
type writer struct {
	*script.Script
	// recorders are the statements that must run before the page loads, for the probes written so far.
	recorders []string
	// objects, if set, takes the locators and actions out of the test. measuring is the step before which it reads them.
	objects   *pageObjects
	measuring int
}

func use(env script.Environment) string {
	fields := []string{
		field("viewport", viewport(env.Viewport())), field("deviceScaleFactor", number(env.PixelRatio)),
		field("locale", quote(cmp.Or(env.Locale, "en-US"))), field("timezoneId", quote(cmp.Or(env.TimeZone, "UTC"))),
	}
	if env.Dark {
		fields = append(fields, "colorScheme: 'dark'")
	}
	if env.Mobile {
		fields = append(fields, "isMobile: true", "hasTouch: true", field("userAgent", quote(phoneAgent)))
	}
	return call("test.use", block("{", fields, "}")) + ";"
}

func (w *writer) test() string {
	var subject []string
	if w.Check != nil {
		subject = w.subject()
	}
	blocks := [][]string{w.opening()}
	for i := range w.Steps {
		blocks = append(blocks, append(w.before(i+1), w.step(i)))
	}
	blocks = append(blocks, w.verdict())
	blocks = slices.Insert(blocks, 0, slices.Concat(w.objects.instances(), w.recorders, subject))

	var texts []string
	for _, lines := range blocks {
		texts = append(texts, strings.Join(lines, "\n"))
	}
	body, fixture := strings.Join(present(texts), "\n\n"), "page"
	if w.Race {
		body, fixture = "await "+call("repeatForRace", "browser", function("page", body))+";", "browser"
	}
	body = call("test.setTimeout", number(w.timeLimit())) + ";\n" + body
	return call("test", quote(cmp.Or(w.Title, "the reported bug is fixed")), function(object(fixture), body)) + ";"
}

func function(parameter, body string) string {
	return "async (" + parameter + ") => {\n" + indent(body) + "\n}"
}

func (w *writer) opening() (lines []string) {
	env := w.Environment
	if env.Clock != "" {
		lines = append(lines, "await "+call("setClock", "page", quote(env.Clock))+";")
	}
	if slow := object(field("latency", number(env.LatencyMS)), field("cpu", number(env.CPUSlowdown))); slow != "" {
		lines = append(lines, "await "+call("throttle", "page", slow)+";")
	}
	var pointer string
	if env.Mobile {
		pointer = "finger()"
	}
	lines = append(lines, "await "+call("start", "page", "baseURL", pointer)+";")
	if env.Offline {
		lines = append(lines, "await page.context().setOffline(true);")
	}
	return lines
}

func (w *writer) step(i int) string {
	step, last := w.Steps[i], i == len(w.Steps)-1
	var lines []string
	var previous script.Step
	if i > 0 {
		previous = w.Steps[i-1]
	}
	if answer := dialogAnswer(step.Dialog); answer != dialogAnswer(previous.Dialog) {
		lines = append(lines, "run.dialog = "+answer+";")
	}
	if step.DelayMS != previous.DelayMS {
		var after string
		if step.AfterMS != nil {
			after = object("after: " + number(*step.AfterMS))
		}
		lines = append(lines, "await "+call("delayAnswers", "page", strconv.Itoa(step.DelayMS), after)+";")
	}
	if w.objects != nil && step.Target != nil {
		lines = append(lines, w.objects.perform(i, w.Environment))
	} else {
		lines = append(lines, statements(step, w.Environment, target, quote(step.Value))...)
	}
	switch {
	case !last && w.Steps[i+1].AfterMS != nil:
		lines = append(lines, "run.sent = Date.now();")
	case !last || w.Check == nil:
		lines = append(lines, "await settle(page);")
	}
	return "await " + call("test.step", quote(caption(step, i)), function("", strings.Join(lines, "\n"))) + ";"
}

func (w *writer) timeLimit() int {
	limit := baseLimitMS
	for _, step := range w.Steps {
		limit += stepLimitMS + max(1, step.Count)*(step.GapMS+step.HoldMS) + step.DelayMS + *cmp.Or(step.AfterMS, new(0))
	}
	if w.Check != nil {
		limit += 2 * w.Check.WaitMS
	}
	if w.Race {
		limit *= raceRuns
	}
	return limit
}
