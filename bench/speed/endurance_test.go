//go:build bench && linux

package speed_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/demo"
	"github.com/repro-project/repro/script"
)

var (
	runs    = flag.Int("runs", 500, "how many runs one server does")
	replays = flag.Int("replays", 50, "how often each demo bug is replayed")
	busy    = flag.Int("busy", 1, "how many cores are kept busy meanwhile")
)

// server is `repro ui`, which has the queue, the store and the workers of `repro serve`.
type server struct {
	*exec.Cmd
	url, temp string
}

func startServer(t *testing.T, target string) *server {
	s := &server{Cmd: command(t, "ui", "--listen=127.0.0.1:0", "--refine=0", "--disposable", "--url", target), temp: shortTempDir(t)}
	s.Env = append(s.Env, "TMPDIR="+s.temp)
	lines := bufio.NewScanner(must(s.StdoutPipe()))
	if must(0, s.Start()); !lines.Scan() {
		t.Fatal("the server did not start")
	}
	s.url = must(script.Resolve(lines.Text(), "/api/runs"))
	return s
}

func (s *server) stop() {
	must(0, s.Process.Signal(syscall.SIGTERM))
	_ = s.Wait() // what it leaves behind is what counts
	buryOrphans()
}

// run posts a run and waits for its result.
func (s *server) run(t *testing.T, order map[string]any) script.Result {
	var run struct {
		ID     int
		Result *script.Result
	}
	read := func(response *http.Response) {
		defer func() { _ = response.Body.Close() }()
		if err := json.NewDecoder(response.Body).Decode(&run); err != nil || response.StatusCode >= http.StatusBadRequest {
			t.Fatalf("%s: %v", response.Status, err)
		}
	}
	read(must(http.Post(s.url, "application/json", bytes.NewReader(must(json.Marshal(order))))))
	for run.Result == nil {
		time.Sleep(100 * time.Millisecond)
		read(must(http.Get(fmt.Sprint(s.url, "/", run.ID))))
	}
	return *run.Result
}

// footprint is the server's own memory, and its browser's, in which shared pages count once.
func (s *server) footprint() string {
	pid, browser := s.Process.Pid, 0
	below := descendants(pid)
	for _, child := range below {
		browser += megabytes(child, "smaps_rollup", "Pss_Anon")
	}
	return fmt.Sprintf("%d MB (peak %d), %d descriptors, %d temporary files; browser: %d MB, %d processes",
		megabytes(pid, "status", "VmRSS"), megabytes(pid, "status", "VmHWM"), len(must(os.ReadDir(fmt.Sprintf("/proc/%d/fd", pid)))),
		len(must(os.ReadDir(s.temp))), browser, len(below))
}

func TestManyRunsInOneServer(t *testing.T) {
	target := page(t, throwingButton)
	s, every := startServer(t, target), max(1, *runs/10)
	var seconds []float64
	for n := 1; n <= *runs; n++ {
		result := s.run(t, map[string]any{"report": throwsReport, "url": fmt.Sprint(target, "/?run=", n)})
		if result.Verdict != script.Reproduced {
			t.Errorf("run %d: %s", n, result.Summary)
		}
		if seconds = append(seconds, result.Seconds); n%every == 0 {
			t.Logf("after %d: %.2f s a verdict, %s", n, median(seconds[n-every:]), s.footprint())
		}
	}
	s.stop()
	if left, files := descendants(os.Getpid()), must(os.ReadDir(s.temp)); len(left)+len(files) > 0 {
		t.Errorf("the server left the processes %v and the files %v", left, files)
	}
}

func TestReplaysAgree(t *testing.T) {
	target := shop(t, false)
	scripts := map[string]json.RawMessage{}
	for _, bug := range demo.Bugs() {
		scripts[bug.Name] = must(os.ReadFile(filepath.Join(solve(t, bug), "repro.json")))
	}
	for range *busy {
		go func() {
			for t.Context().Err() == nil { //nolint:revive // spinning is its job
			}
		}()
	}
	s := startServer(t, target)
	defer s.stop()
	for _, bug := range demo.Bugs() {
		var others []string
		for range *replays {
			result := s.run(t, map[string]any{"report": bug.Report, "url": target, "script": scripts[bug.Name]})
			if result.Verdict != script.Reproduced {
				others = append(others, result.Summary)
			}
		}
		if t.Logf("%s: reproduced in %d of %d", bug.Name, *replays-len(others), *replays); len(others) > 0 {
			t.Error(slices.Compact(others))
		}
	}
}
