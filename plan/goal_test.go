package plan_test

import (
	"testing"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/plan"
	"github.com/repro-project/repro/script"
)

const till = `<button onclick="$('sum').textContent = BUG ? '$112.00' : '$12.00'; $('note').textContent = BUG ? 'Unsaved changes' : 'Saved just now'">Add</button>
<button onclick="$('note').textContent = 'Cleared'">Reset</button><p><span>Total</span> <span id=sum>$0.00</span></p><p id=note></p>`

func tested(t *testing.T, r *plan.Runner, goal string) *script.Result {
	t.Helper()
	result, err := r.Test(t.Context(), intent.ReadGoal("A test", []string{goal}, nil))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestAnExpectationNeedsTheWholeValue(t *testing.T) {
	for _, goal := range []string{`click Add and check that the total is 12.00`, `click Add and check that "Saved" is shown`} {
		want(t, tested(t, runnerOn(t, till, true), goal), script.Reproduced, "")
	}
}

func TestAnExpectationOnTheWayFailsAReplay(t *testing.T) {
	passed := tested(t, runnerOn(t, till, false), `click Add, check that the total is 12, click Reset and check that "Cleared" is shown`)
	want(t, passed, script.NotReproduced, "")
	failed := replay(t, runnerOn(t, till, true), passed.Script)
	if want(t, failed, script.Reproduced, ""); failed.Finding.Sentence != "the total is 12" || failed.Finding.Observed != `"$112.00"` {
		t.Errorf("got %+v", failed.Finding)
	}
}

func TestNothingPassesUnmeasured(t *testing.T) {
	r := runnerOn(t, till, false)
	want(t, tested(t, r, "click Add"), script.Inconclusive, script.Unverifiable)
	want(t, tested(t, r, "click Add and check that all is well"), script.Inconclusive, script.Unverifiable)
	want(t, tested(t, r, "check that the voucher banner is gone"), script.Inconclusive, script.Unverifiable)
	want(t, tested(t, r, `frobnicate the till and check that "Total" is shown`), script.Inconclusive, script.NeedsInfo)
}

func TestAModelTakesOverAGoalAndCannotDecideIt(t *testing.T) {
	steer := func(bug bool, expectation string) *script.Result {
		r := runnerOn(t, till, bug)
		r.Model = &scripted{`{"steps": [{"action": "click", "element": 3}], "whole_task_done": true}`}
		return tested(t, r, "frobnicate the till and check that "+expectation)
	}
	want(t, steer(false, "the total is 12.00"), script.NotReproduced, "")
	want(t, steer(true, "the total is 12.00"), script.Inconclusive, script.NeedsInfo)
	want(t, steer(false, `"Total" is shown`), script.Inconclusive, script.NeedsInfo)
}

func TestAStepOnEveryControlOfAKind(t *testing.T) {
	const form = `<label>Name <input></label><label>Password <input type=password></label><label>Repeat it <input type=password></label>
<label><input type=checkbox> News</label><label><input type=checkbox checked> Offers</label><label><input type=checkbox> Tips</label>
<button onclick="$('sent').textContent = 'Sent ' + [...document.querySelectorAll('input')].map(e => e.type == 'checkbox' ? +e.checked : e.value.length).join('')">Send</button><p id=sent></p>`
	r := runnerOn(t, form, false)
	want(t, tested(t, r, `type "abc" into both password fields, tick all the checkboxes, click Send and check that "Sent 033111" is shown`), script.NotReproduced, "")
	want(t, tested(t, r, `type "abc" into both fields and check that "Name" is shown`), script.Inconclusive, script.StepFailed)
}

func TestThePageSaysWhoseLabelItIs(t *testing.T) {
	const page = `<div role=toolbar><button>Print</button><button>Export</button></div>
<table><tr><td>Ann<td><button name=Ann>Edit</button><tr><td>Bob<td><button name=Bob>Edit</button></table><p id=note></p>
<script>onclick = ({target}) => $('note').textContent = 'Did ' + target.textContent + (target.name ?? '')</script>`
	r := runnerOn(t, page, false)
	want(t, tested(t, r, `click the button in the toolbar labelled "Export" and check that "Did Export" is shown`), script.NotReproduced, "")
	want(t, tested(t, r, `click the button in the row named "Bob" and check that "Did EditBob" is shown`), script.NotReproduced, "")
}
