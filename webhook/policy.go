package webhook

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
)

// Trigger says whose issues are tried without a maintainer's word.
type Trigger string

// The triggers. The zero value is Maintainers: people with triage rights or more.
const (
	Maintainers Trigger = "maintainers"
	Anyone      Trigger = "anyone"
	Manual      Trigger = "manual"
)

// Triggers lists them all.
var Triggers = []Trigger{Maintainers, Anyone, Manual}

// Labels are the labels that repro heeds and sets.
type Labels struct {
	// Trigger approves an issue when a maintainer adds it. Empty means "repro".
	Trigger string
	// Prefix starts each status label. Empty means "repro: ".
	Prefix string
	// Require, if set, keeps an issue from being tried unasked unless it has one of these.
	Require []string
}

// Policy says what starts a run in one repository.
type Policy struct {
	Trigger Trigger
	Labels  Labels
	// Environments are those whose deployments replay the backlog. Empty means all but the transient ones.
	Environments []string
}

// Task is what an event asks for.
type Task string

// The tasks. Shelve takes an issue out of the backlog, and Unshelve puts it back.
const (
	Nothing  Task = ""
	Try      Task = "try"
	Verify   Task = "verify"
	Recheck  Task = "recheck"
	Shelve   Task = "shelve"
	Unshelve Task = "unshelve"
)

// Order is the decision on an event.
type Order struct {
	Task Task
	// Why says why there is Nothing to do.
	Why string
	// Text is the report to Try, as it stood when it was approved.
	Text string
	// URL is where to Verify, as the comment gave it. The caller must check it. Empty means the target.
	URL string
	// Asked marks a Try by command, which runs even when the text is the same as last time.
	Asked bool
	// Stranger marks a Try that nobody with triage rights wrote or approved.
	Stranger bool
}

// recent is how long after its opening an issue may still be waiting for its first comment.
const recent = 24 * time.Hour

func nothing(why string) (Order, error) { return Order{Why: why}, nil }

// Decide applies the policy to an event of this repository. It changes nothing.
func (r *Repo) Decide(ctx context.Context, e *Event, policy Policy) (Order, error) {
	d := decision{Repo: r, Event: e, policy: policy}
	switch {
	case e.Name == "deployment_status":
		if len(policy.Environments) == 0 && !e.Deployment.Transient || containsFold(policy.Environments, e.Deployment.Environment) {
			return Order{Task: Recheck}, nil
		}
		return nothing("the environment is not rechecked")
	case e.Name == "issue_comment":
		return d.commented(ctx)
	case e.Action == "opened":
		return d.unasked(ctx)
	case e.Action == "edited":
		return d.edited(ctx)
	case e.Action == "labeled":
		return d.labeled(ctx)
	case e.Action == "reopened":
		return Order{Task: Unshelve}, nil
	case e.Action == "closed" && cmp.Or(e.Issue.StateReason, "completed") == "completed":
		return nothing("a fixed bug stays in the backlog, since it can come back")
	default:
		return Order{Task: Shelve}, nil
	}
}

type decision struct {
	*Repo
	*Event
	policy Policy
}

// unasked orders a try if the policy admits the reporter's own words.
func (d decision) unasked(ctx context.Context) (Order, error) {
	issue, required := d.Issue, d.policy.Labels.Require
	switch {
	case d.policy.Trigger == Manual:
		return nothing("the trigger policy is manual")
	case issue.User.isBot():
		return nothing("a bot wrote the issue")
	case issue.State == "closed":
		return nothing("the issue is closed")
	case len(required) > 0 && !slices.ContainsFunc(issue.Labels, func(l Label) bool { return containsFold(required, l.Name) }):
		return nothing("the issue has none of the required labels")
	}
	trusted, err := d.mayTriage(ctx, issue.User)
	if err != nil {
		return Order{}, err
	}
	if !trusted && d.policy.Trigger != Anyone {
		return nothing("a stranger's text waits for a maintainer's label or /repro")
	}
	return d.try(ctx, Order{Stranger: !trusted})
}

// try completes an order with the text that the event shows.
func (d decision) try(ctx context.Context, order Order) (Order, error) {
	var t thread
	if d.Action != "opened" {
		var err error
		if t, err = d.thread(ctx, d.Issue.Number); err != nil {
			return Order{}, err
		}
	}
	order.Task, order.Text = Try, reportText(d.Issue, t.answers(d.Event))
	return order, nil
}

// ifMaintainer goes on only when the event's sender has triage rights.
func (d decision) ifMaintainer(ctx context.Context, then func() (Order, error)) (Order, error) {
	if trusted, err := d.mayTriage(ctx, d.Sender); err != nil || !trusted {
		return Order{Why: "the sender has no triage rights"}, err
	}
	return then()
}

func (d decision) labeled(ctx context.Context) (Order, error) {
	if strings.EqualFold(d.Label.Name, cmp.Or(d.policy.Labels.Trigger, "repro")) {
		// An issue template adds its labels in the stranger's name, so the label alone proves nothing.
		return d.ifMaintainer(ctx, func() (Order, error) { return d.try(ctx, Order{}) })
	}
	if containsFold(d.policy.Labels.Require, d.Label.Name) {
		return d.unasked(ctx)
	}
	return nothing("the label means nothing to repro")
}

func (d decision) edited(ctx context.Context) (Order, error) {
	issue := d.Issue
	t, err := d.thread(ctx, issue.Number)
	switch {
	case err != nil:
		return Order{}, err
	case len(t.ours) == 0 && issue.Updated.Sub(issue.Created) > recent:
		return nothing("the issue is old and was never tried")
	case len(t.ours) > 0 && d.Changes.Body != nil && d.Sender != issue.User && d.policy.Trigger != Manual && issue.State != "closed":
		// Whoever saved the body has read it, which cannot be said of the reporter's answers.
		return d.ifMaintainer(ctx, func() (Order, error) { return Order{Task: Try, Text: reportText(issue, nil)}, nil })
	case d.Sender != issue.User && d.policy.Trigger != Anyone:
		return d.ifMaintainer(ctx, func() (Order, error) { return d.unasked(ctx) })
	default:
		return d.unasked(ctx)
	}
}

func (d decision) commented(ctx context.Context) (Order, error) {
	byReporter := d.Sender == d.Issue.User
	words, isCommand := command(d.Comment.Body)
	switch {
	case isCommand && len(words) > 0 && strings.EqualFold(words[0], "verify"):
		order := Order{Task: Verify}
		if len(words) > 1 {
			order.URL = strings.Trim(words[1], "<>`")
		}
		return d.ifMaintainer(ctx, func() (Order, error) { return order, nil })
	case isCommand && len(words) > 0:
		return nothing("the command is unknown")
	case isCommand:
		trusted, err := d.mayTriage(ctx, d.Sender)
		if err != nil || !trusted && (!byReporter || d.policy.Trigger != Anyone) {
			return Order{Why: "the sender has no triage rights"}, err
		}
		return d.try(ctx, Order{Asked: true, Stranger: !trusted})
	case !byReporter:
		return nothing("the comment is no command")
	}
	if t, err := d.thread(ctx, d.Issue.Number); err != nil || !t.has(askingMarker) {
		return Order{Why: "no question is open"}, err
	}
	return d.unasked(ctx)
}

// command returns the words after /repro, if the comment's first line starts with it.
func command(body string) (words []string, ok bool) {
	line, _, _ := strings.Cut(strings.TrimSpace(body), "\n")
	words = strings.Fields(line)
	if len(words) == 0 || !strings.EqualFold(words[0], "/repro") {
		return nil, false
	}
	return words[1:], true
}

func containsFold(list []string, name string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return strings.EqualFold(item, name) })
}
