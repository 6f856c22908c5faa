package browser

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"github.com/repro-project/repro/script"
)

const (
	// maxExchanges holds for each kind, so that a dev server's modules cannot crowd out the app's own requests.
	maxExchanges = 2000
	maxBody      = 256 << 10
	maxBodies    = 32 << 20
	// loadPatience is how long a document, script or style sheet keeps the page from counting as settled.
	loadPatience = 10 * time.Second
)

var textual = regexp.MustCompile(`^text/|json|xml|javascript|urlencoded|graphql`)

// holdsUpPage lists what a page waits for and quiet.js cannot see.
var holdsUpPage = []network.ResourceType{network.ResourceTypeDocument, network.ResourceTypeScript, network.ResourceTypeStylesheet}

// traffic is a tab's requests.
type traffic struct {
	hops     []*hop
	requests map[network.RequestID]*request
	// pending are the requests in flight that hold up the page, and loads counts those that have ended.
	pending map[network.RequestID]*request
	loads   int
	counts  map[network.ResourceType]int
	dropped int
	// fetching is the number of bodies that have been asked for and have not come, and kept is the size of the rest.
	fetching, kept int
}

// request is a chain of redirects.
type request struct {
	host   *host
	frame  cdp.FrameID
	loader cdp.LoaderID
	last   *hop
	// sent and received are the headers on the wire, cookies included, of each hop that used the network.
	// They come apart from the hops, and in any order with them.
	sent, received []network.Headers
}

// hop is one exchange of a request.
type hop struct {
	script.Exchange
	request *request
	// onWire is its place in the request's sent and received, unless it was cached.
	onWire          int
	cached, dropped bool
}

func newTraffic() traffic {
	return traffic{requests: map[network.RequestID]*request{}, pending: map[network.RequestID]*request{}, counts: map[network.ResourceType]int{}}
}

func (t *Tab) onNetwork(h *host, event any) {
	tr := &t.traffic
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if strings.HasPrefix(e.Request.URL, "http") {
			t.begin(h, e)
		}
	case *network.EventRequestWillBeSentExtraInfo:
		r := tr.request(e.RequestID)
		r.sent = append(r.sent, e.Headers)
	case *network.EventResponseReceivedExtraInfo:
		r := tr.request(e.RequestID)
		r.received = append(r.received, e.Headers)
	case *network.EventResponseReceived:
		if last := tr.lastHop(e.RequestID); last != nil {
			last.respond(e.Response, e.HasExtraInfo)
			if last.Kind == string(network.ResourceTypeDocument) {
				tr.release(e.RequestID) // from here on, quiet.js sees it loading
			}
		}
	case *network.EventLoadingFailed:
		if last := tr.finish(e.RequestID); last != nil {
			last.Failure = cmp.Or(e.ErrorText, string(e.BlockedReason), "failed")
		}
	case *network.EventLoadingFinished:
		last := tr.finish(e.RequestID)
		if last == nil {
			return
		}
		last.Size = int64(e.EncodedDataLength)
		if (last.Kind == "XHR" || last.Kind == "Fetch") && textual.MatchString(last.MIMEType) {
			fetchBody(t, h, network.GetResponseBody, network.GetResponseBodyParams{RequestID: e.RequestID},
				func(r network.GetResponseBodyResult) { last.ResponseBody = tr.keep(r.Body) })
		}
	}
}

func (t *Tab) begin(h *host, e *network.EventRequestWillBeSent) {
	tr := &t.traffic
	r := tr.request(e.RequestID)
	next := &hop{request: r, Exchange: script.Exchange{
		At: time.Now(), Kind: string(cmp.Or(e.Type, network.ResourceTypeOther)),
		Method: e.Request.Method, URL: clip(e.Request.URL, maxText), RequestHeaders: flatten(e.Request.Headers),
	}}
	if previous := r.last; previous != nil && e.RedirectResponse != nil {
		previous.respond(e.RedirectResponse, e.RedirectHasExtraInfo)
		next.onWire = previous.onWire
		if !previous.cached {
			next.onWire++
		}
	}
	r.host, r.frame, r.loader, r.last = h, e.FrameID, e.LoaderID, next
	// A worker's script has no loader, and its end is not always reported.
	if slices.Contains(holdsUpPage, e.Type) && h.window != nil && e.LoaderID != "" {
		tr.pending[e.RequestID] = r
	}
	if tr.counts[e.Type]++; tr.counts[e.Type] > maxExchanges {
		tr.dropped++
		next.dropped = true
		if e.Type == network.ResourceTypeXHR || e.Type == network.ResourceTypeFetch {
			t.log.lost[string(script.Request)] = script.Event{At: next.At, Kind: script.Request}
		}
		return
	}
	tr.hops = append(tr.hops, next)

	var body []byte
	for _, part := range e.Request.PostDataEntries {
		body = append(body, part.Bytes...)
	}
	next.RequestBody = tr.keep(body)
	// The event leaves out long bodies, and the parts of a form that are blobs.
	if e.Request.HasPostData && (body == nil || slices.ContainsFunc(e.Request.PostDataEntries, func(p *network.PostDataEntry) bool { return p.Bytes == nil })) {
		fetchBody(t, h, network.GetRequestPostData, network.GetRequestPostDataParams{RequestID: e.RequestID},
			func(r network.GetRequestPostDataResult) { next.RequestBody = tr.keep(r.PostData) })
	}
}

// fetchBody asks for a body in the background, and stores it if it comes.
func fetchBody[P, R any](t *Tab, h *host, command cdp.Command[P, R], params P, store func(R)) {
	if t.traffic.kept >= maxBodies {
		return
	}
	t.traffic.fetching++
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), loadPatience)
		defer cancel()
		result, err := call(ctx, h.session, command, params)
		t.locked(func() {
			if t.traffic.fetching--; err == nil {
				store(result)
			}
		})
	}()
}

func (tr *traffic) keep(body []byte) string {
	text := clip(string(body), min(maxBody, maxBodies-tr.kept))
	tr.kept += len(text)
	return text
}

func (tr *traffic) request(id network.RequestID) *request {
	if tr.requests[id] == nil {
		tr.requests[id] = &request{}
	}
	return tr.requests[id]
}

func (tr *traffic) lastHop(id network.RequestID) *hop {
	if r := tr.requests[id]; r != nil {
		return r.last
	}
	return nil
}

// finish ends a request, and returns its last hop if that is on record.
func (tr *traffic) finish(id network.RequestID) *hop {
	tr.release(id)
	last := tr.lastHop(id)
	if last == nil || last.dropped {
		delete(tr.requests, id)
		return nil
	}
	last.Duration = time.Since(last.At)
	return last
}

func (tr *traffic) release(id network.RequestID) {
	if tr.pending[id] != nil {
		delete(tr.pending, id)
		tr.loads++
	}
}

// abandon stops waiting for requests whose end may never be reported.
func (tr *traffic) abandon(gone func(*request) bool) {
	maps.DeleteFunc(tr.pending, func(_ network.RequestID, r *request) bool { return gone(r) })
}

func (tr *traffic) loading() bool {
	for _, r := range tr.pending {
		if time.Since(r.last.At) < loadPatience {
			return true
		}
	}
	return false
}

// lastDocument returns the latest request for a frame's document, or nil.
func (tr *traffic) lastDocument(frame cdp.FrameID) *hop {
	for _, h := range slices.Backward(tr.hops) {
		if h.request.frame == frame && h.Kind == string(network.ResourceTypeDocument) {
			return h
		}
	}
	return nil
}

func (tr *traffic) awaitsDocument(frame cdp.FrameID) bool {
	last := tr.lastDocument(frame)
	return last != nil && last.Status == 0 && last.Failure == ""
}

func (h *hop) respond(r *network.Response, onWire bool) {
	h.Status, h.StatusText, h.Protocol, h.MIMEType = int(r.Status), r.StatusText, r.Protocol, r.MimeType
	h.ResponseHeaders, h.Duration, h.cached = flatten(r.Headers), time.Since(h.At), !onWire
}

func (tr *traffic) list() []script.Exchange {
	list := make([]script.Exchange, len(tr.hops))
	for i, h := range tr.hops {
		list[i] = h.Exchange
		list[i].RequestHeaders = h.fullest(h.request.sent, h.RequestHeaders)
		list[i].ResponseHeaders = h.fullest(h.request.received, h.ResponseHeaders)
	}
	return list
}

// fullest returns a copy of the hop's headers as they were on the wire, or else as the page saw them.
func (h *hop) fullest(onWire []network.Headers, seen map[string]string) map[string]string {
	if !h.cached && h.onWire < len(onWire) {
		return flatten(onWire[h.onWire])
	}
	return maps.Clone(seen)
}

// flatten gives headers as text. Chromium puts the values of a repeated header on separate lines.
func flatten(headers network.Headers) map[string]string {
	flat := make(map[string]string, len(headers))
	for name, value := range headers {
		flat[name] = fmt.Sprint(value)
	}
	return flat
}
