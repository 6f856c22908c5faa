package repro

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/repro-project/repro/script"
)

// DefaultStartTimeout is what a zero App.Timeout stands for.
const DefaultStartTimeout = 2 * time.Minute

// App says how to run the app under test.
type App struct {
	// Start is a shell command that builds and serves it. It may keep running: all that it started is ended afterwards.
	Start string
	// Stop is a shell command for an app that outlives that, such as one in a container.
	Stop string
	// Timeout is how long the app may take to answer.
	Timeout time.Duration
}

// StartAndReplay starts the app, replays a script on it as Replay does, and stops it. An app that does not come up
// gives an inconclusive result. What the commands print goes to start.log in options.Out, which must be set.
func StartAndReplay(ctx context.Context, app App, stored *script.Script, options Options) (result *script.Result, err error) {
	target, err := ParseURL(cmp.Or(options.URL, stored.URL))
	if err != nil {
		return nil, err
	}
	// An app that is left over from another build would give its verdict to this one.
	const lingers = 5 * time.Second
	if !await(ctx, lingers, func() bool { return statusAt(ctx, target.String()) == 0 }) {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("something already answers at %s: stop it, or give --stop if --start leaves the app running", target.Host))
	}
	if err := os.MkdirAll(options.Out, 0o777); err != nil {
		return nil, err
	}
	log, err := os.Create(filepath.Join(options.Out, "start.log"))
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }()

	lasting := context.WithoutCancel(ctx)
	start := shell(lasting, app.Start)
	start.Stdout, start.Stderr = log, log
	if err := start.Start(); err != nil {
		return nil, fmt.Errorf("--start: %w", err)
	}
	ended, failed := make(chan struct{}), make(chan error, 1)
	go func() {
		defer close(ended)
		if err := start.Wait(); err != nil {
			failed <- err
		}
	}()
	defer func() {
		if app.Stop != "" {
			stop := shell(lasting, app.Stop)
			stop.Stdout, stop.Stderr = log, log
			_ = stop.Run() // it may find nothing to stop, and an app that is left over is noticed at the next start
		}
		_ = start.Cancel()
		<-ended
	}()

	up := await(ctx, cmp.Or(app.Timeout, DefaultStartTimeout), func() bool {
		status := statusAt(ctx, target.String())
		return len(failed) > 0 || status > 0 && status < http.StatusBadGateway
	})
	why := errors.New("the app did not answer in time")
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case len(failed) > 0:
		why = fmt.Errorf("the --start command failed (%w)", <-failed)
	case up:
		return Replay(ctx, stored, options)
	}
	return &script.Result{Verdict: script.Inconclusive, Reason: script.AppUnreachable, Summary: fmt.Sprintf("No verdict: %v; see %s.", why, log.Name())}, nil
}

// statusAt gives the status with which a URL answers, or zero if it does not.
func statusAt(ctx context.Context, url string) int {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return 0
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return 0
	}
	_ = response.Body.Close()
	return response.StatusCode
}

func await(ctx context.Context, limit time.Duration, done func() bool) bool {
	for deadline := time.Now().Add(limit); !done(); time.Sleep(lockPoll) {
		if ctx.Err() != nil || time.Now().After(deadline) {
			return false
		}
	}
	return ctx.Err() == nil
}
