// Package stacks maps the stacks of exceptions to their original files and lines, through the app's source maps.
package stacks

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/go-sourcemap/sourcemap"

	"github.com/repro-project/repro/internal/egress"
	"github.com/repro-project/repro/script"
)

// The limits, each for all scripts and maps together.
const (
	timeLimit = 5 * time.Second
	sizeLimit = 64 << 20
)

var mapComment = regexp.MustCompile(`^//[#@] sourceMappingURL=(\S+)`)

// Map rewrites the frames of a timeline's exceptions in place. It fetches only scripts that the page loaded, and
// their maps, within the policy, and sends the headers only to the target. A frame that cannot be mapped stays as it is.
func Map(ctx context.Context, timeline script.Timeline, policy *egress.Policy, headers map[string]string) {
	frames := mappable(timeline)
	if len(frames) == 0 {
		return
	}
	f := &fetcher{policy: policy, headers: headers, left: sizeLimit, transport: &http.Transport{DialContext: policy.DialContext, DisableKeepAlives: true}}
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	maps := map[string]*sourcemap.Consumer{}
	for _, frame := range frames {
		if _, tried := maps[frame.URL]; !tried {
			maps[frame.URL] = f.mapOf(ctx, frame.URL)
		}
		if consumer := maps[frame.URL]; consumer != nil {
			translate(frame, consumer)
		}
	}
}

// mappable lists the frames of exceptions that lie in a script which the page loaded.
func mappable(timeline script.Timeline) (frames []*script.StackFrame) {
	for _, event := range timeline.Events {
		for i, frame := range event.Stack {
			if event.Kind == script.Exception && slices.ContainsFunc(timeline.Exchanges, func(x script.Exchange) bool { return x.Kind == "Script" && x.URL == frame.URL }) {
				frames = append(frames, &event.Stack[i])
			}
		}
	}
	return frames
}

func translate(frame *script.StackFrame, consumer *sourcemap.Consumer) {
	defer func() { _ = recover() }() // the library panics on a map that refers to a source which it does not list
	if source, _, line, column, ok := consumer.Source(frame.Line, frame.Column-1); ok && source != "" {
		frame.URL, frame.Line, frame.Column = source, line, column+1
	}
}

// fetcher reads scripts and maps within the policy.
type fetcher struct {
	policy    *egress.Policy
	headers   map[string]string
	transport http.RoundTripper
	// left is how many more bytes may be read.
	left int64
}

// mapOf returns a script's source map, or nil.
func (f *fetcher) mapOf(ctx context.Context, address string) *sourcemap.Consumer {
	defer func() { _ = recover() }() // the library panics on a section that has no map
	code, header, err := f.get(ctx, address)
	if err != nil {
		return nil
	}
	reference := cmp.Or(header.Get("SourceMap"), header.Get("X-SourceMap"), commentIn(string(code)))
	var data []byte
	if _, encoded, ok := strings.Cut(reference, ";base64,"); ok && strings.HasPrefix(reference, "data:") {
		data, err = base64.StdEncoding.DecodeString(encoded)
	} else {
		base, _ := url.Parse(address) // it has just been fetched
		resolved, bad := base.Parse(reference)
		if bad != nil || reference == "" {
			return nil
		}
		address = resolved.String()
		data, _, err = f.get(ctx, address)
	}
	if err != nil {
		return nil
	}
	consumer, _ := sourcemap.Parse(address, data) // nil for a damaged map
	return consumer
}

// commentIn gives the address in a script's last source map comment.
func commentIn(code string) string {
	at := strings.LastIndex(code, " sourceMappingURL=") - len("//#")
	if match := mapComment.FindStringSubmatch(code[max(at, 0):]); match != nil {
		return match[1]
	}
	return ""
}

// get follows no redirect, which could take the headers to another host.
func (f *fetcher) get(ctx context.Context, address string) ([]byte, http.Header, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, nil, err
	}
	if f.policy.IsTarget(address) {
		for name, value := range f.headers {
			request.Header.Set(name, value)
		}
	}
	response, err := f.transport.RoundTrip(request)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, nil, errors.New(response.Status)
	}
	body, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, f.left))
	f.left -= int64(len(body))
	return body, response.Header, err
}
