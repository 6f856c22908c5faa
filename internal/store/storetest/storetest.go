// Package storetest gives tests an empty database of each kind.
package storetest

import (
	"context"
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/script"
)

// Dialects are the kinds of database.
var Dialects = []store.Dialect{store.SQLite, store.Postgres}

// Address returns that of a new, empty database. For PostgreSQL it is a schema on the server that
// REPRO_TEST_POSTGRES names, and without that variable the test is skipped.
func Address(t testing.TB, dialect store.Dialect) string {
	t.Helper()
	if dialect == store.SQLite {
		return filepath.Join(t.TempDir(), "repro.db")
	}
	server := os.Getenv("REPRO_TEST_POSTGRES")
	if server == "" {
		t.Skip("REPRO_TEST_POSTGRES is not set")
	}
	address, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	run := func(statement string) {
		pool, err := sql.Open("pgx", server)
		if err == nil {
			defer func() { _ = pool.Close() }()
			_, err = pool.ExecContext(context.Background(), statement)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	schema := "test_" + strings.ToLower(rand.Text())
	run("CREATE SCHEMA " + schema)
	t.Cleanup(func() { run("DROP SCHEMA " + schema + " CASCADE") })
	query := address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()
	return address.String()
}

// Open returns a new, empty store that is closed with the test.
func Open(t testing.TB, dialect store.Dialect) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), Address(t, dialect))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// Each runs test once for each kind of database.
func Each(t *testing.T, test func(t *testing.T, s *store.Store)) {
	t.Helper()
	for _, dialect := range Dialects {
		t.Run(string(dialect), func(t *testing.T) { test(t, Open(t, dialect)) })
	}
}

// Result is that of a run whose check is on the page's exceptions. It was measured twice.
func Result(url string, verdict script.Verdict, reason script.Reason, observed string) *script.Result {
	check := &script.Check{
		Property: script.Errors, Bad: script.Condition{Op: script.Contains, Value: "Error"},
		When: script.Settled, WaitMS: 500, Onset: script.Appears,
	}
	return &script.Result{
		Verdict: verdict, Reason: reason, URL: url, Rate: script.Rate{Shown: 2, Runs: 2}, Finding: &script.Finding{Expected: "no error", Observed: observed},
		Script: &script.Script{Version: script.Version, URL: url, Check: check},
	}
}

// Finish stores a run that has ended with that result, and has its files at evidence.
func Finish(t testing.TB, s *store.Store, run store.Run, result *script.Result, evidence string, files ...string) store.Run {
	t.Helper()
	run, err := s.AddRun(t.Context(), run)
	if err == nil {
		err = s.FinishRun(t.Context(), run.ID, result, evidence, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return run
}
