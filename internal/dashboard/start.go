package dashboard

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/script"
)

// Draft is a plan or a script that a person may have edited. It is exported because the API's schemas embed it.
type Draft struct {
	Plan   json.RawMessage `json:"plan,omitempty" doc:"What /api/plans answered, as an object or as its text."`
	Script json.RawMessage `json:"script,omitempty" doc:"A repro.json, as an object or as its text."`
}

// read checks whichever the draft has.
func (draft Draft) read() (plan string, played *script.Script, err error) {
	text := func(raw json.RawMessage) []byte {
		var quoted string
		if json.Unmarshal(raw, &quoted) == nil {
			return []byte(quoted)
		}
		return raw
	}
	switch {
	case draft.Plan != nil && draft.Script != nil:
		err = errors.New("give a plan or a script, not both")
	case draft.Plan != nil:
		var reading intent.Intent
		reading, err = intent.Unmarshal(text(draft.Plan))
		plan = string(intent.Marshal(reading))
	case draft.Script != nil:
		played, err = script.Parse(text(draft.Script))
	}
	return plan, played, err
}

type validity struct {
	Valid   bool   `json:"valid"`
	Problem string `json:"problem,omitempty"`
}

func (d *dashboard) validate(_ context.Context, in *struct{ Body Draft }) (validity, error) {
	if in.Body.Plan == nil && in.Body.Script == nil {
		return validity{}, refuse(errors.New("give a plan or a script"))
	}
	if _, _, err := in.Body.read(); err != nil {
		return validity{Problem: err.Error()}, nil
	}
	return validity{Valid: true}, nil
}

type runRequest struct {
	Report   string     `json:"report,omitempty" doc:"The text of a new report."`
	ReportID int64      `json:"report_id,omitempty" doc:"In place of report, one that is stored."`
	URL      string     `json:"url,omitempty" doc:"The target. By default the stored report's."`
	Kind     store.Kind `json:"kind,omitempty" enum:"discover,replay" doc:"discover reads the report or follows plan. replay plays script, or else the report's own. By default, replay if there is a script."`
	Draft
}

func (d *dashboard) startRun(ctx context.Context, in *struct{ Body runRequest }) (run, error) {
	request := in.Body
	plan, played, err := request.read()
	if err != nil {
		return run{}, refuse(err)
	}
	var r store.Report
	switch {
	case request.ReportID == 0:
		r, err = d.newReport(ctx, request.Report, request.URL)
	case request.Report != "":
		err = refuse(errors.New("give report or report_id, not both"))
	default:
		r, err = d.Store.Report(ctx, request.ReportID)
	}
	if err != nil {
		return run{}, err
	}
	next := store.Run{Kind: cmp.Or(request.Kind, store.Discover), URL: request.URL, Intent: plan}
	if played != nil {
		next.Kind, next.Script = cmp.Or(request.Kind, store.Replay), variant(played, r.Script)
	}
	if next.Kind == store.Replay && plan != "" || next.Kind == store.Discover && played != nil {
		return run{}, refuse(errors.New("a plan goes with discover, and a script with replay"))
	}
	return d.start(ctx, r, next)
}

// variant returns the stored form of a script, or "" if it is the report's own.
func variant(played *script.Script, own string) string {
	if bytes.Equal(script.Marshal(played), []byte(own)) {
		return ""
	}
	// What has shown the bug is the script before the edit.
	played.Reproduced = false
	return string(script.Marshal(played))
}

// newReport checks a pasted report and its target, and stores nothing.
func (d *dashboard) newReport(ctx context.Context, pasted, url string) (r store.Report, err error) {
	if r.Text, err = intent.Load(strings.NewReader(pasted)); err != nil {
		return r, refuse(err)
	}
	if url = strings.TrimSpace(url); url == "" {
		return r, refuse(errors.New("there is no target: say where the app runs, as in http://localhost:3000"))
	}
	target, err := repro.ParseURL(url)
	if err != nil {
		return r, refuse(err)
	}
	r.URL = target.String()
	// Repositories may share a host, so the longest address that fits decides.
	longest := 0
	for _, t := range d.Targets {
		if base := strings.TrimSuffix(t.URL, "/") + "/"; strings.HasPrefix(r.URL+"/", base) && len(base) > longest {
			r.Repo, longest = t.Repo, len(base)
		}
	}
	for reading := range intent.Readings(ctx, r.Text, nil) {
		r.Title = reading.Title
		break
	}
	return r, nil
}

// admit returns how a report runs on an address, which is by default its own, if it may.
func (d *dashboard) admit(r store.Report, url string) (repro.Options, error) {
	target, err := repro.ParseURL(cmp.Or(strings.TrimSpace(url), r.URL))
	if err != nil {
		return repro.Options{}, refuse(err)
	}
	// A status moves only with runs on the report's own address, however its last slash was typed.
	if url = target.String(); strings.TrimSuffix(url, "/") == strings.TrimSuffix(r.URL, "/") {
		url = r.URL
	}
	options, err := d.Engine.Options(r, url)
	if err != nil {
		return options, refuse(err)
	}
	options.URL = url
	return options, nil
}

var errNoScript = errors.New("this report has no script yet: run it first")

// start queues a run of a report, having stored the report if it is new.
func (d *dashboard) start(ctx context.Context, r store.Report, next store.Run) (run, error) {
	switch {
	case next.Kind == store.Replay && next.Script == "" && r.Script == "":
		return run{}, refuse(errNoScript)
	case next.Kind == store.Discover && next.Intent == "" && r.Text == "":
		return run{}, refuse(errors.New("this report has only a script and no text: replay it"))
	}
	options, err := d.admit(r, next.URL)
	if err != nil {
		return run{}, err
	}
	// A client that leaves now must not leave a report with no run.
	ctx = context.WithoutCancel(ctx)
	if r.ID == 0 {
		if r, err = d.Store.AddReport(ctx, r); err != nil {
			return run{}, err
		}
	}
	next.ReportID, next.URL, next.Origin = r.ID, options.URL, store.FromDashboard
	if next, err = d.Engine.Enqueue(ctx, next); err != nil {
		return run{}, err
	}
	return d.present(ctx, next)
}

func (d *dashboard) repeatRun(ctx context.Context, in *byID) (run, error) {
	earlier, err := d.Store.Run(ctx, in.ID)
	if err != nil {
		return run{}, err
	}
	r, err := d.Store.Report(ctx, earlier.ReportID)
	if err != nil {
		return run{}, err
	}
	return d.start(ctx, r, store.Run{Kind: earlier.Kind, URL: earlier.URL, Intent: earlier.Intent, Script: earlier.Script})
}
