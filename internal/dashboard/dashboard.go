// Package dashboard serves the triage pages and their JSON API. The pages only read: every change goes through the API.
package dashboard

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/blob"
	"github.com/repro-project/repro/internal/store"
)

// Engine performs runs.
type Engine interface {
	// Options says how a report runs on a URL. An error means that it may not.
	Options(report store.Report, url string) (repro.Options, error)
	// Enqueue stores a run and has it performed.
	Enqueue(ctx context.Context, run store.Run) (store.Run, error)
}

// Target is an app that the dashboard offers to run on.
type Target struct {
	URL  string `json:"url"`
	Repo string `json:"repo,omitempty" doc:"The repository whose settings a run on it uses."`
}

// Config is what a dashboard is made of.
type Config struct {
	Store   *store.Store
	Blobs   blob.Store
	Engine  Engine
	Targets []Target
	Access  Access
	Log     *slog.Logger
}

// mostErrands bounds the plans and heals under way. They are done while their request waits, outside the queue.
const mostErrands = 2

type dashboard struct {
	Config
	errands chan struct{}
}

// Mount adds the dashboard to mux, and returns the handler to serve: mux behind the checks of config.Access.
func Mount(mux *http.ServeMux, config Config) http.Handler {
	d := &dashboard{Config: config, errands: make(chan struct{}, mostErrands)}
	d.routeAPI(mux)
	d.routePages(mux)
	return d.guard(mux)
}
