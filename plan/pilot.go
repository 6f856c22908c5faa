package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/script"
)

const (
	// maxTurns is how often the model is shown the page in one attempt.
	maxTurns = 12
	// listingLines, reportRunes and changeItems bound what a prompt shows of the page, the report and a step's effect.
	listingLines = 220
	reportRunes  = 6000
	changeItems  = 6
	replyTokens  = 700
)

// move is a unit that the model proposes with the page in view, so that it may name elements by number.
type move struct {
	intent.Unit
	Element   int   `json:"element,omitempty"`
	At        []int `json:"at,omitempty"`
	ToElement int   `json:"to_element,omitempty"`
	ToAt      []int `json:"to_at,omitempty"`
	// ref and toRef are what the numbers stood for.
	ref, toRef script.Ref
}

// turn is the model's reply. Its names put the reasoning first in alphabetical order too.
type turn struct {
	Analysis string `json:"analysis"`
	Steps    []move `json:"steps"`
	// Symptom comes with the last steps, and so is fixed before their outcome is known.
	Symptom        *intent.Symptom `json:"symptom,omitempty"`
	SymptomElement int             `json:"symptom_element,omitempty"`
	// Unable is the question for the reporter, when the model sees no way on.
	Unable string `json:"unable,omitempty"`
	// reached says that these steps complete a test's goal.
	reached bool
}

// pilot lets a strong model steer an attempt. Code follows the units while their targets are clear.
// Where one is not, and before the trigger, the model is shown the page and asked what comes next.
type pilot struct {
	// lessons are what the reviews of earlier attempts said.
	lessons []string
	// locked is a symptom that has been measured as good. Its subject may change, and nothing else.
	locked *intent.Symptom
	// insists says that the model has just seen this page, so asking again would not help, and code does its best.
	insists bool
	// final says that the moves in hand are the last ones.
	final bool
	turns int
	// goal says that the model is after a test's goal, and so gives no symptom.
	goal bool
}

// errLostVote means that the model gave no usable reply.
var errLostVote = errors.New("no usable reply")

// steer performs the units, and whatever the model makes of them on the way.
func (p *pilot) steer(ctx context.Context, a *attempt, units []intent.Unit) error {
	var queue []move
	if len(p.lessons) == 0 {
		for _, unit := range units {
			queue = append(queue, move{Unit: unit})
		}
	}
	return p.loop(ctx, a, queue, nil)
}

// loop observes, decides and acts until the last moves are done. trouble is what has just gone wrong, if anything.
func (p *pilot) loop(ctx context.Context, a *attempt, queue []move, trouble error) error {
	for consult := len(queue) == 0; ; {
		if !consult && !p.final && p.turns == 0 {
			consult = queue[0].Assumed || triggerOf(unitsOf(queue)) <= 0
		}
		if consult {
			next, err := p.ask(ctx, a, queue, trouble)
			if errors.Is(err, errLostVote) {
				return p.carryOn(ctx, a, queue, trouble)
			} else if err != nil {
				return err
			}
			queue, trouble = next, nil
		}
		if len(queue) > 0 {
			if trouble = p.perform(ctx, a, queue); trouble == nil {
				queue = queue[1:]
			} else if reasonOf(trouble) != script.StepFailed && reasonOf(trouble) != script.NeedsInfo {
				return trouble
			}
		}
		if trouble == nil && ((len(queue) == 0 && p.final) || a.threw()) {
			return nil
		}
		consult, p.insists = trouble != nil || len(queue) == 0, false
	}
}

func unitsOf(moves []move) (units []intent.Unit) {
	for _, m := range moves {
		units = append(units, m.Unit)
	}
	return units
}

// perform does the first move of the queue. A step that fails is left out of the script.
func (p *pilot) perform(ctx context.Context, a *attempt, queue []move) error {
	m, units := queue[0], unitsOf(queue)
	a.pin, a.pinTo, a.pinAt, a.pinToAt = m.ref, m.toRef, percent(m.At), percent(m.ToAt)
	if m.ref != "" {
		m.Target = cmp.Or(m.Target, "it")
	}
	err := a.do(ctx, m.Unit, following(units, 0), p.final && a.trigger == 0 && triggerOf(units) == 0)
	if n := len(a.results); n > 0 && n == len(a.steps) && a.results[n-1].Outcome == script.Failed && reasonOf(err) == script.StepFailed {
		a.forget(n - 1)
	}
	if err != nil {
		a.trigger = 0
		return fmt.Errorf("%s: %w", m.String(), err)
	}
	return nil
}

func percent(at []int) *script.Point {
	if len(at) != 2 {
		return nil
	}
	fraction := func(n int) float64 { return min(max(float64(n), 1), 99) / 100 }
	return &script.Point{X: fraction(at[0]), Y: fraction(at[1])}
}

// carryOn finishes the attempt by code alone, once the model has dropped out.
func (p *pilot) carryOn(ctx context.Context, a *attempt, queue []move, trouble error) error {
	a.pilot = nil
	if len(queue) == 0 && p.turns > 1 && !p.final {
		return cmp.Or(trouble, error(stopf(script.Budget, "the model gave no further step")))
	}
	return a.doAll(ctx, unitsOf(queue))
}

// ask shows the model the page, and returns the moves that it proposes.
func (p *pilot) ask(ctx context.Context, a *attempt, queue []move, trouble error) ([]move, error) {
	if p.turns++; p.turns > maxTurns {
		return nil, cmp.Or(trouble, error(stopf(script.StepFailed, "the model did not get to the symptom in %d turns", maxTurns)))
	}
	a.unit = intent.Unit{}
	if err := a.followWindow(ctx); err != nil {
		return nil, err
	}
	if err := a.look(ctx); err != nil {
		return nil, err
	}
	view, indexes := a.view(p.lessons)
	for _, m := range queue {
		view.Plan = append(view.Plan, m.String())
	}
	if trouble != nil {
		view.Trouble = trouble.Error()
	}
	if p.locked != nil {
		view.Symptom, view.Locked = p.locked.String(), true
	} else if len(p.lessons) > 0 && p.turns == 1 {
		view.Symptom = "" // the lessons have later ones than the first reading's
	}
	var reply turn
	if err := p.decide(ctx, a, view, trouble != nil && p.turns > 1, &reply); err != nil {
		return nil, cmp.Or(ctx.Err(), errLostVote)
	}
	if reply.Unable != "" && len(reply.Steps) == 0 {
		why := stopf(script.NeedsInfo, "the model saw no way to go on from here")
		why.ask, why.about = askVerbatim, reply.Unable
		return nil, why
	}
	refOf := func(number int) script.Ref {
		if number < 1 || number > len(indexes) {
			return ""
		}
		return a.snap.Elements[indexes[number-1]].Ref
	}
	for i := range reply.Steps {
		m := &reply.Steps[i]
		if m.ref, m.toRef = refOf(m.Element), refOf(m.ToElement); m.Valid() != nil {
			return nil, errLostVote
		}
	}
	if p.goal {
		p.final = reply.reached
	} else if p.final = reply.Symptom != nil && reply.Symptom.Valid() == nil; p.final {
		p.adopt(a, *reply.Symptom, refOf(reply.SymptomElement))
		if len(reply.Steps) == 0 {
			a.unmeasured = true
		}
	} else if len(reply.Steps) == 0 {
		return nil, errLostVote
	}
	p.insists = true
	return slices.DeleteFunc(reply.Steps, func(m move) bool { return m.Role == intent.Control }), nil
}

// adopt makes the model's symptom the attempt's own.
func (p *pilot) adopt(a *attempt, symptom intent.Symptom, pin script.Ref) {
	if p.locked != nil {
		subject := symptom
		symptom = *p.locked
		symptom.Subject, symptom.Context = subject.Subject, subject.Context
	}
	if len(a.reading.Symptoms) > 0 && !strings.Contains(letters(a.report), cmp.Or(letters(symptom.Source), "\x00")) {
		symptom.Source = a.reading.Symptoms[0].Source
	}
	a.watch([]intent.Symptom{symptom})
	a.watchers[0].pin = pin
}
