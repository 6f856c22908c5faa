//go:build unix

package repro

import (
	"context"
	"os/exec"
	"syscall"
)

// shell runs a command line. When the context ends, all that the line started is killed with it.
func shell(ctx context.Context, line string) *exec.Cmd {
	command := exec.CommandContext(ctx, "sh", "-c", line)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	return command
}
