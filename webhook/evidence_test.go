package webhook_test

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/repro-project/repro/internal/githubtest"
	"github.com/repro-project/repro/internal/must"
	"github.com/repro-project/repro/webhook"
)

const branch = "repro-evidence"

func filesOn(shelf webhook.Shelf) webhook.Files {
	return webhook.Files{Read: func(name string) ([]byte, error) { return []byte("all of " + name), nil }, Shelf: shelf, Folder: webhook.Folder(1, "a")}
}

func TestWhatIsPublished(t *testing.T) {
	usual := []string{"console.log", "preview.gif", "repro.json", "repro.spec.ts", "video.mp4"}
	const elsewhere = "acme/evidence"
	for name, c := range map[string]struct {
		public, shelf            string
		sensitive, har, withheld bool
		want                     []string
	}{
		"a public run":                      {public: githubtest.Repo, shelf: githubtest.Repo, want: usual},
		"a sensitive run in private":        {shelf: githubtest.Repo, sensitive: true, want: usual},
		"a sensitive run in public":         {public: githubtest.Repo, shelf: githubtest.Repo, sensitive: true, withheld: true},
		"a sensitive run on a public shelf": {public: elsewhere, shelf: elsewhere, sensitive: true},
		"the HAR when asked for":            {shelf: elsewhere, har: true, want: slices.Insert(slices.Clone(usual), 1, "network.har")},
	} {
		hub, repo := newRepo(t)
		hub.Publish(c.public)
		files := filesOn(must.Get(repo.GitHub.Repo(t.Context(), c.shelf)).Branch(""))
		files.Sensitive, files.HAR = c.sensitive, c.har
		e := must.Get(repo.Gather(t.Context(), files))
		if got := slices.Sorted(maps.Keys(e.Links)); !slices.Equal(got, c.want) || hub.Requests(githubtest.CreateBlob) != len(c.want) {
			t.Errorf("%s: published %q", name, got)
		}
		if e.Withheld != c.withheld || (e.Console == "") != c.withheld || e.Test == "" {
			t.Errorf("%s: %+v", name, e)
		}
		for file, link := range e.Links {
			if got := string(hub.Follow(link)); got != "all of "+file {
				t.Errorf("%s: %s leads to %q", name, link, got)
			}
		}
	}
}

func TestAPersonalTokenAttachesTheVideo(t *testing.T) {
	hub := githubtest.New(t)
	uploads := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if video, _ := io.ReadAll(r.Body); string(video) != "all of video.mp4" || r.URL.RawQuery != "content_type=video%2Fmp4&name=video.mp4&repository_id=1" {
			t.Errorf("%s got %q", r.URL, video)
		}
		_, _ = fmt.Fprint(w, `{"url": "https://github.example/user-attachments/assets/1"}`)
	}))
	defer uploads.Close()
	repo := connect(t, webhook.Credentials{API: hub.URL, Token: githubtest.Token, Attachments: uploads.URL})
	view := asking()
	view.Evidence = must.Get(repo.Gather(t.Context(), filesOn(repo.Branch(""))))
	must.Get(repo.Post(t.Context(), hub.Open(stranger, "Title", "Body").Number, view, 0, false))
	finds(t, hub.Posted(1)[0], "\n\nhttps://github.example/user-attachments/assets/1\n\n")
}

func TestTheEvidenceBranch(t *testing.T) {
	hub, repo := newRepo(t)
	shelf, files := repo.Branch(""), map[string][]byte{"a.gif": {0, 0xff}}
	var together errgroup.Group
	for number := range 4 {
		together.Go(func() error {
			_, err := shelf.Put(t.Context(), webhook.Folder(number, "a"), files)
			return err
		})
	}
	must.Get(0, together.Wait())
	must.Get(0, shelf.Remove(t.Context(), []string{"issue-0-a", "issue-2-a"}))
	left, commits := hub.Branch(githubtest.Repo, branch)
	if paths := slices.Sorted(maps.Keys(left)); commits != 1 || !slices.Equal(paths, []string{"README.md", "issue-1-a/a.gif", "issue-3-a/a.gif"}) {
		t.Errorf("%d commits hold %q", commits, paths)
	}

	must.Get(shelf.Put(t.Context(), "src", files))
	if err := shelf.Remove(t.Context(), []string{"issue-1-a"}); !webhook.Refused(err) {
		t.Errorf("rewriting a branch that holds other work: %v", err)
	}
	if _, err := repo.Branch("main").Put(t.Context(), "issue-1-a", files); !webhook.Refused(err) {
		t.Errorf("writing to the default branch: %v", err)
	}
}
