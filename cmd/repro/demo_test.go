package main

import (
	"os"
	"strings"
	"testing"

	"github.com/repro-project/repro/internal/demo"
)

func TestDemoBugs(t *testing.T) {
	for _, bug := range demo.Bugs() {
		t.Run(bug.Name, func(t *testing.T) {
			u := newUser(t)
			found := u.expect(1, "demo", bug.Name, "--out", "out")
			if found.Rate.Shown < 2 || found.Finding == nil {
				t.Errorf("rate %+v, finding %+v", found.Rate, found.Finding)
			}
			for _, name := range []string{"repro.json", "repro.spec.ts", "video.mp4", "preview.gif", "network.har", "result.json", "report.html"} {
				if u.read("out/"+name) == "" {
					t.Errorf("%s is empty", name)
				}
			}
			u.read("out/console.log")

			if bug.Name == demo.Bugs()[0].Name { // each of the others has just been replayed to confirm it
				u.expect(1, "replay", "out/repro.json", "--url", u.shop(false), "--disposable")
			}
			u.expect(0, "replay", "out", "--url", u.shop(true), "--disposable")
			if fixed := u.run("demo", bug.Name, "--fixed"); fixed.status != 0 && fixed.status != 125 {
				t.Errorf("the fixed shop gave status %d:\n%s%s", fixed.status, fixed.stderr, fixed.stdout)
			}
		})
	}
}

func TestPlainOutputWithNoOllama(t *testing.T) {
	u := newUser(t)
	u.env = append(u.env, "REPRO_MODEL=", "OLLAMA_HOST="+u.deadAddress())
	o := u.run("demo")
	u.finds(o.stderr, "Running with no model", "Add to cart")
	u.finds(o.stdout, "REPRODUCED", "Reported", "The order is created twice", "Expected", "Observed", "repro-out")
	if o.status != 1 || strings.Contains(o.stdout+o.stderr, "\x1b") {
		t.Errorf("status %d, output %q", o.status, o.stdout+o.stderr)
	}
}

func TestEditedPlanIsWhatRuns(t *testing.T) {
	u := newUser(t)
	planned := u.run("plan", "--", quickReport())
	u.finds(planned.stderr, "Symptom")
	u.write("intent.json", strings.ReplaceAll(planned.stdout, "Clear list", "Subscribe weekly"))
	o := u.expect(125, "--intent", "intent.json", "--url", u.shop(false))
	u.finds(o.Summary+o.Question, "Subscribe weekly")

	u.write("intent.json", planned.stdout)
	u.expect(1, "--intent", "intent.json", "--url", u.shop(false))
}

func TestDoctor(t *testing.T) {
	u := newUser(t)
	if o := u.run("doctor"); o.status != 0 || !strings.Contains(o.stdout, "encodes") {
		t.Errorf("status %d:\n%s%s", o.status, o.stdout, o.stderr)
	}
	u.env = append(u.env, "OLLAMA_HOST="+u.deadAddress())
	u.finds(u.expect(statusError, "doctor", "--chrome", "./absent", "--model", "m").stdout, "absent", "ollama serve")
}

// The model's answers are noise, so this shows that they arrive and are logged, and at its own trust do not spoil the verdict.
func TestRealModel(t *testing.T) {
	name := os.Getenv("REPRO_TEST_MODEL")
	if name == "" {
		t.Skip("set REPRO_TEST_MODEL to a small model that Ollama has")
	}
	u := newUser(t)
	u.expect(1, "demo", "wishlist", "--model", name)

	// Full trust makes sure that it is asked. The verdict is then only as good as the model.
	o := u.run("demo", "wishlist", "--model", name, "--trust", "1", "--max-model-calls", "2", "--out", "out", "--json")
	u.decode(&o, o.status)
	if o.Error != "" || o.Model.Name != name || o.Model.Calls == 0 || o.Model.Calls > 2 || o.Model.Tokens == 0 {
		t.Errorf("model use is %+v\n%s", o.Model, o.stderr)
	}
	u.finds(u.read("out/decisions.jsonl"), name, "Hand Grinder")
}
