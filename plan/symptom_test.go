package plan_test

import (
	"testing"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/script"
)

// Each kind of symptom is reproduced on a buggy page, and its script tells the fixed page from it.
func TestSymptoms(t *testing.T) {
	tests := map[string]struct {
		html    string
		reading intent.Intent
	}{
		"an exception": {
			`<button onclick="BUG && null.price">Add</button>`, reading(throws, click("Add")),
		},
		"a wrong text": {
			`<button onclick="$('t').textContent = BUG ? 'NaN' : '12.00'">Add</button><p>Total: <b id=t>0.00</b></p>`,
			reading(intent.Symptom{Subject: "the total", Property: script.Text, Bad: intent.Contains, Value: "NaN", Expected: "12.00"}, click("Add")),
		},
		"a field that is cleared": {
			`<label>Name <input id=n></label><button onclick="if (BUG) $('n').value = ''">Preview</button>`,
			reading(intent.Symptom{Subject: "the Name field", Property: script.FieldValue, Bad: intent.Changed},
				intent.Unit{Action: intent.Fill, Target: "Name", Value: "Fern"}, click("Preview")),
		},
		"a button that stays disabled": {
			`<label><input type=checkbox onchange="$('b').disabled = BUG"> Agree</label><button id=b disabled>Continue</button>`,
			reading(intent.Symptom{Subject: "the Continue button", Property: script.Disabled, Bad: intent.Is, Value: "true", Stays: true},
				intent.Unit{Action: intent.Check, Target: "Agree"}),
		},
		"nothing happens, and the fix is slow": {
			`<button onclick="BUG || setTimeout(() => $('o').append('Ready'), 1500)">Export</button><p id=o></p>`,
			reading(intent.Symptom{Property: script.Content, Bad: intent.Unchanged}, click("Export")),
		},
		"a dialog that stays open": {
			`<button onclick="$('d').showModal()">Details</button><dialog id=d>Ferns like shade <button onclick="BUG || $('d').close()">Done</button></dialog>`,
			reading(intent.Symptom{Subject: "the dialog", Property: script.Visible, Bad: intent.Is, Value: "true", Stays: true}, click("Details"), click("Done")),
		},
		"a text that vanishes": {
			`<ul><li id=f>Fern<li>Ivy</ul><button onclick="BUG && $('f').remove()">Sort</button>`,
			reading(intent.Symptom{Literal: "Fern", Property: script.Visible, Bad: intent.Is, Value: "false"}, click("Sort")),
		},
		"a wrong address": {
			`<button onclick="location.hash = BUG ? 'undefined' : 'ferns'">Ferns</button>`,
			reading(intent.Symptom{Property: script.URL, Bad: intent.Contains, Value: "undefined"}, click("Ferns")),
		},
		"a race that needs a longer gap": {
			`<button onclick="const gap = event.timeStamp - (window.at ?? -1e6); window.at = event.timeStamp;
				if (gap > 700 || (BUG && gap > 170)) $('l').insertAdjacentHTML('beforeend', '<li>Reserved a fern')">Reserve</button><ul id=l></ul>`,
			reading(intent.Symptom{Property: script.Count, Bad: intent.Repeated}, intent.Unit{Action: intent.Click, Target: "Reserve", Times: 2, Timing: intent.Quick}),
		},
		"a hidden target": {
			`<button aria-haspopup=menu onclick="$('m').hidden = false">More</button><div id=m role=menu hidden><button role=menuitem onclick="BUG && null.x">Print</button></div>`,
			reading(throws, click("Print")),
		},
		"a hover-only target": {
			`<style>li button { visibility: hidden } li:hover button { visibility: visible }</style>
			<ul><li>Ivy <button>Rename</button><li>Fern <button onclick="BUG && null.x">Rename</button></ul>`,
			reading(throws, intent.Unit{Action: intent.Click, Target: "Rename", Context: "the Fern row"}),
		},
		"a scroll jump": {
			`<div style="height: 2000px"></div><button onclick="BUG && window.scrollTo(0, 0)">Like</button>`,
			reading(intent.Symptom{Property: script.ScrollTop, Bad: intent.Decreased}, click("Like")),
		},
		"an overflow": {
			`<label>Note <input oninput="$('c').textContent = value; $('c').style.overflowWrap = BUG ? '' : 'anywhere'"></label><p id=c style="width: 200px; border: 1px solid"></p>`,
			reading(intent.Symptom{Literal: intent.Typed, Property: script.Overflows, Bad: intent.Is, Value: "true"},
				intent.Unit{Action: intent.Fill, Target: "Note", Value: intent.Long}),
		},
		"a caret that jumps": {
			`<label>Code <input value=abcdef oninput="BUG && this.setSelectionRange(99, 99)"></label>`,
			reading(intent.Symptom{Property: script.Caret, Bad: intent.Increased},
				intent.Unit{Action: intent.Caret, Target: "the Code field", Value: "middle"}, intent.Unit{Action: intent.Type, Value: "x"}),
		},
		"what comes back": {
			`<p id=p>Spring offer <button onclick="$('p').remove(); BUG || (sessionStorage.off = 1)">Dismiss</button></p><script>sessionStorage.off && $('p').remove()</script>`,
			reading(intent.Symptom{Literal: "Spring offer", Property: script.Visible, Bad: intent.Returned}, click("Dismiss"), intent.Unit{Action: intent.Reload}),
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			result := discover(t, runnerOn(t, test.html, true), test.reading)
			want(t, result, script.Reproduced, "")
			fixed := runnerOn(t, test.html, false)
			want(t, replay(t, fixed, result.Script), script.NotReproduced, "")
			if fresh := discover(t, fixed, test.reading); fresh.Verdict == script.Reproduced {
				t.Errorf("a false alarm: %s", fresh.Summary)
			}
		})
	}
}
