package dashboard

import (
	"context"
	"errors"
	"io/fs"
	"net/http"
	"reflect"
	"runtime"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/script"
)

// largestBody fits the largest script, or the largest report with every character escaped.
const largestBody = script.MaxSize + 6*intent.MaxReport

func (d *dashboard) routeAPI(mux *http.ServeMux) {
	config := huma.DefaultConfig("repro", "1")
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "/api/openapi", "", "", nil
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer", Description: "REPRO_UI_TOKEN, if it is set."}}
	config.Security = []map[string][]string{{"token": {}}, {}}
	r := router{d, humago.New(mux, config)}
	mux.HandleFunc("/api/", func(w http.ResponseWriter, _ *http.Request) {
		problem(w, huma.Error404NotFound("There is no such endpoint. /api/openapi.json lists them."))
	})

	route(r, "GET /api/reports", 200, "List reports, the latest change first", d.listReports)
	route(r, "GET /api/reports/{id}", 200, "Get a report with its text and script", d.getReport)
	route(r, "GET /api/issues/{owner}/{name}/{number}", 200, "Get the report of a GitHub issue", d.getIssue)
	route(r, "POST /api/reports/{id}/heal", 200, "Play a report's script and propose new locators. It answers when that is done", d.proposeHeal)
	route(r, "POST /api/reports/{id}/heal/accept", 201, "Make the healed script the report's, and replay it", d.acceptHeal)
	route(r, "POST /api/reports/{id}/heal/reject", 200, "Discard the proposal", d.rejectHeal)
	route(r, "GET /api/runs", 200, "List runs, newest first", d.listRuns)
	route(r, "POST /api/runs", 201, "Start a run", d.startRun)
	route(r, "GET /api/runs/{id}", 200, "Get a run", d.getRun)
	route(r, "GET /api/runs/{id}/progress", 200, "Get what a run has done so far", d.getProgress)
	route(r, "POST /api/runs/{id}/cancel", 200, "Cancel a run", d.cancelRun)
	route(r, "POST /api/runs/{id}/again", 201, "Start a run like this one", d.repeatRun)
	route(r, "PUT /api/runs/{id}/dispute", 200, "Mark a verdict wrong", d.addDispute)
	route(r, "DELETE /api/runs/{id}/dispute", 200, "Take that mark back", d.removeDispute)
	route(r, "POST /api/plans", 200, "Read a report's steps and symptom, with no browser", d.readPlan)
	route(r, "POST /api/validate", 200, "Check a script or a plan without running it", d.validate)
	route(r, "GET /api/targets", 200, "List the apps that are configured", d.listTargets)
	route(r, "GET /api/trends", 200, "Get figures by day", d.getTrends)

	routeFile(r, "GET /api/runs/{id}/files/{name}", "*/*", "Get a file of a run's evidence", d.getFile)
	routeFile(r, "GET /api/reports/{id}/badge.svg", svgType, "Get a report's status as a badge", d.getReportBadge)
	routeFile(r, "GET /api/issues/{owner}/{name}/{number}/badge.svg", svgType, "Get a GitHub issue's status as a badge", d.getIssueBadge)
}

type router struct {
	*dashboard
	api huma.API
}

// operation describes an endpoint, and names it after its method of dashboard.
func operation(pattern, summary string, handler any) huma.Operation {
	method, path, _ := strings.Cut(pattern, " ")
	name := strings.TrimSuffix(runtime.FuncForPC(reflect.ValueOf(handler).Pointer()).Name(), "-fm")
	return huma.Operation{
		OperationID: name[strings.LastIndex(name, ".")+1:], Method: method, Path: path, Summary: summary,
		MaxBodyBytes: largestBody, BodyReadTimeout: time.Minute,
	}
}

// route adds an endpoint that answers in JSON.
func route[In, Out any](r router, pattern string, status int, summary string, handle func(context.Context, *In) (Out, error)) {
	type answer struct{ Body Out }
	op := operation(pattern, summary, handle)
	op.DefaultStatus = status
	huma.Register(r.api, op, func(ctx context.Context, in *In) (*answer, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, r.explain(err)
		}
		return &answer{out}, nil
	})
}

// routeFile adds an endpoint that writes its own answer.
func routeFile[In any](r router, pattern, mediaType, summary string, handle func(context.Context, *In) (http.HandlerFunc, error)) {
	op := operation(pattern, summary, handle)
	op.Responses = map[string]*huma.Response{"200": {Description: "OK", Content: map[string]*huma.MediaType{mediaType: {}}}}
	huma.Register(r.api, op, func(ctx context.Context, in *In) (*huma.StreamResponse, error) {
		serve, err := handle(ctx, in)
		if err != nil {
			return nil, r.explain(err)
		}
		return &huma.StreamResponse{Body: func(c huma.Context) {
			request, w := humago.Unwrap(c)
			serve(w, request)
		}}, nil
	})
}

// explain gives an error its status. One that is not the client's doing goes to the log, and not to the client.
func (d *dashboard) explain(err error) huma.StatusError {
	known, ok := errors.AsType[huma.StatusError](err)
	switch {
	case ok:
		return known
	case errors.Is(err, store.ErrNotFound), errors.Is(err, fs.ErrNotExist):
		return huma.Error404NotFound("There is no such report, run, proposal or file.")
	case errors.Is(err, store.ErrEnded), errors.Is(err, store.ErrNoVerdict), errors.Is(err, store.ErrTargetBusy):
		return huma.Error409Conflict(err.Error())
	case !errors.Is(err, context.Canceled):
		d.Log.Error("the dashboard could not answer", "error", err)
	}
	return huma.Error500InternalServerError("Something went wrong. The server's log has the cause.")
}

// refuse turns a complaint about the input into its answer.
func refuse(err error) error { return huma.Error422UnprocessableEntity(err.Error()) }

type byID struct {
	ID int64 `path:"id"`
}
