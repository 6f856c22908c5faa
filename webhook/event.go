// Package webhook turns GitHub's events into orders, and a result into one comment on the issue.
// It keeps nothing: deliveries go to an Inbox, and the caller runs what Decide orders.
package webhook

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Event is the part of a payload that repro reads. go-github's own types refuse payloads that GitHub really sends,
// such as those with a list in a custom property.
type Event struct {
	// Name is the kind of event: "issues", "issue_comment" or "deployment_status".
	Name       string `json:"event_name"`
	Action     string `json:"action"`
	Repository struct {
		FullName string `json:"full_name"`
	} `json:"repository"`
	Sender  User    `json:"sender"`
	Issue   Issue   `json:"issue,omitzero"`
	Comment Comment `json:"comment,omitzero"`
	Label   Label   `json:"label,omitzero"`
	Changes struct {
		Body *struct{} `json:"body,omitempty"`
	} `json:"changes,omitzero"`
	Deployment struct {
		Environment string `json:"environment"`
		Transient   bool   `json:"transient_environment"`
	} `json:"deployment,omitzero"`
	DeploymentStatus struct {
		State string `json:"state"`
	} `json:"deployment_status,omitzero"`
}

// User is a person or a bot.
type User struct {
	Login string `json:"login"`
	Type  string `json:"type"`
}

func (u User) isBot() bool { return u.Type == "Bot" || strings.HasSuffix(u.Login, "[bot]") }

// Label is one of an issue's labels.
type Label struct {
	Name string `json:"name"`
}

// Issue is an issue as it was when it was read.
type Issue struct {
	Number      int       `json:"number"`
	Title       string    `json:"title"`
	Body        string    `json:"body"`
	User        User      `json:"user"`
	Labels      []Label   `json:"labels"`
	State       string    `json:"state"`
	StateReason string    `json:"state_reason"`
	Page        string    `json:"html_url"`
	Created     time.Time `json:"created_at"`
	Updated     time.Time `json:"updated_at"`
	PullRequest *struct{} `json:"pull_request,omitempty"`
}

// Comment is a comment on an issue.
type Comment struct {
	ID      int64     `json:"id"`
	Body    string    `json:"body"`
	User    User      `json:"user"`
	Page    string    `json:"html_url"`
	Updated time.Time `json:"updated_at"`
}

// shelving lists what can take an issue out of the backlog, or put it back.
var shelving = []string{"closed", "reopened", "deleted", "transferred"}

// actions lists what can lead to an order.
var actions = map[string][]string{
	"issues":            append([]string{"opened", "edited", "labeled"}, shelving...),
	"issue_comment":     {"created"},
	"deployment_status": {"created", ""},
}

// ParseEvent reads a payload. It returns nil for an event that cannot lead to an order.
func ParseEvent(name string, payload []byte) (*Event, error) {
	if actions[name] == nil {
		return nil, nil
	}
	var e Event
	if err := json.Unmarshal(payload, &e); err != nil {
		return nil, fmt.Errorf("the payload is not GitHub's JSON: %w", err)
	}
	e.Name = name
	switch {
	case !slices.Contains(actions[name], e.Action):
		return nil, nil
	case name == "deployment_status":
		if e.DeploymentStatus.State != "success" {
			return nil, nil
		}
	case e.Issue.Number < 1:
		return nil, fmt.Errorf("the %s payload names no issue", name)
	case e.Issue.PullRequest != nil:
		return nil, nil
	case slices.Contains(shelving, e.Action):
		// These start no run, and it is often a bot that closes a stale issue.
	case e.Sender.isBot() || e.Comment.User.isBot() || strings.HasPrefix(e.Comment.Body, marker):
		return nil, nil
	}
	return &e, nil
}

// ParseIssueEvent is ParseEvent for a workflow's file, which holds an issue's or a comment's payload without its name.
func ParseIssueEvent(payload []byte) (*Event, error) {
	var shape struct{ Comment *struct{} }
	if json.Unmarshal(payload, &shape) == nil && shape.Comment != nil {
		return ParseEvent("issue_comment", payload)
	}
	return ParseEvent("issues", payload)
}

// Repo is the repository as "owner/name", in lower case.
func (e *Event) Repo() string { return strings.ToLower(e.Repository.FullName) }

// Time is when the issue stood as the event shows it.
func (e *Event) Time() time.Time {
	if e.Comment.Updated.After(e.Issue.Updated) {
		return e.Comment.Updated
	}
	return e.Issue.Updated
}
