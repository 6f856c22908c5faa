package intent

import (
	"slices"
	"strings"
	"testing"

	"github.com/repro-project/repro/script"
)

func TestAShownValueIsItsSubjectsText(t *testing.T) {
	for report, want := range map[string]string{
		"Expected: the balance is €70\nActual: the balance still shows €95": `the balance "€95": text contains "€95" (expected "€70")`,
		"The counter still says 4 (instead of 5).":                          `The counter: text contains "4" (expected "5")`,
		"The counter is still 4. It should show 5.":                         `The counter: text contains "4" (expected "5")`,
		"The counter stays at 4.\n\nExpected: 5":                            `The counter: text contains "4" (expected "5")`,
		`The status still displays "Draft". The status should show "Live".`: `The status "Draft": text contains "Draft" (expected "Live")`,
		"The counter still reads 4. The price should be 9.":                 `The counter: text contains "4"`,
		"余额仍然显示95元，应该是70元":                                                  `余额: text contains "95" (expected "70")`,
		"余额还是95。余额应该显示为70。":                                                 `余额: text contains "95" (expected "70")`,
	} {
		symptoms := Parse("Steps:\n\n1. Click Go\n\nActual:\n\n" + report).Symptoms
		if len(symptoms) == 0 || !symptoms[0].Stays {
			t.Errorf("%s: got %s, want a symptom that stays", report, said(symptoms))
			continue
		}
		if symptoms[0].Stays = false; symptoms[0].String() != want {
			t.Errorf("%s\n got %s\nwant %s", report, symptoms[0], want)
		}
	}
}

func TestStepsAndWhatIsLeftUnread(t *testing.T) {
	for report, want := range map[string][2]string{
		"I typed \"x\" into the note field\nand clicked Send.":                                              {`type "x" in the note field; click Send`},
		"I opened the settings of the second project in the sidebar and clicked\nArchive. Nothing happens.": {`open the settings of the second project in the sidebar; click Archive`},
		"click the very large and very blue button near the end of the form\npress Enter":                   {`click the very large and very blue button near the end of the form; key "Enter"`},
		"I added the Red Scarf to my wishlist. I opened the wishlist.":                                      {`click add to wishlist in the Red Scarf; open the wishlist`},
		"把红围巾加入购物车":                                                                                         {`click 加入购物车 in 红围巾`},
		"Click Add and jiggle the handle.":                                                                  {`click Add`, `jiggle the handle`},
		"I wiggled the knob, then clicked Add.":                                                             {`click Add`, `I wiggled the knob`},
		"I clicked Add. Then I pinched the map.":                                                            {`click Add`, `I pinched the map`},
		"点击保存，然后把手机横过来":                                                                                     {`click 保存`, `把手机横过来`},
		"I clicked Add and got a blank page. I upgraded the library.":                                       {`click Add`},
		"Click Add, the row flashed and covered the header.":                                                {`click Add`},
		"Go to the Files tab and back to the Info tab.":                                                     {`open the Files tab; open the Info tab`},
		"Type a word, select it and make it italic.":                                                        {`type; select text; click italic`},
		"Drop three photos on the dropzone.":                                                                {`upload "photos" in the dropzone 3 times`},
		"Hover the badge until a hint appears.":                                                             {`hover the badge`},
		"Expand all rows.":                                                                                  {`click expand all`},
		"点击上传选择图片，预览图还在":                                                                                    {`upload "图片" in 上传`},
		"Click Add and notice the gap.":                                                                     {`click Add`},
	} {
		in := Parse(report)
		if got := [2]string{said(in.Units), strings.Join(in.Unread, "; ")}; got != want {
			t.Errorf("%s\n got %q\nwant %q", report, got, want)
		}
	}
}

func TestUnsavedTextNeedsAStepThatSaves(t *testing.T) {
	for then, want := range map[string]int{"": 0, " and click Cancel": 0, " and click Save": 1, " and press Enter": 1} {
		if got := Parse(`Type "Bo" in the name field` + then + ". The new name is ignored.").Symptoms; len(got) != want {
			t.Errorf("%q: got %s, want %d symptoms", then, said(got), want)
		}
	}
}

func TestAModelsSymptomRestsOnTheReport(t *testing.T) {
	source := newGround(`The tag says "Old".`)
	for s, want := range map[Symptom]bool{
		{Property: script.Text, Bad: Contains, Value: "Old"}:                    true,
		{Property: script.Text, Bad: Contains, Value: "Old", Expected: "12.5"}:  true,
		{Property: script.Attribute, Name: "aria-busy", Bad: Is, Value: "true"}: true,
		{Property: script.Text, Bad: Contains, Value: "Old", Expected: "New"}:   false,
		{Property: script.Text, Bad: Lacks, Value: "made up"}:                   false,
		{Property: script.Attribute, Name: "title", Bad: Is, Value: "Hint"}:     false,
		{Property: script.Requests, Name: "/orders", Bad: Repeated}:             false,
	} {
		s.Subject = "the tag"
		if _, got := source.symptom(s, []Unit{{Action: Fill, Value: "made up"}}); got != want {
			t.Errorf("%s: kept is %v", s, got)
		}
	}
}

func TestThePageIsNoPronoun(t *testing.T) {
	symptoms := Parse("Click Go. The mask is gone and the page cannot be scrolled.").Symptoms
	if got, want := said(symptoms), "scroll top unchanged (still)"; !strings.Contains(got, want) || strings.Contains(got, "mask: scroll") {
		t.Errorf("got %s, want the page's %s", got, want)
	}
}

// A check that holds on a working page would be a false alarm.
func TestSymptomsThatWouldHoldAnyway(t *testing.T) {
	for report, want := range map[string]string{
		"Type a line in the editor and press Ctrl+Z. All the text is wiped.":          "",
		"Open the menu and press Esc. Scrolling stays locked after closing the menu.": "",
		`Click the cell and type "fern". The cell ends up with "ern".`:                `{field}: value is "ern"`,
		`Tick "Gift", then press Reset. Reset doesn't clear the checkbox.`:            `the checkbox: checked unchanged (still)`,
	} {
		symptoms := slices.DeleteFunc(Parse(report).Symptoms, func(s Symptom) bool { return s.Bad == Changed })
		if got := said(symptoms); got != want {
			t.Errorf("%s\n got %s\nwant %s", report, got, want)
		}
	}
}

func TestAnnouncedTextIsTheStepsValue(t *testing.T) {
	for report, want := range map[string]string{
		"Paste the following into the editor:\n\n```\na, b. c\n```": `paste "a, b. c" in the editor`,
		"Type this: x + y. z": `type "x + y. z"`,
		"输入以下内容：①②③ 就会出错":     `type "①②③"`,
		"Type -5": `type "-5"`,
	} {
		if got := said(Parse(report).Units); got != want {
			t.Errorf("%s\n got %s\nwant %s", report, got, want)
		}
	}
}
