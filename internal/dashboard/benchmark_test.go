package dashboard_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/dashboard"
	"github.com/repro-project/repro/internal/must"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/internal/store/storetest"
	"github.com/repro-project/repro/script"
)

// fill stores that many reports with one run each, which is the most reports that so many runs can have.
// They are copies of a real row, over a year, with their own titles, and the reproduced ones in groups of duplicates.
func (s *site) fill(count int) {
	report := must.Get(s.Store.AddReport(s.Context(), store.Report{Repo: "acme/shop", Number: 1, URL: staging, Text: fmt.Sprintf("%0800d", 0)}))
	s.finish(report, store.Discover, outcome("Reproduced in 2 of 2 fresh runs. Expected no error, observed a TypeError", "TypeError", script.Reproduced, ""))
	each := fmt.Sprintf(`WITH RECURSIVE numbers (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < %d) `, count)
	const (
		at     = `created_at - CAST(n AS BIGINT) * 315000`
		status = `CASE n % 4 WHEN 0 THEN 'reproduced' WHEN 1 THEN 'fixed' WHEN 2 THEN 'needs_info' ELSE 'not_reproduced' END`
		title  = `CASE n % 5 WHEN 0 THEN 'Checkout' WHEN 1 THEN 'Export' WHEN 2 THEN 'Search' WHEN 3 THEN 'Upload' ELSE 'Sign-in' END || ' fails after a reload for customer ' || n`
	)
	for _, statement := range []string{
		each + `INSERT INTO reports (id, repo, number, author, title, url, status, standing, run_id, symptom, rate_shown, rate_runs, fingerprint, created_at, updated_at, text, script)
			SELECT n, repo, n, author, ` + title + `, url, ` + status + `, ` + status + `, n, symptom, 2, 2,
			CASE n % 4 WHEN 0 THEN 'failure ' || (n / 20) ELSE '' END, ` + at + `, ` + at + `, text, script FROM numbers, reports WHERE id = 1`,
		each + `INSERT INTO runs (id, report_id, kind, origin, actor, url, state, verdict, seconds, created_at, evidence, files, text, intent, script, result)
			SELECT n, n, kind, origin, actor, url, state, verdict, seconds, ` + at + `, evidence, files, text, intent, script, result FROM numbers, runs WHERE id = 1`,
	} {
		must.Get(s.Store.Pool.ExecContext(s.Context(), statement))
	}
	if s.Store.Dialect == store.Postgres {
		must.Get(s.Store.Pool.ExecContext(s.Context(), `VACUUM ANALYZE reports, runs`)) // as autovacuum would have
	}
}

// BenchmarkBoard times whole pages over HTTP with 100,000 runs stored.
func BenchmarkBoard(b *testing.B) {
	for _, dialect := range storetest.Dialects {
		b.Run(string(dialect), func(b *testing.B) {
			s := newSite(b, dialect, dashboard.Access{})
			s.fill(100_000)
			for _, page := range [][3]string{
				{"board", "/", "100,000"},
				{"status", "/?status=fixed", "customer 5<"},
				{"grouped", "/?group=true&status=reproduced", "4 duplicates"},
				{"common-word", "/?q=checkout", "customer 5<"},
				{"rare-words", "/?q=export+customer+99996", "customer 99996<"},
				{"no-match", "/?q=zebra", "No report matches"},
				{"no-match-two-letters", "/?q=zq", "No report matches"},
				{"no-match-common-words", "/?q=checkout+export", "No report matches"},
				{"no-match-in-status", "/?q=zebra&status=fixed&group=true", "No report matches"},
				{"issue-number", "/?q=%2399996", "customer 99996<"},
				{"api-runs", "/api/runs", `"id":100000`},
				{"trends", "/trends", "Verdicts"},
			} {
				b.Run(page[0], func(b *testing.B) {
					var took []time.Duration
					for b.Loop() {
						began := time.Now()
						s.expect(200, page[2], "GET "+page[1], "")
						took = append(took, time.Since(began))
					}
					slices.Sort(took)
					b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
				})
			}
		})
	}
}
