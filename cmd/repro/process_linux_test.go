package main

import (
	"bufio"
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/repro-project/repro"
)

const slowReport = `1. Click "Start"
2. Wait 5 seconds
3. Click "Export"

Nothing happens.`

// during runs a slow report, and calls act with the process's id once the first step is done.
func (u *user) during(act func(pid int)) outcome {
	u.Helper()
	url := u.page(`<button onclick="this.textContent = 'Started'">Start</button><button>Export</button>`)
	var stdout bytes.Buffer
	command := u.command(slowReport, "--url", url, "--out", "out", "--json")
	command.Stdout, command.SysProcAttr = &stdout, &syscall.SysProcAttr{Setpgid: true}
	stderr, _ := command.StderrPipe()
	if err := command.Start(); err != nil {
		u.Fatal(err)
	}
	var o outcome
	acted := false
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		o.stderr += lines.Text() + "\n"
		if !acted && strings.Contains(lines.Text(), " 1. ") {
			acted = true
			act(command.Process.Pid)
		}
	}
	_ = command.Wait()
	o.status, o.stdout = command.ProcessState.ExitCode(), stdout.String()
	return o
}

// browsers lists the processes whose profile is in this user's temporary folder, and which have the flag.
func (u *user) browsers(flag string) (pids []int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		line, _ := os.ReadFile(path)
		if bytes.Contains(line, []byte("--user-data-dir="+u.temp+"/")) && bytes.Contains(line, []byte(flag)) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			pids = append(pids, pid)
		}
	}
	return pids
}

func TestInterrupt(t *testing.T) {
	u := newUser(t)
	o := u.during(func(pid int) {
		if len(u.browsers("")) == 0 {
			t.Error("the browser was not found while it ran")
		}
		_ = syscall.Kill(-pid, syscall.SIGINT) // to the whole group, as a terminal does
	})
	u.decode(&o, statusError)
	if o.Reason != repro.Interrupted || len(o.Steps) == 0 {
		t.Errorf("the object is %s", o.stdout)
	}
	u.finds(u.read("out/repro.json"), "Start")
	u.finds(u.read("out/result.json"), "interrupted")
	u.finds(u.read("out/video.mp4"), "ftyp")
	for deadline := time.Now().Add(30 * time.Second); len(u.browsers("")) > 0; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("browser processes were left: %v", u.browsers(""))
		}
	}
	if left, _ := os.ReadDir(u.temp); len(left) > 0 {
		t.Errorf("temporary files were left: %v", left)
	}
}

// killing kills, in the middle of a run, the browser's processes that have this argument.
func (u *user) killing(argument string) outcome {
	return u.during(func(int) {
		for _, process := range u.browsers(argument) {
			_ = syscall.Kill(process, syscall.SIGKILL)
		}
	})
}

func TestCrashedTab(t *testing.T) {
	u := newUser(t)
	o := u.killing("--type=renderer")
	u.decode(&o, 125)
	u.finds(o.Summary, "crashed")
	u.finds(u.read("out/result.json"), "inconclusive")
	u.finds(u.read("out/video.mp4"), "ftyp") // though the encoder's page has crashed too
}

func TestKilledBrowser(t *testing.T) {
	u := newUser(t)
	o := u.killing("")
	u.decode(&o, 125)
	u.finds(o.Summary, "the browser has exited")
	u.finds(u.read("out/video.mp4"), "ftyp")
	if left, _ := filepath.Glob(filepath.Join(u.temp, "repro-*")); len(left) > 0 {
		t.Errorf("profiles were left: %v", left)
	}
}

// A limit on the size of files fails repro's writes as a full disk does, and needs no privilege.
func TestFullDisk(t *testing.T) {
	u := newUser(t)
	o := u.during(func(pid int) {
		if err := unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 4096, Max: 4096}, nil); err != nil {
			t.Error(err)
		}
	})
	u.decode(&o, statusError)
	u.finds(o.Error, "writing video.mp4", "file too large")
	for _, pattern := range []string{"video.mp4", ".repro-[A-Z0-9]*"} {
		if left, _ := filepath.Glob(filepath.Join(u.dir, "out", pattern)); len(left) > 0 {
			t.Errorf("a part of a file was left: %v", left)
		}
	}
}
