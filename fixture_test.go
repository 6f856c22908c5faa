package repro_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/script"
)

const (
	throwsReport = `Click "Export". A TypeError is thrown in the console.`
	// overtime is what a run may take past its limit, for its evidence. Only a hang reaches it.
	overtime = 90 * time.Second
)

// site serves a page at "/", and beside it what never ends.
func site(t *testing.T, html string) string {
	mux := http.NewServeMux()
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<!doctype html>"+html) })
	mux.HandleFunc("/silent", func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	})
	mux.HandleFunc("/huge", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", "attachment; filename=huge.bin")
		for block := make([]byte, 1<<20); ; {
			if _, err := w.Write(block); err != nil {
				return
			}
		}
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	t.Cleanup(server.CloseClientConnections)
	return server.URL
}

func button(code string) string { return `<button onclick="` + code + `">Export</button>` }

func warm(t *testing.T) *repro.Browsers {
	browsers := &repro.Browsers{}
	t.Cleanup(browsers.Close)
	return browsers
}

// bounded runs a report, and requires it to end in time, with a result on disk and a small folder.
func bounded(t *testing.T, report string, options repro.Options) *script.Result {
	t.Helper()
	options.Out = t.TempDir()
	if options.Home == "" {
		options.Home = t.TempDir()
	}
	if options.Models.Name == "" {
		options.Models.Name = "none"
	}
	if options.Timeout == 0 {
		options.Timeout = 2 * time.Minute
	}
	started := time.Now()
	result, err := repro.Run(t.Context(), report, options)
	if took := time.Since(started); err != nil || took > options.Timeout+overtime {
		t.Fatalf("after %v: %v", took, err)
	}
	if !strings.Contains(evidenceOf(t, result), string(result.Verdict)) {
		t.Error("the evidence lacks the verdict")
	}
	t.Logf("%s %s in %.1f s: %s %q", result.Verdict, result.Reason, result.Seconds, result.Summary, result.Notes)
	return result
}

func evidenceOf(t *testing.T, result *script.Result) string {
	t.Helper()
	var all strings.Builder
	paths, _ := filepath.Glob(filepath.Join(result.Out, "*"))
	for _, path := range paths {
		content, _ := os.ReadFile(path)
		all.Write(content)
	}
	if all.Len() > 64<<20 {
		t.Errorf("the evidence takes %d MB", all.Len()>>20)
	}
	return all.String()
}

// modelServer is an OpenAI-compatible server whose replies come from answer.
func modelServer(t *testing.T, answer func(r *http.Request) string) repro.Models {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			_, _ = io.Copy(io.Discard, r.Body)
			_, _ = fmt.Fprintf(w, `{"choices": [{"message": {"content": %q}}]}`, answer(r))
		}
	}))
	t.Cleanup(server.Close)
	return repro.Models{Name: "large", URL: server.URL}
}
