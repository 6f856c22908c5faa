package verify_test

import (
	"slices"
	"testing"
	"time"

	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

func TestFromTimeline(t *testing.T) {
	trigger := time.Unix(100, 0)
	early, late := trigger.Add(-time.Second), trigger.Add(time.Second)
	timeline := script.Timeline{
		Events: []script.Event{
			{At: early, Kind: script.Exception, Text: "RangeError: on load"},
			{At: late, Kind: script.Exception, Text: "TypeError: x is null"},
			{At: late, Kind: script.Console, Level: "error", Text: "Warning: each child needs a key"},
			{At: late, Kind: script.Stall, Duration: 1200 * time.Millisecond},
		},
		Exchanges: []script.Exchange{
			{At: early, Kind: "Fetch", Method: "POST", URL: "http://app/orders"},
			{At: late, Kind: "Fetch", Method: "POST", URL: "http://app/orders", Status: 500, RequestBody: "n=1"},
			{At: late, Kind: "Image", Method: "GET", URL: "http://app/orders.png", Status: 200},
		},
	}
	for probe, want := range map[script.Probe]script.Value{
		{Property: script.Errors}:                      "TypeError: x is null",
		{Property: script.Errors, Name: "NEEDS A KEY"}: "Warning: each child needs a key",
		{Property: script.Errors, Name: "on load"}:     "",
		{Property: script.LongestStall}:                1200.0,
		{Property: script.Requests, Name: "/orders"}:   1.0,
		{Property: script.Status}:                      500.0,
		{Property: script.Status, Name: "/other"}:      nil,
		{Property: script.RequestText}:                 "POST http://app/orders\nn=1",
	} {
		if got := verify.FromTimeline(probe, timeline, trigger); got != want {
			t.Errorf("%+v: got %#v, want %#v", probe, got, want)
		}
	}
}

func TestWritesLeaveOutReadsLogInsAndQueries(t *testing.T) {
	var urls []string
	for _, write := range verify.Writes(script.Timeline{Exchanges: []script.Exchange{
		{Method: "GET", URL: "http://app/a"},
		{Method: "POST", URL: "http://app/api/login"},
		{Method: "POST", URL: "http://app/graphql", RequestBody: `{"query":"query Q { a }"}`},
		{Method: "POST", URL: "http://app/graphql?m", RequestBody: `{"query":"mutation M { a }"}`},
		{Method: "DELETE", URL: "http://app/sessions"},
		{Method: "POST", URL: "http://app/authors"},
	}}) {
		urls = append(urls, write.URL)
	}
	if want := []string{"http://app/graphql?m", "http://app/sessions", "http://app/authors"}; !slices.Equal(urls, want) {
		t.Errorf("got %v", urls)
	}
}

func list(refs string, texts ...string) *script.Snapshot {
	snap := &script.Snapshot{Elements: []script.Element{{Ref: "body", Parent: -1, Tag: "body"}}}
	for i, text := range texts {
		snap.Elements = append(snap.Elements, script.Element{Ref: script.Ref(refs + string(rune('0'+i))), Tag: "li", Text: text})
	}
	return snap
}

func TestGainsCountByLikeness(t *testing.T) {
	before := list("a", "Order 7: mug")
	if gains := verify.Gains(before, list("b", "Order 7: mug")); len(gains) != 0 {
		t.Errorf("a list that was drawn again gained %+v", gains)
	}
	if gains := verify.Gains(before, list("b", "Order 7: mug", "Order 8: cup", "Order 9: cup")); len(gains) != 1 || gains[0].By != 2 {
		t.Errorf("got %+v", gains)
	}
}

func TestShowingPrefersTheWholeText(t *testing.T) {
	snap := list("a", "Red wine", "red", "Red")
	for literal, want := range map[string][]int{"Red": {3}, "RED": {2, 3}, "wine": {1}, "blue": nil, " ": nil} {
		if got := verify.Showing(snap, literal); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", literal, got, want)
		}
	}
}
