package verify

import (
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/repro-project/repro/script"
)

// FromTimeline reads one of the timeline's properties, over what happened from since on.
func FromTimeline(probe script.Probe, timeline script.Timeline, since time.Time) script.Value {
	named := func(s string) bool { return strings.Contains(strings.ToLower(s), strings.ToLower(probe.Name)) }
	var lines []string
	var most float64
	for _, e := range timeline.Events {
		logged := e.Kind == script.Console && e.Level == "error" && probe.Name != ""
		switch {
		case e.At.Add(e.Duration).Before(since):
		case probe.Property == script.LongestStall && e.Kind == script.Stall:
			most = max(most, float64(e.Duration.Milliseconds()))
		case probe.Property == script.Errors && (e.Kind == script.Exception || logged) && named(e.Text),
			probe.Property == script.Dialogs && e.Kind == script.Dialog && named(e.Text):
			lines = append(lines, e.Text)
		}
	}
	if len(lines) == 0 && overflowed(probe, timeline, since) {
		return nil
	}
	switch probe.Property {
	case script.LongestStall:
		return most
	case script.Errors, script.Dialogs:
		return strings.Join(lines, "\n")
	default:
		return fromRequests(probe.Property, slices.DeleteFunc(slices.Clone(timeline.Exchanges), func(x script.Exchange) bool {
			return x.At.Before(since) || !fromApp(x) || !named(x.Method+" "+x.URL)
		}))
	}
}

func fromRequests(property script.Property, exchanges []script.Exchange) script.Value {
	if property == script.Requests {
		return float64(len(exchanges))
	}
	var lines []string
	status := 0
	for _, x := range exchanges {
		status = max(status, x.Status)
		lines = append(lines, x.Method+" "+x.URL)
		for _, name := range slices.Sorted(maps.Keys(x.RequestHeaders)) {
			lines = append(lines, strings.ToLower(name)+": "+x.RequestHeaders[name])
		}
		lines = append(lines, x.RequestBody)
	}
	switch {
	case property == script.Status && status > 0:
		return float64(status)
	case property == script.RequestText && len(lines) > 0:
		return strings.Join(lines, "\n")
	}
	return nil
}

// fromApp reports whether the app's own code or forms made the request.
func fromApp(x script.Exchange) bool {
	return x.Kind == "XHR" || x.Kind == "Fetch" || (x.Kind == "Document" && x.Method != http.MethodGet)
}

var (
	logInPath    = regexp.MustCompile(`(?i)/(log[-_]?in|sign[-_]?in|sessions?|auth|authenticate|token)(\.\w+)?/?$`)
	graphQLQuery = regexp.MustCompile(`"query"\s*:\s*"(\s|\\n)*(query\b|\{)`)
)

// Writes lists the requests that may have changed the app's data: all but reads, log-ins and GraphQL queries.
func Writes(timeline script.Timeline) []script.Exchange {
	return slices.DeleteFunc(slices.Clone(timeline.Exchanges), func(x script.Exchange) bool {
		if slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions}, x.Method) {
			return true
		}
		address, err := url.Parse(x.URL)
		logIn := err == nil && x.Method == http.MethodPost && logInPath.MatchString(address.Path)
		return logIn || (graphQLQuery.MatchString(x.RequestBody) && !strings.Contains(x.RequestBody, "mutation"))
	})
}

// Texts lists the distinct texts of the events of the given kinds, in order.
func Texts(timeline script.Timeline, kinds ...script.EventKind) []string {
	var texts []string
	for _, e := range timeline.Events {
		if slices.Contains(kinds, e.Kind) && !slices.Contains(texts, e.Text) {
			texts = append(texts, e.Text)
		}
	}
	return texts
}
