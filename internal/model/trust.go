package model

import (
	"strings"

	"github.com/repro-project/repro/prompts"
)

// smallBelow is the number of parameters under which an unknown model counts as weak.
const smallBelow = 3.5e9

// Weights are those of a model's vote on each job.
type Weights map[prompts.Job]float64

var (
	strong = Weights{prompts.Reading: 0.9, prompts.Choosing: 0.9, prompts.Checking: 0.9}
	weak   = Weights{prompts.Reading: 0.3, prompts.Choosing: 0.3, prompts.Checking: 0.3}
	noise  = Weights{prompts.Reading: 0.05, prompts.Choosing: 0.05, prompts.Checking: 0.05}
)

// known has the models whose answers have been looked at, by the start of the name.
var known = map[string]Weights{
	"smollm3:3b":   {prompts.Reading: 0.4, prompts.Choosing: 0.3, prompts.Checking: 0.3},
	"smollm2:135m": noise,
	"smolvlm:256m": noise,
}

// Trust is the weight of the model's vote on a job: what the user set, else its exam's, else the table's, else by size.
func (c *Client) Trust(job prompts.Job) float64 {
	switch {
	case job == prompts.Seeing && c.vision == nil:
		return 0
	case job == prompts.Seeing && c.vision != c.text:
		return c.vision.presumed(prompts.Choosing)
	case job == prompts.Seeing:
		job = prompts.Choosing
	}
	if c.trust != nil {
		return *c.trust
	}
	if weight, ok := c.examined[job]; ok {
		return weight
	}
	return c.text.presumed(job)
}

// presumed is the weight that a model has by its name, or else by its size.
func (v *voice) presumed(job prompts.Job) float64 {
	for name, weights := range known {
		if strings.HasPrefix(strings.ToLower(v.name), name) {
			return weights[job]
		}
	}
	if v.parameters > 0 && v.parameters < smallBelow {
		return weak[job]
	}
	return strong[job]
}
