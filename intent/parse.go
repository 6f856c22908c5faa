package intent

import (
	"slices"
	"strings"
)

// Parse reads a report with rules alone. What it cannot read it leaves out, or lists as Unread.
func Parse(report string) Intent {
	in, _ := parse(readDocument(report))
	return in
}

func parse(doc document) (Intent, []gap) {
	var passages []passage
	var told strings.Builder
	for _, s := range doc.within(sectionOrder...) {
		passages = append(passages, readPassage(s))
		told.WriteString(s.text + "\n")
	}
	failing := withoutRemedies(passages)
	seq := stepsOf(failing)
	found := findingsOf(doc, failing, seq.units)
	seq.complete(found, failing)
	prose := circumstantial(passages)
	in := Intent{
		Title: doc.title, Language: "en", Reader: Code,
		Environment: environmentOf(prose), Engine: engineOf(prose, doc.brief(maxAccountRunes)), Account: accountOf(doc.brief(maxAccountRunes)),
		Units: seq.units, Symptoms: symptomsOf(found, seq.units),
	}
	for i, symptom := range in.Symptoms {
		in.Symptoms[i] = withWording(symptom, examplesOf(passages), in.Units)
	}
	if isChinese(told.String()) {
		in.Language = "zh"
	}
	for _, g := range seq.gaps {
		in.Unread = append(in.Unread, g.sentence)
	}
	in.Mentions = mentionsOf(namesIn(doc), in.Units)
	in.NotUI = len(in.Symptoms) == 0 && (question.in(titleTag.replace(doc.title, "")) || askedTag.in(doc.title) || seq.weight() == 0 && serverOnly.in(prose) && !onScreen.in(prose))
	return in, seq.gaps
}

const (
	maxAccountRunes = 20_000
	maxMentions     = 30
	maxMentionRunes = 60
)

var (
	question   = rx(`^(?:how (?:do|can|to|would|should)|is (?:it possible|there a)|what(?:'s| is) the (?:best|right|recommended)|can (?:i|we)|where (?:do|can|is)|does \w+ support)\b|^(?:请问|如何|怎么|怎样|是否支持)`)
	askedTag   = rx(`^\W*(?:question|提问|咨询)\b`)
	serverOnly = rx(`\b(?:npm (?:install|run|err)|docker|compil\w+|build fails|migration|cron|database|sql|segfault|traceback|cli|command line|type definitions?|webpack|systemd|server (?:crashes|fails|won't))\b|编译|数据库|命令行|安装失败|启动失败`)
	onScreen   = rx(`\b(?:click|button|page|screen|browser|form|tab|<popup>|<field>)|点击|页面|按钮`)
	// Names that stand out without quotes: components, routes, capitalised words within a sentence, and "the X field".
	standsOut = rx(`(?-i:\b[A-Z][a-z]+(?:[A-Z][a-z]+)+\b|\b[a-z]+[A-Z]\w+|\b(?:GET|POST|PUT|PATCH|DELETE) /[\w/{}-]*|[a-z,] (?<m>[A-Z][a-z]+(?: [A-Z][a-z]+)*))|` +
		`\b(?:the|our|my|its) (?<m>(?:[a-z-]+ ){1,2}(?:field|page|tab|list|table|form|screen|section|column|range|slider|<popup>|<picker>))\b`)
	platform = rx(`^(?:chrome|chromium|firefox|safari|edge|windows|linux|ubuntu|mac\w*|android|ios|github|google.*|react|vue|angular|javascript|typescript)$`)
)

// namesIn lists the labels and names in the report's prose.
func namesIn(doc document) []string {
	var names []string
	for _, s := range doc.within(title, steps, actual, story, expected, aside) {
		names = append(names, s.labels(s.text)...)
		if s.section == title {
			names = append(names, pickerWord.all(s.text)...)
		}
		for _, words := range standsOut.all(s.text) {
			if name := standsOut.match(words)["m"]; name != "" {
				words = name
			}
			names = append(names, words)
		}
	}
	return slices.DeleteFunc(names, platform.in)
}

// mentionsOf adds the places that units name, and drops repeats.
func mentionsOf(names []string, units []Unit) []string {
	for _, unit := range units {
		names = append(names, unit.Context)
	}
	var mentions []string
	for _, name := range names {
		repeats := slices.ContainsFunc(mentions, func(known string) bool { return strings.EqualFold(known, name) })
		if name != "" && name == shorten(name, maxMentionRunes) && !repeats && len(mentions) < maxMentions {
			mentions = append(mentions, name)
		}
	}
	return mentions
}
