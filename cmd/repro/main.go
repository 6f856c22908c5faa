// Command repro reproduces a bug report in a real browser, gives a verdict, and leaves evidence.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	os.Exit(newApp(os.Stdin, os.Stdout, os.Stderr).execute(ctx, os.Args[1:]))
}
