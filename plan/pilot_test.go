package plan_test

import (
	"context"
	"encoding/json"
	"errors"
	"testing"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/prompts"
	"github.com/repro-project/repro/script"
)

// scripted is a model that gives fixed replies in order, and then none.
type scripted []string

func (s *scripted) Ask(_ context.Context, _ prompts.Prompt, reply any) error {
	if len(*s) == 0 {
		return errors.New("no reply")
	}
	next := (*s)[0]
	*s = (*s)[1:]
	return json.Unmarshal([]byte(next), reply)
}

func (*scripted) Trust(prompts.Job) float64 { return 1 }
func (*scripted) Sees() bool                { return false }

func steered(t *testing.T, bug bool, replies ...string) *script.Result {
	t.Helper()
	r := runnerOn(t, `<button onclick="$('o').append('Added'); BUG && null.x">Add</button><button>Sort</button><p id=o></p>`, bug)
	model := scripted(replies)
	r.Model = &model
	byModel := reading(throws, click("Add"))
	byModel.Reader = intent.Model
	return discover(t, r, byModel)
}

const (
	addThrows  = `{"steps": [{"action": "click", "target": "Add"}], "symptom": {"property": "errors", "bad": "is_not"}}`
	sortThrows = `{"steps": [{"action": "click", "target": "Sort"}], "symptom": {"property": "errors", "bad": "is_not"}}`
	addShows   = `{"steps": [{"action": "click", "target": "Add"}], "symptom": {"literal": "Added", "property": "visible", "bad": "is", "value": "true"}}`
	faithful   = `{"faithful": true}`
	retry      = `{"faithful": false, "retry": "Use the other button."}`
)

func TestCodeCarriesOnWhenTheModelDropsOut(t *testing.T) {
	want(t, steered(t, true), script.Reproduced, "")
	want(t, steered(t, true, `{"steps": [{"action": "levitate"}]}`), script.Reproduced, "")
}

func TestAReviewRevisesThePlan(t *testing.T) {
	want(t, steered(t, true, sortThrows, retry, addThrows, faithful), script.Reproduced, "")
}

func TestAReviewCanWithholdAVerdict(t *testing.T) {
	want(t, steered(t, false, addShows, `{"faithful": false}`), script.Inconclusive, script.Unverifiable)
}

func TestARevisionCannotWeakenTheCheck(t *testing.T) {
	if result := steered(t, false, addThrows, retry, addShows, faithful); result.Verdict == script.Reproduced || result.Script.Check.Property != script.Errors {
		t.Errorf("got %s with a check on %s", result.Verdict, result.Script.Check.Property)
	}
}

func TestAWorkingVariantThatMeasuresTheSameWithdrawsTheClaim(t *testing.T) {
	variant := func(steps string) string {
		return `{"faithful": true, "working_variant": {"keeps_steps": 0, "steps": [` + steps + `]}}`
	}
	want(t, steered(t, false, addShows, variant(`{"action": "click", "target": "Sort"}`)), script.Reproduced, "")
	withdrawn := steered(t, false, addShows, variant(`{"action": "click", "target": "Sort"}, {"action": "click", "target": "Add"}`))
	want(t, withdrawn, script.Inconclusive, script.Unverifiable)
}

func TestAListThatIsCountedStandsForItsItems(t *testing.T) {
	t.Parallel()
	r := runnerOn(t, `<ul id=l><li>Fern</li></ul><button onclick="$('l').innerHTML += '<li>Moss</li><li>Moss</li>'">Add</button>`, true)
	r.Model = &scripted{`{"steps": [{"action": "click", "target": "Add"}], "symptom": {"property": "duplicates", "bad": "more_than", "value": "1"}, "symptom_element": 3}`, faithful}
	byModel := reading(throws, click("Add"))
	byModel.Reader = intent.Model
	want(t, discover(t, r, byModel), script.Reproduced, "")
}
