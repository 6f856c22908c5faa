// Package dataset makes training examples for a model: from a built-in starter set, and from runs that proved right.
package dataset

import (
	"bufio"
	"encoding/json"
	"io"
	"slices"

	"github.com/repro-project/repro/prompts"
)

// Source says where an example comes from.
type Source string

// The sources.
const (
	Written    Source = "starter"
	Recombined Source = "recombined"
	Confirmed  Source = "run"
	Healed     Source = "heal"
	Corrected  Source = "correction"
)

// Message is one turn of a chat.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// Example is a line of the data set: a system message, a question and its right reply.
type Example struct {
	Messages [3]Message `json:"messages"`
	// Question is the name of the prompt.
	Question string `json:"question"`
	Source   Source `json:"source"`
}

func newExample(prompt prompts.Prompt, reply string, source Source) Example {
	return Example{[3]Message{{"system", prompt.ForTuned().System}, {"user", prompt.User}, {"assistant", reply}}, prompt.Name, source}
}

// Distinct keeps the first example of each question.
func Distinct(examples []Example) []Example {
	seen := map[[2]Message]bool{}
	return slices.DeleteFunc(examples, func(e Example) bool {
		asked := [2]Message(e.Messages[:2])
		repeated := seen[asked]
		seen[asked] = true
		return repeated
	})
}

// Write writes the examples as JSON Lines.
func Write(w io.Writer, examples []Example) error {
	buffered := bufio.NewWriter(w)
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	for _, example := range examples {
		if err := encoder.Encode(example); err != nil {
			return err
		}
	}
	return buffered.Flush()
}
