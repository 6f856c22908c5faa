package server

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/repro-project/repro/internal/config"
	"github.com/repro-project/repro/internal/queue"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/webhook"
)

const (
	quotaWindow = 24 * time.Hour
	quotaWait   = 30 * time.Minute
)

// eventJob decides on one delivery. Event is JSON kept as bytes, since PostgreSQL refuses some text within JSON.
type eventJob struct {
	Delivery string `json:"delivery"`
	Event    []byte `json:"event"`
}

func (eventJob) Kind() string { return "event" }
func (eventJob) Lane() string { return laneEvents }

func (s *Server) handleEvent(ctx context.Context, job eventJob, _ queue.Attempt) error {
	o := obedience{Server: s}
	if err := json.Unmarshal(job.Event, &o.event); err != nil {
		return err
	}
	o.issue = store.Issue{Repo: o.event.Repo(), Number: o.event.Issue.Number}
	if o.settings = s.Config.Repositories[o.issue.Repo]; o.settings == nil {
		return nil
	}
	repo, err := s.GitHub.Repo(ctx, o.issue.Repo)
	if err != nil {
		return err
	}
	if o.Order, err = repo.Decide(ctx, &o.event, o.settings.Policy()); err != nil {
		return err
	}
	if o.Task != webhook.Nothing {
		s.obeying.Lock()
		defer s.obeying.Unlock()
		err = s.Store.Atomically(ctx, func(tx *store.Store) error {
			if first, err := tx.ObeyDelivery(ctx, job.Delivery); !first {
				return err
			}
			if err := tx.Serialize(ctx, o.issue.Repo); err != nil {
				return err
			}
			return o.obey(ctx, tx)
		})
	}
	s.log.Info("event", "delivery", job.Delivery, "event", o.event.Name+"."+o.event.Action, "repo", o.issue.Repo, "issue", o.issue.Number,
		"task", o.Task, "why_not", o.Why)
	return err
}

// obedience is one order being carried out. It sets Why when it finds that there is nothing to do after all.
type obedience struct {
	*Server
	webhook.Order
	event    webhook.Event
	issue    store.Issue
	settings *config.Repository
}

func (o *obedience) obey(ctx context.Context, tx *store.Store) error {
	switch o.Task {
	case webhook.Recheck:
		_, err := o.recheck(ctx, tx, o.issue.Repo)
		return err
	case webhook.Shelve, webhook.Unshelve:
		return tx.Shelve(ctx, o.issue, o.Task == webhook.Shelve)
	}
	report, err := tx.ReportOf(ctx, o.issue.Repo, o.issue.Number)
	switch {
	case err != nil && !errors.Is(err, store.ErrNotFound):
		return err
	case o.Task == webhook.Verify:
		return o.verify(ctx, tx, report)
	default:
		return o.try(ctx, tx, report)
	}
}

func (o *obedience) try(ctx context.Context, tx *store.Store, report store.Report) error {
	if !o.Asked && o.Text == report.Text && report.Status != store.Inconclusive && report.Status != store.Cancelled {
		// The text may have been changed and changed back, so an event from in between must not run later.
		o.Why = "this text was already tried"
		_, err := tx.AdvanceText(ctx, o.issue, o.event.Time())
		return err
	}
	actor := o.event.Sender.Login
	total, own, err := tx.Tries(ctx, o.issue.Repo, actor, time.Now().Add(-quotaWindow))
	switch {
	case err != nil:
		return err
	case o.Stranger && own >= *o.settings.Quota.Author:
		o.Why = "the author's quota is used up"
		return nil
	case total >= *o.settings.Quota.Repository:
		o.Why = "the repository's quota is used up, so the try waits"
		return queue.Later(quotaWait)
	}
	if latest, err := tx.AdvanceText(ctx, o.issue, o.event.Time()); !latest {
		o.Why = "a later text was already tried"
		return err
	}
	issue := o.event.Issue
	report, err = tx.AddReport(ctx, store.Report{
		Repo: o.issue.Repo, Number: issue.Number, Author: issue.User.Login, Title: issue.Title, Text: o.Text, URL: o.settings.URL,
	})
	if err != nil {
		return err
	}
	waiting, err := tx.Waiting(ctx, report.ID)
	if err != nil {
		return err
	}
	for _, run := range waiting {
		if run.Kind == store.Discover && run.Origin == store.FromGitHub {
			if err := tx.CancelRun(ctx, run.ID); err != nil {
				return err
			}
		}
	}
	_, err = o.enqueue(ctx, tx, store.Run{ReportID: report.ID, Kind: store.Discover, Origin: store.FromGitHub, Actor: actor})
	return err
}

func (o *obedience) verify(ctx context.Context, tx *store.Store, report store.Report) error {
	if !report.Standing.HasShown() {
		o.Why = "the bug has not been reproduced, so there is no script to replay. Comment /repro to try it"
	} else {
		_, err := o.replay(ctx, tx, report, store.Run{Origin: store.FromGitHub, Actor: o.event.Sender.Login, URL: o.URL})
		if !errors.Is(err, config.ErrNotAllowed) {
			return err
		}
		o.Why = err.Error()
	}
	return o.queue.Add(ctx, tx, postJob{Issue: o.issue, Notice: "Nothing was verified: " + o.Why + "."})
}
