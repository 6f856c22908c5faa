package intent

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// add puts a unit at the end, read in the light of those before it.
func (q *sequence) add(unit Unit) {
	if unit.Times == everyOne {
		unit.Times = 2
		for _, earlier := range q.units {
			unit.Times = max(unit.Times, earlier.Times)
		}
	}
	// What a first click has to be in time for is its own earlier click.
	if unit.Timing == WhileBusy && unit.Action == Click && q.weight() == 0 {
		unit.Timing, unit.Times = Quick, max(unit.Times, 2)
	}
	// With nothing before it that the report names, a click with no target is on empty space.
	n := len(q.units)
	if unit.Target == "" && (unit.Action == RightClick || unit.Keys != "") && unit.Action != Drag && (n == 0 || q.units[n-1].Assumed) {
		unit.Target = Blank
	}
	// "Enter this text; pasting will do" tells of one step.
	if n > 0 && unit.Action == Paste && unit.Target+unit.Value == "" && q.units[n-1].types() && q.units[n-1].Source == unit.Source && !pastesMore.in(unit.Source) {
		q.units[n-1].Action = Paste
		return
	}
	if n > 0 && unit.Action == Drag {
		switch last := &q.units[n-1]; {
		// "Grab the handle and drag it."
		case last.Action == Hover && last.Assumed && last.Role == "" && unit.Target == "":
			last.Action, last.Value, last.Assumed = Drag, unit.Value, false
			return
		// "Drag the card and drop it on the list", and "resize it by dragging its edge".
		case last.Action == Drag && (unit.Target == "" && (unit.Value == "" || last.Value == "") || strings.HasPrefix(unit.Target, "its ")):
			last.Value = cmp.Or(unit.Value, last.Value)
			return
		}
	}
	if n > 0 {
		unit = sequel(q.units, unit)
	}
	if n < maxUnits {
		q.units = append(q.units, unit)
	} else if len(q.gaps) < maxUnits {
		q.gaps = append(q.gaps, gap{unit.Source, maxUnits})
	}
}

// sequel gives what a unit means after the earlier ones, of which there is at least one.
func sequel(earlier []Unit, u Unit) Unit {
	last := earlier[len(earlier)-1]
	firstPick := slices.IndexFunc(earlier, func(e Unit) bool { return e.Action == Choose })
	uploaded := lastOf(earlier, func(e Unit) bool { return e.Action == Upload })
	named := lastOf(earlier, func(e Unit) bool { return e.Action == Upload && strings.Contains(e.Value, ".") })
	opened := lastOf(earlier, func(e Unit) bool { return e.Action == Open })
	wayBack, hasWayBack := choose(waysBack, last.Target)
	switch {
	// Right after typing, "select it" is about the text.
	case last.types() && (u.Action == Choose && u.Target+u.Value == "" && selectsIt.in(u.Source) || u.Action == Click && u.Target == "全选" && !strings.Contains(u.Source, "击全选")):
		u.Action, u.Target = SelectText, ""
	case last.types() && u.Action == Choose && u.Target == "" && u.Value != "" && u.Value != last.Value && slices.Contains(strings.Fields(last.Value), u.Value) && !searching.in(last.Target):
		u.Action = SelectText
	// `Add the tag "a", then add "b"`.
	case last.Action == Fill && tagField.in(last.Target) && u.Action == Click && addsLabel.in(u.Target):
		u.Action, u.Target, u.Value = Fill, last.Target, addsLabel.match(u.Target)["v"]
	// "Pick a date range, then pick a date" stays with one widget.
	case firstPick >= 0 && u.Action == Choose && u.Value == "" && pickable.find(u.Target) == u.Target && strings.Contains(earlier[firstPick].Target, u.Target):
		u.Target = ""
	// What was picked from is changed by picking again.
	case u.Action == Fill && u.Target != "" && slices.ContainsFunc(earlier, func(e Unit) bool { return e.Action == Choose && e.Target == u.Target }):
		u.Action = Choose
	// Right after typing, "delete it all" and "clear the search" are about the text.
	case last.types() && u.Action == Click && (removesAll.in(u.Target) || clearsIt.in(u.Target) && last.actsOn(clearsIt.without(u.Target))):
		u.Action, u.Target = Clear, last.Target
	case u.Action == Click && u.Target == "add" && addsTo.in(last.Target):
		u.Target, u.Context = last.Target, last.Context
	// Among keys, an arrow is a key too.
	case last.Action == Key && u.Action == Click && arrowKey.in(u.Target):
		u.Action, u.Target, u.Value = Key, "", chord(arrowKey.match(u.Target)["k"])
	// Rows that are ticked are deleted with a button.
	case last.Action == Check && u.Action == Key && u.Value == "Delete" && !keyWord.in(u.Source):
		u.Action, u.Target, u.Value = Click, "Delete", ""
	case last.types() && last.Value != "" && u.Action == Key && u.Value == "Backspace" && u.Times == 0 && erasesAll.in(u.Source):
		u.Times = min(utf8.RuneCountInString(last.Value), maxTimes)
	case uploaded >= 0 && (u.Action == Click || u.Action == Choose) && sameFile.in(u.Target+u.Value):
		u.Action, u.Target, u.Value = Upload, earlier[uploaded].Target, earlier[uploaded].Value
	// A file that the report tells apart by its kind is listed under its name.
	case named >= 0 && removesOddFile.in(u.Target):
		u.Target, u.Context = "remove", `"`+earlier[named].Value+`"`
	// "Search for X and open it."
	case last.types() && u.Action == Open && u.Target == "" && searching.in(last.Target):
		u.Action, u.Target, u.Context = Click, "the first result", ""
	// "Open it again" is about what was opened, whatever has been done in it since.
	case u.Action == Open && u.Target == "" && opened >= 0 && anew.in(u.Source):
		u.Target, u.Context = earlier[opened].Target, earlier[opened].Context
	// "Switch back" and 切回来 return to the place before the last.
	case u.Action == Open && last.Action == Open && (u.Target == "back" || u.Target == "来" || u.Target == "去"):
		u.Target = placeOf(earlier[:len(earlier)-1])
	case pageNumber.in(last.Target) && u.Action == Open && smallNumber.in(u.Target):
		u.Action, u.Target = Click, "page "+u.Target
	case u.Action == Back && last.Action == Leave && len(earlier) > 1:
		u.Action, u.Target = Hover, earlier[len(earlier)-2].Target
	case u.Action == Back && hasWayBack != nil && !browserWord.in(u.Source):
		u.Action, u.Target = Click, wayBack
	}
	return u
}

// placeOf names where the units leave a person, or else the tab that a page starts on.
func placeOf(units []Unit) string {
	i := lastOf(units, func(u Unit) bool { return u.Action == Open || u.Context != "" })
	switch {
	case i < 0:
		return "the first tab"
	case units[i].Action == Open:
		return units[i].Target
	default:
		return units[i].Context
	}
}

var (
	anew       = rx(`\b(?:again|re-?open\w*)\b|再|重新`)
	pastesMore = rx(`\bpaste <det> `)
	addsLabel  = rx(`^add "(?<v>.+)"$`)
	removesAll = rx(`^remove (?:them all|all of it)$`)
	clearsIt   = rx(`^clear the `)
	keyWord    = rx(`\bkey|键`)
	erasesAll  = rx(`\b(?:remove|delete|erase|clear) (?:it|them|everything|(?:all )?the \w+) |\buntil\b`)
	sameFile   = rx(`^(?:the same|another|a different) (?:file|image|picture|photo|document)$`)
	pageNumber = rx(`^page \d+$`)
	arrowKey   = rx(`^(?:the )?(?<k>(?:left|right|up|down) arrow)$`)
	selectsIt  = rx(`\bselect(?:ed)? it\b`)
)

var removesOddFile = rx(`^remove the (?:invalid|wrong|bad|rejected) (?:one|file)$`)

var browserWord = rx(`\bbrowser|浏览器`)

// waysBack undo the moves that may leave no entry in the browser's history.
var waysBack = []choice[string]{
	{rx(`^next page$|^下一页$`), "previous page"},
	{rx(`^previous page$|^上一页$`), "next page"},
	{rx(`^(?:page \d+|last page)$`), "page 1"},
}
