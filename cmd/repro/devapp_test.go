package main

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/repro-project/repro/script"
)

const (
	plantedPassword = "pw-7Hq2-planted"
	plantedCookie   = "ck9f3b7a1d5e20c4"
	plantedToken    = "tk4e8c1b6a9d73f2"
	plantedHeader   = "hd2a6f0c8e1b94d7"
	balanceReport   = `Log in and click "Show balance". The page shows "Balance: NaN".`
)

// devApp is a front end with a log-in, and its API on a second port.
type devApp struct {
	url, api string
	apiCalls atomic.Int32
}

func (u *user) devApp() *devApp {
	app := &devApp{}
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		app.apiCalls.Add(1)
		if r.Header.Get("X-Preview-Key") != "" {
			u.Error("--header went to another host than the target")
		}
		w.Header().Set("Access-Control-Allow-Origin", "*")
		w.Header().Set("Access-Control-Allow-Headers", "Authorization")
		_, _ = fmt.Fprint(w, `{"amount": "1,250.00"}`)
	}))
	page, _ := os.ReadFile("testdata/devapp.html")
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var given struct{ Username, Password string }
		switch _ = json.NewDecoder(r.Body).Decode(&given); {
		case r.Header.Get("X-Preview-Key") != plantedHeader:
			w.WriteHeader(http.StatusForbidden)
		case r.URL.Path != "/login":
			_, _ = fmt.Fprint(w, strings.Replace(string(page), "API", api.URL, 1))
		case given.Username == "dana" && given.Password == plantedPassword:
			http.SetCookie(w, &http.Cookie{Name: "sid", Value: plantedCookie})
			_, _ = fmt.Fprintf(w, `{"token": %q}`, plantedToken)
		default:
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	u.Cleanup(api.Close)
	u.Cleanup(front.Close)
	u.env = append(u.env, "REPRO_USERNAME=dana", "REPRO_PASSWORD="+plantedPassword)
	app.url, app.api = front.URL, api.Listener.Addr().String()
	return app
}

func (a *devApp) args(first ...string) []string {
	return append(first, "--url", a.url, "--header", "X-Preview-Key: "+plantedHeader)
}

// uselessModel is an OpenAI-compatible server whose every reply is invalid. It returns what it was sent.
func (u *user) uselessModel() (url string, sent func() string) {
	var mu sync.Mutex
	var bodies strings.Builder
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		_, _ = io.Copy(&bodies, r.Body)
		_, _ = fmt.Fprint(w, `{"choices": [{"message": {"content": "I cannot say."}}]}`)
	}))
	u.Cleanup(server.Close)
	return server.URL, func() string {
		mu.Lock()
		defer mu.Unlock()
		return bodies.String()
	}
}

func TestDevApp(t *testing.T) {
	u := newUser(t)
	app := u.devApp()
	blocked := u.inconclusive(script.BlockedByPolicy, app.args(balanceReport)...)
	u.finds(blocked.Summary, "--allow "+app.api)
	if app.apiCalls.Load() > 0 {
		t.Error("the API was reached without --allow")
	}
	found := u.expect(1, app.args(balanceReport, "--allow", app.api, "--out", "out")...)
	replayed := u.expect(1, app.args("replay", "out/repro.json", "--allow", app.api)...)

	// A target that is not there sends the page to the model, and the nearest labels to the terminal.
	modelURL, sent := u.uselessModel()
	lost := u.expect(125, app.args(`Log in and click the "Session renewal" link. Nothing happens.`, "--model", "m", "--model-url", modelURL)...)
	u.finds(sent(), "Show balance")
	u.finds(u.read("out/console.log"), "token [redacted]")

	outputs := map[string]string{"prompts": sent()}
	for i, o := range []outcome{blocked, found, replayed, lost} {
		outputs[fmt.Sprint("the streams of run ", i+1)] = o.stdout + o.stderr
	}
	_ = fs.WalkDir(os.DirFS(u.dir), ".", func(path string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			outputs[path] = u.read(path)
		}
		return nil
	})
	for name, text := range outputs {
		for _, secret := range []string{plantedPassword, plantedCookie, plantedToken, plantedHeader} {
			if strings.Contains(text, secret) {
				t.Errorf("%s is in %s", secret, name)
			}
		}
	}
}

func TestInvalidRepliesAreLostVotes(t *testing.T) {
	u := newUser(t)
	modelURL, _ := u.uselessModel()
	o := u.expect(1, "demo", "wishlist", "--model", "m", "--model-url", modelURL, "--out", "out")
	u.finds(o.stderr, "Going on without m's answer")
	u.finds(u.read("out/decisions.jsonl"), "I cannot say.")
}

func TestStrongModelIsAskedOnlyAfterAMiss(t *testing.T) {
	u := newUser(t)
	modelURL, sent := u.uselessModel()
	flags := []string{"--url", u.shop(false), "--strong-model", "big", "--strong-model-url", modelURL}
	if u.expect(1, append(flags, quickReport())...); sent() != "" {
		t.Error("the strong model was asked about a report that code reproduced")
	}
	o := u.expect(125, append(flags, deadButton)...)
	u.finds(o.stderr, "Starting over with big")
	u.finds(sent(), `"model":"big"`, "Export")
}
