package dashboard

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/repro-project/repro/internal/evidence"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/script"
)

// statuses are in the order in which the board offers them.
var statuses = []store.Status{
	store.Queued, store.Running, store.Reproduced, store.CameBack, store.NeedsInfo, store.Inconclusive, store.NotReproduced, store.Fixed, store.Cancelled,
}

const pageSize = 50

type report struct {
	ID         int64           `json:"id"`
	Repo       string          `json:"repo,omitempty"`
	Number     int             `json:"number,omitempty" doc:"The GitHub issue's."`
	Author     string          `json:"author,omitempty"`
	Title      string          `json:"title"`
	URL        string          `json:"url" doc:"The target that the status speaks of."`
	Status     store.Status    `json:"status" enum:"queued,running,reproduced,came_back,needs_info,inconclusive,not_reproduced,fixed,cancelled"`
	Summary    string          `json:"summary"`
	Finding    *script.Finding `json:"finding,omitempty"`
	Question   string          `json:"question,omitempty"`
	Rate       script.Rate     `json:"rate"`
	RunID      int64           `json:"run_id,omitempty" doc:"The run that the summary, finding, question and rate come from."`
	Disputed   bool            `json:"disputed" doc:"Whether that run's verdict was marked wrong."`
	Duplicates int             `json:"duplicates" doc:"How many other reports showed the same failure, counted up to 99."`
	Thumbnail  string          `json:"thumbnail,omitempty"`
	Badge      string          `json:"badge" doc:"A path that needs no sign-in."`
	Created    time.Time       `json:"created"`
	Updated    time.Time       `json:"updated"`
}

func (d *dashboard) describe(c store.Card) report {
	r := report{
		ID: c.ID, Repo: c.Repo, Number: c.Number, Author: c.Author, Title: c.Title, URL: c.URL, Status: c.Status, Summary: c.Symptom, Rate: c.Rate,
		RunID: c.RunID, Disputed: c.Disputed, Duplicates: c.Duplicates, Created: c.Created, Updated: c.Updated,
		Badge: d.Access.shareable(fmt.Sprintf("/api/reports/%d/badge.svg", c.ID)),
	}
	if r.Status == "" {
		r.Status = store.Queued // its first run is about to be stored
	}
	if c.Result != nil {
		r.Finding, r.Question = c.Result.Finding, c.Result.Question
	}
	if slices.Contains(c.Files, evidence.ThumbnailFile) {
		r.Thumbnail = filesOf(c.RunID) + evidence.ThumbnailFile
	}
	return r
}

type reportQuery struct {
	Status store.Status `query:"status" enum:"queued,running,reproduced,came_back,needs_info,inconclusive,not_reproduced,fixed,cancelled"`
	Repo   string       `query:"repo"`
	Search string       `query:"q" doc:"Words that must each be in the title or the summary. #12 is an issue's number."`
	Like   int64        `query:"like" doc:"A report's ID: only those that showed the same failure."`
	Group  bool         `query:"group" doc:"Only the latest of the reports that showed one failure."`
	After  string       `query:"after" doc:"The next of the page before."`
	Limit  int          `query:"limit" default:"50" minimum:"1" maximum:"200"`
}

type reportList struct {
	Reports []report             `json:"reports" nullable:"false"`
	Counts  map[store.Status]int `json:"counts" doc:"Of all reports, whatever the filter."`
	Next    string               `json:"next,omitempty"`
}

// A search is a few words. Each costs a pass over the reports.
const (
	longestSearch = 200
	mostWords     = 12
)

func (d *dashboard) listReports(ctx context.Context, q *reportQuery) (list reportList, err error) {
	if len([]rune(q.Search)) > longestSearch || len(strings.Fields(q.Search)) > mostWords {
		return list, refuse(fmt.Errorf("a search is at most %d words and %d characters", mostWords, longestSearch))
	}
	filter := store.Filter{Status: q.Status, Repo: strings.ToLower(q.Repo), Search: q.Search, Like: q.Like, Grouped: q.Group && q.Like == 0, Limit: q.Limit + 1}
	if q.After != "" {
		var ms int64
		if _, err := fmt.Sscanf(q.After, "%d-%d", &ms, &filter.After.ID); err != nil {
			return list, refuse(errors.New(`"after" must be the "next" of an earlier page`))
		}
		filter.After.Updated = time.UnixMilli(ms)
	}
	cards, err := d.Store.Board(ctx, filter)
	if err != nil {
		return list, err
	}
	if len(cards) > q.Limit {
		cards = cards[:q.Limit]
		list.Next = fmt.Sprintf("%d-%d", cards[q.Limit-1].Updated.UnixMilli(), cards[q.Limit-1].ID)
	}
	list.Reports = []report{}
	for _, card := range cards {
		list.Reports = append(list.Reports, d.describe(card))
	}
	list.Counts, err = d.Store.Counts(ctx)
	return list, err
}

type reportDetail struct {
	Report report         `json:"report"`
	Text   string         `json:"text"`
	Script *script.Script `json:"script,omitempty"`
	Heal   *store.Heal    `json:"heal,omitempty" doc:"A proposal that waits for an answer."`
}

func (d *dashboard) getReport(ctx context.Context, in *byID) (detail reportDetail, err error) {
	card, err := d.Store.Card(ctx, in.ID)
	if err != nil {
		return detail, err
	}
	whole, err := d.Store.Report(ctx, in.ID)
	if err != nil {
		return detail, err
	}
	detail = reportDetail{Report: d.describe(card), Text: whole.Text}
	detail.Script, _ = script.Parse([]byte(whole.Script)) // a run may have left none
	detail.Heal, err = optional(d.Store.Heal(ctx, in.ID))
	return detail, err
}

// optional turns a record that was not found into nil.
func optional[T any](record T, err error) (*T, error) {
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return &record, err
}

type byIssue struct {
	Owner  string `path:"owner"`
	Name   string `path:"name"`
	Number int32  `path:"number"`
}

func (d *dashboard) getIssue(ctx context.Context, in *byIssue) (reportDetail, error) {
	found, err := d.Store.ReportOf(ctx, strings.ToLower(in.Owner+"/"+in.Name), int(in.Number))
	if err != nil {
		return reportDetail{}, err
	}
	return d.getReport(ctx, &byID{found.ID})
}

func (d *dashboard) listTargets(context.Context, *struct{}) ([]Target, error) {
	return append([]Target{}, d.Targets...), nil
}
