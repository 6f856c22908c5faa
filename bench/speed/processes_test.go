//go:build bench && linux

package speed_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// adoptOrphans makes a killed browser's processes this one's children, so that their CPU time is counted.
func adoptOrphans() { must(0, unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)) }

// buryOrphans waits a moment for them. No other child may be running.
func buryOrphans() {
	for deadline := time.Now().Add(5 * time.Second); time.Now().Before(deadline); {
		pid, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil)
		if err != nil {
			return
		}
		if pid == 0 {
			time.Sleep(10 * time.Millisecond)
		}
	}
}

func childrensCPU() time.Duration {
	var usage syscall.Rusage
	must(0, syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// megabytes reads a field of a file such as /proc/PID/status. It is zero once the process has ended.
func megabytes(pid int, file, field string) int {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
	_, rest, _ := strings.Cut(string(text), "\n"+field+":")
	var kilobytes int
	_, _ = fmt.Sscan(rest, &kilobytes)
	return kilobytes >> 10
}

// watchMemory follows one process's peak. The kernel's own account at its end would include its children.
func watchMemory(pid int) (stop func() int) {
	peaks := make(chan int)
	go func() {
		for peak := 0; ; {
			peak = max(peak, megabytes(pid, "status", "VmHWM"))
			select {
			case peaks <- peak:
				return
			case <-time.After(25 * time.Millisecond):
			}
		}
	}()
	return func() int { return <-peaks }
}

// descendants lists the living processes below one.
func descendants(pid int) (all []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		for _, field := range strings.Fields(string(text)) {
			if child := must(strconv.Atoi(field)); megabytes(child, "status", "VmRSS") > 0 {
				all = append(append(all, child), descendants(child)...)
			}
		}
	}
	return all
}
