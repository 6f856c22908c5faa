package locate

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// term is a word with what the lexicon knows about it.
type term struct {
	// stem is the word itself for Chinese.
	stem string
	han  bool
	// senses are its English stems: its own, or its translations.
	senses                  []string
	synonyms, icons, shapes []int
}

const (
	longestChineseWord = 5
	// sharedRoot is the fewest letters in which two forms of a word agree.
	sharedRoot = 6
)

// glossary makes terms, and makes each once, so that they can be compared by address.
type glossary struct {
	terms map[string]*term
	texts map[string][]*term
	// wanted are the stems of a query, so that its "subprocess" is found in "Sub-process".
	wanted map[string]bool
}

func newGlossary() *glossary {
	return &glossary{terms: map[string]*term{}, texts: map[string][]*term{}}
}

func (g *glossary) term(word string) *term {
	if t, ok := g.terms[word]; ok {
		return t
	}
	l := vocabulary()
	first, _ := utf8.DecodeRuneInString(word)
	t := &term{stem: word, han: isHan(first), senses: l.translations[word]}
	if !t.han {
		t.stem = stem(word)
		t.senses = []string{t.stem}
		if usual := l.aliases[t.stem]; usual != "" && usual != t.stem {
			t.senses = append(t.senses, usual)
		}
	}
	for _, sense := range t.senses {
		t.synonyms = append(t.synonyms, l.synonyms[sense]...)
		t.icons = append(t.icons, l.icons[sense]...)
		t.shapes = append(t.shapes, l.shapes[sense]...)
	}
	g.terms[word] = t
	return t
}

// read returns the terms of a text.
func (g *glossary) read(text string) []*term {
	terms, ok := g.texts[text]
	if !ok {
		for _, word := range g.joinCompounds(split(text)) {
			if n := g.seam(word); n > 0 {
				terms, word = append(terms, g.term(word[:n])), word[n:]
			}
			terms = append(terms, g.term(word))
		}
		g.texts[text] = terms
	}
	return terms
}

// lookup returns the table's entry for the first of the term's senses that has one.
func lookup[V any](table map[string]V, t *term) (value V, ok bool) {
	for _, sense := range t.senses {
		if value, ok = table[sense]; ok {
			break
		}
	}
	return value, ok
}

func (t *term) in(set map[string]bool) bool {
	return slices.ContainsFunc(t.senses, func(sense string) bool { return set[sense] })
}

func isHan(r rune) bool { return r >= 0x2e80 && unicode.Is(unicode.Han, r) }

// split cuts text into lower-case words, at punctuation, at changes of case, and between Chinese words.
func split(text string) (words []string) {
	if name, ok := loneGlyphs[strings.TrimSpace(text)]; ok {
		return []string{name}
	}
	runes := []rune(text)
	for i := 0; i < len(runes); {
		r, end := runes[i], i+1
		switch {
		case isHan(r):
			end = chineseWordEnd(runes, i)
			words = append(words, string(runes[i:end]))
		case r != 'ℹ' && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			for end < len(runes) && continuesWord(runes, end) {
				end++
			}
			words = append(words, plain(string(runes[i:end])))
		case glyphs[r] != "":
			words = append(words, glyphs[r])
		}
		i = end
	}
	return words
}

func chineseWordEnd(runes []rune, start int) int {
	for end := min(len(runes), start+longestChineseWord); end > start+1; end-- {
		if vocabulary().translations[string(runes[start:end])] != nil {
			return end
		}
	}
	return start + 1
}

func continuesWord(runes []rune, i int) bool {
	before, r := runes[i-1], runes[i]
	switch {
	case unicode.IsDigit(r):
		return unicode.IsDigit(before)
	case !unicode.IsLetter(r) || isHan(r) || unicode.IsDigit(before):
		return false
	case unicode.IsUpper(r):
		// "URLField" is two words, and "URLs" is one.
		return unicode.IsUpper(before) && (i+2 >= len(runes) || !unicode.IsLower(runes[i+1]) || !unicode.IsLower(runes[i+2]))
	}
	return true
}

// plain lower-cases a word and takes its accents off.
func plain(word string) string {
	return strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36f {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(word))
}

// joinCompounds makes "log in" and "check box" the single words that the lexicon has.
func (g *glossary) joinCompounds(words []string) []string {
	joined := words[:0]
	for i := 0; i < len(words); i++ {
		word := words[i]
		if i+1 < len(words) && (len(word) > 1 || word == "e") && len(words[i+1]) > 1 && word[0] < utf8.RuneSelf {
			// "Name" is still to be found in "First name".
			halfWanted := min(len(word), len(words[i+1])) > 3 && g.wanted[stem(words[i+1])] && !g.wanted[stem(word)]
			if whole := stem(word + words[i+1]); len(whole) > len(word) && (vocabulary().english[whole] && !halfWanted || g.wanted[whole]) {
				word += words[i+1]
				i++
			}
		}
		joined = append(joined, word)
	}
	return joined
}

// seam returns where an unknown word such as "fillhandle" divides into two of the query's words, or 0.
func (g *glossary) seam(word string) int {
	const shortest = 3
	if len(g.wanted) < 2 || len(word) < 2*shortest || g.wanted[stem(word)] || vocabulary().english[stem(word)] {
		return 0
	}
	for n := shortest; n <= len(word)-shortest; n++ {
		if g.wanted[stem(word[:n])] && g.wanted[stem(word[n:])] {
			return n
		}
	}
	return 0
}

// unstemmed words look inflected, and would be confused with another word if they were cut.
var unstemmed = map[string]bool{
	"setting": true, "heading": true, "rating": true, "loading": true, "string": true, "news": true, "status": true, "canvas": true,
	"this": true, "times": true, "selected": true, "checked": true, "disabled": true, "note": true, "pane": true, "plane": true,
	"one": true, "site": true, "thing": true, "something": true, "anything": true, "named": true, "titled": true, "labeled": true, "marked": true,
	"showing": true, "displayed": true, "its": true, "does": true, "tracking": true, "listing": true, "billing": true,
	"theme": true, "reads": true, "called": true, "tape": true, "mine": true, "state": true,
}

// stem takes the inflection off an English word, crudely, but the same way for every form.
func stem(word string) string {
	if word == "ids" {
		return "id"
	}
	if len(word) <= 3 || unstemmed[word] {
		return word
	}
	if base, ok := strings.CutSuffix(word, "ies"); ok {
		return base + "y"
	}
	if !strings.HasSuffix(word, "ss") && !strings.HasSuffix(word, "us") {
		word = strings.TrimSuffix(word, "s")
	}
	if unstemmed[word] {
		return word
	}
	for _, suffix := range []string{"ing", "ed", "e"} {
		base, ok := strings.CutSuffix(word, suffix)
		if n := len(base); ok && n >= 3 {
			if suffix != "e" && n > 3 && base[n-1] == base[n-2] && !strings.ContainsAny(base[n-1:], "lsz") {
				return base[:n-1]
			}
			return base
		}
	}
	return word
}

// relate says how nearly two terms mean the same, from 0 to 1. For a picture, what it stands for counts too.
func relate(a, b *term, picture bool) float64 {
	switch {
	case a.stem == b.stem:
		return 1
	case shares(a.senses, b.senses):
		if a.han && b.han {
			return relatedSense
		}
		return relatedTranslation
	case picture && (shares(a.shapes, b.icons) || shares(a.icons, b.shapes)):
		return relatedPicture
	case picture && shares(a.synonyms, b.synonyms):
		if a.han != b.han {
			return relatedPicture * relatedTranslation
		}
		return relatedPicture
	case picture && shares(a.icons, b.icons):
		return relatedUse
	case shares(a.synonyms, b.synonyms), shares(a.shapes, b.icons) && a.in(vocabulary().pictures):
		return relatedSynonym
	case a.han != b.han:
		return 0
	}
	short, long := a.stem, b.stem
	if len(short) > len(long) {
		short, long = long, short
	}
	known := vocabulary().english
	switch {
	case a.han:
		if utf8.RuneCountInString(short) > 1 && strings.Contains(long, short) {
			return relatedPart
		}
	case len(short) < 4 || short[0] <= '9':
	case len(long) >= 5 && (!known[short] || !known[long]) && isTypo(short, long):
		return relatedTypo
	case len(long)-len(short) > 2 && (strings.HasPrefix(long, short) || strings.HasSuffix(long, short) && positionWords[short] == direction{}):
		return relatedPart
	case len(short) > sharedRoot && short[:max(sharedRoot, len(short)-2)] == long[:max(sharedRoot, len(short)-2)]:
		return relatedPart // "dependent" and "dependency"
	}
	return 0
}

func shares[T comparable](a, b []T) bool {
	return slices.ContainsFunc(a, func(x T) bool { return slices.Contains(b, x) })
}

// isTypo reports whether one slip of the fingers, after the first letter, turns one word into the other.
func isTypo(short, long string) bool {
	i := 0
	for i < len(short) && short[i] == long[i] {
		i++
	}
	switch {
	case i == 0 || i == len(long):
		return false
	case len(short) != len(long):
		return short[i:] == long[i+1:]
	case short[i+1:] == long[i+1:]:
		return len(short) > 5
	}
	return short[i] == long[i+1] && short[i+1] == long[i] && short[i+2:] == long[i+2:]
}

// Similarity says how well words describe a text, from 0 to 1, across inflections, typos, synonyms and languages.
// It is 1 when they say the same, and above a half when the text has all the words and more.
func Similarity(words, text string) float64 {
	if strings.TrimSpace(words) != "" && strings.EqualFold(strings.TrimSpace(words), strings.TrimSpace(text)) {
		return 1
	}
	g := newGlossary()
	wanted, found := meaningful(g.read(words)), meaningful(g.read(text))
	return coverage(wanted, found) * (precisionFloor + (1-precisionFloor)*coverage(found, wanted))
}

// meaningful drops the noise, unless that is all there is.
func meaningful(terms []*term) []*term {
	kept := slices.DeleteFunc(slices.Clone(terms), func(t *term) bool { return t.in(noise) })
	if len(kept) == 0 {
		return terms
	}
	return kept
}

// coverage is the share of the wanted terms that are among those found.
func coverage(wanted, found []*term) float64 {
	sum := 0.0
	for _, w := range wanted {
		best := 0.0
		for _, f := range found {
			best = max(best, relate(w, f, false))
		}
		sum += best
	}
	return sum / float64(max(1, len(wanted)))
}
