package plan

import (
	"context"
	"errors"
	"slices"

	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// froze reports whether a failure is the very freeze that a check is about.
func froze(failure error, check *script.Check) bool {
	return errors.Is(failure, script.ErrFrozen) && check != nil && check.Property == script.LongestStall
}

// judgeFreeze judges a run whose page has stopped answering, from the timeline alone. The step that the page
// never returned from was sent, and so is done. A freeze before the trigger is not the one reported.
func (x *executor) judgeFreeze(ctx context.Context, failure error, check *script.Check, seen verify.Observations) (verify.Judgement, error) {
	if len(x.results) < check.Trigger {
		return verify.Judgement{}, failure
	}
	sample, err := x.sampleCheck(ctx, check)
	seen.Window = append(seen.Window, sample)
	if n := len(x.results); n > 0 && x.sent.After(x.results[n-1].Started) {
		x.results[n-1].Outcome, x.results[n-1].Detail = script.Done, ""
	}
	return verify.Judge(check, seen), err
}

// despiteFreeze binds the check of a report about a freeze, when the page froze before the attempt could.
func (a *attempt) despiteFreeze(ctx context.Context, failure error, sc *script.Script) (verify.Judgement, error) {
	i := slices.IndexFunc(a.watchers, func(w *watcher) bool { return w.Property == script.LongestStall })
	if i < 0 {
		return verify.Judgement{}, failure
	}
	sc.Check, a.symptom = a.checkFor(a.watchers[i]), a.watchers[i].Symptom
	if sc.Check == nil {
		return verify.Judgement{}, failure
	}
	a.evident = true // no wrong step hangs a working app
	return a.judgeFreeze(ctx, failure, sc.Check, verify.Observations{Before: a.watchers[i].seen})
}
