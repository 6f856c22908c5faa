package plan

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/repro-project/repro/script"
	"github.com/repro-project/repro/verify"
)

// permit refuses a step that may not run on this target.
func (x *executor) permit(step script.Step) error {
	switch {
	case step.Destructive && !x.disposable():
		return stopf(script.BlockedByPolicy, "it deletes, pays or invites; add --disposable or --reset if this target's data may be destroyed")
	case x.MaxSteps > 0 && len(x.results) >= x.MaxSteps:
		return stopf(script.Budget, "the limit of %d steps was reached; raise --max-steps", x.MaxSteps)
	}
	return nil
}

func (s *session) disposable() bool { return s.Disposable || s.Reset != nil }

// mayRepeat reports whether another fresh run is safe.
func (s *session) mayRepeat() bool { return s.disposable() || !s.wrote }

// close ends the context and notes what its steps did to the app.
func (x *executor) close() *script.Recording {
	recording := x.page.Close()
	x.noteWrites(recording.Timeline)
	return recording
}

// noteWrites remembers whether steps wrote to the app. What a page sends merely on loading is no step's doing.
func (x *executor) noteWrites(timeline script.Timeline) {
	for _, write := range verify.Writes(timeline) {
		x.wrote = x.wrote || (!x.firstStep.IsZero() && write.At.After(x.firstStep))
	}
}

// blocked turns requests that policy refused into a stop, since their absence can look like the bug.
func blocked(timeline script.Timeline) error {
	hosts := verify.Texts(timeline, script.Blocked)
	if len(hosts) == 0 {
		return nil
	}
	return stopf(script.BlockedByPolicy, "the page tried to reach %s, which is not allowed; if it belongs to the app, add --allow %s",
		strings.Join(hosts, " and "), strings.Join(hosts, " --allow "))
}

// address resolves a navigate step's reference, which must stay on the target.
func (s *session) address(reference string) (string, error) {
	base, err := url.Parse(s.URL)
	if err != nil {
		return "", err
	}
	resolved, err := base.Parse(reference)
	if err != nil || originOf(resolved.String()) != originOf(s.URL) {
		return "", stopf(script.BlockedByPolicy, "%q is not an address within the target", reference)
	}
	return resolved.String(), nil
}

func originOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	port := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return strings.ToLower(u.Scheme + "://" + strings.TrimSuffix(u.Host, port))
}

// landing gives the origin at which loading the target ended, or says that a gateway could not reach the app.
func landing(timeline script.Timeline, target string) (string, error) {
	for _, e := range timeline.Events {
		if e.Kind == script.Navigated {
			target = e.Text
		}
	}
	document, _, _ := strings.Cut(target, "#")
	for _, x := range timeline.Exchanges {
		if x.URL == document && x.Status >= http.StatusBadGateway {
			return "", stopf(script.AppUnreachable, "%s answered with status %d", document, x.Status)
		}
	}
	return originOf(target), nil
}

// textFor gives what a fill step types. A secret goes only into a log-in field on the origin that it is bound to.
func (x *executor) textFor(ctx context.Context, step script.Step, ref script.Ref) (string, error) {
	if step.Secret == "" {
		return step.Value, nil
	}
	if x.Account == nil {
		return "", stopf(script.NeedsInfo, "the script logs in; set REPRO_USERNAME and REPRO_PASSWORD")
	}
	if origin := originOf(x.page.Origin(ref)); origin != originOf(x.URL) && origin != x.signOn {
		return "", stopf(script.BlockedByPolicy, "the log-in form is on %s, and secrets are typed only on the target", origin)
	}
	if step.Secret == script.SecretUsername {
		return x.Account.Username, nil
	}
	kind, err := x.page.Measure(ctx, script.Probe{Property: script.Attribute, Name: "type", Target: step.Target})
	if err == nil && kind != "password" {
		err = stopf(script.BlockedByPolicy, "the password is typed only into a password field")
	}
	return x.Account.Password, err
}
