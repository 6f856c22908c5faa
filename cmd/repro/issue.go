package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/config"
	"github.com/repro-project/repro/internal/evidence"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/webhook"
)

// githubAttempts, with doubling waits, outlasts half a minute of 5xx answers.
const githubAttempts = 6

// issueReference is owner/name#123, or the address of the issue's page.
var issueReference = regexp.MustCompile(`^(?:https?://[^/]+/)?([^/#]+/[^/#]+)(?:#|/issues/)(\d{1,9})/?(?:[#?].*)?$`)

// issueFlags take the report from a GitHub issue, and give the result back to it.
type issueFlags struct {
	reference, event, trigger string
	comment, publishSensitive bool

	repo   *webhook.Repo
	number int
}

func (f *issueFlags) add(flags *pflag.FlagSet) {
	flags.StringVar(&f.reference, "issue", "", "read the report from the GitHub issue `OWNER/NAME#NUMBER` (GITHUB_TOKEN, GITHUB_API_URL)")
	flags.BoolVar(&f.comment, "comment", false, "post the result on that issue, with its evidence and a label")
	flags.BoolVar(&f.publishSensitive, "publish-sensitive", false, "post all the evidence in a public repository, even of a signed-in or private run")
	flags.StringVar(&f.event, "event", "", "run only if the webhook payload in `FILE` asks for it, and run its text (for workflows)")
	flags.StringVar(&f.trigger, "trigger", string(webhook.Maintainers), "`WHOSE` issues an --event runs unasked: maintainers, anyone or manual")
}

// check finds the mistakes in the flags, given whether the report also comes from somewhere else.
func (f *issueFlags) check(hasText bool) error {
	switch {
	case f.reference == "" && (f.comment || f.publishSensitive || f.event != ""):
		return errors.New("--comment, --publish-sensitive and --event need --issue")
	case f.reference != "" && hasText:
		return errors.New("give the report with --issue or as text, not both")
	case !slices.Contains(webhook.Triggers, webhook.Trigger(f.trigger)):
		return errors.New("--trigger must be maintainers, anyone or manual")
	default:
		return nil
	}
}

// read returns the issue's report. When an event asks for no run, it says why and returns none.
func (f *issueFlags) read(ctx context.Context, a *app) (string, error) {
	order, err := f.order(ctx, a)
	if err != nil {
		return "", err
	}
	if order.Task != webhook.Try {
		a.log.Plain("Nothing to do: " + order.Why + ".")
		a.document = map[string]string{"skipped": order.Why}
	}
	return order.Text, nil
}

// order returns the one to follow: a try, unless an event says otherwise.
func (f *issueFlags) order(ctx context.Context, a *app) (order webhook.Order, err error) {
	parts := issueReference.FindStringSubmatch(strings.TrimSpace(f.reference))
	if parts == nil || !config.RepositoryName.MatchString(parts[1]) {
		return order, fmt.Errorf("--issue must look like owner/name#123, not %q", f.reference)
	}
	f.number, _ = strconv.Atoi(parts[2])
	var event *webhook.Event
	if f.event != "" {
		if event, err = readFile(ctx, a, f.event, webhook.ParseIssueEvent); event == nil {
			return webhook.Order{Why: "repro does not act on this event"}, err
		}
		if !strings.EqualFold(event.Repo(), parts[1]) || event.Issue.Number != f.number {
			return order, fmt.Errorf("%s is not an event of %s", f.event, f.reference)
		}
	}
	github, err := connectGitHub(f.comment || event != nil)
	if err != nil {
		return order, err
	}
	err = a.patiently(ctx, func(bool) (err error) {
		if f.repo, err = github.Repo(ctx, parts[1]); err != nil {
			return err
		}
		if event != nil {
			order, err = f.repo.Decide(ctx, event, webhook.Policy{Trigger: webhook.Trigger(f.trigger)})
			return err
		}
		order.Task = webhook.Try
		order.Text, err = f.repo.Report(ctx, f.number)
		return err
	})
	if err != nil {
		return order, fmt.Errorf("read %s (a private repository needs GITHUB_TOKEN): %w", f.reference, err)
	}
	if order.Task != webhook.Try && order.Why == "" {
		order.Why = fmt.Sprintf("to %s takes the history that only repro serve keeps", order.Task)
	}
	return order, nil
}

// post comments on the issue with the run that has just ended.
func (f *issueFlags) post(ctx context.Context, a *app, options repro.Options) error {
	view := webhook.View{Status: string(store.StandingOf(a.result)), Result: a.result}
	files := webhook.Files{
		Read:      func(name string) ([]byte, error) { return evidence.ReadWritten(a.result.Out, name) },
		Sensitive: !f.publishSensitive && options.Sensitive(ctx),
		Shelf:     f.repo.Branch(""),
		Folder:    webhook.Folder(f.number, strings.ToLower(rand.Text())),
	}
	var comment webhook.Comment
	gather := func(last bool) (err error) {
		view.Evidence, err = f.repo.Gather(ctx, files)
		if webhook.MayGoWithoutFiles(err, last) {
			a.log.Error(err)
			return nil
		}
		return err
	}
	post := func(bool) (err error) {
		comment, err = f.repo.Post(ctx, f.number, view, 0, false)
		return err
	}
	for _, step := range []func(bool) error{gather, post} {
		if err := a.patiently(ctx, step); err != nil {
			return fmt.Errorf("comment on %s: %w", f.reference, err)
		}
	}
	a.log.Plain("Commented: " + comment.Page)
	// Someone who may comment may still lack the right to label.
	if err := a.patiently(ctx, func(bool) error { return f.repo.SetStatus(ctx, f.number, webhook.Labels{}, view.Status) }); err != nil {
		a.log.Error(fmt.Errorf("label %s: %w", f.reference, err))
	}
	return nil
}

// patiently repeats a request to GitHub through rate limits and, for a while, through 5xx answers.
func (a *app) patiently(ctx context.Context, request func(last bool) error) error {
	for attempt := 1; ; {
		err := request(attempt == githubAttempts)
		wait, limited := webhook.RateLimited(err)
		if !limited {
			if err == nil || webhook.Refused(err) || attempt == githubAttempts || ctx.Err() != nil {
				return err
			}
			wait = time.Second << (attempt - 1)
			attempt++
		}
		a.log.Plain(fmt.Sprintf("Trying again in %s: %v", wait.Round(time.Second), err))
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wait):
		}
	}
}
