package intent

import (
	"strings"
	"sync"
)

// clause is a part of a sentence: something that a person does, or a statement about the page.
type clause struct {
	text string
	// link is the word or mark that joins it to the clause before.
	link string
	// isAction holds also for an action that needs no unit, such as opening the app.
	isAction bool
	units    []Unit
}

// form is a verb's inflection.
type form int

const (
	base form = iota
	thirdPerson
	gerund
	past
)

type inflection struct {
	verb string
	form form
}

var irregular = map[string]string{
	"went": "go", "gone": "go", "chose": "choose", "chosen": "choose", "made": "make", "wrote": "write", "written": "write",
	"held": "hold", "hid": "hide", "hidden": "hide", "left": "leave", "ran": "run", "sent": "send", "gave": "give", "given": "give",
	"brought": "bring", "took": "take", "undid": "undo", "undone": "undo", "redid": "redo", "slid": "slide", "drew": "draw",
}

// inflections maps every form of the verbs to its base. Spellings that no one uses do no harm.
var inflections = sync.OnceValue(func() map[string]inflection {
	forms := map[string]inflection{}
	verbs := strings.FieldsFunc(gestureVerbs+"|"+commitVerbs+"|"+commandVerbs, func(r rune) bool { return r == '|' })
	for _, verb := range verbs {
		stems := []string{verb, strings.TrimSuffix(verb, "e"), verb + verb[len(verb)-1:], strings.TrimSuffix(verb, "y") + "i"}
		for _, stem := range stems {
			forms[stem+"ing"] = inflection{verb, gerund}
			forms[stem+"ed"] = inflection{verb, past}
			forms[stem+"es"] = inflection{verb, thirdPerson}
		}
		forms[verb+"s"] = inflection{verb, thirdPerson}
	}
	for word, verb := range irregular {
		forms[word] = inflection{verb, past}
	}
	for _, verb := range verbs {
		forms[verb] = inflection{verb, base}
	}
	return forms
})

var (
	englishLink = rx(`(?:\s*(?:[,;]\s|:\s|\s[-–—]+\s|-*[-=]>|→|—|\s>+\s|^>)\s*|\s&\s|\s*\b(?:and|then|but|however|yet|so that|so|because|since|although|` +
		`even though|though|whereas|when|whenever|if|once|as soon as|every time|each time|after that|afterwards|after|upon|by|` +
		`while|before|without|followed by|which|otherwise|unless)(?:,?\s|,))+`)
	// "Once" as a count, and "since" or "after" with a version, link nothing.
	noLink     = rx(`\b(?:(?:right|straight|just|immediately) after(?:wards| that| it)|at once|once more|once again|or so)\b|\bonce(?:,| and| per| then)|\b(?:since|starting with|as of) (?:version |v)?\d[\d.]*,?|\bas if to .*|\b(?:just|right) before\b`)
	condition  = rx(`\b(?:when|whenever|if|once|as soon as|time|after|upon|by|while)$`)
	concession = rx(`\b(?:because|since|although|though|whereas|so that|which|otherwise|without|unless)$`)
	contrast   = rx(`\b(?:but|however|yet)\b|但|可是?$|却|然而|不过|结果`)
	arrow      = rx(`>|→`)
	soThat     = rx(`^so(?: that)?$`)
	goesOnTo   = rx(`^(?:, )?(?:and|then|and then)$`)
	situated   = rx(`^(?:i|you|we)(?:(?:'m|'re| am| are) (?:on|in|at)| (?:don't|do not) \w+ anything)\b`)
	comeBack   = rx(`^come back\b`)
	laterFirst = rx(`^(?:after|once)$`)
	// Only these go on with the object of the clause before.
	joinsNouns = rx(`^(?:,|and|&|, and|by|after|before|:)$`)
	opening    = rx(`^(?:(?:from (?:there|here)|straight from the \w+|now|first|firstly|next|finally|lastly|also|just|simply|please|again|later|still|directly|manually|only|` +
		`step \d+:?|to (?:see|reproduce|get|trigger)(?: it| this)?|go ahead and|make sure to|be sure to|for example|eg)\s+)+`)
	agent = rx(`^(?:i|you|we|they|someone|one|(?:the |a )?users?)(?:'ve|'m|'re| have| am| are| had)?\s+(?:(?:then|now|first|also|just|only|can|need to|have to|want to)\s+)*`)
	trial = rx(`^(?:(?:try|tries|tried|trying|attempt\w*|start\w*|begin\w*|continue\w*|proceed\w*)(?: to| and)?|keep|on)\s+(?<r>\S+.*)$`)
	// "In the Orders tab click Export" and "With the menu open press Tab".
	fronted = rx(`^(?:in|on|inside|within|under|from|at|next to|beside) (?<c>.+?)(?: (?<r>(?:i|you|we) .+|(?:go|put in|put|search for|close|click|doubleclick|rightclick|press|hit|tap|type|enter|select|choose|pick|hover|drag|scroll|check|uncheck|tick|untick|add|create|open|expand|collapse|remove|delete|clear|set|change|switch|turn|toggle|enable|disable|fill|paste|upload|write) (?:<det>|<number>|<q>|<chord>|on|off|to|(?-i:[A-Z])).*))?$`)
	// "With a German locale I enter 1,5".
	circumstance = rx(`^(?:(?:with|using|as) (?:\S+ ){1,4}?|(?:\S+ ){1,6}?(?:applied|selected|enabled|checked|open) )((?:i|you|we) (?:click|press|type|enter|open|select|choose|pick|go)\b.*)`)
	passive      = rx(`^(?:(?<t>\w+thing)'s|(?<t>.+?) (?:is|are|was|were|gets?|has been|have been|is being)) (?:\w+ly )?(?<v>\w+)(?<r> .*)?$`)
	relative     = rx(`\b(?:that|which|who|whose|where|until|till|what|whatever|as|so|you|i|we)\b`)
	finite       = rx(`<finite>`)
	// A subject that follows an action with no comma between them.
	runOns = []pattern{rx(`\s(?:it|nothing|there|you|i|they)(?:'\w+)?(?: \w+ly| also| just| always| then| now)?$`), rx(`\s(?:the|an?) \S+(?: \S+)?$`)}
	// After these, the first word of a sentence is a verb and not part of a name such as "Save button".
	objectStart = rx(`^\S+ (?:<det>\b|on\b|in\b|into\b|to\b|over\b|it\b|<q>|<chord>)`)
	// A path through menus needs no verb.
	barePath    = rx(`^((?:<q>|(?-i:[A-Z])\w*(?: \w+)?) ?(?:-*[-=]>|→|>) ?(?:<q>|(?-i:[A-Z])))`)
	bareControl = rx(`^new [a-z]+$|^<label> (?:button|check ?box|link|tab|icon)$`)
	compound    = rx(`\b(double|dbl|right|left|middle|long|triple|single|re|un|de)[- ]?(click|tap|press|open|select|check|tick|enter|type|load)`)
	// The prefix says no more than "again".
	doneAnew = rx(`\bre-?(expand|enable|add|upload|focus|sort|apply|submit|choose|pick)\b`)
)

var falseLinks = map[string]string{
	"just before": "before", "right before": "before", "at once": "immediately", "once more": "again", "once again": "again", "once,": ",", "once and": "and", "once then": "then",
}

// englishClauses splits a sentence at its links and reads each part.
func englishClauses(s sentence, text string) []clause {
	var clauses []clause
	place, held := "", ""
	text = noLink.compiled().ReplaceAllStringFunc(compound.replace(doneAnew.replace(text, "again $1"), "$1$2"), func(words string) string {
		if strings.Contains(words, " after") {
			return "then immediately"
		}
		return falseLinks[strings.ToLower(words)]
	})
	if head, _ := englishLink.cut(text); (s.section == steps || s.section == story) && (!startsWithVerb(head) || !strings.Contains(head, " ")) {
		text = barePath.replace(text, "click $1")
	}
	for _, part := range joinObjects(splitAt(englishLink, withComma(expanded(shorthands, text)))) {
		var before clause
		if len(clauses) > 0 {
			before = clauses[len(clauses)-1]
		}
		part.text = circumstance.replace(part.text, "$1")
		if g := fronted.match(opening.without(part.text)); g != nil && !finite.in(part.text) && !startsWithVerb(g["c"]) {
			if place, part.text = g["c"], g["r"]; part.text == "" {
				continue
			}
		}
		if g := holdOnly.match(part.text); g != nil {
			held = chord(g["k"])
			if n := len(before.units); n > 0 && part.link == "while" {
				before.units[n-1].Keys, held = held, ""
			}
			continue
		}
		// What an action is done for does not end the run of actions.
		if n := len(clauses); n > 1 && clauses[n-2].isAction && !before.isAction && soThat.in(before.link) &&
			goesOnTo.in(part.link) && startsWithVerb(part.text) && !finite.in(part.text) {
			before = clauses[n-2]
		}
		read := englishClause(s, part, before, len(clauses) == 0)
		// In "open it by pressing the arrow", the second action is how the first is done.
		if n := len(before.units); n > 0 && part.link == "by" && len(read[0].units) > 0 && before.units[n-1].isAim() {
			clauses[len(clauses)-1].units = before.units[:n-1]
		}
		for i := range read[0].units {
			unit := &read[0].units[i]
			// "The icon does nothing when you click it."
			if unit.Target == "" && unit.Action == Click && (condition.in(part.link) || len(read) > 1) && !before.isAction {
				named := s.withOperands(Unit{Action: Click, Target: subjectOf(before.text)})
				unit.Target, unit.Context = named.Target, named.Context
			}
			if unit.Target == "" && unit.setsValue() && fieldWord.in(place) {
				unit.Target = s.place(place)
			} else if unit.Context == "" && unit.Action != Key {
				unit.Context = s.place(place)
			}
			if held != "" {
				unit.hold(held)
			}
			place, held = "", ""
		}
		if n := len(before.units); n > 0 && stillBusy.in(part.link+" "+part.text) {
			before.units[n-1].Timing = WhileBusy
			continue
		}
		if before.isAction && read[0].isAction && (laterFirst.in(part.link) || part.link == "while" && standing.in(part.text)) {
			clauses[len(clauses)-1], read[0] = read[0], before
		}
		clauses = append(clauses, read...)
	}
	return clauses
}

// splitAt cuts text at each link.
func splitAt(links pattern, text string) []clause {
	var parts []clause
	link, start := "", 0
	for _, at := range append(links.compiled().FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		if part := strings.TrimSpace(text[start:at[0]]); part != "" {
			parts = append(parts, clause{text: part, link: strings.ToLower(squeeze(link))})
			link = ""
		}
		link, start = link+" "+text[at[0]:at[1]], at[1]
	}
	return parts
}

// joinObjects undoes the cuts within a list of things: "the name and the price".
func joinObjects(parts []clause) []clause {
	var joined []clause
	for _, part := range parts {
		last := len(joined) - 1
		if last >= 0 && joinsNouns.in(part.link) && !namesPlace(joined[last].text) && !stillBusy.in(part.link+" "+part.text) && !answersStep(joined[last], part) &&
			(part.link == "by" && !strings.Contains(part.text, " ") && capitalised.in(part.text) || !hasPredicate(part.text) && (part.link != "," || example.in(part.text) || len(strings.Fields(part.text)) <= 4) || part.link == "and" && !hasPredicate(joined[last].text) && !startsWithVerb(part.text) && !circumstance.in(part.text)) {
			joined[last].text += strings.Replace(" "+part.link+" ", " ,", ",", 1) + part.text
			continue
		}
		joined = append(joined, part)
	}
	return joined
}

// namesPlace reports whether text only says where the next clause happens.
func namesPlace(text string) bool {
	g := fronted.match(text)
	return g != nil && g["r"] == ""
}

var endsWithCommit = rx(`^(?:` + commitVerbs + `)$|^` + clickVerb + ` (?:on )?(?:<label>|(?-i:[A-Z])\w+)$`)

// answersStep reports whether a quotation after a colon is the page's answer to a step that needs no further object.
func answersStep(step, part clause) bool {
	return part.link == ":" && literalOnly.in(part.text) && endsWithCommit.in(step.text)
}

var bareVerdict = rx(`^(?:(?:i|you|we)'(?:ll|d)|same|no|nothing|not|still|error|<chord>)(?:\b| |$)|^(?:enter|esc|escape|tab|backspace)$`)

func hasPredicate(text string) bool {
	return finite.in(text) || startsWithVerb(text) || fronted.match(text)["r"] != "" || circumstance.in(text) || agent.in(text) || observing.in(text) || bareVerdict.in(text) || holdOnly.in(text) || soundsLikeOrder(text)
}

func startsWithVerb(text string) bool {
	_, _, ok := command(agent.without(opening.without(text)))
	return ok
}

// command puts the first word of text into the imperative, if it is a verb that a person does.
func command(text string) (string, form, bool) {
	text, _ = withoutManner(text)
	if g := trial.match(text); g != nil {
		if rest, _, ok := command(g["r"]); ok {
			return rest, base, true
		}
	}
	word, rest, _ := strings.Cut(text, " ")
	found, ok := inflections()[strings.ToLower(strings.TrimRight(word, ":,"))]
	return strings.TrimSpace(found.verb + " " + rest), found.form, ok
}

// englishClause reads one part as an action, a statement, or an action and then what it causes.
func englishClause(s sentence, part, before clause, first bool) []clause {
	text := opening.without(part.text)
	hasAgent := agent.in(text) || (inSequence.in(part.link) && agent.in(before.text) || part.link == "and" && situated.in(before.text)) && !finite.in(text)
	text = opening.without(agent.without(text))
	conditional := condition.in(part.link)
	// What a fault puts a person to, and what they have not yet done, are no steps.
	if !first && !before.isAction && nuisance.in(part.text) || strings.HasSuffix(part.link, "before") && agent.in(part.text) && !before.isAction {
		return []clause{part}
	}
	// "It only loads once you type" tells when it works.
	if concession.in(part.link) || conditional && onlyThen.in(before.text) {
		return []clause{part}
	}
	if g := passive.match(text); g != nil && conditional && !negation.in(g["t"]) && !byTheApp.in(g["v"]) && inflections()[strings.ToLower(g["v"])].form == past {
		text, hasAgent = g["v"]+" "+g["t"]+" "+g["r"], true
	}
	if order, g := choose(toldAsEvents, text); g != nil && (conditional || g["a"] != "") {
		text, hasAgent = g.fill(order), true
	}
	order, inflected, isVerb := command(text)
	if !isVerb || strings.EqualFold(order, "enter") || before.isAction && arrow.in(part.link) && !strings.Contains(order, " ") {
		return []clause{verbless(s, part, before)}
	}
	text, result := cutResult(text, inflected == gerund && !conditional)
	order, _, _ = command(text)
	_, manner := withoutManner(text)
	// An order that was not understood does not end the run of orders.
	follows := (before.isAction || inflected == base && soundsLikeOrder(before.text) && !finite.in(before.text)) && !contrast.in(part.link)
	var does bool
	switch inflected {
	case base:
		does = hasAgent || follows || (first || part.link != "and" || s.section == steps && !modal.in(before.text)) && (result == "" || s.section == steps && objectStart.in(order))
		// In "Send becomes grey", the verb is a label.
		does = does && (hasAgent || result == "" || strings.Contains(order, " "))
		// A title that starts with "Select" or "Search" is naming a component.
		does = does && (s.section != title || hasAgent || follows || conditional || objectStart.in(order))
	case gerund:
		does = (conditional || follows || hasAgent || first || result != "") && !busySign.in(text)
	case past, thirdPerson:
		// "Opens the menu" after an order is what the order does.
		if verb, _, _ := strings.Cut(text, " "); !hasAgent && finite.in(verb) && (inflected == thirdPerson || !inSequence.in(part.link) && !first && !inPast.in(before.text)) {
			break
		}
		does = hasAgent || follows && result == "" && (objectStart.in(order) || inflected == past && strings.Contains(order, " ")) || first && result == "" && (s.section == steps || s.section != title && inflected == past && objectStart.in(order))
	}
	// Things come back too.
	does = does && (!comeBack.in(order) || hasAgent || follows || first)
	if does && !aboutTheReport.in(order) {
		part.units, part.isAction = s.perform(englishActions, order, manner)
	}
	if !part.isAction || result == "" {
		return []clause{part}
	}
	return []clause{part, {text: result}}
}

// toldAsEvents are actions that are told with no one doing them. They count after "when", or anywhere with a group a.
var toldAsEvents = []choice[string]{
	{rx(`^(?<t>the .*<popup>) (?:opens|is open|comes up)$`), "open $t"},
	{rx(`^(?<a>with) (?<t>the .*(?:<popup>|<picker>)) (?:still )?open(?:ed)?$`), "open $t"},
	{rx(`^(?<a>with) (?<t><q>|(?:the|an?) \S+(?: \S+)?) (?<v>picked|selected|chosen|typed|entered|checked|ticked)(?<r> in .+)?$`), "$v $t $r"},
	{rx(`^(?:on .+ )?(?<a>a|the first|a single|one) (?<v>(?:single|double|right)?click|tap) (?<r>on .+)`), "$v $r"},
}

// cutResult separates "clicking Save" from "closes the dialog".
func cutResult(text string, isSubject bool) (action, result string) {
	// The deed's own verb may be finite too: "went to the list".
	verb, rest, _ := strings.Cut(text, " ")
	action, result = finite.cut(rest)
	action = joinWords(" ", verb, action)
	if g := pronounThenVerb.match(text); g != nil && isSubject {
		return g["a"], g["r"]
	}
	if deed, rest := thenPerson.cut(text); rest != "" && len(deed) <= len(action) && strings.Contains(deed, " ") && !dangling.in(deed) {
		return deed, rest
	}
	_, object, _ := strings.Cut(action, " ")
	if result == "" {
		return text, ""
	}
	for _, runOn := range runOns {
		if at := runOn.compiled().FindStringIndex(action); at != nil && !isSubject && strings.Contains(action[:at[0]], " ") && !dangling.in(action[:at[0]]) {
			return action[:at[0]], text[at[0]+1:]
		}
	}
	if relative.in(object) && !strings.HasPrefix(object+" ", "that ") {
		return text, ""
	}
	return action, result
}

var (
	// What the reporter did to write the report, or to build the app.
	aboutTheReport = rx(`^(?:make|create|write|add|attach|open|put|post|send|submit|search|look|find|check|run) (?:\S+ ){0,2}(?:video|screenshots?|gif|recording|spec|workaround|pr|pull request|` +
		`issues?|fix|test case|repro\w*|code)\b|^run (?:into|across)|^make (?:no|it (?:work|hard|im|diff|eas|look|un|clear)\w*|it$|both|sense)\b`)
	onlyThen = rx(`\bonly (?:works|loads|opens|closes|updates|(?:shows|turns) up)\b`)
	standing = rx(` (?:open|selected|checked|ticked|expanded)$`)
	// What starts with a number is an outcome, and no label.
	tally    = rx(`^<number> `)
	busySign = rx(`^loading (?:indicator|spinner|state|icon|bar|mask|overlay|animation|text|message)`)
	// A person who is told of after an action, with no comma between them.
	thenPerson      = rx(`\sthere used to\b|\s(?:i|you|we)(?:'d|'ll|'m|'re| (?:will|would|do|don't|can(?:no|')?t|can|get|got|see|lose|land|end up|stay|notice|expect|am|are|have to|need to))\b`)
	pronounThenVerb = rx(`^(?<a>(?:\w+ly )?\w+ing (?:on )?(?:it|them|<label>)) (?<r>\w+[^s]s (?:<det>|<number>) .+)`)
	// A control that "is disabled" was made so by the app.
	byTheApp   = rx(`^(?:disabled|enabled|hidden|shown|displayed|loaded)$`)
	goesOnWith = rx(`^[^,]+,? (?:and )?then `)
	loneKey    = rx(`^(?:enter|esc|escape|tab|backspace)$`)
	dangling   = rx(`\b(?:<in>|of|over|with|that|until|till|where|as|whatever)$`)
	chordish   = rx(`^(?<k><chord>)(?: again| (?:to|for) .*| in the \w+)?$`)
)

// verbless reads the steps that have no verb: a key by itself, and the next label of a path such as "File > Export".
func verbless(s sentence, part, before clause) clause {
	switch g := chordish.match(part.text); {
	case g != nil && (s.section == steps || before.isAction || s.section == story && part.link == "" && goesOnWith.in(s.text)):
		part.units, part.isAction = []Unit{{Action: Key, Value: s.bare(g["k"])}}, true
	case s.section == steps && s.listed && bareControl.in(s.text):
		part.units, part.isAction = []Unit{{Action: Click, Target: s.noun(part.text)}}, true
	case (before.isAction || s.listed) && strings.EqualFold(part.text, "f5"):
		part.units, part.isAction = []Unit{{Action: Reload}}, true
	case before.isAction && loneKey.in(part.text):
		part.units, part.isAction = []Unit{{Action: Key, Value: chord(part.text)}}, true
	case before.isAction && (arrow.in(part.link) || strings.HasSuffix(part.link, "then")) && len(strings.Fields(part.text)) <= 3 &&
		(!hasPredicate(part.text) || !strings.Contains(part.text, " ")) && !approval.in(part.text) && !blame.in(part.text) && !tally.in(part.text):
		words, m := withoutManner(part.text)
		part.units, part.isAction = []Unit{{Action: Click, Target: s.noun(words), Timing: m.timing}}, true
	}
	return part
}

// isAim reports whether the unit says what is to be brought about, and not how.
func (u Unit) isAim() bool {
	return u.Action == Open || u.Action == Close || u.Action == Clear || u.Action == Click && (strings.HasPrefix(u.Target, "remove") || strings.HasPrefix(u.Target, "clear "))
}
