package main

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/repro-project/repro/internal/server"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/webhook"
)

// rechecked is one issue after its replay.
type rechecked struct {
	Issue   string         `json:"issue"`
	Title   string         `json:"title"`
	Status  store.Status   `json:"status"`
	Verdict script.Verdict `json:"verdict"`
	Summary string         `json:"summary"`
}

func newRecheckCommand(a *app) *cobra.Command {
	var o serverFlags
	command := &cobra.Command{
		Use:   "recheck [OWNER/NAME...]",
		Short: "Replay the server's reproduced issues, and flag what is fixed or has come back",
		Long: `recheck replays each issue's stored script with no model, and updates the comments and labels that change.
It works with or without a running server. Exit status: 1 if a bug has come back, else 125 if a replay had no verdict, else 0.`,
		RunE: func(command *cobra.Command, repos []string) error {
			s, _, err := o.open(command.Context(), a, slog.LevelWarn)
			if err != nil {
				return err
			}
			defer func() { _ = s.Close() }()
			return a.recheck(command.Context(), s, repos)
		},
	}
	o.add(command.Flags())
	return command
}

func (a *app) recheck(ctx context.Context, s *server.Server, repos []string) error {
	if len(repos) == 0 {
		repos = slices.Sorted(maps.Keys(s.Config.Repositories))
	}
	if i := slices.IndexFunc(repos, func(repo string) bool { return s.Config.Repositories[strings.ToLower(repo)] == nil }); i >= 0 {
		return fmt.Errorf("%s is not in the configuration", repos[i])
	}
	var runs []store.Run
	for _, repo := range repos {
		queued, err := s.Recheck(ctx, strings.ToLower(repo))
		if err != nil {
			return err
		}
		runs = append(runs, queued...)
	}
	a.log.Plain(fmt.Sprintf("Issues to replay: %d", len(runs)))
	issues := []rechecked{}
	err := s.WorkOn(ctx, runs, func(report store.Report, result *script.Result) {
		issue := rechecked{fmt.Sprintf("%s#%d", report.Repo, report.Number), report.Title, report.Standing, result.Verdict, result.Summary}
		issues = append(issues, issue)
		line := fmt.Sprintf("%-10s  %s  %s", webhook.Heading(string(issue.Status)), issue.Issue, issue.Title)
		switch {
		case issue.Verdict == script.Inconclusive:
			line = fmt.Sprintf("No verdict  %s  %s", issue.Issue, issue.Summary)
			if a.status == 0 {
				a.status = statusOf[script.Inconclusive]
			}
		case issue.Status == store.CameBack:
			a.status = statusOf[script.Reproduced]
		}
		if !a.json {
			a.out.Plain(line)
		}
	})
	if err == nil {
		a.document = map[string]any{"issues": issues}
	}
	return err
}
