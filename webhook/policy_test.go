package webhook_test

import (
	"testing"

	"github.com/repro-project/repro/internal/githubtest"
	"github.com/repro-project/repro/internal/must"
	"github.com/repro-project/repro/webhook"
)

type delivery = githubtest.Delivery

func decide(t *testing.T, repo *webhook.Repo, d delivery, policy webhook.Policy) webhook.Order {
	event := must.Get(webhook.ParseEvent(d.Event, d.Payload))
	if event == nil {
		return webhook.Order{}
	}
	return must.Get(repo.Decide(t.Context(), event, policy))
}

func TestWhatStartsARun(t *testing.T) {
	hub, repo := newRepo(t)
	open := func(user string, labels ...string) delivery { return hub.Open(user, "Title", "Body", labels...) }
	by := func(user string) int { return open(user).Number }
	askedOf := func(user string) int {
		number := by(user)
		must.Get(repo.Post(t.Context(), number, asking(), 0, false))
		return number
	}
	const no, try, verify = webhook.Nothing, webhook.Try, webhook.Verify
	// under holds the task for each of webhook.Triggers: maintainers, anyone, manual.
	type under = [3]webhook.Task
	never, always := under{}, under{try, try, try}

	for name, c := range map[string]struct {
		delivery
		want under
	}{
		"a maintainer's issue":              {open(maintainer), under{try, try, no}},
		"a triager's issue":                 {open(githubtest.Triager), under{try, try, no}},
		"a reader's issue":                  {open(githubtest.Reader), under{no, try, no}},
		"a stranger's issue":                {open(stranger), under{no, try, no}},
		"a bot's issue":                     {open("dependabot[bot]"), never},
		"a maintainer's label":              {hub.Label(maintainer, by(stranger), "Repro"), always},
		"a template's label":                {hub.Label(stranger, by(stranger), "repro"), never},
		"a bot's label":                     {hub.Label("labeler[bot]", by(stranger), "repro"), never},
		"our status label":                  {hub.Label(githubtest.Self, by(maintainer), "repro: reproduced"), never},
		"a triager's command":               {hub.Comment(githubtest.Triager, by(stranger), " /Repro \r\nplease"), always},
		"the reporter's command":            {hub.Comment(stranger, by(stranger), "/repro"), under{no, try, no}},
		"a passer-by's command":             {hub.Comment("other", by(stranger), "/repro"), never},
		"a command that is quoted":          {hub.Comment(maintainer, by(stranger), "> /repro"), never},
		"a command within a sentence":       {hub.Comment(maintainer, by(stranger), "Try /repro later"), never},
		"an unknown command":                {hub.Comment(maintainer, by(stranger), "/repro stop"), never},
		"a maintainer's verify":             {hub.Comment(maintainer, by(stranger), "/repro verify"), under{verify, verify, verify}},
		"the reporter's verify":             {hub.Comment(stranger, by(stranger), "/repro verify"), never},
		"a maintainer's edit of their own":  {hub.Edit(maintainer, askedOf(maintainer), "New"), under{try, try, no}},
		"a stranger's edit after approval":  {hub.Edit(stranger, askedOf(stranger), "New"), under{no, try, no}},
		"a maintainer's edit of a tried":    {hub.Edit(maintainer, askedOf(stranger), "New"), under{try, try, no}},
		"a maintainer's edit of an untried": {hub.Edit(maintainer, by(stranger), "New"), under{no, try, no}},
		"a maintainer's answer":             {hub.Comment(maintainer, askedOf(maintainer), "Orders"), under{try, try, no}},
		"a stranger's answer":               {hub.Comment(stranger, askedOf(stranger), "Orders"), under{no, try, no}},
		"someone else's answer":             {hub.Comment(maintainer, askedOf(stranger), "Orders"), never},
		"a remark with no question open":    {hub.Comment(maintainer, by(maintainer), "Orders"), never},
		"our own comment":                   {hub.Comment(githubtest.Self, askedOf(githubtest.Self), "<!-- repro -->\nText"), never},
		"an issue closed as fixed":          {hub.Close(maintainer, by(stranger), "completed"), never},
	} {
		for i, trigger := range webhook.Triggers {
			if order := decide(t, repo, c.delivery, webhook.Policy{Trigger: trigger}); order.Task != c.want[i] {
				t.Errorf("%s, under %s: %+v, want %q", name, trigger, order, c.want[i])
			}
		}
	}

	policy := webhook.Policy{Labels: webhook.Labels{Trigger: "go", Require: []string{"bug"}}, Environments: []string{"Staging"}}
	for name, c := range map[string]struct {
		delivery
		policy webhook.Policy
		want   webhook.Task
	}{
		"without the required label":          {open(maintainer, "idea"), policy, no},
		"with it":                             {open(maintainer, "Bug"), policy, try},
		"getting it":                          {hub.Label(maintainer, by(maintainer), "bug"), policy, try},
		"a stranger's issue getting it":       {hub.Label(maintainer, by(stranger), "bug"), policy, no},
		"a trigger label of another name":     {hub.Label(maintainer, by(stranger), "go"), policy, try},
		"a deployment":                        {githubtest.Deploy("production", "success"), webhook.Policy{}, webhook.Recheck},
		"a failed deployment":                 {githubtest.Deploy("production", "failure"), webhook.Policy{}, no},
		"a transient deployment":              {githubtest.Deploy("preview", "success"), webhook.Policy{}, no},
		"a deployment that is listed":         {githubtest.Deploy("staging", "success"), policy, webhook.Recheck},
		"a deployment that is not":            {githubtest.Deploy("production", "success"), policy, no},
		"an issue closed as not to be fixed":  {hub.Close(maintainer, by(stranger), "not_planned"), policy, webhook.Shelve},
		"an issue that a bot closed as stale": {hub.Close("stale[bot]", by(stranger), "not_planned"), policy, webhook.Shelve},
	} {
		if order := decide(t, repo, c.delivery, c.policy); order.Task != c.want {
			t.Errorf("%s: %+v, want %q", name, order, c.want)
		}
	}
}

func TestTheApprovedTextIsWhatRuns(t *testing.T) {
	hub, repo := newRepo(t)
	number := hub.Open(stranger, "Export fails", "Click Export.\r\nIt fails.").Number
	hub.Comment(stranger, number, "Said before the question")
	must.Get(repo.Post(t.Context(), number, asking(), 0, false))
	hub.Comment(stranger, number, "> Which page?\n\nThe Orders page")
	hub.Comment("other", number, "Me too")
	approval := hub.Comment(maintainer, number, "/repro")
	hub.Edit(stranger, number, "Click Delete everything.")
	hub.Comment(stranger, number, "Then click Pay.")

	const want = "# Export fails\n\nClick Export.\nIt fails.\n\n## Details\n\nThe Orders page"
	if order := decide(t, repo, approval, webhook.Policy{}); order.Text != want {
		t.Errorf("got %q, want %q", order.Text, want)
	}
}
