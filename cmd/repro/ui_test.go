package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/intent"
)

// ui starts the dashboard until the test ends, and returns its URL and what it said before that.
func (u *user) ui(args ...string) (url, said string) {
	u.Helper()
	command := u.command(append([]string{"ui"}, args...)...)
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	output, err := command.StdoutPipe()
	if command.Stderr = command.Stdout; err != nil || command.Start() != nil {
		u.Fatal("repro ui did not start")
	}
	u.Cleanup(func() {
		if _ = command.Wait(); !command.ProcessState.Success() {
			u.Errorf("repro ui ended with %s", command.ProcessState)
		}
	})
	for lines := bufio.NewScanner(output); lines.Scan(); said += lines.Text() + "\n" {
		if strings.HasPrefix(lines.Text(), "http://") {
			return lines.Text(), said
		}
	}
	u.Fatal(said)
	return "", ""
}

// awaitAnswer repeats a request until its answer has the part.
func (u *user) awaitAnswer(method, url, token, part string) {
	u.Helper()
	var answer []byte
	for deadline := time.Now().Add(3 * time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		request, _ := http.NewRequestWithContext(u.Context(), method, url, nil)
		request.Header.Set("Authorization", "Bearer "+token)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			u.Fatal(err)
		}
		answer, _ = io.ReadAll(response.Body)
		if _ = response.Body.Close(); strings.Contains(string(answer), part) {
			return
		}
	}
	u.Fatalf("%s never had %q: %.2000s", url, part, answer)
}

func TestUIShowsTerminalRunsAndRunsThemAgain(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	shop := u.shop(false)
	url, _ := u.ui("--listen", "127.0.0.1:0", "--url", shop, "--disposable")
	u.expect(1, quickReport(), "--url", shop, "--disposable", "--out", "out")
	if err := os.RemoveAll(filepath.Join(u.dir, "out")); err != nil {
		t.Fatal(err)
	}
	u.awaitAnswer("GET", url+"/api/runs", "", `"origin":"terminal"`)
	u.awaitAnswer("GET", url+"/api/runs/1/files/repro.json", "", "Clear list")
	u.awaitAnswer("POST", url+"/api/runs/1/again", "", `"id":2`)
	u.awaitAnswer("GET", url+"/api/runs/2", "", `"verdict":"reproduced"`)
}

func TestUIAsksForSignInWhenOthersCanReachIt(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.env = append(u.env, "REPRO_UI_HOSTS=repro.example.com", "REPRO_UI_TOKEN=")
	url, said := u.ui("--listen", "127.0.0.1:0")
	u.awaitAnswer("GET", url+"/api/runs", "", `"status":401`)
	u.awaitAnswer("GET", url+"/api/runs", regexp.MustCompile(`[A-Z2-7]{26}`).FindString(said), `"runs":[]`)
	u.finds(u.run("ui", "--disposable").stderr, "name it with --url")
}

func TestUIGivesCredentialsOnlyToItsTarget(t *testing.T) {
	e := localEngine{target: repro.Options{URL: "localhost:3000", Disposable: true, Account: &intent.Account{Password: "secret"}}}
	if err := e.aim(); err != nil {
		t.Fatal(err)
	}
	for url, want := range map[string]bool{"http://localhost:3000/orders": true, "http://localhost:3001": false, "http://example.com:3000": false} {
		if got := e.grant(repro.Options{URL: url}); got.Disposable != want || (got.Account != nil) != want {
			t.Errorf("%s got %+v", url, got)
		}
	}
}

func TestARunOutlivesItsHistory(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.write("home/history", "in the way")
	u.env = append(u.env, "REPRO_HOME="+filepath.Join(u.dir, "home"))
	u.finds(u.expect(125, quickReport(), "--url", u.deadAddress()).stderr, "The history could not be updated")
}
