package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/repro-project/repro/intent"
)

// largestFile bounds what is read of any input. A script may hold files to upload.
const largestFile = 32 << 20

var errNoReport = errors.New(`no report: give its text in quotes, or --file FILE`)

type reportFlags struct{ file string }

func (f *reportFlags) add(flags *pflag.FlagSet) {
	flags.StringVarP(&f.file, "file", "f", "", "read the report from `FILE`; \"-\" is standard input")
}

func (f *reportFlags) read(ctx context.Context, a *app, args []string) (string, error) {
	switch {
	case f.file != "" && len(args) > 0:
		return "", errors.New("give the report as text or with --file, not both")
	case f.file != "":
		return readFile(ctx, a, f.file, func(data []byte) (string, error) { return intent.Load(bytes.NewReader(data)) })
	case len(args) == 0:
		return "", errNoReport
	default:
		return intent.Load(strings.NewReader(strings.Join(args, " ")))
	}
}

// readFile parses a file, or standard input for "-". An interrupt ends the wait for it.
func readFile[T any](ctx context.Context, a *app, path string, parse func([]byte) (T, error)) (T, error) {
	var parsed T
	source, name := a.stdin, "standard input"
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return parsed, err
		}
		defer func() { _ = file.Close() }()
		source, name = file, path
	}
	var data []byte
	read := make(chan error, 1)
	go func() {
		var err error
		data, err = io.ReadAll(io.LimitReader(source, largestFile))
		read <- err
	}()
	select {
	case <-ctx.Done():
		return parsed, ctx.Err()
	case err := <-read:
		if err != nil {
			return parsed, err
		}
	}
	parsed, err := parse(data)
	if err != nil {
		return parsed, fmt.Errorf("%s: %w", name, err)
	}
	return parsed, nil
}

// bareWord is what a command or a file's name looks like, and a report does not.
var bareWord = regexp.MustCompile(`^[\w./~-]+$`)

// rejectMistypedCommand keeps `repro repaly x.json` from being run as a report. Text after "--" is always one.
func rejectMistypedCommand(command *cobra.Command, args []string) error {
	if dash := command.ArgsLenAtDash(); dash >= 0 {
		args = args[:dash]
	}
	if len(args) == 0 || (len(args) == 1 && !bareWord.MatchString(args[0])) {
		return nil
	}
	first := args[0]
	if !bareWord.MatchString(first) {
		return fmt.Errorf("got %d arguments: put the whole report in one pair of quotes", len(args))
	}
	if near := command.SuggestionsFor(first); len(near) > 0 {
		return fmt.Errorf("unknown command %q: did you mean %q?", first, near[0])
	}
	if info, err := os.Stat(first); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file: read it with --file %[1]s", first)
	}
	return fmt.Errorf(`unknown command %q: a report goes in quotes, or after "--"`, first)
}
