package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/repro-project/repro/internal/githubtest"
)

// readProject returns a file of the repository.
func (u *user) readProject(name string) string {
	content, err := os.ReadFile(filepath.Join("..", "..", name))
	if err != nil {
		u.Fatal(err)
	}
	return string(content)
}

func (u *user) needs(programs ...string) {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			u.Skip(program + " is not installed")
		}
	}
}

type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []yaml.Node }
}

func (u *user) action() (a action) {
	if err := yaml.Unmarshal([]byte(u.readProject("action.yml")), &a); err != nil {
		u.Fatal(err)
	}
	return a
}

// actionlint reads only workflows. It checks an action's metadata where one uses it, and its steps once they are a job's.
func TestTheActionPassesActionlint(t *testing.T) {
	u := newUser(t)
	u.needs("actionlint")
	example := regexp.MustCompile("(?s)```yaml\n(name: repro.*?)```").FindStringSubmatch(u.readProject("docs/github.md"))[1]
	inputs := map[string]any{}
	for name := range u.action().Inputs {
		inputs[name] = map[string]string{"type": "string"}
	}
	steps, _ := yaml.Marshal(map[string]any{
		"on":   map[string]any{"workflow_call": map[string]any{"inputs": inputs}},
		"jobs": map[string]any{"steps": map[string]any{"runs-on": "ubuntu-latest", "steps": u.action().Runs.Steps}},
	})
	u.write(".git/HEAD", "")
	u.write("action.yml", u.readProject("action.yml"))
	u.write(".github/workflows/example.yml", strings.Replace(example, "repro-project/repro@main", "./", 1))
	u.write(".github/workflows/steps.yml", string(steps))
	lint := exec.Command("actionlint")
	lint.Dir = u.dir
	if output, err := lint.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestTheActionsScriptFollowsThePolicy(t *testing.T) {
	u := newUser(t)
	u.needs("bash", "jq")
	hub, a := u.github(), u.action()
	hub.Publish(githubtest.Repo)
	var step struct {
		Env map[string]string
		Run string
	}
	self, _ := os.Executable()
	if a.Runs.Steps[len(a.Runs.Steps)-1].Decode(&step) != nil || os.Symlink(self, filepath.Join(u.dir, "repro")) != nil {
		t.Fatal("the step cannot be set up")
	}
	values := map[string]string{"inputs.url": u.shop(false), "inputs.token": githubtest.WorkflowToken, "github.event.issue.number": "1"}
	for name, input := range a.Inputs {
		if values["inputs."+name] == "" {
			values["inputs."+name] = input.Default
		}
	}
	for name, expression := range step.Env {
		u.env = append(u.env, fmt.Sprint(name, "=", values[strings.Trim(expression, "${} ")]))
	}
	u.env = append(u.env, "RUNNER_TEMP="+u.dir, "GITHUB_REPOSITORY="+githubtest.Repo, "GITHUB_EVENT_PATH=event.json", "GITHUB_OUTPUT=output")
	run := func(event githubtest.Delivery) string {
		u.write("event.json", string(event.Payload))
		u.write("output", "")
		// Refining takes all the time that it is given.
		script := strings.Replace(step.Run, "--json", "--json --refine=0", 1)
		shell := exec.CommandContext(t.Context(), "bash", "-e", "-o", "pipefail", "-c", script)
		shell.Dir, shell.Env = u.dir, append(os.Environ(), u.env...)
		if output, err := shell.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return u.read("output")
	}

	if outputs := run(openQuickIssue(hub, "stranger")); outputs != "verdict=\nevidence=\n" || hub.Posted(1) != nil {
		t.Fatalf("a stranger's issue ran: %s", outputs)
	}
	approval := hub.Comment(githubtest.Maintainer, 1, "/repro")
	hub.Edit("stranger", 1, "Changed after the approval")
	u.finds(run(approval), "verdict=reproduced\n")
	u.finds(u.commentOn(hub, "repro: reproduced"), "Clear list", "@playwright/test", "are withheld")
	if hub.Requests(githubtest.CreateBlob) > 0 {
		t.Error("the files of a run on a private address went to a public repository")
	}
}
