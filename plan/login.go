package plan

import (
	"cmp"
	"context"
	"regexp"
	"slices"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

var (
	logInWords    = regexp.MustCompile(`(?i)^\W*(log ?in|sign ?in|log ?on|登 ?录|登 ?入)\W*$`)
	passwordWords = regexp.MustCompile(`(?i)password|密码`)
)

// logInFields are the indexes of a log-in form's fields.
type logInFields struct{ username, password int }

// logInForm finds a form with one password field and a field for the name before it.
func (a *attempt) logInForm() *logInFields {
	var form *logInFields
	previous := -1
	for i := range a.snap.Elements {
		switch e := &a.snap.Elements[i]; {
		case e.Hidden || e.Covered || !e.Editable:
		case e.Type != "password":
			previous = i
		case form != nil || previous < 0:
			return nil
		default:
			form = &logInFields{username: previous, password: i}
		}
	}
	return form
}

// enter logs in before the report's steps, if there is an account and the steps do not type it themselves.
func (a *attempt) enter(ctx context.Context, units []intent.Unit) error {
	typesPassword := slices.ContainsFunc(units, func(u intent.Unit) bool {
		return (u.Action == intent.Fill || u.Action == intent.Type) && passwordWords.MatchString(u.Target) && u.Value != ""
	})
	if err := a.look(ctx); err != nil || typesPassword || cmp.Or(a.Account, a.reading.Account) == nil {
		return err
	}
	link := slices.IndexFunc(a.snap.Elements, func(e script.Element) bool { return e.Clickable && !e.Hidden && logInWords.MatchString(e.Caption()) })
	if a.logInForm() == nil && link >= 0 {
		if err := a.click(ctx, a.element(link, "text"), script.Step{}); err != nil {
			return err
		}
	}
	_, err := a.logInIfAsked(ctx)
	return err
}

// logInIfAsked fills in a log-in form, once an attempt, and reports whether it did.
func (a *attempt) logInIfAsked(ctx context.Context) (bool, error) {
	if err := a.look(ctx); err != nil {
		return false, err
	}
	form := a.logInForm()
	if a.loggedIn || form == nil || cmp.Or(a.Account, a.reading.Account) == nil {
		return false, nil
	}
	defer func(unit intent.Unit, triggering bool) { a.unit, a.triggering = unit, triggering }(a.unit, a.triggering)
	a.loggedIn, a.unit, a.triggering = true, intent.Unit{}, false
	username := script.Step{Action: script.Fill, Caption: "Type the user name"}
	password := script.Step{Action: script.Fill, Caption: "Type the password"}
	if given := a.reading.Account; given != nil {
		username.Value, password.Value = given.Username, given.Password
	} else {
		username.Secret, password.Secret = script.SecretUsername, script.SecretPassword
	}
	usernameField, passwordField := a.element(form.username, "structure"), a.element(form.password, "structure")
	if err := a.step(ctx, username, usernameField); err != nil {
		return false, err
	}
	if err := a.step(ctx, password, passwordField); err != nil {
		return false, err
	}
	if err := a.submitLogIn(ctx, passwordField.Ref); err != nil {
		return false, err
	}
	if err := a.look(ctx); err != nil {
		return false, err
	}
	if a.logInForm() != nil {
		a.doubt("the log-in was not accepted")
	}
	a.recent = nil
	return true, nil
}

// submitLogIn presses the form's button, or Enter where it has none that says so.
func (a *attempt) submitLogIn(ctx context.Context, password script.Ref) error {
	if err := a.look(ctx); err != nil {
		return err
	}
	for i := a.snap.Index(password) + 1; i < len(a.snap.Elements); i++ {
		if e := &a.snap.Elements[i]; e.Clickable && !e.Hidden && logInWords.MatchString(e.Caption()) && !locate.Destructive(e) {
			return a.click(ctx, a.element(i, "aria"), script.Step{})
		}
	}
	return a.step(ctx, script.Step{Action: script.Key, Value: "Enter", Caption: "Press Enter to log in"}, nil)
}
