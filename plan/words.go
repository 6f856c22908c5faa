package plan

import (
	"strings"
	"unicode"
)

// quote sets words in quotation marks, cut to a readable length.
func quote(words string) string {
	const most = 80
	runes := []rune(strings.Join(strings.Fields(words), " "))
	if len(runes) > most {
		runes = append(runes[:most], '…')
	}
	return `"` + string(runes) + `"`
}

// letters keeps only the letters and digits of s, in lower case.
func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}
