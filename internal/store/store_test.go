package store_test

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/repro-project/repro/internal/must"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/internal/store/storetest"
	"github.com/repro-project/repro/plan"
	"github.com/repro-project/repro/script"
)

const target = "https://staging.example.com"

func result(verdict script.Verdict, reason script.Reason, observed string) *script.Result {
	return storetest.Result(target, verdict, reason, observed)
}

func TestARunFromQueuedToDone(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		report := must.Get(s.AddReport(ctx, store.Report{Text: "nul \x00 and \xff", URL: target}))
		status := func(want store.Status) {
			t.Helper()
			if got := must.Get(s.Report(ctx, report.ID)).Status; got != want {
				t.Fatalf("status %q, want %q", got, want)
			}
		}
		run := must.Get(s.AddRun(ctx, store.Run{ReportID: report.ID, Kind: store.Discover, Origin: store.FromTerminal}))
		status(store.Queued)
		must.Do(s.StartRun(ctx, run.ID))
		status(store.Running)
		for _, note := range []string{"one", "two"} {
			must.Do(s.AddProgress(ctx, run.ID, plan.Progress{Note: note}))
		}
		if got := must.Get(s.Progress(ctx, run.ID, 1)); len(got) != 1 || got[0].Note != "two" {
			t.Errorf("progress %+v", got)
		}
		must.Do(s.FinishRun(ctx, run.ID, result(script.Reproduced, "", "boom"), "/evidence", []string{"video.mp4"}))
		status(store.Reproduced)

		run = must.Get(s.Run(ctx, run.ID))
		if run.Text != "nul \uFFFD and \uFFFD" || run.URL != target || run.Result.Finding.Observed != "boom" || run.Finished.IsZero() ||
			!slices.Equal(run.Files, []string{"video.mp4"}) {
			t.Errorf("run %+v", run)
		}
		if err := s.CancelRun(ctx, run.ID); !errors.Is(err, store.ErrEnded) {
			t.Errorf("cancelling a finished run: %v", err)
		}
		if _, err := s.Run(ctx, run.ID+1); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("an unknown run: %v", err)
		}
	})
}

func TestStanding(t *testing.T) {
	discover, replay := store.Run{Kind: store.Discover}, store.Run{Kind: store.Replay}
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		report := must.Get(s.AddReport(ctx, store.Report{Repo: "o/r", Number: 1, URL: target}))
		for i, turn := range []struct {
			run     store.Run
			verdict script.Verdict
			reason  script.Reason
			want    store.Status
		}{
			{discover, script.Inconclusive, script.AppUnreachable, store.Inconclusive},
			{discover, script.Inconclusive, script.StepFailed, store.NeedsInfo},
			{discover, script.NotReproduced, "", store.NotReproduced},
			{replay, script.NotReproduced, "", store.NotReproduced},
			{discover, script.Reproduced, "", store.Reproduced},
			{replay, script.Inconclusive, script.StepFailed, store.Reproduced},
			{discover, script.NotReproduced, "", store.Reproduced},
			{store.Run{Kind: store.Replay, URL: "https://preview.example.com"}, script.NotReproduced, "", store.Reproduced},
			{store.Run{Kind: store.Replay, Script: "edited"}, script.NotReproduced, "", store.Reproduced},
			{replay, script.NotReproduced, "", store.Fixed},
			{replay, script.Reproduced, "", store.CameBack},
			{replay, script.Reproduced, "", store.CameBack},
		} {
			turn.run.ReportID = report.ID
			storetest.Finish(t, s, turn.run, result(turn.verdict, turn.reason, ""), "")
			if got := must.Get(s.ReportOf(ctx, "o/r", 1)).Status; got != turn.want {
				t.Fatalf("after turn %d the status is %q, want %q", i, got, turn.want)
			}
		}
	})
}

func TestDuplicatesShareAFailure(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		for i, observed := range []string{"no order 10231", "x is undefined", "no order 99120"} {
			report := must.Get(s.AddReport(ctx, store.Report{Repo: "o/r", Number: i + 1}))
			storetest.Finish(t, s, store.Run{ReportID: report.ID, Kind: store.Discover}, result(script.Reproduced, "", observed), "")
		}
		if got := must.Get(s.Duplicates(ctx, must.Get(s.ReportOf(ctx, "o/r", 3)), 5)); len(got) != 1 || got[0].Number != 1 {
			t.Errorf("duplicates %+v", got)
		}
	})
}

func TestOpening(t *testing.T) {
	for _, dialect := range storetest.Dialects {
		t.Run(string(dialect), func(t *testing.T) {
			address := storetest.Address(t, dialect)
			if dialect == store.SQLite {
				address = filepath.Join(filepath.Dir(address), "what? 100% #1", "repro.db")
			}
			var together errgroup.Group
			for range 3 {
				together.Go(func() error {
					s, err := store.Open(t.Context(), address)
					if err != nil {
						return err
					}
					return s.Close()
				})
			}
			must.Do(together.Wait())

			s := must.Get(store.Open(t.Context(), address))
			must.Get(s.Pool.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`))
			must.Do(s.Close())
			if _, err := store.Open(t.Context(), address); err == nil || !strings.Contains(err.Error(), "upgrade repro") {
				t.Errorf("a newer schema: %v", err)
			}
		})
	}
}
