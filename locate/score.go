package locate

import (
	"slices"
	"strings"
)

// scored is an element on its way to being a candidate.
type scored struct {
	Candidate
	// fit is how well the words fit, whatever state the element is in. Score adds that, and the tie-breakers.
	fit float64
}

// settle decides whether each ordinal and position is part of a label, as in "Last name", and takes it out if not.
func (s *search) settle(p phrase) phrase {
	all := p.words
	p.words = nil
	for n, w := range all {
		if w.ordinal == 0 && w.position == (direction{}) || s.inSomeLabel(all, n) {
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
	beside := words[min(n+1, len(words)-1)]
	if n > 0 && n == len(words)-1 {
		beside = words[n-1]
	}
	for i, captions := range s.known {
		for c := range captions {
			caption := &captions[c]
			icon := s.is(i, KindIcon) && words[n].ordinal == 0
			if !caption.whole && !icon || len(caption.terms) > 6 && !icon || s.trace(words[n].term).in(caption) < relatedTranslation {
				continue
			}
			if s.trace(beside.term).in(caption) >= relatedPicture || len(caption.terms) == 1 && beside.kind != nil && beside.kind.vague && beside.kind.fit(s.kinds[i]) > 0 {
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
func (s *search) account(i int, w *word, last, container bool) finding {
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
		consider(finding{inKind * w.kind.fit(s.kinds[i]), true, true})
		if !last && s.ancestor(i, w.kind.exact...) >= 0 {
			consider(finding{value: inContent})
		}
	}
	if w.color != "" && w.color == e.Color || w.trait != nil && (w.trait(e) || s.widget[i] >= 0 && w.trait(&s.Elements[s.widget[i]])) {
		consider(finding{1, true, true})
	}
	if container && (w.naming() || !last) {
		consider(finding{value: inContent * t.inside[i], own: true})
	}
	if w.naming() || !last && w.kind != nil && !w.kind.vague {
		consider(finding{value: inSurrounding * t.around[i]})
	}
	return best
}

// fit says how well a phrase describes an element, from 0 to 1, and which strategy shows it.
func (s *search) fit(i int, p *phrase) (float64, string) {
	// Words inside an element count as its own when it is a container of the kind asked for.
	container := s.size[i] > 1 && slices.ContainsFunc(p.words, func(w word) bool { return w.kind != nil && w.kind.fit(s.kinds[i]) > 0 })
	var sum, total float64
	var anyOwn, anyNaming, ownNaming, byCaption bool
	for n := range p.words {
		w := &p.words[n]
		f := s.account(i, w, n == len(p.words)-1, container)
		sum, total = sum+w.weight*f.value, total+w.weight
		anyOwn = anyOwn || f.own
		anyNaming, ownNaming = anyNaming || w.naming(), ownNaming || w.naming() && f.own
		byCaption = byCaption || f.own && !f.asKind
	}
	if !anyOwn {
		return 0, ""
	}
	recall, e := sum/total, &s.Elements[i]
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

// promptWords open a placeholder without saying what the field is for.
var promptWords = stemSet("enter input select choose type a an")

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

// isVerbatim reports whether the phrase, or its quoted part, is one of the element's captions letter for letter.
func (s *search) isVerbatim(i int, p *phrase) bool {
	return slices.ContainsFunc(s.known[i], func(c caption) bool {
		return c.whole && c.worth >= inPlaceholder && (c.text == p.quote || strings.EqualFold(c.text, p.text))
	})
}

// openFit is the fit of an element when the description has no words: anything that suits the purpose will do.
func (s *search) openFit(i int, purpose Purpose) float64 {
	e := &s.Elements[i]
	switch purpose {
	case ToType, ToChoose, ToCheck, ToUpload:
		if s.suits(i, purpose) > leastClear && (purpose != ToUpload || s.is(i, KindUpload)) && (purpose != ToChoose || s.suits(i, purpose) > 0.9) {
			return 1
		}
	case ToScroll:
		if e.Scrollable {
			return 1
		}
	default:
		switch {
		case Destructive(e):
		case e.Draggable && purpose == ToDrag, s.is(i, KindOption, KindDay):
			return 1
		case s.is(i, KindRow, KindItem, KindCard, KindNode):
			return inKind
		case e.Clickable || e.OwnText && purpose == ToObserve:
			return inValue
		}
	}
	return 0
}

// score returns every element that the phrase fits at all.
func (s *search) score(p *phrase, purpose Purpose) (list []scored) {
	for i := range s.Elements {
		fit, strategy := 0.0, byStructure
		if len(p.words) == 0 {
			fit = s.openFit(i, purpose)
		} else if fit, strategy = s.fit(i, p); s.isVerbatim(i, p) {
			fit, strategy = 1, byText
			if s.Elements[i].Role != "" {
				strategy = byARIA
			}
		}
		if fit *= s.suits(i, purpose); fit >= leastListed {
			list = append(list, scored{Candidate{Index: i, Strategy: strategy}, fit})
		}
	}
	s.favourSole(list, p, purpose)
	return list
}

// favourSole lets "the orders table" mean the only table there is, though nothing on it says "orders".
func (s *search) favourSole(list []scored, p *phrase, purpose Purpose) {
	if len(p.words) < 2 || p.quote != "" {
		return
	}
	kind := p.words[len(p.words)-1].kind
	if kind == nil || shares(kind.exact, namedKinds) {
		return
	}
	sole := -1
	for i, e := range s.Elements {
		if e.Hidden || e.Covered || !s.is(i, kind.exact...) || s.suits(i, purpose) < leastClear || s.is(i, KindSearch) {
			continue
		}
		if sole >= 0 && !s.Inside(i, sole) || e.Label != "" {
			return
		}
		if sole < 0 {
			sole = i
		}
	}
	if n := slices.IndexFunc(list, func(c scored) bool { return c.Index == sole }); n >= 0 {
		list[n].fit = max(list[n].fit, soleOfKind)
	}
}

// weigh gives a candidate its score: its fit, scaled by its state, plus the tie-breakers.
func (s *search) weigh(c *scored, p *phrase, purpose Purpose, mentioned []*term) {
	i, e := c.Index, &s.Elements[c.Index]
	state := 1.0
	switch {
	case e.Hidden && (purpose != ToUpload || e.Type != "file"):
		state = whenHidden
		if e.Parent >= 0 && s.Elements[e.Parent].Covered {
			state *= whenCovered
		}
	case e.Covered && purpose == ToObserve:
		state = whenCoveredSubject
	case e.Covered:
		state = whenCovered
	}
	if e.Disabled && purpose != ToObserve {
		state *= whenDisabled
		if p.indefinite || len(p.words) == 0 {
			state *= whenHidden
		}
	}
	bonus := 0.0
	add := func(applies bool, amount float64) {
		if applies {
			bonus += amount
		}
	}
	unnamed := !slices.ContainsFunc(p.words, func(w word) bool { return w.naming() })
	add(s.query.Recent[e.Ref], bonusRecent)
	add(s.layer[i] >= 0 && !e.Covered && !e.Hidden && !s.is(s.layer[i], KindToast, KindTooltip), bonusFloating)
	add(s.isVerbatim(i, p), bonusVerbatim)
	add(unnamed && !s.chrome[i], bonusMain)
	add(!e.Hidden && s.inViewport(i), bonusInView)
	add(p.indefinite && (e.Selected || e.Ref == s.query.Last), -bonusMain)
	if c.fit >= leastClose {
		add(len(mentioned) > 0, bonusMention*s.mentioned(i, mentioned))
		add(s.last >= 0 && !e.Hidden && !p.indefinite, bonusNearLast*nearness(e.Box, s.Elements[max(0, s.last)].Box))
	}
	c.Score = c.fit * (state + bonus)
}

// mentioned says how much of the element's name, or of its row's, the report has elsewhere.
func (s *search) mentioned(i int, terms []*term) float64 {
	share := coverage(meaningful(s.read(clip(s.Elements[i].Caption(), longestCaption))), terms)
	if row := s.ancestor(i, KindRow, KindItem, KindCard, KindNode); row >= 0 {
		words := s.read(s.Elements[row].Text)
		return (share + coverage(words[:min(len(words), 3)], terms)) / 2
	}
	return share / 2
}
