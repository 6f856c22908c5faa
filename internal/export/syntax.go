package export

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/repro-project/repro/script"
)

// literal matches what quote returns.
var literal = regexp.MustCompile(`'(?:[^'\\\n]|\\.)*'`)

// quote makes a string literal. It is the only way in which a script's text gets into a test: none goes into a comment.
func quote(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '\'' || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case unicode.IsPrint(r):
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, `\u{%x}`, r)
		}
	}
	return "'" + out.String() + "'"
}

func number[T int | float64](n T) string { return strconv.FormatFloat(float64(n), 'f', -1, 64) }

// call writes a call, leaving out the empty arguments.
func call(function string, arguments ...string) string {
	return function + "(" + strings.Join(present(arguments), ", ") + ")"
}

// object writes an object literal of the fields that are not empty, or nothing if all are.
func object(fields ...string) string {
	if fields = present(fields); len(fields) == 0 {
		return ""
	}
	return "{ " + strings.Join(fields, ", ") + " }"
}

// block writes the items that are not empty between brackets, one a line.
func block(opening string, items []string, closing string) string {
	return opening + "\n" + indent(strings.Join(present(items), ",\n")+",") + "\n" + closing
}

// field writes a field of an object, or nothing if the value is empty or zero.
func field(name, value string) string {
	if slices.Contains([]string{"", "''", "0", "false"}, value) {
		return ""
	}
	return name + ": " + value
}

func present(items []string) []string {
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return item == "" })
}

var lineStart = regexp.MustCompile(`(?m)^(.)`)

func indent(code string) string { return lineStart.ReplaceAllString(code, "  $1") }

func point(p *script.Point) string {
	if p == nil {
		return ""
	}
	return object("x: "+number(p.X), "y: "+number(p.Y))
}

func quoteAll(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	var quoted []string
	for _, text := range texts {
		quoted = append(quoted, quote(text))
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
