package question

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/prompts"
	"github.com/repro-project/repro/script"
)

// Complaint asks which quoted text some lines are about, and whether it is wrongly shown or missing.
type Complaint struct {
	Lines string
	intent.Complaint
}

func parseComplaint(line string) (Complaint, error) {
	marks := stepMark.FindAllStringSubmatch(line, -1)
	if len(marks) != 1 || !slices.Contains([]string{"shown", "missing", "other"}, marks[0][1]) {
		return Complaint{}, errors.New("a complaint has one mark: [shown TEXT], [missing TEXT] or [other TEXT]")
	}
	return Complaint{strings.Replace(line, marks[0][0], marks[0][2], 1), intent.Complaint{Text: marks[0][2], Trouble: marks[0][1]}}, nil
}

// Job implements Question.
func (Complaint) Job() prompts.Job { return prompts.Reading }

// ForStrong implements Question.
func (Complaint) ForStrong() bool { return false }

// Put implements Question. With "other" a run makes no use of the text, so any will do.
func (q Complaint) Put(ctx context.Context, model prompts.Model) bool {
	got, ok := intent.AskComplaint(ctx, model, q.Lines)
	return ok && got.Trouble == q.Trouble && (q.Trouble == "other" || Bare(got.Text) == Bare(q.Text))
}

// ByCode implements Question.
func (q Complaint) ByCode() bool {
	trouble := "other"
	for _, s := range slices.Backward(intent.Parse(q.Lines).Symptoms) {
		about := strings.Contains(Bare(s.Literal+s.Subject+s.Value), Bare(q.Text))
		switch {
		case about && (s.Property == script.Visible && s.Value == "false" || s.Bad == intent.Lacks):
			trouble = "missing"
		case showsText(s, q.Text) || about && s.Property == script.Visible:
			trouble = "shown"
		}
	}
	return trouble == q.Trouble
}

func (q Complaint) answer() any { return q.Complaint }
