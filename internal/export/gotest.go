package export

import (
	"cmp"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/repro-project/repro/script"
)

//go:embed helpers/browser.go
var goHelpers string

const goPreamble = `// It needs github.com/chromedp/chromedp v0.25. BASE_URL points it at another deployment.`

var goReach = reach{
	format:      "go",
	environment: "width height pixel_ratio locale time_zone clock dark cpu_slowdown",
	actions: map[script.Action]string{
		script.Navigate: "value after_ms dialog", script.Back: "after_ms dialog", script.Forward: "after_ms dialog", script.Reload: "after_ms dialog",
		script.Click: "target at button modifiers count gap_ms hold_ms after_ms dialog", script.Hover: "target at after_ms dialog",
		script.Fill: "target value secret after_ms dialog", script.Type: "value after_ms dialog", script.Key: "value modifiers count gap_ms after_ms dialog",
		script.Select: "target value after_ms dialog", script.Set: "target value after_ms dialog", script.Mark: "target value after_ms",
		script.Scroll: "target by after_ms", script.Resize: "by after_ms", script.Wait: "target gone hold_ms after_ms",
	},
	unmeasured: []script.Property{script.RequestText, script.Status, script.LongestStall, script.PointerDistance},
	step: func(s *script.Script, i int) string {
		if key, _ := goChord(s.Steps[i]); s.Steps[i].Action == script.Key && key == "" {
			return fmt.Sprintf("the key %q", s.Steps[i].Value)
		}
		return ""
	},
}

// goWriter writes the Go test of one script. name ends the names of its helpers.
type goWriter struct {
	*script.Script
	name  string
	lines []string
}

var helperName = regexp.MustCompile(`\b([a-z]\w*)Of\b`)

func goTest(s *script.Script) string {
	w := &goWriter{Script: s, name: cmp.Or(pascal(s.Title, 4), "ReportedBug")}
	if w.name == "Main" {
		w.name = "MainBug"
	}
	_, helpers, _ := strings.Cut(strings.ReplaceAll(goHelpers, "\r\n", "\n"), "\npackage ")
	imports, helpers, _ := strings.Cut(helperName.ReplaceAllString(helpers, "${1}"+w.name), "\n)\n")
	inPage := pageScript("aimAt", "revealElement", "focusElement", "setNativeValue", "markText", "shiftClock")
	return paragraphs(
		headNote(s)+goPreamble, "package "+imports+"\n)", w.test(), helpers,
		"// This runs in every page. It finds elements by role and label, tells when the page is at rest, and measures.\n"+
			"const pageScript"+w.name+" = `"+strings.ReplaceAll(inPage, "`", "` + \"`\" + `")+"`",
	)
}

func (w *goWriter) add(format string, args ...any) {
	w.lines = append(w.lines, fmt.Sprintf(format, args...))
}

func (w *goWriter) test() string {
	env := w.Environment
	width, height := env.Viewport()
	settings := []string{
		field("width", number(width)), field("height", number(height)), field("pixelRatio", number(cmp.Or(env.PixelRatio, 1))),
		field("locale", strconv.Quote(cmp.Or(env.Locale, "en-US"))), field("timeZone", strconv.Quote(cmp.Or(env.TimeZone, "UTC"))),
		field("scheme", strconv.Quote(map[bool]string{true: "dark", false: "light"}[env.Dark])), field("cpu", number(env.CPUSlowdown)),
	}
	if env.Clock != "" {
		settings = append(settings, field("clock", strconv.Quote(env.Clock)))
	}
	w.add("b := open%s(t, %q, settings%[1]s%[3]s)", w.name, w.URL, block("{", settings, "}"))
	if c := w.Check; c != nil {
		since := "time.Time{}"
		if c.Property.OnTimeline() && c.Trigger > 0 {
			since = "triggered"
			w.add("triggered := time.Now().Add(time.Hour)")
		}
		w.add("subject := func() any { return %s }", goProbe(c.Probe, since))
	}
	for i := range w.Steps {
		w.add("")
		w.measure(i + 1)
		w.step(i)
	}
	w.add("")
	w.verdict()
	body := strings.Join(w.lines, "\n")
	if w.Race {
		body = fmt.Sprintf("// One lucky run does not clear a race.\nfor range %d {\n%s\nif b.wrote() {\nbreak\n}\n}", raceRuns, body)
	}
	return "func Test" + w.name + "(t *testing.T) {\n" + body + "\n}"
}

func (w *goWriter) verdict() {
	c := w.Check
	if c == nil {
		w.measure(0)
		w.add("b.t.Fatal(%q)", noCheck)
		return
	}
	w.add("outcome := b.observe(subject, %s)", w.check(c))
	w.measure(0)
	w.add("b.expectRight(outcome, %q)", complaint(w.Script))
}

func (w *goWriter) check(c *script.Check) string {
	fields := []string{field("bad", goCondition(c.Bad, "beforeStep"))}
	if c.Good != nil {
		fields = append(fields, field("good", goCondition(*c.Good, "beforeStep")))
	}
	fields = append(fields, field("when", strconv.Quote(string(c.When))), field("wait", goDuration(c.WaitMS)),
		field("appears", appears(c)))
	return "check" + w.name + block("{", fields, "}")
}

func (w *goWriter) measure(n int) {
	moments(w.Script, n, func(name string, p script.Probe, isSubject bool) {
		if !isSubject {
			w.add("%s := %s", name, goProbe(p, "time.Time{}"))
		} else {
			w.add("%s := subject()", name)
		}
	}, func(g script.Guard, earlier string) {
		subject := "func() any { return " + goProbe(g.Probe, "time.Time{}") + " }"
		if g.Fails == nil {
			w.add("b.guard(%q,\n%s,\n%s)", g.Says, subject, goCondition(g.Holds, earlier))
			return
		}
		expected := g.Expectation()
		expected.WaitMS = guardWaitMS
		w.add("b.expectRight(b.observe(%s, %s), %q)", subject, w.check(expected), unmet+g.Says)
	})
	if c := w.Check; c != nil && n > 0 && c.Trigger == n && c.Property.OnTimeline() {
		w.add("triggered = time.Now()")
	}
}

func (w *goWriter) step(i int) {
	step, last := w.Steps[i], i == len(w.Steps)-1
	w.add("b.step(%q)", caption(step, i))
	answer, before := cmp.Or(step.Dialog, &script.DialogAnswer{}), &script.DialogAnswer{}
	if i > 0 {
		before = cmp.Or(w.Steps[i-1].Dialog, before)
	}
	if *answer != *before {
		w.add("b.answerDialogs(%t, %q)", answer.Dismiss, answer.Text)
	}
	if step.AfterMS != nil {
		w.add("b.after(%s)", goDuration(*step.AfterMS))
	}
	w.add("%s", w.action(step))
	if last && w.Check == nil || !last && w.Steps[i+1].AfterMS == nil {
		w.add("b.settle()")
	}
}

func (w *goWriter) action(step script.Step) string {
	on, value := goLocator(step.Target), strconv.Quote(step.Value)
	var at, count, gap string
	if step.At != nil {
		at = number(step.At.X) + ", " + number(step.At.Y)
	}
	if step.Count > 1 {
		count, gap = number(step.Count), goDuration(step.GapMS)
	}
	switch step.Action {
	case script.Navigate:
		return call("b.goTo", value)
	case script.Back, script.Forward, script.Reload:
		return call("b.history", map[script.Action]string{script.Back: "-1", script.Forward: "1", script.Reload: "0"}[step.Action])
	case script.Click:
		fields := []string{field("modifiers", goModifiers(step.Modifiers)), field("count", count), field("gap", gap), field("hold", goDuration(step.HoldMS))}
		if at != "" {
			fields = append(fields, "at: []float64{"+at+"}")
		}
		if step.Button != "" {
			fields = append(fields, field("button", strconv.Quote(step.Button)))
		}
		if gesture := object(fields...); gesture != "" {
			return call("b.clickWith", on, "gesture"+w.name+gesture)
		}
		return call("b.click", on)
	case script.Hover:
		return call("b.hover", on, at)
	case script.Fill:
		if step.Secret != "" {
			value = call("b.secret", strconv.Quote(secretVariable(step)))
		}
		return call("b.fill", on, value)
	case script.Type:
		return call("b.typeText", value)
	case script.Key:
		key, modifiers := goChord(step)
		if count != "" {
			return call("b.pressRepeatedly", key, modifiers, count, gap)
		}
		return call("b.press", key, modifiers)
	case script.Select, script.Set:
		return call("b.choose", on, value)
	case script.Mark:
		return call("b.selectText", on, value)
	case script.Scroll:
		if step.By == nil {
			return call("b.reveal", on)
		}
		return call("b.scroll", on, number(step.By.X), number(step.By.Y))
	case script.Resize:
		return call("b.resize", number(int(step.By.X)), number(int(step.By.Y)))
	default:
		if step.Target == nil {
			return call("b.pause", goDuration(step.HoldMS))
		}
		return call("b.waitUntil", on, strconv.FormatBool(!step.Gone))
	}
}

func goDuration(ms int) string {
	if ms == 0 {
		return "0"
	}
	return number(ms) + " * time.Millisecond"
}

func goModifiers(keys []string) string {
	var names []string
	for _, key := range keys {
		names = append(names, "chromedp.Modifier"+strings.Replace(key, "Control", "Ctrl", 1))
	}
	return cmp.Or(strings.Join(names, "|"), "0")
}

var goKeys = strings.Fields("Enter Tab Escape Backspace Delete Home End PageUp PageDown ArrowUp ArrowDown ArrowLeft ArrowRight F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12")

// goChord writes a step's key and its modifiers. The key is empty if chromedp has no name for it.
func goChord(step script.Step) (key, modifiers string) {
	held, key := splitChord(step)
	switch {
	case slices.Contains(goKeys, key):
		key = "kb." + key
	case key == "Space":
		key = `" "`
	case len(key) == 1 && utf8.ValidString(key):
		key = strconv.Quote(key)
	default:
		key = ""
	}
	return key, goModifiers(held)
}

var heldKey = regexp.MustCompile(`^(Control|Shift|Alt|Meta)\+(.+)`)

func splitChord(step script.Step) (held []string, key string) {
	held, key = slices.Clone(step.Modifiers), step.Value
	for match := heldKey.FindStringSubmatch(key); match != nil; match = heldKey.FindStringSubmatch(key) {
		held, key = append(held, match[1]), match[2]
	}
	return held, key
}

func goLocator(l *script.Locator) string {
	if l == nil {
		return "nil"
	}
	code := goSelector(l.Selector)
	var fallbacks []string
	for _, fallback := range l.Fallbacks {
		fallbacks = append(fallbacks, goSelector(fallback))
	}
	if len(fallbacks) > 0 {
		code += ".or" + block("(", fallbacks, ")")
	}
	return code
}

func goSelector(s script.Selector) string {
	kind, value := s.Kind()
	code := call("b."+strings.Replace(kind, "test_id", "testID", 1), strconv.Quote(value))
	if kind == "role" {
		code = call("b.role", strconv.Quote(value), strconv.Quote(s.Name))
	}
	if s.Partial {
		code += ".partial()"
	}
	if s.Hidden {
		code += ".evenHidden()"
	}
	if s.HasText != "" {
		code += call(".withText", strconv.Quote(s.HasText))
	}
	if s.Within != nil {
		code += call(".in", goSelector(*s.Within))
	}
	if s.Nth != 0 {
		code += call(".nth", number(s.Nth))
	}
	return code
}

func goProbe(p script.Probe, since string) string {
	if p.Property.OnTimeline() {
		return call("b.logged", strconv.Quote(string(p.Property)), since, strconv.Quote(p.Name))
	}
	return call("b.read", goLocator(p.Target), strconv.Quote(string(p.Property)), strconv.Quote(p.Name))
}

// goCondition writes a condition. earlier is the prefix of the names of the probe's baselines.
func goCondition(c script.Condition, earlier string) string {
	op, other := strings.ReplaceAll(string(c.Op), "_", " "), strconv.Quote(c.Value)
	offset, isNumber := offsetOf(c)
	switch {
	case c.Op.ByWording():
		op, other = map[bool]string{true: "omits", false: "matches"}[c.Op == script.Omits], strconv.Quote(c.Pattern())
	case c.Before > 0 && isNumber && offset != 0:
		other = call("b.plus", earlier+number(c.Before), number(offset))
	case c.Before > 0:
		other = earlier + number(c.Before)
	case c.Value == "true" || c.Value == "false":
		other = c.Value
	}
	return call("b.compare", strconv.Quote(op), other, number(c.Tolerance))
}
