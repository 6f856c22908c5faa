package intent

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Quoted text is masked as one private-use character, so that no rule splits it or takes its words for the reporter's.
// Each kind has its own range, which the word classes name.
const (
	labelMasks rune = 0xF0000 + iota*masksOfKind
	codeMasks
	chordMasks
	urlMasks
	endOfMasks

	masksOfKind = 0x3000
)

// quotes holds the text behind each mask.
type quotes map[rune]string

func isMask(r rune) bool { return r >= labelMasks && r < endOfMasks }

var (
	decoration = rx(`!\[[^\]\n]*\]\([^)\n]*\)|<(?:img|video|source|br|hr)\b[^>\n]*>|</?(?:details|summary|p|sub|sup)>|~~[^~\n]+~~`)
	linkText   = rx(`\[([^\]\n]*)\]\(([^)\s]*)[^)\n]*\)`)
	// A sign that names a button would be taken for an arrow between steps.
	signAsLabel = rx(`(\bthe )([<>]{1,2}|->)( (?:button|arrow|icon))`)
	arrowAsKey  = rx(`(\b(?:press|hit)\w* )([←→↑↓])`)
	keyCaps     = rx(`</kbd>\s*\+?\s*<kbd>|` + "`\\s*\\+\\s*`")
	emphasis    = rx(`\*\*+|__+|</?(?:b|i|em|strong)>|(^|\s)[*_]+|[*_]+($|[\s.,:;!?])`)
	quotation   = regexp.MustCompile("```[^`]+```|`[^`]+`" + `|<kbd>[^<]+</kbd>|<code>[^<]+</code>|https?://[!#-&(*-;=?-~]*[\w/#=]` +
		`|["“][^"“”]{1,160}["”]|「[^」]+」|『[^』]+』|【[^】]+】|‘[^‘’]+’|\B'[^'\s](?:[^']{0,80}[^'\s])?'\B` +
		`|\*\*[A-Z\p{Han}][^*\s:：]{0,20}(?: [^*\s:]+){0,2}\*\*|\[object \w+\]|<[A-Z]\w+ ?/?>`)
	quoteMarks = rx(`^(?:<kbd>|<code>|\*\*|` + "`+" + `|["“「『【‘'])|(?:</kbd>|</code>|\*\*|` + "`+" + `|["”」』】’'])$`)
	plainChord = rx(`(?:\b<modifier>\s*(?:[-+/]|\band\b)\s*|[⌘⇧⌥]\s*\+?\s*)+(?:<key>\b|[a-z0-9]\b|[↑↓←→/]|回车)|\b(?:ctrl|cmd) (?:<key>|[b-z])\b`)
	// A label such as "Delete" or "Home" is a button's unless it is set as a key.
	onlyAKey  = rx(`^(?:enter|esc|escape|tab|backspace|arrow ?\w+|\w+ ?arrow|.+[+].+|<modifier>-.+)$`)
	component = rx(`^<(\w+) ?/?>$`)
)

// mask returns a line without Markdown's decoration and with its quotations masked.
func (q quotes) mask(line string) string {
	line = signAsLabel.replace(linkText.replace(decoration.replace(line, " "), "$1"), `$1"$2"$3`)
	line = quotation.ReplaceAllStringFunc(keyCaps.replace(arrowAsKey.replace(line, "$1<kbd>$2</kbd>"), "+"), func(quote string) string {
		spaced := quoteMarks.replace(quote, "")
		text := strings.TrimSpace(spaced)
		isCode := strings.ContainsAny(quote[:1], "`<")
		switch keys := chord(text); {
		case strings.HasPrefix(quote, "http"):
			return q.add(urlMasks, quote)
		case heldKey.in(text):
			return text
		case keys != "" && (strings.HasPrefix(quote, "<kbd>") || onlyAKey.in(text)):
			return q.add(chordMasks, keys)
		case isCode:
			return q.add(codeMasks, component.replace(text, "$1"))
		default:
			return q.add(labelMasks, strings.Trim(spaced, "`"))
		}
	})
	line = plainChord.compiled().ReplaceAllStringFunc(line, func(words string) string {
		if keys := chord(words); keys != "" {
			return q.add(chordMasks, keys)
		}
		return words
	})
	return squeeze(strings.ReplaceAll(emphasis.replace(line, "$1$2"), "’", "'"))
}

func (q quotes) add(kind rune, text string) string {
	if len(q) >= masksOfKind || text == "" {
		return text
	}
	mask := kind + rune(len(q))
	q[mask] = text
	return string(mask)
}

// words unmasks text, with labels in double quotes.
func (q quotes) words(text string) string { return q.unmask(text, `"`) }

// bare unmasks text, with no quotes.
func (q quotes) bare(text string) string { return q.unmask(text, "") }

func (q quotes) unmask(text, mark string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case !isMask(r):
			out.WriteRune(r)
		case r < chordMasks:
			out.WriteString(mark + strings.TrimSpace(q[r]) + mark)
		default:
			out.WriteString(q[r])
		}
	}
	return out.String()
}

// labels lists the quoted labels and pieces of code in text.
func (q quotes) labels(text string) []string {
	var found []string
	for _, r := range text {
		if label := strings.TrimSpace(q[r]); r < chordMasks && label != "" {
			found = append(found, label)
		}
	}
	return found
}

var quoteMask, labelMask = rx(`<q>`), rx(`<label>`)

// spaced gives the first quotation in text with the spaces at its ends, which mostly are a slip.
func (q quotes) spaced(text string) string {
	mask, _ := utf8.DecodeRuneInString(quoteMask.find(text))
	return q[mask]
}

// code unmasks the pieces of code in text, and blanks its labels, whose words are the page's.
func (q quotes) code(text string) string { return q.words(labelMask.replace(text, "label")) }

// printable drops what could pass for a mask or steer a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if isMask(r) || r == '\uFEFF' || unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}
