package export_test

import (
	"context"
	"testing"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/browser/browsertest"
	"github.com/repro-project/repro/internal/egress"
	"github.com/repro-project/repro/plan"
	"github.com/repro-project/repro/script"
)

// The examples' expectations are those of repro's own replay, so a test and a replay cannot drift apart unseen.
func TestReplayAgrees(t *testing.T) {
	t.Parallel()
	url := serve(t, true)
	policy, err := egress.NewPolicy(url, nil)
	if err != nil {
		t.Fatal(err)
	}
	chromium := browsertest.Shared(t)
	runner := plan.Runner{
		URL: url, Disposable: true, Account: &intent.Account{Password: password},
		Open: func(ctx context.Context, env script.Environment) (plan.Page, error) {
			return chromium.Open(ctx, browser.TabOptions{Environment: env, Policy: policy, NoVideo: true})
		},
	}
	for name, e := range examples(t) {
		want := script.NotReproduced
		if e.Fails != "" {
			want = script.Inconclusive
		}
		if result, err := runner.Replay(t.Context(), &e.Script); err != nil || result.Verdict != want {
			t.Errorf("%s: got %s (%s, %+v), %v", name, result.Verdict, result.Summary, result.Finding, err)
		}
	}
}
