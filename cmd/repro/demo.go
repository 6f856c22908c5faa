package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/demo"
)

type demoOptions struct {
	fixed, serve bool
	port         int
	run          runFlags
	models       modelFlags
}

func newDemoCommand(a *app) *cobra.Command {
	var o demoOptions
	var list strings.Builder
	for _, bug := range demo.Bugs() {
		fmt.Fprintf(&list, "\n  %-13s %s", bug.Name, bug.Title())
	}
	command := &cobra.Command{
		Use:   "demo [NAME]",
		Short: "Reproduce a bug in a small built-in shop",
		Long:  "Serve a small shop and run the ordinary pipeline on one of its bug reports, by default the first:\n" + list.String(),
		Args:  cobra.MaximumNArgs(1),
		RunE:  func(command *cobra.Command, args []string) error { return o.execute(command.Context(), a, args) },
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.BoolVar(&o.fixed, "fixed", false, "use the release in which the bugs are fixed")
	flags.BoolVar(&o.serve, "serve", false, "only serve the shop, until Ctrl-C")
	flags.IntVar(&o.port, "port", 0, "the shop's port on 127.0.0.1 (default: a free one)")
	o.models.add(flags)
	o.run.addRefine(flags)
	o.run.add(flags)
	return command
}

func (o *demoOptions) execute(ctx context.Context, a *app, args []string) error {
	bugs := demo.Bugs()
	var names []string
	for _, bug := range bugs {
		names = append(names, bug.Name)
	}
	chosen := 0
	if len(args) > 0 {
		if chosen = slices.Index(names, args[0]); chosen < 0 {
			return fmt.Errorf("the demo has no bug %q: it has %s", args[0], strings.Join(names, ", "))
		}
	}
	options, err := o.run.options(a)
	if err != nil {
		return err
	}
	shop, err := demo.Serve(o.port, o.fixed)
	if err != nil {
		return err
	}
	defer shop.Close()
	if o.serve {
		if len(args) > 0 {
			bugs = bugs[chosen : chosen+1]
		}
		serveShop(ctx, a, shop.URL, bugs)
		return nil
	}

	if options.Models, err = o.models.resolve(ctx, a); err != nil {
		return err
	}
	a.log.Heading("The report")
	a.log.Lines(bugs[chosen].Report)
	a.log.Plain("")
	options.URL, options.Disposable = shop.URL, true
	if a.result, err = repro.Run(ctx, bugs[chosen].Report, options); err != nil {
		return err
	}
	a.afterword = fmt.Sprintf("Open %s to watch the run.\nNext, try `repro demo %s --fixed`, or another bug: %s.",
		filepath.Join(a.result.Out, "report.html"), names[chosen], strings.Join(append(names[chosen+1:], names[:chosen]...), ", "))
	return nil
}

func serveShop(ctx context.Context, a *app, url string, bugs []demo.Bug) {
	for _, bug := range bugs {
		a.log.Heading(bug.Name)
		a.log.Lines(bug.Report)
	}
	a.log.Heading("The shop is served until Ctrl-C. Try: repro \"<a report>\" --disposable --url " + url)
	a.document = map[string]string{"url": url}
	if !a.json {
		a.out.Plain(url)
	}
	<-ctx.Done()
}
