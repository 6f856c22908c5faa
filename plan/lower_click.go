package plan

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

// click clicks an element. A window that this opens becomes the current one.
func (a *attempt) click(ctx context.Context, on *found, step script.Step) error {
	if !a.staysOnTarget(on) {
		return stopf(script.BlockedByPolicy, "%s leads away from the target", on.phrase)
	}
	if a.triggering && !a.hurry && !a.environment.Mobile && a.comparesLooks() {
		if blocked, err := a.coveredInstead(ctx, on); blocked || err != nil {
			return err
		}
		// Reaching the target scrolls and highlights. That must be over before the page is measured.
		if err := a.step(ctx, script.Step{Action: script.Hover, Caption: "Point at " + on.phrase}, on); err != nil {
			return err
		}
	}
	step.Action, step.Caption = script.Click, clickCaption(step, on.phrase, a.environment.Mobile)
	windows := a.page.Windows()
	if err := a.step(ctx, step, on); err != nil {
		return err
	}
	a.windowsBefore = windows
	return nil
}

// coveredInstead handles a control that "does nothing" because earlier steps have left something lying over it:
// the cover becomes the symptom, since the click cannot be sent. It reports whether that is so.
func (a *attempt) coveredInstead(ctx context.Context, on *found) (bool, error) {
	symptom := a.watchers[0].Symptom
	if symptom.Property != script.Content || symptom.Bad != intent.Unchanged || !a.race || on.Covered {
		return false, nil
	}
	aim, err := a.page.Aim(ctx, on.Ref, on.at)
	if err != nil || aim.Cover == "" {
		return false, err
	}
	a.watch([]intent.Symptom{{Property: script.Covered, Bad: intent.Is, Value: "true", Source: symptom.Source}})
	a.watchers[0].pin = on.Ref
	return true, nil
}

func clickCaption(step script.Step, phrase string, mobile bool) string {
	verb, times := "Click", ""
	switch {
	case step.Button == "right":
		verb = "Right-click"
	case step.HoldMS > 0:
		verb = "Press and hold"
	case step.Count == 2 && !mobile:
		verb = "Double-click"
	case mobile:
		verb = "Tap"
	}
	if step.Count > 1 && verb != "Double-click" {
		times = fmt.Sprintf(" %d times, quickly", step.Count)
	}
	if len(step.Modifiers) > 0 {
		times += ", holding " + strings.Join(step.Modifiers, "+")
	}
	return verb + " " + phrase + times
}

// clicks performs the click units. Unhurried repeats look for the target anew, since each click may remove it.
func (a *attempt) clicks(ctx context.Context) error {
	u := a.unit
	step, repeats := script.Step{Modifiers: modifiers(u.Keys)}, max(u.Times, 1)
	switch {
	case u.Action == intent.DoubleClick:
		step.Count, repeats = 2, 1
	case u.Action == intent.RightClick:
		step.Button = "right"
	case u.Action == intent.Hold:
		step.HoldMS = longPressMS
	case u.Timing == intent.Quick && u.Times > 1:
		step.Count, repeats = u.Times, 1
	}
	pin, triggering := a.pin, a.triggering
	for n := 1; n <= repeats; n++ {
		a.pin, a.triggering = pin, triggering && n == repeats
		on, err := a.target(ctx, locate.ToClick)
		if err != nil {
			return err
		}
		if on.at == nil && (u.Target == intent.Blank || on.index == 0 || on.Box.Width*on.Box.Height > a.snap.Width*a.snap.Height/4) {
			if on, err = a.blankIn(ctx, on); err != nil {
				return err
			}
		}
		if err := a.click(ctx, on, step); err != nil {
			return err
		}
		if err := a.finishAdding(ctx, n < repeats); err != nil {
			return err
		}
	}
	return nil
}

func modifiers(keys string) []string {
	return slices.DeleteFunc(strings.Split(keys, "+"), func(key string) bool {
		return !slices.Contains([]string{"Control", "Shift", "Alt", "Meta"}, key)
	})
}

func (a *attempt) hover(ctx context.Context) error {
	on, err := a.target(ctx, locate.ToClick)
	if err != nil {
		return err
	}
	return a.step(ctx, script.Step{Action: script.Hover, Caption: "Hover over " + on.phrase}, on)
}

// surfaceWords name what opens, around the words for what opens it: "the dialog for inviting", "the select's pop-up".
var surfaceWords = regexp.MustCompile(`(?i)^(the|an?) (dialog|modal|drawer|form|page|screen|pop-?up) (for|of|to) |('s)? (dialog|modal|drawer|pop-?up|drop-?down|list)$|的?(弹窗|对话框|抽屉|下拉框)$`)

// open clicks what leads to a screen, menu or record, unless that is showing already.
func (a *attempt) open(ctx context.Context) error {
	if err := a.look(ctx); err != nil {
		return err
	}
	pinned, purpose := a.pin != "", locate.ToClick
	control := a.rank(a.query(locate.ToClick))
	if opener := strings.NewReplacer(" a ", " ", " an ", " ").Replace(surfaceWords.ReplaceAllString(a.unit.Target, "")); opener != "" && !a.ready(control, locate.Peers) {
		if m := a.rank(a.queryFor(opener, a.unit.Context, locate.ToClick)); a.ready(m, locate.Peers) || a.ready(a.rank(a.queryFor(opener, a.unit.Context, locate.ToChoose)), locate.Peers) {
			a.unit.Target, control = opener, m
		}
	}
	if !pinned && !a.ready(control, locate.Peers) {
		switch m := a.rank(a.query(locate.ToObserve)); {
		case a.isOpenerOf(control, m):
			a.pin = a.snap.Elements[control.Candidates[0].Index].Ref
		case a.ready(a.rank(a.query(locate.ToChoose)), locate.Peers):
			purpose = locate.ToChoose
		case a.ready(m, locate.Clear) && !a.snap.Elements[m.Candidates[0].Index].Clickable:
			return nil
		case m.Confidence >= locate.Peers && a.snap.Elements[m.Candidates[0].Index].Hidden && a.snap.Elements[m.Candidates[0].Index].Tag != "select" && a.pilot == nil:
			// It is in the document, so opening it means finding what shows it.
			if shown, err := a.search(ctx, a.query(locate.ToObserve), searchDepth); shown || err != nil {
				return err
			}
		}
	}
	on, err := a.target(ctx, purpose)
	if err != nil || (!pinned && (on.Expanded || on.Role == "heading")) {
		return err
	}
	return a.click(ctx, on, script.Step{})
}

// isOpenerOf reports whether a control that opens something has no other rival than the very thing that is to be opened.
func (a *attempt) isOpenerOf(control, thing locate.Match) bool {
	if !a.ready(control, locate.Close) || len(control.Candidates) < 2 || thing.Confidence == locate.Missing {
		return false
	}
	rival := control.Candidates[1].Index
	return a.snap.Elements[control.Candidates[0].Index].Opens && !a.snap.Elements[rival].Clickable && rival == thing.Candidates[0].Index
}

// dismiss closes something by its own button, or else with Escape.
func (a *attempt) dismiss(ctx context.Context) error {
	if err := a.look(ctx); err != nil {
		return err
	}
	if on := a.pinned(&a.pin); on != nil && on.Clickable {
		return a.click(ctx, on, script.Step{})
	}
	for _, label := range []string{"close", "cancel"} {
		if m := a.rank(a.queryFor(label, a.unit.Target, locate.ToClick)); a.ready(m, locate.Peers) {
			return a.click(ctx, a.amongPeers(m), script.Step{})
		}
	}
	a.guess("%s has no button that closes it, so Escape was pressed", quote(a.unit.Target))
	return a.escape(ctx)
}

// check ticks or unticks a box, and reads its state back.
func (a *attempt) check(ctx context.Context, want bool) error {
	for range max(a.unit.Times, 1) {
		on, err := a.target(ctx, locate.ToCheck)
		if err != nil {
			return err
		}
		if on.Checked == want && a.unit.Times > 1 {
			on = a.nextPeer(on, a.query(locate.ToCheck), func(e *script.Element) bool { return e.Checked != want })
		}
		checkable := slices.Contains([]string{"checkbox", "radio", "switch", "menuitemcheckbox"}, on.Role)
		if on.Checked == want && (want || checkable) {
			continue
		}
		if err := a.click(ctx, on, script.Step{Modifiers: modifiers(a.unit.Keys)}); err != nil {
			return err
		}
		if a.triggering || !checkable {
			continue // whether a trigger takes is for the check to say
		}
		if err := a.look(ctx); err != nil {
			return err
		}
		if i := a.snap.Index(on.Ref); i >= 0 && a.snap.Elements[i].Checked != want {
			a.uncertain(on.phrase + " did not change")
		}
	}
	return nil
}

// nextPeer gives the first element like f that suits, or else f.
func (a *attempt) nextPeer(f *found, q locate.Query, suits func(*script.Element) bool) *found {
	m := a.rank(q)
	for n, c := range m.Candidates {
		if e := &a.snap.Elements[c.Index]; e.Role == f.Role && !e.Hidden && suits(e) {
			return a.candidate(m, n)
		}
	}
	return f
}
