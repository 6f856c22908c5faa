package browser_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/script"
)

func TestConsoleAndErrors(t *testing.T) {
	u := open(t, `<button id=it onclick="for (const end = Date.now() + 200; Date.now() < end;);">Go</button><script>
		console.error('Failed:', new TypeError('no\nway'));
		console.warn('%c%s has %d', 'color:red', 'Ann', 2, {a: 'x', b: null}, [1], undefined, null);
		Promise.reject('plain');
		const late = Promise.reject(new Error('handled later')); setTimeout(() => late.catch(() => {}), 50);
		new Worker(URL.createObjectURL(new Blob(['console.log("from a worker")'])));
		for (let i = 0; i < 1100; i++) console.debug(i);
		throw new RangeError('too far')</script>`)
	u.await(script.Console, "Failed: TypeError: no\nway")
	u.await(script.Console, `Ann has 2 {a: "x", b: null} [1] undefined null`)
	u.await(script.Console, "from a worker")
	u.settle()
	clicked := time.Now()
	u.click("#it")
	u.settle()
	if got := u.events(script.Exception); !slices.Equal(got, []string{"RangeError: too far", "plain"}) {
		t.Errorf("exceptions: %q", got)
	}
	timeline := u.Timeline()
	if !slices.ContainsFunc(timeline.Events, func(e script.Event) bool {
		return e.Kind == script.Stall && e.At.After(clicked) && e.Duration > 190*time.Millisecond
	}) {
		t.Error("the long task is not on the timeline")
	}
	if timeline.Dropped != 100 {
		t.Errorf("%d events were dropped, want 100", timeline.Dropped)
	}
}

func TestExchanges(t *testing.T) {
	mux := http.NewServeMux()
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Set-Cookie", "sid=7; HttpOnly")
		http.Redirect(w, r, "/app", http.StatusFound)
	})
	mux.HandleFunc("/app", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusInternalServerError)
		_, _ = io.WriteString(w, `<script>form = new FormData; form.set('title', 'Hello'); form.set('file', new File(['x'], 'a.txt'));
			fetch('/form', {method: 'POST', body: form}).then(r => r.text()); fetch('/unread', {method: 'PUT', body: '{"a":"é"}'})</script>`)
	})
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "saved") })
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	u := visit(t, server.URL, browser.TabOptions{NoVideo: true})
	u.settle()

	by := map[string]script.Exchange{}
	for _, e := range u.Timeline().Exchanges {
		by[strings.TrimPrefix(e.URL, server.URL)] = e
	}
	if e := by["/"]; e.Status != 302 || e.ResponseHeaders["Set-Cookie"] == "" || e.RequestHeaders["Cookie"] != "" {
		t.Errorf("the redirect: %+v", e)
	}
	if e := by["/app"]; e.Status != 500 || e.Kind != "Document" || e.RequestHeaders["Cookie"] != "sid=7" {
		t.Errorf("the document: %+v", e)
	}
	if e := by["/form"]; e.Kind != "Fetch" || !strings.Contains(e.RequestBody, "Hello") || !strings.Contains(e.RequestBody, "a.txt") || e.ResponseBody != "saved" {
		t.Errorf("the form: %+v", e)
	}
	if e := by["/unread"]; e.Method != http.MethodPut || e.RequestBody != `{"a":"é"}` || e.Status != 200 {
		t.Errorf("the request whose answer is never read: %+v", e)
	}
}
