package plan

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

// roleNames say for people what a subject is that the steps define.
var roleNames = map[string]string{intent.Page: "the page", intent.Field: "the field", intent.Opener: "the control that opened it"}

// layerKinds give the kinds of layer that a subject's last word means. No kinds means any that is not a dialog, or else any.
var layerKinds = []struct {
	words *regexp.Regexp
	kinds []string
}{
	{regexp.MustCompile(`(?i)(dialog|modal|drawer|sheet|弹窗|弹框|对话框|模态框|确认框|抽屉)$`), []string{locate.KindDialog, locate.KindDrawer}},
	{regexp.MustCompile(`(?i)(backdrop|mask|遮罩|蒙层)$`), []string{locate.KindMask}},
	{regexp.MustCompile(`(?i)(drop-?down|pop-?up|pop-?over|suggestions?|tooltip|picker|calendar|menu|options)( list| menu| panel)?$|(下拉框?|下拉列表|菜单|浮层|弹层|弹出层|气泡)$`), nil},
}

// ofPlace are the properties that depend on where an element's box is.
var ofPlace = []script.Property{script.Covered, script.Overflows, script.InView, script.PointerDistance, script.Top, script.Left}

// byRole gives the element that a symptom means by its part in the steps, or -1. on is the next step's target, if any.
func (a *attempt) byRole(w *watcher, on *found) int {
	switch w.Subject {
	case intent.Page:
		return 0
	case intent.Field:
		return a.workedField(on)
	case intent.Opener:
		return a.opener()
	}
	for _, layer := range layerKinds {
		if layer.words.MatchString(w.Subject) && (w.Property == script.Visible || slices.Contains(ofPlace, w.Property)) {
			return a.newestLayer(layer.kinds)
		}
	}
	return -1
}

// removedItem gives the item whose own remove button the trigger presses, if the complaint is that such an item stays. Else it is -1.
func (a *attempt) removedItem(w *watcher, on *found) int {
	if on == nil || !a.triggering || w.Property != script.Visible || !w.Stays || w.absence() || w.Literal != "" || on.Parent < 1 || !removal.MatchString(on.Caption()) {
		return -1
	}
	item, words := &a.snap.Elements[on.Parent], strings.Fields(strings.ToLower(w.Subject))
	if len(words) == 0 || cmp.Or(item.Label, item.Text) == "" || !hasWords(strings.ToLower(on.Caption()+" "+item.Hints), words[len(words)-1]) {
		return -1
	}
	return on.Parent
}

// workedField gives the field that the steps last typed into or chose from.
func (a *attempt) workedField(next *found) int {
	if next != nil && next.Editable && a.triggering && a.unit.Action != intent.Click {
		return next.index
	}
	for n, step := range slices.Backward(a.steps) {
		ref := a.targets[n]
		if step.Action == script.Type || step.Action == script.Paste {
			if i := slices.IndexFunc(a.before[n].Elements, func(e script.Element) bool { return e.Focused && e.Editable }); i >= 0 {
				ref = a.before[n].Elements[i].Ref
			}
		} else if step.Action != script.Fill {
			continue
		}
		return a.snap.Index(ref)
	}
	if f := cmp.Or(a.focused(), a.lastWidget()); f != nil {
		return f.index
	}
	return -1
}

// openedAt gives the number of the step after which an element showed and has ever since, or zero if it always has.
func (a *attempt) openedAt(ref script.Ref) int {
	for n := len(a.before); n >= max(a.begin, 1); n-- {
		if i := a.before[n-1].Index(ref); i < 0 || a.before[n-1].Elements[i].Hidden {
			return n
		}
	}
	return 0
}

// newestLayer gives the layer of one of the kinds that the steps opened last, or -1.
func (a *attempt) newestLayer(kinds []string) int {
	best, most := -1, 0
	for i := range a.snap.Elements {
		e := &a.snap.Elements[i]
		if e.Hidden || !e.Floating && !slices.Contains(kinds, locate.KindMask) {
			continue
		}
		worth := a.openedAt(e.Ref)
		switch {
		case worth == 0, kinds != nil && !isKind(e, kinds...):
			continue
		case kinds == nil && !isKind(e, locate.KindDialog, locate.KindToast):
			worth += len(a.steps)
		}
		if worth > most {
			best, most = i, worth
		}
	}
	return best
}

// faceOf gives the part of element i that a person sees, if i fills the window only to hold it.
func (a *attempt) faceOf(i int) int {
	fills := func(e *script.Element) bool { return e.Box.Width*e.Box.Height >= 0.9*a.snap.Width*a.snap.Height }
	for j := i + 1; i > 0 && fills(&a.snap.Elements[i]) && j < len(a.snap.Elements) && a.snap.Inside(j, i); j++ {
		if e := &a.snap.Elements[j]; !fills(e) && !e.Hidden {
			return j
		}
	}
	return i
}

// opener gives what was pressed to open the newest layer, or -1.
func (a *attempt) opener() int {
	layer := a.newestLayer(nil)
	if layer < 0 {
		return -1
	}
	n := a.openedAt(a.snap.Elements[layer].Ref)
	if a.targets[n-1] != "" {
		return a.snap.Index(a.targets[n-1])
	}
	if i := slices.IndexFunc(a.before[n-1].Elements, func(e script.Element) bool { return e.Focused }); i > 0 {
		return a.snap.Index(a.before[n-1].Elements[i].Ref)
	}
	return -1
}
