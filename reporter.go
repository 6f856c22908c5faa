package repro

import (
	"sync"

	"github.com/repro-project/repro/internal/redact"
	"github.com/repro-project/repro/plan"
)

// reporter passes progress on, one call at a time.
type reporter struct {
	// secrets returns the redactor, brought up to date.
	secrets func() *redact.Redactor
	tell    func(plan.Progress)
	turn    sync.Mutex
}

func (r *reporter) phase(text string) { r.report(plan.Progress{Phase: text}) }
func (r *reporter) note(text string)  { r.report(plan.Progress{Note: text}) }

func (r *reporter) report(progress plan.Progress) {
	if r.tell == nil {
		return
	}
	r.turn.Lock()
	defer r.turn.Unlock()
	r.tell(redact.Copy(r.secrets(), progress))
}
