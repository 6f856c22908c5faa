package repro

import (
	"testing"

	"github.com/repro-project/repro/internal/browser"
)

func TestABrowserIsLentAgainUnlessItHasDied(t *testing.T) {
	var pool Browsers
	defer pool.Close()
	borrow := func() *browser.Browser {
		held := &lease{from: &pool}
		defer held.end()
		lent, err := held.browser(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return lent
	}
	first := borrow()
	if borrow() != first {
		t.Error("a second browser was started")
	}
	if first.Close(); borrow() == first {
		t.Error("a dead browser was lent")
	}
}
