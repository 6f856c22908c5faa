package plan_test

import (
	"slices"
	"testing"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/script"
)

// Loose reports are reproduced from their text alone, and raise no alarm on the fixed page.
func TestLooseReports(t *testing.T) {
	for name, c := range map[string]struct{ report, html string }{
		"an exception with no steps": {
			"Watering a dry bed gives me this:\n\n    TypeError: Cannot read properties of null (reading 'litres')",
			`<p>Rose bed <button>Water</button></p><p>Dry bed <button onclick="BUG && null.litres">Water</button></p>`,
		},
		"a field that is named in passing": {
			"Type something in the field and press Tab. The text is cleared.\n\nThe nickname one does it.",
			`<label>Street <input></label><label>Nickname <input onblur="if (BUG) value = ''"></label><button>Help</button>`,
		},
		"results with no quotes": {
			"Steps to reproduce:\n1. Click Count\n\nExpected result: 3 ferns in stock\n\nActual result: 33 ferns in stock",
			`<button onclick="$('o').textContent = (BUG ? 33 : 3) + ' ferns in stock'">Count</button><p id=o>Not counted</p>`,
		},
		"a value that is not sent": {
			"Type a word in the Variety field. The value is missing from the request.",
			`<label>Variety <input id=v></label><button onclick="fetch('/?v=' + (BUG ? '' : $('v').value))">Search</button>`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			run := func(bug bool) *script.Result {
				result, err := runnerOn(t, c.html, bug).Discover(t.Context(), c.report, slices.Values([]intent.Intent{intent.Parse(c.report)}))
				if err != nil {
					t.Fatal(err)
				}
				return result
			}
			found := run(true)
			want(t, found, script.Reproduced, "")
			want(t, replay(t, runnerOn(t, c.html, false), found.Script), script.NotReproduced, "")
			if fixed := run(false); fixed.Verdict == script.Reproduced {
				t.Errorf("false alarm: %s", fixed.Summary)
			}
		})
	}
}

func TestNoStepsClearNothing(t *testing.T) {
	want(t, discover(t, runnerOn(t, `<button>Add</button>`, false), reading(throws)), script.Inconclusive, script.NeedsInfo)
}

func TestAKeyWithNoFocusProvesNothing(t *testing.T) {
	idle := reading(intent.Symptom{Property: script.Content, Bad: intent.Unchanged}, intent.Unit{Action: intent.Key, Value: "Enter"})
	want(t, discover(t, runnerOn(t, `<button>Add</button>`, false), idle), script.Inconclusive, script.NeedsInfo)
}
