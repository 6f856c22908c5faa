package store_test

import (
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/must"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/internal/store/storetest"
	"github.com/repro-project/repro/script"
)

func TestOnlyOneOfManyCallersIsFirst(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		mark := must.Get(s.Mark(ctx, "prune"))
		for _, c := range []struct {
			name string
			call func() (bool, error)
		}{
			{"AddDelivery", func() (bool, error) { return s.AddDelivery(ctx, "d") }},
			{"ObeyDelivery", func() (bool, error) { return s.ObeyDelivery(ctx, "d") }},
			{"MoveMark", func() (bool, error) { return s.MoveMark(ctx, "prune", mark, mark.Add(time.Hour)) }},
		} {
			var firsts atomic.Int32
			var callers sync.WaitGroup
			for range 8 {
				callers.Go(func() {
					if must.Get(c.call()) {
						firsts.Add(1)
					}
				})
			}
			if callers.Wait(); firsts.Load() != 1 {
				t.Errorf("%s: %d callers were first", c.name, firsts.Load())
			}
		}
		must.Do(s.ForgetDeliveries(ctx, time.Now().Add(-time.Hour)))
		if must.Get(s.AddDelivery(ctx, "d")) {
			t.Error("a recent delivery was forgotten")
		}
	})
}

func TestTheBacklogAndWhatIsStale(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		once := result(script.Reproduced, "", "")
		once.Rate = script.Rate{Shown: 1, Runs: 1}
		shown, absent := result(script.Reproduced, "", ""), result(script.NotReproduced, "", "")
		// Issue 1 is still there, 2 is fixed, 3 never showed, 4 changes data, and 5 is shelved.
		for i, results := range [][]*script.Result{{shown}, {shown, absent}, {absent}, {once}, {shown}} {
			report := must.Get(s.AddReport(ctx, store.Report{Repo: "o/r", Number: i + 1, URL: target}))
			must.Get(s.AdvanceText(ctx, store.Issue{Repo: "o/r", Number: i + 1}, time.Now()))
			for turn, r := range results {
				storetest.Finish(t, s, store.Run{ReportID: report.ID, Kind: []store.Kind{store.Discover, store.Replay}[turn], Origin: store.FromGitHub}, r, "/evidence")
			}
		}
		must.Do(s.Shelve(ctx, store.Issue{Repo: "o/r", Number: 5}, true))

		for disposable, want := range map[bool][]int{false: {1, 2}, true: {1, 2, 4}} {
			var got []int
			for _, report := range must.Get(s.Backlog(ctx, "o/r", disposable, 9)) {
				got = append(got, report.Number)
			}
			if !slices.Equal(got, want) {
				t.Errorf("disposable %v: the backlog is %v, want %v", disposable, got, want)
			}
		}
		var stale []int
		for _, run := range must.Get(s.StaleRuns(ctx, time.Now().Add(time.Hour), 9)) {
			stale = append(stale, run.Number)
		}
		if !slices.Equal(stale, []int{2, 2, 3}) || len(must.Get(s.StaleRuns(ctx, time.Now().Add(-time.Hour), 9))) > 0 {
			t.Errorf("the stale runs are those of %v", stale)
		}
	})
}

func TestWhatAnIssuesReadersAreTold(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		finish := func(r store.Report, kind store.Kind, verdict script.Verdict) store.Run {
			return storetest.Finish(t, s, store.Run{ReportID: r.ID, Kind: kind, Origin: store.FromGitHub}, result(verdict, "", "boom"), "")
		}
		var report store.Report
		var shown store.Run
		// The first was pasted into the dashboard, and is no issue.
		for number := range 3 {
			report = must.Get(s.AddReport(ctx, store.Report{Repo: "o/r", Number: number, URL: target}))
			shown = finish(report, store.Discover, script.Reproduced)
		}
		if got := must.Get(s.Duplicates(ctx, must.Get(s.Report(ctx, report.ID)), 1)); got[0].Number != 1 {
			t.Errorf("the duplicates are %+v", got)
		}
		must.Do(s.AddDispute(ctx, finish(report, store.Replay, script.NotReproduced).ID, "it is not fixed"))
		if got := must.Get(s.LatestRun(ctx, report)); got.ID != shown.ID {
			t.Errorf("the latest run is %+v", got)
		}
	})
}
