package script

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The bounds of a valid script. They are far beyond what a reproduction needs.
const (
	maxSteps   = 1000
	maxCount   = 1000
	maxWaitMS  = 120_000
	maxPixels  = 1_000_000
	maxWindow  = 10_000
	maxNesting = 16
)

var (
	actions = []Action{
		Navigate, Back, Forward, Reload, Click, Hover, Fill, Type, Key, Paste, Select, Set, Mark, Scroll, Drag, Upload, Window, Resize, Wait,
	}
	actionsOnTarget = []Action{Click, Fill, Select, Set, Mark, Drag, Upload}
	actionsOnValue  = []Action{Key, Window}

	properties = []Property{
		Visible, Count, Duplicates, Text, FieldValue, Length, Disabled, Checked, Selected, Expanded, Focused, Invalid,
		Class, Style, Attribute, Caret, ScrollTop, ScrollLeft, Left, Top, Width, Height, InView, Overflows, Covered, Lines,
		PointerDistance, Content, URL, Title, Errors, Dialogs, Requests, RequestText, Status, LongestStall,
	}
	propertiesOfName = []Property{Class, Style, Attribute}

	ops = []Op{Is, IsNot, Contains, Lacks, More, Less, Shows, Omits, Reads}
)

// Vocabulary lists the values that a script's actions, properties and comparisons may have.
func Vocabulary() ([]Action, []Property, []Op) {
	return slices.Clone(actions), slices.Clone(properties), slices.Clone(ops)
}

// Validate returns the first thing that keeps the script from being replayed, with the step, guard or check that has it.
func (s *Script) Validate() error {
	_, badURL := Resolve(s.URL, "")
	return cmp.Or(
		checkVersion(s.Version),
		in("url", badURL),
		in("environment", s.Environment.validate()),
		between("the number of steps", len(s.Steps), 0, maxSteps),
		each("step", s.Steps, Step.validate),
		each("guard", s.Guards, func(g Guard) error { return g.validate(len(s.Steps)) }),
		in("check", s.Check.validate(len(s.Steps))),
	)
}

func (e Environment) validate() error {
	_, badClock := time.Parse(time.RFC3339, e.Clock)
	return cmp.Or(
		between("width", e.Width, 0, maxWindow),
		between("height", e.Height, 0, maxWindow),
		between("pixel_ratio", e.PixelRatio, 0, 10),
		between("latency_ms", e.LatencyMS, 0, maxWaitMS),
		between("cpu_slowdown", e.CPUSlowdown, 0, 100),
		failIf(e.Clock != "" && badClock != nil, "clock %q is not a time such as 2030-01-31T23:59:00Z", e.Clock),
	)
}

func (s Step) validate() error {
	after := 0
	if s.AfterMS != nil {
		after = *s.AfterMS
	}
	return cmp.Or(
		oneOf("action", s.Action, actions...),
		failIf(s.Target == nil && slices.Contains(actionsOnTarget, s.Action), "%s needs a target", s.Action),
		failIf(s.Value == "" && slices.Contains(actionsOnValue, s.Action), "%s needs a value", s.Action),
		in("target", s.Target.validate(0)),
		in("to", s.To.validate(0)),
		oneOf("secret", s.Secret, "", SecretUsername, SecretPassword),
		failIf(s.Secret != "" && (s.Action != Fill || s.Value != ""), "a secret goes in a fill step that has no value"),
		oneOf("button", s.Button, "", "left", "right", "middle"),
		each("modifier", s.Modifiers, func(key string) error { return oneOf("key", key, "Control", "Shift", "Alt", "Meta") }),
		between("count", s.Count, 0, maxCount),
		between("gap_ms", s.GapMS, 0, maxWaitMS),
		between("hold_ms", s.HoldMS, 0, maxWaitMS),
		between("after_ms", after, 0, maxWaitMS),
		between("delay_ms", s.DelayMS, 0, maxWaitMS),
		in("at", s.At.validate(-100, 100)),
		in("to_at", s.ToAt.validate(-100, 100)),
		in("by", s.By.validate(-maxPixels, maxPixels)),
		each("file", s.Files, File.validate),
		s.validateOperands(),
	)
}

func (s Step) validateOperands() error {
	switch s.Action {
	case Navigate:
		_, err := parseReference(s.Value)
		return err
	case Window:
		n, err := strconv.Atoi(s.Value)
		return failIf(err != nil || n < 1, "%q is not a window's number, from 1", s.Value)
	case Resize:
		return cmp.Or(failIf(s.By == nil, `resize needs the new size in "by"`), in("by", s.By.validate(1, maxWindow)))
	case Drag:
		return failIf((s.To == nil) == (s.By == nil), `drag needs either "to" or "by"`)
	case Scroll:
		return failIf(s.Target == nil && s.By == nil, `scroll needs a target or "by"`)
	case Upload:
		return failIf(len(s.Files) == 0, "upload needs files")
	default:
		return nil
	}
}

func (f File) validate() error {
	plain := strings.Trim(f.Name, ".") != "" && !strings.ContainsAny(f.Name, "/\\\x00")
	return failIf(!plain, "name %q must be a plain file name, with no path", f.Name)
}

func (p *Point) validate(low, high float64) error {
	if p == nil {
		return nil
	}
	return cmp.Or(between("x", p.X, low, high), between("y", p.Y, low, high))
}

func (l *Locator) validate(depth int) error {
	if l == nil {
		return nil
	}
	if err := l.Selector.validate(depth); err != nil {
		return err
	}
	return cmp.Or(
		each("fallback", l.Fallbacks, func(s Selector) error { return s.validate(depth) }),
		in("frame", l.Frame.validate(depth+1)),
	)
}

func (s *Selector) validate(depth int) error {
	if s == nil {
		return nil
	}
	if depth > maxNesting {
		return fmt.Errorf("nested more than %d deep", maxNesting)
	}
	return cmp.Or(
		failIf(len(s.kinds()) != 1, "needs exactly one of role, label, placeholder, title, text, test_id and css"),
		failIf(s.Name != "" && s.Role == "", "name needs a role"),
		between("nth", s.Nth, -1, maxPixels),
		in("within", s.Within.validate(depth+1)),
	)
}

func (p *Probe) validate() error {
	if p == nil {
		return nil
	}
	ofPage := p.Property.OnTimeline() || p.Property == URL || p.Property == Title
	return cmp.Or(
		oneOf("property", p.Property, properties...),
		failIf(ofPage && p.Target != nil, "%s takes no target", p.Property),
		failIf(p.Name == "" && slices.Contains(propertiesOfName, p.Property), "%s needs a name", p.Property),
		in("target", p.Target.validate(0)),
	)
}

func (c *Condition) validate(steps int) error {
	if c == nil {
		return nil
	}
	return cmp.Or(
		oneOf("op", c.Op, ops...),
		failIf(c.Op.ByWording() && (strings.TrimSpace(c.Value) == "" || c.Before != 0 || c.Other != nil), "%s needs a value, and nothing else", c.Op),
		between("before_step", c.Before, 0, steps),
		between("tolerance", c.Tolerance, 0, maxPixels),
		failIf(c.Before != 0 && c.Other != nil, "has both before_step and other"),
		in("other", c.Other.validate()),
	)
}

func (g Guard) validate(steps int) error {
	return cmp.Or(g.Probe.validate(), in("holds", g.Holds.validate(steps)), g.validateFails(), between("before_step", g.Before, 0, steps))
}

func (c *Check) validate(steps int) error {
	if c == nil {
		return nil
	}
	return cmp.Or(
		c.Probe.validate(),
		in("bad", c.Bad.validate(steps)),
		in("good", c.Good.validate(steps)),
		oneOf("when", c.When, Settled, Ever, Throughout),
		oneOf("onset", c.Onset, Appears, Stays, OnLoad),
		between("wait_ms", c.WaitMS, 0, maxWaitMS),
		between("trigger_step", c.Trigger, 0, steps),
	)
}

// in puts the name of the part that is wrong before its error.
func in(part string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", part, err)
}

func each[T any](noun string, items []T, validate func(T) error) error {
	for i, item := range items {
		if err := validate(item); err != nil {
			return in(noun+" "+strconv.Itoa(i+1), err)
		}
	}
	return nil
}

func failIf(wrong bool, format string, args ...any) error {
	if !wrong {
		return nil
	}
	return fmt.Errorf(format, args...)
}

func between[T int | float64](field string, value, low, high T) error {
	inside := value >= low && value <= high
	return failIf(!inside, "%s is %v, and must be from %d to %d", field, value, int(low), int(high))
}

func oneOf[T ~string](field string, value T, allowed ...T) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	var names []string
	for _, name := range allowed {
		if name != "" {
			names = append(names, string(name))
		}
	}
	return errors.New(field + " " + strconv.Quote(string(value)) + " is not one of " + strings.Join(names, ", "))
}
