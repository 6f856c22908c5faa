package repro

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/redact"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/plan"
	"github.com/repro-project/repro/script"
)

// The limits that a zero field of Options stands for.
const (
	DefaultTimeout       = 5 * time.Minute
	DefaultMaxSteps      = 60
	DefaultMaxModelCalls = 40
)

// Options say where and how to run. Only URL is needed, and Replay can take that from the script.
type Options struct {
	// URL is the target. It never comes from a report.
	URL string
	// Out is the folder for the evidence. Empty means a new one under repro-out in the working folder.
	Out string
	// ScriptFile is the file that Replay's script was read from, if any. The evidence never replaces it.
	ScriptFile string
	// Home is where locators and replies are remembered. Empty means REPRO_HOME, or else the user's cache folder.
	Home string
	// Intent, if set, is run as it stands, and the report is not read.
	Intent *intent.Intent

	// Reset is a shell command that restores the app's data before every fresh attempt. It implies Disposable.
	Reset string
	// Disposable says that the app's data may be changed and destroyed.
	Disposable bool
	// Allow lists further addresses, as HOST or HOST:PORT, that the page may reach.
	Allow []string
	// Ask, if set, is asked whether the page may reach a HOST:PORT that would be blocked. The run waits for the answer.
	Ask func(address string) bool

	// Account is a secret log-in, typed only into the target's log-in form and kept out of every output.
	Account *intent.Account
	// Headers are added to the requests that go to the target. Credentials among them are kept out of every output.
	Headers map[string]string
	// StorageState is cookies and local storage to start with, in Playwright's JSON format.
	StorageState []byte
	// Environment overrides what the report or the script asks for.
	Environment script.Environment

	// Chrome is the browser's path or command. Empty means the first one found.
	Chrome string
	Headed bool
	// Browsers, if set, lends the run a warm browser.
	Browsers *Browsers
	Models   Models

	// Timeout limits the run, apart from writing the evidence.
	Timeout  time.Duration
	MaxSteps int
	// Refine is how long to go on after a reproduction, to shorten the script and to find what the bug depends on.
	Refine time.Duration

	// Progress, if set, is told what happens as it happens, one call at a time, with secrets taken out.
	Progress func(plan.Progress)
}

// Models say which language models have a vote.
type Models struct {
	// Name is the main model. "none" uses no model. Empty means the default one where it can be had, and otherwise none.
	Name string
	// Vision looks at screenshots. Empty means the main model, if it can see.
	Vision string
	// URL is the base of an OpenAI-compatible API that serves Name and Vision in place of Ollama, and Key is its key.
	URL, Key string
	// Trust, when set, is the weight of the main model's vote, from 0 to 1.
	Trust *float64
	// Strong is asked only when a run without it ends inconclusive for want of understanding.
	// It is on the main model's server, unless StrongURL is set.
	Strong, StrongURL, StrongKey string
	// MaxCalls limits the calls to all of them together.
	MaxCalls int
	// AskAgain neither uses nor keeps the replies that Home holds.
	AskAgain bool
}

// ParseURL checks that text is an http or https address. One with no scheme, such as localhost:3000, gets http.
func ParseURL(text string) (*url.URL, error) {
	if text == "" {
		return nil, errors.New("no URL: say where the app runs, as in --url http://localhost:3000")
	}
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	target, err := url.Parse(text)
	if bad, ok := errors.AsType[*url.Error](err); ok {
		// The whole error would quote the URL, with any password in it.
		return nil, fmt.Errorf("the URL is not valid: %w", bad.Err)
	}
	switch {
	case target.Scheme != "http" && target.Scheme != "https":
		return nil, fmt.Errorf("the URL must start with http:// or https://, not %s://", target.Scheme)
	case target.Hostname() == "":
		return nil, errors.New("the URL has no host, as localhost is in http://localhost:3000")
	case target.User != nil:
		return nil, errors.New(`the URL holds a log-in, which would end up in the evidence: use --header "Authorization: Basic ..."`)
	}
	return target, nil
}

// home returns the folder for what is kept between runs.
func (o *Options) home() (string, error) {
	if o.Home != "" {
		return o.Home, nil
	}
	return Home()
}

// Home returns the default for Options.Home: REPRO_HOME, or else a folder in the user's cache.
func Home() (string, error) {
	if dir := os.Getenv("REPRO_HOME"); dir != "" {
		return dir, nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("set REPRO_HOME to a folder that repro may write in: %w", err)
	}
	return filepath.Join(cache, "repro"), nil
}

func (o *Options) memory() (*locate.Memory, error) {
	home, err := o.home()
	if err != nil {
		return nil, err
	}
	return locate.OpenMemory(filepath.Join(home, "locators"))
}

// shortestSecret spares the values of ordinary headers, such as "1" or "staging", which would be masked everywhere.
const shortestSecret = 12

// secrets lists what the user gave that no output may hold.
func (o *Options) secrets() []string {
	secrets := []string{o.Models.Key, o.Models.StrongKey}
	if o.Account != nil {
		secrets = append(secrets, o.Account.Password)
	}
	for name, value := range o.Headers {
		if !redact.Sensitive(name) && len(value) < shortestSecret {
			continue
		}
		secrets = append(secrets, value)
		if _, credential, ok := strings.Cut(value, " "); ok {
			secrets = append(secrets, credential)
		}
	}
	return secrets
}

func (o *Options) timeout() time.Duration { return cmp.Or(o.Timeout, DefaultTimeout) }
