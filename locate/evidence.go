package locate

import (
	"cmp"
	"math"
	"regexp"
	"strings"

	"github.com/repro-project/repro/script"
)

// The strategies.
const (
	byARIA      = "aria"
	byText      = "text"
	byStructure = "structure"
	byModel     = "model"
	byVision    = "vision"
	byMemory    = "memory"
)

// caption is one of the strings by which an element can be known.
type caption struct {
	text     string
	terms    []*term
	worth    float64
	strategy string
	// picture says that the words name an icon. Whole says that they are a label, which a description should cover.
	picture, whole bool
	// explained says that the element has a name, which tells what its picture stands for.
	explained bool
}

var shortcut = regexp.MustCompile(`\s*(?:[(\[]|[—–]\s|\s)(?:(?i:ctrl|cmd|shift|alt|meta)\s?[+-]|[⌘⇧⌥]).*$|\s[(\[][A-Z][)\]]$`)

// aside opens what a tooltip adds to a control's name: a key or an explanation.
var aside = regexp.MustCompile(`\s[-—–]\s|\s[(\[]|[,.]\s`)

// withoutShortcut takes the keys off "Bold (Ctrl+B)".
func withoutShortcut(text string) string {
	if !strings.ContainsAny(text, "+([⌘⇧⌥") {
		return text
	}
	return shortcut.ReplaceAllString(text, "")
}

const longestCaption = 80

// captions returns the strings by which an element can be known.
func (v *view) captions(i int) (list []caption) {
	e := &v.Elements[i]
	if i == 0 {
		return nil
	}
	icon, named := v.is(i, KindIcon), e.Title != "" || e.Name != "" && e.Name != e.Text
	add := func(text string, worth float64, strategy string, whole bool) {
		if whole {
			text = withoutShortcut(text)
		}
		if text != "" {
			list = append(list, caption{text, v.read(text), worth, strategy, icon || !whole && e.Clickable, whole, !whole && named})
		}
	}
	add(e.Name, inName, byARIA, true)
	add(e.Label, inName, byARIA, true)
	add(e.Placeholder, inPlaceholder, byARIA, true)
	add(e.Title, inName, byARIA, true)
	if tip := cmp.Or(e.Title, e.Name); named {
		if at := aside.FindStringIndex(tip); at != nil {
			add(tip[:at[0]], inWrapper, byARIA, true)
		}
	}
	switch {
	case e.Text == e.Name:
	case e.Editable || v.is(i, pickerKinds...):
		add(e.Text, inValue, byText, true)
	case e.OwnText || v.size[i] <= 4 && len(e.Text) <= longestCaption:
		add(e.Text, inName, byText, true)
	}
	if strings.ContainsFunc(e.Value, isWordRune) || e.Role == "button" {
		add(clip(e.Value, longestCaption), inValue, byText, true)
	}
	add(strings.Join(e.Options, " "), inOptions, byText, false)
	add(e.Href[strings.LastIndexByte(e.Href, '/')+1:], inHref, byStructure, false)
	if icon {
		add(v.hints[i], inIconHints, byStructure, false)
	} else {
		add(v.hints[i], inHints, byStructure, false)
	}
	if e.OwnText && !e.Editable {
		add(cmp.Or(shapeWords(e.Text, figureShapes), shapeWords(e.Text, formatShapes)), inShape, byStructure, false)
	}
	if e.Role == "heading" {
		add("name", inShape, byStructure, false)
	}
	if e.Type != "text" && e.Type != "button" {
		add(e.Type, inValue, byStructure, false)
	}
	return append(list, v.wrapperCaptions(i)...)
}

// wrapperCaptions returns what the elements that hold only this field say about it.
func (v *view) wrapperCaptions(i int) (list []caption) {
	e := &v.Elements[i]
	if v.fields[i] == 0 && v.widget[i] != i {
		return nil
	}
	for p := e.Parent; p > 0 && (v.fields[p] <= 1 || p >= v.widget[i] && v.widget[i] >= 0) && v.size[p] <= snugSize; p = v.Elements[p].Parent {
		outer := &v.Elements[p]
		if outer.Label != "" && outer.Label != e.Label {
			list = append(list, caption{text: outer.Label, terms: v.read(outer.Label), worth: inWrapper, strategy: byStructure, whole: true})
		}
		if e.Label == "" && outer.Text != "" && len(outer.Text) <= longestCaption && (v.widget[p] >= 0 || v.is(p, KindFormItem, KindNode, KindOption, KindItem)) {
			list = append(list, caption{text: outer.Text, terms: v.read(outer.Text), worth: inWrapper, strategy: byStructure, whole: true})
		}
		list = append(list, caption{terms: v.read(v.hints[p]), worth: inHints * inWrapper, strategy: byStructure})
	}
	return list
}

// trace is where on the page one word is found. Each slice has a value from 0 to 1 for each element.
type trace struct {
	// own is for the element's captions, inside for those of it and its descendants, and around for its surroundings.
	own, inside, around []float64
	// column is for the header above a cell.
	column  map[int]float64
	related map[*term][2]float64
	term    *term
	// rarity is below 1 for a word that many different labels have, and which so says little.
	rarity float64
}

// relation is relate, remembered.
func (t *trace) relation(other *term, picture bool) float64 {
	r, ok := t.related[other]
	if !ok {
		r = [2]float64{relate(t.term, other, false), relate(t.term, other, true)}
		t.related[other] = r
	}
	if picture {
		return r[1]
	}
	return r[0]
}

func (t *trace) in(c *caption) (best float64) {
	for _, other := range c.terms {
		best = max(best, t.relation(other, c.picture && (!c.explained || len(t.term.shapes) > 0)))
	}
	return best
}

// search holds what the readings of one query share.
type search struct {
	*view
	query  Query
	known  [][]caption
	traces map[*term]*trace
	last   int
}

func newSearch(snap *script.Snapshot, q Query) *search {
	s := &search{view: newView(snap), query: q, known: make([][]caption, len(snap.Elements)), traces: map[*term]*trace{}, last: -1}
	s.wanted = stemSet(strings.Join(split(clip(q.Target+" "+q.Context, 2*longestDescription)), " "))
	for i := range s.known {
		s.known[i] = s.captions(i)
	}
	if q.Last != "" {
		s.last = snap.Index(q.Last)
	}
	return s
}

func (s *search) trace(word *term) *trace {
	if t, ok := s.traces[word]; ok {
		return t
	}
	n := len(s.Elements)
	t := &trace{own: make([]float64, n), inside: make([]float64, n), around: make([]float64, n), column: map[int]float64{}, related: map[*term][2]float64{}, term: word}
	s.traces[word] = t
	// shared is like inside, but a row keeps its words to itself.
	shared, labels := make([]float64, n), map[string]bool{}
	for i := n - 1; i > 0; i-- {
		e := &s.Elements[i]
		for c := range s.known[i] {
			t.own[i] = max(t.own[i], s.known[i][c].worth*t.in(&s.known[i][c]))
		}
		if t.own[i] >= inHints*relatedTranslation && e.Clickable && !e.Hidden && len(labels) < commonWord {
			labels[cmp.Or(e.Caption(), e.Hints)] = true
		}
		t.inside[i], shared[i] = max(t.inside[i], t.own[i]), max(shared[i], t.own[i])
		if p := e.Parent; p >= 0 && (!e.Hidden || s.Elements[p].Hidden) {
			kept := perLevel
			if e.Floating || s.isItem(i) {
				kept = acrossItems
			}
			t.inside[p], shared[p] = max(t.inside[p], t.inside[i]*perLevel), max(shared[p], shared[i]*kept)
		}
	}
	t.rarity = 1 - (1-weightCommon)*float64(max(0, len(labels)-rareWord))/(commonWord-rareWord)
	s.spread(t, shared)
	return t
}

// isItem reports whether an element is one of a run, and has words that are about it alone.
func (v *view) isItem(i int) bool {
	if v.is(i, itemKinds...) {
		return true
	}
	e := &v.Elements[i]
	twin := func(j int) bool {
		return j < len(v.Elements) && v.Elements[j].Parent == e.Parent && v.size[j] > 2 && v.alike(i, j)
	}
	before := i - 1
	for before > e.Parent && v.Elements[before].Parent != e.Parent {
		before = v.Elements[before].Parent
	}
	return v.size[i] > 2 && !v.is(i, KindCell) && (twin(i+v.size[i]) || before > e.Parent && twin(before))
}

// spread fills in what each element has around it: its containers, the heading above it, and its column's header.
func (s *search) spread(t *trace, shared []float64) {
	heading, reach := -1, -1
	var columns []int
	for i := 1; i < len(s.Elements); i++ {
		e := &s.Elements[i]
		snug := 1 / (1 + max(0, math.Log10(float64(s.size[i])/snugSize)))
		if s.isItem(i) || e.Floating {
			snug = max(snug, underHeading)
		}
		t.around[i] = max(t.own[i], shared[i]*snug)
		if e.Parent >= 0 {
			t.around[i] = max(t.around[i], t.around[e.Parent]*perLevel)
		}
		switch {
		case e.Floating && s.last >= 0 && s.last < i && s.query.Recent[e.Ref]:
			// A drop-down is far from its field in the document, but belongs to it.
			t.around[i] = max(t.around[i], t.around[s.last]*underHeading)
		case s.is(i, KindHeading) && !e.Hidden:
			heading, reach = i, max(0, e.Parent)
			if s.is(reach, KindHeader) {
				reach = max(0, s.Elements[reach].Parent)
			}
		case e.Role == "columnheader" && t.inside[i] > 0:
			columns = append(columns, i)
		case s.is(i, KindCell):
			for _, c := range columns {
				if header, x := s.Elements[c].Box, centre(e.Box).X; x > header.X && x < header.X+header.Width {
					t.around[i] = max(t.around[i], t.inside[c]*perLevel)
					if table := s.ancestor(c, KindTable); table >= 0 && s.Inside(i, table) {
						t.column[i] = t.inside[c]
					}
				}
			}
		}
		if heading >= 0 && i < reach+s.size[reach] && s.layer[i] == s.layer[heading] {
			t.around[i] = max(t.around[i], t.inside[heading]*underHeading)
		}
	}
}
