// Package browsertest gives tests a real Chromium and pages to open in it.
package browsertest

import (
	"cmp"
	"context"
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"strings"
	"sync"
	"testing"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/egress"
)

var (
	launch    sync.Once
	shared    *browser.Browser
	errLaunch error
)

// Main runs a package's tests, closes the shared browser and exits. Call it from TestMain.
func Main(m *testing.M) {
	code := m.Run()
	if shared != nil {
		shared.Close()
	}
	os.Exit(code)
}

// Shared returns the test binary's one browser, which starts on first use.
func Shared(t testing.TB) *browser.Browser {
	t.Helper()
	launch.Do(func() { shared, errLaunch = browser.Launch(context.Background(), browser.Options{}) })
	if errLaunch != nil {
		t.Fatal(errLaunch)
	}
	return shared
}

// Serve serves pages by path ("/", "/app.js") until the test ends, and returns the server's URL, with no final slash.
// A path's extension gives its type. With none it is HTML, and gets a doctype if it lacks one.
func Serve(t testing.TB, pages map[string]string) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, ok := pages[r.URL.Path]
		if !ok {
			http.NotFound(w, r)
			return
		}
		kind := cmp.Or(mime.TypeByExtension(path.Ext(r.URL.Path)), "text/html; charset=utf-8")
		if strings.HasPrefix(kind, "text/html") && !strings.HasPrefix(strings.ToLower(body), "<!doctype") {
			body = "<!doctype html>" + body
		}
		w.Header().Set("Content-Type", kind)
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// Open shows the HTML in a fresh tab, with no video, until the test ends.
func Open(t testing.TB, html string) *browser.Tab {
	t.Helper()
	return Visit(t, Serve(t, map[string]string{"/": html}), browser.TabOptions{NoVideo: true})
}

// Visit shows the URL in a fresh tab until the test ends. With no policy in the options, the URL is the target.
func Visit(t testing.TB, url string, options browser.TabOptions) *browser.Tab {
	t.Helper()
	tab := Blank(t, url, options)
	if err := tab.Navigate(t.Context(), url); err != nil {
		t.Fatal(err)
	}
	return tab
}

// Blank is Visit without loading the URL.
func Blank(t testing.TB, url string, options browser.TabOptions) *browser.Tab {
	t.Helper()
	var err error
	if options.Policy == nil {
		if options.Policy, err = egress.NewPolicy(url, nil); err != nil {
			t.Fatal(err)
		}
	}
	tab, err := Shared(t).Open(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { tab.Close() })
	return tab
}
