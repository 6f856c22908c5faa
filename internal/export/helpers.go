package export

import (
	"embed"
	"io/fs"
	"regexp"
	"strings"

	"github.com/repro-project/repro/internal/page"
)

//go:embed helpers/*.js
var helperFiles embed.FS

// helper is one top-level declaration that a test may need, with its comment.
type helper struct {
	name, source string
	// mentions are the identifiers in its code, some of which are other helpers.
	mentions []string
}

var (
	declaration = regexp.MustCompile(`(?m)^(?:async function|function|const|let) (\w+)`)
	notCode     = regexp.MustCompile(`(?s)/\*.*?\*/|// [^\n]*|'[^'\n]*'`)
	// identifier leaves out the names of properties and methods.
	identifier = regexp.MustCompile(`\.{3}|\.?\w+:?`)
	helpers    = readHelpers()
)

// readHelpers splits the helper files at each comment that starts a line after an empty one.
func readHelpers() (all []helper) {
	names, _ := fs.Glob(helperFiles, "helpers/*.js") // fails only on a malformed pattern
	for _, name := range names {
		text, _ := helperFiles.ReadFile(name) // embedded, so it cannot fail
		for _, rest := range strings.Split("\n\n"+strings.ReplaceAll(string(text), "\r\n", "\n"), "\n\n/**")[1:] {
			source := "/**" + strings.TrimRight(rest, "\n")
			mentions := identifier.FindAllString(notCode.ReplaceAllString(source, " "), -1)
			all = append(all, helper{declaration.FindStringSubmatch(source)[1], source, mentions})
		}
	}
	return append(all, helper{name: "measure", source: strings.TrimSpace(page.Probe)}, helper{name: "installQuiet", source: strings.TrimSpace(page.Quiet)})
}

// helpersFor returns the source of the helpers that the code mentions, and of those that they need in turn.
func helpersFor(code string) (sources []string) {
	needed := map[string]bool{}
	var need func(names []string)
	need = func(names []string) {
		for _, name := range names {
			for _, h := range helpers {
				if h.name == name && !needed[name] {
					needed[name] = true
					need(h.mentions)
				}
			}
		}
	}
	need(identifier.FindAllString(literal.ReplaceAllString(code, " "), -1))
	for _, h := range helpers {
		if needed[h.name] {
			sources = append(sources, h.source)
		}
	}
	return sources
}
