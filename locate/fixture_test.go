package locate_test

import (
	"fmt"
	"strings"

	"github.com/repro-project/repro/script"
)

type element = script.Element

// node is an element with its children. Its Ref is the name by which tests know it.
type node struct {
	element
	children []node
}

func n(ref script.Ref, e element, children ...node) node {
	e.Ref = ref
	return node{e, children}
}

func at(x, y, width, height float64) script.Box {
	return script.Box{X: x, Y: y, Width: width, Height: height}
}

func button(ref script.Ref, name string, box script.Box) node {
	return n(ref, element{Tag: "button", Role: "button", Name: name, Text: name, OwnText: true, Clickable: true, Box: box})
}

func icon(ref script.Ref, hints string, box script.Box) node {
	return n(ref, element{Tag: "button", Role: "button", Hints: hints, Clickable: true, Box: box})
}

func text(ref script.Ref, role, words string, box script.Box) node {
	return n(ref, element{Tag: "div", Role: role, Text: words, OwnText: true, Box: box})
}

func field(ref script.Ref, label string, box script.Box) node {
	return n(ref, element{Tag: "input", Role: "textbox", Type: "text", Label: label, Editable: true, Clickable: true, Box: box})
}

func with(x node, change func(*element)) node {
	change(&x.element)
	return x
}

// snapshot flattens a tree, and gives each container the text of what it shows.
func snapshot(children ...node) *script.Snapshot {
	snap := &script.Snapshot{URL: "http://nursery.test/plants", Title: "Nursery", Width: 1280, Height: 800}
	var add func(x node, parent int) string
	add = func(x node, parent int) string {
		i := len(snap.Elements)
		x.Parent = parent
		snap.Elements = append(snap.Elements, x.element)
		for _, child := range x.children {
			if words := add(child, i); child.Hidden == x.Hidden && len(x.Text) < 200 {
				x.Text = strings.TrimSpace(x.Text + " " + words)
			}
		}
		snap.Elements[i].Text = x.Text
		return x.Text
	}
	add(n("body", element{Tag: "body", Box: at(0, 0, 1280, 800)}, children...), -1)
	return snap
}

func row(name string, y float64) node {
	ref := func(part string) script.Ref { return script.Ref(strings.ToLower(name) + part) }
	return n(ref(""), element{Tag: "tr", Role: "row", Box: at(200, y, 900, 40)},
		text(ref(".name"), "cell", name, at(200, y, 300, 40)),
		text(ref(".stock"), "cell", fmt.Sprint(y), at(500, y, 300, 40)),
		icon(ref(".edit"), "btn fa-pencil", at(900, y, 30, 30)),
		icon(ref(".delete"), "btn fa-trash", at(940, y, 30, 30)))
}

// nursery is a back office with a sidebar, a form and a table.
func nursery(more ...node) *script.Snapshot {
	link := func(ref script.Ref, name string, y float64) node {
		return with(button(ref, name, at(0, y, 180, 30)), func(e *element) { e.Tag, e.Role = "a", "link" })
	}
	hidden := func(e *element) { e.Hidden, e.Role = true, "menuitem" }
	return snapshot(append([]node{
		icon("burger", "navbar-toggler icon-bars", at(0, 0, 30, 30)),
		n("sidebar", element{Tag: "aside", Role: "complementary", Box: at(0, 40, 180, 760)},
			link("nav.plants", "Plants", 50), link("nav.suppliers", "Suppliers", 90), link("nav.settings", "Settings", 130)),
		n("main", element{Tag: "main", Role: "main", Box: at(200, 0, 1080, 800)},
			text("heading", "heading", "Plants", at(200, 10, 300, 30)),
			with(button("add", "Add item", at(900, 10, 90, 30)), func(e *element) { e.Color = "blue" }),
			with(icon("more", "icon-ellipsis", at(1000, 10, 30, 30)), func(e *element) { e.Opens = true }),
			n("menu", element{Tag: "ul", Role: "menu", Hidden: true}, with(button("archive", "Archive", script.Box{}), hidden)),
			n("form", element{Tag: "form", Box: at(200, 50, 900, 200)},
				text("first.label", "", "First name", at(200, 60, 90, 30)), field("first", "First name", at(300, 60, 200, 30)),
				text("last.label", "", "Last name", at(200, 100, 90, 30)), field("last", "Last name", at(300, 100, 200, 30)),
				n("status", element{Tag: "div", Hints: "el-select", Label: "Status", Clickable: true, Box: at(600, 60, 200, 30)},
					n("status.input", element{Tag: "input", Role: "textbox", Label: "Status", Clickable: true, Box: at(600, 60, 200, 30)})),
				n("terms", element{Tag: "label", Role: "checkbox", Name: "Terms of use", Text: "Terms of use", Clickable: true, Box: at(600, 100, 200, 30)}),
				with(button("draft", "Save draft", at(300, 200, 90, 30)), func(e *element) { e.Type = "submit" }),
				button("copy", "Save copy", at(400, 200, 90, 30)),
				button("login", "Sign in", at(500, 200, 90, 30))),
			n("table", element{Tag: "table", Role: "table", Box: at(200, 300, 900, 160)},
				n("head", element{Tag: "tr", Role: "row", Box: at(200, 300, 900, 40)},
					text("head.name", "columnheader", "Species", at(200, 300, 300, 40)),
					text("head.stock", "columnheader", "库存", at(500, 300, 300, 40))),
				row("Fern", 340), row("Ivy", 380), row("Moss", 420)),
			n("chart", element{Tag: "canvas", Box: at(200, 500, 800, 200)})),
	}, more...)...)
}

// behindDialog is the nursery with a dialog over it.
func behindDialog() *script.Snapshot {
	snap := nursery(
		n("mask", element{Tag: "div", Hints: "modal-backdrop", Box: at(0, 0, 1280, 800)}),
		n("dialog", element{Tag: "div", Role: "dialog", Floating: true, Box: at(400, 200, 480, 300)},
			text("dialog.title", "heading", "Repot", at(420, 210, 200, 30)), button("dialog.close", "×", at(840, 210, 30, 30)),
			field("dialog.first", "First name", at(420, 260, 200, 30)), button("dialog.ok", "确定", at(780, 450, 80, 30))))
	for i := 1; i < snap.Index("mask"); i++ {
		snap.Elements[i].Covered = !snap.Elements[i].Hidden
	}
	return snap
}
