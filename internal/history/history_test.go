package history_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/repro-project/repro/internal/evidence"
	"github.com/repro-project/repro/internal/history"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/internal/store/storetest"
	"github.com/repro-project/repro/script"
)

const target = "http://localhost:3000"

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// ran returns a result whose evidence is in a folder of its own.
func ran(t testing.TB, report, url string, verdict script.Verdict) *script.Result {
	result := &script.Result{
		Verdict: verdict, Title: "It reloads", Report: report, URL: url,
		Script: &script.Script{Version: script.Version, Title: "It reloads", URL: url, Steps: []script.Step{{Action: script.Reload}}, Reproduced: true},
	}
	folder, err := evidence.Prepare(t.TempDir())
	check(t, err)
	check(t, folder.Write(t.Context(), result, nil, nil))
	return result
}

func TestReplaysJoinTheirReport(t *testing.T) {
	h, s := history.In(t.TempDir()), storetest.Open(t, store.SQLite)
	first := ran(t, "Reload the page.", target, script.Reproduced)
	check(t, h.Add(first, nil))
	check(t, os.RemoveAll(first.Out))
	for i, turn := range []struct {
		url  string
		want store.Status
	}{{"http://localhost:4000", store.Reproduced}, {target, store.Fixed}} {
		check(t, h.Add(ran(t, "", turn.url, script.NotReproduced), first.Script))
		check(t, h.Import(t.Context(), s))
		report, err := s.Report(t.Context(), 1)
		check(t, err)
		runs, err := s.Runs(t.Context(), 1, 10)
		check(t, err)
		if report.Status != turn.want || len(runs) != i+2 || runs[0].URL != turn.url || !slices.Contains(runs[i+1].Files, evidence.TraceFile) {
			t.Fatalf("after a replay on %s the report is %s, with %+v", turn.url, report.Status, runs)
		}
	}
}

func TestARecordIsImportedOnceAndADamagedOneSetAside(t *testing.T) {
	home, s := t.TempDir(), storetest.Open(t, store.SQLite)
	h, inbox := history.In(home), filepath.Join(home, "history", "inbox")
	check(t, h.Add(ran(t, "Reload the page.", target, script.Reproduced), nil))
	names, _ := filepath.Glob(filepath.Join(inbox, "*"))
	record, err := os.ReadFile(names[0])
	check(t, err)
	check(t, os.WriteFile(filepath.Join(inbox, "0.json"), record[:20], 0o600))
	if err := h.Import(t.Context(), s); err == nil || !strings.Contains(err.Error(), "0.json is set aside") {
		t.Errorf("got %v", err)
	}
	check(t, os.WriteFile(names[0], record, 0o600)) // as if the importer had died before removing it
	check(t, h.Import(t.Context(), s))
	if runs, err := s.Runs(t.Context(), 1, 10); len(runs) != 1 {
		t.Errorf("got %+v, %v", runs, err)
	}
}

func TestOldRunsLoseOnlyTheirFiles(t *testing.T) {
	home, s := t.TempDir(), storetest.Open(t, store.SQLite)
	h := history.In(home)
	check(t, h.Add(ran(t, "The first.", target, script.Reproduced), nil))
	check(t, h.Import(t.Context(), s))
	for n := range history.KeptRuns - 1 {
		check(t, os.Mkdir(filepath.Join(home, "history", "files", fmt.Sprint("9", n)), 0o700))
	}
	check(t, h.Add(ran(t, "The last.", target, script.Reproduced), nil))
	check(t, h.Import(t.Context(), s))
	runs, err := s.RunsBefore(t.Context(), 0, 3, 2)
	check(t, err)
	kept, _ := os.ReadDir(filepath.Join(home, "history", "files"))
	if len(kept) != history.KeptRuns || len(runs[0].Files) == 0 || len(runs[1].Files) > 0 || runs[1].Result.Verdict != script.Reproduced {
		t.Errorf("%d folders are left, and the runs are %+v", len(kept), runs)
	}
}

// BenchmarkAdd is what a terminal run pays, with 2 MB of evidence.
func BenchmarkAdd(b *testing.B) {
	h, result := history.In(b.TempDir()), ran(b, "Reload the page.", target, script.Reproduced)
	check(b, os.WriteFile(filepath.Join(result.Out, evidence.ReportFile), make([]byte, 2<<20), 0o600))
	for b.Loop() {
		check(b, h.Add(result, nil))
	}
}
