package webhook

import (
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/go-github/v60/github"
)

// unstatedWait is what GitHub asks for when a limit comes with no time.
const unstatedWait = time.Minute

// refusal is an error that trying again will not mend.
type refusal string

func (r refusal) Error() string { return string(r) }

// RateLimited returns how long to wait, if err is one of GitHub's rate limits.
func RateLimited(err error) (wait time.Duration, limited bool) {
	if primary, ok := errors.AsType[*github.RateLimitError](err); ok {
		return max(time.Until(primary.Rate.Reset.Time), 0) + time.Second, true
	}
	if secondary, ok := errors.AsType[*github.AbuseRateLimitError](err); ok {
		if secondary.RetryAfter == nil {
			return unstatedWait, true
		}
		return max(*secondary.RetryAfter, time.Second), true
	}
	// go-github knows neither status 429 nor a 403 that only its header or message marks.
	answer, ok := errors.AsType[*github.ErrorResponse](err)
	if !ok {
		return 0, false
	}
	header := answer.Response.Header
	if seconds, err := strconv.Atoi(header.Get("Retry-After")); err == nil && answer.Response.StatusCode < 500 {
		return time.Duration(max(seconds, 1)) * time.Second, true
	}
	if answer.Response.StatusCode != http.StatusTooManyRequests && !strings.Contains(answer.Message, "rate limit") {
		return 0, false
	}
	if reset, err := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64); err == nil && header.Get("X-RateLimit-Remaining") == "0" {
		return max(time.Until(time.Unix(reset, 0)), 0) + time.Second, true
	}
	return unstatedWait, true
}

// Refused reports whether the same request would fail again: it was no rate limit, no 5xx and no network error.
func Refused(err error) bool {
	if _, ok := errors.AsType[refusal](err); ok {
		return true
	}
	_, limited := RateLimited(err)
	answer, ok := errors.AsType[*github.ErrorResponse](err)
	return ok && !limited && answer.Response.StatusCode < 500
}

// Gone reports whether err says that the issue was deleted.
func Gone(err error) bool { return refusedWith(err, http.StatusGone) }

func refusedWith(err error, statuses ...int) bool {
	answer, ok := errors.AsType[*github.ErrorResponse](err)
	return ok && Refused(err) && slices.Contains(statuses, answer.Response.StatusCode)
}
