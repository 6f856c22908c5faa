package intent

import (
	"regexp"
	"strings"
	"sync"
)

// classes are the word classes that a pattern may name in angle brackets.
var classes = strings.NewReplacer(
	"<q>", `[\x{F0000}-\x{F5FFF}]`, // a masked label or piece of code
	"<label>", `[\x{F0000}-\x{F2FFF}]`,
	"<code>", `[\x{F3000}-\x{F5FFF}]`,
	"<chord>", `[\x{F6000}-\x{F8FFF}]`,
	"<url>", `[\x{F9000}-\x{FBFFF}]`,
	"<det>", `(?:the|a|an|any|some|this|that|these|those|its|my|your|our|their|each|every|all|both|another|one)`,
	"<it>", `(?:it|them|this|that|these|those|one|both|itself|(?:one |any |some |all |each |both )?of (?:them|these|those)|它们?|其)`,
	"<in>", `(?:in|into|inside|inside of|within|on|onto|in to|to|at|for|from)`,
	"<number>", `(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten|several|a few|a couple of|a couple|multiple|many)`,
	"<数>", `(?:\d+|好几|[一两二三四五六七八九十几多数])`,
	"<modifier>", `(?:ctrl|control|cmd|command|meta|shift|alt|option|⌘|⇧|⌥)`,
	"<key>", `(?:enter|return|esc|escape|tab|backspace|back space|del|delete|space ?bar|space|home|end|page ?up|page ?down|`+
		`arrow ?(?:up|down|left|right)|(?:up|down|left|right)[ -]?arrow|f\d\d?|[↑↓←→]|回车|退格|空格|方向键?[上下左右]|[上下左右]方向)`,
	"<popup>", `(?:dialog|modal|pop-?up|pop-?over|drop-?down|menu|submenu|drawer|sidebar|side bar|tooltip|overlay|backdrop|panel|`+
		`picker|calendar|toast|snackbar|notification|sheet|弹窗|弹框|对话框|模态框|确认框|下拉|菜单|抽屉|侧边栏|浮层|弹层|遮罩|面板|气泡)`,
	"<picker>", `(?:(?:multi(?:ple)?[ -]?|tree[ -]?)?select(?: ?box)?|drop-?down|combo ?box|auto-?complete|cascader|`+
		`(?:date|time|colou?r|range)?[ -]?picker|选择器|选择框|下拉框|级联|日期框)`,
	"<field>", `(?:field|input|text ?box|text ?area|box|editor|search ?bar|输入框|文本框|搜索框|编辑器|日期框|文本域)`,
	// The parts of a page that a report may find missing.
	"<part>", `(?:(?:button|icon|link|header|footer|label|title|arrow|check ?box|scroll ?bar|toolbar|tooltip|placeholder|message|badge|column|row|option|tab|thumbnail|preview|spinner|handle)s?\b)`,
	"<app>", `(?:site|web ?site|app|application|web ?app|page|demo|example|docs|documentation|wiki|home ?page|link|url|`+
		`sandbox|codesandbox|codepen|jsfiddle|fiddle|stackblitz|playground|storybook|repro|reproduction|project|browser|ui)`,
	"<not>", `(?:\b(?:not|never|no longer|cannot|fails? to|failed to|failing to|unable to|impossible to|refuses? to|stops?|stopped|`+
		`dont|doesnt|isnt|wont|cant)\b|n't\b)`,
	// The verbs that show a clause to be a statement. Those that are often plural nouns are left out.
	"<finite>", `(?:\b(?:is|are|was|were|has|have|had|does|did|will|would|should|could|can|must|ought|may|might|cannot|`+
		`\w+n't|doesnt|isnt|wont|cant|it's|i'm|there's|only works|no longer|never|still|`+
		// With a capital, one of these is part of a name: "Opens at", "Logs".
		`(?-i:gets|got|becomes?|became|seems?|causes|caused|makes|results in|throws|threw|`+
		`raises|triggers|shows|showed|displays|gives|gave|puts|opens|closes|clears|resets|removes|deletes|hides|adds|creates|selects|`+
		`breaks|broke|crashes|freezes|hangs|fails|works|worked|stays?|remains?|keeps|stops|starts|jumps|moves|scrolls|goes|went|comes|came|`+
		`appears?|disappears?|reappears?|vanish(?:es)?|happens|occurs|loses|takes|sends|submits|fires|turns|says|reads|`+
		`loads|lands|drops|wraps|overflows|overlaps|covers|lags|flickers|produces|yields|brings|renders|inserts|redirects|navigates|`+
		`holds|shuts|flips|snaps|spins|ends up|skips|switches|continues|forgets|refreshes|reopens|flashes|blinks|saves|falls|lingers|persists|ought|receives|unchecks|deselects|enables|lacks|steals|`+
		`activates|empties|accepts|allows|applies|wipes|erases|escapes|sits|belongs|traps|prevents|overwrites|replaces|restores|destroys|swallows|shrinks|grows|`+
		`unselects|unticks|blurs|reloads|cancels|undoes|discards|retains|preserves|treats|lets|includes|exceeds|reaches|(?:missing|broken|gone)$|(?:sorts|filters|updates|fixes|toggles) (?:it|them)|`+
		`changes to|sets|reverts|dismisses|collapses|expands|disables|contains|ignores|looks|sticks|brought|prints|complains|pops|logs|lists|returns|claims|leaves|leads))\b)`,
)

// pattern is a regular expression that ignores case and may name word classes.
// It is compiled on first use, so that a command that reads no report pays nothing.
type pattern struct{ compiled func() *regexp.Regexp }

func rx(source string) pattern {
	return pattern{sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?i)" + classes.Replace(source)) })}
}

func (p pattern) in(text string) bool { return p.compiled().MatchString(text) }

func (p pattern) find(text string) string { return p.compiled().FindString(text) }

func (p pattern) all(text string) []string { return p.compiled().FindAllString(text, -1) }

func (p pattern) replace(text, with string) string { return p.compiled().ReplaceAllString(text, with) }

// without removes every match, and the spaces that this leaves over.
func (p pattern) without(text string) string { return squeeze(p.replace(text, " ")) }

// cut returns the text before the first match, and the text from the match on.
func (p pattern) cut(text string) (before, from string) {
	if at := p.compiled().FindStringIndex(text); at != nil {
		return strings.TrimSpace(text[:at[0]]), strings.TrimSpace(text[at[0]:])
	}
	return text, ""
}

// groups are the named groups of a match. Of several with one name, the first that is not empty counts.
type groups map[string]string

// match returns nil if the pattern is not in the text.
func (p pattern) match(text string) groups { return p.groupsOf(p.compiled().FindStringSubmatch(text)) }

// last is match for the last place where the pattern is in the text.
func (p pattern) last(text string) groups {
	all := p.compiled().FindAllStringSubmatch(text, -1)
	if all == nil {
		return nil
	}
	return p.groupsOf(all[len(all)-1])
}

func (p pattern) groupsOf(found []string) groups {
	if found == nil {
		return nil
	}
	g := groups{}
	for i, name := range p.compiled().SubexpNames() {
		if name != "" && g[name] == "" {
			g[name] = strings.TrimSpace(found[i])
		}
	}
	return g
}

var groupName = regexp.MustCompile(`\$[a-z]`)

// fill replaces each $x in a table's template with the group x.
func (g groups) fill(template string) string {
	return squeeze(groupName.ReplaceAllStringFunc(template, func(name string) string { return g[name[1:]] }))
}

// choice is one row of a table in which the first pattern that matches decides.
type choice[T any] struct {
	when pattern
	then T
}

func choose[T any](table []choice[T], text string) (T, groups) {
	for _, row := range table {
		if g := row.when.match(text); g != nil {
			return row.then, g
		}
	}
	var none T
	return none, nil
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

func shorten(text string, runes int) string {
	for i := range text {
		if runes--; runes < 0 {
			return text[:i]
		}
	}
	return text
}
