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
		"a backdrop that is left behind": {
			"Click Order and then click Close. The order dialog backdrop is still there.",
			`<button onclick="$('d').hidden = $('b').hidden = false">Order</button><div id=b class=backdrop hidden style="position:fixed;inset:0;background:#0008"></div>
			<div id=d role=dialog hidden style="position:fixed;top:40%;background:#fff">Order <button onclick="$('d').hidden = true; $('b').hidden = !BUG">Close</button></div>`,
		},
		"a field that is named as in the code": {
			"bedNumber is optional.\n\nClick Plant. An empty parameter gets a validation error.",
			`<label>Variety <input></label><label>Bed <input id=b name=bedNumber></label><button onclick="$('b').ariaInvalid = BUG">Plant</button>`,
		},
		"a field that is known by its limit": {
			"1. Type \"fern\" in a field with maxlength\n2. Press Tab\n\nThe text is cleared.",
			`<p><label>Street <input></label><p><label>Note <input onblur="if (BUG) value = ''"></label><span>0 / 30</span><p><button>Help</button>`,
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
