package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/evidence"
	"github.com/repro-project/repro/internal/model"
	"github.com/repro-project/repro/prompts"
	"github.com/repro-project/repro/script"
)

type doctorOptions struct {
	chrome string
	models modelFlags
}

// finding is one of doctor's checks. An uncertain one does not stop repro from working.
type finding struct {
	Name    string         `json:"name"`
	Outcome script.Outcome `json:"outcome"`
	Detail  string         `json:"detail"`
	Remedy  string         `json:"remedy,omitempty"`
}

func newDoctorCommand(a *app) *cobra.Command {
	var o doctorOptions
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Check the browser, the video encoder and the model, and say how to mend each",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return o.execute(command.Context(), a) },
	}
	addChrome(command.Flags(), &o.chrome)
	o.models.addMain(command.Flags())
	return command
}

func (o *doctorOptions) execute(ctx context.Context, a *app) error {
	var findings []finding
	var failure error
	note := func(f finding) {
		findings = append(findings, f)
		if f.Outcome == script.Failed {
			failure = cmp.Or(failure, fmt.Errorf("the %s check failed", f.Name))
		}
		if !a.json && ctx.Err() == nil {
			a.out.Check(f.Outcome, f.Name, f.Detail, f.Remedy)
		}
	}
	o.checkBrowser(ctx, note)
	note(o.checkModel(ctx))
	a.document = map[string]any{"ok": failure == nil, "checks": findings}
	return cmp.Or(ctx.Err(), failure)
}

func (o *doctorOptions) checkBrowser(ctx context.Context, note func(finding)) {
	path, err := browser.Find(o.chrome)
	if err != nil {
		note(finding{"browser", script.Failed, err.Error(), ""})
		return
	}
	chromium, err := browser.Launch(ctx, browser.Options{Path: path})
	if err != nil {
		note(finding{"browser", script.Failed, err.Error(), "Reinstall it, or name another with --chrome or REPRO_CHROME."})
		return
	}
	defer chromium.Close()
	note(finding{"browser", script.Done, fmt.Sprintf("Chromium %s at %s", chromium.Version(), path), ""})

	if codec, err := evidence.CheckVideo(ctx, chromium); err != nil {
		note(finding{"video", script.Failed, err.Error(), "Update the browser, or install Google Chrome and name it with --chrome."})
	} else {
		note(finding{"video", script.Done, "the browser encodes " + codec, ""})
	}
}

// checkModel asks the model one question, since being installed does not show that it fits in memory.
func (o *doctorOptions) checkModel(ctx context.Context) finding {
	m := o.models.Models
	if m.Name == model.None {
		return finding{"model", script.Done, "none, as asked", ""}
	}
	client, err := o.models.connect(ctx, &model.Ledger{})
	switch {
	case err != nil && m.Name == "" && m.URL == "":
		remedy := "Until then repro runs with no model."
		if errors.Is(err, model.ErrNoServer) {
			remedy = "Ollama is at https://ollama.com. Without it, repro runs with no model."
		}
		return finding{"model", script.Uncertain, err.Error(), remedy}
	case err != nil:
		return finding{"model", script.Failed, err.Error(), ""}
	}
	var reply struct {
		Ready bool `json:"ready"`
	}
	started := time.Now()
	prompt, err := prompts.Render("doctor", prompts.Reading, 32, nil)
	if err = errors.Join(err, client.Ask(ctx, prompt, &reply)); err != nil {
		return finding{"model", script.Failed, client.Name() + ": " + err.Error(), "See the server's log, or name another model with --model."}
	}
	sight := map[bool]string{true: "sees screenshots", false: "text only"}[client.Sees()]
	return finding{"model", script.Done, fmt.Sprintf("%s answered in %.1f s; %s; trust %.2g",
		client.Name(), time.Since(started).Seconds(), sight, client.Trust(prompts.Reading)), ""}
}
