package browser

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"

	"github.com/repro-project/repro/script"
)

const (
	phoneAgent = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/%s Mobile Safari/537.36"
	// maxSide is the widest and tallest that a window may be.
	maxSide = 10000
	// unthrottled is the protocol's value for no limit on throughput.
	unthrottled = -1
)

func clockOffset(clock string) (time.Duration, error) {
	if clock == "" {
		return 0, nil
	}
	start, err := time.Parse(time.RFC3339, clock)
	if err != nil {
		return 0, fmt.Errorf("the clock %q is not a time such as 2024-02-29T23:59:00Z", clock)
	}
	return time.Until(start), nil
}

// emulate applies the environment to a window or a cross-site frame.
func (t *Tab) emulate(h *host) []*reply {
	env, s := t.options.Environment, h.session
	locale := cmp.Or(env.Locale, "en-US")
	agent := emulation.SetUserAgentOverrideParams{AcceptLanguage: locale}
	scheme := "light"
	if env.Dark {
		scheme = "dark"
	}
	var replies []*reply
	if env.Mobile {
		agent.UserAgent, agent.Platform = fmt.Sprintf(phoneAgent, t.browser.version), "Linux armv81"
		agent.UserAgentMetadata = &emulation.UserAgentMetadata{Platform: "Android", PlatformVersion: "10", Model: "K", Mobile: true}
		replies = append(replies, send(s, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true, MaxTouchPoints: 5}))
	}
	if env.CPUSlowdown > 1 {
		replies = append(replies, send(s, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: env.CPUSlowdown}))
	}
	if h.isWindow() {
		replies = append(replies, t.size(h), send(s, input.SetInterceptDrags, input.SetInterceptDragsParams{Enabled: true}))
	}
	return append(replies,
		send(s, emulation.SetUserAgentOverride, agent),
		send(s, emulation.SetLocaleOverride, emulation.SetLocaleOverrideParams{Locale: locale}),
		send(s, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: cmp.Or(env.TimeZone, "UTC")}),
		send(s, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}),
		// Tabs share one browser, and none may lose focus to another.
		send(s, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}),
	)
}

func (t *Tab) size(h *host) *reply {
	env, width, height := t.options.Environment, int64(t.width), int64(t.height)
	return send(h.session, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
		Width: width, Height: height, ScreenWidth: width, ScreenHeight: height,
		DeviceScaleFactor: cmp.Or(env.PixelRatio, 1), Mobile: env.Mobile,
	})
}

func (t *Tab) throttle(h *host) []*reply {
	latency := float64(t.options.Environment.LatencyMS)
	return []*reply{
		send(h.session, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
			MatchedNetworkConditions: []*network.Conditions{{Offline: t.offline, Latency: latency, DownloadThroughput: unthrottled, UploadThroughput: unthrottled}},
		}),
		send(h.session, network.OverrideNetworkState, network.OverrideNetworkStateParams{
			Offline: t.offline, Latency: latency, DownloadThroughput: unthrottled, UploadThroughput: unthrottled,
		}),
	}
}

// Resize sets the size of every window.
func (t *Tab) Resize(ctx context.Context, width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxSide {
		return fmt.Errorf("%w: a window cannot be %dx%d", script.ErrRefused, width, height)
	}
	t.locked(func() { t.width, t.height = width, height })
	return t.apply(ctx, func(h *host) []*reply {
		if !h.isWindow() {
			return nil
		}
		return []*reply{t.size(h)}
	})
}

// SetOffline cuts or restores the network.
func (t *Tab) SetOffline(ctx context.Context, offline bool) error {
	t.locked(func() { t.offline = offline })
	return t.apply(ctx, t.throttle)
}

// apply sends a change to every host, and waits until the current window has made it.
func (t *Tab) apply(ctx context.Context, change func(*host) []*reply) error {
	w := t.window()
	var replies []*reply
	t.locked(func() {
		for _, h := range t.hosts {
			if sent := change(h); h == w.host {
				replies = sent
			}
		}
	})
	for _, r := range replies {
		if err := t.await(ctx, w.host, r); err != nil {
			return err
		}
	}
	return w.err()
}
