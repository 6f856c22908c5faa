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
	var leaders []Candidate
	for n, r := range readings {
		if r.head.blank && (n == len(readings)-1 || !readings[n+1].head.blank) {
			// "Blank" may be a label too, as in "Blank project".
			if i := slices.IndexFunc(s.Elements, func(e script.Element) bool { return strings.EqualFold(e.Name, r.head.text) }); i < 0 {
				return s.blank(r)
			}
		}
		match := s.rank(r, s.query.Purpose)
		if len(match.Candidates) == 0 {
			continue
		}
		leaders = append(leaders, match.Candidates[0])
		if len(best.Candidates) == 0 || match.strength() > best.strength() {
			best = match
		}
	}
	if best.Confidence == Clear && slices.ContainsFunc(leaders, func(c Candidate) bool {
		top := best.Candidates[0]
		return c.Score > top.Score-clearLead && !s.same(c.Index, top.Index) && !s.alike(c.Index, top.Index)
	}) {
		best.Confidence = Close // the words can be read in two ways
	}
	return s.withAlternatives(best, leaders)
}

// vary keeps a run of one control, such as each row's Delete, from crowding the other things out of the first few.
func (s *search) vary(list []Candidate) {
	seen := map[[2]string]int{}
	for n, c := range list {
		e := &s.Elements[c.Index]
		key := [2]string{e.Caption(), e.Hints}
		if seen[key]++; n > 1 && (seen[key] > 2 || e.Hidden || e.Covered) {
			list[n].Score *= crowding
		}
	}
}

// withAlternatives lists more candidates, behind the leader and its rival, for a model or a person to choose from.
func (s *search) withAlternatives(m Match, more []Candidate) Match {
	if len(m.Candidates) < 2 {
		return m
	}
	for _, c := range more {
		if !slices.ContainsFunc(m.Candidates, func(listed Candidate) bool { return s.coincide(listed.Index, c.Index) }) {
			c.Score = min(c.Score, m.Candidates[1].Score)
			m.Candidates = append(m.Candidates, c)
		}
	}
	slices.SortStableFunc(m.Candidates, func(a, b Candidate) int { return cmp.Compare(b.Score, a.Score) })
	m.Candidates = m.Candidates[:min(len(m.Candidates), mostCandidates)]
	return m
}

func (m Match) strength() float64 {
	if m.Confidence == Missing {
		return m.Candidates[0].Score - 1
	}
	return m.Candidates[0].Score
}

func (s *search) rank(r reading, purpose Purpose) Match {
	head := s.settle(r.head)
	if m := pageNumber.FindStringSubmatch(head.text); m != nil && s.shows([]string{KindPagination}) {
		head.words, head.ordinal = nil, numeral(m[1])
	}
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
	all := list
	list = s.distinct(all, &head, purpose)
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
	if purpose != s.query.Purpose || match.Confidence >= Peers {
		return match
	}
	s.vary(match.Candidates)
	// A container has stood for its parts so far, or a part for its container.
	var nested []Candidate
	for _, c := range all[:min(len(all), 2*ShortlistSize)] {
		nested = append(nested, c.Candidate)
	}
	return s.withAlternatives(match, nested)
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
	if p.position.x != 0 && p.position.y != 0 && s.layer[top.Index] < 0 && (len(list) == 1 || !s.alike(top.Index, list[1].Index)) && s.against(top.Index, p.position) > 0 {
		return true
	}
	named := slices.ContainsFunc(p.words, func(w word) bool { return w.naming() })
	for n, w := range p.words {
		needed := w.naming() && w.weight > weightCharacter || w.color != "" || !named && n < len(p.words)-1
		if needed && s.account(top.Index, p, n, true).value < leastAccount && !s.isVerbatim(top.Index, p.text) {
			return true
		}
	}
	// A loose fit needs a wider lead.
	if top.fit < leastSure && slices.ContainsFunc(list[1:], func(c scored) bool { return c.Score > top.Score-looseLead && !s.alike(top.Index, c.Index) }) {
		return true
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
		// A press on plain text is likely meant for a control that it only speaks of.
		inert := s.query.Purpose == ToClick && s.suits(top.Index, ToClick) < leastSure && e.Clickable
		return (s.Elements[top.Index].Hidden || inert) && c.fit >= leastClose || c.Score > top.Score-2*clearLead && e.Clickable && says(c.Index) && !says(top.Index)
	})
}
