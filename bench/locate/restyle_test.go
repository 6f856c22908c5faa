//go:build bench

package locate_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/script"
)

var removals = flag.Bool("removals", true, "also take each element away, to see whether its locator slides to another")

// release is a tab that pages/restyle.js can change.
type release struct {
	*browser.Tab
	t      *testing.T
	url    string
	serial int
}

func (r *release) command(do string, e script.Element) {
	r.serial++
	data := must(json.Marshal(map[string]any{"do": do, "serial": r.serial, "tag": e.Tag, "box": e.Box}))
	if err := r.Navigate(r.t.Context(), r.url+"#restyle="+url.PathEscape(string(data))); !errors.Is(err, script.ErrFrozen) {
		check(r.t, err)
	}
	done := &script.Locator{Selector: script.Selector{CSS: fmt.Sprintf(`body[data-restyled="%d"]`, r.serial), Hidden: true}}
	for deadline := time.Now().Add(patience); len(r.resolve(done)) == 0; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("the page did not %s", do)
		}
	}
}

func (r *release) resolve(l *script.Locator) []script.Ref {
	return patiently(func() ([]script.Ref, error) { return r.Resolve(r.t.Context(), l) })
}

func (r *release) walk() *script.Snapshot {
	return patiently(func() (*script.Snapshot, error) { return r.Snapshot(r.t.Context()) })
}

func TestRestyle(t *testing.T) {
	totals := map[string]tally{"rename": {}, "scramble": {}}
	aside := map[string]tally{"rename": {}, "scramble": {}}
	for _, a := range apps {
		for _, s := range a.scenes {
			t.Run(a.name+"/"+s.name, func(t *testing.T) {
				restyle(t, a, s, func(change, outcome string) {
					totals[change].add(outcome, true)
					aside[change].add(outcome, a.aside)
				})
			})
		}
	}
	for _, change := range []string{"rename", "scramble"} {
		c := totals[change]
		fmt.Printf("%s: same element %s (apps kept aside %s), another %s\n  once it is removed: another %s, and %d more by a stored position\n", change,
			c.share("same", "all"), aside[change].share("same", "all"), c.share("other", "all"), c.share("slid", "removed"), c["slid by position"])
	}
}

// restyle stores a locator for the first answer to each label that is shown, and resolves them after each change.
func restyle(t *testing.T, a app, s scene, count func(change, outcome string)) {
	r := &release{Tab: s.open(t), t: t}
	snap := r.walk()
	r.url, _, _ = strings.Cut(snap.URL, "#")
	stored := map[script.Ref]*script.Locator{}
	for _, l := range a.labels(s) {
		// restyle.js is not in frames.
		if len(l.Answers) > 0 && l.Answers[0].Frame == nil && !l.Answers[0].Hidden {
			ref := r.resolve(&l.Answers[0])[0]
			stored[ref] = patiently(func() (*script.Locator, error) { return r.Describe(t.Context(), ref) })
		}
	}
	for _, change := range []string{"rename", "scramble"} {
		r.command(change, script.Element{})
		note := func(outcome string, l *script.Locator) {
			if count(change, outcome); !a.aside && outcome != "same" {
				t.Logf("%s: %s %s", change, outcome, must(json.Marshal(l)))
			}
		}
		var survivors []script.Ref
		for ref, l := range stored {
			count(change, "all")
			switch refs := r.resolve(l); {
			case len(refs) != 1:
				note("lost", l)
			case refs[0] != ref:
				note("other", l)
			default:
				note("same", l)
				survivors = append(survivors, ref)
			}
		}
		for _, e := range r.walk().Elements {
			if !*removals || !slices.Contains(survivors, e.Ref) {
				continue
			}
			r.command("remove", e)
			l := stored[e.Ref]
			if refs := r.resolve(l); !slices.Contains(refs, e.Ref) {
				if count(change, "removed"); len(refs) == 1 {
					note(map[bool]string{true: "slid by position", false: "slid"}[l.Nth != 0], l)
				}
			}
		}
	}
}
