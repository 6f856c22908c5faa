package dashboard_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/blob"
	"github.com/repro-project/repro/internal/config"
	"github.com/repro-project/repro/internal/dashboard"
	"github.com/repro-project/repro/internal/evidence"
	"github.com/repro-project/repro/internal/must"
	"github.com/repro-project/repro/internal/server"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/internal/store/storetest"
	"github.com/repro-project/repro/plan"
	"github.com/repro-project/repro/script"
)

const (
	token   = "a token of the tests"
	staging = "https://staging.example.com"
	// markup is in every text of one report. The browser tests look for it, and for what it would do.
	markup = `"'></title></textarea></pre></script><img class=planted src=/planted onerror="window.ran=1"><script>window.ran=1</script>`
)

// site is a dashboard on a server whose workers have not been started.
type site struct {
	testing.TB
	*server.Server
	url string
}

func newSite(t testing.TB, dialect store.Dialect, access dashboard.Access) *site {
	log := slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	settings := &config.Config{Data: t.TempDir(), Database: config.Secret(storetest.Address(t, dialect)), KeepDays: new(90)}
	s := must.Get(server.Open(t.Context(), settings, log))
	s.Base.Models.Name, s.Base.Home, s.Grace = "none", settings.Data, time.Second
	web := httptest.NewServer(dashboard.Mount(http.NewServeMux(), dashboard.Config{Store: s.Store, Blobs: s.Blobs, Engine: s, Access: access, Log: log}))
	t.Cleanup(func() {
		web.Close()
		_ = s.Close()
	})
	return &site{t, s, web.URL}
}

func eachDatabase(t *testing.T, test func(t *testing.T, s *site)) {
	for _, dialect := range storetest.Dialects {
		t.Run(string(dialect), func(t *testing.T) { test(t, newSite(t, dialect, dashboard.Access{})) })
	}
}

// send makes a request such as "GET /", with headers as names and values, and follows no redirect.
func (s *site) send(endpoint, body string, headers ...string) (*http.Response, string) {
	method, path, _ := strings.Cut(endpoint, " ")
	request := must.Get(http.NewRequestWithContext(s.Context(), method, s.url+path, strings.NewReader(body)))
	request.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response := must.Get(http.DefaultTransport.RoundTrip(request))
	defer func() { _ = response.Body.Close() }()
	return response, string(must.Get(io.ReadAll(response.Body)))
}

// expect requires a status, and a part of the answer.
func (s *site) expect(status int, part, endpoint, body string, headers ...string) string {
	s.Helper()
	response, answer := s.send(endpoint, body, headers...)
	if response.StatusCode != status || !strings.Contains(answer, part) {
		s.Errorf("%s %.80s: want %d with %q, got %d: %.600s", endpoint, body, status, part, response.StatusCode, answer)
	}
	return answer
}

func get[T any](s *site, path string) (answer T) {
	s.Helper()
	must.Do(json.Unmarshal([]byte(s.expect(200, "", "GET "+path, "")), &answer))
	return answer
}

// outcome is a run of one click whose every text is the title, apart from what was observed.
func outcome(title, observed string, verdict script.Verdict, reason script.Reason) *script.Result {
	began := time.Now()
	target := &script.Locator{Role: "button", Name: title}
	var frame bytes.Buffer
	must.Do(jpeg.Encode(&frame, image.NewGray(image.Rect(0, 0, 320, 200)), nil))
	result := storetest.Result(staging, verdict, reason, observed)
	result.Title, result.Summary, result.Report, result.Notes = title, title, title, []string{title}
	result.Finding.Sentence, result.Finding.Subject = title, title
	result.Seconds, result.Model = 4, script.ModelUse{Name: title, Calls: 2, Tokens: 300}
	result.Decisions = []script.Decision{{Job: title, Prompt: title, Reply: title}}
	result.Steps = []script.StepResult{{
		Number: 1, Action: script.Click, Caption: title, Source: title, Outcome: script.Done, Strategy: "memory", RunnersUp: []string{title}, Started: began, Ended: began,
	}}
	result.Script.Title, result.Script.Steps = title, []script.Step{{Action: script.Click, Caption: title, Target: target}}
	result.Script.Check.Bad.Value, result.Script.Check.Trigger = title, 1
	result.Recording = &script.Recording{
		Width: 320, Height: 200, Ended: began.Add(time.Second), Frames: []script.Frame{{At: began, Image: frame.Bytes()}},
		Started: began, Events: []script.Event{{At: began, Kind: script.Exception, Text: title}},
		Exchanges: []script.Exchange{{At: began, Method: "GET", URL: staging + "/" + title, Status: 500}},
	}
	if verdict == script.Inconclusive {
		result.Finding, result.Rate, result.Question = nil, script.Rate{}, "Where is the button?"
		result.Steps[0].Outcome, result.Steps[0].Detail = script.Failed, "Nothing on the page matches."
	}
	return result
}

// finish stores a run of a report, with its files.
func (s *site) finish(report store.Report, kind store.Kind, result *script.Result) {
	folder := must.Get(evidence.Prepare(s.TempDir()))
	must.Do(folder.Write(context.Background(), result, nil, nil))
	run := store.Run{ReportID: report.ID, Kind: kind, Origin: store.FromGitHub, Actor: report.Author}
	storetest.Finish(s, s.Store, run, result, folder.Dir, must.Get(blob.List(folder.Dir))...)
}

// seed stores issues 1 to 9 of acme/shop. Each one's report and first run have its number as their ID.
func (s *site) seed() *site {
	ctx := s.Context()
	issues := []*script.Result{
		outcome(markup, markup, script.Reproduced, ""),
		outcome("Checkout crashes", "TypeError: cart is null", script.Reproduced, ""),
		outcome("Cannot pay", "TypeError: cart is null", script.Reproduced, ""),
		outcome("The 100% coupon is refused", "no error", script.NotReproduced, ""),
		outcome("Export does nothing", "", script.Inconclusive, script.StepFailed),
		outcome("Avatar is missing", "Error: no avatar", script.Reproduced, ""),
		outcome("Search forgets its filter", "Error: no filter", script.Reproduced, ""),
		{Title: markup},
		{Title: "Dates are a day early"},
	}
	var reports []store.Report
	for i, result := range issues {
		report := must.Get(s.Store.AddReport(ctx, store.Report{Repo: "acme/shop", Number: i + 1, Author: fmt.Sprint("user", i), Title: result.Title, Text: result.Title, URL: staging}))
		if reports = append(reports, report); result.Verdict != "" {
			s.finish(report, store.Discover, result)
		} else {
			must.Get(s.Store.AddRun(ctx, store.Run{ReportID: report.ID, Kind: store.Discover, Origin: store.FromGitHub}))
		}
	}
	must.Do(s.Store.StartRun(ctx, 8))
	for _, entry := range []plan.Progress{{Phase: markup}, {Step: &issues[0].Steps[0]}, {Note: markup}} {
		must.Do(s.Store.AddProgress(ctx, 8, entry))
	}
	for _, i := range []int{5, 6} {
		s.finish(reports[i], store.Replay, outcome(issues[i].Title, "no error", script.NotReproduced, ""))
	}
	s.finish(reports[6], store.Replay, issues[6])
	target := *issues[0].Script.Steps[0].Target
	heal := store.Heal{URL: staging, Trouble: markup, Script: issues[0].Script, Repairs: []store.Repair{{Place: "step 1", Old: target, New: target}}}
	must.Do(s.Store.ProposeHeal(ctx, must.Get(s.Store.Report(ctx, 1)), heal))
	return s
}
