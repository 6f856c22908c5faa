//go:build bench

package locate_test

import (
	"flag"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/repro-project/repro/internal/model"
	"github.com/repro-project/repro/locate"
)

var (
	modelName = flag.String("model", model.None, "the model that is asked where code is not sure")
	atOnce    = flag.Int("at-once", 1, "how many questions the model may have open")
	asideOnly = flag.Bool("aside", false, "use only the apps that are kept aside")
)

func finder(t *testing.T, config model.Config) (*locate.Finder, *model.Ledger) {
	ledger := &model.Ledger{}
	if config.Name == model.None {
		return &locate.Finder{}, ledger
	}
	return &locate.Finder{Model: must(model.Connect(t.Context(), config, ledger))}, ledger
}

// each calls do for 0 to n-1, -at-once at a time.
func each(n int, do func(i int)) {
	var group sync.WaitGroup
	slots := make(chan bool, *atOnce)
	for i := range n {
		slots <- true
		group.Go(func() { do(i); <-slots })
	}
	group.Wait()
}

// tally counts outcomes by name.
type tally map[string]int

func (t tally) add(name string, applies bool) {
	if applies {
		t[name]++
	}
}

func (t tally) share(part, whole string) string {
	return fmt.Sprintf("%d/%d (%.1f%%)", t[part], t[whole], 100*float64(t[part])/float64(max(1, t[whole])))
}

func TestDescriptions(t *testing.T) {
	var all []trial
	for _, a := range apps {
		if a.aside || !*asideOnly {
			all = append(all, trials(t, a)...)
		}
	}
	f, ledger := finder(t, model.Config{Name: *modelName})
	matches := make([]locate.Match, len(all))
	each(len(all), func(n int) {
		tr := all[n]
		matches[n] = f.Find(t.Context(), tr.snap, locate.Query{Target: tr.Target, Context: tr.Context, Purpose: tr.Purpose}, nil)
	})
	totals := map[bool]tally{false: {}, true: {}}
	for n, tr := range all {
		m, count, present := matches[n], totals[tr.app.aside], len(tr.answers) > 0
		place := slices.IndexFunc(m.Candidates, func(c locate.Candidate) bool { return tr.accepts(c.Index) })
		for name, applies := range map[string]bool{
			"listed": slices.ContainsFunc(tr.answers, func(i int) bool { return i >= 0 }), "present": present, "label": tr.usesLabel(), "first": place == 0, "five": place >= 0 && place < 5,
			"clear": m.Confidence == locate.Clear, "wrong": m.Confidence == locate.Clear && place != 0,
			"peers": m.Confidence == locate.Peers, "wrong peers": m.Confidence == locate.Peers && place != 0,
			"absent": !present, "missing": !present && m.Confidence == locate.Missing, "lost": present && m.Confidence == locate.Missing,
		} {
			count.add(name, applies)
		}
		if !tr.app.aside && (present && place != 0 || !present && m.Confidence != locate.Missing) {
			t.Log(explain(tr, m, place))
		}
	}
	for _, aside := range []bool{false, true} {
		if c := totals[aside]; len(c) > 0 {
			fmt.Printf("%s\n  use the label %s, listed by the walk %s, first %s, first five %s\n  wrong among clear %s, among peers %s\n  called missing: absent %s, present %s\n",
				map[bool]string{false: "tuning apps", true: "apps kept aside"}[aside], c.share("label", "present"), c.share("listed", "present"), c.share("first", "present"),
				c.share("five", "present"), c.share("wrong", "clear"), c.share("wrong peers", "peers"), c.share("missing", "absent"), c.share("lost", "present"))
		}
	}
	reportCalls(ledger)
}

func reportCalls(ledger *model.Ledger) {
	count := tally{}
	for _, call := range ledger.Decisions() {
		count.add("calls", true)
		count.add("lost", call.Error != "")
	}
	fmt.Println("model calls lost:", count.share("lost", "calls"))
}

func explain(tr trial, m locate.Match, place int) string {
	text := fmt.Sprintf("%s %q %q: %s, place %d", tr.app.name, tr.Target, tr.Context, []string{"missing", "close", "PEERS", "CLEAR"}[m.Confidence], place+1)
	for n, c := range m.Candidates {
		if n == 0 || n == place {
			text += fmt.Sprintf("\n%.2f #%d %.90s", c.Score, c.Index, locate.Line(tr.snap, c.Index))
		}
	}
	return text
}
