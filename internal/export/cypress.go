package export

import (
	"cmp"
	_ "embed"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/repro-project/repro/script"
)

//go:embed helpers/cypress.ts
var cypressHelpers string

const cypressPreamble = `// Save it as NAME.cy.ts. Cypress's baseUrl, if it is set, points it at another deployment.
/// <reference types="cypress" />
export {};`

var cypressReach = reach{
	format:      "cypress",
	environment: "width height clock",
	actions: map[script.Action]string{
		script.Navigate: "value", script.Back: "", script.Forward: "", script.Reload: "",
		script.Click: "target button modifiers count gap_ms", script.Hover: "target", script.Fill: "target value secret", script.Type: "value",
		script.Key: "value modifiers count gap_ms", script.Select: "target value", script.Set: "target value", script.Mark: "target value",
		script.Scroll: "target", script.Resize: "by", script.Wait: "target gone hold_ms",
	},
	unmeasured: []script.Property{script.Requests, script.RequestText, script.Status, script.LongestStall, script.PointerDistance},
	step: func(s *script.Script, i int) string {
		switch step := s.Steps[i]; {
		case step.Action == script.Key && cypressKeys(step) == "":
			return fmt.Sprintf("the key %q", step.Value)
		case step.Action == script.Click && (step.Button == "middle" || step.Count > 1 && (step.Button == "right" || len(step.Modifiers) > 0)):
			return "a click with that button or those modifiers"
		case step.Action == script.Hover && (i+1 == len(s.Steps) || s.Steps[i+1].Action != script.Click || !reflect.DeepEqual(s.Steps[i+1].Target, step.Target)):
			return `the action "hover", other than on the way to a click`
		}
		return ""
	},
}

type cypressWriter struct {
	writer
	// declared are the test's variables, and lines its commands.
	declared, lines []string
}

func cypressSpec(s *script.Script) string {
	test := (&cypressWriter{Script: s}).test()
	helpers := strings.ReplaceAll(cypressHelpers, "\r\n", "\n")
	types, _, _ := strings.Cut(helpers, "\n\n/** The page's exceptions")
	// The comparisons are those of the Playwright test, with their types written out.
	comparisons := strings.NewReplacer(
		"compare(value, op, other,", "compare(value: Value, op: string, other: Value,", "(value, wording)", "(value: Value, wording: RegExp)",
		"plus(value, offset)", "plus(value: Value, offset: number)",
	).Replace(needed(strings.Join(comparisonCall.FindAllString(literal.ReplaceAllString(test, " "), -1), " "), declarations(checkHelpers)))
	inPage := strings.NewReplacer(`\`, `\\`, "`", "\\`", "${", "\\${").Replace(pageScript("setNativeValue", "markText", "shiftClock"))
	return paragraphs(
		headNote(s)+cypressPreamble, "const baseURL = Cypress.config('baseUrl') || "+quote(s.URL)+";", test,
		helpersHeading, types, needed(literal.ReplaceAllString(test, " "), declarations(helpers)), comparisons,
		"/** This runs in every page. It finds elements by role and label, tells when the page is at rest, and measures. */\nconst pageScript = `"+inPage+"`;",
	)
}

func (w *cypressWriter) add(lines ...string) { w.lines = append(w.lines, lines...) }

func (w *cypressWriter) test() string {
	var clock string
	if w.Environment.Clock != "" {
		clock = quote(w.Environment.Clock)
	}
	width, height := w.Environment.Viewport()
	w.add(call("cy.viewport", number(width), number(height))+";", call("start", "baseURL", clock)+";")
	if c := w.Check; c != nil {
		var since string
		if w.since() != "0" {
			since, w.declared = "() => triggered", append(w.declared, "let triggered = Infinity;")
		}
		w.declared = append(w.declared, "const subject = "+cypressProbe(c.Probe, since)+";")
	}
	for i, step := range w.Steps {
		w.add("")
		w.measure(i + 1)
		w.add(call("cy.log", quote(caption(step, i)))+";", cypressAction(step)+";")
		if i+1 < len(w.Steps) || w.Check == nil {
			w.add("settle();")
		}
	}
	w.add("")
	if c := w.Check; c == nil {
		w.measure(0)
		w.add("cy.then(() => " + call("assert.fail", quote(noCheck)) + ");")
	} else {
		w.add("let outcome: Sample;", call("observe", "subject", w.check(c, "0"), "(sample) => (outcome = sample)")+";")
		w.measure(0)
		w.add("cy.then(() => " + call("expectRight", "outcome", quote(complaint(w.Script))) + ");")
	}
	body := paragraphs(strings.Join(w.declared, "\n"), strings.Join(w.lines, "\n"))
	return call("it", quote(cmp.Or(w.Title, "the reported bug is fixed")), "() => {\n"+indent(body)+"\n}") + ";"
}

func (w *cypressWriter) measure(n int) {
	moments(w.Script, n, func(name string, p script.Probe, isSubject bool) {
		subject := "subject"
		if !isSubject {
			subject = cypressProbe(p, "")
		}
		w.declared = append(w.declared, "let "+name+": Value = null;")
		w.add("cy.window().then((win) => void (" + name + " = " + subject + "(win)));")
	}, func(g script.Guard, earlier string) {
		if g.Fails == nil {
			w.add(call("guard", quote(g.Says), cypressProbe(g.Probe, ""), "(value) => "+w.comparison("value", g.Holds, earlier, "0")) + ";")
			return
		}
		expected := g.Expectation()
		expected.WaitMS = guardWaitMS
		w.add(call("observe", cypressProbe(g.Probe, ""), w.check(expected, "0"), "(sample) => "+call("expectRight", "sample", quote(unmet+g.Says))) + ";")
	})
	if w.triggers(n) {
		w.add("cy.then(() => void (triggered = Date.now()));")
	}
}

func cypressAction(step script.Step) string {
	on, value := cypressLocator(step.Target), quote(step.Value)
	switch step.Action {
	case script.Navigate:
		return call("cy.visit", address(step, value), "{ failOnStatusCode: false }")
	case script.Back, script.Forward:
		return call("cy.go", quote(string(step.Action)))
	case script.Reload:
		return "cy.reload()"
	case script.Click:
		if step.Count > 1 {
			return call("clickRepeatedly", on, number(step.Count), number(step.GapMS))
		}
		var held []string
		for _, key := range step.Modifiers {
			held = append(held, strings.ToLower(strings.Replace(key, "Control", "Ctrl", 1))+"Key: true")
		}
		return call("element", on) + call(map[bool]string{true: ".rightclick", false: ".click"}[step.Button == "right"], object(held...))
	case script.Hover:
		return call("element", on) + ".trigger('mouseover')"
	case script.Fill:
		if step.Secret != "" {
			return call("fillSecret", on, quote(secretVariable(step)))
		}
		return call("fill", on, value)
	case script.Type:
		return call("focused().type", value, "{ parseSpecialCharSequences: false }")
	case script.Key:
		return cypressKeys(step)
	case script.Select:
		return call("element", on) + call(".select", value)
	case script.Set:
		return call("setValue", on, value)
	case script.Mark:
		return call("selectText", on, value)
	case script.Scroll:
		return call("element", on) + ".scrollIntoView()"
	case script.Resize:
		return call("cy.viewport", number(int(step.By.X)), number(int(step.By.Y)))
	default:
		if step.Target == nil {
			return call("cy.wait", number(step.HoldMS))
		}
		return call("waitFor", on, object(field("gone", strconv.FormatBool(step.Gone))))
	}
}

var cypressKeyNames = map[string]string{
	"Enter": "{enter}", "Escape": "{esc}", "Backspace": "{backspace}", "Delete": "{del}", "Home": "{home}", "End": "{end}", "Space": " ",
	"PageUp": "{pageUp}", "PageDown": "{pageDown}", "ArrowUp": "{upArrow}", "ArrowDown": "{downArrow}", "ArrowLeft": "{leftArrow}", "ArrowRight": "{rightArrow}",
}

// cypressKeys writes a key step. It is empty for a chord, since Cypress only pretends to press one: nothing is undone or selected.
func cypressKeys(step script.Step) string {
	held, key := splitChord(step)
	switch name := cypressKeyNames[key]; {
	case len(held) > 0:
		return ""
	case key == "Tab" && step.Count < 2:
		return "cy.press(Cypress.Keyboard.Keys.TAB)"
	case name != "" || len(key) == 1 && key != "{":
		return call("focused().type", quote(strings.Repeat(cmp.Or(name, key), max(step.Count, 1))), object(field("delay", number(step.GapMS))))
	}
	return ""
}

func cypressLocator(l *script.Locator) string {
	if l == nil {
		return "null"
	}
	var fallbacks []string
	for _, fallback := range l.Fallbacks {
		fallbacks = append(fallbacks, object(cypressSelector(fallback)...))
	}
	if len(fallbacks) == 0 {
		return object(cypressSelector(l.Selector)...)
	}
	return block("{", []string{strings.Join(present(cypressSelector(l.Selector)), ", "), "fallbacks: [" + strings.Join(fallbacks, ", ") + "]"}, "}")
}

func cypressSelector(s script.Selector) []string {
	kind, value := s.Kind()
	fields := []string{
		field(kind, quote(value)), field("name", quote(s.Name)), field("partial", strconv.FormatBool(s.Partial)), field("has_text", quote(s.HasText)),
		field("hidden", strconv.FormatBool(s.Hidden)), field("nth", number(s.Nth)),
	}
	if s.Within != nil {
		fields = append(fields, field("within", object(cypressSelector(*s.Within)...)))
	}
	return fields
}

func cypressProbe(p script.Probe, since string) string {
	if p.Property.OnTimeline() {
		return call("logged", quote(string(p.Property)), quote(p.Name), since)
	}
	if p.Name == "" {
		return call("reading", cypressLocator(p.Target), quote(string(p.Property)))
	}
	return call("reading", cypressLocator(p.Target), quote(string(p.Property)), quote(p.Name))
}
