package locate

import (
	"regexp"
	"slices"

	"github.com/repro-project/repro/script"
)

var (
	destructiveWords = stemSet(`delete del remove erase destroy purge wipe truncate trash trashcan revoke terminate deactivate uninstall
		unsubscribe ban pay buy purchase checkout refund donate withdraw invite send publish deploy`)
	// destructivePairs are harmless words that together are not.
	destructivePairs = [][2]map[string]bool{
		{stemSet("place submit confirm cancel"), stemSet("order payment subscription booking")},
		{stemSet("close"), stemSet("account")},
		{stemSet("drop empty clear reset"), stemSet("database data history")},
		{stemSet("drop"), stemSet("table")},
		{stemSet("transfer"), stemSet("money fund ownership")},
	}
	destructiveIcons = stemSet("delete trash trashcan bin garbage destroy send")
)

// participles name what has been done, as in "Deleted items", and do nothing.
var participles = regexp.MustCompile(`(?i)\b\w+ed\b|[已待未]\p{Han}{2}`)

// longestCommand is the number of words above which text is content, whatever it mentions.
const longestCommand = 6

// Destructive reports whether pressing an element would delete, pay, invite or send, judged by its label or its icon.
func Destructive(e *script.Element) bool {
	if e.Editable || e.Role == "row" || e.Role == "tab" || e.Role == "heading" || e.Role == "columnheader" {
		return false
	}
	g := newGlossary()
	has := func(terms []*term, set map[string]bool) bool {
		return slices.ContainsFunc(terms, func(t *term) bool { return t.in(set) })
	}
	for _, label := range []string{e.Name, e.Title, e.Text} {
		terms := g.read(participles.ReplaceAllString(label, ""))
		if len(terms) > longestCommand && e.Role != "button" {
			continue
		}
		if has(terms, destructiveWords) || slices.ContainsFunc(destructivePairs, func(pair [2]map[string]bool) bool {
			return has(terms, pair[0]) && has(terms, pair[1])
		}) {
			return true
		}
	}
	return isWordless(e) && has(g.read(e.Hints), destructiveIcons)
}
