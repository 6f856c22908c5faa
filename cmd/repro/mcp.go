package main

import (
	"context"
	"errors"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/repro-project/repro/internal/mcp"
)

type mcpOptions struct {
	replayOptions
	models modelFlags
}

func newMCPCommand(a *app) *cobra.Command {
	var o mcpOptions
	command := &cobra.Command{
		Use:   "mcp [--url URL]",
		Short: "Offer reproduce and replay to an MCP client, on standard input and output",
		Long: `mcp serves the Model Context Protocol until its input ends. The flags set the policy, and a client cannot change it.
With --url, calls run on that app only. Without it, a call may name any app on localhost.`,
		Example: `  repro mcp --url localhost:3000 --reset "make seed"`,
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return o.execute(command.Context(), a) },
	}
	flags := command.Flags()
	o.target.add(flags)
	o.models.add(flags)
	o.run.addRefine(flags)
	o.run.add(flags)
	flags.Lookup("out").Usage = "the `DIR` under which each call gets a folder for its evidence (default: repro-out)"
	return command
}

func (o *mcpOptions) execute(ctx context.Context, a *app) error {
	a.questions = nil // standard input is the client's
	options, err := o.run.options(a)
	if err != nil {
		return err
	}
	if err := o.target.apply(ctx, a, &options); err != nil {
		return err
	}
	if options.Models, err = o.models.resolve(ctx, a); err != nil {
		return err
	}
	server, err := mcp.NewServer(options, version())
	if err != nil {
		return err
	}
	if err := server.Run(ctx, &sdk.IOTransport{Reader: a.stdin, Writer: a.stdout}); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}
