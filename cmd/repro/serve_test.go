package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/gif"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/githubtest"
)

// daemon is `repro serve` or `repro worker`, with its log in a file.
type daemon struct {
	*exec.Cmd
	log         string
	webhook, ui string
}

// startDaemon returns once the process has logged that it is up.
func startDaemon(t testing.TB, command *exec.Cmd) *daemon {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err == nil {
		defer func() { _ = log.Close() }()
		command.Stderr = log
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	d := &daemon{Cmd: command, log: log.Name()}
	t.Cleanup(d.kill)
	d.await(t, "the start", time.Minute, func() bool {
		var first struct{ Webhook, UI string }
		err := json.NewDecoder(strings.NewReader(d.logged())).Decode(&first)
		d.webhook, d.ui = first.Webhook, first.UI
		return err == nil
	})
	return d
}

func (d *daemon) kill() {
	_ = d.Process.Kill()
	_ = d.Wait()
}

func (d *daemon) logged() string {
	log, _ := os.ReadFile(d.log)
	return string(log)
}

func (d *daemon) await(t testing.TB, what string, limit time.Duration, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(limit); !holds(); time.Sleep(100 * time.Millisecond) {
		if log := d.logged(); time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s:\n%s", what, log[max(0, len(log)-5000):])
		}
	}
}

// exchange returns status 0, and the error's text, when there is no answer.
func exchange(response *http.Response, err error) (status int, body string) {
	if err != nil {
		return 0, err.Error()
	}
	defer func() { _ = response.Body.Close() }()
	content, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(content)
}

func (d *daemon) deliver(delivery githubtest.Delivery) (status int) {
	status, _ = exchange(http.DefaultClient.Do(delivery.Request(d.webhook)))
	return status
}

func (u *user) github() *githubtest.Server {
	hub := githubtest.New(u)
	u.env = append(u.env, hub.Environment()...)
	return hub
}

func minimalConfig(url string) string {
	return fmt.Sprintf("repositories:\n  %s:\n    url: %s\n", githubtest.Repo, url)
}

func openQuickIssue(hub *githubtest.Server, user string) githubtest.Delivery {
	title, body, _ := strings.Cut(strings.TrimPrefix(quickReport(), "# "), "\n\n")
	return hub.Open(user, title, body)
}

// commentOn requires one comment and one label.
func (u *user) commentOn(hub *githubtest.Server, label string) string {
	u.Helper()
	if posted, labels := hub.Posted(1), hub.Labels(1); len(posted) != 1 || !slices.Contains(labels, label) {
		u.Fatalf("the labels are %q, and the comments %q", labels, posted)
	}
	return hub.Posted(1)[0]
}

func TestFromADeliveryToAVerifiedFix(t *testing.T) {
	u := newUser(t)
	hub := u.github()
	u.write("repro.yaml", minimalConfig(u.shop(false)))
	server := startDaemon(t, u.command("serve", "--config", "repro.yaml", "--listen", "127.0.0.1:0"))
	opened := openQuickIssue(hub, githubtest.Maintainer)
	if first, repeat := server.deliver(opened), server.deliver(opened); first != http.StatusAccepted || repeat != http.StatusOK {
		t.Fatalf("the delivery got %d, and its repeat %d", first, repeat)
	}
	server.await(t, "the label", 5*time.Minute, func() bool { return len(hub.Labels(1)) > 0 })

	comment := u.commentOn(hub, "repro: reproduced")
	u.finds(comment, "### Reproduced", "Nothing happens", `Click the "Clear list" button`, "Shown in 2 of 2 fresh runs", "Chrom", "@playwright/test")
	files := map[string][]byte{}
	for _, link := range regexp.MustCompile(`\]\((https://\S+/(\S+)\?raw=true)\)`).FindAllStringSubmatch(comment, -1) {
		files[link[2]] = hub.Follow(link[1])
	}
	if _, err := gif.DecodeAll(bytes.NewReader(files["preview.gif"])); err != nil || !bytes.Contains(files["video.mp4"], []byte("ftyp")) || files["network.har"] != nil {
		t.Errorf("the files are wrong (GIF: %v):\n%.2000s", err, comment)
	}
	u.finds(string(files["repro.json"]), "Clear list")

	for path, want := range map[string]int{"/healthz": http.StatusOK, "/metrics": http.StatusNotFound, "/": http.StatusNotFound} {
		if status, _ := exchange(http.Get(strings.TrimSuffix(server.webhook, "/webhook") + path)); status != want {
			t.Errorf("%s on the webhook's listener: %d", path, status)
		}
	}
	_, board := exchange(http.Get(server.ui))
	u.finds(board, "by "+githubtest.Maintainer, `class="status reproduced"`)
	_, metrics := exchange(http.Get(server.ui + "/metrics"))
	u.finds(metrics, `repro_runs_total{kind="discover",verdict="reproduced"} 1`, `repro_deliveries_total{status="202"} 1`, "repro_workers 1")
	if _ = server.Process.Signal(syscall.SIGTERM); server.Wait() != nil {
		t.Errorf("it did not stop cleanly:\n%s", server.logged())
	}

	u.write("repro.yaml", minimalConfig(u.shop(true)))
	o := u.run("recheck")
	if u.finds(o.stdout, "Fixed", "acme/shop#1"); o.status != 0 {
		t.Errorf("recheck ended with %d:\n%s", o.status, o.stderr)
	}
	u.finds(u.commentOn(hub, "repro: fixed"), "### Fixed")
}

func TestWhatKeepsTheServerFromStarting(t *testing.T) {
	for want, c := range map[string]struct{ env, config string }{
		"set REPRO_WEBHOOK_SECRET":         {env: "REPRO_WEBHOOK_SECRET="},
		"set GITHUB_TOKEN":                 {env: "GITHUB_TOKEN="},
		"REPRO_APP_KEY_FILE must name":     {env: "REPRO_APP_ID=1"},
		`repro.yaml:4: unknown key "rest"`: {env: "A=", config: "    rest: make seed\n"},
	} {
		u := newUser(t)
		u.github()
		u.env = append(u.env, "GH_TOKEN=", c.env)
		u.write("repro.yaml", minimalConfig("http://"+u.deadAddress())+c.config)
		u.finds(u.expect(statusError, "serve", "--listen", "127.0.0.1:0").Error, want)
	}
}

func TestAnIssueFromATerminal(t *testing.T) {
	u := newUser(t)
	hub := u.github()
	hub.Open("stranger", "How do I export my orders?", "")
	url := "http://" + u.deadAddress()
	u.finds(u.expect(statusError, "--issue", "acme/shop", "--url", url).Error, "owner/name#123")
	u.finds(u.expect(statusError, "--issue", "acme/shop#2", "--url", url).Error, "404")
	u.finds(u.expect(statusError, "A report", "--comment", "--url", url).Error, "need --issue")
	if o := u.expect(125, "--issue", "https://github.example/acme/shop/issues/1", "--url", url); o.Title != "How do I export my orders?" || hub.Posted(1) != nil {
		t.Errorf("the title is %q, and without --comment it posted %q", o.Title, hub.Posted(1))
	}
}
