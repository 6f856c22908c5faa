package main

import (
	"strings"
	"testing"
)

func TestDatasetLearnsFromATerminalHealAndAnEditedPlan(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.expect(1, "replay", "out", "--url", u.redesignedWithField(`<button>Update cart</button>`))
	url := u.redesignedWithField(`<button>Help</button> <button>Update Cart</button>`)
	u.finds(u.run("heal", "out", "--url", url, "--yes").stderr, "Wrote")
	u.expect(1, "replay", "out", "--url", url)
	u.write("plan.json", `{"title": "", "units": [{"action": "hover", "target": "bell", "source": "Loiter by the bell"}], "symptoms": []}`)

	args := []string{"dataset", "--no-starter", "--intent", "plan.json", "--out", "data.jsonl"}
	u.finds(u.run(args...).stderr, "Examples: 2 ", "heals 1, corrections 1")
	u.finds(u.read("data.jsonl"), `3. button \"Update Cart\"`, `Find: \"Update cart\"`, `1. Loiter by the bell`)
	u.finds(u.expect(statusError, "dataset", "--no-starter", "--out", "data.jsonl").stdout, "--force")
}

// redesignedWithField is redesigned, with a script whose first locator still fits.
func (u *user) redesignedWithField(buttons string) string {
	url := u.redesigned(buttons)
	u.write("out/repro.json", strings.Replace(staleScript, `"css": "#old"`, `"label": "Quantity"`, 1))
	return url
}

func TestDatasetAndExamRefuse(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.finds(u.expect(statusError, "dataset").stdout, "--out")
	u.finds(u.expect(statusError, "dataset", "--rounds=-1").stdout, "--rounds")
	u.finds(u.expect(statusError, "exam").stdout, "--model")
}
