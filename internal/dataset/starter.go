package dataset

import (
	"context"
	"embed"
	"math/rand/v2"
	"slices"

	"github.com/repro-project/repro/internal/question"
)

//go:embed starter
var starter embed.FS

// DefaultRounds makes a set that the recipe gets through on two cores.
const DefaultRounds = 4

// Starter returns the built-in examples: every written one, and then so many rounds of their recombinations.
// The same arguments give the same examples.
func Starter(ctx context.Context, rounds int) ([]Example, error) {
	set, err := question.Load(starter, "starter")
	if err != nil {
		return nil, err
	}
	m := newMixer(set)
	questions := slices.Concat(question.All(set.Sentences), question.All(set.Complaints), question.All(set.Reports), question.All(set.Attempts))
	for _, page := range set.Pages {
		questions = append(questions, m.written(page)...)
	}
	written := len(questions)
	for range rounds {
		questions = slices.Concat(questions, m.sentences(), m.complaints(), m.reports(), m.attempts(), m.choices())
	}
	var examples []Example
	for n, q := range questions {
		prompt, reply, err := question.Render(ctx, q)
		if err != nil {
			return nil, err
		}
		source := Written
		if n >= written {
			source = Recombined
		}
		examples = append(examples, newExample(prompt, reply, source))
	}
	return Distinct(examples), nil
}

// mixer makes new questions from the parts of written ones, so that a model learns to copy and compare, and not the texts.
type mixer struct {
	*question.Set
	random *rand.Rand
	// targets and values are those of the written steps, by their pool.
	targets, values map[pool][]string
}

func pick[T any](m *mixer, list []T) T { return list[m.random.IntN(len(list))] }

func shuffled[T any](m *mixer, list []T) []T {
	list = slices.Clone(list)
	m.random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}

func (m *mixer) oneIn(n int) bool { return m.random.IntN(n) == 0 }
