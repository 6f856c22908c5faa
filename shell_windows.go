package repro

import (
	"context"
	"os/exec"
	"syscall"
)

// shell runs a command line. cmd.exe does its own parsing, so the line is passed unquoted.
func shell(ctx context.Context, line string) *exec.Cmd {
	command := exec.CommandContext(ctx, "cmd.exe")
	command.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /s /c "` + line + `"`}
	return command
}
