//go:build unix

package browser

import (
	"os"
	"os/exec"
	"syscall"
)

// janitor runs the browser and then removes its profile. Chromium exits when its pipe closes,
// so nothing is left even when repro is killed outright.
const janitor = `profile=$1; shift; "$@"; rm -rf -- "$profile"`

func command(path string, args []string, profile string, in, out *os.File) (*exec.Cmd, error) { //nolint:unparam // it can fail on Windows
	cmd := exec.Command("/bin/sh", append([]string{"-c", janitor, "sh", profile, path}, args...)...)
	cmd.ExtraFiles = []*os.File{in, out}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd, nil
}

func kill(p *os.Process) { _ = syscall.Kill(-p.Pid, syscall.SIGKILL) }
