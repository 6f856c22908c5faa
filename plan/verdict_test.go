package plan_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/script"
)

func TestVerdictsThatAreWithheld(t *testing.T) {
	shown := intent.Symptom{Literal: "Sold out", Property: script.Visible, Bad: intent.Is, Value: "true"}
	inSafari := reading(throws, click("Add"))
	inSafari.Engine = "safari"
	unread := reading(throws, click("Add"))
	unread.Unread = []string{"Wiggle the basket"}
	tests := map[string]struct {
		html    string
		reading intent.Intent
		reason  script.Reason
	}{
		"the symptom was there before":  {`<p>Sold out</p><button>Add</button>`, reading(shown, click("Add")), script.Unverifiable},
		"the target is not there":       {`<button>Add</button>`, reading(throws, click("Export")), script.StepFailed},
		"another engine is needed":      {`<button>Add</button>`, inSafari, script.UnsupportedEnvironment},
		"a step was not understood":     {`<button>Add</button>`, unread, script.NeedsInfo},
		"a value had to be invented":    {`<label>Name <input></label>`, reading(throws, intent.Unit{Action: intent.Fill, Target: "Name"}), script.NeedsInfo},
		"a log-in without an account":   {`<input placeholder=User><input type=password>`, reading(throws, click("Export")), script.NeedsInfo},
		"the report is a question":      {``, intent.Intent{NotUI: true}, script.NotAUIBug},
		"an absent text was never seen": {`<button>Add</button>`, reading(intent.Symptom{Literal: "Thanks", Property: script.Visible, Bad: intent.Is, Value: "false", Stays: true}, click("Add")), script.NeedsInfo},
		"what should go only came with the trigger": {
			`<button onclick="$('d').showModal()">Details</button><dialog id=d>Ferns like shade</dialog>`,
			reading(intent.Symptom{Subject: "the dialog", Property: script.Visible, Bad: intent.Is, Value: "true", Stays: true}, click("Details")), script.NeedsInfo,
		},
		"the wrong value is only what was typed": {
			`<label>Quantity <input></label>`,
			reading(intent.Symptom{Property: script.FieldValue, Bad: intent.Contains, Value: "50"}, intent.Unit{Action: intent.Fill, Target: "Quantity", Value: "50"}), script.NeedsInfo,
		},
		"one click brings two as well": {
			`<button onclick="$('l').innerHTML = '<li>Leaf<li>Leaf'">Grow</button><ul id=l></ul>`,
			reading(intent.Symptom{Property: script.Count, Bad: intent.Repeated}, intent.Unit{Action: intent.DoubleClick, Target: "Grow"}), script.Unverifiable,
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			want(t, discover(t, runnerOn(t, test.html, true), test.reading), script.Inconclusive, test.reason)
		})
	}
}

func TestAStuckRunAsksInTheReportersLanguage(t *testing.T) {
	stuck := reading(throws, click("导出"))
	stuck.Language = "zh"
	if result := discover(t, runnerOn(t, `<button>Add</button>`, true), stuck); !strings.Contains(result.Question, `"导出"在哪里`) {
		t.Errorf("question: %q", result.Question)
	}
}

func TestDestructiveStepsNeedADisposableTarget(t *testing.T) {
	const html = `<button onclick="null.x">Delete account</button>`
	found := discover(t, runnerOn(t, html, true), reading(throws, click("Delete account"))).Script
	careful := runnerOn(t, html, true)
	careful.Disposable = false
	want(t, discover(t, careful, reading(throws, click("Delete account"))), script.Inconclusive, script.BlockedByPolicy)
	want(t, replay(t, careful, found), script.Inconclusive, script.BlockedByPolicy)
}

func TestARunThatWroteIsNotRepeated(t *testing.T) {
	var writes atomic.Int32
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			writes.Add(1)
		}
		_, _ = w.Write([]byte(`<!doctype html><button onclick="fetch('/notes', {method: 'POST'}).then(() => null.x)">Save</button>`))
	}))
	defer app.Close()
	r := runnerAt(t, app.URL)
	r.Disposable, r.Refine = false, time.Minute
	result := discover(t, r, reading(throws, click("Save")))
	want(t, result, script.Reproduced, "")
	if writes.Load() != 1 || len(result.Notes) != 1 || !strings.Contains(result.Notes[0], "--disposable") {
		t.Errorf("%d writes, notes %q", writes.Load(), result.Notes)
	}
}

func TestASymptomThatShowsOnceIsFlaky(t *testing.T) {
	var loads atomic.Int32
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handler := ""
		if r.URL.Path == "/" && loads.Add(1) == 1 {
			handler = "null.x"
		}
		_, _ = w.Write([]byte(`<!doctype html><button onclick="` + handler + `">Add</button>`))
	}))
	defer app.Close()
	want(t, discover(t, runnerAt(t, app.URL), reading(throws, click("Add"))), script.Inconclusive, script.Flaky)
}

func TestAReplayOnTheWrongPageHasNoVerdict(t *testing.T) {
	const html = `<p id=f>Fern</p><button onclick="$('f').remove()">Sort</button>`
	found := discover(t, runnerOn(t, html, true), reading(intent.Symptom{Literal: "Fern", Property: script.Visible, Bad: intent.Is, Value: "false"}, click("Sort")))
	want(t, found, script.Reproduced, "")
	crashes := runnerOn(t, `<p id=f>Fern</p><button onclick="document.body.innerHTML = ''">Sort</button>`, true)
	want(t, replay(t, crashes, found.Script), script.Inconclusive, script.Unverifiable)
}

func TestRefiningDropsStepsAndNamesConditions(t *testing.T) {
	r := runnerOn(t, `<button>Sort</button><button onclick="innerWidth < 700 && null.x">Add</button>`, true)
	r.Refine = time.Minute
	narrow := reading(throws, click("Sort"), click("Add"))
	narrow.Environment.Width = 600
	result := discover(t, r, narrow)
	want(t, result, script.Reproduced, "")
	if len(result.Script.Steps) != 1 || result.Rate != (script.Rate{Shown: 5, Runs: 5}) || len(result.Conditions) != 1 || !strings.Contains(result.Conditions[0], "600 px") {
		t.Errorf("steps %d, rate %+v, conditions %q", len(result.Script.Steps), result.Rate, result.Conditions)
	}
	want(t, replay(t, r, result.Script), script.Reproduced, "")
}

func TestLimits(t *testing.T) {
	r := runnerOn(t, `<button>Add</button>`, true)
	r.MaxSteps = 1
	want(t, discover(t, r, reading(throws, click("Add"), click("Add"))), script.Inconclusive, script.Budget)

	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	result, err := r.Replay(ctx, &script.Script{Steps: []script.Step{{Action: script.Wait, HoldMS: 30_000}}})
	if err != nil {
		t.Fatal(err)
	}
	want(t, result, script.Inconclusive, script.Budget)
}

func TestWhatGoesByItselfIsNotBlamedOnTheTrigger(t *testing.T) {
	const html = `<button onclick="$('t').hidden = false; BUG || setTimeout(() => $('t').hidden = true, 3000)">Save</button>
		<button onclick="$('t').hidden = BUG">Sort</button><p id=t hidden>Saved it all</p>`
	gone := reading(intent.Symptom{Literal: "Saved it all", Property: script.Visible, Bad: intent.Is, Value: "false"}, click("Save"), click("Sort"))
	want(t, discover(t, runnerOn(t, html, true), gone), script.Reproduced, "")
	want(t, discover(t, runnerOn(t, html, false), gone), script.Inconclusive, script.Unverifiable)
}

func TestAClickOnWhatIsOpenAlreadyShowsNothing(t *testing.T) {
	const html = `<a href="#/ferns">Ferns</a>`
	nothing := intent.Symptom{Property: script.Content, Bad: intent.Unchanged}
	result := discover(t, runnerOn(t, html, false), reading(nothing, intent.Unit{Action: intent.Go, Value: "/#/ferns"}, click("Ferns")))
	want(t, result, script.Inconclusive, script.NeedsInfo)
}
