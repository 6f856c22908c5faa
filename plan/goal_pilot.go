package plan

import (
	"context"
	"errors"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/prompts"
	"github.com/repro-project/repro/script"
)

// goalTurn is a model's reply on the way to a test's goal. It is small enough for a weak model to fill in.
type goalTurn struct {
	Steps []struct {
		Action  string `json:"action" jsonschema:"enum=click,enum=hover,enum=fill,enum=choose,enum=check,enum=uncheck,enum=key"`
		Element int    `json:"element" jsonschema:"minimum=0"`
		Value   string `json:"value"`
	} `json:"steps" jsonschema:"maxItems=6"`
	Done bool `json:"whole_task_done"`
}

// decide asks the model what comes next.
func (p *pilot) decide(ctx context.Context, a *attempt, view pageView, picture bool, reply *turn) error {
	if !p.goal {
		return a.consult(ctx, "next", prompts.Choosing, view, picture, reply)
	}
	var next goalTurn
	if err := a.consult(ctx, "goal", prompts.Choosing, view, picture, &next); err != nil {
		return err
	}
	for _, step := range next.Steps {
		m := move{Action: intent.Action(step.Action), Source: a.report, Element: step.Element}
		if m.Action == intent.Fill || m.Action == intent.Choose || m.Action == intent.Key {
			m.Value = step.Value
		}
		reply.Steps = append(reply.Steps, m)
	}
	if reply.reached = next.Done; !next.Done && len(next.Steps) == 0 {
		return errLostVote
	}
	return nil
}

// handOver lets the model finish a stretch of steps at which code is stuck. It is not told what will be checked.
func (a *attempt) handOver(ctx context.Context, stretch []intent.Part, trouble error) error {
	var words []string
	for _, part := range stretch {
		words = append(words, part.Text)
	}
	if n := len(a.results); n > len(a.steps) {
		a.results = a.results[:len(a.steps)]
	} else if n > 0 && a.results[n-1].Outcome == script.Failed {
		a.forget(n - 1)
	}
	a.tell(Progress{Note: "Asking the model, because " + trouble.Error()})
	a.report = strings.Join(words, ", then ")
	a.doubts = append(a.doubts, caveat{"a model chose some of the steps", a.report})
	steering := &pilot{goal: true}
	a.pilot = steering
	defer func() { a.pilot, a.trigger = nil, 0 }()
	told := trouble
	if _, isMissing := errors.AsType[*notFound](trouble); !isMissing {
		told = nil
	}
	if err := steering.loop(ctx, a, nil, told); err != nil && ctx.Err() != nil || steering.final && a.pilot != nil {
		return err
	} else if reasonOf(err) == script.BlockedByPolicy {
		return err
	}
	return trouble
}
