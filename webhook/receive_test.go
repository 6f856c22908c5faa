package webhook_test

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/githubtest"
	"github.com/repro-project/repro/internal/must"
	"github.com/repro-project/repro/webhook"
)

// inbox keeps deliveries in order.
type inbox struct {
	ids    []string
	events []*webhook.Event
	broken error
}

func (in *inbox) Accept(_ context.Context, id string, event *webhook.Event) (bool, error) {
	if in.broken != nil || slices.Contains(in.ids, id) {
		return false, in.broken
	}
	in.ids, in.events = append(in.ids, id), append(in.events, event)
	return true, nil
}

func (in *inbox) receive(r *http.Request) int {
	answer := httptest.NewRecorder()
	must.Get(webhook.NewHandler(githubtest.Secret, in)).ServeHTTP(answer, r)
	return answer.Code
}

func TestOnlySignedDeliveriesAreStored(t *testing.T) {
	if _, err := webhook.NewHandler(" ", &inbox{}); err == nil {
		t.Error("a blank secret was accepted")
	}
	d := githubtest.New(t).Open(maintainer, "100% & more", "a+b")
	with := func(payload []byte) *http.Request {
		return delivery{ID: d.ID, Event: d.Event, Payload: payload}.Request("/")
	}
	changed := func(r *http.Request, header, value string) *http.Request {
		r.Header.Set(header, value)
		return r
	}
	const signature = "X-Hub-Signature-256"
	unannounced := with(make([]byte, webhook.MaxPayload+1))
	unannounced.ContentLength = -1

	for name, c := range map[string]struct {
		request *http.Request
		want    int
	}{
		"JSON":                     {d.Request("/"), http.StatusAccepted},
		"a form":                   {with([]byte("payload=" + url.QueryEscape(string(d.Payload)))), http.StatusAccepted},
		"no signature":             {changed(d.Request("/"), signature, ""), http.StatusUnauthorized},
		"a SHA-1 signature":        {changed(d.Request("/"), signature, "sha1="+strings.Repeat("0", 40)), http.StatusUnauthorized},
		"another body's signature": {changed(d.Request("/"), signature, with(nil).Header.Get(signature)), http.StatusUnauthorized},
		"no ID":                    {changed(d.Request("/"), "X-GitHub-Delivery", ""), http.StatusBadRequest},
		"half a payload":           {with(d.Payload[:len(d.Payload)/2]), http.StatusBadRequest},
		"no issue":                 {with([]byte(`{"action": "opened"}`)), http.StatusBadRequest},
		"too much":                 {with(make([]byte, webhook.MaxPayload+1)), http.StatusRequestEntityTooLarge},
		"too much, unannounced":    {unannounced, http.StatusRequestEntityTooLarge},
	} {
		var in inbox
		status := in.receive(c.request)
		if stored := len(in.ids) == 1; status != c.want || stored != (status == http.StatusAccepted) {
			t.Errorf("%s: status %d, want %d; stored: %v", name, status, c.want, stored)
		} else if stored && (in.events[0].Issue.Title != "100% & more" || in.events[0].Issue.Body != "a+b") {
			t.Errorf("%s: read as %+v", name, in.events[0].Issue)
		}
	}

	if status := (&inbox{broken: errors.New("disk full")}).receive(d.Request("/")); status != http.StatusServiceUnavailable {
		t.Errorf("a delivery that was not stored got status %d", status)
	}
}

func TestEveryExamplePayloadIsAccepted(t *testing.T) {
	githubtest.NeedPackages(t)
	var in inbox
	opened := 0
	for _, d := range githubtest.Examples() {
		if status := in.receive(d.Request("/")); status != http.StatusAccepted {
			t.Fatalf("%s: status %d for %.200s", d.Event, status, d.Payload)
		}
		if e := in.events[len(in.events)-1]; e != nil && e.Action == "opened" {
			opened++
			if !bytes.Contains(d.Payload, []byte(e.Issue.Title)) || e.Issue.Title == "" || e.Issue.User.Login == "" || e.Repo() == "" || e.Time().IsZero() {
				t.Errorf("an opened issue was read as %+v", e)
			}
		}
	}
	if opened == 0 {
		t.Error("no example was read as an opened issue")
	}
}

func TestAnAppFetchesWhatItMissed(t *testing.T) {
	hub := githubtest.New(t)
	id, key := hub.App()
	github := must.Get(webhook.Connect(webhook.Credentials{API: hub.URL, AppID: id, AppKey: key}))
	hub.Sent(hub.Open(maintainer, "Too old", ""), http.StatusBadGateway)
	since := time.Now()
	first, second := hub.Open(maintainer, "First", ""), hub.Open(maintainer, "Second", "")
	hub.Sent(first, 0)
	hub.Sent(hub.Open(maintainer, "Delivered", ""), http.StatusAccepted)
	hub.Sent(second, http.StatusBadGateway)
	hub.Sent(first, http.StatusBadGateway)

	var in inbox
	if found := must.Get(github.FetchMissed(t.Context(), since, &in)); found != 2 || !slices.Equal(in.ids, []string{first.ID, second.ID}) {
		t.Fatalf("found %d: %v", found, in.ids)
	}
	if title := in.events[1].Issue.Title; title != "Second" {
		t.Errorf("title %q", title)
	}
}
