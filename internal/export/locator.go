package export

import (
	"regexp"
	"strconv"

	"github.com/repro-project/repro/script"
)

var (
	finders = map[string]string{
		"role": "getByRole", "label": "getByLabel", "placeholder": "getByPlaceholder", "title": "getByTitle",
		"text": "getByText", "test_id": "getByTestId", "css": "locator",
	}
	// notCSS matches the selectors that Playwright would not take for CSS by itself.
	notCSS = regexp.MustCompile(`^\s*([("'/]|\.\.|[\w*:+-]+\s*=)`)
)

// target writes a locator, or a list of it and its fallbacks.
func target(l *script.Locator) string {
	if l == nil {
		return ""
	}
	all := alternatives(l)
	if len(all) == 1 {
		return all[0]
	}
	return block("[", all, "]")
}

// alternatives varies either the selector or the frame, not both: two fallbacks at once are too far from the original.
func alternatives(l *script.Locator) []string {
	scopes := []string{"page"}
	if l.Frame != nil {
		scopes = alternatives(l.Frame)
		for i := range scopes {
			scopes[i] += ".contentFrame()"
		}
	}
	all := []string{selector(scopes[0], l.Selector)}
	for _, fallback := range l.Fallbacks {
		all = append(all, selector(scopes[0], fallback))
	}
	for _, scope := range scopes[1:] {
		all = append(all, selector(scope, l.Selector))
	}
	return all
}

func selector(scope string, s script.Selector) string {
	if s.Within != nil {
		scope = selector(scope, *s.Within)
	}
	kind, value := s.Kind()
	exact := field("exact", strconv.FormatBool(!s.Partial))
	var options string
	switch {
	case kind == "css" && notCSS.MatchString(value):
		value = "css=" + value
	case kind == "role" && s.Name == "":
		options = object(field("includeHidden", strconv.FormatBool(s.Hidden)))
	case kind == "role":
		options = object("name: "+quote(s.Name), exact, field("includeHidden", strconv.FormatBool(s.Hidden)))
	case kind != "css" && kind != "test_id":
		options = object(exact)
	}
	code := call(scope+"."+finders[kind], quote(value), options)
	if filter := object(field("hasText", quote(s.HasText)), field("visible", strconv.FormatBool(!s.Hidden))); filter != "" {
		code += call(".filter", filter)
	}
	switch {
	case s.Nth == 1:
		code += ".first()"
	case s.Nth < 0:
		code += ".last()"
	case s.Nth > 1:
		code += call(".nth", number(s.Nth-1))
	}
	return code
}
