package browser

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

func command(path string, args []string, _ string, in, out *os.File) (*exec.Cmd, error) {
	handles := []syscall.Handle{syscall.Handle(in.Fd()), syscall.Handle(out.Fd())}
	for _, handle := range handles {
		if err := syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT); err != nil {
			return nil, err
		}
	}
	cmd := exec.Command(path, append(args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", handles[0], handles[1]))...)
	cmd.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: handles, CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
	return cmd, nil
}

func kill(p *os.Process) { _ = p.Kill() }
