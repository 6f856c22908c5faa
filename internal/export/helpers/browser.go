//go:build ignore

// This is the second half of an exported Go test. Each name that ends in Of gets the test's own name in its place,
// so that several tests can share a package.
package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// The helpers below act and measure as repro does on replay.

// browserOf drives one fresh browser, and ends the test when a step cannot be performed.
type browserOf struct {
	t     *testing.T
	ctx   context.Context
	url   string
	scale float64
	// sent is when the last input was sent, and due is when the next must be, if it is timed.
	sent, due time.Time

	mu      sync.Mutex
	log     []eventOf
	dismiss bool
	reply   string
}

// eventOf is an exception, a console error, a dialog or a request.
type eventOf struct {
	at         time.Time
	kind, text string
}

type settingsOf struct {
	width, height                   int64
	pixelRatio, cpu                 float64
	locale, timeZone, scheme, clock string
}

func callOf[P, R any](b *browserOf, command cdp.Command[P, R], params P) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, command, params)
	b.must(err)
}

// openOf starts a browser at the URL, or at BASE_URL. CHROME_PATH names the browser.
func openOf(t *testing.T, url string, s settingsOf) *browserOf {
	t.Helper()
	options := chromedp.DefaultExecAllocatorOptions[:]
	if path := os.Getenv("CHROME_PATH"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	ctx, stop := context.WithTimeout(context.Background(), 10*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	b := &browserOf{t: t, ctx: ctx, url: url, scale: s.pixelRatio}
	if moved := os.Getenv("BASE_URL"); moved != "" {
		b.url = moved
	}
	b.must(chromedp.Listen(ctx, b.record))
	source := pageScriptOf
	if s.clock != "" {
		start, err := time.Parse(time.RFC3339, s.clock)
		b.must(err)
		source += fmt.Sprintf("__reproTest.shiftClock(%d);", time.Until(start).Milliseconds())
	}
	callOf(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: source})
	callOf(b, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{AcceptLanguage: s.locale})
	callOf(b, emulation.SetLocaleOverride, emulation.SetLocaleOverrideParams{Locale: s.locale})
	callOf(b, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: s.timeZone})
	callOf(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: s.scheme}}})
	callOf(b, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	callOf(b, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: max(s.cpu, 1)})
	b.resize(s.width, s.height)
	b.must(chromedp.Do(ctx, chromedp.Navigate(b.url)))
	b.settle()
	return b
}

func (b *browserOf) must(err error) {
	if b.t.Helper(); err != nil {
		b.t.Fatalf("The step could not be performed: %v", err)
	}
}

func (b *browserOf) record(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	add := func(kind, text string) { b.log = append(b.log, eventOf{time.Now(), kind, text}) }
	describe := func(o *runtime.RemoteObject) string {
		text, _, _ := strings.Cut(o.Description, "\n    at ")
		if text == "" && json.Unmarshal(o.Value, &text) != nil {
			return string(o.Value)
		}
		return text
	}
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		if thrown := e.ExceptionDetails.Exception; thrown != nil {
			add("errors", describe(thrown))
		} else {
			add("errors", e.ExceptionDetails.Text)
		}
	case *runtime.EventConsoleAPICalled:
		var parts []string
		for _, argument := range e.Args {
			parts = append(parts, describe(argument))
		}
		if e.Type == "error" || e.Type == "assert" {
			add("console", strings.Join(parts, " "))
		}
	case *network.EventRequestWillBeSent:
		if e.Type == "XHR" || e.Type == "Fetch" || e.Type == "Document" && e.Request.Method != "GET" {
			add("requests", e.Request.Method+" "+e.Request.URL)
		}
	case *page.EventJavascriptDialogOpening:
		add("dialogs", e.Message)
		answer := page.HandleJavaScriptDialogParams{Accept: !b.dismiss, PromptText: e.DefaultPrompt}
		if b.reply != "" {
			answer.PromptText = b.reply
		}
		go func() { _, _ = chromedp.Call(b.ctx, page.HandleJavaScriptDialog, answer) }()
	}
}

// answerDialogs sets the reply to native dialogs from now on.
func (b *browserOf) answerDialogs(dismiss bool, reply string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.dismiss, b.reply = dismiss, reply
}

// evaluate calls a function in the page, and decodes what it returns.
func (b *browserOf) evaluate(result any, function string, arguments ...any) error {
	encoded, err := json.Marshal(append([]any{}, arguments...))
	if err != nil {
		return err
	}
	code := fmt.Sprintf("Promise.resolve((%s)(...%s)).then((value) => JSON.stringify(value ?? null))", function, encoded)
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](code, chromedp.EvalAwaitPromise))
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal([]byte(text), result)
}

// poll tries until done says so, and tells whether it did within the limit.
func (b *browserOf) poll(limit time.Duration, done func() bool) bool {
	for deadline := time.Now().Add(limit); !done(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// settle waits until nothing changes and no request, animation or short timer is pending.
func (b *browserOf) settle() { b.outwait(time.Second) }

func (b *browserOf) outwait(timers time.Duration) {
	limit := max(8*time.Second, 2*timers)
	b.poll(limit, func() bool { // a navigation cuts the wait short, and it begins again
		return b.evaluate(nil, "__reproQuiet", timers.Milliseconds(), limit.Milliseconds()) == nil
	})
}

// locatorOf matches the visible elements that Playwright's locator of the same name matches exactly.
type locatorOf map[string]any

func (*browserOf) role(role, name string) locatorOf  { return locatorOf{"role": role, "name": name} }
func (*browserOf) label(text string) locatorOf       { return locatorOf{"label": text} }
func (*browserOf) placeholder(text string) locatorOf { return locatorOf{"placeholder": text} }
func (*browserOf) title(text string) locatorOf       { return locatorOf{"title": text} }
func (*browserOf) text(text string) locatorOf        { return locatorOf{"text": text} }
func (*browserOf) testID(id string) locatorOf        { return locatorOf{"test_id": id} }
func (*browserOf) css(selector string) locatorOf     { return locatorOf{"css": selector} }

func (l locatorOf) set(key string, value any) locatorOf { l[key] = value; return l }
func (l locatorOf) partial() locatorOf                  { return l.set("partial", true) }
func (l locatorOf) evenHidden() locatorOf               { return l.set("hidden", true) }
func (l locatorOf) withText(text string) locatorOf      { return l.set("has_text", text) }
func (l locatorOf) in(scope locatorOf) locatorOf        { return l.set("within", scope) }
func (l locatorOf) nth(n int) locatorOf                 { return l.set("nth", n) }

// or adds fallbacks. One counts only if nothing else matches, and it matches one element.
func (l locatorOf) or(fallbacks ...locatorOf) locatorOf { return l.set("fallbacks", fallbacks) }

// on waits until exactly one element matches, and calls a function of the page on it until that does not throw.
func (b *browserOf) on(target locatorOf, result any, function string, arguments ...any) {
	b.t.Helper()
	call := `(locator, ...rest) => {
		const found = __reproTest.resolveLocator(locator);
		if (found.length !== 1) throw found.length + ' elements match ' + JSON.stringify(locator);
		return (` + function + `)(found[0], ...rest);
	}`
	var err error
	b.poll(4*time.Second, func() bool {
		err = b.evaluate(result, call, append([]any{target}, arguments...)...)
		return err == nil
	})
	b.must(err)
}

// step names what follows, in the test's log.
func (b *browserOf) step(caption string) {
	b.t.Helper()
	b.t.Log(caption)
}

// after makes the next input come this long after the last, whether or not the page has settled.
func (b *browserOf) after(gap time.Duration) { b.due = b.sent.Add(gap) }

// send waits for a timed step's moment, and notes when the input ended.
func (b *browserOf) send(input func()) {
	b.t.Helper()
	time.Sleep(time.Until(b.due))
	input()
	b.sent, b.due = time.Now(), time.Time{}
}

// gestureOf says how to click. at is a point in fractions of the target's box.
type gestureOf struct {
	at        []float64
	button    input.MouseButton
	modifiers chromedp.Modifier
	count     int
	gap, hold time.Duration
}

// aim brings the target into view, and waits until input can land on it.
func (b *browserOf) aim(target locatorOf, at []float64) (point struct{ X, Y float64 }) {
	b.t.Helper()
	time.Sleep(time.Until(b.due.Add(-40 * time.Millisecond)))
	b.on(target, &point, `async (el, fractions) => {
		const at = fractions && { x: fractions[0], y: fractions[1] };
		if (__reproTest.aimAt(el, at).scroll && __reproTest.revealElement(el, at)) await __reproQuiet(0, 150);
		const { cover, points } = __reproTest.aimAt(el, at);
		if (cover) throw 'it is covered by ' + cover;
		return { x: points[0].x, y: points[0].y };
	}`, at)
	return point
}

func (b *browserOf) burst(count int, gap time.Duration, once func(n int)) {
	for n, last := 1, (time.Time{}); n <= max(count, 1); n++ {
		time.Sleep(time.Until(last.Add(gap)))
		last = time.Now()
		once(n)
	}
}

func (b *browserOf) click(target locatorOf) {
	b.t.Helper()
	b.clickWith(target, gestureOf{})
}

// clickWith clicks where a person would, even on a disabled element. Repeats land on the same point.
func (b *browserOf) clickWith(target locatorOf, g gestureOf) {
	b.t.Helper()
	point := b.aim(target, g.at)
	if g.button == "" {
		g.button = input.MouseButtonLeft
	}
	mouse := func(kind input.DispatchMouseEventType, button input.MouseButton, n int) {
		callOf(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: point.X, Y: point.Y, Button: button, ClickCount: int64(n), Modifiers: int64(g.modifiers)})
	}
	b.send(func() {
		mouse(chromedp.MouseMoved, input.MouseButtonNone, 0)
		b.burst(g.count, g.gap, func(n int) {
			mouse(chromedp.MousePressed, g.button, n)
			time.Sleep(g.hold)
			mouse(chromedp.MouseReleased, g.button, n)
			if n < g.count && g.gap >= 80*time.Millisecond {
				// Input overtakes a page's queued work, so the page is given its turn before the next click.
				_ = b.evaluate(nil, "() => scheduler.postTask(() => {}, { priority: 'background', signal: AbortSignal.timeout(500) })")
			}
		})
	})
}

// hover moves the pointer onto the target, or with nil to the window's corner.
func (b *browserOf) hover(target locatorOf, at ...float64) {
	b.t.Helper()
	move := input.DispatchMouseEventParams{Type: chromedp.MouseMoved}
	if target != nil {
		point := b.aim(target, at)
		move.X, move.Y = point.X, point.Y
	}
	b.send(func() { callOf(b, input.DispatchMouseEvent, move) })
}

// scroll turns the wheel over the target, or with nil over the middle of the window.
func (b *browserOf) scroll(target locatorOf, x, y float64) {
	b.t.Helper()
	var point struct{ X, Y float64 }
	if target != nil {
		point = b.aim(target, nil)
	} else {
		b.must(b.evaluate(&point, "() => ({ x: innerWidth / 2, y: innerHeight / 2 })"))
	}
	b.send(func() {
		callOf(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: chromedp.MouseWheel, X: point.X, Y: point.Y, DeltaX: x, DeltaY: y})
	})
}

func (b *browserOf) reveal(target locatorOf) {
	b.t.Helper()
	b.aim(target, nil)
	b.send(func() {})
}

// fill replaces a field's text, key by key.
func (b *browserOf) fill(target locatorOf, text string) {
	b.t.Helper()
	b.on(target, nil, "(el) => void (__reproTest.field = el)") // a click may change what the locator matches
	b.click(target)
	var needsKeys bool
	b.must(b.evaluate(&needsKeys, "() => __reproTest.focusElement(__reproTest.field, true)"))
	if needsKeys {
		b.press("a", chromedp.ModifierCtrl)
	}
	if text == "" {
		text = kb.Backspace
	}
	b.typeText(text)
}

// typeText sends keys wherever the focus is.
func (b *browserOf) typeText(text string) {
	b.t.Helper()
	b.send(func() {
		for _, r := range text {
			if _, known := kb.Keys[r]; known && r < 0x80 || r == '\n' {
				b.key(r, 0)
			} else {
				callOf(b, input.InsertText, input.InsertTextParams{Text: string(r)})
			}
		}
	})
}

func (b *browserOf) key(r rune, modifiers chromedp.Modifier) {
	b.t.Helper()
	events := kb.Encode(r)
	down, up := *events[0], *events[len(events)-1]
	if len(events) == 3 && modifiers&^chromedp.ModifierShift == 0 {
		down.Text = events[1].Text // so that a page that cancels the key gets no character
	}
	for _, event := range []input.DispatchKeyEventParams{down, up} {
		event.Modifiers |= int64(modifiers)
		callOf(b, input.DispatchKeyEvent, event)
	}
}

func (b *browserOf) press(key string, modifiers chromedp.Modifier) {
	b.t.Helper()
	b.pressRepeatedly(key, modifiers, 1, 0)
}

func (b *browserOf) pressRepeatedly(key string, modifiers chromedp.Modifier, count int, gap time.Duration) {
	b.t.Helper()
	b.send(func() { b.burst(count, gap, func(int) { b.key([]rune(key)[0], modifiers) }) })
}

// choose gives a native select the option with this label, or a date, time, colour or range input this value.
func (b *browserOf) choose(target locatorOf, value string) {
	b.t.Helper()
	b.send(func() { b.on(target, nil, "__reproTest.setNativeValue", value) })
}

// selectText selects the first occurrence of the text, or all of it.
func (b *browserOf) selectText(target locatorOf, text string) {
	b.t.Helper()
	b.send(func() { b.on(target, nil, "__reproTest.markText", text) })
}

// goTo loads a path, query or fragment of the app.
func (b *browserOf) goTo(reference string) {
	b.t.Helper()
	var address string
	b.must(b.evaluate(&address, "(reference, base) => (reference ? new URL(reference, base).href : base)", reference, b.url))
	b.send(func() { callOf(b, page.Navigate, page.NavigateParams{URL: address}) })
}

// history goes back (-1) or forward (1), or reloads (0).
func (b *browserOf) history(delta int) {
	b.t.Helper()
	b.send(func() {
		b.must(b.evaluate(nil, "(delta) => void setTimeout(() => ((__reproTest.left = true), history.go(delta)))", delta))
		b.poll(4*time.Second, func() bool {
			var moved bool
			return b.evaluate(&moved, "(delta) => (delta ? __reproTest.left : !__reproTest.left && performance.getEntriesByType('navigation')[0].type === 'reload')", delta) != nil || moved
		})
	})
}

func (b *browserOf) resize(width, height int64) {
	b.t.Helper()
	b.send(func() {
		b.must(chromedp.Do(b.ctx, chromedp.EmulateViewport(width, height, chromedp.EmulateScale(b.scale))))
	})
}

func (b *browserOf) pause(length time.Duration) { b.send(func() { time.Sleep(length) }) }

// waitUntil waits until something matches or, with false, until nothing does.
func (b *browserOf) waitUntil(target locatorOf, there bool) {
	b.t.Helper()
	b.send(func() {
		var count int
		if !b.poll(20*time.Second, func() bool {
			return b.evaluate(&count, "(locator) => __reproTest.resolveLocator(locator).length", target) == nil && (count > 0) == there
		}) {
			b.must(fmt.Errorf("%d elements still match %v", count, target))
		}
	})
}

func (b *browserOf) secret(variable string) string {
	if b.t.Helper(); os.Getenv(variable) == "" {
		b.must(errors.New("this test logs in: set " + variable))
	}
	return os.Getenv(variable)
}

// read measures a property of the target, or with nil of the page. Nil means that it could not be read.
func (b *browserOf) read(target locatorOf, property, name string) (value any) {
	_ = b.evaluate(&value, "__reproTest.read", target, property, name)
	return value
}

// logged gives the errors or dialogs since then that contain name, one a line, or the number of such requests.
func (b *browserOf) logged(kind string, since time.Time, name string) any {
	b.mu.Lock()
	defer b.mu.Unlock()
	var lines []string
	for _, e := range b.log {
		wanted := e.kind == kind || e.kind == "console" && kind == "errors" && name != ""
		if wanted && !e.at.Before(since) && strings.Contains(strings.ToLower(e.text), strings.ToLower(name)) {
			lines = append(lines, e.text)
		}
	}
	if kind == "requests" {
		return float64(len(lines))
	}
	return strings.Join(lines, "\n")
}

// wrote reports whether a request may have changed the app's data, so that another run would start from other data.
func (b *browserOf) wrote() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	harmless := regexp.MustCompile(`(?i)^(GET|HEAD|OPTIONS) |/(log[-_]?in|sign[-_]?in|sessions?|auth|authenticate|token)(\.\w+)?/?($|\?)`)
	for _, e := range b.log {
		if e.kind == "requests" && !harmless.MatchString(e.text) {
			return true
		}
	}
	return false
}

// conditionOf judges a measurement. One that is not known never counts as a pass.
type conditionOf func(value any) (holds, known bool)

func (*browserOf) compare(op string, other any, tolerance float64) conditionOf {
	text := func(v any) string {
		if n, ok := v.(float64); ok {
			return strconv.FormatFloat(n, 'f', -1, 64)
		}
		return fmt.Sprint(v)
	}
	return func(value any) (holds, known bool) {
		if value == nil || other == nil {
			return false, false
		}
		got, gotErr := strconv.ParseFloat(strings.TrimSpace(text(value)), 64)
		want, wantErr := strconv.ParseFloat(strings.TrimSpace(text(other)), 64)
		numbers := gotErr == nil && wantErr == nil
		switch op {
		case "contains", "lacks":
			return strings.Contains(text(value), text(other)) == (op == "contains"), true
		case "matches", "omits":
			return regexp.MustCompile("(?i)"+text(other)).MatchString(text(value)) == (op == "matches"), true
		case "more than":
			return numbers && got-want > tolerance, numbers
		case "less than":
			return numbers && want-got > tolerance, numbers
		}
		if _, isNumber := value.(float64); isNumber && numbers {
			return (math.Abs(got-want) <= tolerance) == (op == "is"), true
		}
		return (text(value) == text(other)) == (op == "is"), true
	}
}

func (*browserOf) plus(value any, offset float64) any {
	if n, ok := value.(float64); ok {
		return n + offset
	}
	return value
}

// guard waits for something that is true with or without the bug. If it never is, the test says nothing about the bug.
func (b *browserOf) guard(says string, subject func() any, condition conditionOf) {
	b.t.Helper()
	if !b.poll(4*time.Second, func() bool { holds, _ := condition(subject()); return holds }) {
		b.t.Fatalf("Cannot tell whether the bug is there: the run did not get to where %s", says)
	}
}

// checkOf says what is wrong and what is right. With no good, whatever is not bad is right.
//   - settled: measured at rest; unless that shows what the steps should lead to, again after timers of up to wait.
//   - ever: any bad sample within wait is the bug. throughout: it takes all of them.
type checkOf struct {
	bad, good conditionOf
	when      string
	wait      time.Duration
	appears   bool
}

type sampleOf struct {
	state string
	value any
}

// observe measures the subject, and returns the sample that decides.
func (b *browserOf) observe(subject func() any, c checkOf) (last sampleOf) {
	first, decisive := map[string]sampleOf{}, "right"
	if c.when == "ever" || c.appears {
		decisive = "bug"
	}
	enough := func() bool {
		last = sampleOf{"unknown", subject()}
		bad, known := c.bad(last.value)
		good := known
		if c.good != nil {
			good, _ = c.good(last.value)
		}
		if bad {
			last.state = "bug"
		} else if good && known {
			last.state = "right"
		}
		if _, seen := first[last.state]; !seen {
			first[last.state] = last
		}
		return last.state == decisive
	}
	if c.when != "settled" {
		b.poll(c.wait, enough)
	} else if b.settle(); !enough() {
		b.outwait(c.wait)
		enough()
	}
	for _, state := range map[string][]string{"ever": {"bug", "right"}, "throughout": {"right", "unknown"}}[c.when] {
		if sample, seen := first[state]; seen {
			return sample
		}
	}
	return last
}

func (b *browserOf) expectRight(outcome sampleOf, complaint string) {
	switch b.t.Helper(); outcome.state {
	case "bug":
		b.t.Fatalf("%s\nMeasured: %#v", complaint, outcome.value)
	case "unknown":
		b.t.Fatalf("Cannot tell whether the bug is there: the page shows neither it nor what is expected.\nMeasured: %#v", outcome.value)
	}
}
