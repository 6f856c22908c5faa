//go:build unix

package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func (u *user) git(args ...string) string {
	u.Helper()
	command := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"}, args...)...)
	command.Dir = u.dir
	output, err := command.CombinedOutput()
	if err != nil {
		u.Fatalf("%v: %s", err, output)
	}
	return strings.TrimSpace(string(output))
}

func TestBisectStartsEachCommit(t *testing.T) {
	u := newUser(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	port := listener.Addr().(*net.TCPAddr).Port
	_ = listener.Close()
	self, _ := os.Executable()
	serve := fmt.Sprintf("'%s' demo --serve --port %d", self, port)
	u.git("init", "--initial-branch=trunk")
	for i, start := range []string{serve + " --fixed", "exit 3", serve} {
		u.write("start", start)
		u.git("add", "start")
		u.git("commit", "-m", fmt.Sprint("Change ", i))
	}
	u.write("repro.json", fmt.Sprintf(`{"version": 1, "url": "http://127.0.0.1:%d/api/release", "steps": [],
		"check": {"property": "text", "bad": {"op": "contains", "value": "false"}, "when": "settled", "onset": "on_load", "wait_ms": 0}}`, port))

	o := u.run("bisect", "repro.json", "--good", "HEAD~2", "--start", "sh start")
	u.finds(o.stderr, "Reproduced", "Not reproduced", "exit status 3")
	u.finds(o.stdout, "Change 1", "Change 2")
	if branch := u.git("branch", "--show-current"); o.status != 125 || branch != "trunk" {
		t.Errorf("status %d on branch %q\n%s", o.status, branch, o.stderr)
	}
}
