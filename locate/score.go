package locate

import (
	"cmp"
	"math"
	"regexp"
	"slices"
)

// scored is an element on its way to being a candidate.
type scored struct {
	Candidate
	// fit is how well the words fit, whatever state the element is in. Score adds that, and the tie-breakers.
	fit float64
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
		} else if fit, strategy = s.fit(i, p); s.isVerbatim(i, p.text) {
			fit, strategy = 1, byText
			if s.Elements[i].Role != "" {
				strategy = byARIA
			}
		}
		if p.partial {
			fit *= withoutVerb
		}
		if fit *= s.suits(i, purpose); fit >= leastListed {
			list = append(list, scored{Candidate{Index: i, Strategy: strategy}, fit})
		}
	}
	s.favourOwn(list, p)
	s.favourSole(list, p, purpose)
	if records := s.records(p); purpose != ToType && purpose != ToChoose && len(records) > 0 {
		for n := range list {
			list[n].fit *= offKind
		}
		list = append(records, list...)
	}
	return list
}

// records returns the rows or cards that "an order" means on a page about orders.
func (s *search) records(p *phrase) (list []scored) {
	if !p.indefinite && p.ordinal == 0 || p.quote != "" || len(p.words) != 1 || !p.words[0].naming() {
		return nil
	}
	t := s.trace(p.words[0].term)
	onTopic := t.in(&caption{terms: s.read(s.Title + " " + s.URL)}) >= relatedTranslation
	for i, e := range s.Elements {
		onTopic = onTopic || t.own[i] >= relatedSense && !e.Hidden && (e.Selected || s.is(i, KindHeading, KindColumn))
	}
	// The items of a list that is named so come first.
	for i, e := range s.Elements {
		if e.Parent > 0 && t.own[e.Parent] >= inHints && s.is(e.Parent, KindList, KindTable) && s.is(i, KindRow, KindCard, KindItem) && !s.chrome[i] && !e.Hidden && e.Text != "" {
			list = append(list, scored{Candidate{Index: i, Strategy: byStructure}, inContent})
		}
	}
	if len(list) > 0 {
		return list
	}
	for _, kind := range []string{KindRow, KindCard, KindItem} {
		for i := range s.Elements {
			if onTopic && s.is(i, kind) && !s.chrome[i] && !s.Elements[i].Hidden && s.Elements[i].Text != "" {
				list = append(list, scored{Candidate{Index: i, Strategy: byStructure}, inContent})
			}
		}
		if len(list) > 0 {
			break
		}
	}
	return list
}

// asRecord makes "the third email" the third row, unless the word names several things on the page.
func (s *search) asRecord(p phrase) phrase {
	if slices.ContainsFunc(s.anchors(p), func(i int) bool { return s.size[i] > 2 && !s.chrome[i] }) || p.quote != "" {
		return p
	}
	row := s.phrase("row")
	row.ordinal = p.ordinal
	if len(s.anchors(p)) > 0 && len(s.anchors(row)) == 0 {
		return p
	}
	return row
}

// favourOwn lowers the elements that borrow some of the naming words from around them, if one that is shown has them all itself.
func (s *search) favourOwn(list []scored, p *phrase) {
	naming := slices.DeleteFunc(slices.Clone(p.words), func(w word) bool { return !w.naming() })
	borrows := func(c scored) bool {
		return slices.ContainsFunc(naming, func(w word) bool { return s.trace(w.term).inside[c.Index] < relatedSynonym*inPlaceholder })
	}
	if len(naming) < 2 || !slices.ContainsFunc(list, func(c scored) bool {
		e := &s.Elements[c.Index]
		return c.fit >= leastClose && e.Clickable && !e.Hidden && !e.Covered && !borrows(c)
	}) {
		return
	}
	for n, c := range list {
		if borrows(c) {
			list[n].fit *= borrowing
		}
	}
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
		if c.fit < leastClear {
			state *= whenHidden // a page hides many things that fit a little
		}
		if c.fit < leastClose || e.Caption() == "" && c.fit < leastSure && s.ancestor(i, holderKinds...) < 0 {
			state *= whenHidden
		}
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
	}
	if (p.indefinite || len(p.words) == 0) && purpose != ToObserve && s.isUnavailable(i) || s.is(i, KindDay) && s.isUnavailable(i) {
		state *= whenHidden
	}
	if s.layer[i] < 0 && !e.Hidden {
		state *= 1 - wrongSide*s.against(i, p.position)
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
	add(s.isVerbatim(i, cmp.Or(p.quote, p.text)), bonusVerbatim)
	add(unnamed && len(p.words) > 0 && p.words[len(p.words)-1].kind != nil && shares(p.words[len(p.words)-1].kind.exact, chromeKinds) && shares(kindsByRole[e.Role], p.words[len(p.words)-1].kind.exact), bonusInView+bonusMention)
	add(unnamed && len(p.words) > 0 && s.widget[i] < 0 && s.trace(p.words[len(p.words)-1].term).own[i] >= inHints, bonusMention) // its class says "value" too
	add(unnamed && !s.chrome[i], bonusMain)
	add(p.size != 0, p.size*bonusMention*min(1, math.Sqrt(area(e.Box))/nearDistance))
	add(!e.Hidden && s.inViewport(i), bonusInView)
	add(p.indefinite && (e.Selected || e.Ref == s.query.Last), -bonusMain)
	if c.fit >= leastClose {
		add(len(mentioned) > 0, bonusMention*s.mentioned(i, mentioned))
		add(s.last >= 0 && !e.Hidden && !p.indefinite, bonusNearLast*nearness(e.Box, s.Elements[max(0, s.last)].Box))
	}
	c.Score = c.fit * (state + bonus)
}

var otherMonth = regexp.MustCompile(`(?i)(prev|next|last|other|outside)-?month`)

// isUnavailable reports whether an element is a poor one to choose freely: disabled, or a day of another month.
func (v *view) isUnavailable(i int) bool {
	for _, j := range []int{i, max(0, v.Elements[i].Parent)} {
		if e := &v.Elements[j]; e.Disabled || v.is(j, KindDay) && otherMonth.MatchString(e.Hints) {
			return true
		}
	}
	return false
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
