package locate

import (
	"regexp"
	"slices"
	"strings"
)

// utilityClass matches what only lays out or paints. Read as words, "fa-2x" would be a cross and "float-right" an arrow.
var utilityClass = regexp.MustCompile(`(^|[\d-])\d+x|\dx\d|` +
	`^(d|[mp][trblxyse]?|[wh]|bg|flex|items|justify|float|pull|gap|overflow|rounded|shadow|elevation|translate|space|divide|inset|no)-|` +
	`^text-(left|right|center|end|start|muted|white|nowrap|uppercase|gray|primary|secondary|success|info|warning|danger|xs|sm|lg)|` +
	`^(font-weight|align-(items|self)|border-(left|right|top|bottom|\d)|img-(circle|fluid|size)|dropdown-menu-(left|right|end))|` +
	`[-_](scrollbar|scroll|axis|split)-(x|left|right)$`)

// namingHints returns the hints that can say what an element is.
func namingHints(hints string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(hints), utilityClass.MatchString), " ")
}

// textShape gives the words for a text that has a pattern.
type textShape struct {
	pattern *regexp.Regexp
	words   string
}

// figureShapes are texts that are only a number.
var figureShapes = []textShape{
	{regexp.MustCompile(`^[$€£¥￥] ?[\d,.]+( ?[A-Z]{3})?$|^[\d,.]+ ?[$€£元]$`), "price amount total figure value number"},
	{regexp.MustCompile(`^[+-]?[\d,.]+ ?%$`), "percent figure value number"},
	{regexp.MustCompile(`^[\d,.]+\+?$`), "count total figure value number"},
}

// formatShapes are other texts that people call by what they are, and not by what they say.
var formatShapes = []textShape{
	{regexp.MustCompile(`(?i)\d ?(-|–|to) ?\d+ ?(/|of) ?\d|共 ?\d+ ?条`), "pagination paging info summary count total"},
	{regexp.MustCompile(`(?i)^\d{4}[-/]\d\d?[-/]\d|^\d\d?[/.]\d\d?[/.]\d{4}|^\d\d?:\d\d|\d \w+ ago$`), "date time timestamp"},
	{regexp.MustCompile(`^\S+@\S+\.\w+$`), "email address"},
	{regexp.MustCompile(`^https?://\S+$`), "url address"},
	{regexp.MustCompile(`^[\w-]+\.[a-z]{3,4}$`), "file filename"},
	{regexp.MustCompile(`\d\.\d+\.\d+$`), "version number"},
}

// shapeWords returns the words of the first shape that a text has.
func shapeWords(text string, shapes []textShape) string {
	if len(text) > longestQuote || !strings.ContainsAny(text, "0123456789.") {
		return ""
	}
	for _, s := range shapes {
		if s.pattern.MatchString(text) {
			return s.words
		}
	}
	return ""
}
