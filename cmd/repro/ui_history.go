package main

import (
	"os"

	"github.com/repro-project/repro/internal/config"
	"github.com/repro-project/repro/internal/history"
)

// remember adds the command's run, if it made one, to the history that "repro ui" shows. A failure costs only that.
func (a *app) remember() {
	if a.result == nil || a.result.Out == "" || os.Getenv("REPRO_NO_HISTORY") != "" {
		return
	}
	local, err := config.Local()
	if err == nil {
		err = history.In(local.Data).Add(a.result, a.replayed)
	}
	if err != nil {
		a.log.Plain("The history could not be updated: " + err.Error())
	}
}
