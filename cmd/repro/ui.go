package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/config"
	"github.com/repro-project/repro/internal/dashboard"
	"github.com/repro-project/repro/internal/history"
	"github.com/repro-project/repro/internal/server"
)

const importEvery = 500 * time.Millisecond

type uiOptions struct {
	listen string
	target targetFlags
	run    runFlags
	models modelFlags
}

func newUICommand(a *app) *cobra.Command {
	var o uiOptions
	command := &cobra.Command{
		Use:   "ui",
		Short: "Show this machine's runs in a dashboard, and start new ones",
		Long: `ui serves the dashboard and its API for the runs made on this machine, until Ctrl-C.
Its runs may have any target. The flags that describe one, and REPRO_USERNAME and REPRO_PASSWORD, apply only to --url.`,
		Example: "  repro ui\n  repro ui --url localhost:3000 --reset \"make seed\"",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return o.execute(command.Context(), a) },
	}
	flags := command.Flags()
	flags.StringVar(&o.listen, "listen", "", listenUsage)
	o.target.add(flags)
	o.models.add(flags)
	o.run.addRefine(flags)
	addTimeout(flags, &o.run.timeout)
	addChrome(flags, &o.run.chrome)
	o.run.maxSteps = repro.DefaultMaxSteps
	return command
}

const listenUsage = "the dashboard's `ADDRESS` (default " + dashboard.DefaultAddress + ", or the next free port)"

func (o *uiOptions) execute(ctx context.Context, a *app) error {
	a.questions = nil // the person is at the browser
	base, err := o.run.options(a)
	if err != nil {
		return err
	}
	if base.Models, err = o.models.resolve(ctx, a); err != nil {
		return err
	}
	base.Progress = nil
	engine, err := o.engine(ctx, a)
	if err != nil {
		return err
	}

	access := dashboard.AccessFromEnvironment()
	madeUp := access.Token == "" && access.Exposed(o.listen)
	if madeUp {
		access.Token = rand.Text()
	}
	listener, err := access.Listen(o.listen)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()

	local, err := config.Local()
	if err != nil {
		return err
	}
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	s, err := server.Open(ctx, local, log)
	if err != nil {
		return err
	}
	defer func() { _ = s.Close() }()
	s.Base, s.Grace = base, time.Second
	engine.drive(s)
	collect := func() {
		if err := history.In(local.Data).Import(ctx, s.Store); err != nil && ctx.Err() == nil {
			log.Warn("terminal runs could not be read", "error", err)
		}
	}
	collect()
	handler := dashboard.Mount(http.NewServeMux(), dashboard.Config{Store: s.Store, Blobs: s.Blobs, Engine: engine, Targets: engine.targets(), Access: access, Log: log})

	url := dashboard.URL(listener)
	a.log.Heading("The dashboard is served until Ctrl-C.")
	if madeUp {
		a.log.Plain(fmt.Sprintf("Others can reach it, so sign in with the token %s, or set your own in REPRO_UI_TOKEN.", access.Token))
	}
	if a.document = map[string]string{"url": url}; !a.json {
		a.out.Plain(url)
	}
	all, ctx := errgroup.WithContext(ctx)
	all.Go(func() error { return server.Serve(ctx, listener, handler) })
	all.Go(func() error {
		for {
			select {
			case <-ctx.Done():
				return nil
			case <-time.After(importEvery):
				collect()
			}
		}
	})
	s.Work(ctx)
	return all.Wait()
}

func (o *uiOptions) engine(ctx context.Context, a *app) (*localEngine, error) {
	var e localEngine
	if err := o.target.apply(ctx, a, &e.target); err != nil {
		return nil, err
	}
	if t := o.target; t.url == "" {
		if t.disposable || t.reset != "" || t.storageState != "" || len(t.allow)+len(t.headers) > 0 {
			return nil, errors.New("--reset, --disposable, --allow, --storage-state and --header describe one target: name it with --url")
		}
		return &e, nil
	}
	return &e, e.aim()
}
