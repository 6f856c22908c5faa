package verify_test

import (
	"math/rand/v2"
	"testing"

	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

func observed(before script.Value, window ...script.Value) verify.Observations {
	o := verify.Observations{Before: map[int]verify.Sample{1: {Value: before}}}
	for _, value := range window {
		o.Window = append(o.Window, verify.Sample{Value: value})
	}
	return o
}

func TestJudge(t *testing.T) {
	shown := script.Condition{Op: script.Is, Value: "true"}
	wrongTotal := script.Check{Bad: script.Condition{Op: script.Contains, Value: "NaN"}, Good: &script.Condition{Op: script.Contains, Value: "12.00"}}
	twice := script.Check{Bad: script.Condition{Op: script.More, Before: 1, Value: "1"}}
	jumped := script.Check{Bad: script.Condition{Op: script.Less, Before: 1, Tolerance: 50}}
	tests := []struct {
		name  string
		check script.Check
		seen  verify.Observations
		want  verify.State
	}{
		{"appears", script.Check{Bad: shown}, observed(false, true), verify.Bad},
		{"does not appear", script.Check{Bad: shown}, observed(false, false), verify.Good},
		{"was there before the trigger", script.Check{Bad: shown}, observed(true, true), verify.Unknown},
		{"stays", script.Check{Bad: shown, Onset: script.Stays}, observed(true, true, true), verify.Bad},
		{"goes late", script.Check{Bad: shown, Onset: script.Stays}, observed(true, true, false), verify.Good},
		{"flashes", script.Check{Bad: shown, When: script.Ever}, observed(false, false, true, false), verify.Bad},
		{"not throughout", script.Check{Bad: shown, When: script.Throughout}, observed(false, true, false, true), verify.Good},
		{"throughout, but for a gap", script.Check{Bad: shown, When: script.Throughout}, observed(false, true, nil, true), verify.Unknown},
		{"the wrong text", wrongTotal, observed("0.00", "Total NaN"), verify.Bad},
		{"the right text", wrongTotal, observed("0.00", "Total 12.00"), verify.Good},
		{"a third text", wrongTotal, observed("0.00", "Total 7.00"), verify.Unknown},
		{"text is compared by case", script.Check{Bad: script.Condition{Op: script.Is, Value: "ada"}}, observed(nil, "Ada"), verify.Good},
		{"unreadable is not absent", script.Check{Bad: script.Condition{Op: script.Lacks, Value: "x"}}, observed("x", nil), verify.Unknown},
		{"two more", twice, observed(3.0, 5.0), verify.Bad},
		{"one more", twice, observed(3.0, 4.0), verify.Good},
		{"no baseline", twice, observed(nil, 5.0), verify.Unknown},
		{"within the tolerance", jumped, observed(400.0, 360.0), verify.Good},
		{"beyond the tolerance", jumped, observed(400.0, 0.0), verify.Bad},
		{"nothing measured", jumped, observed(400.0), verify.Unknown},
	}
	for _, test := range tests {
		check := test.check
		check.Trigger = 1
		if check.Onset == "" {
			check.Onset = script.Appears
		}
		if check.When == "" {
			check.When = script.Settled
		}
		got := verify.Judge(&check, test.seen)
		if got.State != test.want || (got.State == verify.Unknown) != (got.Why != "") {
			t.Errorf("%s: got %+v, want state %d", test.name, got, test.want)
		}
	}
}

func TestJudgeWordsTheFinding(t *testing.T) {
	check := &script.Check{Property: script.Disabled, Bad: script.Condition{Op: script.Is, Value: "true"}, When: script.Settled}
	if got := verify.Judge(check, observed(false, true)); got.Expected != "enabled" || got.Observed != "disabled" {
		t.Errorf("got %+v", got)
	}
}

func TestOppositeOperatorsNeverAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	values := []script.Value{nil, true, false, 0.0, 1.0, 2.5, "", "1", "true", "a1"}
	operands := []string{"", "1", "2.5", "true", "a"}
	for range 2000 {
		sample, operand := verify.Sample{Value: values[random.IntN(len(values))]}, operands[random.IntN(len(operands))]
		for op, opposite := range map[script.Op]script.Op{script.Is: script.IsNot, script.Contains: script.Lacks} {
			holds, known := verify.Observations{}.Holds(script.Condition{Op: op, Value: operand}, sample)
			other, _ := verify.Observations{}.Holds(script.Condition{Op: opposite, Value: operand}, sample)
			if known == (sample.Value == nil) || (known && holds == other) || (!known && (holds || other)) {
				t.Fatalf("%v %s %q: holds %v, opposite %v, known %v", sample.Value, op, operand, holds, other, known)
			}
		}
	}
}

func TestDecide(t *testing.T) {
	const bad, good, unknown = verify.Bad, verify.Good, verify.Unknown
	tests := []struct {
		states          []verify.State
		race, mayRepeat bool
		want            script.Verdict
		again           bool
	}{
		{[]verify.State{bad}, false, true, script.Inconclusive, true},
		{[]verify.State{bad}, false, false, script.Reproduced, false},
		{[]verify.State{bad, bad}, false, true, script.Reproduced, false},
		{[]verify.State{bad, good}, false, true, script.Inconclusive, false},
		{[]verify.State{bad, unknown}, false, true, script.Inconclusive, false},
		{[]verify.State{good}, false, true, script.NotReproduced, false},
		{[]verify.State{good}, true, true, script.Inconclusive, true},
		{[]verify.State{good}, true, false, script.Inconclusive, false},
		{[]verify.State{good, good, good}, true, true, script.NotReproduced, false},
		{[]verify.State{good, bad, good, good, bad}, true, true, script.Reproduced, false},
		{[]verify.State{good, bad, good, good, good}, true, true, script.Inconclusive, false},
		{[]verify.State{unknown}, false, true, script.Inconclusive, false},
	}
	for _, test := range tests {
		if got, _, again := verify.Decide(test.states, test.race, test.mayRepeat); got != test.want || again != test.again {
			t.Errorf("%+v: got %s, again %v", test, got, again)
		}
	}
}
