package plan

import (
	"context"

	"github.com/repro-project/repro/prompts"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// Recap tells in words how an attempt went.
type Recap struct {
	Report string
	// Done has a line for each step: its caption, "->", and what changed.
	Done []string
	// Page is the outline of the page at the end.
	Page string
	// Symptom is what was looked for, as Property of Subject.
	Symptom, Subject, Expected, Observed string
	Property                             script.Property
	// Present says that the symptom was there.
	Present bool
}

// AskFaithful puts the review's question by itself: whether an attempt did and measured what the report means.
func AskFaithful(ctx context.Context, model prompts.Model, told Recap) (bool, error) {
	view := pageView{
		Report: told.Report, Address: "/", Window: "1280x800", Page: told.Page, Done: told.Done,
		Symptom: told.Symptom, State: stateNames[verify.Good],
		Check: &checkView{
			Check:    &script.Check{Subject: told.Subject, Property: told.Property, When: script.Settled},
			Expected: told.Expected, Observed: told.Observed,
		},
	}
	if told.Present {
		view.State = stateNames[verify.Bad]
	}
	prompt, err := prompts.Render("review", prompts.Checking, replyTokens, view)
	if err != nil {
		return false, err
	}
	var opinion review
	err = model.Ask(ctx, prompt, &opinion)
	return opinion.Faithful, err
}
