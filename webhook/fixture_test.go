package webhook_test

import (
	"strings"
	"testing"

	"github.com/repro-project/repro/internal/githubtest"
	"github.com/repro-project/repro/internal/must"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/webhook"
)

const (
	maintainer = githubtest.Maintainer
	stranger   = "stranger"
)

func connect(t *testing.T, credentials webhook.Credentials) *webhook.Repo {
	return must.Get(must.Get(webhook.Connect(credentials)).Repo(t.Context(), githubtest.Repo))
}

func newRepo(t *testing.T) (*githubtest.Server, *webhook.Repo) {
	hub := githubtest.New(t)
	return hub, connect(t, webhook.Credentials{API: hub.URL, Token: githubtest.Token})
}

func asking() webhook.View {
	return webhook.View{Status: "needs_info", Result: &script.Result{Verdict: script.Inconclusive, Reason: script.NeedsInfo, Question: "Which page?"}}
}

func finds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%.3000s", part, text)
		}
	}
}
