package plan

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"time"

	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/prompts"
	"github.com/repro-project/repro/script"
)

const (
	// maxOptions is how many candidates of an open choice are ever tried.
	maxOptions = 3
	// hurryWait is how long the target of a timed step may take to appear.
	hurryWait = 2 * time.Second
	// lateHorizon is the longest timer that is waited out for a target that is not there.
	lateHorizon = 5 * time.Second
)

// found is an element chosen as a target.
type found struct {
	script.Element
	index     int
	phrase    string
	strategy  string
	runnersUp []string
	at        *script.Point
	assumed   bool
}

// notFound is the stop for a target that is not on the page, or that only the pilot may choose.
type notFound struct{ *stop }

func (n *notFound) Unwrap() error { return n.stop }

// query describes the current unit's own target.
func (a *attempt) query(purpose locate.Purpose) locate.Query {
	return a.queryFor(a.unit.Target, a.unit.Context, purpose)
}

func (a *attempt) queryFor(target, within string, purpose locate.Purpose) locate.Query {
	return locate.Query{Target: target, Context: within, Purpose: purpose, Sentence: a.unit.Source, Mentions: a.reading.Mentions}
}

// located completes a query with what the steps so far have done.
func (a *attempt) located(q locate.Query) locate.Query {
	q.Recent, q.Last = a.recent, a.lastTarget()
	return q
}

func (a *attempt) rank(q locate.Query) locate.Match {
	return a.staged(q, locate.Rank(a.snap, a.located(q)))
}

func (a *attempt) lastTarget() script.Ref {
	for _, ref := range slices.Backward(a.targets) {
		if ref != "" {
			return ref
		}
	}
	return ""
}

// element makes a target of the snapshot's element i.
func (a *attempt) element(i int, strategy string) *found {
	return &found{Element: a.snap.Elements[i], index: i, phrase: locate.Phrase(a.snap, i), strategy: strategy}
}

// candidate makes a target of a match's nth candidate.
func (a *attempt) candidate(m locate.Match, n int) *found {
	chosen := m.Candidates[n]
	f := a.element(chosen.Index, chosen.Strategy)
	f.at, f.runnersUp = chosen.At, a.phrases(slices.Delete(slices.Clone(m.Candidates), n, n+1))
	return f
}

func (a *attempt) phrases(candidates []locate.Candidate) (phrases []string) {
	for _, c := range candidates[:min(len(candidates), maxOptions)] {
		phrases = append(phrases, locate.Phrase(a.snap, c.Index))
	}
	return phrases
}

// ready reports whether a match has at least that confidence, and its leader can be used as it is.
func (a *attempt) ready(m locate.Match, least locate.Confidence) bool {
	if m.Confidence < least || len(m.Candidates) == 0 {
		return false
	}
	e := &a.snap.Elements[m.Candidates[0].Index]
	return !e.Hidden && !e.Covered
}

// pinned takes the element that the pilot chose, if it is still there.
func (a *attempt) pinned(ref *script.Ref) *found {
	i := a.snap.Index(*ref)
	if *ref = ""; i < 0 {
		return nil
	}
	f := a.element(i, "model")
	if a.pilot == nil {
		f.strategy = "structure"
	}
	f.at, a.pinAt = a.pinAt, nil
	return f
}

// find gives the element that a query means, revealing it first if need be.
func (a *attempt) find(ctx context.Context, q locate.Query) (*found, error) {
	if err := a.look(ctx); err != nil {
		return nil, err
	}
	if f := a.pinned(&a.pin); f != nil {
		return a.unveil(ctx, f)
	}
	m, err := a.await(ctx, q)
	switch {
	case err != nil:
		return nil, err
	case a.ready(m, locate.Clear):
		return a.candidate(m, 0), nil
	case a.pilot != nil && !a.pilot.insists:
		return nil, a.missing(q, m)
	case a.ready(m, locate.Peers):
		return a.amongPeers(m), nil
	case m.Confidence >= locate.Peers && a.snap.Elements[m.Candidates[0].Index].Hidden:
		if f, err := a.unveil(ctx, a.amongPeers(m)); reasonOf(err) != script.StepFailed {
			return f, err
		}
	}
	return a.findUnclear(ctx, q)
}

// await ranks the page, and gives a target that is not there yet the time that it may need.
func (a *attempt) await(ctx context.Context, q locate.Query) (locate.Match, error) {
	m := a.rank(q)
	if a.ready(m, locate.Peers) {
		return m, nil
	}
	var limit time.Duration
	if a.hurry {
		limit = hurryWait
	} else if err := a.page.Settle(ctx, lateHorizon, lateHorizon); err != nil {
		return m, err
	}
	_, err := poll(ctx, limit, func() (bool, error) {
		a.stale = true
		if err := a.look(ctx); err != nil {
			return false, err
		}
		m = a.rank(q)
		return a.ready(m, locate.Peers), nil
	})
	return m, err
}

// amongPeers chooses one of several elements that the report does not tell apart.
func (a *attempt) amongPeers(m locate.Match) *found {
	if m.Confidence == locate.Clear {
		return a.candidate(m, 0)
	}
	f := a.candidate(m, a.choices.pick(min(len(m.Candidates), 2)))
	f.assumed = true
	a.guess("the report does not say which to use, and %s was taken", f.phrase)
	return f
}

// findUnclear handles a target that ranking alone does not settle: a vote, a partial match, or a search.
func (a *attempt) findUnclear(ctx context.Context, q locate.Query) (*found, error) {
	if entered, err := a.logInIfAsked(ctx); err != nil {
		return nil, err
	} else if entered {
		return a.find(ctx, q)
	}
	if err := a.look(ctx); err != nil {
		return nil, err
	}
	if shown, err := a.scrollFor(ctx, q, true); err != nil {
		return nil, err
	} else if shown {
		return a.amongPeers(a.rank(q)), nil
	}
	m := a.vote(ctx, q)
	if a.ready(m, locate.Peers) {
		return a.amongPeers(m), nil
	}
	missing := a.missing(q, m)
	if f := a.oneOfThose(q); f != nil {
		return f, nil
	}
	if f := a.ownPart(m); f != nil {
		return a.unveil(ctx, f)
	}
	if f := a.closeCall(q, m); f != nil {
		return f, nil
	}
	revealed, err := a.search(ctx, q, searchDepth)
	if err != nil {
		return nil, err
	}
	if !revealed {
		return nil, missing
	}
	if m = a.rank(q); m.Confidence == locate.Close {
		m.Candidates = m.Candidates[:1]
	}
	return a.amongPeers(m), nil
}

var bareVerb = regexp.MustCompile(`^[a-z]+$`)

// isSynonym reports whether a button with no rival does what a verb says in another word, as Execute does for "run".
func (a *attempt) isSynonym(q locate.Query, m locate.Match) bool {
	return a.ready(m, locate.Close) && bareVerb.MatchString(q.Target) && a.snap.Elements[m.Candidates[0].Index].Role == "button" &&
		m.Candidates[0].Score >= synonymFit && (len(m.Candidates) == 1 || m.Candidates[1].Score < 0.75*synonymFit)
}

// vote ranks with the model's help. A weak model never displaces code's own first choice: it is asked
// once that has led nowhere, and names the runner-up.
func (a *attempt) vote(ctx context.Context, q locate.Query) locate.Match {
	if a.Model == nil || a.Model.Trust(prompts.Choosing) >= prompts.Strong {
		return a.Finder.Find(ctx, a.snap, a.located(q), a.page)
	}
	own := a.rank(q)
	if own.Confidence == locate.Missing && a.Model.Sees() {
		return a.Finder.Find(ctx, a.snap, a.located(q), a.page) // code has no first choice, and a vision model may
	}
	if a.choices.at != a.choices.met+1 {
		return own
	}
	m := a.Finder.Find(ctx, a.snap, a.located(q), a.page)
	if m.Confidence == locate.Close && m.Candidates[0].Index != own.Candidates[0].Index {
		m.Candidates[0], m.Candidates[1] = m.Candidates[1], m.Candidates[0]
	}
	return m
}

const (
	// fullFit is the score from which a candidate has all that the words say, though another may too.
	fullFit = 0.8
	// soleFieldFit is enough for a field with no rival, whose label says a little more than the report does.
	soleFieldFit = 0.65
	synonymFit   = 0.7
)

// closeCall takes a candidate that does not clearly lead. The attempts after the first take the runner-up,
// or give nil so that the page is searched: the former first, if the runner-up fits fully.
func (a *attempt) closeCall(q locate.Query, m locate.Match) *found {
	if !a.ready(m, locate.Close) {
		return nil
	}
	if lead := m.Candidates[0].Score; q.Purpose == locate.ToType && lead >= soleFieldFit && (len(m.Candidates) == 1 || m.Candidates[1].Score < lead/2) {
		return a.candidate(m, 0)
	}
	if a.isSynonym(q, m) {
		return a.amongPeers(locate.Match{Candidates: m.Candidates[:1]})
	}
	const search = -1
	order := []int{0, search}
	if len(m.Candidates) > 1 && !a.snap.Elements[m.Candidates[1].Index].Hidden {
		if order = []int{0, search, 1}; m.Candidates[1].Score >= fullFit {
			order = []int{0, 1, search}
		}
	}
	n := order[a.choices.pick(len(order))]
	if n == search {
		return nil
	}
	f := a.candidate(m, n)
	f.assumed = true
	note := a.doubt
	a.settledFor = a.settledFor || m.Candidates[n].Score < fullFit
	// One such choice on the way is a small risk. Several lead somewhere else.
	a.closeCalls = slices.Compact(append(a.closeCalls, q.Target))
	if m.Candidates[n].Score >= fullFit && !a.triggering && len(a.closeCalls) == 1 {
		note = a.guess
	}
	note("%s was taken for %s", f.phrase, quote(q.Target))
	return f
}

var backReference = regexp.MustCompile(`(?i)\b(one|any|either) of (those|these|them|its)\b|其中(一|任)`)

// oneOfThose takes something that the last step brought onto the page, if that is what the words point back to.
func (a *attempt) oneOfThose(q locate.Query) *found {
	if len(a.before) == 0 || !backReference.MatchString(q.Target) {
		return nil
	}
	i := slices.IndexFunc(a.snap.Elements, func(e script.Element) bool {
		return a.recent[e.Ref] && !showsText(a.before[len(a.before)-1], e.Text) && e.Clickable && e.OwnText && !e.Covered && !e.Hidden && !e.Selected && e.Ref != a.lastTarget() && !locate.Destructive(&e)
	})
	if i < 0 {
		return nil
	}
	f := a.element(i, "structure")
	f.assumed = true
	a.guess("%s was taken for %s", f.phrase, quote(q.Target))
	return f
}

func (a *attempt) missing(q locate.Query, m locate.Match) *notFound {
	wanted := quote(cmp.Or(q.Target, q.Context, "anything to "+string(q.Purpose)))
	why := stopf(script.StepFailed, "%s was not found on the page", wanted)
	if m.Confidence > locate.Missing {
		why.text = "it is not clear which element " + wanted + " means"
	}
	why.ask, why.about, why.nearest = askTarget, wanted, a.phrases(m.Candidates)
	if a.logInForm() != nil {
		why.reason, why.text, why.ask, why.nearest = script.NeedsInfo, "the app asks for a log-in, and there is no account that works", askAccount, nil
	}
	return &notFound{why}
}

// unveil makes a hidden control usable by hovering over what holds it.
func (a *attempt) unveil(ctx context.Context, f *found) (*found, error) {
	if !f.Hidden {
		return f, nil
	}
	holder := f.Parent
	for holder > 0 && a.snap.Elements[holder].Hidden {
		holder = a.snap.Elements[holder].Parent
	}
	if holder > 0 && f.Tag == "select" && isKind(&a.snap.Elements[holder], locate.KindSelect) {
		widget := a.element(holder, f.strategy) // it stands in for the native select that it hides
		widget.assumed = f.assumed
		return widget, nil
	}
	if had := len(a.steps); holder > 0 && !a.environment.Mobile {
		on := a.element(holder, "structure")
		err := a.step(ctx, script.Step{Action: script.Hover, Caption: "Hover over " + on.phrase, Assumed: true}, on)
		if err = cmp.Or(err, a.look(ctx)); err != nil && reasonOf(err) != script.StepFailed {
			return nil, err
		}
		if i := a.snap.Index(f.Ref); i >= 0 && !a.snap.Elements[i].Hidden {
			f.Element, f.index = a.snap.Elements[i], i
			return f, nil
		}
		a.forget(had)
	}
	return nil, stopf(script.StepFailed, "%s is hidden", f.phrase)
}
