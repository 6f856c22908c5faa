package repro

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net/url"
	"time"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/egress"
	"github.com/repro-project/repro/internal/evidence"
	"github.com/repro-project/repro/internal/redact"
	"github.com/repro-project/repro/internal/stacks"
	"github.com/repro-project/repro/plan"
	"github.com/repro-project/repro/script"
)

// session is one run or replay, from checking its options to writing its evidence.
type session struct {
	Options
	*reporter
	started time.Time
	target  *url.URL
	tabs    *tabs
	voices  *voices
	runner  *plan.Runner
}

// newSession checks the options. It starts nothing and writes nothing.
func newSession(options Options) (*session, error) {
	s := &session{Options: options, started: time.Now(), voices: silence()}
	var err error
	if s.target, err = ParseURL(s.URL); err != nil {
		return nil, err
	}
	policy, err := egress.NewPolicy(s.target.String(), s.Allow)
	if err != nil {
		return nil, err
	}
	if s.Chrome, err = browser.Find(s.Chrome); err != nil {
		return nil, err
	}
	s.tabs = &tabs{
		options:  browser.TabOptions{Policy: policy, Headers: s.Headers, StorageState: s.StorageState},
		redactor: redact.New(options.secrets()...),
	}
	if s.Ask != nil {
		policy.Ask = s.tabs.asking(s.Ask)
	}
	s.reporter = &reporter{secrets: s.tabs.secrets, tell: s.Progress}
	s.runner = &plan.Runner{
		URL: s.target.String(), Open: s.tabs.open, Disposable: s.Disposable || s.Reset != "", Environment: s.Environment,
		Account: s.Account, MaxSteps: cmp.Or(s.MaxSteps, DefaultMaxSteps), Refine: s.Refine, Progress: s.report,
	}
	if s.Reset != "" {
		s.runner.Reset = s.reset
	}
	return s, nil
}

// begin prepares the folder, waits for its turn on a target that is reset, and starts the browser. end undoes that.
func (s *session) begin(ctx context.Context) (folder *evidence.Folder, end func(), err error) {
	if folder, err = evidence.Prepare(s.Out); err != nil {
		return nil, nil, err
	}
	folder.Spare(s.ScriptFile)
	unlock := func() {}
	if s.Reset != "" {
		if unlock, err = s.lockTarget(ctx); err != nil {
			folder.Discard()
			return nil, nil, err
		}
	}
	stop := s.tabs.launch(ctx, s.Browsers, browser.Options{Path: s.Chrome, Headed: s.Headed})
	return folder, func() {
		stop()
		unlock()
		folder.Discard()
	}, nil
}

// mapStacks makes a recording's exceptions name their original files. A source map is not worth a question,
// so it reaches only what the run was already allowed to.
func (s *session) mapStacks(ctx context.Context, recording *script.Recording) {
	if policy, err := egress.NewPolicy(s.target.String(), s.tabs.options.Policy.Allowed()); err == nil && recording != nil {
		stacks.Map(ctx, recording.Timeline, policy, s.Headers)
	}
}

// conduct does the work within the time limit and with a browser at hand, and writes the evidence however it ends.
func (s *session) conduct(ctx context.Context, work func(context.Context) (*script.Result, error)) (*script.Result, error) {
	folder, end, err := s.begin(ctx)
	if err != nil {
		return nil, err
	}
	defer end()
	limited, cancel := context.WithTimeout(ctx, s.timeout())
	defer cancel()
	result, failure := work(limited)

	var studio evidence.Studio
	if chromium, err := s.tabs.browser(); err == nil {
		studio, result.Browser = chromium, "Chromium "+chromium.Version()
	} else if ctx.Err() == nil {
		return nil, err
	}
	if failure != nil {
		MarkFailed(result, failure)
	}
	s.mapStacks(ctx, result.Recording)
	s.voices.account(result)
	result.Seconds = math.Round(time.Since(s.started).Seconds()*100) / 100
	redactor := s.tabs.secrets()
	err = folder.Write(context.WithoutCancel(ctx), result, studio, redactor)

	shown := redact.Copy(redactor, result)
	shown.Script, shown.Out = redactor.Script(result.Script), result.Out
	return shown, errors.Join(failure, err)
}

// The reasons that a result has when its run ended in an error.
const (
	Interrupted script.Reason = "interrupted"
	Failed      script.Reason = "error"
)

// MarkFailed makes a result say that its run ended in err, and so has no verdict.
func MarkFailed(result *script.Result, err error) {
	result.Verdict, result.Reason, result.Summary = script.Inconclusive, Failed, err.Error()
	if errors.Is(err, context.Canceled) {
		result.Reason, result.Summary = Interrupted, "The run was interrupted."
	}
}
