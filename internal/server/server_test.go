package server

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/blob/blobtest"
	"github.com/repro-project/repro/internal/githubtest"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/webhook"
)

const bug = "Export fails"

func TestFromAQuestionToAFixAndBack(t *testing.T) {
	onEach(t, "    trigger: anyone\n    previews:\n      urls: ['http://localhost:*']\n", func(s *service) {
		opened := s.hub.Open(stranger, "Broken", "It fails")
		s.send(opened, opened)
		s.shows(1, "Needs info", "Which button?")
		s.send(s.hub.Comment(stranger, 1, bug), opened)
		s.shows(1, "Reproduced", "`"+bug+"`", "preview.gif?raw=true", "all of console.log")
		s.ran(2, 0)

		s.fixed = []string{preview}
		s.send(s.hub.Comment(maintainer, 1, "/repro verify "+preview))
		s.shows(1, "Reproduced", "**Fixed** on `"+preview+"`")
		s.send(s.hub.Comment(maintainer, 1, "/repro verify"))
		s.shows(1, "Reproduced", "**Still there** on the target")

		s.fixed = []string{target}
		s.send(s.hub.Close(maintainer, 1, "completed"), githubtest.Deploy("production", "success"))
		s.shows(1, "Fixed")
		s.fixed = nil
		s.send(githubtest.Deploy("production", "success"))
		s.shows(1, "Came back")
		s.ran(2, 4)
	})
}

func TestAStrangersTextRunsAsItWasApproved(t *testing.T) {
	s := onSQLite(t, "")
	s.send(s.hub.Open(stranger, "Title", bug))
	s.ran(0, 0)
	s.send(s.hub.Label(maintainer, 1, "repro"), s.hub.Edit(stranger, 1, "Export, then pay"))
	s.ran(1, 0)
	s.shows(1, "Reproduced", "`"+bug+"`")
}

func TestEventsThatComeTwiceOrLate(t *testing.T) {
	onEach(t, "", func(s *service) {
		s.send(s.hub.Open(maintainer, "Title", bug), s.hub.Label(maintainer, 1, "repro"))
		s.ran(1, 0)
		earlier, later := s.hub.Edit(maintainer, 1, "Export is slow"), s.hub.Edit(maintainer, 1, "Export hangs")
		s.send(later)
		s.send(earlier)
		s.ran(2, 0)
		s.shows(1, "Reproduced", "Export hangs")
	})
}

func TestABurstIsStoredOnce(t *testing.T) {
	onEach(t, "", func(s *service) {
		const distinct = maxBatch + 1
		d := s.hub.Open(maintainer, "Title", bug)
		event := must(webhook.ParseEvent(d.Event, d.Payload))
		var fresh atomic.Int32
		var senders sync.WaitGroup
		for i := range 2 * distinct {
			senders.Go(func() {
				if must(s.Accept(s.Context(), fmt.Sprint(i/2), event)) {
					fresh.Add(1)
				}
			})
		}
		senders.Wait()
		if jobs := must(s.Store.Jobs(s.Context())); fresh.Load() != distinct || !slices.Equal(jobs, []store.Tally{{Kind: "event", State: "available", Count: distinct}}) {
			s.Errorf("%d were fresh, and the jobs are %v", fresh.Load(), jobs)
		}

		must(0, s.Close())
		if fresh, err := s.Accept(s.Context(), "late", event); fresh || err == nil {
			s.Error("a delivery was accepted with no database")
		}
	})
}

func TestVerifySaysWhyItCannot(t *testing.T) {
	s := onSQLite(t, "")
	s.send(s.hub.Open(maintainer, "Title", bug), s.hub.Open(maintainer, "Title", "It fails"))
	s.send(s.hub.Comment(maintainer, 1, "/repro verify "+preview), s.hub.Comment(maintainer, 2, "/repro verify"))
	s.ran(2, 0)
	s.shows(1, "Reproduced", "nor among the previews")
	s.shows(2, "Needs info", "no script to replay")
}

func TestDuplicatesAreLinkedBothWays(t *testing.T) {
	s := onSQLite(t, "")
	s.send(s.hub.Open(maintainer, "One", bug), s.hub.Open(maintainer, "Two", "Export hangs"))
	s.send(s.hub.Open(maintainer, "Three", bug))
	s.shows(1, "Reproduced", "with the same failure: #3\n")
	s.shows(3, "Reproduced", "with the same failure: #1\n")
	if comment := s.shows(2, "Reproduced"); strings.Contains(comment, "duplicates") {
		t.Errorf("another failure was linked:\n%s", comment)
	}
}

func TestGitHubsTroublesAreWaitedOutWithoutAnotherRun(t *testing.T) {
	s := onSQLite(t, "")
	s.hub.Fail(githubtest.Fault{Route: githubtest.CreateComment, Times: 1, Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"1"}}})
	s.hub.Fail(githubtest.Fault{Route: githubtest.CreateComment, Times: 1, Status: http.StatusBadGateway, AfterEffect: true})
	s.send(s.hub.Open(maintainer, "Title", bug))
	s.shows(1, "Reproduced")
	s.ran(1, 0)
	if _, commits := s.hub.Branch(githubtest.Repo, branch); commits != 1 || s.hub.Requests(githubtest.CreateBlob) != 4 {
		t.Errorf("the files were uploaded more than once, in %d commits", commits)
	}

	s.hub.Fail(githubtest.Fault{Route: githubtest.CreateBlob, Times: 1, Status: http.StatusForbidden})
	s.send(s.hub.Open(maintainer, "Title", "Export hangs"))
	s.shows(2, "Reproduced", "could not be uploaded")
}

func TestAPublicRepositoryIsNotShownAPrivateTarget(t *testing.T) {
	s := onSQLite(t, "")
	s.hub.Publish(githubtest.Repo)
	s.send(s.hub.Open(maintainer, "Title", bug))
	if comment := s.shows(1, "Reproduced", "are withheld", "all of repro.spec.ts"); strings.Contains(comment, "console.log") || s.hub.Requests(githubtest.CreateBlob) > 0 {
		t.Errorf("evidence was published:\n%s", comment)
	}
	s.Config.Repositories["acme/shop"].Evidence.PublishSensitive = true
	s.send(s.hub.Comment(maintainer, 1, "/repro"))
	s.shows(1, "Reproduced", "preview.gif", "all of console.log")
}

func TestQuotas(t *testing.T) {
	onEach(t, "    trigger: anyone\n    quota: {author: 1, repository: 3}\n", func(s *service) {
		s.send(s.hub.Open(stranger, "One", ""), s.hub.Open(stranger, "Two", ""))
		s.ran(1, 0)
		s.send(s.hub.Open(maintainer, "Three", ""), s.hub.Open(maintainer, "Four", ""), s.hub.Open(maintainer, "Five", ""))
		s.ran(3, 0)
		if jobs := must(s.Store.Jobs(s.Context())); !slices.Equal(jobs, []store.Tally{{Kind: "event", State: "scheduled", Count: 1}}) {
			s.Errorf("the try over the repository's quota should wait: %v", jobs)
		}
	})
}

func TestARunThatCannotBeginEndsInAComment(t *testing.T) {
	s := onSQLite(t, "")
	s.Engine.Run = func(context.Context, string, repro.Options) (*script.Result, error) {
		t.Error("a report that is too long was run")
		return nil, io.EOF
	}
	s.send(s.hub.Open(maintainer, "Title", strings.Repeat("字", 100_000)))
	s.shows(1, "Inconclusive", "repro itself failed")
}

func TestAScheduleRechecksAndAChatIsTold(t *testing.T) {
	told := make(chan string, 9)
	chat := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { told <- string(must(io.ReadAll(r.Body))) }))
	t.Cleanup(chat.Close)
	s := onSQLite(t, "    recheck: {every: 1d}\nnotify:\n  - {kind: slack, on: [fixed], url: '"+chat.URL+"'}\n")
	s.send(s.hub.Open(maintainer, "Kept", bug), s.hub.Open(maintainer, "Dropped", "Export hangs"))
	s.send(s.hub.Close(maintainer, 2, "not_planned"))

	s.fixed = []string{target}
	must(s.Store.Pool.Exec(`UPDATE marks SET at = at - $1`, day.Milliseconds()))
	for range 2 {
		s.queueChores(t.Context())
		s.send()
	}
	s.ran(2, 1)
	s.shows(1, "Fixed")
	if len(told) != 1 || !strings.Contains(<-told, "Fixed: acme/shop#1 Kept") {
		t.Error("the chat was not told exactly once, and of the fix")
	}
}

func TestAnAppCatchesUpAfterDowntime(t *testing.T) {
	s := onSQLite(t, "")
	id, key := s.hub.App()
	s.GitHub = must(webhook.Connect(webhook.Credentials{API: s.hub.URL, AppID: id, AppKey: key}))
	s.hub.Sent(s.hub.Open(maintainer, "Title", bug), http.StatusBadGateway)
	for range 2 {
		must(0, s.CatchUp(t.Context()))
		s.send()
	}
	s.ran(1, 0)
	s.shows(1, "Reproduced", "preview.gif")
}

// fixAndPrune leaves issue 1 fixed and issue 2 still there, and prunes after their time.
func (s *service) fixAndPrune() {
	s.fixed = []string{target}
	s.send(s.hub.Comment(maintainer, 1, "/repro verify"))
	must(s.Store.Pool.Exec(`UPDATE runs SET finished_at = $1`, time.Now().AddDate(0, 0, -91).UnixMilli()))
	must(0, s.queue.Add(s.Context(), s.Store, choreJob{Task: "prune"}))
	s.send()
	if comment := s.shows(1, "Fixed"); strings.Contains(comment, "preview.gif") {
		s.Errorf("a link outlives its file:\n%s", comment)
	}
}

var gifLink = regexp.MustCompile(`!\[.*\]\((.*)\)`)

func TestOldEvidenceIsPrunedUnlessItsBugLives(t *testing.T) {
	onEach(t, "", func(s *service) {
		s.send(s.hub.Open(maintainer, "One", bug), s.hub.Open(maintainer, "Two", "Export hangs"))
		gone, kept := gifLink.FindStringSubmatch(s.shows(1, "Reproduced"))[1], gifLink.FindStringSubmatch(s.shows(2, "Reproduced"))[1]
		s.fixAndPrune()
		if folders := must(os.ReadDir(s.Blobs.Dir)); s.hub.Follow(gone) != nil || s.hub.Follow(kept) == nil || len(folders) != 1 {
			s.Errorf("the wrong files are left, in %v", folders)
		}
	})
}

func TestEvidenceInS3(t *testing.T) {
	bucket, client := blobtest.Bucket(t)
	s := onSQLite(t, fmt.Sprintf("    evidence: {to: s3, publish_sensitive: true}\n"+
		"s3: {endpoint: %q, bucket: %s, access_key: %q, secret_key: %q, public_url: 'https://files.example.com/'}\n",
		bucket.Endpoint, bucket.Bucket, bucket.AccessKey, bucket.SecretKey))
	s.send(s.hub.Open(maintainer, "One", bug))
	key := strings.Replace(gifLink.FindStringSubmatch(s.shows(1, "Reproduced"))[1], "https://files.example.com/", "public/", 1)
	if info := must(client.StatObject(t.Context(), bucket.Bucket, key, minio.StatObjectOptions{})); info.ContentType != "image/gif" {
		t.Errorf("%s is %s", key, info.ContentType)
	}
	s.fixAndPrune()
	for object := range client.ListObjectsIter(t.Context(), bucket.Bucket, minio.ListObjectsOptions{Recursive: true}) {
		t.Errorf("%s is left (%v)", object.Key, object.Err)
	}
}
