package script_test

import (
	"math/rand/v2"
	"regexp"
	"strconv"
	"testing"

	"github.com/repro-project/repro/script"
)

func fits(op script.Op, value, text string) bool {
	return regexp.MustCompile("(?i)" + script.Condition{Op: op, Value: value}.Pattern()).MatchString(text)
}

func TestWording(t *testing.T) {
	for _, c := range []struct {
		value, text  string
		shows, reads bool
	}{
		{"12.00", "$12.00", true, true}, {"12", "Total (2 items): $12.00", true, true}, {"12.00", "12,00 €", true, true},
		{"1200.5", "$1,200.50", true, true}, {"3", "共3件", true, true}, {"-5", "−$5.00", true, true}, {"10%", "10 %", true, true},
		{"12.00", "$112.00", false, false}, {"12", "12.50", false, false}, {"200", "1,200", false, false}, {"$12", "€12", false, false},
		{"12.00", "-$12.00", true, false}, {"12", "12 of 30", true, false},
		{"Paid", "Status: PAID.", true, true}, {"Paid", "Not paid", true, false}, {"Paid", "Unpaid", false, false},
		{"a (b)", "a\n (b)", true, true}, {"成功", "保存成功了", true, false}, {"Item 1", "Item 10", false, false},
	} {
		if shows, reads := fits(script.Shows, c.value, c.text), fits(script.Reads, c.value, c.text); shows != c.shows || reads != c.reads {
			t.Errorf("%q in %q: shows %v, reads %v", c.value, c.text, shows, reads)
		}
	}
}

func TestAnAmountReadsOnlyAsItself(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	amount := func(cents int) string { return strconv.FormatFloat(float64(cents)/100, 'f', 2, 64) }
	for range 300 {
		cents := random.IntN(2_000_000)
		other := []int{cents * 10, cents / 10, cents + 1, cents + 100_000, cents % 1000}[random.IntN(5)]
		if !fits(script.Reads, amount(cents), "$"+amount(cents)) || fits(script.Shows, amount(cents), "$"+amount(other)) != (cents == other) {
			t.Errorf("%s against %s", amount(cents), amount(other))
		}
	}
}
