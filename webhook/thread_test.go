package webhook_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/githubtest"
	"github.com/repro-project/repro/internal/must"
	"github.com/repro-project/repro/webhook"
)

func TestOneCommentIsEditedInPlace(t *testing.T) {
	hub := githubtest.New(t)
	id, key := hub.App()
	for name, credentials := range map[string]webhook.Credentials{
		"a personal token":   {Token: githubtest.Token},
		"a workflow's token": {Token: githubtest.WorkflowToken},
		"an App":             {AppID: id, AppKey: key},
	} {
		t.Run(name, func(t *testing.T) {
			credentials.API = hub.URL + "/"
			number := hub.Open(stranger, "Title", "Body").Number
			hub.Comment(stranger, number, "<!-- repro -->\nA pasted marker")
			for range 100 {
				hub.Comment("other", number, "+1")
			}
			for _, notice := range []string{"first", "second"} {
				must.Get(connect(t, credentials).Post(t.Context(), number, webhook.View{Notice: notice}, 0, false))
				if posted := hub.Posted(number); len(posted) != 1 {
					t.Fatalf("posted %q", posted)
				}
				finds(t, hub.Posted(number)[0], notice)
			}
		})
	}
}

func TestAnAnswerThatWasLostLeavesOneComment(t *testing.T) {
	hub, repo := newRepo(t)
	number := hub.Open(stranger, "Title", "Body").Number
	hub.Fail(githubtest.Fault{Route: githubtest.CreateComment, Times: 1, Status: http.StatusGatewayTimeout, AfterEffect: true})
	if _, err := repo.Post(t.Context(), number, asking(), 0, false); err == nil || webhook.Refused(err) {
		t.Fatalf("a 504 gave %v", err)
	}
	comment := must.Get(repo.Post(t.Context(), number, asking(), 0, false))
	if posted := hub.Posted(number); len(posted) != 1 || hub.Requests(githubtest.EditComment) > 0 {
		t.Errorf("posted %q", posted)
	}

	// An ID that no longer leads anywhere is that of a comment that a maintainer deleted.
	other := hub.Open(stranger, "Title", "Body").Number
	for want, onlyEdit := range []bool{true, false} {
		must.Get(repo.Post(t.Context(), other, asking(), comment.ID+1000, onlyEdit))
		if posted := hub.Posted(other); len(posted) != want {
			t.Errorf("with onlyEdit %v, posted %q", onlyEdit, posted)
		}
	}
}

func TestOneStatusLabel(t *testing.T) {
	hub, repo := newRepo(t)
	number := hub.Open(stranger, "Title", "Body", "bug", "qa/flaky").Number
	for _, status := range []string{"needs_info", "reproduced", "came_back"} {
		must.Get(0, repo.SetStatus(t.Context(), number, webhook.Labels{Prefix: "qa/"}, status))
	}
	if labels := hub.Labels(number); !slices.Equal(labels, []string{"bug", "qa/came back", "qa/flaky"}) {
		t.Errorf("labels %q", labels)
	}
}

func TestFailuresAreToldApart(t *testing.T) {
	reset := fmt.Sprint(time.Now().Add(time.Hour).Unix())
	spent := http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {reset}}
	for name, c := range map[string]struct {
		fault   githubtest.Fault
		minutes int
		refused bool
	}{
		"the hourly limit":       {githubtest.Fault{Status: 403, Header: spent}, 60, false},
		"the same as a 429":      {githubtest.Fault{Status: 429, Header: spent}, 60, false},
		"a limit with a wait":    {githubtest.Fault{Status: 403, Header: http.Header{"Retry-After": {"600"}}}, 10, false},
		"a limit with no wait":   {githubtest.Fault{Status: 403, Message: "You have exceeded a secondary rate limit."}, 1, false},
		"a server's error":       {githubtest.Fault{Status: 502}, 0, false},
		"a token with no rights": {githubtest.Fault{Status: 403}, 0, true},
	} {
		hub, repo := newRepo(t)
		c.fault.Route, c.fault.Times = githubtest.ListComments, 1
		hub.Fail(c.fault)
		_, err := repo.Post(t.Context(), 1, asking(), 0, false)
		wait, limited := webhook.RateLimited(err)
		if want := time.Duration(c.minutes) * time.Minute; limited != (want > 0) || (wait-want).Abs() > want/10 || webhook.Refused(err) != c.refused {
			t.Errorf("%s: wait %s, refused %v: %v", name, wait, webhook.Refused(err), err)
		}
	}
}
