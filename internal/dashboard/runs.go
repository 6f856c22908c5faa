package dashboard

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"mime"
	"net/http"
	"path"
	"slices"
	"time"

	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/script"
)

type run struct {
	ID       int64          `json:"id"`
	ReportID int64          `json:"report_id"`
	Kind     store.Kind     `json:"kind" enum:"discover,replay"`
	Edited   bool           `json:"edited" doc:"Whether it ran a plan or script that was given to it."`
	Origin   store.Origin   `json:"origin"`
	Actor    string         `json:"actor,omitempty"`
	URL      string         `json:"url"`
	State    store.Status   `json:"state" enum:"queued,running,done,cancelled"`
	Result   *script.Result `json:"result,omitempty"`
	Dispute  *store.Dispute `json:"dispute,omitempty"`
	Files    []string       `json:"files" nullable:"false"`
	Created  time.Time      `json:"created"`
	Started  time.Time      `json:"started,omitzero"`
	Finished time.Time      `json:"finished,omitzero"`
}

// Status is the verdict, or the state of a run that has none.
func (r run) Status() store.Status {
	if r.Result == nil {
		return r.State
	}
	return store.StandingOf(r.Result)
}

// Active reports whether the run has yet to end.
func (r run) Active() bool { return r.State == store.Queued || r.State == store.Running }

func (d *dashboard) present(ctx context.Context, r store.Run) (run, error) {
	if r.Result != nil {
		r.Result.Out = "" // a path on the machine that ran it
	}
	dispute, err := optional(d.Store.Dispute(ctx, r.ID))
	return run{
		ID: r.ID, ReportID: r.ReportID, Kind: r.Kind, Edited: r.Script != "" || r.Intent != "", Origin: r.Origin, Actor: r.Actor, URL: r.URL,
		State: r.State, Result: r.Result, Dispute: dispute, Files: append([]string{}, r.Files...), Created: r.Created, Started: r.Started, Finished: r.Finished,
	}, err
}

func (d *dashboard) getRun(ctx context.Context, in *byID) (run, error) {
	stored, err := d.Store.Run(ctx, in.ID)
	if err != nil {
		return run{}, err
	}
	return d.present(ctx, stored)
}

type runQuery struct {
	Report int64 `query:"report" doc:"Only the runs of the report with this ID."`
	After  int64 `query:"after" doc:"The next of the page before."`
	Limit  int   `query:"limit" default:"50" minimum:"1" maximum:"200"`
}

type runList struct {
	Runs []run `json:"runs" nullable:"false"`
	Next int64 `json:"next,omitempty"`
}

func (d *dashboard) listRuns(ctx context.Context, q *runQuery) (runList, error) {
	list := runList{Runs: []run{}}
	stored, err := d.Store.RunsBefore(ctx, q.Report, cmp.Or(q.After, math.MaxInt64), q.Limit+1)
	if len(stored) > q.Limit {
		stored, list.Next = stored[:q.Limit], stored[q.Limit-1].ID
	}
	for _, r := range stored {
		shown, err := d.present(ctx, r)
		if err != nil {
			return list, err
		}
		list.Runs = append(list.Runs, shown)
	}
	return list, err
}

// progressEntry has exactly one field set.
type progressEntry struct {
	Phase   string             `json:"phase,omitempty"`
	Step    *script.StepResult `json:"step,omitempty"`
	Verdict script.Verdict     `json:"verdict,omitempty" doc:"Known, and being refined."`
	Note    string             `json:"note,omitempty"`
}

type progressQuery struct {
	ID   int64 `path:"id"`
	Skip int32 `query:"skip" minimum:"0" doc:"How many entries the client has."`
}

type progressList struct {
	State   store.Status    `json:"state"`
	Entries []progressEntry `json:"entries" nullable:"false"`
}

func (d *dashboard) getProgress(ctx context.Context, q *progressQuery) (progressList, error) {
	stored, err := d.Store.Run(ctx, q.ID)
	if err != nil {
		return progressList{}, err
	}
	list := progressList{State: stored.State, Entries: []progressEntry{}}
	entries, err := d.Store.Progress(ctx, q.ID, int(q.Skip))
	for _, e := range entries {
		list.Entries = append(list.Entries, progressEntry{e.Phase, e.Step, cmp.Or(e.Verdict, &script.Result{}).Verdict, e.Note})
	}
	return list, err
}

func (d *dashboard) cancelRun(ctx context.Context, in *byID) (run, error) {
	if err := d.Store.CancelRun(ctx, in.ID); err != nil {
		return run{}, err
	}
	return d.getRun(ctx, in)
}

type disputeRequest struct {
	ID   int64 `path:"id"`
	Body struct {
		Note string `json:"note,omitempty" maxLength:"2000" doc:"What is wrong with it."`
	}
}

func (d *dashboard) addDispute(ctx context.Context, in *disputeRequest) (run, error) {
	if err := d.Store.AddDispute(ctx, in.ID, in.Body.Note); err != nil {
		return run{}, err
	}
	return d.getRun(ctx, &byID{in.ID})
}

func (d *dashboard) removeDispute(ctx context.Context, in *byID) (run, error) {
	if err := d.Store.RemoveDispute(ctx, in.ID); err != nil {
		return run{}, err
	}
	return d.getRun(ctx, in)
}

func filesOf(runID int64) string { return fmt.Sprintf("/api/runs/%d/files/", runID) }

// shownTypes are the files that a browser may show. The rest hold a page's own text, and are only ever downloaded.
var shownTypes = map[string]string{".mp4": "video/mp4", ".gif": "image/gif", ".png": "image/png", ".jpg": "image/jpeg"}

type byFile struct {
	ID   int64  `path:"id"`
	Name string `path:"name"`
}

func (d *dashboard) getFile(ctx context.Context, in *byFile) (http.HandlerFunc, error) {
	stored, err := d.Store.Run(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(stored.Files, in.Name) {
		return nil, store.ErrNotFound
	}
	file, err := d.Blobs.Open(ctx, stored.Evidence, in.Name)
	return func(w http.ResponseWriter, r *http.Request) {
		defer func() { _ = file.Close() }()
		mediaType, shown := shownTypes[path.Ext(in.Name)]
		if !shown {
			w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": in.Name}))
		}
		w.Header().Set("Content-Type", cmp.Or(mediaType, "application/octet-stream"))
		w.Header().Set("Cache-Control", "private, no-cache")
		http.ServeContent(w, r, "", stored.Finished, file)
	}, err
}
