package repro_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/script"
)

const exportReading = `{"steps": [{"action": "click", "target": "Export"}], "symptoms": []}`

func TestThePageLoadsWhileTheModelReads(t *testing.T) {
	for name, c := range map[string]struct {
		reading string
		wasted  int
	}{
		"and is used": {exportReading, 0},
		"and is loaded again for a window that only the model knew of": {`{"window_width": 700, ` + exportReading[1:], 1},
	} {
		t.Run(name, func(t *testing.T) {
			var loads atomic.Int32
			loaded := make(chan struct{})
			signal := sync.OnceFunc(func() { close(loaded) })
			app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/" {
					loads.Add(1)
					signal()
				}
				_, _ = io.WriteString(w, "<!doctype html>"+button("null.save()"))
			}))
			t.Cleanup(app.Close)
			patient := modelServer(t, func(r *http.Request) string {
				select {
				case <-loaded:
				case <-r.Context().Done():
				}
				return c.reading
			})
			resets := filepath.Join(t.TempDir(), "resets")
			result := bounded(t, throwsReport, repro.Options{URL: app.URL, Models: patient, Reset: "printf x >>'" + resets + "'"})
			marks, _ := os.ReadFile(resets)
			if want := result.Rate.Runs + c.wasted; result.Verdict != script.Reproduced || result.Decisions[0].Error != "" || int(loads.Load()) != want || len(marks) != want {
				t.Errorf("%s after %d loads and %d resets, want %d; the model: %+v", result.Verdict, loads.Load(), len(marks), want, result.Decisions[0])
			}
		})
	}
}

func TestAQuestionIsPutToTheModelOnce(t *testing.T) {
	var calls atomic.Int32
	options := repro.Options{Home: t.TempDir(), Models: modelServer(t, func(*http.Request) string {
		calls.Add(1)
		return exportReading
	})}
	for _, step := range []struct {
		report   string
		askAgain bool
		want     int32
	}{{throwsReport, false, 1}, {throwsReport, false, 1}, {throwsReport + " Always.", false, 2}, {throwsReport, true, 3}} {
		options.Models.AskAgain = step.askAgain
		if reading, err := repro.Plan(t.Context(), step.report, options); err != nil || reading.Reader != intent.Model || calls.Load() != step.want {
			t.Errorf("%+v: read by %v after %d calls: %v", step, reading.Reader, calls.Load(), err)
		}
	}
}
