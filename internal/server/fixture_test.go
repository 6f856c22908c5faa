package server

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/config"
	"github.com/repro-project/repro/internal/githubtest"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/internal/store/storetest"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/webhook"
)

const (
	maintainer = githubtest.Maintainer
	stranger   = "stranger"
	// Nothing connects to these: the engine is a stand-in.
	target  = "http://localhost:3000"
	preview = "http://localhost:4007"
	branch  = "repro-evidence"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// service is a server on a real database, between stand-ins for GitHub and for the browser.
type service struct {
	*testing.T
	*Server
	hub *githubtest.Server

	mu sync.Mutex
	// fixed lists the URLs where no bug shows.
	fixed []string
	// reports are the texts that were run, and replays the URLs that scripts were played on.
	reports, replays []string
}

// newService adds settings to the minimal configuration: indented by four for the repository, or not at all.
func newService(t *testing.T, dialect store.Dialect, settings string) *service {
	file := filepath.Join(t.TempDir(), "repro.yaml")
	text := fmt.Sprintf("data: data\ndatabase: %q\nrepositories:\n  %s:\n    url: %s\n%s", storetest.Address(t, dialect), githubtest.Repo, target, settings)
	must(0, os.WriteFile(file, []byte(text), 0o600))
	s := &service{T: t, hub: githubtest.New(t)}
	s.Server = must(Open(t.Context(), must(config.Load(file)), slog.New(slog.NewTextHandler(t.Output(), nil))))
	t.Cleanup(func() { _ = s.Close() })
	s.GitHub = must(webhook.Connect(webhook.Credentials{API: s.hub.URL, Token: githubtest.Token}))
	s.Engine = Engine{s.run, s.play}
	return s
}

// onSQLite is for the tests that are not about the database.
func onSQLite(t *testing.T, settings string) *service {
	t.Parallel()
	return newService(t, store.SQLite, settings)
}

func onEach(t *testing.T, settings string, test func(*service)) {
	t.Parallel()
	for _, dialect := range storetest.Dialects {
		t.Run(string(dialect), func(t *testing.T) {
			t.Parallel()
			test(newService(t, dialect, settings))
		})
	}
}

// run reproduces a report that has the word "Export", and observes its last line. Of any other it asks a question.
func (s *service) run(_ context.Context, report string, options repro.Options) (*script.Result, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reports = append(s.reports, report)
	if !strings.Contains(report, "Export") {
		return &script.Result{Verdict: script.Inconclusive, Reason: script.NeedsInfo, Question: "Which button?"}, nil
	}
	return s.observe(report[strings.LastIndex(report, "\n")+1:], options), nil
}

func (s *service) play(_ context.Context, stored *script.Script, options repro.Options) (*script.Result, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.replays = append(s.replays, options.URL)
	return s.observe(stored.Title, options), nil
}

func (s *service) observe(failure string, options repro.Options) *script.Result {
	for _, name := range []string{"preview.gif", "video.mp4", "console.log", "repro.spec.ts", "network.har"} {
		must(0, os.WriteFile(filepath.Join(options.Out, name), []byte("all of "+name), 0o600))
	}
	const check = `{"property": "requests", "bad": {"op": "more_than", "value": "1"}, "when": "settled", "onset": "appears", "trigger_step": 1}`
	stored := must(script.Parse(fmt.Appendf(nil, `{"version": 1, "title": %q, "url": %q, "steps": [{"action": "reload"}], "check": %s}`, failure, target, check)))
	result := &script.Result{Verdict: script.Reproduced, Rate: script.Rate{Shown: 2, Runs: 2}, Finding: &script.Finding{Observed: failure}, Script: stored}
	if slices.Contains(s.fixed, options.URL) {
		result.Verdict = script.NotReproduced
	}
	return result
}

func (s *service) receive(deliveries ...githubtest.Delivery) {
	s.Helper()
	for _, d := range deliveries {
		answer := httptest.NewRecorder()
		if must(s.Public(githubtest.Secret)).ServeHTTP(answer, d.Request("/webhook")); answer.Code >= http.StatusMultipleChoices {
			s.Fatalf("status %d: %s", answer.Code, answer.Body)
		}
	}
}

// send delivers, and works until only jobs with a long wait are left. No worker runs between two calls.
func (s *service) send(deliveries ...githubtest.Delivery) {
	s.Helper()
	s.receive(deliveries...)
	var worker sync.WaitGroup
	defer worker.Wait()
	ctx, stop := context.WithTimeout(s.Context(), 2*time.Minute)
	defer stop()
	worker.Go(func() { s.Work(ctx) })
	for slices.ContainsFunc(must(s.Store.Jobs(s.Context())), func(jobs store.Tally) bool { return jobs.State != "scheduled" }) {
		if !pause(ctx, 20*time.Millisecond) {
			s.Fatalf("jobs are left: %v", must(s.Store.Jobs(s.Context())))
		}
	}
}

// shows requires one comment on the issue, with those parts, and one label. It returns the comment.
func (s *service) shows(number int, status string, parts ...string) string {
	s.Helper()
	posted, labels := s.hub.Posted(number), slices.DeleteFunc(s.hub.Labels(number), func(label string) bool { return label == "repro" })
	if len(posted) != 1 || !slices.Equal(labels, []string{"repro: " + strings.ToLower(status)}) {
		s.Fatalf("#%d has the labels %q and the comments %q", number, labels, posted)
	}
	for _, part := range append(parts, "### "+status) {
		if !strings.Contains(posted[0], part) {
			s.Errorf("%q is not in the comment on #%d:\n%s", part, number, posted[0])
		}
	}
	return posted[0]
}

func (s *service) ran(reports, replays int) {
	s.Helper()
	if len(s.reports) != reports || len(s.replays) != replays {
		s.Fatalf("want %d reports and %d replays, got %q and %q", reports, replays, s.reports, s.replays)
	}
}
