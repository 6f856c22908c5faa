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

// textShapes give the words for a text that is only a value. The first that matches is used.
var textShapes = []struct {
	shape *regexp.Regexp
	words string
}{
	{regexp.MustCompile(`^[$€£¥￥] ?[\d,.]+( ?[A-Z]{3})?$|^[\d,.]+ ?[$€£元]$`), "price amount total figure value number"},
	{regexp.MustCompile(`^[+-]?[\d,.]+ ?%$`), "percent figure value number"},
	{regexp.MustCompile(`^[\d,.]+\+?$`), "count total figure value number"},
}

func shapeWords(text string) string {
	if text == "" || len(text) > longestQuote {
		return ""
	}
	for _, s := range textShapes {
		if s.shape.MatchString(text) {
			return s.words
		}
	}
	return ""
}
