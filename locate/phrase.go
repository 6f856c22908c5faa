package locate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/repro-project/repro/script"
)

const longestQuote = 40

// holderKinds tell like elements apart by their first words.
var holderKinds = []string{KindTag, KindRow, KindNode, KindCard, KindItem}

// nouns are what people call each kind. The first that applies is used.
var nouns = []struct{ kind, noun string }{
	{KindDialog, "dialog"}, {KindDrawer, "drawer"}, {KindToast, "message"}, {KindTooltip, "tooltip"}, {KindPopup, "pop-up"},
	{KindTab, "tab"}, {KindOption, "option"}, {KindMenuItem, "menu item"}, {KindSwitch, "switch"}, {KindCheckbox, "checkbox"},
	{KindRadio, "radio button"}, {KindDay, "day"}, {KindDate, "date picker"}, {KindTime, "time picker"}, {KindSelect, "drop-down"},
	{KindHandle, "handle"}, {KindSlider, "slider"}, {KindUpload, "upload"}, {KindEditor, "editor"}, {KindField, "field"},
	{KindSpinner, "spinner"}, {KindButton, "button"}, {KindLink, "link"}, {KindIcon, "icon"}, {KindColumn, "column"}, {KindCell, "cell"},
	{KindRow, "row"}, {KindNode, "node"}, {KindTag, "tag"}, {KindCard, "card"}, {KindItem, "item"}, {KindHeading, "heading"},
	{KindImage, "image"}, {KindCanvas, "canvas"}, {KindTable, "table"}, {KindTree, "tree"}, {KindMenu, "menu"}, {KindList, "list"},
	{KindSidebar, "sidebar"}, {KindToolbar, "toolbar"}, {KindForm, "form"}, {KindCarousel, "carousel"}, {KindMask, "backdrop"},
	{KindPagination, "pagination"}, {KindPanel, "panel"}, {KindFrame, "frame"}, {KindText, "text"},
}

func nounOf(kinds []string) string {
	for _, n := range nouns {
		if slices.Contains(kinds, n.kind) {
			return n.noun
		}
	}
	return ""
}

// Phrase names an element for a person: `the "Save" button`, `the trash icon in the row "Alice"`.
func Phrase(snap *script.Snapshot, i int) string {
	if i <= 0 || i >= len(snap.Elements) {
		return "the page"
	}
	e := &snap.Elements[i]
	kinds := Kinds(e)
	noun, name := cmp.Or(nounOf(kinds), "element"), cmp.Or(e.Label, e.Name, e.Placeholder, e.Title)
	if slices.Contains(toggleKinds, e.Role) {
		name = cmp.Or(e.Text, name)
	}
	if name == "" && !isWordless(e) && !e.Editable && !shares(kinds, []string{KindTable, KindList, KindTree, KindMenu, KindForm, KindPopup, KindSidebar, KindToolbar}) {
		name = firstText(snap, i)
	}
	text := "the " + noun
	if picture := pictureName(e); name != "" {
		text = fmt.Sprintf(`the "%s" %s`, clip(name, longestQuote), noun)
	} else if picture != "" && slices.Contains(kinds, KindIcon) {
		text = "the " + picture + " icon"
	}
	namesake := func(other script.Element) bool {
		return other.Ref != e.Ref && other.Role == e.Role && other.Caption() == e.Caption()
	}
	if name != "" && e.Role != "" && !slices.ContainsFunc(snap.Elements, namesake) {
		return text
	}
	for p := e.Parent; p > 0 && !snap.Elements[p].Floating; p = snap.Elements[p].Parent {
		outer := Kinds(&snap.Elements[p])
		n := slices.IndexFunc(holderKinds, func(kind string) bool { return slices.Contains(outer, kind) })
		if n < 0 || holderKinds[n] == KindCard && snap.Elements[p].Role != "article" && (e.Label != "" || snap.Elements[p].Box.Width > snap.Width/2) {
			continue
		}
		if title := firstText(snap, p); title != "" && title != name && title != e.Text {
			text += fmt.Sprintf(` in the %s "%s"`, holderKinds[n], clip(title, longestQuote))
			break
		}
	}
	return text
}

// firstText returns the first run of text in an element: a row's name, or a dialog's title.
func firstText(snap *script.Snapshot, i int) string {
	for j := i; j < len(snap.Elements) && snap.Inside(j, i); j++ {
		if e := &snap.Elements[j]; e.OwnText && !isWordless(e) && e.Hidden == snap.Elements[i].Hidden {
			return e.Text
		}
	}
	return snap.Elements[i].Text
}

// pictureName returns the last word in an icon's hints that names a picture.
func pictureName(e *script.Element) (name string) {
	for _, word := range split(e.Hints + " " + e.Text) {
		if vocabulary().icons[stem(word)] != nil {
			name = word
		}
	}
	return name
}
