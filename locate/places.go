package locate

import (
	"cmp"
	"math"
	"slices"
)

// anchors returns the elements that a place's words fit best.
func (s *search) anchors(p phrase) (indexes []int) {
	match := s.rank(reading{head: p}, ToObserve)
	for _, c := range match.Candidates {
		if match.Confidence != Missing && c.Score > match.Candidates[0].Score-clearLead && !s.Elements[c.Index].Hidden {
			indexes = append(indexes, c.Index)
		}
	}
	return indexes
}

// locality returns a function that says how well an element is in or near a place, from 0 to 1.
func (s *search) locality(where place) func(i int) float64 {
	if !where.near && where.ordinal == 0 && (where.position == direction{} || len(where.words) == 0) {
		if !where.owner {
			return func(i int) float64 { return s.within(i, &where.phrase) }
		}
		// Where the page's structure does not group things, what belongs to something is near it.
		anchors := s.anchors(where.phrase)
		return func(i int) float64 {
			near := 0.0
			for _, a := range anchors[:min(len(anchors), ShortlistSize)] {
				near = max(near, nearness(s.Elements[i].Box, s.Elements[a].Box))
			}
			return s.within(i, &where.phrase) * (1 - awayFromOwner*(1-near))
		}
	}
	anchors := s.anchors(where.phrase)
	return func(i int) (best float64) {
		for _, a := range anchors {
			if where.near {
				best = max(best, s.beside(i, a, where.side))
			} else if s.Inside(i, a) || s.inColumn(i, a) {
				best = 1
			}
		}
		return best
	}
}

func (s *search) inColumn(i, header int) bool {
	box, at := s.Elements[header].Box, centre(s.Elements[i].Box)
	return s.Elements[header].Role == "columnheader" && at.X > box.X && at.X < box.X+box.Width && at.Y > box.Y
}

// within says how much of a phrase the surroundings of an element account for.
func (s *search) within(i int, p *phrase) float64 {
	var sum, total float64
	for _, w := range p.words {
		value := s.trace(w.term).around[i]
		if w.kind != nil {
			value *= inSurrounding
			for outer := i; outer > 0; outer = s.Elements[outer].Parent {
				value = max(value, w.kind.fit(s.kinds[outer]))
			}
		}
		for outer := i; outer > 0 && (w.trait != nil || w.color != ""); outer = s.Elements[outer].Parent {
			if e := &s.Elements[outer]; w.trait != nil && w.trait(e) || w.color != "" && w.color == e.Color {
				value = 1
			}
		}
		sum, total = sum+w.weight*value, total+w.weight
	}
	return sum / total
}

// beside says how near an element is to an anchor, on the side asked for.
func (s *search) beside(i, anchor int, side direction) float64 {
	if i == anchor || s.Inside(anchor, i) {
		if s.Elements[i].Label != "" || s.is(i, toggleKinds...) {
			return 1 // the words are its caption, for which it stands
		}
		return 0
	}
	own, other := s.Elements[i].Box, s.Elements[anchor].Box
	if s.Elements[i].Hidden && area(own) == 0 {
		own = s.Elements[max(0, s.Elements[i].Parent)].Box
	}
	value := nearness(own, other)
	if row := s.ancestor(anchor, itemKinds...); row >= 0 && s.Inside(i, row) {
		value = (1 + value) / 2
	} else {
		value *= inSurrounding
	}
	if a, b := centre(own), centre(other); (a.X-b.X)*side.x+(a.Y-b.Y)*side.y < 0 {
		value *= acrossItems
	}
	return value
}

// confine lowers the fit of the candidates that are not in a place. A report's word for a page or a section is often
// not on the page, so being outside costs little unless a rival is inside, or the place is a dialog or a named row.
func (s *search) confine(list []scored, where place, head *phrase) {
	locality := s.locality(where)
	values := make([]float64, len(list))
	var top, best float64
	for _, c := range list {
		top = max(top, c.fit)
	}
	for n, c := range list {
		if values[n] = locality(c.Index); c.fit >= min(top, max(leastClose, top-2*peerBand)) {
			best = max(best, values[n])
		}
	}
	// "The row of Susan" has nothing but her name to go by.
	ownerless := where.owner && where.proper && best == 0 && !slices.ContainsFunc(head.words, func(w word) bool { return w.naming() })
	for n := range list {
		list[n].fit *= 1 - scopeRival*max(0, 1-math.Pow(values[n]/max(best, leastClose), 2))*min(1, best/leastClose) - scopeUnknown*(1-best)
		if ownerless || s.isOutside(list[n].Index, where, values[n]) {
			list[n].fit *= scopeAbsent
		}
	}
}

// isOutside reports whether an element is surely not in a place.
func (s *search) isOutside(i int, where place, locality float64) bool {
	if where.near {
		return false
	}
	if where.ordinal != 0 || where.object {
		return locality < leastClose
	}
	for _, w := range where.words {
		switch {
		case w.kind == nil || w.kind.vague:
		case shares(w.kind.exact, layerKinds):
			return s.layer[i] < 0 && !s.Elements[i].Hidden && !s.is(i, KindMask) && s.ancestor(i, layerKinds...) < 0
		case where.proper && shares(w.kind.exact, []string{KindRow, KindCard, KindNode}):
			name := phrase{words: slices.DeleteFunc(slices.Clone(where.words), func(w word) bool { return !w.naming() })}
			return len(name.words) > 0 && s.within(i, &name) < leastClose
		}
	}
	return false
}

// pick raises the candidate that an ordinal or a position singles out, and returns the most confidence that this allows:
// a count among unlike things may not be the reporter's. The list is sorted, best first.
func (s *search) pick(list []scored, ordinal int, position direction) Confidence {
	var peers []*scored
	for n := range list {
		c, top := &list[n], &list[0]
		near := c.Score >= top.Score-peerBand/2 || c.Score >= top.Score-peerBand && s.alike(c.Index, top.Index)
		if near && s.Elements[c.Index].Hidden == s.Elements[top.Index].Hidden &&
			(ordinal == 0 || s.layer[c.Index] == s.layer[top.Index] && s.chrome[c.Index] == s.chrome[top.Index]) {
			peers = append(peers, c)
		}
	}
	// A cell that has the word is not counted beside its row.
	rivals := slices.Clone(peers)
	peers = slices.DeleteFunc(peers, func(c *scored) bool {
		return slices.ContainsFunc(rivals[:min(len(rivals), mostWeighed)], func(outer *scored) bool {
			return outer.Score > c.Score && s.Inside(c.Index, outer.Index) && !s.alike(c.Index, outer.Index)
		})
	})
	// Nor is a card that holds the cards.
	peers = slices.DeleteFunc(peers, func(c *scored) bool {
		return s.is(c.Index, KindCard) && slices.ContainsFunc(rivals[:min(len(rivals), mostWeighed)], func(inner *scored) bool {
			return inner != c && s.is(inner.Index, KindCard) && s.Inside(inner.Index, c.Index)
		})
	})
	along := func(c *scored) float64 {
		at := centre(s.Elements[c.Index].Box)
		return at.X/max(1, s.Width)*position.x + at.Y/max(1, s.Height)*position.y
	}
	slices.SortFunc(peers, func(a, b *scored) int { return cmp.Or(cmp.Compare(along(b), along(a)), a.Index-b.Index) })
	n := max(0, ordinal-1)
	if ordinal < 0 {
		n = len(peers) + ordinal
	}
	if n < 0 || n >= len(peers) {
		return Missing
	}
	if ordinal != 0 || len(peers) > 1 && along(peers[0]) > along(peers[1]) {
		peers[n].Score = list[0].Score + bonusPicked
	}
	counted := peers[:n]
	if ordinal < 0 {
		counted = peers[n+1:]
	}
	picked := peers[n].Index
	if ordinal == 0 {
		counted = peers[1:]
	}
	if slices.ContainsFunc(counted, func(c *scored) bool {
		if ordinal == 0 {
			// A side tells unlike things apart only when the others are not on it too.
			return !s.alike(c.Index, picked) && along(peers[0])-along(c) < sideLead
		}
		return s.Elements[c.Index].Role != s.Elements[picked].Role || s.is(picked, KindIcon) && s.Elements[c.Index].Hints != s.Elements[picked].Hints
	}) {
		return Close
	}
	return Clear
}

// blank returns the surface whose empty part is meant: the place named, else the mask of an open dialog, else the page.
func (s *search) blank(r reading) Match {
	surface, confidence := 0, Clear
	outside := slices.ContainsFunc(s.read(s.query.Target), func(t *term) bool { return t.stem == stem("outside") })
	for i, e := range s.Elements {
		if s.is(i, KindMask) && !e.Hidden && area(e.Box) > s.Width*s.Height/2 {
			surface = i
		}
	}
	for _, where := range append([]place{{phrase: r.head}}, r.places...) {
		if where.blank = false; len(where.words) == 0 || outside {
			continue
		}
		anchors := s.anchors(where.phrase)
		if len(anchors) == 0 {
			confidence = Close
			surface = s.largestSurface(surface)
			continue
		}
		surface, confidence = slices.MaxFunc(anchors, func(a, b int) int { return cmp.Compare(area(s.Elements[a].Box), area(s.Elements[b].Box)) }), Clear
		// A title names the panel that it is on.
		for surface > 0 && s.size[surface] == 1 && s.is(surface, KindText) && !s.Elements[surface].Editable {
			surface = max(0, s.Elements[surface].Parent)
		}
		break
	}
	return Match{Candidates: []Candidate{{Index: surface, Score: 1, Strategy: byStructure}}, Confidence: confidence}
}

// largestSurface returns the largest canvas or editor, if there is one.
func (s *search) largestSurface(otherwise int) int {
	best, largest := otherwise, 0.0
	for i, e := range s.Elements {
		if s.is(i, KindCanvas, KindEditor) && !e.Hidden && !e.Covered && area(e.Box) > largest {
			best, largest = i, area(e.Box)
		}
	}
	return best
}
