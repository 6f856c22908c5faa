package locate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/repro-project/repro/script"
)

const (
	longestLine  = 100
	mostHints    = 4
	mostOptions  = 12
	deepestLevel = 8
)

// peerRuns are how many of a run of peers are listed, tried in turn until the outline is short enough.
var peerRuns = []int{45, 12, 5, 2}

// dullHints are parts of class names that every element has.
var dullHints = stemSet(`el ant mui van is has root wrapper wrap container inner outer content icon anticon svg btn button base default small
	medium large mini sm md lg xs size text outlined css fa fas far flex item col row light`)

// Line describes one element on one line: its role, its words, its value and its state.
func Line(snap *script.Snapshot, i int) string {
	e := &snap.Elements[i]
	return line(e, Kinds(e), true)
}

// line leaves out a container's text unless withText is set, since the lines below it have it.
func line(e *script.Element, kinds []string, withText bool) string {
	if e.Parent < 0 {
		return "page"
	}
	noun := nounOf(kinds)
	if e.Role != "" && e.Role != "img" && e.Role != "listitem" && (e.Role != "textbox" || !shares(kinds, pickerKinds)) {
		noun = e.Role
	}
	parts := []string{cmp.Or(noun, e.Tag)}
	said := []string{""}
	say := func(key, text string) {
		if !slices.Contains(said, text) {
			said = append(said, text)
			parts = append(parts, fmt.Sprintf("%s%q", key, clip(text, longestLine)))
		}
	}
	if withText || e.OwnText {
		say("", e.Text)
	}
	if e.Name != e.Placeholder && e.Name != e.Label {
		say("", e.Name)
	}
	say("label=", e.Label)
	say("placeholder=", e.Placeholder)
	say("title=", e.Title)
	if named := len(said) > 1; !named || isWordless(e) && e.Name == "" && e.Label == "" && e.Placeholder == "" || isBadged(e) || noun == "" {
		if hints := tellingHints(e.Hints); hints != "" {
			parts = append(parts, "("+hints+")")
		}
		if !named && e.Color != "black" && e.Color != "gray" && e.Color != "white" && e.Color != "" && withText {
			parts = append(parts, e.Color)
		}
	}
	said = said[:1]
	say("value=", e.Value)
	if len(e.Options) > 0 {
		parts = append(parts, fmt.Sprintf("options=%q", e.Options[:min(len(e.Options), mostOptions)]))
	}
	if e.Tag == "input" && e.Type != "text" && e.Type != e.Role {
		parts = append(parts, e.Type)
	}
	for _, state := range []struct {
		name string
		set  bool
	}{
		{"clickable", e.Clickable && e.Role == "" && !e.Editable}, {"editable", e.Editable && e.Role != "textbox"}, {"draggable", e.Draggable},
		{"scrolls", e.Scrollable}, {"collapsed", e.Opens && !e.Expanded}, {"expanded", e.Expanded}, {"checked", e.Checked},
		{"selected", e.Selected}, {"disabled", e.Disabled}, {"required", e.Required}, {"multiple", e.Multiple},
		{"focused", e.Focused}, {"hidden", e.Hidden},
	} {
		if state.set {
			parts = append(parts, "["+state.name+"]")
		}
	}
	return strings.Join(parts, " ")
}

// tellingHints keeps the hints that each add a word which says something.
func tellingHints(hints string) string {
	var kept, seen []string
	for hint := range strings.FieldsSeq(hints) {
		words := split(hint)
		if slices.ContainsFunc(words, func(w string) bool { return len(w) > 2 && !dullHints[stem(w)] && !slices.Contains(seen, w) }) {
			kept, seen = append(kept, clip(hint, longestQuote)), append(seen, words...)
		}
	}
	if len(kept) > mostHints {
		// The element's own hints come first and its icon's last.
		kept = slices.Delete(kept, mostHints/2, len(kept)-mostHints/2)
	}
	return strings.Join(kept, " ")
}

// Listing outlines the page for a model, in at most limit numbered lines, or in any number if limit is 0.
// Line n, counted from 1, is element indexes[n-1]. What is behind a dialog is left out, and long runs of peers are cut short.
func Listing(snap *script.Snapshot, recent map[script.Ref]bool, limit int) (text string, indexes []int) {
	return outline(newView(snap), recent, limit, nil)
}

// outliner chooses the elements of a listing.
type outliner struct {
	*view
	// needed marks the elements that must be listed, and their ancestors.
	needed []bool
	run    int
	rows   []outlineRow
}

// outlineRow is an element, or with more set, a note that so many peers were left out.
type outlineRow struct{ index, depth, more int }

func outline(v *view, recent map[script.Ref]bool, limit int, needed []Candidate) (string, []int) {
	if len(v.Elements) == 0 {
		return "", nil
	}
	o := &outliner{view: v, needed: make([]bool, len(v.Elements))}
	for _, c := range needed {
		for i := c.Index; i >= 0; i = v.Elements[i].Parent {
			o.needed[i] = true
		}
	}
	for _, o.run = range peerRuns {
		o.rows = nil
		if o.visit(0, 0); limit <= 0 || len(o.rows) <= limit {
			break
		}
	}
	omitted := 0
	if limit > 0 && len(o.rows) > limit {
		omitted = len(o.rows) - limit
		slices.SortStableFunc(o.rows, func(a, b outlineRow) int { return o.urgency(b.index, recent) - o.urgency(a.index, recent) })
		o.rows = o.rows[:limit]
		slices.SortStableFunc(o.rows, func(a, b outlineRow) int { return a.index - b.index })
	}
	var b strings.Builder
	var indexes []int
	for n, row := range o.rows {
		b.WriteString(strings.Repeat(" ", min(row.depth, deepestLevel)))
		if row.more > 0 {
			fmt.Fprintf(&b, "… %d more like these\n", row.more)
			continue
		}
		e := &v.Elements[row.index]
		leaf := n+1 == len(o.rows) || !v.Inside(o.rows[n+1].index, row.index)
		indexes = append(indexes, row.index)
		fmt.Fprintf(&b, "%d. %s", len(indexes), line(e, v.kinds[row.index], leaf || e.Clickable && v.size[row.index] <= 4 && !v.is(row.index, KindCell) || v.widget[row.index] == row.index))
		if recent[e.Ref] {
			b.WriteString(" [new]")
		}
		b.WriteByte('\n')
	}
	if omitted > 0 {
		fmt.Fprintf(&b, "… %d more lines\n", omitted)
	}
	return b.String(), indexes
}

// urgency orders the lines when some must go.
func (o *outliner) urgency(i int, recent map[script.Ref]bool) (urgency int) {
	e := &o.Elements[i]
	for _, sign := range []bool{o.needed[i] || i == 0, !e.Hidden, o.layer[i] >= 0 || recent[e.Ref], e.Clickable || e.Editable, o.inViewport(i)} {
		if urgency *= 2; sign {
			urgency++
		}
	}
	return urgency
}

func (o *outliner) visit(i, depth int) {
	if o.tells(i) {
		o.rows = append(o.rows, outlineRow{index: i, depth: depth})
		depth++
	}
	previous, inRun, skipped := -1, 0, 0
	note := func() {
		if skipped > 0 && !o.Elements[previous].Covered {
			o.rows = append(o.rows, outlineRow{previous, depth, skipped})
		}
		skipped = 0
	}
	for child := i + 1; child < i+o.size[i]; child += o.size[child] {
		e := &o.Elements[child]
		if previous < 0 || !o.alike(previous, child) {
			note()
			inRun = 0
		}
		// Each button, field or menu entry in a run does something of its own, which each row does not.
		most := o.run
		if o.chrome[child] || o.is(child, KindButton, KindFormItem, KindField, KindTab, KindMenuItem, KindCell, KindColumn) {
			most = peerRuns[0]
		}
		if e.Hidden {
			most = min(most, peerRuns[1])
		}
		if inRun++; inRun > most && !o.needed[child] && !e.Selected {
			skipped++
		} else {
			note()
			o.visit(child, depth)
		}
		previous = child
	}
	note()
}

// tells reports whether an element's line would say something that the lines around it do not.
func (o *outliner) tells(i int) bool {
	e := &o.Elements[i]
	if e.Parent < 0 {
		return true
	}
	parent := &o.Elements[e.Parent]
	switch {
	case e.Covered || e.Hidden && parent.Covered:
		return false
	case e.Clickable || e.Editable || e.Floating || e.Draggable || e.Scrollable || o.widget[i] == i:
		return true
	case o.size[i] == 1:
		repeats := e.Text == parent.Text && parent.Clickable || e.Tag == "label" && o.is(e.Parent, KindFormItem) && o.fields[e.Parent] > 0
		return !repeats && (e.Text != "" || e.Name != "" || nounOf(o.kinds[i]) != "" && !o.is(i, KindCell) || o.is(i, KindTrack) || e.Color != "" && e.Hints != "")
	}
	wraps := o.size[i] == o.size[i+1]+1
	return e.OwnText || e.Role == "columnheader" || !wraps && nounOf(o.kinds[i]) != "" && !o.is(i, KindCell) || !wraps && (o.isItem(i) && !o.is(i, KindFormItem) || o.is(i, chromeKinds...))
}

// shortlist numbers a few candidates, each with where it is.
func shortlist(snap *script.Snapshot, candidates []Candidate) string {
	var b strings.Builder
	for n, c := range candidates {
		fmt.Fprintf(&b, "%d. %s: %s\n", n+1, Phrase(snap, c.Index), Line(snap, c.Index))
	}
	return b.String()
}
