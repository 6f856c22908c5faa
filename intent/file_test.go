package intent

import (
	"crypto/rand"
	"errors"
	"strings"
	"testing"
)

func TestLoad(t *testing.T) {
	for input, want := range map[string]string{"a\r\nb\rc": "a\nb\nc", "\xef\xbb\xbf点": "点", "\xff\xfeh\x00i\x00": "hi"} {
		if got, err := Load(strings.NewReader(input)); got != want || err != nil {
			t.Errorf("%q: got %q, %v", input, got, err)
		}
	}
	for input, want := range map[string]error{"\t\r\n": ErrEmpty, "a\x00b": ErrNotText, strings.Repeat("a", MaxReport): nil} {
		if _, err := Load(strings.NewReader(input)); !errors.Is(err, want) {
			t.Errorf("%.10q: got %v, want %v", input, err, want)
		}
	}
	if _, err := Load(rand.Reader); !errors.Is(err, ErrTooLarge) {
		t.Errorf("endless input: got %v", err)
	}
}

func TestUnmarshalTakesAByteOrderMark(t *testing.T) {
	in, err := Unmarshal([]byte("\xef\xbb\xbf" + `{"units":[{"action":"reload"}]}`))
	if err != nil || in.Reader != Person || said(in.Units) != "reload" {
		t.Errorf("got %+v, %v", in, err)
	}
}

func TestUnmarshalNamesTheFault(t *testing.T) {
	for file, want := range map[string]string{
		``:                 "empty",
		`[]`:               "where an object belongs",
		`{"units":[`:       "ends too early",
		"{\n\"title\": x}": "line 2",
		`{} {}`:            "after the plan",
		`{"unit":[]}`:      `unknown field "unit"`,
		`{"units":[{"action":"back"},{"action":"clik"}]}`:                     `unit 2: unknown action "clik"`,
		`{"units":[{"action":"click","times":"2"}]}`:                          `unit 1: "times" cannot be a JSON string`,
		`{"units":[{"action":"click","selector":"#a"}]}`:                      `unit 1: json: unknown field "selector"`,
		`{"units":[{"action":"go","value":"//other.test"}]}`:                  "within the app",
		`{"units":[{"action":"go","value":"javascript:x"}]}`:                  "within the app",
		`{"symptoms":[{"property":"colour","bad":"is"}]}`:                     `symptom 1: unknown property "colour"`,
		`{"symptoms":[{"property":"text","bad":"equals"}]}`:                   `symptom 1: unknown comparison "equals"`,
		`{"symptoms":[{"property":"visible","bad":"is","value":"yes"}]}`:      `"true" or "false"`,
		`{"symptoms":[{"property":"count","bad":"more_than","value":"few"}]}`: "needs a number",
	} {
		if _, err := Unmarshal([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", file, err, want)
		}
	}
}
