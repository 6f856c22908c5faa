package plan

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/prompts"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// consult asks the model one question about the attempt. With picture, it is shown the window too, if it sees well.
func (a *attempt) consult(ctx context.Context, name string, job prompts.Job, view pageView, picture bool, reply any) error {
	prompt, err := prompts.Render(name, job, replyTokens, view)
	if err != nil {
		return err
	}
	if picture && prompts.SeesWell(a.Model) {
		if shot, err := a.page.Screenshot(ctx); err == nil {
			prompt.Images = [][]byte{shot}
		}
	}
	return a.Model.Ask(ctx, prompt, reply)
}

// pageView is what the prompts show of an attempt.
type pageView struct {
	Report, Address, Title, Window, Page string
	Lessons, Done, Plan, Errors          []string
	Symptom, Trouble                     string
	Locked                               bool
	// The rest is for the review.
	Check  *checkView
	Doubts []string
	State  string
	Sweeps bool
}

// checkView shows a reviewer what a check really measured, which may not be what its words say.
type checkView struct {
	*script.Check
	verify.Judgement
	// Matches are the elements that its locator finds now, and Earlier its values before each step.
	Matches, Earlier []string
}

func (a *attempt) viewCheck(ctx context.Context, check *script.Check, judgement verify.Judgement) *checkView {
	view := &checkView{Check: check, Judgement: judgement}
	if check.Target != nil {
		refs, _ := a.page.Resolve(ctx, check.Target)
		for _, ref := range refs[:min(len(refs), changeItems)] {
			if i := a.snap.Index(ref); i >= 0 {
				box := a.snap.Elements[i].Box
				view.Matches = append(view.Matches, fmt.Sprintf("%s at %.0f,%.0f size %.0fx%.0f", locate.Line(a.snap, i), box.X, box.Y, box.Width, box.Height))
			}
		}
	}
	for n := range len(a.steps) + 1 {
		if sample, measured := a.watchers[0].seen[n]; measured && sample.Value != nil && check.Property != script.Content {
			view.Earlier = append(view.Earlier, fmt.Sprintf("before step %d: %s", n, quote(fmt.Sprint(sample.Value))))
		}
	}
	return view
}

// view describes the attempt so far. indexes are those of the elements that the page's numbers stand for.
func (a *attempt) view(lessons []string) (view pageView, indexes []int) {
	report := []rune(a.report)
	view = pageView{
		Report: string(report[:min(len(report), reportRunes)]), Address: withinOrigin(a.snap.URL), Title: a.snap.Title, Lessons: lessons,
		Window: fmt.Sprintf("%.0fx%.0f", a.snap.Width, a.snap.Height),
	}
	view.Page, indexes = locate.Listing(a.snap, a.recent, listingLines)
	for i, step := range a.steps {
		after := a.snap
		if i+1 < len(a.before) {
			after = a.before[i+1]
		}
		view.Done = append(view.Done, step.Caption+" -> "+cmp.Or(a.results[i].Detail, changes(a.before[i], after)))
	}
	timeline := a.page.Timeline()
	timeline.Events = slices.DeleteFunc(timeline.Events, func(e script.Event) bool {
		return e.Kind == script.Console && (e.Level != "error" || !strings.Contains(e.Text, "Error"))
	})
	for _, text := range verify.Texts(timeline, script.Exception, script.Console, script.Dialog) {
		view.Errors = append(view.Errors, quote(text))
	}
	view.Errors = view.Errors[:min(len(view.Errors), changeItems)]
	if len(a.watchers) > 0 {
		view.Symptom = a.watchers[0].String()
	}
	return view, indexes
}

// withinOrigin leaves out the host and port, which differ from run to run and would defeat a cache of replies.
func withinOrigin(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	u.Scheme, u.Host, u.User = "", "", nil
	return u.String()
}

// changes says in a line what differs between two views of the page.
func changes(before, after *script.Snapshot) string {
	var parts []string
	if before.URL != after.URL {
		parts = append(parts, "now at "+withinOrigin(after.URL))
	}
	for _, side := range []struct {
		verb      string
		in, notIn *script.Snapshot
	}{{"shows", after, before}, {"no longer shows", before, after}} {
		if texts := onlyIn(side.in, side.notIn); len(texts) > 0 {
			parts = append(parts, side.verb+" "+strings.Join(texts, ", "))
		}
	}
	return cmp.Or(strings.Join(parts, "; "), "no text changed")
}

// onlyIn lists the first few texts that one view shows more often than the other.
func onlyIn(in, notIn *script.Snapshot) (texts []string) {
	counts := map[string]int{}
	for i := range notIn.Elements {
		if e := &notIn.Elements[i]; e.OwnText && !e.Hidden {
			counts[e.Text]++
		}
	}
	for i := range in.Elements {
		if e := &in.Elements[i]; e.OwnText && !e.Hidden {
			if counts[e.Text]--; counts[e.Text] < 0 {
				texts = append(texts, quote(e.Text))
			}
		}
	}
	if len(texts) > changeItems {
		return append(texts[:changeItems], "…")
	}
	return texts
}
