package locate

import (
	_ "embed" // for the word lists
	"strings"
	"sync"
)

var (
	//go:embed words/synonyms.txt
	synonymList string
	//go:embed words/icons.txt
	iconList string
	//go:embed words/chinese.txt
	chineseList string
)

// lexicon is what is known about words. English keys are stems.
type lexicon struct {
	// synonyms and icons give the lines of their lists that a word is on, and shapes those on which it names the picture.
	synonyms, icons, shapes map[string][]int
	// aliases give the usual spelling of a word.
	aliases map[string]string
	// pictures are the words that name an icon and nothing else.
	actions, pictures map[string]bool
	translations      map[string][]string
	english           map[string]bool
}

var vocabulary = sync.OnceValue(func() *lexicon {
	l := &lexicon{
		aliases: map[string]string{}, actions: map[string]bool{}, pictures: stemSet(`x cross plus minus trash bin pencil eye gear cog magnifier
			magnifying magnifyingglass hamburger checkmark padlock bell envelope funnel floppy paperclip kebab ellipsis wrench pipette scissors printer`),
		translations: map[string][]string{}, english: map[string]bool{},
	}
	l.synonyms, l.icons, l.shapes = l.readGroups(synonymList), l.readGroups(iconList), map[string][]int{}
	for n, line := range entries(iconList) {
		names, _, _ := strings.Cut(line, ":")
		for _, word := range stems(names) {
			l.shapes[word] = append(l.shapes[word], n)
		}
	}
	for _, line := range entries(chineseList) {
		for entry := range strings.SplitSeq(line, "|") {
			chinese, english, _ := strings.Cut(entry, "=")
			for _, sense := range stems(english) {
				l.english[sense] = true
				for word := range strings.FieldsSeq(chinese) {
					l.translations[word] = append(l.translations[word], sense)
				}
			}
		}
	}
	for word := range kindWords {
		l.english[word] = true
	}
	return l
})

func (l *lexicon) readGroups(list string) map[string][]int {
	groups := map[string][]int{}
	for n, line := range entries(list) {
		line, action := strings.CutPrefix(line, "!")
		line, alias := strings.CutPrefix(line, "=")
		for _, word := range stems(line) {
			if alias {
				l.aliases[word] = stems(line)[0]
			}
			groups[word] = append(groups[word], n)
			l.english[word] = true
			l.actions[word] = l.actions[word] || action
		}
	}
	return groups
}

func entries(list string) (lines []string) {
	for line := range strings.Lines(list) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines
}

func stems(words string) (list []string) {
	for word := range strings.FieldsSeq(words) {
		list = append(list, stem(word))
	}
	return list
}

func stemSet(words string) map[string]bool {
	set := map[string]bool{}
	for _, word := range stems(words) {
		set[word] = true
	}
	return set
}

// byStem turns a table whose keys are lists of words into one with a key for each word's stem.
func byStem[V any](table map[string]V) map[string]V {
	spread := map[string]V{}
	for words, value := range table {
		for _, word := range stems(words) {
			spread[word] = value
		}
	}
	return spread
}

// glyphs are the symbols that stand in for icons.
var glyphs = func() map[rune]string {
	names := map[rune]string{}
	for symbols, name := range map[string]string{
		"×✕✖✗✘⨯╳❌ⓧ": "x", "+＋➕⊕": "plus", "−–➖": "minus", "…⋯⋮︙": "ellipsis", "☰≡": "hamburger", "‹«←◀◄❮⟨": "left",
		"›»→▶►❯⟩▸": "right", "↑▲▴⌃": "up", "↓▼▾⌄": "down", "✓✔☑✅": "check", "✎✏🖉📝": "pencil", "🗑": "trash", "⚙": "gear",
		"🔍🔎": "magnifier", "★☆⭐": "star", "♥♡❤": "heart", "↻⟳🔄": "refresh", "👁": "eye", "🔔": "bell", "🛒": "cart", "📋": "clipboard",
		"🌙☾": "moon", "☀": "sun", "📎": "paperclip", "💾": "floppy", "⠿": "grip", "ⓘℹ": "info",
	} {
		for _, symbol := range symbols {
			names[symbol] = name
		}
	}
	return names
}()

// loneGlyphs are punctuation in a sentence, and icons when they are all that there is.
var loneGlyphs = map[string]string{"-": "minus", "<": "left", "<<": "left", ">": "right", ">>": "right", "...": "ellipsis", "•••": "ellipsis", "?": "question", "%": "percent", "</>": "code"}

// noise are words that say nothing about which element is meant.
var noise = stemSet(`the this that these those its it their his her my our your there here which who is are was be been being
	has have had and or but so then also just again now still only same very of in on at to for from with into onto inside within
	by as about via called named labeled labelled titled says saying reads marked containing contains showing shown displayed appears
	appeared visible little small tiny big large corresponding respective relevant appropriate desired given existing newly
	element component widget control thing area part side corner page screen app ui ones click clicking press tap hover please
	el ant antd van mui nz mat ion arco we you i me can will should would does do when where what`)

// optionalWords are noise, except where a label has them: "area chart", "the Large option".
var optionalWords = stemSet("little small tiny big large element component widget control area part side corner page screen app visible")

// sizeWords say whether the larger or the smaller of two things is meant.
var sizeWords = byStem(map[string]float64{"big large": 1, "little small tiny": -1})

// figureWords end a phrase that means a number, and not the caption beside it.
var figureWords = stemSet("count number total amount figure value percent")

// clauseWords open a clause about the noun before them.
var clauseWords = stemSet("with that which to")

// articles are the noise that counts for little even inside quotes.
var articles = stemSet("the a an please")

// indefinite words leave the choice among peers open.
var indefinite = stemSet("a an any some one another other something anything random arbitrary either each every several few them whichever")

// genericWords say little beside another word: "block manager" is nearer to "Blocks" than to "Style manager".
var genericWords = stemSet("manager mode view action feature function address")

// pageWords name the whole page when they stand alone.
var pageWords = stemSet("page screen app")

var blankWords = stemSet("blank whitespace outside elsewhere anywhere somewhere")

// surfaceWords mean blank space after "empty", or on their own.
var surfaceWords = stemSet("space area spot background place region part")

var colorWords = byStem(map[string]string{
	"red": "red", "orange": "orange", "yellow gold": "yellow", "green teal": "green", "blue navy cyan": "blue",
	"purple violet": "purple", "pink": "pink", "black": "black", "white": "white", "gray grey": "gray",
})

var ordinalWords = byStem(map[string]int{
	"first 1st": 1, "second 2nd": 2, "third 3rd": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8,
	"ninth": 9, "tenth": 10, "last final": -1, "penultimate": -2,
})

// direction points to a side of the page.
type direction struct{ x, y float64 }

var positionWords = byStem(map[string]direction{
	"left leftmost": {-1, 0}, "right rightmost": {1, 0}, "top topmost upper": {0, -1}, "bottom bottommost lower": {0, 1},
	"topleft": {-1, -1}, "topright": {1, -1}, "bottomleft": {-1, 1}, "bottomright": {1, 1},
})
