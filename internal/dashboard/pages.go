package dashboard

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/evidence"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/script"
)

func (d *dashboard) routePages(mux *http.ServeMux) {
	routeAssets(mux)
	mux.HandleFunc(signInPath, d.signIn)
	mux.HandleFunc("POST /sign-out", signOut)
	for pattern, build := range map[string]func(*http.Request) (page, error){
		"GET /{$}":                            d.boardPage,
		"GET /new":                            d.newPage,
		"GET /trends":                         d.trendsPage,
		"GET /reports/{id}":                   d.reportPage,
		"GET /issues/{owner}/{name}/{number}": d.issuePage,
		"GET /runs/{id}":                      d.runPage,
		"GET /runs/{id}/edit":                 d.editPage,
		"/":                                   func(*http.Request) (page, error) { return page{}, store.ErrNotFound },
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			switch p, err := build(r); {
			case err != nil:
				failure := d.explain(err)
				title := "This page cannot be shown"
				if failure.GetStatus() == http.StatusNotFound {
					title = "Not found"
				}
				d.render(w, failure.GetStatus(), page{Template: "error", Title: title, Data: []string{title, failure.Error()}})
			case p.redirect != "":
				http.Redirect(w, r, p.redirect, http.StatusFound)
			default:
				d.render(w, http.StatusOK, p)
			}
		})
	}
}

// number reads a part of an address. What is not a number is 0, which names nothing.
func number(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}

type board struct {
	reportList
	Query    reportQuery
	Statuses []store.Status
	Total    int
	Repos    []string
	values   url.Values
}

// With returns the board's address with one part of the filter changed, on its first page.
func (b board) With(name string, value any) string {
	values := maps.Clone(b.values)
	values.Del("after")
	values.Set(name, fmt.Sprint(value))
	maps.DeleteFunc(values, func(name string, _ []string) bool { return values.Get(name) == "" })
	return (&url.URL{Path: "/", RawQuery: values.Encode()}).String()
}

func (d *dashboard) boardPage(r *http.Request) (_ page, err error) {
	values := r.URL.Query()
	b := board{values: values, Query: reportQuery{
		Status: store.Status(values.Get("status")), Repo: values.Get("repo"), Search: values.Get("q"), Like: number(values.Get("like")),
		Group: values.Get("group") == "true", After: values.Get("after"), Limit: pageSize,
	}}
	if !slices.Contains(statuses, b.Query.Status) {
		b.Query.Status = ""
	}
	b.reportList, err = d.listReports(r.Context(), &b.Query)
	for _, status := range statuses {
		if b.Total += b.Counts[status]; status != store.Cancelled || b.Counts[status] > 0 {
			b.Statuses = append(b.Statuses, status)
		}
	}
	for _, target := range append(slices.Clone(d.Targets), Target{Repo: b.Query.Repo}) {
		if target.Repo != "" && !slices.Contains(b.Repos, target.Repo) {
			b.Repos = append(b.Repos, target.Repo)
		}
	}
	return page{Template: "board", Title: "Reports", Data: b}, err
}

// vocabulary is what the editor offers in its lists.
var vocabulary = func() map[string]any {
	actions, properties, ops := script.Vocabulary()
	return map[string]any{
		"actions": actions, "properties": properties, "ops": ops,
		"units": intent.Click.JSONSchema().Enum, "comparisons": intent.Is.JSONSchema().Enum,
	}
}()

func (d *dashboard) newPage(*http.Request) (page, error) {
	return page{Template: "new", Title: "New run", Data: map[string]any{"Targets": d.Targets, "Vocabulary": vocabulary}}, nil
}

var periods = []int{7, 30, 90}

func (d *dashboard) trendsPage(r *http.Request) (page, error) {
	days := int(number(r.FormValue("days")))
	if !slices.Contains(periods, days) {
		days = periods[1]
	}
	t, err := d.getTrends(r.Context(), &trendQuery{days})
	return page{Template: "trends", Title: "Trends", Data: map[string]any{
		"Period": days, "Periods": periods, "Total": t.Total, "Days": t.Days, "Charts": t.charts(), "Reasons": shares(t.Total.Reasons),
		"Verdicts": []script.Verdict{script.Reproduced, script.NotReproduced, script.Inconclusive},
	}}, err
}

func (d *dashboard) reportPage(r *http.Request) (page, error) {
	found, err := d.Store.Report(r.Context(), number(r.PathValue("id")))
	if err != nil {
		return page{}, err
	}
	id, err := d.Store.LeadingRun(r.Context(), found)
	return page{redirect: fmt.Sprint("/runs/", id)}, err
}

func (d *dashboard) issuePage(r *http.Request) (page, error) {
	found, err := d.getIssue(r.Context(), &byIssue{r.PathValue("owner"), r.PathValue("name"), int32(number(r.PathValue("number")))})
	return page{redirect: fmt.Sprint("/reports/", found.Report.ID)}, err
}

// open reads the run that a page is about, and its report.
func (d *dashboard) open(r *http.Request) (stored store.Run, detail reportDetail, err error) {
	if stored, err = d.Store.Run(r.Context(), number(r.PathValue("id"))); err == nil {
		detail, err = d.getReport(r.Context(), &byID{stored.ReportID})
	}
	return stored, detail, err
}

func (d *dashboard) runPage(r *http.Request) (page, error) {
	ctx := r.Context()
	stored, detail, err := d.open(r)
	if err != nil {
		return page{}, err
	}
	shown, err := d.present(ctx, stored)
	history, errHistory := d.listRuns(ctx, &runQuery{Report: stored.ReportID, Limit: pageSize})
	progress, errProgress := d.getProgress(ctx, &progressQuery{ID: stored.ID})
	data := map[string]any{
		"Run": shown, "Detail": detail, "Report": detail.Report, "Text": cmp.Or(stored.Text, detail.Text),
		"History": history, "Progress": progress.Entries, "Targets": d.Targets,
	}
	if err = errors.Join(err, errHistory, errProgress); err == nil && stored.Result != nil {
		var trace *evidence.Trace
		if trace, err = d.trace(r, stored); err == nil {
			trace.Report = cmp.Or(trace.Report, detail.Text)
			data["Body"], err = trace.Render(filesOf(stored.ID))
		}
	}
	return page{Template: "run", Title: sentence(shown.Status()) + ": " + detail.Report.Title, Data: data}, err
}

// trace returns a finished run's, or what can be made of its result once the files are gone.
func (d *dashboard) trace(r *http.Request, stored store.Run) (*evidence.Trace, error) {
	data, err := d.Blobs.Read(r.Context(), stored.Evidence, evidence.TraceFile)
	if errors.Is(err, fs.ErrNotExist) {
		return evidence.Bare(*stored.Result), nil
	} else if err != nil {
		return nil, err
	}
	return evidence.ParseTrace(data)
}

// editPage starts from the script that the run was given or made, and otherwise from the report's.
func (d *dashboard) editPage(r *http.Request) (page, error) {
	stored, detail, err := d.open(r)
	if err != nil {
		return page{}, err
	}
	text := []byte(stored.Script)
	if stored.Kind == store.Discover && stored.ID != detail.Report.RunID {
		text, _ = d.Blobs.Read(r.Context(), stored.Evidence, evidence.ScriptFile) // it may have been pruned
	}
	own, _ := script.Parse(text)
	if own = cmp.Or(own, detail.Script); own == nil {
		return page{}, refuse(errNoScript)
	}
	return page{Template: "edit", Title: "Edit: " + detail.Report.Title, Data: map[string]any{
		"Run": stored, "Report": detail.Report, "Script": own, "Targets": d.Targets, "Vocabulary": vocabulary,
	}}, nil
}
