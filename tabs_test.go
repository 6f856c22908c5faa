package repro

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/script"
)

func TestPageIsNotJudgedWhileAQuestionIsOpen(t *testing.T) {
	serve := func(body string) string {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, body) }))
		t.Cleanup(server.Close)
		return server.URL
	}
	app := serve(fmt.Sprintf(`<!doctype html><script>fetch(%q, {mode: 'no-cors'}).then(() => { document.title = 'loaded' })</script>`, serve("{}")))
	asked := make(chan struct{})
	s, err := newSession(Options{URL: app, Ask: func(string) bool {
		close(asked)
		time.Sleep(time.Second) // a person reading the question
		return true
	}})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	defer s.tabs.launch(ctx, nil, browser.Options{})()
	page, err := s.tabs.open(ctx, script.Environment{})
	if err != nil {
		t.Fatal(err)
	}
	defer page.Close()
	if err := page.Navigate(ctx, app); err != nil {
		t.Fatal(err)
	}
	select {
	case <-asked:
	case <-ctx.Done():
		t.Fatal("nobody was asked")
	}
	if title, err := page.Measure(ctx, script.Probe{Property: script.Title}); title != "loaded" {
		t.Errorf("the title was measured as %q: %v", title, err)
	}
}
