package plan

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// bindAtEnd gives a watcher its subject once the steps are done, in the ways that need their outcome.
func (a *attempt) bindAtEnd(ctx context.Context, w *watcher) error {
	switch {
	case w.elementless():
		return nil
	case w.Bad == intent.Repeated:
		return a.bindRepeated(ctx, w)
	case w.Bad == intent.Returned && w.subject == nil:
		return a.bindRemoved(ctx, w)
	}
	// What should go away, or is compared with its old self, is the element from before the trigger.
	settled := w.subject != nil && (relative[w.Bad] != "" || w.Bad == intent.Lags || (w.Property == script.Visible && (w.Stays || w.absence())))
	if literal, trigger := a.spelled(w.Literal), a.triggerStep(w); settled && w.absence() && literal != "" && trigger > 0 && !a.predates(w, trigger) {
		// It was last seen on an earlier screen. Where it belongs on this one is unknown, so anywhere counts.
		w.subject.target, a.unmeasured = textLocator(literal), true
	}
	if settled {
		return nil
	}
	if err := a.bind(ctx, w, nil); err != nil {
		return err
	}
	if w.Property == script.Text {
		if err := a.bindByText(ctx, w); err != nil {
			return err
		}
	}
	if w.subject != nil {
		return nil
	}
	if literal := a.spelled(w.Literal); literal != "" && slices.Contains([]script.Property{script.Visible, script.Count}, w.Property) {
		w.subject = &subject{target: textLocator(literal), phrase: "the text " + quote(literal)}
		return nil
	}
	if a.typed != "" && w.Literal == "" && (w.Property == script.Overflows || w.Property == script.Lines) {
		w.Literal = intent.Typed // how a text is laid out is about the text that the steps entered
		return a.bindAtEnd(ctx, w)
	}
	if w.Subject == "" || roleNames[w.Subject] != "" {
		return nil
	}
	if m := a.vote(ctx, a.subjectQuery(w)); m.Confidence >= locate.Peers {
		if err := a.adoptMatch(ctx, w, m); err != nil {
			return err
		}
	}
	if target := kindLocator(w.Subject); w.subject == nil && w.Property == script.Visible && target != nil {
		w.subject = &subject{target: target, phrase: w.Subject}
	}
	return nil
}

// absence reports whether the symptom is that something is not there.
func (w *watcher) absence() bool {
	return w.Property == script.Visible && (w.Bad == intent.Is) == (w.Value == "false") && (w.Bad == intent.Is || w.Bad == intent.IsNot)
}

func textLocator(text string) *script.Locator {
	return &script.Locator{Text: text, Partial: true}
}

// kindSelectors find things that come and go, for a symptom whose subject never showed.
var kindSelectors = []struct {
	words []string
	css   string
}{
	{[]string{"spinner", "loader", "loading", "progress", "加载"}, `[role=progressbar], [aria-busy=true], progress, [class*=spin i], [class*=loader i], [class*=loading i]:not(:has(input, button, a))`},
	{[]string{"tooltip", "tip"}, `[role=tooltip], [class*=tooltip i]:not(a, button, [title])`},
	{[]string{"toast", "snackbar", "notification", "通知"}, `[role=alert], [role=status], [class*=toast i], [class*=snackbar i]`},
	{[]string{"dialog", "modal", "对话框", "弹窗"}, `dialog, [role=dialog], [role=alertdialog], [aria-modal=true]`},
}

func kindLocator(words string) *script.Locator {
	for _, kind := range kindSelectors {
		if slices.ContainsFunc(kind.words, func(word string) bool { return strings.Contains(strings.ToLower(words), word) }) {
			return &script.Locator{CSS: kind.css}
		}
	}
	return nil
}

// bindByText finds the subject of a wrong text by the wrong or the right wording, if the present one has neither.
func (a *attempt) bindByText(ctx context.Context, w *watcher) error {
	if w.pin != "" || (w.Bad != intent.Is && w.Bad != intent.Contains) {
		return nil
	}
	if w.subject != nil && a.snap.Index(w.subject.ref) == 0 {
		w.subject = nil // "the page shows" names no place
	}
	var showing []int
	for _, wording := range []string{a.spelled(w.Value), a.spelled(w.Expected)} {
		for _, i := range verify.Showing(a.snap, wording) {
			if strings.Contains(a.snap.Elements[i].Text, wording) {
				showing = append(showing, i)
			}
		}
	}
	if w.subject != nil && slices.ContainsFunc(showing, func(i int) bool { return a.snap.Inside(i, a.snap.Index(w.subject.ref)) }) {
		return nil
	}
	// The subject's words find a caption, and its value stands next to it.
	if w.subject != nil {
		if caption := a.snap.Index(w.subject.ref); caption >= 0 && slices.Contains(showing, caption+1) {
			return a.adopt(ctx, w, caption+1, 1, "", false)
		}
	}
	i := a.likeliest(showing, w)
	if w.subject != nil && (i < 0 || (!a.recent[a.snap.Elements[i].Ref] && w.Literal == "")) {
		return nil
	}
	if wrong := a.spelled(w.Value); i < 0 || (a.recent[a.snap.Elements[i].Ref] && !strings.Contains(strings.ToLower(a.spelled(w.Expected)), strings.ToLower(wrong))) {
		// A message that has just appeared is not there at all on a working app, so ask whether it shows.
		w.Property, w.Bad, w.Value, w.Literal, w.subject = script.Visible, intent.Is, "true", wrong, nil
		clear(w.seen)
		return a.bind(ctx, w, nil)
	}
	return a.adopt(ctx, w, i, 1, "", a.recent[a.snap.Elements[i].Ref])
}

// bindRepeated finds what the trigger brought onto the page: that which came more than once, if anything did.
func (a *attempt) bindRepeated(ctx context.Context, w *watcher) error {
	trigger := a.triggerStep(w)
	if trigger == 0 {
		return nil
	}
	before := a.before[trigger-1]
	gains := verify.Gains(before, a.snap)
	if !a.race && a.steps[trigger-1].Count < 2 && w.pin == "" {
		// With no repeated input to compare, only the report's words can say what is doubled.
		w.Property, w.Bad, w.Value = script.Duplicates, intent.MoreThan, "1"
		return a.bind(ctx, w, nil)
	}
	if len(gains) == 0 {
		return nil
	}
	worth := func(g verify.Gain) float64 {
		e := &a.snap.Elements[g.Index]
		kinds := strings.Join(locate.Kinds(e), " ")
		return float64(min(g.By, 2)) + 0.6*locate.Similarity(cmp.Or(w.Literal, w.Subject), e.Text+" "+kinds) + min(float64(len(e.Text)), 30)/100
	}
	best := slices.MaxFunc(gains, func(g, h verify.Gain) int { return cmp.Compare(worth(g), worth(h)) })
	item := best.Index
	if e := &a.snap.Elements[item]; best.By == 1 && e.Role != "dialog" && e.Role != "alertdialog" {
		// A list that has just got its first item reads like that item, and it is the item that could come twice.
		for item+1 < len(a.snap.Elements) && a.snap.Elements[item+1].Parent == item && a.snap.Elements[item+1].Text == e.Text {
			item++
		}
	}
	e := &a.snap.Elements[item]
	w.Property = script.Count
	if err := a.adopt(ctx, w, item, 1, "", true); err != nil || w.subject == nil {
		return err
	}
	w.subject.phrase = "the number of items like " + quote(e.Text)
	now, err := a.sample(ctx, w.probe(), trigger)
	if count, ok := now.Value.(float64); ok {
		w.seen[trigger] = verify.Sample{Value: max(count-float64(best.By), 0)}
	}
	return err
}

// bindRemoved finds what a step before the trigger took off the page: the thing that held that step's target.
func (a *attempt) bindRemoved(ctx context.Context, w *watcher) error {
	trigger := a.triggerStep(w)
	for n := trigger - 1; n >= 1; n-- {
		before, left := a.before[n-1], a.before[trigger-1]
		text := ""
		for i := before.Index(a.targets[n-1]); i > 0; i = before.Elements[i].Parent {
			if j := left.Index(before.Elements[i].Ref); j >= 0 && !left.Elements[j].Hidden {
				break
			}
			text = cmp.Or(firstText(before, i), text)
		}
		if text == "" {
			continue
		}
		// The same words may stand elsewhere too, so it is their number that tells.
		w.Property, w.Bad = script.Count, intent.Increased
		w.subject = &subject{target: &script.Locator{Text: text}, phrase: "the text " + quote(text)}
		a.unmeasured = true
		now, err := a.sample(ctx, w.probe(), trigger)
		if count, ok := now.Value.(float64); ok {
			w.seen[trigger] = verify.Sample{Value: count - float64(len(verify.Showing(a.snap, text))-len(verify.Showing(left, text)))}
		}
		return err
	}
	return nil
}

// firstText is the first piece of text within element i.
func firstText(snap *script.Snapshot, i int) string {
	for j := i; j < len(snap.Elements) && snap.Inside(j, i); j++ {
		if e := &snap.Elements[j]; e.OwnText && !e.Hidden && len(letters(e.Text)) > 2 {
			return e.Text
		}
	}
	return ""
}
