package config

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/egress"
)

// ErrNotAllowed means that a URL is neither the target nor a preview.
var ErrNotAllowed = errors.New("the URL is neither the repository's target nor among the previews in repro's configuration")

// previewPattern is an origin. Its stars must be in the port, or before two fixed labels.
var previewPattern = regexp.MustCompile(`^https?://(?:[\w.*-]+\.[\w-]+\.[\w-]+|[\w.-]+)(?::(?:\d+|\*))?/?$`)

// matches reports whether the URL has the pattern's origin. A star stands for part of one label, or for a port.
func matches(pattern string, u *url.URL) bool {
	pattern = strings.ToLower(strings.TrimSuffix(pattern, "/"))
	expression := strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, `[a-z0-9-]+`)
	return regexp.MustCompile("^" + expression + "$").MatchString(strings.ToLower(u.Scheme + "://" + u.Host))
}

// Options adds to base all that a run at that address needs. An empty address, or another spelling of the target,
// becomes the target's URL.
func (r *Repository) Options(base repro.Options, address string) (repro.Options, error) {
	o := base
	o.URL, o.Reset, o.Disposable, o.Allow = r.URL, r.Reset, r.Disposable, r.Allow
	if address != "" && strings.TrimSuffix(address, "/") != strings.TrimSuffix(r.URL, "/") {
		u, err := repro.ParseURL(address)
		if err != nil {
			return base, ErrNotAllowed
		}
		o.URL = u.String()
		if policy, err := egress.NewPolicy(r.URL, nil); err != nil || !policy.IsTarget(o.URL) {
			if !slices.ContainsFunc(r.Previews.URLs, func(pattern string) bool { return matches(pattern, u) }) {
				return base, ErrNotAllowed
			}
			// The reset command restores the target, not a preview.
			o.Reset, o.Disposable = "", r.Previews.Disposable
		}
	}
	if r.Password != "" {
		o.Account = &intent.Account{Username: string(r.Username), Password: string(r.Password)}
	}
	o.Headers = map[string]string{}
	for name, value := range r.Headers {
		o.Headers[name] = string(value)
	}
	if r.StorageState != "" {
		var err error
		if o.StorageState, err = os.ReadFile(r.StorageState); err != nil {
			return base, fmt.Errorf("storage_state: %w", err)
		}
	}
	return o, nil
}
