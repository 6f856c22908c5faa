package dataset_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/dataset"
	"github.com/repro-project/repro/internal/evidence"
	"github.com/repro-project/repro/internal/redact"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/internal/store/storetest"
	"github.com/repro-project/repro/script"
)

const (
	sentence = "Give the Send button a nudge"
	report   = sentence + `. It says "Mailbox full".`
	asked    = "1. button \"Help\"\n2. button \"Send\"\n\nThe report says: \"" + sentence + "\"\nFind: \"post\""
)

// past is a history of one report.
type past struct {
	*testing.T
	store   *store.Store
	report  int64
	skipped []error
}

func newPast(t *testing.T) *past {
	s := storetest.Open(t, store.SQLite)
	added, err := s.AddReport(t.Context(), store.Report{Text: report, URL: "http://localhost:3000"})
	check(t, err)
	return &past{T: t, store: s, report: added.ID}
}

// ran adds a run that clicked the button with this label, and that knew the secret "s3cr3t".
func (p *past) ran(run store.Run, verdict script.Verdict, label string, decisions ...script.Decision) store.Run {
	const caption = `Click the "Send" button`
	run.ReportID = p.report
	run, err := p.store.AddRun(p.Context(), run)
	check(p.T, err)
	result := &script.Result{
		Verdict: verdict, Report: run.Text, URL: run.URL, Decisions: decisions, Finding: &script.Finding{Subject: `the "Mailbox full" message`},
		Steps: []script.StepResult{{Number: 1, Action: script.Click, Caption: caption, Source: sentence, Strategy: "model"}},
		Script: &script.Script{
			Version: script.Version, URL: run.URL,
			Steps: []script.Step{{Action: script.Click, Caption: caption, Target: &script.Locator{Role: "button", Name: label}}},
			Check: &script.Check{
				Property: script.Visible, Target: &script.Locator{Text: "Mailbox full"},
				Bad: script.Condition{Op: "is", Value: "true"}, When: "settled", WaitMS: 500, Onset: "appears", Trigger: 1,
			},
		},
	}
	folder, err := evidence.Prepare(p.TempDir())
	check(p.T, err)
	check(p.T, folder.Write(p.Context(), result, nil, redact.New("s3cr3t")))
	check(p.T, p.store.FinishRun(p.Context(), run.ID, result, folder.Dir, nil))
	run.Evidence = folder.Dir
	return run
}

func (p *past) examples() []dataset.Example {
	p.skipped = nil
	examples, err := dataset.Runs{Store: p.store, Skipped: func(err error) { p.skipped = append(p.skipped, err) }}.Examples(p.Context())
	check(p.T, err)
	return examples
}

// teaches requires exactly these lessons, each as "SOURCE REPLY".
func (p *past) teaches(want ...string) {
	p.Helper()
	var got []string
	for _, e := range p.examples() {
		got = append(got, fmt.Sprint(e.Source, " ", e.Messages[2].Content))
	}
	if !slices.Equal(got, want) {
		p.Errorf("got %q, want %q; skipped: %v", got, want, p.skipped)
	}
}

var (
	discovery = store.Run{Kind: store.Discover}
	replay    = store.Run{Kind: store.Replay}
	right     = script.Decision{Question: "choose", Prompt: asked, Reply: `{ "element": 2 }`}
)

func TestOnlyAnswersThatARunBoreOutAreTaught(t *testing.T) {
	const (
		step  = `{"steps":[{"about":1,"action":"click","target":"Send button","value":""}]}`
		shown = `{"text":"Mailbox full","trouble":"shown"}`
	)
	p := newPast(t)
	p.ran(discovery, script.Reproduced, "Send", right,
		script.Decision{Question: "choose", Prompt: asked, Reply: `{"element":1}`},
		script.Decision{Question: "choose", Prompt: asked, Reply: `{"element":0}`},
		script.Decision{Question: "choose", Prompt: asked, Reply: `{"element":2}`, Error: "the reply was cut off"},
		script.Decision{Question: "read_steps", Reply: step},
		script.Decision{Question: "read_steps", Reply: strings.Replace(step, "Send", "nudge", 1)},
		script.Decision{Question: "read_steps", Reply: `{"steps":[]}`},
		script.Decision{Question: "read", Reply: `{"steps":[{"target":"Send"}],"symptoms":[{"property":"count"}]}`},
		script.Decision{Question: "read_symptom", Reply: shown},
		script.Decision{Question: "read_symptom", Reply: strings.Replace(shown, "shown", "missing", 1)},
		script.Decision{Question: "review", Reply: `{"faithful":true}`})
	p.teaches(`run {"element":2}`, "run "+step, "run "+shown)
}

func TestRunsThatTeachNothing(t *testing.T) {
	p := newPast(t)
	p.ran(discovery, script.Inconclusive, "Send", right)
	p.ran(discovery, script.NotReproduced, "Send", right)
	check(t, os.RemoveAll(p.ran(discovery, script.Reproduced, "Send", right).Evidence))
	check(t, os.WriteFile(filepath.Join(p.ran(discovery, script.Reproduced, "Send", right).Evidence, evidence.TraceFile), []byte("{"), 0o600))
	run := p.ran(discovery, script.Reproduced, "Send", right)
	check(t, p.store.AddDispute(t.Context(), run.ID, "that is another message"))
	if p.teaches(); len(p.skipped) != 1 {
		t.Errorf("only the damaged run is to be named, not %v", p.skipped)
	}
	check(t, p.store.RemoveDispute(t.Context(), run.ID))
	p.teaches(`run {"element":2}`)
}

func TestAHealIsTaughtOnceAReplayHasUsedIt(t *testing.T) {
	p := newPast(t)
	p.ran(discovery, script.Reproduced, "Send")
	p.ran(replay, script.Inconclusive, "Help")
	p.teaches()
	run := p.ran(replay, script.NotReproduced, "Send now")
	p.teaches(`heal {"element":2,"look":false}`)
	if prompt := p.examples()[0].Messages[1].Content; !strings.Contains(prompt, `2. button "Send now"`) || !strings.Contains(prompt, `Find: "Send"`) {
		t.Errorf("the question is %s", prompt)
	}
	check(t, p.store.AddDispute(t.Context(), run.ID, ""))
	p.teaches()
}

const edited = `{"title":"Full","units":[{"action":"click","target":"Send button","source":"` + sentence + `"}],
	"symptoms":[{"literal":"Mailbox full","property":"visible","bad":"is","value":"true"}]}`

func TestAnEditedPlanIsTaught(t *testing.T) {
	p := newPast(t)
	p.ran(store.Run{Kind: store.Discover, Intent: edited}, script.Reproduced, "Send")
	p.teaches(`correction {"steps":[{"about":1,"action":"click","target":"Send button","value":""}]}`,
		`correction {"steps":[{"action":"click","target":"Send button"}],"symptoms":[{"literal":"Mailbox full","property":"visible","bad":"is","value":"true"}]}`)
}

func TestSecretsAreRemoved(t *testing.T) {
	p := newPast(t)
	leaky := right
	leaky.Prompt += "\ns3cr3t hunter22 /x?page=1&api_key=k3y000111 Authorization: Bearer b3arer99 https://ann:pa55@host ghp_" + strings.Repeat("a1", 18)
	p.ran(store.Run{Kind: store.Discover, Text: report + "\nLog in with username ann and password hunter22"}, script.Reproduced, "Send", leaky)
	p.ran(store.Run{Kind: store.Discover, Text: report + " s3cr3t", Intent: strings.ReplaceAll(edited, "Send", "s3cr3t")}, script.Reproduced, "Send")
	typed := intent.Unit{Action: intent.Fill, Target: "Password field", Value: "0pen5esame", Source: "Put 0pen5esame in the Password field"}
	examples := append(p.examples(), dataset.Corrections(t.Context(), "", intent.Intent{Units: []intent.Unit{typed}})...)
	var text strings.Builder
	check(t, dataset.Write(&text, examples))
	for _, secret := range []string{"s3cr3t", "hunter22", "k3y000111", "b3arer99", "pa55", "ghp_", "0pen5esame"} {
		if len(examples) != 1 || strings.Contains(text.String(), secret) {
			t.Errorf("want one example, without %s: %s", secret, &text)
		}
	}
}
