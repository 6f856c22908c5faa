// Package question holds labelled questions for a model, and reads them from a compact notation.
// Each is put by the code that puts it in a run, so the exam and the training data cannot drift from the real prompts.
package question

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/repro-project/repro/prompts"
)

// Question is something to ask a model, with its right answer.
type Question interface {
	Job() prompts.Job
	// ForStrong reports whether a run asks this only of a model whose vote counts for more than code's.
	ForStrong() bool
	// Put asks a model, and reports whether it was right.
	Put(ctx context.Context, model prompts.Model) bool
	// ByCode reports whether code alone is right.
	ByCode() bool
	// answer is the right reply, in any type that has the reply's JSON.
	answer() any
}

// Render returns a question's prompt and its right reply, spelt as the reply's real type spells it.
func Render(ctx context.Context, q Question) (prompts.Prompt, string, error) {
	key := &answerKey{answer: q.answer()}
	if !q.Put(ctx, key) {
		return key.prompt, "", fmt.Errorf("the answer %s is not accepted for %q", key.reply, key.prompt.User)
	}
	return key.prompt, key.reply, nil
}

// answerKey stands in for a model, to learn the prompt.
type answerKey struct {
	answer any
	prompt prompts.Prompt
	reply  string
}

func (*answerKey) Trust(prompts.Job) float64 { return 1 }
func (*answerKey) Sees() bool                { return false }

func (k *answerKey) Ask(_ context.Context, prompt prompts.Prompt, reply any) error {
	text, err := json.Marshal(k.answer)
	if err = errors.Join(err, json.Unmarshal(text, reply)); err != nil {
		return err
	}
	k.prompt = prompt
	k.reply, err = Compact(reply)
	return err
}

// Compact spells a reply as a model is taught to: on one line, with no needless escapes.
func Compact(reply any) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(reply)
	return strings.TrimSpace(text.String()), err
}

// Set is the content of a folder of questions. Each type's parser has the notation of its file.
type Set struct {
	Sentences  []Sentences
	Complaints []Complaint
	Reports    []Report
	Pages      []*Page
	Attempts   []Attempt
}

// Load reads a folder of questions.
func Load(files fs.FS, folder string) (*Set, error) {
	set := &Set{}
	var errs []error
	read := func(name string, add func(line string) error) {
		text, err := fs.ReadFile(files, folder+"/"+name)
		errs = append(errs, err)
		for n, line := range strings.Split(string(text), "\n") {
			if line = strings.TrimRight(line, "\r "); line == "" {
				continue
			}
			if err := add(line); err != nil {
				errs = append(errs, fmt.Errorf("%s:%d: %w", name, n+1, err))
			}
		}
	}
	read("sentences.txt", into(&set.Sentences, parseSentences))
	read("complaints.txt", into(&set.Complaints, parseComplaint))
	read("reports.txt", into(&set.Reports, parseReport))
	read("attempts.txt", into(&set.Attempts, parseAttempt))
	read("pages.txt", set.addPageLine)
	return set, errors.Join(errs...)
}

func into[T any](list *[]T, parse func(string) (T, error)) func(string) error {
	return func(line string) error {
		item, err := parse(line)
		*list = append(*list, item)
		return err
	}
}

// All returns questions of one kind as a list that can hold any.
func All[Q Question](list []Q) []Question {
	all := make([]Question, len(list))
	for n, q := range list {
		all[n] = q
	}
	return all
}
