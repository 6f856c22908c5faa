package dashboard_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/config"
	"github.com/repro-project/repro/internal/dashboard"
	"github.com/repro-project/repro/internal/must"
	"github.com/repro-project/repro/internal/store"
)

type listing struct {
	Reports, Runs []struct{ ID int }
	Next          json.RawMessage
}

// ids follows a list from page to page.
func (s *site) ids(path string) (ids []int) {
	for after := ""; ; {
		page := get[listing](s, path+after)
		for _, item := range append(page.Reports, page.Runs...) {
			ids = append(ids, item.ID)
		}
		if page.Next == nil {
			return ids
		}
		after = "&after=" + strings.Trim(string(page.Next), `"`)
	}
}

func TestFilters(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *site) {
		s.seed()
		search := func(words string) string { return "q=" + url.QueryEscape(words) }
		for query, want := range map[string][]int{
			"":                                {1, 2, 3, 4, 5, 6, 7, 8, 9},
			"status=reproduced":               {1, 2, 3},
			"status=needs_info":               {5},
			"status=fixed":                    {6},
			"status=came_back":                {7},
			"status=running":                  {8},
			"status=queued&repo=Acme/Shop":    {9},
			"repo=acme/other":                 nil,
			"like=2":                          {2, 3},
			"like=4":                          nil,
			"status=reproduced&group=true":    {1, 3},
			search("crashes") + "&group=true": {2},
			search("CRASH check"):             {2},
			search("crash pay"):               nil,
			search("ot pa"):                   {3},
			search("NOT OR*"):                 nil,
			search("#5"):                      {5},
			search("%"):                       {4},
			search("0% c"):                    {4},
			search("c_nnot"):                  nil,
			search(`"'></title>`):             {1, 8},
			search("nul\x00 \\"):              nil,
		} {
			if got := slices.Sorted(slices.Values(s.ids("/api/reports?limit=2&" + query))); !slices.Equal(got, want) {
				t.Errorf("%s gave %v, want %v", query, got, want)
			}
		}
		must.Get(s.Store.AddReport(t.Context(), store.Report{Repo: "acme/shop", Number: 9, Title: "日期早了一天"}))
		for words, want := range map[string]int{"early": 0, "早了一天": 1, "日期": 1} {
			if got := s.ids("/api/reports?" + search(words)); len(got) != want {
				t.Errorf("after a change of title, %s gave %v", words, got)
			}
		}
		if got := s.ids("/api/runs?limit=5"); !slices.Equal(got, []int{12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1}) {
			t.Errorf("the runs are %v", got)
		}
		if got := s.ids("/api/runs?limit=1&report=7"); !slices.Equal(got, []int{12, 11, 7}) {
			t.Errorf("the runs of report 7 are %v", got)
		}
		s.expect(200, `"counts":{"came_back":1,"fixed":1,"needs_info":1,"not_reproduced":1,"queued":1,"reproduced":3,"running":1}`, "GET /api/reports", "")
	})
}

func TestAWrongVerdictStopsCounting(t *testing.T) {
	eachDatabase(t, func(_ *testing.T, s *site) {
		s.seed()
		badge := func(issue int, says string) {
			s.Helper()
			s.expect(200, "repro: "+says+`"`, fmt.Sprintf("GET /api/issues/Acme/shop/%d/badge.svg", issue), "")
		}
		s.expect(200, "another error", "PUT /api/runs/2/dispute", `{"note": "another error"}`)
		badge(2, "inconclusive")
		s.expect(200, `"duplicates":0`, "GET /api/reports/3", "")
		s.expect(200, "", "DELETE /api/runs/2/dispute", "")
		badge(2, "reproduced")
		s.expect(200, `"duplicates":1`, "GET /api/reports/3", "")

		badge(6, "fixed")
		s.expect(200, "", "PUT /api/runs/10/dispute", `{}`)
		badge(6, "reproduced")
		s.expect(409, "only a run that ended as", "PUT /api/runs/5/dispute", `{}`)
		badge(99, "not tried")

		// Ten runs have finished, of which seven read a report.
		s.expect(200, `"total":{"runs":10,"verdicts":{"inconclusive":1,"not_reproduced":3,"reproduced":6},"reasons":{"step_failed":1},"disputed":1,`+
			`"median_seconds":4,"p90_seconds":4,"model_calls":2,"memory_hit_rate":1}`, "GET /api/trends?days=7", "")

		s.expect(201, `"kind":"replay"`, "POST /api/reports/1/heal/accept", "")
		s.expect(404, "", "POST /api/reports/1/heal/reject", "")
	})
}

func TestBadRequestsAreExplainedAndStoreNothing(t *testing.T) {
	s := newSite(t, store.SQLite, dashboard.Access{}).seed()
	s.Config.Repositories = map[string]*config.Repository{"acme/shop": {URL: staging}}
	for body, says := range map[string]string{
		`{"report": "Click Save."}`:                                                               "no target",
		`{"report": " ", "url": "` + staging + `"}`:                                               "empty",
		`{"report": "Click Save.", "url": "ftp://example.com"}`:                                   "http://",
		`{"report": "Click Save.", "url": "https://other.example"}`:                               "neither",
		`{"report_id": 2, "url": "https://other.example"}`:                                        "neither",
		`{"report_id": 2, "report": "Click Save."}`:                                               "not both",
		`{"report_id": 9, "kind": "replay"}`:                                                      "no script yet",
		`{"report_id": 2, "script": {"version": 1, "steps": 3}}`:                                  "steps",
		`{"report_id": 2, "reset": "make seed"}`:                                                  "unexpected property",
		`{"url": "` + staging + `", "report": "` + strings.Repeat("a", intent.MaxReport+1) + `"}`: "KB",
	} {
		s.expect(422, says, "POST /api/runs", body)
	}
	s.expect(400, "", "POST /api/runs", `{"report":`)
	s.expect(404, "no such report", "POST /api/runs", `{"report_id": 99}`)
	s.expect(409, "has ended", "POST /api/runs/1/cancel", "")
	s.expect(422, "earlier page", "GET /api/reports?after=x", "")
	s.expect(422, "at most 12 words", "GET /?q="+strings.Repeat("a+", 13), "")
	s.expect(404, "openapi.json", "GET /api/nothing", "")
	if reports, runs := len(s.ids("/api/reports?")), len(s.ids("/api/runs?")); reports != 9 || runs != 12 {
		t.Errorf("there are now %d reports and %d runs", reports, runs)
	}
	s.expect(201, `"state":"queued"`, "POST /api/runs", `{"report": "Click Save.", "url": "`+staging+`/orders"}`)
}

func TestCapturedContentIsOnlyDownloaded(t *testing.T) {
	s := newSite(t, store.SQLite, dashboard.Access{}).seed()
	for _, name := range []string{"report.html", "network.har", "console.log"} {
		response, _ := s.send("GET /api/runs/1/files/"+name, "")
		if h := response.Header; response.StatusCode != 200 || h.Get("Content-Type") != "application/octet-stream" ||
			!strings.HasPrefix(h.Get("Content-Disposition"), "attachment") || !strings.HasPrefix(h.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s came as %s with %v", name, response.Status, h)
		}
	}
	s.expect(206, "PNG", "GET /api/runs/1/files/screenshot.png", "", "Range", "bytes=1-3")
	s.expect(404, "", "GET /api/runs/1/files/.repro-files.json", "")
	s.expect(404, "", "GET /api/runs/1/files/..%2Frepro.db", "")

	must.Do(s.Store.ForgetFiles(t.Context(), 2))
	s.expect(200, "are not kept", "GET /runs/2", "")
}

func TestOpenAPIDescribesWhatIsServed(t *testing.T) {
	s := newSite(t, store.SQLite, dashboard.Access{}).seed()
	described := get[struct{ Paths map[string]map[string]any }](s, "/api/openapi.json").Paths
	if described["/api/runs"]["get"] == nil || described["/api/runs"]["post"] == nil {
		t.Fatalf("/api/runs is not among %v", described)
	}
	example := strings.NewReplacer("{id}", "1", "{owner}/{name}/{number}", "acme/shop/1", "{name}", "repro.json")
	for path, methods := range described {
		if methods["get"] != nil {
			s.expect(200, "", "GET "+example.Replace(path), "")
		}
	}
}
