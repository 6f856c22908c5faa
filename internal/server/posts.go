package server

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/repro-project/repro/internal/config"
	"github.com/repro-project/repro/internal/notify"
	"github.com/repro-project/repro/internal/queue"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/webhook"
)

// uploadAttempts is how often the files may hold a comment up.
const uploadAttempts = 5

// postJob makes an issue's comment and label show what the store holds now, so any number of them end the same way.
type postJob struct {
	store.Issue
	Notice   string `json:"notice,omitempty"`
	OnlyEdit bool   `json:"only_edit,omitempty"`
}

func (postJob) Kind() string         { return "post" }
func (postJob) Lane() string         { return lanePosts }
func (j postJob) InBackground() bool { return j.OnlyEdit }

// shelfLock is held to write a repository's comments or its evidence branch.
func shelfLock(settings *config.Repository) string { return "posts " + settings.Evidence.Repository }

func (s *Server) handlePost(ctx context.Context, job postJob, attempt queue.Attempt) error {
	settings := s.Config.Repositories[job.Repo]
	if settings == nil {
		return nil
	}
	repo, err := s.GitHub.Repo(ctx, job.Repo)
	if err != nil {
		return err
	}
	p := posting{Server: s, postJob: job, repo: repo, settings: settings, attempt: attempt.Number}
	return attempt.Holding(ctx, shelfLock(settings), func() error { return p.post(ctx) })
}

type posting struct {
	*Server
	postJob
	repo     *webhook.Repo
	settings *config.Repository
	attempt  int
}

func (p posting) post(ctx context.Context) error {
	report, err := p.Store.ReportOf(ctx, p.Repo, p.Number)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	state, err := p.Store.IssueState(ctx, p.Issue)
	if err != nil {
		return err
	}
	view := webhook.View{Status: string(report.Standing), Notice: p.Notice}
	if report.RunID != 0 {
		if err := p.describe(ctx, report, &view); err != nil {
			return err
		}
	}
	comment, err := p.repo.Post(ctx, p.Number, view, state.CommentID, p.OnlyEdit)
	if err != nil || comment.ID == 0 {
		return err
	}
	p.log.Info("comment", "repo", p.Repo, "issue", p.Number, "status", view.Status, "url", comment.Page)
	err = p.Store.Atomically(ctx, func(tx *store.Store) error {
		if report.Standing != state.Announced {
			if err := p.announce(ctx, tx, report, comment); err != nil {
				return err
			}
		}
		return tx.SetIssueState(ctx, p.Issue, store.IssueState{CommentID: comment.ID, Announced: report.Standing})
	})
	if err != nil || view.Status == "" || p.OnlyEdit {
		return err
	}
	if err = p.repo.SetStatus(ctx, p.Number, p.settings.Labels, view.Status); webhook.Refused(err) {
		p.log.Warn("the label was refused", "repo", p.Repo, "issue", p.Number, "error", err)
		return nil
	}
	return err
}

// describe fills the view in from the run that the report rests on.
func (p posting) describe(ctx context.Context, report store.Report, view *webhook.View) error {
	run, err := p.Store.Run(ctx, report.RunID)
	if err != nil {
		return err
	}
	view.Result = run.Result
	latest, err := p.Store.LatestRun(ctx, report)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	if latest.ID > run.ID {
		view.Later = &webhook.Later{Result: latest.Result, Replay: latest.Kind == store.Replay, Time: latest.Finished}
		if latest.URL != report.URL {
			view.Later.URL = latest.URL
		}
	}
	if view.Duplicates, err = duplicatesOf(ctx, p.Store, report); err != nil {
		return err
	}
	view.Evidence, err = p.gather(ctx, report, run)
	return err
}

// gather publishes a run's files, once.
func (p posting) gather(ctx context.Context, report store.Report, run store.Run) (e webhook.Evidence, err error) {
	// The configuration may have lost the run's address or its account since.
	options, unknown := p.Options(report, run.URL)
	sensitive := unknown != nil || strings.Contains(report.Script, `"secret":`) || options.Sensitive(ctx)
	files := webhook.Files{
		Read:      func(name string) ([]byte, error) { return p.Blobs.Read(ctx, run.Evidence, name) },
		Sensitive: sensitive && !p.settings.Evidence.PublishSensitive,
		HAR:       p.settings.Evidence.HAR,
	}
	if run.Evidence != "" {
		// The random part keeps a link in a public bucket from being guessed.
		folder := webhook.Folder(p.Number, strings.ToLower(rand.Text()))
		if files.Folder, err = p.Store.ReserveUpload(ctx, run.ID, folder, &files.Earlier); err != nil {
			return e, err
		}
		if files.Shelf, err = p.shelf(ctx, p.settings); err != nil {
			return e, err
		}
	}
	e, err = p.repo.Gather(ctx, files)
	if webhook.MayGoWithoutFiles(err, p.attempt >= uploadAttempts) {
		p.log.Warn("the comment goes without its files", "repo", p.Repo, "issue", p.Number, "error", err)
		return e, nil
	}
	if err == nil && e.Links != nil && files.Earlier == nil {
		err = p.Store.SetUploaded(ctx, run.ID, e.Published)
	}
	return e, err
}

// noticeJob tells one chat.
type noticeJob struct {
	Channel int    `json:"channel"`
	Text    string `json:"text"`
}

func (noticeJob) Kind() string { return "notification" }
func (noticeJob) Lane() string { return laneEvents }

func (p posting) announce(ctx context.Context, tx *store.Store, report store.Report, comment webhook.Comment) error {
	status := string(report.Standing)
	text := fmt.Sprintf("%s: %s#%d %s\n%s", webhook.Heading(status), p.Repo, p.Number, report.Title, comment.Page)
	for i, channel := range p.Config.Notify {
		if len(channel.On) == 0 || slices.Contains(channel.On, status) {
			if err := p.queue.Add(ctx, tx, noticeJob{Channel: i, Text: text}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Server) handleNotice(ctx context.Context, job noticeJob, _ queue.Attempt) error {
	if job.Channel >= len(s.Config.Notify) {
		return nil
	}
	channel := s.Config.Notify[job.Channel]
	return notify.Channel{Kind: channel.Kind, URL: string(channel.URL), Secret: string(channel.Secret)}.Send(ctx, job.Text)
}
