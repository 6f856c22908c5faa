package locate

import (
	"context"
	"slices"

	"github.com/repro-project/repro/prompts"
	"github.com/repro-project/repro/script"
)

const (
	listingLimit = 300
	// ShortlistSize is how many candidates a weak model is shown, at most.
	ShortlistSize = 5
	replyTokens   = 60
)

// Eyes show the page's pixels.
type Eyes interface {
	// Screenshot is a PNG of the viewport, one pixel to a CSS pixel.
	Screenshot(ctx context.Context) ([]byte, error)
	// ElementAt returns the element at a point of the viewport, and its box.
	ElementAt(ctx context.Context, point script.Point) (script.Ref, script.Box, error)
}

// choice is the model's answer to the choose prompt.
type choice struct {
	// Element is a line's number, or 0 for none.
	Element int `json:"element" jsonschema:"minimum=0"`
	// Look says that only the pixels can settle it.
	Look bool `json:"look"`
}

// question is the data of the choose and look prompts.
type question struct {
	Query
	Title, Listing string
}

// Find ranks, and where that is not clear asks the memory, then the model, then vision. A lost vote leaves the
// ranking as it was. The finder, its model, its memory and the eyes may each be nil.
func (f *Finder) Find(ctx context.Context, snap *script.Snapshot, q Query, eyes Eyes) Match {
	match := Rank(snap, q)
	if f == nil || match.Confidence >= Peers || len(snap.Elements) == 0 {
		return match
	}
	if c, ok := f.Memory.recall(snap, q); ok {
		return match.led(c, Clear)
	}
	if f.Model == nil {
		return match
	}
	seesWell := prompts.SeesWell(f.Model)
	if f.Model.Trust(prompts.Choosing) < prompts.Strong {
		// No strong model has said that the target is on the screen, so what is seen stays in doubt.
		if match.Confidence == Missing && seesWell && eyes != nil {
			if seen := f.look(ctx, snap, q, eyes); seen != nil {
				return match.led(*seen, Close)
			}
		}
		return f.breakTie(ctx, snap, q, match)
	}

	listing, indexes := outline(newView(snap), q.Recent, listingLimit, match.Candidates[:min(len(match.Candidates), ShortlistSize)])
	answer, voted := f.choose(ctx, question{q, snap.Title, listing}, len(indexes))
	var found *Candidate
	if voted && answer.Element > 0 {
		found = &Candidate{Index: indexes[answer.Element-1], Strategy: byModel}
	}
	if (answer.Look || !voted && match.Confidence == Missing) && eyes != nil && f.Model.Sees() {
		if seen := f.look(ctx, snap, q, eyes); seen != nil {
			found, answer.Look = seen, !seesWell
		}
	}
	switch {
	case found != nil && answer.Look:
		return match.led(*found, Close)
	case found != nil:
		f.Memory.remember(snap, q, *found)
		return match.led(*found, Clear)
	case voted && (match.Confidence == Missing || !snap.Elements[match.Candidates[0].Index].Covered):
		// The listing leaves out what is covered, so "none" says nothing about that.
		match.Confidence = Missing
	}
	return match
}

// choose asks the model for one of so many lines, and reports whether it gave a valid answer.
func (f *Finder) choose(ctx context.Context, data question, lines int) (choice, bool) {
	var answer choice
	prompt, err := prompts.Render("choose", prompts.Choosing, replyTokens, data)
	if err != nil || f.Model.Ask(ctx, prompt, &answer) != nil || answer.Element < 0 || answer.Element > lines {
		return choice{}, false
	}
	return answer, true
}

// breakTie lets a weak model choose among candidates that code cannot tell apart. Its vote is worth
// its trust times the lead that would have been clear, so it changes no confidence and overturns no real lead.
func (f *Finder) breakTie(ctx context.Context, snap *script.Snapshot, q Query, match Match) Match {
	if match.Confidence == Missing {
		return match
	}
	least := match.Candidates[0].Score - clearLead*f.Model.Trust(prompts.Choosing)
	tied := slices.DeleteFunc(slices.Clone(match.Candidates[:min(len(match.Candidates), ShortlistSize)]), func(c Candidate) bool { return c.Score <= least })
	if len(tied) < 2 {
		return match
	}
	answer, _ := f.choose(ctx, question{q, snap.Title, shortlist(snap, tied)}, len(tied))
	if answer.Element <= 1 {
		return match
	}
	return match.led(Candidate{Index: tied[answer.Element-1].Index, Strategy: byModel}, match.Confidence)
}

// led returns the match with this candidate in front.
func (m Match) led(c Candidate, confidence Confidence) Match {
	if confidence == Clear {
		c.Score = 1
	}
	if len(m.Candidates) > 0 {
		c.Score = max(c.Score, m.Candidates[0].Score)
	}
	others := slices.DeleteFunc(slices.Clone(m.Candidates), func(other Candidate) bool { return other.Index == c.Index })
	return Match{Candidates: append([]Candidate{c}, others...), Confidence: confidence}
}
