package browser

import (
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/repro-project/repro/internal/egress"
	"github.com/repro-project/repro/script"
)

// interception pauses documents, to keep windows within the policy, and scripts' requests, which would otherwise
// wait for ever on the browser's password prompt. It pauses the rest only to add headers.
func (t *Tab) interception() fetch.EnableParams {
	kinds := []network.ResourceType{network.ResourceTypeDocument, network.ResourceTypeXHR, network.ResourceTypeFetch}
	if len(t.options.Headers) > 0 {
		kinds = []network.ResourceType{""}
	}
	params := fetch.EnableParams{HandleAuthRequests: new(true)}
	for _, kind := range kinds {
		params.Patterns = append(params.Patterns, &fetch.RequestPattern{URLPattern: "http*", ResourceType: kind})
	}
	return params
}

// challenge cancels a password prompt, unless there is a person to answer it.
func (t *Tab) challenge(h *host, e *fetch.EventAuthRequired) {
	response := fetch.AuthChallengeResponse{Response: fetch.AuthChallengeResponseResponseCancelAuth}
	if t.browser.headed {
		response.Response = fetch.AuthChallengeResponseResponseDefault
	}
	send(h.session, fetch.ContinueWithAuth, fetch.ContinueWithAuthParams{RequestID: e.RequestID, AuthChallengeResponse: &response})
}

func (t *Tab) intercept(h *host, e *fetch.EventRequestPaused) {
	switch delay, answered := t.delays[e.RequestID]; {
	case answered:
		delete(t.delays, e.RequestID)
		time.AfterFunc(delay, func() { send(h.session, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID}) })
	case t.seeding:
		send(h.session, fetch.FulfillRequest, fetch.FulfillRequestParams{
			RequestID: e.RequestID, ResponseCode: 200, Body: []byte("<link rel=icon href=data:,>"),
			ResponseHeaders: []*fetch.HeaderEntry{{Name: "Content-Type", Value: "text/html"}},
		})
	case h.isWindow() && e.FrameID == h.window.frame && e.ResourceType == network.ResourceTypeDocument:
		h.window.name(e.Request.URL + e.Request.URLFragment)
		// A page that moves on before any input has redirected itself, as sign-on scripts do.
		redirect := e.RedirectedRequestID != "" || !t.touched
		go t.admit(h, e, redirect) // the policy may ask the user
	default:
		t.resume(h, e)
	}
}

func (t *Tab) admit(h *host, e *fetch.EventRequestPaused, redirect bool) {
	if t.options.Policy.Admit(e.Request.URL, redirect) {
		t.resume(h, e)
		return
	}
	t.blocked(egress.HostPort(e.Request.URL))
	// With this reason the window keeps its page.
	send(h.session, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonAborted})
}

// resume lets a request go. Headers that are set here do not follow a redirect.
func (t *Tab) resume(h *host, e *fetch.EventRequestPaused) {
	params := fetch.ContinueRequestParams{RequestID: e.RequestID}
	if (e.ResourceType == network.ResourceTypeXHR || e.ResourceType == network.ResourceTypeFetch) && t.delay > 0 {
		t.delays[e.RequestID], params.InterceptResponse = t.delay, new(true)
	}
	if len(t.options.Headers) > 0 && t.options.Policy.IsTarget(e.Request.URL) {
		headers := map[string]*fetch.HeaderEntry{}
		for name, value := range e.Request.Headers {
			headers[strings.ToLower(name)] = &fetch.HeaderEntry{Name: name, Value: fmt.Sprint(value)}
		}
		for name, value := range t.options.Headers {
			headers[strings.ToLower(name)] = &fetch.HeaderEntry{Name: name, Value: value}
		}
		for _, header := range headers {
			params.Headers = append(params.Headers, header)
		}
	}
	send(h.session, fetch.ContinueRequest, params)
}

// DelayAnswers holds back the answers to the fetch and XHR requests that begin from now on. The server gets them at once.
func (t *Tab) DelayAnswers(delay time.Duration) {
	t.locked(func() { t.delay = delay })
}

func (t *Tab) blocked(hostport string) {
	t.locked(func() { t.log.add(script.Event{Kind: script.Blocked, Text: hostport}) })
}
