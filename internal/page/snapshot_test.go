package page_test

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/browser/browsertest"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

//go:embed testdata/library.html
var library string

// libraryAsking has its dialog open.
var libraryAsking = strings.Replace(library, `id="ask" hidden`, `id="ask"`, 1)

func TestMain(m *testing.M) { browsertest.Main(m) }

func walk(t testing.TB, tab *browser.Tab, words ...string) *script.Snapshot {
	t.Helper()
	snap, err := tab.Snapshot(t.Context(), words...)
	if err != nil {
		t.Fatal(err)
	}
	return snap
}

func asJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

func TestSnapshotListsEachThingOnce(t *testing.T) {
	snap := walk(t, browsertest.Open(t, library))
	for name, is := range map[string]func(e script.Element) bool{
		"a field with the caption beside it": func(e script.Element) bool { return e.Label == "Shelf" && e.Value == "B2" && e.Editable },
		"a styled checkbox":                  func(e script.Element) bool { return e.Role == "checkbox" },
		"its state and name":                 func(e script.Element) bool { return e.Name == "Overdue only" && e.Checked && e.Clickable && !e.Hidden },
		"a blue button":                      func(e script.Element) bool { return e.Name == "Renew" && e.Color == "blue" && e.OwnText },
		"an input button":                    func(e script.Element) bool { return e.Name == "Look up" && e.Role == "button" },
		"a pointer cursor":                   func(e script.Element) bool { return e.Text == "Pointer" && e.Clickable },
		"a listener":                         func(e script.Element) bool { return e.Clickable && strings.Contains(e.Text, "Listener") },
		"disabled by class":                  func(e script.Element) bool { return e.Disabled && e.Text == "Reserve" },
		"a hover-only link in its cell": func(e script.Element) bool {
			return e.Text == "Lend" && e.Hidden && snap.Elements[e.Parent].Role == "cell"
		},
		"a link that is not displayed":     func(e script.Element) bool { return e.Role == "link" && e.Text == "Export" && e.Hidden },
		"an off-canvas link":               func(e script.Element) bool { return e.Role == "link" && e.Text == "Help" && e.Hidden },
		"an editor":                        func(e script.Element) bool { return e.Editable && e.Name == "Notes" },
		"a shape":                          func(e script.Element) bool { return e.Tag == "circle" && e.Color == "red" && e.Clickable },
		"a button in a closed shadow root": func(e script.Element) bool { return e.Role == "button" && e.Name == "Slotted" },
	} {
		if found := slices.DeleteFunc(slices.Clone(snap.Elements), func(e script.Element) bool { return !is(e) }); len(found) != 1 {
			t.Errorf("%s: listed %d times: %s", name, len(found), asJSON(found))
		}
	}
	if all := asJSON(snap); strings.Contains(all, "hunter2") || strings.Contains(all, `"covered"`) {
		t.Errorf("has a password or a covered element: %s", all)
	}
}

func TestADialogCoversThePage(t *testing.T) {
	for name, html := range map[string]string{
		"mask":   libraryAsking,
		"native": `<p>Behind</p><p style="margin-top: 3000px">Far</p><dialog id="d"><button>Renew</button></dialog><script>d.showModal()</script>`,
	} {
		snap := walk(t, browsertest.Open(t, html))
		dialog := slices.IndexFunc(snap.Elements, func(e script.Element) bool { return e.Floating })
		if dialog < 0 || snap.Elements[dialog].Role != "dialog" {
			t.Fatalf("%s: no floating dialog in %s", name, asJSON(snap))
		}
		for i, e := range snap.Elements {
			if e.OwnText && !e.Hidden && e.Covered == snap.Inside(i, dialog) {
				t.Errorf("%s: %q has covered=%v", name, e.Text, e.Covered)
			}
		}
	}
}

// catalogue is a table of about so many elements.
func catalogue(elements int) string {
	var b strings.Builder
	for i := range elements / 5 {
		fmt.Fprintf(&b, `<tr><td>Volume %d</td><td><a href="#%[1]d">Open</a> <button>Delete</button></td></tr>`, i)
	}
	return "<table>" + b.String() + "</table>"
}

var farTarget = locate.Query{Target: "Delete", Context: `the row "Volume 1777"`}

func TestALargePageKeepsWhatHasTheWords(t *testing.T) {
	snap := walk(t, browsertest.Open(t, catalogue(10000)), locate.Words(farTarget)...)
	match := locate.Rank(snap, farTarget)
	if len(snap.Elements) > 2000 || match.Confidence != locate.Clear {
		t.Fatalf("%d elements, confidence %d", len(snap.Elements), match.Confidence)
	}
	if got := locate.Phrase(snap, match.Candidates[0].Index); got != `the "Delete" button in the row "Volume 1777"` {
		t.Error(got)
	}
}

func BenchmarkLocate(b *testing.B) {
	for _, size := range []int{1000, 3900, 10000, 100000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			tab := browsertest.Open(b, catalogue(size))
			walk(b, tab)
			for b.Loop() {
				locate.Rank(walk(b, tab, locate.Words(farTarget)...), farTarget)
			}
		})
	}
}
