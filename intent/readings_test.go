package intent

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/invopop/jsonschema"

	"github.com/repro-project/repro/prompts"
)

// faultyModel gives set replies, to show what becomes of wrong ones.
type faultyModel struct {
	trust   float64
	replies []string
	asked   int
}

func (m *faultyModel) Ask(_ context.Context, _ prompts.Prompt, reply any) error {
	m.asked++
	return json.Unmarshal([]byte(m.replies[m.asked-1]), reply)
}

func (m *faultyModel) Trust(prompts.Job) float64 { return m.trust }

func (m *faultyModel) Sees() bool { return false }

const oddReport = "Steps:\n1. Click \"Add\"\n2. Jiggle the handle\n3. Click Done\n\nActual: I am greeted by \"Too many\". Log in as ann / pw1."

func readAll(t *testing.T, model prompts.Model) []Intent {
	t.Helper()
	return slices.Collect(Readings(t.Context(), oddReport, model))
}

func TestAFailedAskLeavesCodesReading(t *testing.T) {
	for _, model := range []prompts.Model{nil, &faultyModel{trust: 1, replies: []string{`{"steps":[`}}, &faultyModel{replies: []string{``, ``}}} {
		if all := readAll(t, model); len(all) != 1 || all[0].Reader != Code {
			t.Errorf("got %+v", all)
		}
	}
}

func TestAStrongModelsInventionsAreCaught(t *testing.T) {
	all := readAll(t, &faultyModel{trust: 1, replies: []string{`{
		"steps":[{"action":"click","target":"\"Add\""},{"action":"click","target":"\"Erase\""},{"action":"fly"},
			{"action":"go","value":"https://other.test/x"},{"action":"key","value":"cmd+Z"}],
		"symptoms":[{"property":"errors","bad":"is_not","name":"boom"},{"property":"visible","bad":"is","value":"true","literal":"Oops"},
			{"property":"visible","bad":"is","value":"true","literal":"Too many"}]}`}})
	if len(all) != 2 || all[0].Reader != Model || all[0].Account == nil || len(all[0].Unread) != 1 {
		t.Fatalf("got %+v", all)
	}
	got := said(all[0].Units) + "; " + said(all[0].Symptoms)
	if want := `click "Add"; click Erase (assumed); go "/x" (assumed); key "Control+z"; "Too many": visible is "true"`; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestAWeakModelIsAskedLastAndHeldToTheSentence(t *testing.T) {
	model := &faultyModel{replies: []string{
		`{"steps":[{"about":1,"action":"click","target":"bell icon"},{"about":7,"action":"click","target":"handle"},{"about":1,"action":"drag","target":"handle"}]}`,
		`{"text":"Too many","trouble":"missing"}`,
	}}
	for range Readings(t.Context(), oddReport, model) {
		break
	}
	if model.asked != 0 {
		t.Fatal("the model was asked before its reading was pulled")
	}
	helped := readAll(t, model)[1]
	if got, want := said(helped.Units), `click "Add"; drag handle (assumed); click Done`; got != want || len(helped.Symptoms) > 0 {
		t.Errorf("got %s and %v, want %s and no symptom", got, helped.Symptoms, want)
	}
}

func TestThePromptAndSchemaHoldTheWholeVocabulary(t *testing.T) {
	prompt, err := prompts.Render("read", prompts.Reading, 1, "")
	if err != nil {
		t.Fatal(err)
	}
	schema, err := json.Marshal((&jsonschema.Reflector{DoNotReference: true}).Reflect(&wholeReply{}))
	if err != nil {
		t.Fatal(err)
	}
	for word := range strings.SplitSeq(joinWords(", ", list(actions), list(timings), list(roles), list(comparisons), list(properties)), ", ") {
		if !strings.Contains(prompt.System, word) || !strings.Contains(string(schema), quoted(word)) {
			t.Errorf("the prompt or the schema lacks %q", word)
		}
	}
}
