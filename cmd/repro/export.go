package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/repro-project/repro/internal/export"
	"github.com/repro-project/repro/script"
)

type exportOptions struct {
	format, out string
	force       bool
}

func newExportCommand(a *app) *cobra.Command {
	var o exportOptions
	command := &cobra.Command{
		Use:   "export SCRIPT --format " + strings.Join(export.Formats, "|"),
		Short: "Write a script as a Playwright, Cypress or Go test, or as numbered steps",
		Example: `  repro export out/repro.json --format page-objects --out e2e/total.spec.ts
  repro export out/repro.json --format markdown`,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("export takes one script: repro export DIR/repro.json --format playwright")
			}
			return o.execute(command.Context(), a, args[0])
		},
	}
	flags := command.Flags()
	flags.StringVar(&o.format, "format", export.Formats[0], "one of "+strings.Join(export.Formats, ", "))
	flags.StringVarP(&o.out, "out", "o", "", "the `FILE` to write (default: standard output)")
	flags.BoolVar(&o.force, "force", false, "replace the file if there is one")
	return command
}

func (o *exportOptions) execute(ctx context.Context, a *app, path string) error {
	stored, err := readFile(ctx, a, scriptAt(path), script.Parse)
	if err != nil {
		return err
	}
	text, err := export.Write(o.format, stored)
	switch {
	case err != nil:
	case o.out != "" && o.out != "-":
		if err = saveOut(o.out, text, o.force); err == nil {
			a.document = map[string]string{"format": o.format, "out": o.out}
			a.log.Plain("Wrote " + o.out)
		}
	case a.json:
		a.document = map[string]string{"format": o.format, "text": string(text)}
	default:
		_, err = a.stdout.Write(text)
	}
	return err
}

func saveOut(out string, text []byte, force bool) error {
	if info, err := os.Stat(out); err == nil && info.IsDir() {
		return fmt.Errorf("--out names the file to write, and %s is a folder", out)
	} else if err == nil && info.Mode().IsRegular() && info.Size() > 0 && !force {
		if old, _ := os.ReadFile(out); !bytes.Equal(old, text) {
			return fmt.Errorf("%s is there already: add --force to replace it", out)
		}
	}
	if err := os.MkdirAll(filepath.Dir(out), 0o777); err != nil {
		return err
	}
	return os.WriteFile(out, text, 0o666)
}
