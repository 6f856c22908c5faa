package locate

import (
	"slices"
	"strings"
)

// settle decides whether each ordinal and position is part of a label, as in "Last name", and takes it out if not.
func (s *search) settle(p phrase) phrase {
	all := p.words
	p.words = nil
	for n, w := range all {
		if w.optional && (n+1 == len(all) || !s.inLabelWith(w, all[n+1])) {
			p.size += sizeWords[w.stem]
			continue
		}
		if w.optional || w.ordinal == 0 && w.position == (direction{}) || s.inSomeLabel(all, n) {
			if w.naming() && !w.quoted {
				w.weight *= s.trace(w.term).rarity
				if n > 0 && all[n-1].naming() && w.in(genericWords) {
					w.weight = min(w.weight, weightKind)
				}
			}
			p.words = append(p.words, w)
			continue
		}
		if w.ordinal != 0 {
			if p.ordinal > 0 && w.ordinal == -1 {
				w.ordinal = -p.ordinal // "second to last"
			}
			p.ordinal = w.ordinal
		}
		p.position = direction{p.position.x + w.position.x, p.position.y + w.position.y}
	}
	return p
}

// inSomeLabel reports whether an element has word n together with the word beside it.
func (s *search) inSomeLabel(words []word, n int) bool {
	if len(words) == 1 {
		return s.inLabelWith(words[0], words[0])
	}
	return n+1 < len(words) && s.inLabelWith(words[n], words[n+1]) || n > 0 && s.inLabelWith(words[n], words[n-1])
}

func (s *search) inLabelWith(w, beside word) bool {
	for i, captions := range s.known {
		for c := range captions {
			caption := &captions[c]
			icon := s.is(i, KindIcon) && w.ordinal == 0
			if !caption.whole && !icon || len(caption.terms) > 6 && !icon || s.trace(w.term).in(caption) < relatedTranslation {
				continue
			}
			if w.optional {
				e := &s.Elements[i]
				named := s.trace(beside.term).in(caption) >= relatedPicture || len(caption.terms) == 1 && e.Clickable && beside.kind != nil && beside.kind.fit(s.kinds[i]) > 0
				if named && caption.whole && !e.Hidden {
					return true
				}
				continue
			}
			if s.trace(beside.term).in(caption) >= relatedPicture || len(caption.terms) == 1 && beside.kind != nil && beside.kind.vague && beside.kind.fit(s.kinds[i]) > 0 {
				return true
			}
			// "Top", in the section "Margin".
			if len(caption.terms) == 1 && caption.whole && beside.naming() && s.trace(beside.term).around[i] >= inSurrounding {
				return true
			}
		}
	}
	return false
}

// finding is how an element accounts for one word.
type finding struct {
	value float64
	// own says that the element itself accounts for it, and asKind that it does so by being of that kind.
	own, asKind bool
}

// account finds the best account of a word. The last word says what the thing is, so its surroundings cannot stand in.
func (s *search) account(i int, p *phrase, n int, container bool) finding {
	w, last := &p.words[n], n == len(p.words)-1
	e, t := &s.Elements[i], s.trace(w.term)
	best := finding{value: t.own[i], own: t.own[i] > 0}
	consider := func(f finding) {
		if f.value > best.value {
			best = f
		}
	}
	if w.kind != nil {
		if best.value < inValue {
			// A class that has the word in the middle is that of a part.
			best.value *= inHints
		}
		if !s.isMistaken(i, w.kind) {
			consider(finding{inKind * w.kind.fit(s.kinds[i]), true, true})
		}
		if !last && s.ancestor(i, w.kind.exact...) >= 0 {
			consider(finding{value: inContent})
		}
	}
	if w.color != "" && w.color == e.Color || w.trait != nil && (w.trait(e) || s.widget[i] >= 0 && w.trait(&s.Elements[s.widget[i]])) {
		consider(finding{1, true, true})
	}
	if p.literal {
		return best
	}
	if container && (w.naming() || !last) {
		consider(finding{value: inContent * t.inside[i], own: true})
	}
	if s.is(i, KindCell) && t.around[i] >= inContent && slices.ContainsFunc(p.words, func(w word) bool { return w.kind != nil && w.kind.fit(s.kinds[i]) == 1 }) {
		// A cell is named by its column and its row.
		consider(finding{inContent * t.around[i], true, true})
	}
	if p.placed && last && t.column[i] > 0 {
		// "The price of the lamp" is a cell, and not the header.
		consider(finding{inColumn * t.column[i], true, true})
	}
	if p.asksFigure() && s.is(i, kindFigure) {
		if last {
			consider(finding{inKind, true, true})
		} else if beside := s.captionOfFigure(i, t); beside > 0 {
			consider(finding{inWrapper * beside, true, true})
		}
	}
	switch {
	case n == 0 && w.weight >= weightAction && e.Clickable && !e.Editable && !s.is(i, pickerKinds...):
		// What a control does is not what its neighbour does.
		consider(finding{value: acrossItems * t.around[i]})
	case w.naming() || !last && w.kind != nil && !w.kind.vague:
		consider(finding{value: inSurrounding * t.around[i]})
	}
	return best
}

// isMistaken reports whether an element is surely not of a kind, though it can be pressed: a row's checkbox is not the row, nor a text field a link.
func (v *view) isMistaken(i int, kind *kindWord) bool {
	return v.is(i, toggleKinds...) && shares(kind.exact, holderKinds) || v.Elements[i].Editable && slices.Contains(kind.exact, KindLink)
}

func (p *phrase) asksFigure() bool {
	return len(p.words) > 1 && !p.words[len(p.words)-1].quoted && p.words[len(p.words)-1].in(figureWords)
}

// captionOfFigure says how well the text just before or after a figure has a word.
func (s *search) captionOfFigure(i int, t *trace) (best float64) {
	e := &s.Elements[i]
	for _, j := range []int{i - 1, i + s.size[i]} {
		if j < len(s.Elements) && s.Elements[j].OwnText && (j == e.Parent || s.Elements[j].Parent == e.Parent) &&
			(s.size[e.Parent] <= 4 || distance(e.Box, s.Elements[j].Box) < nearDistance) {
			best = max(best, t.own[j])
		}
	}
	return best
}

// fit says how well a phrase describes an element, from 0 to 1, and which strategy shows it.
func (s *search) fit(i int, p *phrase) (float64, string) {
	// Words inside an element count as its own when it is a container of the kind asked for.
	container := s.size[i] > 1 && slices.ContainsFunc(p.words, func(w word) bool { return w.kind != nil && w.kind.fit(s.kinds[i]) > 0 })
	var sum, total float64
	var isPlace, anyOwn, anyNaming, ownNaming, byCaption bool
	for n := range p.words {
		w := &p.words[n]
		f := s.account(i, p, n, container)
		sum, total = sum+w.weight*f.value, total+w.weight
		if p.literal && f.value == 0 && w.kind != nil && (shares(w.kind.exact, layerKinds) || shares(w.kind.exact, holderKinds)) {
			return 0, "" // "in the dialog" is a place, and the divided reading holds the element to it
		}
		isPlace = p.literal && f.asKind && w.kind != nil && !w.kind.vague
		anyOwn = anyOwn || f.own
		anyNaming, ownNaming = anyNaming || w.naming(), ownNaming || w.naming() && f.own
		byCaption = byCaption || f.own && !f.asKind
	}
	if !anyOwn {
		return s.byPurpose(i, sum/total), byStructure
	}
	recall, e := sum/total, &s.Elements[i]
	// Whatever has the name and can be pressed may be called a tab or a toggle.
	if !ownNaming || !e.Clickable || s.query.Purpose == ToObserve {
		recall *= s.kindAgreement(i, p)
	}
	if s.isNamesake(i, p) {
		recall *= namesake
	}
	if isPlace || s.query.Purpose == ToObserve && (s.isOrnament(i, p) || s.lacksFigure(i, p)) {
		recall *= offKind
	}
	if anyNaming && !ownNaming {
		if e.Label != "" || e.Clickable && e.Name != "" && !byCaption {
			// It has a name, and that is another.
			return recall * precisionFloor, byStructure
		}
		recall *= secondHand
	}
	if !byCaption {
		if e.Role != "" {
			return recall, byARIA
		}
		return recall, byStructure
	}
	precision, strategy := s.precision(i, p)
	if container && !s.is(i, KindButton, KindLink, KindOption, KindTab, KindMenuItem) && e.Label == "" {
		precision = max(precision, inContent)
	}
	return recall * (precisionFloor + (1-precisionFloor)*precision), strategy
}

// byPurpose is the fit of an element that has none of the words itself. A control that is made for the purpose is still
// among the nearest, the more so the more of the words are around it.
func (s *search) byPurpose(i int, around float64) float64 {
	e := &s.Elements[i]
	switch purpose := s.query.Purpose; {
	case e.Hidden || e.Covered:
	case (purpose == ToType || purpose == ToChoose || purpose == ToCheck || purpose == ToUpload) && s.suits(i, purpose) == 1:
		return onlyPurpose + around*onlyAround
	case e.Clickable && purpose != ToObserve:
		return around * onlyAround
	}
	return 0
}

// isNamesake reports whether an element only has the word for the kind of thing that is meant, while the page has such a thing:
// the link "Tables" is not "the first table".
func (s *search) isNamesake(i int, p *phrase) bool {
	w := &p.words[len(p.words)-1]
	if w.kind == nil || w.kind.vague || s.trace(w.term).own[i] < inValue || w.kind.fit(s.kinds[i]) > 0 || p.proper || !shares(w.kind.exact, displayKinds) {
		return false
	}
	lacking := slices.ContainsFunc(p.words, func(w word) bool { return w.naming() && s.trace(w.term).own[i] == 0 })
	return (lacking || p.ordinal != 0 || p.position != direction{} || s.query.Purpose == ToObserve) && s.shows(w.kind.exact)
}

// isOrnament reports whether an element is an icon that does nothing, while the phrase speaks of no picture.
func (s *search) isOrnament(i int, p *phrase) bool {
	return s.is(i, KindIcon) && !s.is(i, kindClickable) && !slices.ContainsFunc(p.words, func(w word) bool {
		return len(w.shapes) > 0 || w.kind != nil && w.kind.fit(s.kinds[i]) > 0
	})
}

// lacksFigure reports whether an element is only the caption of the number that is asked for.
func (s *search) lacksFigure(i int, p *phrase) bool {
	e := &s.Elements[i]
	return p.asksFigure() && e.OwnText && !e.Clickable && !strings.ContainsAny(e.Text, "0123456789") && s.trace(p.words[len(p.words)-1].term).own[i] < inValue
}

// kindAgreement says how far an element is the kind of thing that the phrase ends with: a heading "Users" is not "the users table".
func (s *search) kindAgreement(i int, p *phrase) float64 {
	w := &p.words[len(p.words)-1]
	if w.kind == nil || w.kind.vague || len(p.words) == 1 || s.trace(w.term).own[i] >= inValue {
		return 1
	}
	switch w.kind.fit(s.kinds[i]) {
	case 0:
		return offKind
	case looseKind:
		return nearKind
	}
	return 1
}

// precision is the share of the element's best caption that the phrase has.
func (s *search) precision(i int, p *phrase) (float64, string) {
	best, precision, strategy := 0.0, 0.0, byStructure
	for c := range s.known[i] {
		caption := &s.known[i][c]
		found := 0.0
		for _, w := range p.words {
			found += w.weight * caption.worth * s.trace(w.term).in(caption)
		}
		if found == 0 {
			continue
		}
		share := s.shareOf(caption, p)
		if !caption.whole && !s.is(i, KindIcon) && s.Elements[i].Clickable && s.Elements[i].Text != "" {
			share = precisionFloor // it shows other words than its classes have
		}
		if value := found * (precisionFloor + (1-precisionFloor)*share); value > best {
			best, precision, strategy = value, share, caption.strategy
		}
	}
	return precision, strategy
}

// promptWords open a placeholder or a tooltip without saying what the control is for.
var promptWords = stemSet("enter input select choose type a an open show toggle activate")

func (s *search) shareOf(c *caption, p *phrase) float64 {
	if !c.whole {
		return 1
	}
	var covered, total float64
	for n, t := range c.terms {
		weight := namingWeight(t)
		if t.in(noise) || n < 2 && t.in(promptWords) || t.stem[0] <= '9' {
			weight = weightNoise
		}
		total += weight
		if slices.ContainsFunc(p.words, func(w word) bool { return s.trace(w.term).relation(t, c.picture) > 0 }) {
			covered += weight
		} else if t.in(noise) && strings.Contains(strings.ToLower(p.text), t.stem) {
			covered += weight
		}
	}
	if len(p.quote) > 1 && strings.Contains(strings.ToLower(c.text), strings.ToLower(p.quote)) {
		return max(covered/total, quotedPrecision)
	}
	return covered / total
}

// isVerbatim reports whether a text is one of the element's captions letter for letter.
func (s *search) isVerbatim(i int, text string) bool {
	return slices.ContainsFunc(s.known[i], func(c caption) bool {
		return c.whole && c.worth >= inPlaceholder && strings.EqualFold(c.text, text)
	})
}
