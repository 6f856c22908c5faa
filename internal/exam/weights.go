package exam

import (
	"fmt"
	"math"

	"github.com/repro-project/repro/prompts"
)

const (
	leastWeight = 0.05
	mostWeight  = 0.9
	// mostWeak keeps a vote under prompts.Strong.
	mostWeak = 0.55
	// passMark is the share of a job that a strong model gets right, and hardMark its share of the hard questions.
	passMark = 0.8
	hardMark = 0.65
	// uselessBelow is the score under which a model's votes cost more time than they are worth.
	uselessBelow = 0.3
	slowSeconds  = 5
)

// byChance is the share of a job that guessing gets right.
var byChance = map[prompts.Job]float64{prompts.Choosing: 0.15, prompts.Checking: 0.5}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

func (m *Marks) passes() bool {
	return share(m.Right, m.Questions) >= passMark && share(m.HardRight, m.Hard) >= hardMark && m.Right >= m.Code
}

// conclude works out the score, the weights and the advice from the marks.
func (r *Result) conclude() {
	right, strong := 0, true
	for _, marks := range r.Jobs {
		right, strong = right+marks.Right, strong && marks.passes()
	}
	r.Score = share(right, r.Questions)
	for job, marks := range r.Jobs {
		weight := math.Round(100*(share(marks.Right, marks.Questions)-byChance[job])/(1-byChance[job])) / 100
		// A strong reader also steers the browser and reviews the attempts, so it has to pass every job.
		if strong || marks.passes() && job != prompts.Reading {
			marks.Weight = min(max(weight, prompts.Strong), mostWeight)
		} else {
			marks.Weight = min(max(weight, leastWeight), mostWeak)
		}
	}
	// Only in choosing does the size of a weight matter. In the other jobs it is strong or it is not.
	r.Trust = r.Jobs[prompts.Choosing].Weight
	switch {
	case strong:
		r.Advice = "Good enough to lead: it will read whole reports, steer the browser and review the attempts."
	case r.Trust >= prompts.Strong:
		r.Trust = mostWeak
		r.Advice = "Good at finding elements, so it will be shown whole pages. Code will go on reading the reports."
	case r.Score < uselessBelow:
		r.Advice = "Too weak to help. Use a larger model, tune this one (see `repro dataset`), or save its time with --model none."
	default:
		r.Advice = "Good enough to help: it will vote on sentences that code cannot read, and on close calls. It takes a larger model to lead."
	}
	if each := r.Seconds / float64(r.Questions); each > slowSeconds {
		r.Advice += fmt.Sprintf(" At %.0f s a question it is slow here; a GPU or a tuned small model would be quicker.", each)
	}
}

// Weights are those that the model's vote has earned.
func (r *Result) Weights() map[prompts.Job]float64 {
	weights := map[prompts.Job]float64{}
	for job, marks := range r.Jobs {
		weights[job] = marks.Weight
	}
	return weights
}
