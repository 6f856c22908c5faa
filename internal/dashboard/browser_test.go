package dashboard_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/dashboard"
	"github.com/repro-project/repro/internal/must"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/script"
)

// cart is the app that the flows run on. Its button's name and its total depend on the release.
const cart = `<!doctype html><title>Cart</title><h1>Cart</h1>
<label>Quantity <input></label> <button id="%s">%s</button> <p>Total: <output>$0</output></p>
<script>document.querySelector('button').onclick = async () => {
	console.log('updating');
	await fetch('/price');
	document.querySelector('output').value = '%s';
}</script>`

// serveCart serves the cart, and its fix at /preview. After /redesign its button is another. /end lets a held run end.
func serveCart(t *testing.T, end chan<- struct{}) string {
	var redesigned atomic.Bool
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/redesign":
			redesigned.Store(true)
		case r.URL.Path == "/end":
			end <- struct{}{}
		case r.URL.Path == "/preview":
			_, _ = fmt.Fprintf(w, cart, "update", "Update cart", "$15")
		case redesigned.Load():
			_, _ = fmt.Fprintf(w, cart, "new", "Update Cart", "NaN")
		default:
			_, _ = fmt.Fprintf(w, cart, "update", "Update cart", "NaN")
		}
	}))
	t.Cleanup(app.Close)
	return app.URL
}

// TestInABrowser runs the Playwright tests in testdata, on three dashboards. REPRO_TEST_ARGS is passed on to Playwright.
func TestInABrowser(t *testing.T) {
	modules := must.Get(filepath.Abs("../../node_modules"))
	if _, err := os.Stat(filepath.Join(modules, "axe-core")); err != nil {
		t.Skip(`Playwright and axe-core are not installed: run "npm ci"`)
	}
	empty := newSite(t, store.SQLite, dashboard.Access{Token: token})
	seeded := newSite(t, store.SQLite, dashboard.Access{}).seed()
	live := newSite(t, store.SQLite, dashboard.Access{})

	// A run of a report is held at its end, so that it can be watched and cancelled however slow the machine is.
	end := make(chan struct{}, 1)
	live.Engine.Run = func(ctx context.Context, report string, options repro.Options) (*script.Result, error) {
		result, err := repro.Run(ctx, report, options)
		select {
		case <-end:
		case <-ctx.Done():
		}
		return result, err
	}
	var working sync.WaitGroup
	working.Go(func() { live.Work(t.Context()) })
	t.Cleanup(working.Wait)

	args := append([]string{filepath.Join(modules, "@playwright", "test", "cli.js"), "test", "--output", t.TempDir()}, strings.Fields(os.Getenv("REPRO_TEST_ARGS"))...)
	command := exec.CommandContext(t.Context(), "node", args...)
	command.Dir, command.Stdout, command.Stderr = "testdata", t.Output(), t.Output()
	command.Env = append(os.Environ(), "EMPTY="+empty.url, "SEEDED="+seeded.url, "LIVE="+live.url, "APP="+serveCart(t, end),
		"TOKEN="+token, "MARKUP="+markup, "CHROMIUM="+must.Get(browser.Find("")))
	if err := command.Run(); err != nil {
		t.Fatal(err)
	}
}
