package webhook

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/google/go-github/v60/github"
)

const (
	// MaxPayload is the size of the largest delivery that is read. An edit of the longest issue, with every character escaped, fits.
	MaxPayload = 2 << 20
	maxID      = 200
)

// Inbox is the store and the queue behind the webhook.
type Inbox interface {
	// Accept records a delivery for good, and queues its event, if it has one, in the same transaction.
	// For a delivery that it already holds, it does nothing and returns false.
	Accept(ctx context.Context, delivery string, event *Event) (fresh bool, err error)
}

// NewHandler returns the endpoint for GitHub's deliveries.
func NewHandler(secret string, inbox Inbox) (http.Handler, error) {
	if strings.TrimSpace(secret) == "" {
		return nil, errors.New("no webhook secret, so anyone could send events")
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		status, answer := receive(w, r, []byte(secret), inbox)
		http.Error(w, answer, status)
	}), nil
}

func receive(w http.ResponseWriter, r *http.Request, secret []byte, inbox Inbox) (status int, answer string) {
	tooLarge := fmt.Sprintf("the payload is over %d MB", MaxPayload>>20)
	if r.ContentLength > MaxPayload {
		return http.StatusRequestEntityTooLarge, tooLarge
	}
	signature := r.Header.Get(github.SHA256SignatureHeader)
	if !strings.HasPrefix(signature, "sha256=") {
		return http.StatusUnauthorized, "no SHA-256 signature: give the webhook its secret"
	}
	payload, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxPayload))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return http.StatusRequestEntityTooLarge, tooLarge
	}
	if err != nil {
		return http.StatusBadRequest, "the payload was cut short"
	}
	if github.ValidateSignature(signature, payload, secret) != nil {
		return http.StatusUnauthorized, "the signature does not match: check the webhook's secret"
	}
	delivery := github.DeliveryID(r)
	if delivery == "" || len(delivery) > maxID {
		return http.StatusBadRequest, "no valid " + github.DeliveryIDHeader
	}
	// A repository's webhook sends a form unless it is told otherwise.
	if form, ok := strings.CutPrefix(string(payload), "payload="); ok {
		decoded, _ := url.QueryUnescape(form) // what cannot be decoded is not JSON either
		payload = []byte(decoded)
	}
	event, err := ParseEvent(github.WebHookType(r), payload)
	if err != nil {
		return http.StatusBadRequest, err.Error()
	}
	switch fresh, err := inbox.Accept(r.Context(), delivery, event); {
	case err != nil:
		return http.StatusServiceUnavailable, "the delivery could not be stored"
	case !fresh:
		return http.StatusOK, "already received"
	default:
		return http.StatusAccepted, "accepted"
	}
}
