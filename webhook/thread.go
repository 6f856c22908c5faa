package webhook

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/google/go-github/v60/github"
)

// Our comment starts with marker. The other two follow it on the first line: a question is open, or one once was.
const (
	marker       = "<!-- repro -->"
	askingMarker = "<!-- repro:asking -->"
	askedMarker  = "<!-- repro:asked -->"
)

// maxAnswers is how many of the reporter's latest comments join the report.
const maxAnswers = 5

// thread is an issue's comments: ours, and everyone else's since the first of ours.
type thread struct{ ours, later []Comment }

func (r *Repo) thread(ctx context.Context, number int) (t thread, err error) {
	self, err := r.login(ctx)
	if err != nil {
		return t, err
	}
	for page := 1; page != 0; {
		var comments []Comment
		response, err := r.get(ctx, &comments, "/issues/%d/comments?per_page=%d&page=%d", number, pageSize, page)
		if err != nil {
			return t, err
		}
		for _, c := range comments {
			// Anyone can paste the marker.
			if strings.HasPrefix(c.Body, marker) && (c.User.Login == self || self == "" && c.User.isBot()) {
				t.ours, self = append(t.ours, c), c.User.Login
			} else if len(t.ours) > 0 {
				t.later = append(t.later, c)
			}
		}
		page = response.NextPage
	}
	return t, nil
}

func (t thread) has(mark string) bool {
	if len(t.ours) == 0 {
		return false
	}
	first, _, _ := strings.Cut(t.ours[0].Body, "\n")
	return strings.Contains(first, mark)
}

// answers are what the reporter wrote after our question, without anything written or edited after the event.
func (t thread) answers(e *Event) (texts []string) {
	if !t.has(askingMarker) && !t.has(askedMarker) {
		return nil
	}
	others := slices.DeleteFunc(slices.Clone(t.later), func(c Comment) bool { return c.ID == e.Comment.ID })
	for _, c := range append(others, e.Comment) {
		_, isCommand := command(c.Body)
		text := strings.TrimSpace(quotation.ReplaceAllString(c.Body, ""))
		if c.User == e.Issue.User && !c.Updated.After(e.Time()) && !isCommand && text != "" {
			texts = append(texts, text)
		}
	}
	return texts[max(0, len(texts)-maxAnswers):]
}

var quotation = regexp.MustCompile(`(?m)^ {0,3}>.*$`)

func reportText(issue Issue, answers []string) string {
	var text strings.Builder
	text.WriteString("# " + issue.Title + "\n\n" + issue.Body)
	for _, answer := range answers {
		// Without a heading, an answer would be read as part of the issue's last section, which is often its environment.
		text.WriteString("\n\n## Details\n\n" + answer)
	}
	return strings.ReplaceAll(text.String(), "\r\n", "\n")
}

// Report is the text to try for an issue as it is now: its title, its body and the reporter's answers.
func (r *Repo) Report(ctx context.Context, number int) (string, error) {
	var issue Issue
	if _, err := r.get(ctx, &issue, "/issues/%d", number); err != nil {
		return "", err
	}
	if issue.PullRequest != nil {
		return "", refusal("it is a pull request, not an issue")
	}
	t, err := r.thread(ctx, number)
	return reportText(issue, t.answers(&Event{Issue: issue})), err
}

// Post makes the issue's one comment show the view. It is safe to repeat after any failure, but not to call twice at once.
// known is the ID that an earlier call returned, or 0: it covers a listing that does not show that comment yet.
// With onlyEdit, an issue that has no comment gets none, and the ID is 0.
func (r *Repo) Post(ctx context.Context, number int, view View, known int64, onlyEdit bool) (Comment, error) {
	t, err := r.thread(ctx, number)
	if err != nil {
		return Comment{}, err
	}
	body := view.render(t.has(askingMarker) || t.has(askedMarker))
	if len(t.ours) > 0 {
		// A request that timed out can still have made a comment, after its retry had looked.
		for _, extra := range t.ours[1:] {
			if _, err := r.api.Issues.DeleteComment(ctx, r.owner, r.name, extra.ID); err != nil && !refusedWith(err, http.StatusNotFound) {
				return Comment{}, err
			}
		}
		if known = t.ours[0].ID; t.ours[0].Body == body {
			return t.ours[0], nil
		}
	}
	var posted *github.IssueComment
	if known != 0 {
		posted, _, err = r.api.Issues.EditComment(ctx, r.owner, r.name, known, &github.IssueComment{Body: &body})
	}
	if known == 0 || refusedWith(err, http.StatusNotFound) {
		if onlyEdit {
			return Comment{}, nil
		}
		posted, _, err = r.api.Issues.CreateComment(ctx, r.owner, r.name, number, &github.IssueComment{Body: &body})
	}
	return Comment{ID: posted.GetID(), Page: posted.GetHTMLURL()}, err
}

// SetStatus gives the issue the label of one status, and takes away those of the others.
func (r *Repo) SetStatus(ctx context.Context, number int, labels Labels, status string) error {
	prefix := cmp.Or(labels.Prefix, "repro: ")
	var all []string
	for other := range headings {
		all = append(all, prefix+strings.ToLower(Heading(other)))
	}
	wanted := prefix + strings.ToLower(Heading(status))
	// go-github sends a bare list, which GitHub's description does not allow. The answer lists all the issue's labels.
	var present []Label
	if _, err := r.call(ctx, http.MethodPost, fmt.Sprintf("/issues/%d/labels", number), map[string][]string{"labels": {wanted}}, &present); err != nil {
		return err
	}
	for _, label := range present {
		if name := label.Name; containsFold(all, name) && !strings.EqualFold(name, wanted) {
			_, err := r.api.Issues.RemoveLabelForIssue(ctx, r.owner, r.name, number, url.PathEscape(name))
			if err != nil && !refusedWith(err, http.StatusNotFound) {
				return err
			}
		}
	}
	return nil
}
