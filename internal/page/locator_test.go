package page_test

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/browser/browsertest"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

type describer func(ctx context.Context, ref script.Ref) (*script.Locator, error)

func describe(t *testing.T, how describer, ref script.Ref) *script.Locator {
	t.Helper()
	locator, err := how(t.Context(), ref)
	if err != nil {
		t.Fatal(err)
	}
	return locator
}

func resolve(t *testing.T, tab *browser.Tab, locator *script.Locator) []script.Ref {
	t.Helper()
	refs, err := tab.Resolve(t.Context(), locator)
	if err != nil {
		t.Fatal(err)
	}
	return refs
}

func named(t *testing.T, tab *browser.Tab, target string) script.Ref {
	t.Helper()
	snap := walk(t, tab)
	match := locate.Rank(snap, locate.Query{Target: target, Purpose: locate.ToObserve})
	if match.Confidence == locate.Missing {
		t.Fatalf("no %s", target)
	}
	return snap.Elements[match.Candidates[0].Index].Ref
}

func TestEveryElementHasALocatorOfItsOwn(t *testing.T) {
	tab := browsertest.Open(t, libraryAsking)
	unstable := regexp.MustCompile(`css-1x2y3z|4711|is-active|\x{e901}`)
	for _, e := range walk(t, tab).Elements {
		for _, how := range []describer{tab.Describe, tab.DescribeSubject} {
			locator := describe(t, how, e.Ref)
			for _, selector := range append(locator.Fallbacks, locator.Selector) {
				if got := resolve(t, tab, &script.Locator{Selector: selector}); !slices.Equal(got, []script.Ref{e.Ref}) || unstable.MatchString(asJSON(selector)) {
					t.Errorf("%s %q: %s matches %v", e.Tag, e.Caption(), asJSON(selector), got)
				}
			}
		}
	}
}

func TestLocatorsSurviveARestyle(t *testing.T) {
	before := browsertest.Open(t, library)
	after := browsertest.Open(t, strings.NewReplacer(
		`class="action`, `class="cta`, `class="loan"`, `class="entry"`, `"pin"`, `"secret"`, "input-4711", "input-9", "css-1x2y3z", "css-9z8y",
		"<table>", "<section><div><table>", "</table>", "</table></div></section>", "<tbody>", `<tbody><tr><td>Beloved</td><td></td><td><button><i class="icon-trash"></i></button></td></tr>`,
	).Replace(library))
	for _, target := range []string{"the Renew button", "the PIN field", "the Shelf field", "Overdue only", "the trash icon in the Ulysses row", "Slotted button"} {
		locator := describe(t, before.Describe, named(t, before, target))
		if got := resolve(t, after, locator); !slices.Equal(got, []script.Ref{named(t, after, target)}) {
			t.Errorf("%s: %s matches %v", target, asJSON(locator), got)
		}
	}
}

func TestAWordlessControlSurvivesNewClasses(t *testing.T) {
	const icons = `<style>.icon-star::before { content: "\e902" }</style>
		<button><i class="icon-star"></i></button><button data-command="undo" class="icon-undo"></button>
		<button class="icon-bell"><svg width=9 height=9><path d="M0 0H9V9Z"/></svg></button>
		<div class="icon-ferns"><h3>Ferns</h3><button title="Fold"></button></div><div class="icon-ivy"><h3>Ivy</h3><button title="Fold"></button></div>`
	before := browsertest.Open(t, icons)
	after := browsertest.Open(t, strings.ReplaceAll(icons, "icon-", "glyph-"))
	buttons := &script.Locator{Selector: script.Selector{CSS: "button"}}
	for n, ref := range resolve(t, before, buttons) {
		locator := describe(t, before.Describe, ref)
		if got := resolve(t, after, locator); !slices.Equal(got, resolve(t, after, buttons)[n:n+1]) {
			t.Errorf("%s matches %v", asJSON(locator), got)
		}
	}
}

func TestALocatorDoesNotStray(t *testing.T) {
	asking := browsertest.Open(t, libraryAsking)
	// The page has a Renew button of its own, and one trash icon.
	other := browsertest.Open(t, regexp.MustCompile(`.*(Ulysses|Walden).*`).ReplaceAllString(library, ""))
	for _, target := range []string{"the Renew button in the dialog", "the trash icon in the Ulysses row"} {
		locator := describe(t, asking.Describe, named(t, asking, target))
		if got := resolve(t, other, locator); len(got) != 0 {
			t.Errorf("%s: %s matches %v", target, asJSON(locator), got)
		}
	}
}

func TestASubjectIsFoundWhenItsTextChanges(t *testing.T) {
	before := browsertest.Open(t, library)
	after := browsertest.Open(t, strings.NewReplacer("Loans: 3", "None out", "2031-04-02", "Returned").Replace(library))
	for was, now := range map[string]string{`"Loans: 3"`: `"None out"`, `"2031-04-02"`: `"Returned"`} {
		locator := describe(t, before.DescribeSubject, named(t, before, was))
		if got := resolve(t, after, locator); !slices.Equal(got, []script.Ref{named(t, after, now)}) || locator.Nth != 0 {
			t.Errorf("%s: %s matches %v", was, asJSON(locator), got)
		}
	}
}

func TestKin(t *testing.T) {
	tab := browsertest.Open(t, libraryAsking+`<div class="modal" role="dialog">Again?</div>`)
	for target, want := range map[string]int{"the Emma row": 3, "the trash icon in the Emma row": 3, "the Renew dialog": 2} {
		locator := describe(t, tab.DescribeKin, named(t, tab, target))
		if got := resolve(t, tab, locator); len(got) != want {
			t.Errorf("%s: %s matches %d, want %d", target, asJSON(locator), len(got), want)
		}
	}
}

func TestSelectors(t *testing.T) {
	tab := browsertest.Open(t, library+`<button aria-hidden="true">Ghost</button><p title="a b">Caps<span hidden>Lock</span></p>`)
	row := &script.Selector{Role: "row", HasText: "emma"}
	for _, c := range []struct {
		selector script.Selector
		want     int
	}{
		{script.Selector{Role: "button", Name: "Renew"}, 0}, // its name has the icon's glyph
		{script.Selector{Role: "button", Name: "renew", Partial: true}, 1},
		{script.Selector{Role: "button", Name: "Ghost"}, 0},
		{script.Selector{Text: "Ghost"}, 1},
		{script.Selector{Text: "Look up"}, 1},
		{script.Selector{Text: "CapsLock"}, 1},
		{script.Selector{Text: "Export"}, 0},
		{script.Selector{Text: "Export", Hidden: true}, 1},
		{script.Selector{Label: "PIN"}, 1},
		{script.Selector{Title: "a b"}, 1},
		{script.Selector{Role: "cell", Within: row}, 3},
		{script.Selector{CSS: ".loan", Nth: -1}, 1},
		{script.Selector{CSS: ".loan", Nth: 4}, 0},
	} {
		if got := resolve(t, tab, &script.Locator{Selector: c.selector}); len(got) != c.want {
			t.Errorf("%s matches %d, want %d", asJSON(c.selector), len(got), c.want)
		}
	}
	ambiguous := &script.Locator{Text: "Gone", Fallbacks: []script.Selector{{CSS: ".loan"}, {Label: "PIN"}}}
	if got := resolve(t, tab, ambiguous); !slices.Equal(got, []script.Ref{named(t, tab, "the PIN field")}) {
		t.Errorf("fallbacks match %v", got)
	}
}
