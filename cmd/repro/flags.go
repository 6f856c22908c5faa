package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"
	_ "time/tzdata" // --time-zone is checked on machines that have no zone files too

	"github.com/spf13/pflag"
	"golang.org/x/net/http/httpguts"
	"golang.org/x/text/language"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/script"
)

const defaultRefine = 15 * time.Second

// targetFlags say which app to run on, and what may be done to it.
type targetFlags struct {
	url, reset, storageState string
	disposable               bool
	allow, headers           []string
}

func (f *targetFlags) add(flags *pflag.FlagSet) {
	flags.SortFlags = false
	addURL(flags, &f.url)
	flags.StringVar(&f.reset, "reset", "", "a shell `COMMAND` that restores the app's data before every fresh attempt")
	flags.BoolVar(&f.disposable, "disposable", false, "the app's data may be changed and destroyed (--reset implies it)")
	addAllow(flags, &f.allow)
	flags.StringVar(&f.storageState, "storage-state", "", "start with the cookies and storage in `FILE`, as saved by \"repro login\"")
	flags.StringArrayVar(&f.headers, "header", nil, "send `\"NAME: VALUE\"` to the target only (repeatable)")
}

func addURL(flags *pflag.FlagSet, url *string) {
	flags.StringVarP(url, "url", "u", "", "the `URL` where the app runs")
}

func addAllow(flags *pflag.FlagSet, allow *[]string) {
	flags.StringSliceVar(allow, "allow", nil, "a further private `HOST[:PORT]` that the page may reach (repeatable)")
}

func (f *targetFlags) apply(ctx context.Context, a *app, options *repro.Options) (err error) {
	options.URL, options.Reset, options.Disposable, options.Allow = f.url, f.reset, f.disposable, f.allow
	options.Ask = a.askAboutAddress(ctx)
	options.Headers = map[string]string{}
	for _, header := range f.headers {
		name, value, ok := strings.Cut(header, ":")
		if !ok || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return errors.New(`--header must look like "Name: value"`)
		}
		options.Headers[name] = strings.TrimSpace(value)
	}
	if account := (intent.Account{Username: os.Getenv("REPRO_USERNAME"), Password: os.Getenv("REPRO_PASSWORD")}); account != (intent.Account{}) {
		options.Account = &account
	}
	if f.storageState != "" {
		options.StorageState, err = readFile(ctx, a, f.storageState, func(data []byte) ([]byte, error) { return data, nil })
	}
	return err
}

// askAboutAddress returns nil when nobody is there to ask.
func (a *app) askAboutAddress(ctx context.Context) func(string) bool {
	if a.questions == nil {
		return nil
	}
	return func(address string) bool {
		return a.questions.Confirm(ctx, fmt.Sprintf("The page wants to reach %s. Allow it (as --allow %[1]s would)?", address))
	}
}

// runFlags are for every command that runs steps in a browser.
type runFlags struct {
	out, chrome, viewport string
	headed                bool
	timeout, latency      time.Duration
	refine                time.Duration
	maxSteps              int
	environment           script.Environment
}

func (f *runFlags) add(flags *pflag.FlagSet) {
	flags.StringVarP(&f.out, "out", "o", "", "the `DIR` for the evidence (default: a new one under repro-out)")
	addTimeout(flags, &f.timeout)
	flags.IntVar(&f.maxSteps, "max-steps", repro.DefaultMaxSteps, "the most steps that a script may have")
	flags.BoolVar(&f.headed, "headed", false, "show the browser's window")
	addChrome(flags, &f.chrome)

	e := &f.environment
	flags.StringVar(&f.viewport, "viewport", "", "the window's `WIDTHxHEIGHT` (default 1280x800)")
	flags.BoolVar(&e.Mobile, "mobile", false, "emulate a phone: touch, 390x844, a mobile user agent")
	flags.Float64Var(&e.PixelRatio, "pixel-ratio", 0, "device pixels to a CSS pixel")
	flags.StringVar(&e.Locale, "locale", "", "the browser's language `TAG` (default en-US)")
	flags.StringVar(&e.TimeZone, "time-zone", "", "the browser's IANA time `ZONE` (default UTC)")
	flags.StringVar(&e.Clock, "clock", "", "start the page's clock at `TIME`: 2028-02-29T23:59:00Z")
	flags.BoolVar(&e.Dark, "dark", false, "prefer a dark colour scheme")
	flags.DurationVar(&f.latency, "latency", 0, "delay every response, as in 400ms")
	flags.BoolVar(&e.Offline, "offline", false, "cut the network once the first page has loaded")
	flags.Float64Var(&e.CPUSlowdown, "cpu", 0, "slow the page's processor by this `FACTOR`")
}

// addRefine is apart because a replay has nothing to refine.
func (f *runFlags) addRefine(flags *pflag.FlagSet) {
	flags.DurationVar(&f.refine, "refine", defaultRefine, "time spent after a reproduction on shortening it and finding what it depends on; 0 for none")
}

func addTimeout(flags *pflag.FlagSet, timeout *time.Duration) {
	flags.DurationVar(timeout, "timeout", repro.DefaultTimeout, "the time limit, as in 90s or 10m")
}

func addChrome(flags *pflag.FlagSet, chrome *string) {
	flags.StringVar(chrome, "chrome", "", "the `PATH` of Chromium or Chrome (REPRO_CHROME)")
}

func (f *runFlags) options(a *app) (repro.Options, error) {
	e := f.environment
	e.LatencyMS = int(f.latency.Milliseconds())
	if f.viewport != "" {
		_, err := fmt.Sscanf(f.viewport+"\n", "%dx%d\n", &e.Width, &e.Height)
		if err != nil || min(e.Width, e.Height) < 100 || max(e.Width, e.Height) > 8000 {
			return repro.Options{}, fmt.Errorf("--viewport must look like 1280x800, each from 100 to 8000, not %q", f.viewport)
		}
	}
	_, badLocale := language.Parse(cmp.Or(e.Locale, "en"))
	_, badZone := time.LoadLocation(e.TimeZone)
	_, badClock := time.Parse(time.RFC3339, e.Clock)
	for _, rule := range []struct {
		holds bool
		says  string
	}{
		{f.timeout > 0, "--timeout must be above zero"},
		{f.maxSteps > 0, "--max-steps must be at least 1"},
		{f.latency >= 0, "--latency must not be negative"},
		{e.PixelRatio == 0 || (e.PixelRatio >= 0.25 && e.PixelRatio <= 8), "--pixel-ratio must be from 0.25 to 8"},
		{e.CPUSlowdown == 0 || (e.CPUSlowdown >= 1 && e.CPUSlowdown <= 20), "--cpu must be from 1 to 20"},
		{badLocale == nil, "--locale must be a language tag such as de-DE"},
		{badZone == nil, "--time-zone must be an IANA name such as Asia/Tokyo"},
		{e.Clock == "" || badClock == nil, "--clock must be an RFC 3339 time such as 2028-02-29T23:59:00Z"},
	} {
		if !rule.holds {
			return repro.Options{}, errors.New(rule.says)
		}
	}
	return repro.Options{
		Out: f.out, Chrome: f.chrome, Headed: f.headed, Timeout: f.timeout, MaxSteps: f.maxSteps, Refine: f.refine,
		Environment: e, Progress: a.log.Progress, Browsers: &a.browsers,
	}, nil
}
