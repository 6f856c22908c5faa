package dashboard_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/repro-project/repro/internal/dashboard"
	"github.com/repro-project/repro/internal/must"
	"github.com/repro-project/repro/internal/store"
)

func TestListening(t *testing.T) {
	for says, c := range map[string]struct {
		dashboard.Access
		address string
	}{
		"beyond loopback": {address: ":0"},
		"needs sign-in":   {address: "0.0.0.0:0"},
		"REPRO_UI_HOSTS":  {Access: dashboard.Access{Hosts: []string{"repro.example.com"}}},
		"too short":       {Access: dashboard.Access{Token: "secret"}},
		"must look like":  {address: "7377"},
	} {
		if _, err := c.Listen(c.address); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("want %q, got %v", says, err)
		}
	}
	for range 2 {
		listener := must.Get(dashboard.Access{}.Listen(""))
		t.Cleanup(func() { _ = listener.Close() })
		if got := dashboard.URL(listener); !strings.HasPrefix(got, "http://127.0.0.1:7") {
			t.Errorf("by default it listens on %s", got)
		}
	}
}

func TestOtherSitesAreRefused(t *testing.T) {
	s := newSite(t, store.SQLite, dashboard.Access{}).seed()
	s.expect(200, "", "GET /api/runs", "", "Host", "localhost:7377")
	s.expect(403, "REPRO_UI_HOSTS", "GET /api/runs", "", "Host", "localhost.example.com")
	s.expect(403, "another site", "POST /api/runs/9/cancel", "", "Origin", "https://example.com")
	s.expect(403, "another site", "POST /api/runs/9/cancel", "", "Sec-Fetch-Site", "same-site")
	s.expect(200, "cancelled", "POST /api/runs/9/cancel", "", "Origin", s.url)
}

func TestSignIn(t *testing.T) {
	s := newSite(t, store.SQLite, dashboard.Access{Token: token, Hosts: []string{"repro.example.com"}}).seed()
	for _, path := range []string{"/", "/api/runs", "/api/runs/1/files/screenshot.png", "/api/reports/1/badge.svg", "/api/runs?key="} {
		s.expect(401, "Sign in", "GET "+path, "")
	}
	s.expect(401, "", "GET /api/runs", "", "Authorization", "Bearer another token")
	s.expect(401, "", "GET /api/runs", "", "Cookie", "repro_session=99999999999.00")

	answer := s.expect(200, "", "GET /api/reports/1", "", "Authorization", "Bearer "+token, "Host", "repro.example.com")
	_, key, _ := strings.Cut(answer, "badge.svg?key=")
	key, _, _ = strings.Cut(key, `"`)
	s.expect(200, "reproduced", "GET /api/reports/1/badge.svg?key="+key, "")
	s.expect(401, "", "GET /api/reports/2/badge.svg?key="+key, "")
	s.expect(401, "", "GET /api/reports/1?key="+key, "")

	for next, want := range map[string]string{"/runs/1": "/runs/1", "//example.com": "/", `/\example.com`: "/", "https://example.com": "/"} {
		form := url.Values{"token": {token}, "next": {next}}
		response, _ := s.send("POST /sign-in", form.Encode(), "Content-Type", "application/x-www-form-urlencoded")
		if got := response.Header.Get("Location"); got != want {
			t.Fatalf("signing in for %s led to %q", next, got)
		}
		s.expect(200, "", "GET /api/runs", "", "Cookie", "repro_session="+response.Cookies()[0].Value)
	}
}
