package main

import (
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"github.com/repro-project/repro/script"
)

const staleScript = `{"version": 1, "title": "NaN", "url": "http://app.invalid/", "reproduced": true, "steps": [
	{"action": "fill", "target": {"css": "#old"}, "value": "3", "caption": "Type \"3\" into the \"Quantity\" field"},
	{"action": "click", "target": {"role": "button", "name": "Update cart"}}],
	"check": {"property": "text", "target": {"css": "output"}, "bad": {"op": "is", "value": "NaN"},
		"when": "settled", "wait_ms": 500, "onset": "appears", "trigger_step": 2}}`

// redesigned serves the stale script's page with these buttons.
func (u *user) redesigned(buttons string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `<!doctype html><label>Quantity <input></label><output>0</output>
			<p onclick="document.querySelector('output').value = NaN">%s</p>`, buttons)
	}))
	u.Cleanup(server.Close)
	u.write("out/repro.json", staleScript)
	return server.URL
}

func TestHealWritesOnlyWhenConfirmed(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	url := u.redesigned(`<button>Help</button> <button>Update Cart</button>`)
	u.write("out/repro.spec.ts", "// mine")
	u.finds(u.inconclusive(script.StepFailed, "replay", "out", "--url", url).stdout, "step 1", "repro heal")

	o := u.run("heal", "out", "--url", url)
	u.finds(o.stdout, `- {"css":"#old"}`, `"Update Cart"`, "heal-2-step-2.png")
	if o.status != 125 || u.read("out/repro.json") != staleScript {
		t.Fatalf("status %d, or the script changed unasked:\n%s", o.status, o.stderr)
	}
	if _, err := png.Decode(strings.NewReader(u.read("out/heal-2-step-2.png"))); err != nil {
		t.Error(err)
	}

	if o = u.run("heal", "out", "--url", url, "--yes"); o.status != 0 {
		t.Fatalf("status %d:\n%s%s", o.status, o.stderr, o.stdout)
	}
	before, _ := script.Parse([]byte(staleScript))
	after, err := script.Parse([]byte(u.read("out/repro.json")))
	if err != nil || !reflect.DeepEqual(before.Check, after.Check) || before.URL != after.URL || u.read("out/repro.spec.ts") != "// mine" {
		t.Errorf("the check, the URL or the edited test changed; error %v", err)
	}
	u.finds(u.read("out/repro-2.spec.ts"), "Update Cart")
	u.expect(1, "replay", "out", "--url", url)
}

func TestHealRefuses(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ label, buttons, says string }{
		"a tie":    {"Update cart", `<button>Update Cart</button> <button>Update Cart</button>`, "nothing on the page matches"},
		"deleting": {"delete cart", `<button>Delete cart</button>`, "--disposable"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			url := u.redesigned(c.buttons)
			stored := strings.NewReplacer("#old", "input", "Update cart", c.label).Replace(staleScript)
			u.write("out/repro.json", stored)
			o := u.run("heal", "out", "--url", url, "--yes")
			u.finds(o.stdout, "step 2", c.says)
			if o.status != 125 || u.read("out/repro.json") != stored {
				t.Errorf("status %d, or the script changed:\n%s", o.status, o.stdout)
			}
		})
	}
}
