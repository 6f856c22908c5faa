package intent

import (
	"slices"
	"strings"
)

// plainerOrders put the wordings of instructions into those of a report's steps. Every row applies.
var plainerOrders = []choice[string]{
	// To find its target is part of every step.
	{rx(`(^|, |then |and )(?:find|locate|look for) and (\w+)`), "$1$2"},
	// The means of an action is its place.
	{rx(`\buse ([^,]*?(?:<field>|<picker>|list|menu)) to (enter|type|select|choose|pick|search for) (<q>)`), "$2 $3 in $1"},
	// Where each value has a name, a place that gives only the kind of control adds nothing.
	{rx(`((?:,| and) the [\w ]+ <q>) in(?:to)? (?:the|their) (?:text |input |form )?(?:<field>(?:e?s)|form)\b`), "$1"},
}

var (
	logsIn    = rx(`^(?:log ?in|sign ?in|log on|log into|sign into)\b|^登录`)
	whoLogsIn = rx(`\b(?:as|with|using|via)\b|账号|密码`)
	// The steps that are done once the app has loaded, or by leaving things alone.
	needless = rx(`^(?:open|visit|load|launch|go to) (?:the |our |my )?(?:app|application|web ?app|site|web ?site|home ?page)$|` +
		`^leave .*\b(?:empty|blank|unchanged|untouched)$|^\w+ nothing$`)
	// The comma in such a date ends nothing.
	longDate = rx(`\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* \d\d?(?:st|nd|rd|th)?, \d{4}\b`)
	menuPath = rx(`^(?:select|choose|pick) (?<p>[^>]+(?:>[^>]+)+)$`)
)

// orders reads words that say what to do, with the rules that read a report's steps.
func (s sentence) orders(text string) (parts []Part) {
	if text == "" {
		return nil
	}
	if g := menuPath.match(text); g != nil {
		return []Part{s.menuChoice(text, strings.Split(g["p"], ">"))}
	}
	s.text, s.section = s.plainer(text), steps
	clauses := readPassage(s).clauses
	for i, c := range clauses {
		order := agent.without(opening.without(c.text))
		part := Part{Text: s.words(c.text), Units: c.units, LogIn: logsIn.in(order)}
		if part.LogIn && whoLogsIn.in(order) {
			part.Account = accountOf(part.Text)
			part.LogIn = part.Account != nil
		}
		// In "close it by pressing Escape", the second clause is how the first is done.
		explained := c.isAction && i+1 < len(clauses) && clauses[i+1].link == "by"
		part.Unread = !part.LogIn && !explained && !needless.in(order) && (len(c.units) == 0 || s.dropsLabel(c))
		if part.LogIn || part.Unread || needless.in(order) {
			part.Units = nil
		}
		for j := range part.Units {
			part.Units[j].Source = part.Text
		}
		parts = append(parts, part)
	}
	if len(parts) == 0 {
		return []Part{{Text: s.plain(), Unread: true}}
	}
	return parts
}

func (s sentence) plainer(text string) string {
	text = longDate.compiled().ReplaceAllStringFunc(text, func(date string) string { return s.add(labelMasks, date) })
	for _, row := range plainerOrders {
		text = row.when.replace(text, row.then)
	}
	return withVerbsRepeated(text)
}

// dropsLabel reports whether something that the clause quotes is in none of its units.
func (s sentence) dropsLabel(c clause) bool {
	return slices.ContainsFunc(s.labels(c.text), func(label string) bool {
		return !slices.ContainsFunc(c.units, func(u Unit) bool {
			return u.Action == Key || u.Action == Go || strings.Contains(u.Target+"\n"+u.Value+"\n"+u.Context, label)
		})
	})
}

// menuChoice reads "select File > Export > PDF": the pointer passes over each level, and clicks the last.
func (s sentence) menuChoice(text string, levels []string) Part {
	part := Part{Text: s.words(text)}
	for _, level := range levels {
		part.Units = append(part.Units, Unit{Action: Hover, Target: quoted(s.bare(squeeze(level))), Source: part.Text})
	}
	part.Units[len(levels)-1].Action = Click
	return part
}
