package main

import (
	"context"
	"maps"
	"slices"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/config"
	"github.com/repro-project/repro/internal/dashboard"
	"github.com/repro-project/repro/internal/egress"
	"github.com/repro-project/repro/internal/server"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/script"
)

// localEngine is a server with no repositories, on which one target has the credentials and permissions of the command line.
// Whatever else is typed into the dashboard gets none.
type localEngine struct {
	*server.Server
	target repro.Options
	// origin recognises the target. It is nil when there is none.
	origin *egress.Policy
}

// aim checks the target.
func (e *localEngine) aim() error {
	url, err := repro.ParseURL(e.target.URL)
	if err == nil {
		e.target.URL = url.String()
		e.origin, err = egress.NewPolicy(e.target.URL, e.target.Allow)
	}
	return err
}

func (e *localEngine) targets() []dashboard.Target {
	if e.origin == nil {
		return nil
	}
	return []dashboard.Target{{URL: e.target.URL}}
}

func (e *localEngine) grant(o repro.Options) repro.Options {
	if t := e.target; e.origin != nil && e.origin.IsTarget(o.URL) {
		o.Reset, o.Disposable, o.Allow = t.Reset, t.Disposable, t.Allow
		o.Account, o.Headers, o.StorageState = t.Account, t.Headers, t.StorageState
	}
	return o
}

// drive makes the server's workers use the engine's options.
func (e *localEngine) drive(s *server.Server) {
	e.Server = s
	s.Engine.Run = func(ctx context.Context, report string, o repro.Options) (*script.Result, error) {
		return repro.Run(ctx, report, e.grant(o))
	}
	s.Engine.Replay = func(ctx context.Context, stored *script.Script, o repro.Options) (*script.Result, error) {
		return repro.Replay(ctx, stored, e.grant(o))
	}
}

// Options serves the plans and heals, which the dashboard does itself.
func (e *localEngine) Options(report store.Report, url string) (repro.Options, error) {
	options, err := e.Server.Options(report, url)
	return e.grant(options), err
}

// targetsOf lists a server's targets, by the names of their repositories.
func targetsOf(c *config.Config) (targets []dashboard.Target) {
	for _, name := range slices.Sorted(maps.Keys(c.Repositories)) {
		targets = append(targets, dashboard.Target{URL: c.Repositories[name].URL, Repo: name})
	}
	return targets
}
