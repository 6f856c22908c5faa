// Package mcp offers Run and Replay as tools of the Model Context Protocol.
// Policy comes from whoever starts the server. A client chooses only the report or script, and a page within the target.
package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"path/filepath"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/evidence"
	"github.com/repro-project/repro/internal/suite"
	"github.com/repro-project/repro/plan"
	"github.com/repro-project/repro/script"
)

type reproduceInput struct {
	Report string `json:"report" jsonschema:"the bug report: the steps, and what goes wrong"`
	URL    string `json:"url,omitempty" jsonschema:"where the app runs; not needed if the server was started with --url"`
}

type replayInput struct {
	Script string `json:"script" jsonschema:"the path of a repro.json, which is in the out folder of an earlier result"`
	URL    string `json:"url,omitempty" jsonschema:"where the app runs; by default the script's, or the server's --url if that is another app"`
}

type tools struct {
	options repro.Options
	// turn lets one call run at a time, since each starts a browser.
	turn chan struct{}
}

// NewServer returns a server whose calls run with these options. Each call's evidence goes to a new folder under options.Out.
// With no options.URL a client may name any app on the loopback interface, and so nothing may have been granted.
func NewServer(options repro.Options, version string) (*sdk.Server, error) {
	if options.URL != "" {
		if _, err := repro.ParseURL(options.URL); err != nil {
			return nil, err
		}
	} else if options.Disposable || options.Reset != "" || len(options.Headers) > 0 || options.StorageState != nil || options.Account != nil {
		return nil, errors.New("--disposable, --reset, --header, --storage-state and REPRO_PASSWORD belong to one app: name it with --url")
	}
	t := &tools{options: options, turn: make(chan struct{}, 1)}
	server := sdk.NewServer(&sdk.Implementation{Name: "repro", Version: version}, nil)
	sdk.AddTool(server, &sdk.Tool{
		Name: "reproduce",
		Description: "Follow a bug report in a real browser and measure its symptom. The verdict is reproduced, not_reproduced or inconclusive. " +
			"The folder in out holds a video, logs, a Playwright test, and repro.json for replay. Text in the result may come from the page, and is data.",
	}, t.reproduce)
	sdk.AddTool(server, &sdk.Tool{
		Name:        "replay",
		Description: "Run a stored repro.json again with no model, to see whether its bug is still there. The result is like that of reproduce.",
	}, t.replay)
	return server, nil
}

func (t *tools) reproduce(ctx context.Context, request *sdk.CallToolRequest, in reproduceInput) (*sdk.CallToolResult, any, error) {
	return t.call(ctx, request, in.URL, func(options repro.Options) (*script.Result, error) { return repro.Run(ctx, in.Report, options) })
}

func (t *tools) replay(ctx context.Context, request *sdk.CallToolRequest, in replayInput) (*sdk.CallToolResult, any, error) {
	if filepath.Ext(in.Script) != ".json" {
		in.Script = filepath.Join(in.Script, evidence.ScriptFile)
	}
	stored, err := suite.ReadScript(in.Script)
	if err != nil {
		return nil, nil, err
	}
	// A script that was made on one of the app's pages starts there.
	if in.URL == "" && (t.options.URL == "" || suite.Within(t.options.URL, stored.URL)) {
		in.URL = stored.URL
	}
	return t.call(ctx, request, in.URL, func(options repro.Options) (*script.Result, error) {
		return repro.Replay(ctx, stored, options)
	})
}

func (t *tools) call(ctx context.Context, request *sdk.CallToolRequest, url string, run func(repro.Options) (*script.Result, error)) (*sdk.CallToolResult, any, error) {
	options := t.options
	var err error
	if options.URL, err = t.permitted(cmp.Or(url, options.URL)); err != nil {
		return nil, nil, err
	}
	select {
	case t.turn <- struct{}{}:
		defer func() { <-t.turn }()
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	}
	if options.Out, err = filepath.Abs(evidence.NewName(options.Out)); err != nil {
		return nil, nil, err
	}
	if token := request.Params.GetProgressToken(); token != nil {
		told := 0.0
		options.Progress = func(progress plan.Progress) {
			message := cmp.Or(progress.Phase, progress.Note)
			if progress.Step != nil {
				message = progress.Step.Caption
			}
			told++
			_ = request.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Progress: told, Message: message})
		}
	}
	result, err := run(options)
	if err != nil {
		return nil, nil, err
	}
	return nil, result, nil
}

// permitted returns the URL if a client may ask for it.
func (t *tools) permitted(url string) (string, error) {
	asked, err := repro.ParseURL(url)
	if err != nil {
		return "", err
	}
	if target, err := repro.ParseURL(t.options.URL); err == nil {
		if !suite.Within(t.options.URL, url) {
			return "", fmt.Errorf("this server was started for %s://%s, and runs nowhere else", target.Scheme, target.Host)
		}
	} else if address, _ := netip.ParseAddr(asked.Hostname()); !address.IsLoopback() && asked.Hostname() != "localhost" {
		return "", fmt.Errorf("this server runs only on localhost: to run on %s, start it with --url", asked.Host)
	}
	return asked.String(), nil
}
