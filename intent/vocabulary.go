package intent

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/repro-project/repro/script"
)

// Words with a meaning of their own in a Unit.
const (
	// Long, as a Value, asks for a long text with no spaces.
	Long = "{long}"
	// Blank, as a Target, is empty space.
	Blank = "blank"
	// Each, as a Target, is every empty field that the steps have brought onto the page.
	Each = "{each}"
	// Turned, as a size, swaps the window's width and height.
	Turned = "turned"
)

// Limits on a reading that code or a model makes, and on any unit.
const (
	maxUnits    = 40
	maxSymptoms = 5
	maxTimes    = 100
	maxGapMS    = 60_000
)

var (
	actions = []Action{
		Go, Open, Close, Click, DoubleClick, RightClick, Hold, Hover, Leave, Fill, Type, Clear, Key, Paste, SelectText,
		Caret, Choose, Check, Uncheck, Scroll, Drag, Upload, Answer, Window, Resize, Reload, Back, Forward, Wait,
	}
	timings     = []Timing{Quick, WhileBusy}
	roles       = []Role{Setup, Control, Trigger, Observation}
	comparisons = []Comparison{
		Is, IsNot, Contains, Lacks, MoreThan, LessThan, Changed, Unchanged, Increased, Decreased, Repeated, Returned, Lags,
	}
	windows = []script.When{script.Settled, script.Ever, script.Throughout}

	flags = []script.Property{
		script.Visible, script.Disabled, script.Checked, script.Selected, script.Expanded, script.Focused, script.Invalid,
		script.Class, script.InView, script.Overflows, script.Covered,
	}
	numbers = []script.Property{
		script.Count, script.Duplicates, script.Length, script.Caret, script.ScrollTop, script.ScrollLeft, script.Left,
		script.Top, script.Width, script.Height, script.Lines, script.PointerDistance, script.Requests, script.Status,
		script.LongestStall,
	}
	texts = []script.Property{
		script.Text, script.FieldValue, script.Style, script.Attribute, script.Content, script.URL, script.Title,
		script.Errors, script.Dialogs, script.RequestText,
	}
	properties = slices.Concat(flags, numbers, texts)

	// onlyOn lists the properties to which a comparison is limited.
	onlyOn = map[Comparison][]script.Property{
		Repeated: {script.Count, script.Requests, script.Duplicates},
		Returned: {script.Visible},
		Lags:     {script.Left, script.Top},
		Contains: texts,
		Lacks:    texts,
	}
)

// Valid reports what keeps the unit from being performed.
func (u Unit) Valid() error {
	switch {
	case !slices.Contains(actions, u.Action):
		return unknown("action", u.Action, actions)
	case u.Timing != "" && !slices.Contains(timings, u.Timing):
		return unknown("timing", u.Timing, timings)
	case u.Role != "" && !slices.Contains(roles, u.Role):
		return unknown("role", u.Role, roles)
	case u.Times < 0 || u.Times > maxTimes:
		return fmt.Errorf("times must be from 0 to %d", maxTimes)
	case u.GapMS < 0 || u.GapMS > maxGapMS:
		return fmt.Errorf("gap_ms must be from 0 to %d", maxGapMS)
	case u.Value == "" && (u.Action == Go || u.Action == Key || u.Action == Resize):
		return fmt.Errorf("the action %q needs a value", u.Action)
	case u.Action == Go && !withinApp(u.Value):
		return fmt.Errorf("go takes a path or fragment within the app, such as /orders, and not %q", u.Value)
	default:
		return nil
	}
}

// withinApp reports whether a browser would resolve the address without leaving the origin.
func withinApp(address string) bool {
	head, _, _ := strings.Cut(strings.NewReplacer("?", "/", "#", "/").Replace(address), "/")
	return !strings.Contains(head, ":") && !strings.HasPrefix(strings.TrimSpace(address), "//") &&
		!strings.ContainsFunc(address, func(r rune) bool { return r < ' ' || r == '\\' })
}

// Valid reports what keeps the symptom from being checked.
func (s Symptom) Valid() error {
	_, notNumber := strconv.ParseFloat(s.Value, 64)
	switch {
	case !slices.Contains(properties, s.Property):
		return unknown("property", s.Property, properties)
	case !slices.Contains(comparisons, s.Bad):
		return unknown("comparison", s.Bad, comparisons)
	case s.When != "" && !slices.Contains(windows, s.When):
		return unknown("when", s.When, windows)
	case onlyOn[s.Bad] != nil && !slices.Contains(onlyOn[s.Bad], s.Property):
		return fmt.Errorf("the comparison %q applies only to %s", s.Bad, list(onlyOn[s.Bad]))
	case s.Name == "" && (s.Property == script.Class || s.Property == script.Style || s.Property == script.Attribute):
		return fmt.Errorf("the property %q needs a name", s.Property)
	case s.Value == "" && (s.Bad == Contains || s.Bad == Lacks):
		return fmt.Errorf("the comparison %q needs a value", s.Bad)
	case notNumber != nil && (s.Bad == MoreThan || s.Bad == LessThan):
		return fmt.Errorf("the comparison %q needs a number as its value", s.Bad)
	case (s.Bad == Is || s.Bad == IsNot) && slices.Contains(flags, s.Property) && s.Value != "true" && s.Value != "false":
		return fmt.Errorf(`the property %q is "true" or "false", and not %q`, s.Property, s.Value)
	case s.Value != "" && s.Value == s.Expected && (s.Bad == Is || s.Bad == Contains):
		return errors.New("the bad value and the expected value are the same")
	default:
		return nil
	}
}

func unknown[T ~string](kind string, got T, known []T) error {
	return fmt.Errorf("unknown %s %q: use one of %s", kind, got, list(known))
}

func list[T ~string](items []T) string {
	return strings.Trim(strings.ReplaceAll(fmt.Sprint(items), " ", ", "), "[]")
}

func enum[T ~string](items []T) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, item := range items {
		schema.Enum = append(schema.Enum, string(item))
	}
	return schema
}

// JSONSchema limits a model's reply to the actions.
func (Action) JSONSchema() *jsonschema.Schema { return enum(actions) }

// JSONSchema limits a model's reply to the timings.
func (Timing) JSONSchema() *jsonschema.Schema { return enum(timings) }

// JSONSchema limits a model's reply to the roles.
func (Role) JSONSchema() *jsonschema.Schema { return enum(roles) }

// JSONSchema limits a model's reply to the comparisons.
func (Comparison) JSONSchema() *jsonschema.Schema { return enum(comparisons) }

// JSONSchemaExtend limits a model's reply to the properties and windows, whose own package knows no schemas.
func (Symptom) JSONSchemaExtend(schema *jsonschema.Schema) {
	schema.Properties.Set("property", enum(properties))
	schema.Properties.Set("when", enum(windows))
}
