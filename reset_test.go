package repro

import (
	"context"
	"errors"
	"testing"

	"github.com/repro-project/repro/plan"
)

func TestRunsTakeTurnsOnATarget(t *testing.T) {
	home := t.TempDir()
	lock := func(url string) (func(), error) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		// The only progress is the note that it has to wait.
		s, err := newSession(Options{URL: url, Home: home, Progress: func(plan.Progress) { cancel() }})
		if err != nil {
			t.Fatal(err)
		}
		return s.lockTarget(ctx)
	}
	unlock, err := lock("app.test:3000/a")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := lock("app.test:3000/b"); !errors.Is(err, context.Canceled) {
		t.Errorf("a second run on the target did not wait: %v", err)
	}
	unlockOther, err := lock("app.test:3001")
	if err != nil {
		t.Fatalf("a run on another target waited: %v", err)
	}
	unlockOther()
	unlock()
	if unlock, err = lock("app.test:3000"); err != nil {
		t.Fatalf("the target stayed locked: %v", err)
	}
	unlock()
}
