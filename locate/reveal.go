package locate

import (
	"slices"

	"github.com/repro-project/repro/script"
)

// How likely each sign makes it that pressing an element reveals the target.
const (
	revealsHidden  = 0.9 // it holds, or stands just before, a hidden match
	revealsContext = 0.8
	revealsWords   = 0.6
	revealsMention = 0.45
	revealsKind    = 0.3
	mostRevealers  = 12
	mostMentions   = 8
)

// openers are the kinds of element that show more when pressed, with how often that is what is wanted.
var openers = []struct {
	kinds []string
	prior float64
}{
	{[]string{KindAccordion}, 0.24},
	{[]string{KindTab}, 0.22},
	{pickerKinds, 0.18},
	{[]string{KindMenuItem, KindNode}, 0.16},
	{[]string{KindRow}, 0.27},
	{[]string{KindCard, KindItem}, 0.14},
	{[]string{KindLink}, 0.1},
	{[]string{KindButton, KindIcon}, 0.08},
}

// openedBy gives the kinds of element that bring each kind onto the page.
var openedBy = map[string][]string{
	KindOption: {KindSelect, KindCascader}, KindPopup: pickerKinds, KindDay: {KindDate}, KindCalendar: {KindDate},
	KindNode: {KindNode, KindSelect}, KindMenuItem: {KindMenuItem}, KindDialog: {KindButton}, KindDrawer: {KindButton},
}

var (
	menuWords = stemSet("more ellipsis kebab menu hamburger action")
	formWords = stemSet("add new create edit detail view open option setting advanced expand filter try")
	// finalWords end or undo what is in progress.
	finalWords = stemSet("save submit confirm ok apply yes done cancel close x reset clear logout signout login signin register approve reject")
)

const (
	opensPrior = 0.26
	menuPrior  = 0.3
	formPrior  = 0.28
)

// Revealers returns the visible elements that, when pressed, are most likely to bring a missing or hidden target
// into view: best first, one from each group of peers, and none that destroys, submits or dismisses.
func Revealers(snap *script.Snapshot, q Query) []Candidate {
	if len(snap.Elements) == 0 {
		return nil
	}
	s := newSearch(snap, q)
	pointed := s.pointedAt()
	wanted := s.phrase(clip(q.Target, longestDescription))
	var list []scored
	for i := range s.Elements {
		e := &s.Elements[i]
		prior := s.openerPrior(i, &wanted)
		if e.Hidden || e.Covered || e.Disabled || e.Editable && s.widget[i] < 0 && !e.Opens || prior == 0 && (pointed[i] == 0 || !s.is(i, kindClickable)) || !s.isSafe(i) {
			continue
		}
		score := 1 - (1-prior)*(1-pointed[i])
		if e.Expanded || e.Selected || e.Ref == q.Last {
			score *= acrossItems
		}
		if q.Recent[e.Ref] || s.layer[i] >= 0 {
			score += bonusRecent
		}
		list = append(list, scored{Index: i, Score: score, Strategy: byStructure})
	}
	sortByScore(list)
	var best []Candidate
	for _, c := range list {
		if len(best) < mostRevealers && !slices.ContainsFunc(best, func(b Candidate) bool { return s.opensTheSame(b.Index, c.Index) }) {
			best = append(best, c.Candidate)
		}
	}
	return best
}

// opensTheSame reports whether pressing one element makes it pointless to press the other.
func (s *search) opensTheSame(i, j int) bool {
	a, b := &s.Elements[i], &s.Elements[j]
	if s.widget[i] >= 0 && s.widget[i] == s.widget[j] || a.Text == b.Text && s.same(i, j) {
		return true
	}
	data := func(i int) bool {
		return !s.chrome[i] && !s.is(i, KindTab, KindMenuItem, KindAccordion, KindNode) && (s.is(i, KindRow, KindCard, KindItem) || s.is(i, KindLink) && s.ancestor(i, KindRow, KindCard) >= 0)
	}
	return s.alike(i, j) && (data(i) && data(j) || a.Caption() == b.Caption() && a.Hints == b.Hints && s.widget[i] < 0)
}

// says reports whether an element's label or icon has one of the words.
func (s *search) says(i int, words map[string]bool) bool {
	return slices.ContainsFunc(s.known[i], func(c caption) bool {
		return (c.whole && len(c.terms) <= 3 || s.is(i, KindIcon)) && slices.ContainsFunc(c.terms, func(t *term) bool { return t.in(words) })
	})
}

func (s *search) isSafe(i int) bool {
	e := &s.Elements[i]
	// A press lands on whatever is at the centre, and reaches whatever is around it.
	for j := i; j < i+s.size[i]; j++ {
		if inner := &s.Elements[j]; (j == i || inner.Clickable && holds(inner.Box, centre(e.Box))) && Destructive(inner) {
			return false
		}
	}
	if p := e.Parent; p > 0 && s.Elements[p].Clickable && Destructive(&s.Elements[p]) {
		return false
	}
	return (e.Type != "submit" || e.Opens) && !s.is(i, toggleKinds...) && !s.is(i, KindUpload, KindOption, KindDay) && (s.is(i, KindTab) || s.widget[i] == i || !s.says(i, finalWords))
}

func holds(box script.Box, p script.Point) bool {
	return p.X >= box.X && p.X < box.X+box.Width && p.Y >= box.Y && p.Y < box.Y+box.Height
}

// openerPrior is how likely an element is to reveal the target, judged by their kinds alone.
func (s *search) openerPrior(i int, wanted *phrase) (prior float64) {
	e := &s.Elements[i]
	if !e.Clickable && !s.is(i, KindRow, KindCard, KindTab) && s.widget[i] != i {
		return 0
	}
	for _, opener := range openers {
		if s.is(i, opener.kinds...) {
			prior = max(prior, opener.prior)
		}
	}
	if e.Opens && !s.is(i, pickerKinds...) {
		prior = max(prior, opensPrior)
	}
	if s.is(i, KindButton, KindIcon, KindLink) && s.widget[i] < 0 {
		if s.says(i, menuWords) {
			prior = max(prior, menuPrior)
		} else if s.says(i, formWords) {
			prior = max(prior, formPrior)
		}
	}
	opens := s.query.Purpose == ToChoose && s.is(i, pickerKinds...) || (s.query.Purpose == ToType || s.query.Purpose == ToUpload) && s.says(i, formWords)
	for _, w := range wanted.words {
		opens = opens || w.kind != nil && len(w.kind.exact) > 0 && s.is(i, openedBy[w.kind.exact[0]]...)
	}
	if opens {
		prior += revealsKind
	}
	return prior
}

// pointedAt says for each element how strongly the query, or a hidden match, points to it.
func (s *search) pointedAt() []float64 {
	pointed := make([]float64, len(s.Elements))
	raise := func(i int, value float64) { pointed[i] = max(pointed[i], min(value, 1)) }
	named := func(p phrase, weight float64) {
		if p = s.settle(p); len(p.words) > 0 {
			for _, c := range s.score(&p, ToClick) {
				if c.fit >= leastClose {
					raise(c.Index, weight*c.fit)
				}
			}
		}
	}
	for _, r := range s.readings(s.query) {
		for _, where := range r.places {
			named(where.phrase, revealsContext)
			// "The edit dialog" is opened by Edit.
			where.words = slices.DeleteFunc(slices.Clone(where.words), func(w word) bool { return w.kind != nil })
			named(where.phrase, revealsContext)
		}
		for _, w := range r.head.words {
			if w.naming() {
				named(phrase{words: []word{w}}, revealsWords)
			}
		}
	}
	for _, mention := range s.query.Mentions[:min(len(s.query.Mentions), mostMentions)] {
		named(s.phrase(clip(mention, longestDescription)), revealsMention)
	}
	for _, c := range s.best().Candidates {
		if s.Elements[c.Index].Hidden && c.Score >= leastClose {
			for _, opener := range s.openersOf(c.Index) {
				raise(opener, revealsHidden*c.Score/whenHidden)
			}
		}
	}
	return pointed
}

// openersOf returns the visible elements that a hidden one belongs to: the control around it, the control just
// before it, and the tab or button that its hidden container is named after.
func (s *search) openersOf(hidden int) (indexes []int) {
	root := hidden
	for p := s.Elements[root].Parent; p > 0 && s.Elements[p].Hidden; p = s.Elements[p].Parent {
		root = p
	}
	p := max(0, s.Elements[root].Parent)
	if s.widget[p] >= 0 {
		return []int{s.widget[p]}
	}
	for i := hidden; i >= root; i = s.Elements[i].Parent {
		if name := s.Elements[i].Name; i != hidden && name != "" {
			if tab := slices.IndexFunc(s.Elements, func(e script.Element) bool { return e.Clickable && !e.Hidden && e.Name == name }); tab >= 0 {
				return []int{tab}
			}
		}
	}
	if p > 0 && (s.Elements[p].Clickable || s.isItem(p)) {
		indexes = append(indexes, p)
	}
	// A layer at the end of the body says nothing about what opens it.
	for i := root - 1; i > p && i > root-snugSize && (p > 0 || !s.is(root, KindPopup, KindDialog, KindDrawer, KindMenu)); i-- {
		if e := &s.Elements[i]; e.Clickable && !e.Hidden {
			return append(indexes, i)
		}
	}
	return indexes
}
