package question

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

// Page is a sketch of a page, with what reporters call its elements.
type Page struct {
	Title string
	// Parts are the outermost elements. One of the kind "none" is not on the page, and only carries descriptions.
	Parts []*Part
}

// Part is an element of a sketch.
type Part struct {
	Kind, Words, Hints string
	Called             []Description
	Parts              []*Part
}

// Description is a reporter's words for an element.
type Description struct {
	locate.Query
	// Outline asks for the whole page to be shown.
	Outline bool
}

// kinds make an element from its words.
var kinds = map[string]func(words string) script.Element{
	"button": control("button", "button", ""), "link": control("a", "link", ""), "tab": control("div", "tab", ""),
	"item": control("li", "menuitem", ""), "option": control("li", "option", ""), "node": control("li", "treeitem", ""),
	"check": control("label", "checkbox", ""), "radio": control("label", "radio", ""), "switch": control("button", "switch", ""),
	"column": control("th", "columnheader", ""), "div": control("div", "", ""), "tag": control("span", "", "tag"),
	"field": labelled("input", "textbox", "text", ""), "area": labelled("textarea", "textbox", "", ""),
	"number": labelled("input", "spinbutton", "number", ""), "date": labelled("input", "textbox", "text", "date-picker"),
	"select": labelled("div", "combobox", "", ""), "slider": labelled("div", "slider", "", ""), "file": labelled("input", "", "file", ""),
	"nav": holder("nav", "navigation"), "menu": holder("ul", "menu"), "dialog": holder("div", "dialog"), "row": holder("tr", "row"),
	"tool": func(words string) script.Element {
		return script.Element{Tag: "button", Role: "button", Title: words, Clickable: true}
	},
	"search": func(words string) script.Element {
		return script.Element{Tag: "input", Role: "textbox", Type: "text", Placeholder: words, Clickable: true, Editable: true}
	},
	"text": func(words string) script.Element { return script.Element{Tag: "p", Text: words, OwnText: true} },
	"none": nil,
}

func control(tag, role, hints string) func(string) script.Element {
	return func(words string) script.Element {
		return script.Element{Tag: tag, Role: role, Hints: hints, Name: words, Text: words, OwnText: words != "", Clickable: true}
	}
}

func labelled(tag, role, inputType, hints string) func(string) script.Element {
	return func(words string) script.Element {
		return script.Element{
			Tag: tag, Role: role, Type: inputType, Hints: hints, Label: words, Clickable: true, Editable: role == "textbox" || role == "spinbutton",
		}
	}
}

func holder(tag, role string) func(string) script.Element {
	return func(words string) script.Element {
		return script.Element{Tag: tag, Role: role, Text: words, OwnText: words != "", Floating: role == "dialog"}
	}
}

var (
	partLine   = regexp.MustCompile(`^( ?)([a-z]+)(?: ([^(=][^=]*?))??(?: \(([^)]*)\))?(?: = (.+))?$`)
	targetMark = regexp.MustCompile(`\[([^]]+)]`)
)

func (s *Set) addPageLine(line string) error {
	if title, ok := strings.CutPrefix(line, "# "); ok {
		s.Pages = append(s.Pages, &Page{Title: title})
		return nil
	}
	m := partLine.FindStringSubmatch(line)
	if m == nil || len(s.Pages) == 0 {
		return errors.New("after # TITLE, an element is KIND WORDS (HINTS) = DESCRIPTION | DESCRIPTION")
	}
	if _, known := kinds[m[2]]; !known {
		return fmt.Errorf("there is no kind of element %q", m[2])
	}
	part := &Part{Kind: m[2], Words: m[3], Hints: m[4]}
	for text := range strings.SplitSeq(m[5], " | ") {
		if text != "" {
			part.Called = append(part.Called, parseDescription(text))
		}
	}
	siblings := &s.Pages[len(s.Pages)-1].Parts
	if m[1] != "" {
		if len(*siblings) == 0 {
			return errors.New("an indented element needs one above it")
		}
		siblings = &(*siblings)[len(*siblings)-1].Parts
	}
	*siblings = append(*siblings, part)
	return nil
}

func parseDescription(text string) (d Description) {
	text, d.Outline = strings.CutPrefix(text, "* ")
	d.Target, d.Context, _ = strings.Cut(text, " @ ")
	if mark := targetMark.FindStringSubmatch(d.Target); mark != nil {
		d.Sentence, d.Target = targetMark.ReplaceAllString(d.Target, "$1"), mark[1]
	}
	return d
}

// Layout is a sketch made into a snapshot, one element below another.
type Layout struct {
	Snapshot *script.Snapshot
	// Leaves are the elements that hold no others.
	Leaves []int
	// Choices has a question for each description. Those that want a shortlist have an empty one.
	Choices []Choice
}

const lineHeight = 24

// Lay makes the sketch into a snapshot.
func (p *Page) Lay() Layout {
	snap := &script.Snapshot{Title: p.Title, Width: 1280, Height: 800}
	snap.Elements = []script.Element{{Ref: "0", Parent: -1, Tag: "body", Box: script.Box{Width: snap.Width, Height: snap.Height}}}
	layout := Layout{Snapshot: snap}
	for _, part := range p.Parts {
		layout.add(part, 0)
	}
	return layout
}

func (l *Layout) add(part *Part, parent int) {
	index := None
	if build := kinds[part.Kind]; build != nil {
		index = len(l.Snapshot.Elements)
		e := build(part.Words)
		e.Ref, e.Parent, e.Hints = script.Ref(strconv.Itoa(index)), parent, strings.TrimSpace(e.Hints+" "+part.Hints)
		e.Box = script.Box{X: 400, Y: float64(index * lineHeight), Width: 200, Height: float64((len(part.Parts) + 1) * lineHeight)}
		l.Snapshot.Elements = append(l.Snapshot.Elements, e)
		if len(part.Parts) == 0 {
			l.Leaves = append(l.Leaves, index)
		}
	}
	for _, d := range part.Called {
		choice := Choice{Page: l.Snapshot, Query: d.Query, Element: index}
		if !d.Outline {
			choice.Among = []int{}
		}
		l.Choices = append(l.Choices, choice)
	}
	for _, inner := range part.Parts {
		l.add(inner, index)
	}
}
