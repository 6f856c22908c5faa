package main

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/spf13/cobra"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/script"
)

type healOptions struct {
	replayOptions
	yes bool
}

func newHealCommand(a *app) *cobra.Command {
	var o healOptions
	command := &cobra.Command{
		Use:   "heal DIR/repro.json",
		Short: "Propose replacements for a script's locators that no longer fit",
		Long: `heal replays a script, and looks for each element that its stored locator no longer finds.
It shows the changes, with a screenshot of each element, and writes them once you agree.

Exit status: 0 the script on disk runs to its check, 125 it does not, 128 error.`,
		Example: "  repro heal out/repro.json --url https://staging.example.com",
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "-" {
				return errors.New("heal takes one script file: repro heal DIR/repro.json")
			}
			return o.execute(command.Context(), a, args[0])
		},
	}
	flags := command.Flags()
	flags.BoolVarP(&o.yes, "yes", "y", false, "write the changes without asking")
	o.target.add(flags)
	o.run.add(flags)
	flags.Lookup("out").Usage = "the `DIR` for the screenshots (default: the script's)"
	return command
}

func (o *healOptions) execute(ctx context.Context, a *app, path string) error {
	stored, options, err := o.load(ctx, a, path)
	if err != nil {
		return err
	}
	healing, err := repro.Heal(ctx, stored, options)
	if err != nil {
		return err
	}
	a.showHealing(healing)
	switch {
	case len(healing.Repairs) == 0:
	case o.yes || (a.questions != nil && a.questions.Confirm(ctx, "Write these changes to "+options.ScriptFile+"?")):
		if err := healing.Save(options.ScriptFile); err != nil {
			return err
		}
		for _, written := range healing.Written {
			a.log.Plain("Wrote " + written)
		}
	case ctx.Err() != nil:
		return ctx.Err()
	default:
		a.log.Plain("The script is unchanged. Add --yes to write the changes without being asked.")
	}
	if healing.Trouble != "" || (len(healing.Repairs) > 0 && len(healing.Written) == 0) {
		a.status = statusOf[script.Inconclusive]
	}
	a.document = healing
	return nil
}

// showHealing prints a proposal. With --json it goes to the log, so that it is still seen before the question.
func (a *app) showHealing(healing *repro.Healing) {
	screen := a.out
	if a.json {
		screen = a.log
	}
	stored := func(locator *script.Locator) string {
		text, _ := json.Marshal(locator) // text and whole numbers always encode
		return string(text)
	}
	screenshots := healing.Screenshots
	for _, repair := range healing.Repairs {
		screen.Heading("The locator of " + repair.Place)
		screen.Plain("- " + stored(&repair.Old))
		screen.Plain("+ " + stored(repair.New))
		if repair.Screenshot != nil {
			screen.Plain("  outlined in " + screenshots[0])
			screenshots = screenshots[1:]
		}
	}
	switch {
	case healing.Trouble != "":
		screen.Heading("Not healed")
		screen.Plain(healing.Trouble)
	case len(healing.Repairs) == 0:
		screen.Plain("Every step's locator still fits.")
	}
}
