package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/repro-project/repro"
)

type loginOptions struct {
	options repro.Options
	save    string
}

func newLoginCommand(a *app) *cobra.Command {
	var o loginOptions
	command := &cobra.Command{
		Use:   "login --url URL",
		Short: "Sign in by hand in a browser window, and save the session for --storage-state",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return o.execute(command.Context(), a) },
	}
	flags := command.Flags()
	addURL(flags, &o.options.URL)
	flags.StringVar(&o.save, "save", "repro-login.json", "the `FILE` to save the session in")
	addAllow(flags, &o.options.Allow)
	addChrome(flags, &o.options.Chrome)
	return command
}

func (o *loginOptions) execute(ctx context.Context, a *app) error {
	if a.questions == nil {
		return errors.New("login needs a terminal; without one, set REPRO_USERNAME and REPRO_PASSWORD for the run")
	}
	// A temporary file has mode 0600 from the start, and shows before the sign-in that the folder is writable.
	file, err := os.CreateTemp(filepath.Dir(o.save), ".repro-login-")
	if err != nil {
		return fmt.Errorf("cannot save to %s: %w", o.save, errors.Unwrap(err))
	}
	defer func() { _, _ = file.Close(), os.Remove(file.Name()) }()

	state, err := repro.Login(ctx, o.options, func(ctx context.Context) error {
		a.log.Plain("If the sign-in needs an address that is blocked, such as an API on a second port, name it with --allow.")
		_, err := a.questions.Ask(ctx, "Sign in in the browser window, leave it open, and press Enter here.")
		return err
	})
	if err != nil {
		return err
	}
	_, err = file.Write(state)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), o.save); err != nil {
		return err
	}
	a.document = map[string]string{"storage_state": o.save}
	a.log.Plain(fmt.Sprintf("Saved. Add --storage-state %s to a run, and keep the file out of version control.", o.save))
	return nil
}
