package main

import (
	"cmp"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// release is set by the release script. Other builds take their version from Go's build information.
var release string

func version() string {
	info, _ := debug.ReadBuildInfo()
	return cmp.Or(release, info.Main.Version)
}

func newVersionCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print repro's version",
		Args:  cobra.NoArgs,
		Run: func(*cobra.Command, []string) {
			a.document = map[string]string{"version": version()}
			if !a.json {
				a.out.Plain("repro version " + version())
			}
		},
	}
}
