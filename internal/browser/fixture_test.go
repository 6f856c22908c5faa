package browser_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/browser/browsertest"
	"github.com/repro-project/repro/plan"
	"github.com/repro-project/repro/script"
)

var _ plan.Page = (*browser.Tab)(nil)

func TestMain(m *testing.M) { browsertest.Main(m) }

// ample is a limit that only a broken wait reaches.
const ample = 20 * time.Second

// user works a tab, and fails the test on any error.
type user struct {
	*browser.Tab
	t *testing.T
}

func open(t *testing.T, html string) user { return user{browsertest.Open(t, html), t} }

func visit(t *testing.T, url string, options browser.TabOptions) user {
	return user{browsertest.Visit(t, url, options), t}
}

// otherSite is the same test server under a name that makes it another site.
func otherSite(url string) string { return strings.Replace(url, "127.0.0.1", "localhost", 1) }

// css makes a locator of the last selector, within frames that the others select.
func css(selectors ...string) (locator *script.Locator) {
	for _, selector := range selectors {
		locator = &script.Locator{CSS: selector, Hidden: true, Frame: locator}
	}
	return locator
}

func (u user) must(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatal(err)
	}
}

func (u user) find(selectors ...string) script.Ref {
	u.t.Helper()
	refs, err := u.Resolve(u.t.Context(), css(selectors...))
	if err != nil || len(refs) != 1 {
		u.t.Fatalf("%q matches %v, error %v", selectors, refs, err)
	}
	return refs[0]
}

func (u user) aim(selectors ...string) script.Aim {
	u.t.Helper()
	aim, err := u.Aim(u.t.Context(), u.find(selectors...), nil)
	u.must(err)
	return aim
}

func (u user) click(selectors ...string) {
	u.t.Helper()
	aim := u.aim(selectors...)
	if aim.Cover != "" {
		u.t.Fatalf("%q is covered by %s", selectors, aim.Cover)
	}
	u.must(u.clickAt(aim.Point))
}

func (u user) clickAt(point script.Point) error {
	ctx := u.t.Context()
	u.must(u.Move(ctx, point))
	u.must(u.Press(ctx, "left", 1))
	return u.Release(ctx, "left", 1)
}

func (u user) chord(keys ...string) {
	u.t.Helper()
	for _, key := range keys {
		u.must(u.KeyDown(u.t.Context(), key))
	}
	for _, key := range slices.Backward(keys) {
		u.must(u.KeyUp(u.t.Context(), key))
	}
}

func (u user) settle() {
	u.t.Helper()
	u.must(u.Settle(u.t.Context(), time.Second, ample))
}

// expect compares an expression's value, as text.
func (u user) expect(expression, want string) {
	u.t.Helper()
	value, err := u.Eval(u.t.Context(), expression)
	u.must(err)
	if got := fmt.Sprint(value); got != want {
		u.t.Errorf("%s = %q, want %q", expression, got, want)
	}
}

func (u user) events(kind script.EventKind) (texts []string) {
	for _, e := range u.Timeline().Events {
		if e.Kind == kind {
			texts = append(texts, e.Text)
		}
	}
	return texts
}

// await waits for an event with this text.
func (u user) await(kind script.EventKind, text string) {
	u.t.Helper()
	for deadline := time.Now().Add(ample / 2); !slices.Contains(u.events(kind), text); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			u.t.Fatalf("no %s event %q among %q", kind, text, u.events(kind))
		}
	}
}
