package store

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"github.com/repro-project/repro/script"
)

// Status is where a report or a run stands.
type Status string

// The states of a run. A report is Cancelled when all its runs were.
const (
	Queued    Status = "queued"
	Running   Status = "running"
	Done      Status = "done"
	Cancelled Status = "cancelled"
)

// The standings of a report. NeedsInfo is an inconclusive run that the reporter could mend.
const (
	Reproduced    Status = "reproduced"
	NotReproduced Status = "not_reproduced"
	NeedsInfo     Status = "needs_info"
	Inconclusive  Status = "inconclusive"
	Fixed         Status = "fixed"
	CameBack      Status = "came_back"
)

// StandingOf is the standing that one result gives a report with no past.
func StandingOf(result *script.Result) Status {
	switch result.Reason {
	case script.NeedsInfo, script.StepFailed, script.Unverifiable:
		return NeedsInfo
	default:
		return Status(result.Verdict)
	}
}

// HasShown reports whether a report with this standing has a script that showed the bug.
func (s Status) HasShown() bool { return s == Reproduced || s == Fixed || s == CameBack }

// after returns the report as a finished run leaves it.
func (r Report) after(run Run) Report {
	verdict, ownScript := run.Result.Verdict, run.Kind == Replay && run.Script == ""
	switch {
	case r.RunID == 0:
		return r.restingOn(run, StandingOf(run.Result))
	case run.URL != r.URL || run.ID < r.RunID:
		// A preview says nothing about the target, nor an overtaken run about the present.
	case verdict == script.Reproduced && r.Standing == Fixed:
		return r.restingOn(run, CameBack)
	case verdict == script.Reproduced && r.Standing.HasShown():
		if !ownScript {
			return r.restingOn(run, r.Standing)
		}
	case verdict == script.NotReproduced && r.Standing.HasShown() && ownScript:
		r.Standing = Fixed
	case !r.Standing.HasShown():
		// Only the script that showed a bug can clear it: another reading may simply have missed it.
		return r.restingOn(run, StandingOf(run.Result))
	}
	return r
}

func (r Report) restingOn(run Run, standing Status) Report {
	result := run.Result
	r.Standing, r.RunID, r.Title, r.Symptom = standing, run.ID, cmp.Or(r.Title, result.Title), result.Summary
	r.Rate, r.Fingerprint, r.Script = result.Rate, fingerprint(result), ""
	if result.Script != nil {
		r.Script = string(script.Marshal(result.Script))
	}
	return r
}

// varying matches what differs between two sightings of one error: addresses, and numbers longer than a status code.
var varying = regexp.MustCompile(`\w+://\S+|\d{4,}`)

// fingerprint names the failure that a run showed. An exception is the same however it was reached. Anything else,
// such as "nothing changed", is the same only after the same last action.
func fingerprint(result *script.Result) string {
	if result.Verdict != script.Reproduced || result.Finding == nil || result.Script == nil || result.Script.Check == nil {
		return ""
	}
	check, steps := result.Script.Check, result.Script.Steps
	parts := []string{string(check.Property)}
	if check.Property == script.Errors {
		parts = append(parts, varying.ReplaceAllString(result.Finding.Observed, ""))
	} else {
		parts = append(parts, result.Finding.Observed, encoded(check.Probe))
		if len(steps) > 0 {
			last := steps[len(steps)-1]
			parts = append(parts, string(last.Action), last.Value, encoded(last.Target))
		}
	}
	return fmt.Sprintf("%.12x", sha256.Sum256([]byte(strings.Join(parts, "\n"))))
}
