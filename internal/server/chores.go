package server

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/repro-project/repro/internal/queue"
	"github.com/repro-project/repro/internal/store"
)

const (
	day  = 24 * time.Hour
	tick = 20 * time.Second

	fetchEvery = 10 * time.Minute
)

// choreJob is periodic work: "prune", "fetch" for missed deliveries, or "recheck" of a repository.
type choreJob struct {
	Task string `json:"task"`
	Repo string `json:"repo,omitempty"`
}

func (choreJob) Kind() string { return "chore" }
func (choreJob) Lane() string { return laneEvents }

// keepTime queues each chore when it is due. The times are in the database, so neither restarts nor more workers shift them.
func (s *Server) keepTime(ctx context.Context) {
	for going := true; going; going = pause(ctx, tick) {
		s.sweepScratch()
		s.queueChores(ctx)
	}
}

func (s *Server) queueChores(ctx context.Context) {
	chores := map[choreJob]time.Duration{{Task: "prune"}: day}
	if s.GitHub != nil && s.GitHub.IsApp() {
		chores[choreJob{Task: "fetch"}] = fetchEvery
	}
	for name, settings := range s.Config.Repositories {
		if settings.Recheck.Every > 0 {
			chores[choreJob{Task: "recheck", Repo: name}] = time.Duration(settings.Recheck.Every)
		}
	}
	for chore, every := range chores {
		if err := s.queueIfDue(ctx, chore, every); err != nil && ctx.Err() == nil {
			s.log.Warn("a chore could not be queued", "task", chore.Task, "error", err)
		}
	}
}

func (s *Server) queueIfDue(ctx context.Context, chore choreJob, every time.Duration) error {
	name := chore.Task + " " + chore.Repo
	last, err := s.Store.Mark(ctx, name)
	if err != nil || time.Since(last) < every {
		return err
	}
	return s.Store.Atomically(ctx, func(tx *store.Store) error {
		if mine, err := tx.MoveMark(ctx, name, last, time.Now()); !mine {
			return err
		}
		return s.queue.Add(ctx, tx, chore)
	})
}

// sweepScratch removes what killed runs left on this machine.
func (s *Server) sweepScratch() {
	folders, _ := filepath.Glob(filepath.Join(s.Blobs.Dir, scratchPrefix+"*"))
	for _, folder := range folders {
		if info, err := os.Stat(folder); err == nil && time.Since(info.ModTime()) > day {
			_ = os.RemoveAll(folder) // the next sweep tries again
		}
	}
}

// CatchUp queues a search for the deliveries that were missed while the webhook was down. Only an App can list them.
func (s *Server) CatchUp(ctx context.Context) error {
	if !s.GitHub.IsApp() {
		return nil
	}
	return s.queue.Add(ctx, s.Store, choreJob{Task: "fetch"})
}

func (s *Server) handleChore(ctx context.Context, job choreJob, attempt queue.Attempt) error {
	switch job.Task {
	case "fetch":
		return s.fetchMissed(ctx)
	case "recheck":
		_, err := s.Recheck(ctx, job.Repo)
		return err
	default:
		return s.prune(ctx, attempt)
	}
}

func (s *Server) fetchMissed(ctx context.Context) error {
	const mark = "fetched"
	if !s.GitHub.IsApp() {
		return nil
	}
	since, err := s.Store.Mark(ctx, mark)
	if err != nil {
		return err
	}
	began := time.Now()
	// GitHub lists a delivery some minutes late at times, so each search overlaps the last.
	found, err := s.GitHub.FetchMissed(ctx, since.Add(-fetchEvery), s)
	if found > 0 {
		s.log.Info("fetched missed deliveries", "deliveries", found)
	}
	if err == nil {
		_, err = s.Store.MoveMark(ctx, mark, since, began)
	}
	return err
}

// Recheck queues a replay of each issue in a repository's backlog.
func (s *Server) Recheck(ctx context.Context, repo string) (runs []store.Run, err error) {
	err = s.Store.Atomically(ctx, func(tx *store.Store) error {
		runs, err = s.recheck(ctx, tx, repo)
		return err
	})
	return runs, err
}

func (s *Server) recheck(ctx context.Context, tx *store.Store, repo string) (runs []store.Run, err error) {
	settings := s.Config.Repositories[repo]
	if settings == nil {
		return nil, nil
	}
	if err := tx.Serialize(ctx, repo); err != nil {
		return nil, err
	}
	backlog, err := tx.Backlog(ctx, repo, settings.Disposable || settings.Reset != "", *settings.Recheck.Limit)
	if err != nil {
		return nil, err
	}
	for _, report := range backlog {
		run, err := s.replay(ctx, tx, report, store.Run{Origin: store.FromRecheck})
		if err != nil {
			return nil, err
		}
		runs = append(runs, run)
	}
	return runs, nil
}
