package locate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/repro-project/repro/script"
)

// mostWeighed limits how many elements are compared with each other.
const mostWeighed = 400

// Rank orders the elements of a snapshot by how well they fit a query, using code alone.
func Rank(snap *script.Snapshot, q Query) Match {
	if len(snap.Elements) == 0 {
		return Match{}
	}
	return newSearch(snap, q).best()
}

// best ranks by each reading of the query, and keeps the one that the page bears out.
func (s *search) best() (best Match) {
	readings := s.readings(s.query)
	for n, r := range readings {
		if r.head.blank && (n == len(readings)-1 || !readings[n+1].head.blank) {
			// "Blank" may be a label too, as in "Blank project".
			if i := slices.IndexFunc(s.Elements, func(e script.Element) bool { return strings.EqualFold(e.Name, r.head.text) }); i < 0 {
				return s.blank(r)
			}
		}
		match := s.rank(r, s.query.Purpose)
		if len(match.Candidates) > 0 && (len(best.Candidates) == 0 || match.strength() > best.strength()) {
			best = match
		}
	}
	return best
}

func (m Match) strength() float64 {
	if m.Confidence == Missing {
		return m.Candidates[0].Score - 1
	}
	return m.Candidates[0].Score
}

func (s *search) rank(r reading, purpose Purpose) Match {
	head := s.settle(r.head)
	if len(head.words) == 0 && !head.indefinite {
		page := slices.ContainsFunc(s.read(head.text), func(t *term) bool { return t.in(pageWords) })
		switch {
		case page && head.ordinal > 0:
			// "The second page" is the 2 of a pager.
			head = s.phrase(strconv.Itoa(head.ordinal) + " button")
			r.places = append(slices.Clone(r.places), place{phrase: s.phrase("pagination")})
		case page && head.ordinal == 0:
			return Match{Candidates: []Candidate{{Score: leastClear, Strategy: byStructure}}, Confidence: Clear}
		}
	}
	head.placed = slices.ContainsFunc(r.places, func(where place) bool {
		return where.owner || slices.ContainsFunc(where.words, func(w word) bool { return w.kind != nil && slices.Contains(w.kind.exact, KindRow) })
	})
	list := s.score(&head, purpose)
	for _, where := range r.places {
		where.phrase = s.settle(where.phrase)
		if where.ordinal != 0 && !where.near && len(where.words) == 1 && where.words[0].naming() {
			where.phrase = s.asRecord(where.phrase)
		}
		if len(where.words) > 0 {
			s.confine(list, where, &head)
		} else {
			head.position = cmp.Or(head.position, where.position)
		}
	}
	mentioned := s.read(clip(s.query.Sentence+" "+strings.Join(s.query.Mentions, " "), 2*longestDescription))
	for n := range list {
		s.weigh(&list[n], &head, purpose, mentioned)
	}
	list = s.distinct(list, &head, purpose)
	if len(list) == 0 {
		return Match{}
	}
	match := Match{Confidence: Clear}
	if head.ordinal != 0 || head.position != (direction{}) {
		match.Confidence = s.pick(list, head.ordinal, head.position)
		sortByScore(list)
	}
	match.Confidence = min(match.Confidence, s.confidence(list, &head))
	for _, c := range list[:min(len(list), mostCandidates)] {
		match.Candidates = append(match.Candidates, c.Candidate)
	}
	return match
}

func sortByScore(list []scored) {
	slices.SortStableFunc(list, func(a, b scored) int { return cmp.Compare(b.Score, a.Score) })
}

// distinct sorts the list and keeps one element for each thing.
func (s *search) distinct(list []scored, p *phrase, purpose Purpose) (kept []scored) {
	sortByScore(list)
	for _, c := range list {
		if len(kept) >= mostWeighed && (p.ordinal == 0 || c.Score < kept[0].Score-peerBand) {
			break
		}
		from := max(0, len(kept)-mostWeighed)
		n := slices.IndexFunc(kept[from:], func(k scored) bool { return s.same(k.Index, c.Index) })
		if n < 0 {
			kept = append(kept, c)
		} else if k := &kept[from+n]; c.Score > k.Score-bonusInView && s.standsBetter(c.Index, k.Index, purpose) {
			k.Index, k.Strategy = c.Index, c.Strategy
		}
	}
	return kept
}

// standsBetter reports whether element i is the better one to stand for a thing, when j fits as well.
func (s *search) standsBetter(i, j int, purpose Purpose) bool {
	a, b := &s.Elements[i], &s.Elements[j]
	switch {
	case a.Hidden != b.Hidden:
		return b.Hidden
	case a.Floating != b.Floating:
		return a.Floating
	case purpose == ToObserve && (a.Tag == "input") != (b.Tag == "input") && s.widget[i] < 0:
		return a.Tag == "input"
	case purpose == ToObserve || purpose == ToDrag || purpose == ToDrop || purpose == ToChoose:
		return b.Role == "" && a.Role != "" && a.Text == b.Text && s.widget[i] < 0
	}
	// A press on the inner element reaches the outer one too.
	return s.Inside(i, j) && a.Text == b.Text && a.Clickable && (a.Role != "" || b.Role == "")
}

func (s *search) confidence(list []scored, p *phrase) Confidence {
	top := list[0]
	e := &s.Elements[top.Index]
	if top.fit < leastClose || e.Hidden && top.fit*whenHidden < leastClose || e.Covered && top.fit < leastClear {
		return Missing
	}
	open := p.indefinite || len(p.words) == 0
	rivals := list[1:]
	if n := slices.IndexFunc(rivals, func(c scored) bool { return c.Score <= top.Score-clearLead }); n >= 0 {
		rivals = rivals[:n]
	}
	if !open && s.isDoubtful(list, p) {
		return Close
	}
	different := func(c scored) bool { return !s.alike(top.Index, c.Index) }
	switch {
	case top.fit < leastClear && (!open || top.fit < looseKind*inKind*0.8), e.Covered && s.query.Purpose != ToObserve:
		return Close
	case len(p.words) == 0 && len(list) > 1, open && (len(rivals) > 0 || p.ordinal == 0 && len(list) > 1 && !different(list[1])):
		return Peers
	case top.fit < leastClear, slices.ContainsFunc(rivals, different):
		return Close
	case len(rivals) == 0:
		return Clear
	case slices.ContainsFunc(p.words, func(w word) bool { return w.naming() }) && s.Elements[rivals[0].Index].Caption() != e.Caption() && e.Clickable:
		// "Save" fits "Save draft" and "Save copy", which do different things.
		return Close
	}
	return Peers
}

// isDoubtful reports whether the leader, though it fits, is in the wrong corner, lacks one of the words, or is a worse bet than a runner-up:
// one that is shown while it is hidden, or one that says what its picture only stands for.
func (s *search) isDoubtful(list []scored, p *phrase) bool {
	top := list[0]
	if p.position.x != 0 && p.position.y != 0 && s.layer[top.Index] < 0 && len(list) == 1 && s.against(top.Index, p.position) > 0 {
		return true
	}
	for n, w := range p.words {
		if (w.naming() && w.weight > weightCharacter || w.color != "") && s.account(top.Index, p, n, true).value == 0 && !s.isVerbatim(top.Index, p.text) {
			return true
		}
	}
	if slices.ContainsFunc(p.words, func(w word) bool {
		own := s.trace(w.term).own[top.Index]
		return w.naming() && w.in(vocabulary().actions) && own > relatedSynonym && own <= relatedUse
	}) {
		return true // a cross that says Close may not delete
	}
	says := func(i int) bool {
		return !slices.ContainsFunc(p.words, func(w word) bool { return w.naming() && s.trace(w.term).own[i] <= relatedPicture })
	}
	return slices.ContainsFunc(list[1:], func(c scored) bool {
		e := &s.Elements[c.Index]
		if e.Hidden || e.Covered || s.alike(top.Index, c.Index) {
			return false
		}
		return s.Elements[top.Index].Hidden && c.fit > top.fit-2*peerBand || c.Score > top.Score-2*clearLead && e.Clickable && says(c.Index) && !says(top.Index)
	})
}
