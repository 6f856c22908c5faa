package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/sync/errgroup"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/config"
	"github.com/repro-project/repro/internal/dashboard"
	"github.com/repro-project/repro/internal/server"
	"github.com/repro-project/repro/webhook"
)

const maxBrowsers = 100

// serverFlags are for every command that works on the server's database.
type serverFlags struct {
	config   string
	browsers int
	run      runFlags
	models   modelFlags
}

func (f *serverFlags) add(flags *pflag.FlagSet) {
	flags.SortFlags = false
	flags.StringVarP(&f.config, "config", "c", "repro.yaml", "the configuration `FILE`")
	flags.IntVar(&f.browsers, "browsers", 1, "how many runs this process does at once")
	f.models.add(flags)
	f.run.addRefine(flags)
	addTimeout(flags, &f.run.timeout)
	addChrome(flags, &f.run.chrome)
	f.run.maxSteps = repro.DefaultMaxSteps
}

// open checks all that it can before it creates anything. Its log goes to standard error, as JSON lines.
func (f *serverFlags) open(ctx context.Context, a *app, level slog.Level) (*server.Server, *slog.Logger, error) {
	settings, err := config.Load(f.config)
	if err != nil {
		return nil, nil, err
	}
	github, err := connectGitHub(true)
	if err != nil {
		return nil, nil, err
	}
	if f.browsers < 0 || f.browsers > maxBrowsers {
		return nil, nil, fmt.Errorf("--browsers must be from 0 to %d", maxBrowsers)
	}
	base, err := f.run.options(a)
	if err == nil && f.browsers > 0 {
		base.Chrome, err = browser.Find(base.Chrome)
	}
	if err != nil {
		return nil, nil, err
	}
	a.questions = nil // a service asks nobody
	if base.Models, err = f.models.resolve(ctx, a); err != nil {
		return nil, nil, err
	}
	log := slog.New(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	s, err := server.Open(ctx, settings, log)
	if err != nil {
		return nil, nil, err
	}
	s.GitHub, s.Base, s.Browsers = github, base, f.browsers
	return s, log, nil
}

func connectGitHub(toWrite bool) (*webhook.GitHub, error) {
	credentials, err := config.GitHub()
	if err != nil {
		return nil, err
	}
	if toWrite && credentials.Token == "" && credentials.AppID == 0 {
		return nil, errors.New("no credentials for GitHub: set GITHUB_TOKEN, or REPRO_APP_ID and REPRO_APP_KEY_FILE")
	}
	return webhook.Connect(credentials)
}

type serveOptions struct {
	serverFlags
	listen, uiListen string
}

func newServeCommand(a *app) *cobra.Command {
	var o serveOptions
	command := &cobra.Command{
		Use:   "serve",
		Short: "Reproduce GitHub issues as they arrive, and check their fixes",
		Long: `serve takes GitHub's deliveries at /webhook, runs the reports, and keeps one comment on each issue.
It needs REPRO_WEBHOOK_SECRET, GITHUB_TOKEN (or an App's REPRO_APP_ID and REPRO_APP_KEY_FILE), and a file such as:

  repositories:
    owner/name:
      url: https://staging.example.com`,
		Example: "  repro serve --config repro.yaml --listen :8080",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return o.execute(command.Context(), a) },
	}
	flags := command.Flags()
	flags.StringVar(&o.listen, "listen", "127.0.0.1:8080", "the `ADDRESS` for /webhook and /healthz")
	flags.StringVar(&o.uiListen, "ui-listen", "", listenUsage+"; it also has /metrics")
	o.add(flags)
	return command
}

func (o *serveOptions) execute(ctx context.Context, a *app) error {
	secret := os.Getenv("REPRO_WEBHOOK_SECRET")
	if secret == "" {
		return errors.New("set REPRO_WEBHOOK_SECRET to the webhook's secret: without one, anyone could send events")
	}
	s, log, err := o.open(ctx, a, slog.LevelInfo)
	if err != nil {
		return err
	}
	defer func() { _ = s.Close() }()
	public, err := s.Public(secret)
	if err != nil {
		return err
	}
	access, private := dashboard.AccessFromEnvironment(), http.NewServeMux()
	private.HandleFunc("GET /metrics", s.Metrics)
	ui := dashboard.Mount(private, dashboard.Config{Store: s.Store, Blobs: s.Blobs, Engine: s, Targets: targetsOf(s.Config), Access: access, Log: log})

	publicListener, err := net.Listen("tcp", o.listen)
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	uiListener, err := access.Listen(o.uiListen)
	if err != nil {
		return fmt.Errorf("--ui-listen: %w", err)
	}
	log.Info("listening", "webhook", "http://"+publicListener.Addr().String()+"/webhook", "ui", dashboard.URL(uiListener))

	all, ctx := errgroup.WithContext(ctx)
	all.Go(func() error { return server.Serve(ctx, publicListener, public) })
	all.Go(func() error { return server.Serve(ctx, uiListener, ui) })
	all.Go(func() error { return s.CatchUp(context.WithoutCancel(ctx)) })
	s.Work(ctx)
	defer log.Info("stopped")
	return all.Wait()
}

func newWorkerCommand(a *app) *cobra.Command {
	var o serverFlags
	command := &cobra.Command{
		Use:     "worker",
		Short:   "Do the work of a server, from its database",
		Example: "  repro worker --config repro.yaml --browsers 2",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			s, log, err := o.open(command.Context(), a, slog.LevelInfo)
			if err != nil {
				return err
			}
			log.Info("working", "browsers", s.Browsers)
			s.Work(command.Context())
			log.Info("stopped")
			return s.Close()
		},
	}
	o.add(command.Flags())
	return command
}
