package export

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"github.com/repro-project/repro/internal/page"
)

var (
	//go:embed helpers/page.js
	pageHelpers string
	//go:embed helpers/input.js
	inputHelpers string
	//go:embed helpers/check.js
	checkHelpers string
	//go:embed helpers/standins.js
	standIns string
)

// declaration is a top-level function or constant of a script, with its comment.
type declaration struct{ name, source string }

var (
	// topLevel relies on layout: a declaration starts a line, and its further lines are indented or close a bracket.
	topLevel = regexp.MustCompile(`(?m)^(?:/\*\*(?:[^*]|\*+[^*/])*\*+/\n)?(?:async function|function|const|let|class) (\w+).*\n(?:\n*[ }\])].*\n)*`)
	notCode  = regexp.MustCompile(`(?s)/\*.*?\*/|(?:^|\s)// [^\n]*`)
	// identifier takes the dot or colon along, so that the names of properties match no declaration.
	identifier = regexp.MustCompile(`\.{3}|\.?\w+:?`)
	// signature finds a function's parameters, which hide the declarations of the same names.
	signature = regexp.MustCompile(`^\s*(?:async )?function \w+\((.*)\) \{`)
	// agentCall is how a helper calls a function of the agent in the page.
	agentCall = regexp.MustCompile(`__reproAct\.(\w+)`)

	// A test has no use for JSDoc's types, so they are dropped, and a comment that is left with one line gets short.
	typeComment  = regexp.MustCompile(`(?m)^ */\*\* @[^\n]*\*/\n|/\*\* @type [^\n]*?\*/ ?`)
	typeTags     = regexp.MustCompile(`(?m)^ *\* @.*\n(?: *\* {3}.*\n)*`)
	emptyComment = regexp.MustCompile(`(?m)^ */\*\*\n *\*/\n`)
	shortComment = regexp.MustCompile(`/\*\*\n *\* (.*)\n *\*/`)
)

// declarations splits scripts. Where two declare a name, the first counts.
func declarations(scripts ...string) (all []declaration) {
	for _, match := range topLevel.FindAllStringSubmatch(strings.ReplaceAll(strings.Join(scripts, "\n"), "\r\n", "\n"), -1) {
		if !slices.ContainsFunc(all, func(d declaration) bool { return d.name == match[1] }) {
			source := emptyComment.ReplaceAllString(typeTags.ReplaceAllString(typeComment.ReplaceAllString(match[0], ""), ""), "")
			all = append(all, declaration{match[1], strings.TrimSpace(shortComment.ReplaceAllString(source, "/** $1 */"))})
		}
	}
	return all
}

// needed returns the source of the declarations that the code mentions, and of those that they need in turn.
func needed(code string, from []declaration) string {
	wanted := map[string]bool{}
	var scan func(code string)
	scan = func(code string) {
		code = literal.ReplaceAllString(notCode.ReplaceAllString(code, " "), " ")
		var parameters []string
		if match := signature.FindStringSubmatch(code); match != nil {
			parameters = strings.Split(match[1], ", ")
		}
		for _, name := range identifier.FindAllString(code, -1) {
			i := slices.IndexFunc(from, func(d declaration) bool { return d.name == name })
			if i >= 0 && !wanted[name] && !slices.Contains(parameters, name) {
				wanted[name] = true
				scan(from[i].source)
			}
		}
	}
	scan(code)
	var sources []string
	for _, d := range from {
		if wanted[d.name] {
			sources = append(sources, d.source)
		}
	}
	return strings.Join(sources, "\n\n")
}

// helpersFor returns the helpers that a test uses. Those that run in the page are cut from repro's own agent,
// so that a test aims, settles and measures with the very code that a replay does.
func helpersFor(test string) string {
	agent := declarations(standIns, page.Agent)
	own := declarations(pageHelpers, inputHelpers, checkHelpers)
	for _, d := range agent {
		if slices.Contains([]string{"measure", "installQuiet", "shiftClock"}, d.name) {
			own = append(own, d)
		}
	}
	helpers := needed(literal.ReplaceAllString(test, " "), own)

	var called []string
	for _, match := range agentCall.FindAllStringSubmatch(helpers, -1) {
		called = append(called, match[1])
	}
	slices.Sort(called)
	publish := "openShadowRoots();\nObject.defineProperty(window, '__reproAct', { value: { " + strings.Join(slices.Compact(called), ", ") + " } });"
	return helpers + "\n\n/** Defines, in the page, what the helpers above call there. */\nfunction installActions() {\n" +
		indent(needed(publish, agent)+"\n\n"+publish) + "\n}"
}
