package model

import (
	"errors"
	"slices"
	"sync"

	"github.com/repro-project/repro/script"
)

// ErrCallLimit means that the run has used all its model calls.
var ErrCallLimit = errors.New("the limit on model calls was reached")

// Ledger is one run's account with all its models. The zero value has no limit and redacts nothing.
type Ledger struct {
	// MaxCalls limits the calls when it is above zero.
	MaxCalls int
	// Redact takes secrets out of a prompt just before it is sent.
	Redact func(string) string
	// Entered is told of each call as it ends.
	Entered func(script.Decision)

	mu        sync.Mutex
	calls     int
	refused   bool
	decisions []script.Decision
}

// Use returns the calls and tokens so far, under the given name.
func (l *Ledger) Use(name string) script.ModelUse {
	use := script.ModelUse{Name: name}
	for _, decision := range l.Decisions() {
		if !decision.Remembered {
			use.Calls++
		}
		use.Tokens += decision.Tokens
	}
	return use
}

// Decisions returns every call so far, lost votes included, in order.
func (l *Ledger) Decisions() []script.Decision {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.decisions)
}

// Exhausted reports whether a question went unasked because of MaxCalls.
func (l *Ledger) Exhausted() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.refused
}

func (l *Ledger) admit() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.MaxCalls > 0 && l.calls >= l.MaxCalls {
		l.refused = true
		return ErrCallLimit
	}
	l.calls++
	return nil
}

func (l *Ledger) redact(text string) string {
	if l.Redact == nil {
		return text
	}
	return l.Redact(text)
}

func (l *Ledger) enter(decision script.Decision) {
	l.mu.Lock()
	l.decisions = append(l.decisions, decision)
	l.mu.Unlock()
	if l.Entered != nil {
		l.Entered(decision)
	}
}
