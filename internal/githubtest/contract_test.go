package githubtest

import (
	"net/url"
	"testing"

	"github.com/repro-project/repro/internal/must"
)

func TestTheContractRefusesWhatGitHubDoesNotDescribe(t *testing.T) {
	NeedPackages(t)
	const tree = "POST /repos/{owner}/{repo}/git/trees"
	for _, c := range []struct {
		route, query, body string
		allowed            bool
	}{
		{CreateComment, "", `{"body": "text"}`, true},
		{CreateComment, "", ``, false},
		{CreateComment, "", `{}`, false},
		{CreateComment, "", `{"body": 1}`, false},
		{CreateComment, "", `{"body": "text", "pinned": true}`, false},
		{ListComments, "per_page=100&page=2", "", true},
		{ListComments, "limit=100", "", false},
		{tree, "", `{"tree": [{"path": "a", "mode": "100644"}]}`, true},
		{tree, "", `{"tree": [{"path": "a", "mode": "644"}]}`, false},
		{"POST /repos/{owner}/{repo}/issues/{issue_number}/attachments", "", "", false},
	} {
		if err := checkRequest(c.route, must.Get(url.ParseQuery(c.query)), []byte(c.body)); (err == nil) != c.allowed {
			t.Errorf("%s ?%s %s: %v", c.route, c.query, c.body, err)
		}
	}
}
