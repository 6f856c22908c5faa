package browser_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/browser/browsertest"
	"github.com/repro-project/repro/internal/egress"
	"github.com/repro-project/repro/script"
)

func TestFrozenTab(t *testing.T) {
	for name, code := range map[string]string{"loop": "for(;;);", "dialogs": "for(;;)alert(1)"} {
		t.Run(name, func(t *testing.T) {
			u := open(t, `<button id=it onclick="setTimeout(() => {`+code+`}, 50)">Go</button>`)
			u.click("#it")
			browser.ShortenFreezeLimit(t)
			if err := u.Settle(t.Context(), time.Second, ample); !errors.Is(err, script.ErrFrozen) {
				t.Errorf("Settle: %v", err)
			}
			if _, err := u.Snapshot(t.Context()); !errors.Is(err, script.ErrFrozen) {
				t.Errorf("Snapshot: %v", err)
			}
			u.await(script.Stall, "the page stopped answering")
		})
	}
}

func TestCrashedTab(t *testing.T) {
	u := open(t, `<script>console.log('before')</script>`)
	u.Crash()
	if err := u.Settle(t.Context(), time.Second, ample); !errors.Is(err, script.ErrCrashed) {
		t.Errorf("Settle: %v", err)
	}
	if err := u.Type(t.Context(), "a"); !errors.Is(err, script.ErrCrashed) {
		t.Errorf("Type: %v", err)
	}
	if len(u.Close().Events) == 0 {
		t.Error("the recording was lost")
	}
}

func TestNavigationOutcomes(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/slow":
			time.Sleep(1800 * time.Millisecond)
		case "/locked":
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
		case "/cut":
			panic(http.ErrAbortHandler)
		default:
			w.WriteHeader(http.StatusBadGateway)
		}
	}))
	t.Cleanup(server.Close)
	tab, ctx := browsertest.Blank(t, server.URL, browser.TabOptions{NoVideo: true}), t.Context()
	if err := tab.Navigate(ctx, server.URL); err != nil {
		t.Errorf("an empty 502 page: %v", err)
	}
	t.Run("a slow server is no freeze", func(t *testing.T) {
		browser.ShortenFreezeLimit(t)
		user{tab, t}.must(tab.Navigate(ctx, server.URL+"/slow"))
	})
	user{tab, t}.expect("fetch('/locked').then(r => r.status)", "401")
	unreachable := func(url, cause string) {
		t.Helper()
		if err := tab.Navigate(ctx, url); !errors.Is(err, script.ErrUnreachable) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v, want %q", url, err, cause)
		}
	}
	unreachable(server.URL+"/cut", "ERR_EMPTY_RESPONSE")
	unreachable("file://"+t.TempDir(), "not an http or https URL")
	server.Close()
	unreachable(server.URL, "refused")

	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	if err := tab.Settle(cancelled, time.Second, ample); !errors.Is(err, context.Canceled) {
		t.Errorf("with a cancelled context: %v", err)
	}
}

func TestBadOptions(t *testing.T) {
	policy, err := egress.NewPolicy(browsertest.Serve(t, nil), nil)
	if err != nil {
		t.Fatal(err)
	}
	for want, options := range map[string]browser.TabOptions{
		"policy":     {},
		"clock":      {Policy: policy, Environment: script.Environment{Clock: "noon"}},
		"timezone":   {Policy: policy, Environment: script.Environment{TimeZone: "Mars/Olympus"}},
		"Playwright": {Policy: policy, StorageState: []byte("[]")},
	} {
		if _, err := browsertest.Shared(t).Open(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
}

func TestFindSaysWhatIsWrong(t *testing.T) {
	t.Setenv("REPRO_CHROME", "no-such-browser")
	if _, err := browser.Find(""); !errors.Is(err, browser.ErrNotFound) || !strings.Contains(err.Error(), "no-such-browser") {
		t.Errorf("got %v", err)
	}
}
