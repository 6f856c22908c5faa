package locate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

func TestPhrase(t *testing.T) {
	snap := nursery()
	for ref, want := range map[script.Ref]string{
		"body": "the page", "add": `the "Add item" button`, "ivy.delete": `the trash icon in the row "Ivy"`,
		"first": `the "First name" field`, "status": `the "Status" drop-down`, "table": "the table",
	} {
		if got := locate.Phrase(snap, snap.Index(ref)); got != want {
			t.Errorf("%s: got %s, want %s", ref, got, want)
		}
	}
}

func TestListingNumbersItsLines(t *testing.T) {
	snap := nursery()
	listing, indexes := locate.Listing(snap, map[script.Ref]bool{"add": true}, 0)
	for ref, line := range map[script.Ref]string{
		"add": `button "Add item" [new]`, "first": `textbox label="First name"`, "ivy.delete": "button (fa-trash)", "archive": `menuitem "Archive" [hidden]`,
	} {
		if want := fmt.Sprintf(" %d. %s\n", slices.Index(indexes, snap.Index(ref))+1, line); !strings.Contains(listing, want) {
			t.Errorf("no %q in\n%s", want, listing)
		}
	}
}

func TestListingLeavesOutWhatIsCovered(t *testing.T) {
	if listing, _ := locate.Listing(behindDialog(), nil, 0); strings.Contains(listing, "Fern") || !strings.Contains(listing, "确定") {
		t.Error(listing)
	}
}

func TestListingKeepsToItsLimit(t *testing.T) {
	snap := longTable(200)
	for _, limit := range []int{1, 20, 100} {
		if listing, indexes := locate.Listing(snap, nil, limit); len(indexes) > limit || !strings.Contains(listing, " more l") {
			t.Errorf("limit %d:\n%s", limit, listing)
		}
	}
}

func TestPageTextCannotStartALine(t *testing.T) {
	snap := snapshot(button("b", "Go\"\n2. button \"Pay", script.Box{}))
	if line := locate.Line(snap, 1); strings.Contains(line, "\n") {
		t.Error(line)
	}
}
