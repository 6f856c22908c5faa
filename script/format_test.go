package script_test

import (
	"bytes"
	"math/rand/v2"
	"net/url"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/repro-project/repro/script"
)

// documented returns the example in the format's documentation.
func documented(t testing.TB) []byte {
	t.Helper()
	page, err := os.ReadFile("../docs/script.md")
	if err != nil {
		t.Fatal(err)
	}
	return regexp.MustCompile("(?s)```json\r?\n(.*?)```").FindSubmatch(page)[1]
}

func TestParseReadsWhatEditorsSave(t *testing.T) {
	plain := documented(t)
	want, err := script.Parse(plain)
	if err != nil || len(want.Steps) != 2 || want.Check.Bad.Op != script.More {
		t.Fatalf("got %+v, %v", want, err)
	}
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(plain)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(plain)
	for name, data := range map[string][]byte{
		"BOM": append([]byte("\ufeff"), plain...), "UTF-16LE": little, "UTF-16BE": big, "CRLF": bytes.ReplaceAll(plain, []byte("\n"), []byte("\r\n")),
	} {
		if got, err := script.Parse(data); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestParseNamesWhatIsWrong(t *testing.T) {
	const head = "{\"version\": 1, \"url\": \"http://app.test/\",\n"
	step := func(fields string) string { return head + `"steps": [{"action": "back"},` + "\n{" + fields + "}]}" }
	check := func(fields string) string {
		return head + `"steps": [{"action": "back"}], "check": {"when": "settled", "onset": "stays", ` + fields + "}}"
	}
	const on = `"target": {"css": "a"}`
	for input, want := range map[string]string{
		" \n":                                 "empty",
		"[]":                                  "line 1: a script must be an object",
		"{}":                                  `must have "version": 1`,
		`{"version": 2, "novel": true}`:       "upgrade repro",
		head + `"steps": [`:                   "line 2: not valid JSON",
		head + `"steps": []} {}`:              "line 2: not valid JSON",
		head + `"url": "http://b.test/"}`:     "line 2: not valid JSON: duplicate",
		head + "\"title\": \"caf\xe9\"}":      "line 2: not valid JSON: invalid UTF-8",
		head + `"environment":{"clock":"9"}}`: "environment: clock",
		`{"version": 1, "url": "file:///a"}`:  "not an http or https URL",

		step(`"action": "back", "run": "ls"`):                          `line 3: unknown field "run"`,
		step(`"Action": "back"`):                                       `line 3: unknown field "Action"`,
		step(`"action": "click", "count": "2"`):                        `line 3: "count" must be a whole number`,
		step(`"action": "click", "target": "#a"`):                      `line 3: "target" must be an object`,
		step(`"action": "upload", "files": [{"content": "?"}]`):        `line 3: "content" must be base64`,
		step(`"action": "tap"`):                                        `step 2: action "tap" is not one of navigate,`,
		step(`"action": "click"`):                                      "step 2: click needs a target",
		step(`"action": "click", "target": {"css": "a", "text": "b"}`): "step 2: target: needs exactly one of",
		step(`"action": "click", "target": {"css": "a", "frame": {}}`): "step 2: target: frame: needs exactly one of",
		step(`"action": "click", "count": 1000000, ` + on):             "step 2: count is 1000000, and must be from 0 to 1000",
		step(`"action": "wait", "hold_ms": -1`):                        "step 2: hold_ms is -1",
		step(`"action": "fill", "secret": "HOME", ` + on):              `step 2: secret "HOME" is not one of username, password`,
		step(`"action": "type", "secret": "password"`):                 "step 2: a secret goes in a fill step",
		step(`"action": "navigate", "value": "file:///etc/hosts"`):     "step 2: \"file:///etc/hosts\" is not a path",
		step(`"action": "window", "value": "0"`):                       "step 2: \"0\" is not a window's number",
		step(`"action": "resize"`):                                     "step 2: resize needs",
		step(`"action": "drag", ` + on):                                "step 2: drag needs",
		step(`"action": "upload", "files": [{"name": "../a"}], ` + on): "step 2: file 1: name \"../a\" must be a plain file name",

		check(`"property": "size", "bad": {"op": "is"}`):                     `check: property "size"`,
		check(`"property": "url", "bad": {"op": "=="}`):                      `check: bad: op "=="`,
		check(`"property": "url", "bad": {"op": "is", "before_step": 2}`):    "check: bad: before_step is 2, and must be from 0 to 1",
		check(`"property": "url", "bad": {"op": "is"}, "trigger_step": 7`):   "check: trigger_step is 7",
		check(`"property": "style", "bad": {"op": "is"}, ` + on):             "check: style needs a name",
		head + `"guards": [{"property": "errors", ` + on + `, "says": ""}]}`: "guard 1: errors takes no target",
	} {
		if _, err := script.Parse([]byte(input)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %s", input, err, want)
		}
	}
	if _, err := script.Parse(make([]byte, script.MaxSize+1)); err == nil || !strings.Contains(err.Error(), "32 MB") {
		t.Errorf("a huge script: got %v", err)
	}
}

// maker makes valid scripts at random.
type maker struct{ *rand.Rand }

func pick[T any](m maker, from ...T) T { return from[m.IntN(len(from))] }

func (m maker) text() string {
	text := "x"
	for range m.IntN(6) {
		text += pick(m, `"`, `\`, "\n", "\x00", "\u2028", "<&>", "保存", "🙂", " ", "\ufeff")
	}
	return text
}

func (m maker) selector() script.Selector {
	s := pick(m, script.Selector{Role: "button", Name: m.text()}, script.Selector{Text: m.text(), Partial: true}, script.Selector{CSS: m.text(), Hidden: true})
	s.Nth = m.IntN(4) - 1
	if m.IntN(3) == 0 {
		s.Within = new(m.selector())
	}
	return s
}

func (m maker) locator() *script.Locator {
	l := &script.Locator{Selector: m.selector()}
	if m.IntN(3) == 0 {
		l.Fallbacks, l.Frame = []script.Selector{m.selector()}, m.locator()
	}
	return l
}

func (m maker) script() *script.Script {
	s := &script.Script{Version: script.Version, Title: m.text(), URL: "https://app.test/a?b#c", Race: m.IntN(2) == 0}
	s.Environment = pick(m, script.Environment{}, script.Environment{Mobile: true, PixelRatio: m.Float64() * 3, Locale: "zh-CN"})
	for range 1 + m.IntN(6) {
		point := &script.Point{X: m.Float64(), Y: m.NormFloat64()}
		step := pick(m,
			script.Step{Action: script.Click, Target: m.locator(), At: point, Count: m.IntN(4), Modifiers: []string{"Shift"}},
			script.Step{Action: script.Fill, Target: m.locator(), Value: m.text(), Dialog: &script.DialogAnswer{}},
			script.Step{Action: script.Drag, Target: m.locator(), By: point},
			script.Step{Action: script.Upload, Target: m.locator(), Files: []script.File{{Name: "a.bin", Content: []byte(m.text() + "\xff")}}},
		)
		step.Caption, step.AfterMS = m.text(), pick(m, nil, new(0), new(m.IntN(500)))
		s.Steps = append(s.Steps, step)
	}
	if m.IntN(4) > 0 {
		probe := script.Probe{Property: script.Text, Target: m.locator()}
		bad := pick(m, script.Condition{Op: script.Is, Value: m.text()}, script.Condition{Op: script.More, Other: &probe, Tolerance: m.Float64()})
		s.Check = &script.Check{Probe: probe, Bad: bad, When: script.Ever, Onset: script.Appears, Trigger: len(s.Steps), Source: m.text()}
		s.Guards = []script.Guard{{Probe: probe, Holds: bad, Says: m.text()}}
	}
	return s
}

func TestScriptsSurviveStorage(t *testing.T) {
	m := maker{rand.New(rand.NewPCG(1, 2))}
	for range 500 {
		want := m.script()
		stored := script.Marshal(want)
		if got, err := script.Parse(stored); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%v\n%s", err, stored)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(documented(f))
	m := maker{rand.New(rand.NewPCG(3, 4))}
	for range 5 {
		f.Add(script.Marshal(m.script()))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := script.Parse(data)
		if err != nil {
			return
		}
		stored := script.Marshal(s)
		again, err := script.Parse(stored)
		if err != nil || !bytes.Equal(script.Marshal(again), stored) {
			t.Fatalf("%v\n%s", err, stored)
		}
	})
}

func TestResolveStaysOnTheOrigin(t *testing.T) {
	const base = "http://app.test:8080/shop/list?page=2"
	for reference, want := range map[string]string{
		"": base, "/cart": "http://app.test:8080/cart", "item?id=1": "http://app.test:8080/shop/item?id=1", "#/a": base + "#/a",
		"https://other.test/": "", "//other.test": "", `/\other.test`: "", "/\t/other.test": "", "javascript:void(0)": "",
	} {
		if got, err := script.Resolve(base, reference); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v; want %q", reference, got, err, want)
		}
	}
	if _, err := script.Resolve(base, " //other.test"); err == nil {
		t.Error("a leading space hid a host")
	}
	m := maker{rand.New(rand.NewPCG(5, 6))}
	for range 5000 {
		var reference string
		for range m.IntN(6) {
			reference += pick(m, "/", `\`, "..", ".", "@", ":", "other.test", "http", "?", "#", " ", "%2f")
		}
		if got, err := script.Resolve(base, reference); err == nil {
			if parsed, err := url.Parse(got); err != nil || parsed.Host != "app.test:8080" {
				t.Fatalf("%q led to %q", reference, got)
			}
		}
	}
}

func TestLocatorString(t *testing.T) {
	l := script.Locator{
		Role: "button", Name: "Delete", Within: &script.Selector{Role: "row", HasText: "Ada", Nth: -1},
		Frame: &script.Locator{TestID: "editor"},
	}
	if got, want := l.String(), `button "Delete" in row with "Ada" (the last) in the frame test id "editor"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
