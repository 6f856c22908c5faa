package terminal

import "github.com/repro-project/repro/script"

var testWords = map[script.Outcome]string{script.Done: "PASSED", script.Failed: "FAILED", script.Uncertain: "COULD NOT TELL"}

// Test shows how a test or a whole suite ended, with a remark beside it and details under it.
func (s *Screen) Test(outcome script.Outcome, name, remark string, details ...string) {
	s.line(span{marks[outcome].style, testWords[outcome]}, span{bold, "  " + name}, span{dim, "  (" + remark + ")"})
	for _, detail := range details {
		s.line(span{plain, "    " + detail})
	}
}
