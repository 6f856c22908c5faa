package dataset

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/repro-project/repro/internal/question"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

// healed compares a script with the one that was replayed after it. Where the same step has a locator with other words,
// it asks for the element by its old ones. No page is kept, so the candidates are the script's own targets.
func healed(ctx context.Context, old, later *script.Script) (examples []Example) {
	sameStep := func(a, b script.Step) bool { return a.Action == b.Action && a.Caption == b.Caption }
	if later == nil || !slices.EqualFunc(old.Steps, later.Steps, sameStep) {
		return nil
	}
	page := &script.Snapshot{Elements: []script.Element{{Ref: "0", Parent: -1, Tag: "body"}}}
	indexes := map[[2]string]int{}
	var questions []question.Choice
	for n, step := range later.Steps {
		words, was := wordsOf(step.Target), wordsOf(old.Steps[n].Target)
		if words == "" {
			continue
		}
		key := [2]string{step.Target.Role, words}
		if indexes[key] == 0 {
			indexes[key] = len(page.Elements)
			ref := script.Ref(strconv.Itoa(len(page.Elements)))
			page.Elements = append(page.Elements, script.Element{Ref: ref, Tag: "div", Role: step.Target.Role, Name: words, Clickable: true})
		}
		if was != "" && was != words {
			questions = append(questions, question.Choice{Page: page, Query: locate.Query{Target: was, Sentence: step.Source}, Element: indexes[key]})
		}
	}
	for _, q := range questions {
		if prompt, reply, err := question.Render(ctx, q); err == nil {
			examples = append(examples, newExample(prompt, reply, Healed))
		}
	}
	return examples
}

func wordsOf(target *script.Locator) string {
	if target == nil {
		return ""
	}
	return cmp.Or(target.Name, target.Label, target.Placeholder, target.Title, target.Text)
}
