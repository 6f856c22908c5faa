package server

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/script"
)

const (
	awaitPoll = 100 * time.Millisecond
	// postsLimit is how long WorkOn waits for GitHub. What is left then stays queued.
	postsLimit = 5 * time.Minute
)

// WorkOn works until the runs have ended, here or elsewhere, and their comments are posted. It tells of each result in turn.
func (s *Server) WorkOn(ctx context.Context, runs []store.Run, tell func(store.Report, *script.Result)) error {
	var worker sync.WaitGroup
	defer worker.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	worker.Go(func() { s.Work(ctx) })

	for _, run := range runs {
		for run.State == store.Queued || run.State == store.Running {
			var err error
			pause(ctx, awaitPoll)
			if run, err = s.Store.Run(ctx, run.ID); err != nil {
				return err
			}
		}
		report, err := s.Store.Report(ctx, run.ReportID)
		if err != nil {
			return err
		}
		if run.Result != nil {
			tell(report, run.Result)
		}
	}
	for deadline := time.Now().Add(postsLimit); time.Now().Before(deadline); pause(ctx, awaitPoll) {
		jobs, err := s.Store.Jobs(ctx)
		if !slices.ContainsFunc(jobs, isBeingSaid) {
			return err
		}
	}
	return nil
}

func isBeingSaid(jobs store.Tally) bool {
	return (jobs.Kind == postJob{}.Kind() || jobs.Kind == noticeJob{}.Kind()) && (jobs.State == "available" || jobs.State == "running")
}
