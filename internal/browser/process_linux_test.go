package browser_test

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/egress"
	"github.com/repro-project/repro/script"
)

// privateTemp gives browsers a temporary folder of their own, and checks at the end that nothing is left of them.
func privateTemp(t *testing.T) {
	dir, err := os.MkdirTemp("", "leak") // t.TempDir is too long for Chromium's socket
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", dir)
	t.Cleanup(func() {
		for deadline := time.Now().Add(ample); len(leftovers(dir)) > 0 && time.Now().Before(deadline); {
			time.Sleep(20 * time.Millisecond)
		}
		if left := leftovers(dir); len(left) > 0 {
			t.Errorf("left behind: %q", left)
		}
		_ = os.RemoveAll(dir)
	})
}

func leftovers(dir string) []string {
	left, _ := filepath.Glob(dir + "/*")
	processes, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range processes {
		if command, _ := os.ReadFile(path); bytes.Contains(command, []byte(dir)) {
			left = append(left, path)
		}
	}
	return left
}

func launchWithTab(t *testing.T) (*browser.Browser, *browser.Tab) {
	b, err := browser.Launch(t.Context(), browser.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	policy, _ := egress.NewPolicy("http://app.test", nil)
	tab, err := b.Open(t.Context(), browser.TabOptions{Policy: policy})
	if err != nil {
		t.Fatal(err)
	}
	return b, tab
}

func TestCloseLeavesNothing(t *testing.T) {
	privateTemp(t)
	b, tab := launchWithTab(t)
	if !strings.Contains(b.Version(), ".") {
		t.Errorf("the version is %q", b.Version())
	}
	b.Close()
	if _, err := tab.Snapshot(t.Context()); !errors.Is(err, script.ErrCrashed) {
		t.Errorf("with the browser dead: %v", err)
	}
	tab.Close()
}

func TestKilledProgramLeavesNothing(t *testing.T) {
	const role = "REPRO_TEST_VICTIM"
	if os.Getenv(role) != "" {
		launchWithTab(t)
		fmt.Println("ready")
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	privateTemp(t)
	victim := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	victim.Env = append(os.Environ(), role+"=1")
	_, errIn := victim.StdinPipe()
	out, errOut := victim.StdoutPipe()
	if err := errors.Join(errIn, errOut, victim.Start()); err != nil {
		t.Fatal(err)
	}
	if line, _ := bufio.NewReader(out).ReadString('\n'); line != "ready\n" {
		t.Errorf("the program said %q", line)
	}
	_ = victim.Process.Kill()
	_ = victim.Wait()
}

func TestLaunchQuotesABrokenBrowser(t *testing.T) {
	path := filepath.Join(t.TempDir(), "chromium")
	if err := os.WriteFile(path, []byte("#!/bin/sh\necho 'libnss3.so is missing' >&2\nexit 1\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	privateTemp(t)
	if _, err := browser.Launch(t.Context(), browser.Options{Path: path}); err == nil || !strings.Contains(err.Error(), "libnss3.so is missing") {
		t.Errorf("got %v", err)
	}
}
