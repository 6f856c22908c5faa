package main

import (
	"bytes"
	"encoding/json"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/repro-project/repro/internal/demo"
	"github.com/repro-project/repro/script"
)

// TestMain lets the test binary be started as repro itself, so that the tests see real streams, signals and statuses.
func TestMain(m *testing.M) {
	if os.Getenv("REPRO_TEST_IS_CHILD") != "" {
		main()
	}
	os.Exit(m.Run())
}

// user runs repro in a folder, a home and a temporary folder of their own.
type user struct {
	*testing.T
	dir, temp string
	env       []string
}

func newUser(t *testing.T) *user {
	// Chromium keeps a socket in here, whose path must be short.
	temp, err := os.MkdirTemp("", "u")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(temp) })
	return &user{T: t, dir: t.TempDir(), temp: temp, env: []string{
		"REPRO_TEST_IS_CHILD=1", "REPRO_MODEL=none", "REPRO_MODEL_URL=", "REPRO_USERNAME=", "REPRO_PASSWORD=",
		"REPRO_HOME=" + t.TempDir(), "TMPDIR=" + temp,
	}}
}

func (u *user) command(args ...string) *exec.Cmd {
	// Refining is plan's to test, and takes all the time that it is given.
	if !slices.Contains([]string{"replay", "heal", "plan", "doctor", "login", "test", "export", "bisect", "mcp", "exam", "dataset"}, args[0]) {
		args = slices.Insert(args, 0, "--refine=0")
	}
	self, _ := os.Executable()
	command := exec.CommandContext(u.Context(), self, args...)
	command.Dir, command.Env = u.dir, append(os.Environ(), u.env...)
	return command
}

// outcome is what a finished command left on its streams.
type outcome struct {
	failure
	status         int
	stdout, stderr string
}

func (u *user) run(args ...string) outcome {
	u.Helper()
	var stdout, stderr bytes.Buffer
	command := u.command(args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		u.Fatal(err)
	}
	return outcome{status: command.ProcessState.ExitCode(), stdout: stdout.String(), stderr: stderr.String()}
}

// expect runs with --json, and requires the status and exactly one object.
func (u *user) expect(status int, args ...string) outcome {
	u.Helper()
	o := u.run(append(args, "--json")...)
	u.decode(&o, status)
	return o
}

func (u *user) decode(o *outcome, status int) {
	u.Helper()
	if err := json.Unmarshal([]byte(o.stdout), &o.failure); err != nil || o.status != status {
		u.Fatalf("status %d, want %d; JSON error: %v\n%s\n%s %s: %s", o.status, status, err, o.stderr, o.Verdict, o.Reason, o.Summary)
	}
	if status != statusError && statusOf[o.Verdict] != status {
		u.Fatalf("verdict %q with status %d", o.Verdict, status)
	}
}

func (u *user) inconclusive(reason script.Reason, args ...string) outcome {
	u.Helper()
	o := u.expect(125, args...)
	if o.Reason != reason {
		u.Fatalf("reason %q, want %q: %s\n%s", o.Reason, reason, o.Summary, o.stderr)
	}
	return o
}

func (u *user) write(name, content string) {
	u.Helper()
	path := filepath.Join(u.dir, name)
	_ = os.MkdirAll(filepath.Dir(path), 0o755)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		u.Fatal(err)
	}
}

func (u *user) read(name string) string {
	u.Helper()
	content, err := os.ReadFile(filepath.Join(u.dir, name))
	if err != nil {
		u.Fatal(err)
	}
	return string(content)
}

func (u *user) finds(text string, parts ...string) {
	u.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			u.Errorf("%q is not in:\n%.2000s", part, text)
		}
	}
}

func (u *user) shop(fixed bool) string {
	u.Helper()
	shop, err := demo.Serve(0, fixed)
	if err != nil {
		u.Fatal(err)
	}
	u.Cleanup(shop.Close)
	return shop.URL
}

// quickReport is the demo's report that needs no log-in, for the tests that are about something else.
func quickReport() string {
	bugs := demo.Bugs()
	return bugs[slices.IndexFunc(bugs, func(bug demo.Bug) bool { return bug.Name == "wishlist" })].Report
}

// deadAddress is a port of the test's own that hangs up on whoever connects.
func (u *user) deadAddress() string {
	u.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		u.Fatal(err)
	}
	u.Cleanup(func() { _ = listener.Close() })
	go func() {
		for connection, err := listener.Accept(); err == nil; connection, err = listener.Accept() {
			_ = connection.Close()
		}
	}()
	return listener.Addr().String()
}
