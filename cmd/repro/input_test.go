package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/repro-project/repro/script"
)

const deadButton = `Click the "Export" button. Nothing happens.`

func TestBadInput(t *testing.T) {
	u := newUser(t)
	url := u.shop(false)
	u.env = append(u.env, "OLLAMA_HOST="+u.deadAddress())
	u.write("large.md", strings.Repeat("Click Save. ", 30000))
	u.write("broken.json", `{"version": 1, "steps": [`)
	with := func(flags ...string) []string { return append([]string{deadButton, "--url", url}, flags...) }
	for message, args := range map[string][]string{
		"no report":              {"--url", url},
		"the report is empty":    {" ", "--url", url},
		"standard input":         {"--file", "-", "--url", url},
		"over 256 KB":            {"--file", "large.md", "--url", url},
		"absent.md":              {"--file", "absent.md", "--url", url},
		"not both":               with("--file", "large.md"),
		"no URL":                 {deadButton},
		"http:// or https://":    {deadButton, "--url", "file:///index.html"},
		"URL is not valid":       {deadButton, "--url", "http://[::1"},
		"holds a log-in":         {deadButton, "--url", strings.Replace(url, "//", "//a:b@", 1)},
		"cannot write evidence":  with("--out", "large.md/out"),
		"unknown flag: --colour": with("--colour"),
		"--viewport":             with("--viewport", "wide"),
		"--time-zone":            with("--time-zone", "Mars/Olympus"),
		"--clock":                with("--clock", "noon"),
		"--header":               with("--header", "no colon"),
		"--trust":                with("--trust", "2"),
		"--timeout":              with("--timeout", "0s"),
		"absent-browser":         with("--chrome", "absent-browser"),
		"model named:":           with("--model", "named"),
		"strong model":           with("--strong-model", "named"),
		`did you mean "replay"`:  {"repaly", "broken.json", "--url", url},
		"with --file large.md":   {"large.md", "--url", url},
		"broken.json: ":          {"replay", "broken.json"},
		"it has double-order,":   {"demo", "absent"},
		"needs a terminal":       {"login", "--url", url},
	} {
		o := u.expect(statusError, args...)
		u.finds(o.Error, message)
		u.finds(o.stderr, message)
		if o.Verdict != script.Inconclusive || o.Steps == nil {
			t.Errorf("%s: the object is %s", message, o.stdout)
		}
	}
	if _, err := os.Stat(filepath.Join(u.dir, "repro-out")); err == nil {
		t.Error("bad input left a folder")
	}
}

func TestTextAfterDashesIsTheReport(t *testing.T) {
	u := newUser(t)
	for _, text := range []string{"replay", "--json"} {
		o := u.run("--url", "http://"+u.deadAddress(), "--", text)
		if o.status != 125 || !strings.Contains(o.stdout, "INCONCLUSIVE") {
			t.Errorf("%s: status %d\n%s%s", text, o.status, o.stdout, o.stderr)
		}
	}
}

func TestDeadURL(t *testing.T) {
	u := newUser(t)
	u.inconclusive(script.AppUnreachable, deadButton, "--url", u.deadAddress())
}

// page serves one document.
func (u *user) page(html string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, "<!doctype html>", html)
	}))
	u.Cleanup(server.Close)
	return server.URL
}

func TestFrozenTab(t *testing.T) {
	u := newUser(t)
	url := u.page(`<button onclick="for (;;);">Export</button><button>Close</button>`)
	u.expect(125, `Click "Export", then click "Close". The text "Error" appears.`, "--url", url, "--timeout", "8s", "--out", "out")
	u.finds(u.read("out/result.json"), "inconclusive")
}

func TestTimeLimitKeepsEvidence(t *testing.T) {
	u := newUser(t)
	u.inconclusive(script.Budget, deadButton, "--url", u.shop(false), "--reset", "sleep 60", "--timeout", "1s", "--out", "out")
	u.finds(u.read("out/result.json"), "budget")
}

func TestFailedReset(t *testing.T) {
	u := newUser(t)
	o := u.expect(statusError, deadButton, "--url", u.shop(false), "--reset", "echo no such database; exit 3")
	u.finds(o.Error, "--reset", "exit status 3", "no such database")
}

func TestExistingFolderKeepsItsFiles(t *testing.T) {
	u := newUser(t)
	mine := map[string]string{"out/notes.txt": "my notes", "out/repro.spec.ts": "// my test"}
	for name, content := range mine {
		u.write(name, content)
	}
	o := u.expect(1, quickReport(), "--url", u.shop(false), "--out", "out", "--reset", "echo noise; echo x >>resets")
	if resets := strings.Count(u.read("resets"), "x"); resets < o.Rate.Runs {
		t.Errorf("%d resets for %d runs", resets, o.Rate.Runs)
	}
	mine["out/repro.json"] = u.read("out/repro.json")
	u.expect(0, "replay", "out/repro.json", "--url", u.shop(true), "--out", "out")
	for name, content := range mine {
		if u.read(name) != content {
			t.Errorf("%s was changed", name)
		}
	}
}
