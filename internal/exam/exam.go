// Package exam measures a model on built-in questions, and turns its marks into the weights of its vote.
package exam

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/repro-project/repro/internal/question"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/prompts"
)

//go:embed paper
var paper embed.FS

// Jobs are those that the exam marks, in order.
var Jobs = []prompts.Job{prompts.Reading, prompts.Choosing, prompts.Checking}

// Questions returns the exam. Questions of one prompt come together, so that a server can reuse its start.
func Questions() ([]question.Question, error) {
	set, err := question.Load(paper, "paper")
	if err != nil {
		return nil, err
	}
	var choices []question.Choice
	random := rand.New(rand.NewPCG(1, 1))
	for _, page := range set.Pages {
		layout := page.Lay()
		for _, choice := range layout.Choices {
			// A shortlist is the answer among its neighbours. Code's own would change whenever the ranking did.
			if !choice.ForStrong() {
				start := slices.Index(layout.Leaves, choice.Element) - random.IntN(locate.ShortlistSize)
				choice.Among = slices.Clone(layout.Leaves[min(max(start, 0), len(layout.Leaves)-locate.ShortlistSize):][:locate.ShortlistSize])
			}
			choices = append(choices, choice)
		}
	}
	return slices.Concat(question.All(set.Sentences), question.All(set.Complaints), question.All(set.Reports), question.All(choices), question.All(set.Attempts)), nil
}

// Marks are a model's results on one job.
type Marks struct {
	Questions int `json:"questions"`
	Right     int `json:"right"`
	// Code is how many code alone gets right.
	Code int `json:"code"`
	// Hard counts the questions that a run puts only to a strong model.
	Hard      int     `json:"hard"`
	HardRight int     `json:"hard_right"`
	Weight    float64 `json:"weight"`
}

// Result is a finished exam.
type Result struct {
	// Score is the share of right answers.
	Score float64 `json:"score"`
	// Seconds is the time for all the questions, with the model loaded already.
	Seconds   float64                `json:"seconds"`
	Questions int                    `json:"questions"`
	Jobs      map[prompts.Job]*Marks `json:"jobs"`
	// Lost counts the replies that were invalid, cut off or late. They are wrong answers.
	Lost int `json:"lost"`
	// Trust is the one number for --trust that comes nearest to the weights.
	Trust  float64 `json:"trust"`
	Advice string  `json:"advice"`
}

// watched keeps the errors that the layers take for lost votes.
type watched struct {
	prompts.Model
	errs []error
}

func (w *watched) Ask(ctx context.Context, prompt prompts.Prompt, reply any) error {
	err := w.Model.Ask(ctx, prompt, reply)
	if err != nil {
		w.errs = append(w.errs, err)
	}
	return err
}

// Sit puts the exam to a model. It fails, and so sets no weights, if the server stops answering:
// outage reports whether an error from the model is of that kind.
func Sit(ctx context.Context, model prompts.Model, outage func(error) bool, progress func(done, total int)) (*Result, error) {
	questions, err := Questions()
	if err != nil {
		return nil, err
	}
	// The first question loads the model, which is no part of its speed.
	warmUp, err := prompts.Render("doctor", prompts.Reading, 1, nil)
	if err != nil {
		return nil, err
	}
	if err := model.Ask(ctx, warmUp, &struct{}{}); outage(err) {
		return nil, cmp.Or(ctx.Err(), err)
	}
	result := &Result{Questions: len(questions), Jobs: map[prompts.Job]*Marks{}}
	for _, job := range Jobs {
		result.Jobs[job] = &Marks{}
	}
	candidate := &watched{Model: model}
	for n, q := range questions {
		progress(n, len(questions))
		started := time.Now()
		right := q.Put(ctx, candidate)
		result.Seconds += time.Since(started).Seconds()
		if err := errors.Join(candidate.errs[result.Lost:]...); ctx.Err() != nil || outage(err) {
			return nil, cmp.Or(ctx.Err(), fmt.Errorf("question %d of %d: %w", n+1, len(questions), err))
		}
		result.Lost = len(candidate.errs)
		result.Jobs[q.Job()].add(q, right)
	}
	progress(len(questions), len(questions))
	result.conclude()
	return result, nil
}

func (m *Marks) add(q question.Question, right bool) {
	for counter, applies := range map[*int]bool{
		&m.Questions: true, &m.Right: right, &m.Code: q.ByCode(), &m.Hard: q.ForStrong(), &m.HardRight: q.ForStrong() && right,
	} {
		if applies {
			*counter++
		}
	}
}
