//go:build bench && linux

// Package speed_test times the repro program: against Playwright and other agents, on growing inputs, and over
// many runs. docs/speed.md has the commands.
package speed_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/demo"
	"github.com/repro-project/repro/script"
)

var program = flag.String("repro", "", "the program to time (default: built from this tree)")

func TestMain(m *testing.M) {
	flag.Parse()
	adoptOrphans()
	if *program == "" {
		dir := must(os.MkdirTemp("", "repro-bench-"))
		defer func() { _ = os.RemoveAll(dir) }()
		*program = filepath.Join(dir, "repro")
		build := exec.Command("go", "build", "-o", *program, "../../cmd/repro")
		build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
		must(0, build.Run())
	}
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }

// cost is what a command took.
type cost struct {
	// cpu includes the browser, and memory, in MB, does not.
	wall, cpu time.Duration
	memory    int
}

func (c cost) String() string {
	return fmt.Sprintf("%.2f s (%.2f s of CPU)", c.wall.Seconds(), c.cpu.Seconds())
}

// measure runs a command to its end, whatever its status, and returns its standard output.
func measure(command *exec.Cmd) (output []byte, c cost) {
	var stdout bytes.Buffer
	command.Stdout = &stdout
	before, started := childrensCPU(), time.Now()
	must(0, command.Start())
	peak := watchMemory(command.Process.Pid)
	_ = command.Wait() // the output says how it went
	c.wall, c.memory = time.Since(started), peak()
	buryOrphans()
	c.cpu = childrensCPU() - before
	return stdout.Bytes(), c
}

// command runs repro in a folder and a home of its own.
func command(t *testing.T, args ...string) *exec.Cmd {
	c := exec.CommandContext(t.Context(), *program, args...)
	c.Dir = t.TempDir()
	c.Env = append(os.Environ(), "REPRO_HOME="+t.TempDir(), "REPRO_MODEL=none")
	return c
}

// shortTempDir can be a TMPDIR. Chromium keeps a socket there, whose path must be short.
func shortTempDir(t *testing.T) string {
	dir := must(os.MkdirTemp("", "s"))
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// conclude runs repro and requires a verdict.
func conclude(t *testing.T, want script.Verdict, args ...string) cost {
	t.Helper()
	output, c := measure(command(t, append(args, "--json")...))
	var result script.Result
	if err := json.Unmarshal(output, &result); err != nil || result.Verdict != want {
		t.Fatalf("want %s, got %s: %s (%v)", want, result.Verdict, result.Summary, err)
	}
	return c
}

func shop(t *testing.T, fixed bool) string {
	served := must(demo.Serve(0, fixed))
	t.Cleanup(served.Close)
	return served.URL
}

// solve returns the folder of a demo bug's evidence.
func solve(t *testing.T, bug demo.Bug) string {
	out := t.TempDir()
	c := conclude(t, script.Reproduced, "demo", bug.Name, "--refine=0", "--out", out)
	t.Logf("%s: reproduced in %v, with %d MB", bug.Name, c, c.memory)
	return out
}

func page(t *testing.T, html string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<!doctype html>"+html) }))
	t.Cleanup(server.Close)
	return server.URL
}

// The lightest bug there is.
const (
	throwingButton = `<button onclick="null.save()">Export</button>`
	throwsReport   = `Click "Export". A TypeError is thrown in the console.`
)

func TestHelp(t *testing.T) {
	var walls, cpus []time.Duration
	for range 51 {
		_, c := measure(command(t, "--help"))
		walls, cpus = append(walls, c.wall), append(cpus, c.cpu)
	}
	t.Logf("median %v, least %v, median CPU %v", median(walls), slices.Min(walls), median(cpus))
}
