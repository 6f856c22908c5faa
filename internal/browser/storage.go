package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"

	"github.com/repro-project/repro/internal/egress"
)

// storageState is Playwright's format for a saved sign-in.
type storageState struct {
	Cookies []cookie      `json:"cookies"`
	Origins []originState `json:"origins"`
}

type cookie struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Domain string `json:"domain"`
	Path   string `json:"path"`
	// Expires is in Unix seconds, or -1 for a session cookie.
	Expires  float64 `json:"expires"`
	HTTPOnly bool    `json:"httpOnly"`
	Secure   bool    `json:"secure"`
	SameSite string  `json:"sameSite"`
}

type originState struct {
	Origin       string       `json:"origin"`
	LocalStorage []storedItem `json:"localStorage"`
}

type storedItem struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// StorageState returns, in Playwright's format, all cookies and the local storage of the documents that are open.
func (t *Tab) StorageState(ctx context.Context) ([]byte, error) {
	jar, err := call(ctx, t.browser.root, storage.GetCookies, storage.GetCookiesParams{BrowserContextID: t.id})
	if err != nil {
		return nil, fmt.Errorf("reading cookies: %w", err)
	}
	state := storageState{Cookies: []cookie{}, Origins: []originState{}}
	for _, c := range jar.Cookies {
		if c.SameSite == "" {
			c.SameSite = network.CookieSameSiteLax
		}
		state.Cookies = append(state.Cookies, cookie{c.Name, c.Value, c.Domain, c.Path, c.Expires, c.HTTPOnly, c.Secure, string(c.SameSite)})
	}
	var windows []*window
	t.locked(func() { windows = slices.Clone(t.windows) })
	for _, w := range windows {
		for _, d := range t.documentsOf(w) {
			if egress.HostPort(d.origin) == "" || slices.ContainsFunc(state.Origins, func(o originState) bool { return o.Origin == d.origin }) {
				continue
			}
			items, err := run[[]storedItem](ctx, t, d, "storage")
			if err != nil && d.frame == w.frame { // other sites' frames are often denied storage
				return nil, fmt.Errorf("reading the local storage of %s: %w", d.origin, err)
			}
			if len(items) > 0 {
				state.Origins = append(state.Origins, originState{d.origin, items})
			}
		}
	}
	return json.MarshalIndent(state, "", "  ")
}

func (t *Tab) restore(ctx context.Context, saved []byte) error {
	if len(saved) == 0 {
		return nil
	}
	var state storageState
	if err := json.Unmarshal(saved, &state); err != nil {
		return fmt.Errorf("the storage state is not in Playwright's format: %w", err)
	}
	cookies := []*network.CookieParam{}
	for _, c := range state.Cookies {
		cookies = append(cookies, &network.CookieParam{
			Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, Expires: cdp.TimeSinceEpoch(max(c.Expires, 0)),
			HTTPOnly: c.HTTPOnly, Secure: c.Secure, SameSite: network.CookieSameSite(c.SameSite),
		})
	}
	if _, err := call(ctx, t.browser.root, storage.SetCookies, storage.SetCookiesParams{Cookies: cookies, BrowserContextID: t.id}); err != nil {
		return fmt.Errorf("setting the storage state's cookies: %w", err)
	}
	if len(state.Origins) == 0 {
		return nil
	}
	return t.seed(ctx, state.Origins)
}

// seed fills local storage from a blank page at each origin, which no server sees, and then wipes the traces.
func (t *Tab) seed(ctx context.Context, origins []originState) error {
	t.locked(func() { t.seeding = true })
	for _, o := range origins {
		if egress.HostPort(o.Origin) == "" {
			return fmt.Errorf("the storage state's origin %q is not an http or https one", o.Origin)
		}
		err := t.load(ctx, o.Origin)
		if err == nil {
			_, err = fromTop(ctx, t, func(top *document) (any, error) {
				return run[any](ctx, t, top, "store", append([]storedItem{}, o.LocalStorage...))
			})
		}
		if err != nil {
			return fmt.Errorf("filling the local storage of %s: %w", o.Origin, err)
		}
	}
	if err := t.load(ctx, blank); err != nil {
		return err
	}
	t.locked(func() { t.seeding, t.log, t.traffic, t.film = false, newTimeline(), newTraffic(), film{} })
	_, err := call(ctx, t.window().session, cdppage.ResetNavigationHistory, cdp.Empty{})
	return err
}
