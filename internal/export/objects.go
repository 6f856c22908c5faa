package export

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/repro-project/repro/script"
)

func pageObjectSpec(s *script.Script) string {
	w := &writer{Script: s, objects: newPageObjects(s)}
	test := w.test()
	return w.spec(paragraphs(append(w.objects.classes(), test)...))
}

// pageObjects holds a class for each screen that a script passes through.
type pageObjects struct {
	steps []script.Step
	// at has the screen on which each step is done, and then the one at the end.
	at  []*screen
	all []*screen
	// roaming says that the test changes windows, so that no object may hold on to a page.
	roaming bool
}

type screen struct {
	class             string
	locators, methods []member
}

type member struct{ name, code string }

// newPageObjects begins a screen wherever the script follows a link, goes to an address, logs in or changes windows.
func newPageObjects(s *script.Script) *pageObjects {
	o := &pageObjects{steps: s.Steps}
	current, signingIn := o.screen("Start"), false
	for _, step := range s.Steps {
		o.at = append(o.at, current)
		submits := step.Action == script.Click || step.Action == script.Key
		switch {
		case step.Action == script.Navigate:
			current = o.screen(step.Value)
		case step.Action == script.Window:
			current, o.roaming = o.screen("Window"+step.Value), true
		case signingIn && submits:
			current = o.screen("Signed in")
		case step.Action == script.Click && step.Target.Role == "link":
			current = o.screen(cmp.Or(step.Target.Name, "Next"))
		}
		signingIn = step.Action == script.Fill && (step.Secret == script.SecretPassword || strings.Contains(strings.ToLower(step.Target.String()), "password"))
	}
	o.at = append(o.at, current)
	return o
}

func (o *pageObjects) screen(words string) *screen {
	class := cmp.Or(pascal(words, 3), "Start") + "Page"
	if camel(class) == class || camel(class) == "readPage" {
		class = "The" + class // its instance needs a name of its own
	}
	i := slices.IndexFunc(o.all, func(s *screen) bool { return s.class == class })
	if i < 0 {
		i, o.all = len(o.all), append(o.all, &screen{class: class})
	}
	return o.all[i]
}

// add gives the name of the member with this code, adding it under a free name if it is new.
func (s *screen) add(members *[]member, name, code string) string {
	if i := slices.IndexFunc(*members, func(m member) bool { return m.code == code }); i >= 0 {
		return (*members)[i].name
	}
	free := name
	taken := func(m member) bool { return m.name == free }
	for n := 2; free == "page" || free == "constructor" || slices.ContainsFunc(slices.Concat(s.locators, s.methods), taken); n++ {
		free = name + number(n)
	}
	*members = append(*members, member{free, code})
	return free
}

var (
	pageInLocator = regexp.MustCompile(`(?m)^( *)page\.`)
	usesPage      = regexp.MustCompile(`\bpage\b`)
)

func (s *screen) locator(l *script.Locator) string {
	return s.add(&s.locators, camel(nameOf(l.Selector)), pageInLocator.ReplaceAllString(target(l), "${1}this.page."))
}

// nameOf names an element by its words and kind: "PlaceOrderButton".
func nameOf(s script.Selector) string {
	kind, value := s.Kind()
	noun := map[string]string{"label": "Field", "placeholder": "Field", "text": "Text"}[kind]
	if kind == "role" {
		value, noun = s.Name, pascal(cmp.Or(map[string]string{"textbox": "field", "searchbox": "field", "spinbutton": "field", "listitem": "item"}[s.Role], s.Role), 1)
	}
	name := pascal(cmp.Or(value, s.HasText), 4) + noun
	if s.Within != nil {
		name = pascal(s.Within.HasText, 2) + name
	}
	return cmp.Or(name, "Element")
}

func (o *pageObjects) instance(s *screen) string {
	if o.roaming {
		return "new " + call(s.class, "page")
	}
	return camel(s.class)
}

// subject writes a locator that is measured before step n, or with zero at the end.
func (o *pageObjects) subject(l *script.Locator, n int) string {
	s := o.at[cmp.Or(n, len(o.at))-1]
	return o.instance(s) + "." + s.locator(l)
}

// perform makes a method of step i, which has a target, and writes the call.
func (o *pageObjects) perform(i int, env script.Environment) string {
	step, s := o.steps[i], o.at[i]
	var parameter, argument string
	if step.Secret == "" && slices.Contains([]script.Action{script.Fill, script.Select, script.Set, script.Mark}, step.Action) {
		parameter, argument = "value", quote(step.Value)
	}
	body := strings.Join(statements(step, env, func(l *script.Locator) string {
		if l == nil {
			return ""
		}
		return "this." + s.locator(l)
	}, parameter), "\n")
	if usesPage.MatchString(literal.ReplaceAllString(body, "")) {
		body = "const { page } = this;\n" + body
	}
	verb := cmp.Or(map[script.Action]string{script.Mark: "selectTextIn", script.Wait: "waitFor", script.Upload: "uploadTo"}[step.Action], string(step.Action))
	if step.Action == script.Click && step.Count == 2 {
		verb = "doubleClick"
	}
	method := s.add(&s.methods, verb+nameOf(step.Target.Selector), "("+parameter+") {\n"+indent(body)+"\n}")
	return "await " + call(o.instance(s)+"."+method, argument) + ";"
}

func (o *pageObjects) used() []*screen {
	return slices.DeleteFunc(slices.Clone(o.all), func(s *screen) bool { return len(s.locators) == 0 })
}

// instances declares the objects. A test that has none, being flat, gets nothing.
func (o *pageObjects) instances() (lines []string) {
	if o == nil || o.roaming {
		return nil
	}
	for _, s := range o.used() {
		lines = append(lines, "const "+camel(s.class)+" = new "+call(s.class, "page")+";")
	}
	return lines
}

func (o *pageObjects) classes() (texts []string) {
	for _, s := range o.used() {
		members := []string{"constructor(page) {\n  this.page = page;\n}"}
		for _, m := range s.locators {
			members = append(members, "get "+m.name+"() {\n"+indent("return "+m.code+";")+"\n}")
		}
		for _, m := range s.methods {
			members = append(members, "async "+m.name+m.code)
		}
		texts = append(texts, "class "+s.class+" {\n"+indent(paragraphs(members...))+"\n}")
	}
	return texts
}
