package locate

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// word is a word of a description, with every way in which it can be meant.
type word struct {
	*term
	weight float64
	quoted bool
	kind   *kindWord
	trait  trait
	color  string
	// ordinal and position pick among peers, unless the page has the word in a label.
	ordinal  int
	position direction
	// optional words count only if the page has them in a label.
	optional bool
}

// naming reports whether the word can only be part of a name.
func (w *word) naming() bool { return w.kind == nil && w.trait == nil && w.color == "" }

// phrase describes one element, without saying where it is.
type phrase struct {
	text  string
	words []word
	// quote is the quoted part, if there is one.
	quote      string
	ordinal    int
	position   direction
	size       float64
	indefinite bool
	blank      bool
	// proper says that it has a quoted or capitalised name.
	proper bool
	// literal says that it can only be a label, since it has a relation in it that another reading divides at.
	literal bool
	// placed says that a place follows it, and partial that a verb and its object were taken apart.
	placed, partial bool
	// noun counts the words up to a kind that a clause follows. They are moved to the end, where the kind is expected:
	// "the button with a red badge" is read as "red badge button".
	noun int
}

// place is a phrase for something that the element is in or near.
type place struct {
	phrase
	near bool
	// side is where the element is, seen from the place.
	side direction
	// owner says that the element belongs to it, as in "of Alice".
	owner bool
	// object says that a verb acts on it, as in "close the Budget panel", so that nothing outside it will do.
	object bool
}

// reading is one way to divide a description. "Terms of use" is a label, and "Delete of row 2" is not.
type reading struct {
	head   phrase
	places []place
}

const (
	longestDescription = 300
	mostPlaces         = 3
)

var (
	quotes = regexp.MustCompile("\"([^\"]+)\"|“([^”]+)”|‘([^’]+)’|「([^」]+)」|『([^』]+)』|【([^】]+)】|《([^》]+)》|\\[([^\\]]+)\\]|\\*\\*([^*]+)\\*\\*|(?:^|\\s)'([^']+)'")
	// An English relation has the element before it, and a possessive or a Chinese one has it after.
	relationAfter = regexp.MustCompile(`(?i)(?:^|[\s,(]+)((?:to the |on the )?(?:left|right) of|next to|beside|between|near|adjacent to|in front of|below|beneath|underneath|under|above|after|before|inside|within|in|on|of|for|from|at)\s+`)
	relationFirst = regexp.MustCompile(`['’]s\s+|\s+(?:>|->|→)\s+|(旁边|旁|附近|左侧|左边|右侧|右边|后面|前面|下方|下面|上方)的|(?:里面|[中里内上下])?的|里面|[中里]`)
	leadingWords  = regexp.MustCompile(`(?i)^(?:in|on|at|inside|within|from|of|for)\s+|^在`)
	numbered      = regexp.MustCompile(`(?i)(倒数)?第\s*([0-9]+|[一二两三四五六七八九十])\s*[个条张]?|\b([0-9]+)(?:st|nd|rd|th)\b`)
	dayOfMonth    = regexp.MustCompile(`(?i)(?:\bthe\s+([4-9]|[123][0-9])|(\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\s+)([0-9]{1,2}))(?:st|nd|rd|th)\s*$`)
	drawn         = regexp.MustCompile(`(?i)(?:^|\bthe\s+)(<<?|>>?|</>|[«»‹›]|\.\.\.|[-?%])\s*(button|icon|arrow|sign|按钮|图标)`)
	trailingIndex = regexp.MustCompile(`(?i)\b(?:row|column|item|tab|option|card|line|entry)\s+#?([1-9])$`)
	numberOf      = regexp.MustCompile(`(?i)^(?:the\s+)?(number|count|total|amount) of\s+(.+)`)
	// leadingVerb does to a thing only what a click on it does.
	leadingVerb   = regexp.MustCompile(`(?i)^(?:open|expand|collapse|show|view|toggle|select|pick|choose|use)\s+the\s+|^(?:switch|go) to\s+(?:the\s+)?`)
	verbAndObject = regexp.MustCompile(`(?i)^([a-z]+)\s+(the\s+.+)`)
	pageNumber    = regexp.MustCompile(`(?i)^page\s+([0-9]+)$`)
	capitalised   = regexp.MustCompile(`\b[A-Z][a-z]+|[0-9]`)
)

var sides = map[string]direction{
	"left of": {-1, 0}, "right of": {1, 0}, "below": {0, 1}, "beneath": {0, 1}, "underneath": {0, 1}, "above": {0, -1},
	"next to": {}, "between": {}, "beside": {}, "near": {}, "adjacent to": {}, "in front of": {-1, 0}, "after": {1, 1}, "before": {-1, -1},
	"旁边": {}, "旁": {}, "附近": {}, "左侧": {-1, 0}, "左边": {-1, 0}, "前面": {-1, 0}, "右侧": {1, 0}, "右边": {1, 0}, "后面": {1, 0},
	"下方": {0, 1}, "下面": {0, 1}, "上方": {0, -1},
}

// readings returns every way to read a query.
func (g *glossary) readings(q Query) []reading {
	target := drawn.ReplaceAllStringFunc(clip(strings.TrimSpace(q.Target), longestDescription), func(words string) string {
		m := drawn.FindStringSubmatch(words)
		return `"` + m[1] + `" ` + m[2]
	})
	context := g.places("in " + leadingWords.ReplaceAllString(clip(strings.TrimSpace(q.Context), longestDescription), ""))
	all := g.divisions(target, context)
	if m := numberOf.FindStringSubmatch(target); m != nil {
		all = append(all, g.divisions(m[2]+" "+m[1], context)[0])
	}
	if verb := leadingVerb.FindString(target); verb != "" {
		for _, r := range g.divisions(target[len(verb):], context) {
			r.head.partial = true
			all = append(all, r)
		}
	}
	if m := verbAndObject.FindStringSubmatch(target); m != nil && g.read(m[1])[0].in(vocabulary().actions) {
		r := reading{g.phrase(m[1]), append([]place{{phrase: g.phrase(m[2]), object: true}}, context...)}
		r.head.partial = true
		all = append(all, r)
	}
	return all
}

// divisions returns the description undivided, and divided at each of its first relations.
func (g *glossary) divisions(target string, context []place) []reading {
	all := []reading{{head: g.phrase(target), places: context}}
	masked := maskQuotes(target)
	for _, at := range relationAfter.FindAllStringIndex(masked, mostPlaces) {
		head, rest := g.phrase(target[:at[0]]), target[at[0]:]
		if len(head.words) == 0 && !head.blank && strings.HasPrefix(strings.TrimSpace(rest), "of ") {
			// "One of the rows" and "the last of the tabs" are a row and a tab, as the undivided reading has it.
			continue
		}
		if at[0] > 0 {
			all = append(all, reading{head, append(g.places(rest), context...)})
		}
	}
	for _, at := range relationFirst.FindAllStringSubmatchIndex(masked, mostPlaces) {
		if at[0] == 0 || at[1] == len(target) || relationAfter.MatchString(masked[:at[0]]) {
			continue
		}
		where := place{phrase: g.phrase(target[:at[0]]), owner: strings.ContainsAny(target[at[0]:at[1]], "'’")}
		if at[2] >= 0 {
			where.side, where.near = sides[target[at[2]:at[3]]]
		}
		all = append(all, reading{g.phrase(target[at[1]:]), append([]place{where}, context...)})
	}
	all[0].head.literal = len(all) > 1
	return all
}

// places reads a run of relations: "in the second row of the table".
func (g *glossary) places(text string) (places []place) {
	found := relationAfter.FindAllStringSubmatchIndex(maskQuotes(text), mostPlaces)
	for n, at := range found {
		end := len(text)
		if n+1 < len(found) {
			end = found[n+1][0]
		}
		relation, rest := strings.ToLower(text[at[2]:at[3]]), text[at[1]:end]
		if n == 0 && relation == "in" && relationAfter.MatchString(rest) && relationAfter.FindStringIndex(rest)[0] == 0 {
			return g.places(text[at[1]:])
		}
		where := place{phrase: g.phrase(rest), owner: relation == "of" || relation == "for"}
		where.side, where.near = sides[strings.TrimPrefix(strings.TrimPrefix(relation, "to the "), "on the ")]
		places = append(places, where)
	}
	return places
}

// maskQuotes blots out what is quoted, keeping every offset.
func maskQuotes(text string) string {
	return quotes.ReplaceAllStringFunc(text, func(quote string) string {
		inner := strings.TrimLeftFunc(quote, unicode.IsSpace)
		return quote[:len(quote)-len(inner)] + strings.Repeat("_", len(inner))
	})
}

func (g *glossary) phrase(text string) phrase {
	p := phrase{text: strings.TrimSpace(text)}
	from := 0
	for _, at := range quotes.FindAllStringIndex(text, -1) {
		g.readLoose(&p, text[from:at[0]])
		p.quote = strings.TrimSpace(strings.Join(quotes.FindStringSubmatch(text[at[0]:at[1]])[1:], ""))
		g.readLabel(&p, p.quote)
		from = at[1]
	}
	g.readLoose(&p, text[from:])
	if len(p.words) == 0 && !p.indefinite && !p.blank && p.ordinal == 0 && len(g.read(text)) == 1 && capitalised.MatchString(text) {
		// "About" and "To" are labels too.
		g.readLabel(&p, text)
	}
	if p.noun > 0 && p.noun < len(p.words) {
		p.words = slices.Concat(p.words[p.noun:], p.words[:p.noun])
	}
	p.proper = p.quote != "" || capitalised.MatchString(text)
	return p
}

func (g *glossary) readLabel(p *phrase, label string) {
	terms := g.read(label)
	for _, t := range terms {
		w := word{term: t, weight: namingWeight(t), quoted: true}
		if t.in(articles) && len(terms) > 1 {
			w.weight = weightNoise
		}
		p.words = append(p.words, w)
	}
}

// readLoose reads the words outside quotes.
func (g *glossary) readLoose(p *phrase, text string) {
	text = dayOfMonth.ReplaceAllString(text, "$1$2$3 day")
	if m := numbered.FindStringSubmatch(text); m != nil {
		p.ordinal = numeral(m[2] + m[3])
		if m[1] != "" {
			p.ordinal = -p.ordinal
		}
		text = strings.Replace(text, m[0], " ", 1)
	}
	index := trailingIndex.FindStringSubmatch(strings.TrimSpace(text))
	terms := g.read(strings.NewReplacer("'s ", " ", "’s ", " ").Replace(text))
	for n, t := range terms {
		if p.noun == 0 && n > 0 && t.in(clauseWords) && !terms[n-1].in(vocabulary().actions) && len(p.words) > 0 && p.words[len(p.words)-1].kind != nil {
			p.noun = len(p.words)
		}
		switch {
		case t.in(blankWords), t.in(surfaceWords) && (n > 0 && terms[n-1].stem == "empty" || t.stem == "background"):
			p.blank = true
			p.words = slices.DeleteFunc(p.words, func(w word) bool { return w.stem == "empty" })
		case t.in(indefinite) && (n == 0 || t.stem != "a" || terms[n-1].in(noise)):
			p.indefinite = p.indefinite || t.stem != "one" || n == 0
		case p.blank && t.in(surfaceWords):
		case t.in(noise) && (n == 0 || t.han || !strings.Contains(text, strings.ToUpper(t.stem[:1])+t.stem[1:])):
			if optionalWords[t.stem] && n+1 < len(terms) && !terms[n+1].in(noise) {
				p.words = append(p.words, word{term: t, weight: weightContent, optional: true})
			}
		default:
			w := looseWord(t)
			if index != nil && t.stem == index[1] {
				w.ordinal = numeral(index[1])
			}
			p.words = append(p.words, w)
		}
	}
}

func looseWord(t *term) word {
	w := word{term: t, weight: namingWeight(t)}
	w.ordinal, _ = lookup(ordinalWords, t)
	w.position, _ = lookup(positionWords, t)
	w.trait, _ = lookup(traitWords, t)
	w.color, _ = lookup(colorWords, t)
	for _, sense := range t.senses {
		if kind, ok := kindWords[sense]; ok {
			if w.kind == nil {
				w.kind = &kindWord{vague: kind.vague}
			}
			w.kind.exact, w.kind.loose = append(w.kind.exact, kind.exact...), append(w.kind.loose, kind.loose...)
		}
	}
	switch {
	case w.kind != nil && w.kind.vague:
		w.weight = weightVagueKind
	case w.kind != nil && w.weight < weightAction:
		w.weight = weightKind
	case w.trait != nil || w.color != "":
		w.weight = weightTrait
	}
	return w
}

func namingWeight(t *term) float64 {
	switch {
	case t.in(vocabulary().actions):
		return weightAction
	case t.han && utf8.RuneCountInString(t.stem) == 1:
		return weightCharacter
	}
	return weightContent
}

func numeral(text string) int {
	if n, err := strconv.Atoi(text); err == nil {
		return n
	}
	r, _ := utf8.DecodeRuneInString(strings.Replace(text, "两", "二", 1))
	return slices.Index([]rune("一二三四五六七八九十"), r) + 1
}

// clip cuts text to at most that many characters, and marks the cut.
func clip(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

// Words returns what to look for in a page that is too large to list whole: the query's naming words,
// as they would appear in either language.
func Words(q Query) []string {
	var words []string
	g := newGlossary()
	for _, text := range []string{q.Target, q.Context} {
		p := g.phrase(clip(text, longestDescription))
		// The whole label finds "Order 1234" among thousands of orders.
		words = append(words, p.quote, leadingWords.ReplaceAllString(p.text, ""))
		for _, w := range p.words {
			if w.optional || w.kind != nil && len(p.words) > 1 {
				continue
			}
			words = append(append(words, w.stem), w.senses...)
			for chinese, senses := range vocabulary().translations {
				if !w.han && senses[0] == w.stem {
					words = append(words, chinese)
				}
			}
		}
	}
	slices.Sort(words)
	return slices.DeleteFunc(slices.Compact(words), func(word string) bool { return len(word) < 2 })
}
