package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/repro-project/repro/internal/suite"
)

const shopSuite = `tests:
  - name: Total
    goal: add a mug to the cart, open the cart, change the quantity to 3, and check that the total is 54.00
    tags: [cart]
  - name: Vague
    expect: all is well
    blocking: false
`

func (u *user) suite(status int, args ...string) []*suite.Outcome {
	u.Helper()
	o := u.run(append([]string{"test", "--json", "--disposable", "--out", "out"}, args...)...)
	var report suite.Report
	if err := json.Unmarshal([]byte(o.stdout), &report); err != nil || o.status != status {
		u.Fatalf("status %d, want %d; %v\n%s", o.status, status, err, o.stderr)
	}
	return report.Tests
}

func TestASuiteSavesReplaysAndProposesAHeal(t *testing.T) {
	u := newUser(t)
	u.write("shop.yaml", shopSuite)
	fixed, saved := u.shop(true), "shop.scripts/total.json"
	if tests := u.suite(0, "shop.yaml", "--url", fixed, "--parallel", "2"); tests[0].Saved != saved || tests[1].Status != "could_not_tell" {
		t.Fatalf("got %+v and %+v", tests[0], tests[1])
	}
	u.finds(u.read("out/junit.xml"), `name="Total"`, "<skipped")
	u.finds(u.read("out/tests/total/report.html"), "<title>Passed: Total", "The test says")

	// A model that cannot be reached shows that a replay needs none.
	u.env = append(u.env, "REPRO_MODEL=absent", "OLLAMA_HOST="+u.deadAddress())
	if tests := u.suite(1, "shop.yaml", "--url", u.shop(false), "--tag", "cart"); len(tests) != 1 || !tests[0].Replayed || tests[0].Finding.Observed != `"$18.00"` {
		t.Errorf("got %+v", tests[0].Result)
	}
	u.finds(u.read("out/tests/total/report.html"), "<title>Failed: Total")
	u.finds(u.run("export", saved, "--format", "markdown").stdout, "1. Open", "**Right:** it reads `54.00`")

	u.write(saved, `{"version": 1, "url": "http://localhost/", "steps": [{"action": "click", "caption": "Click the \"Wishlist\" link", "target": {"role": "button", "name": "Wishlist"}}]}`)
	if tests := u.suite(1, saved, "--url", fixed); len(tests[0].Repairs) != 1 || !strings.Contains(tests[0].Notes[0], "repro heal "+saved) {
		t.Errorf("got %+v", tests[0].Result)
	}
}

func TestMisusedTestAndExport(t *testing.T) {
	u := newUser(t)
	u.write("shop.yaml", "url: localhost\n"+shopSuite)
	u.write("repro.json", `{"version": 1, "url": "http://localhost/", "steps": []}`)
	for want, args := range map[string][]string{
		"no URL":         {"test", "click Save"},
		"gone.yaml":      {"test", "gone.yaml"},
		"no test has":    {"test", "shop.yaml", "--tag", "other"},
		"unknown format": {"export", ".", "--format", "selenium"},
		"--force":        {"export", ".", "--out", "shop.yaml"},
	} {
		u.finds(u.expect(statusError, args...).Error, want)
	}
}
