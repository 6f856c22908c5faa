package repro

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	// shownOutput is how many bytes from the end of a failed reset's output its error quotes.
	shownOutput = 1000
	lockPoll    = 200 * time.Millisecond
)

// reset runs the user's command. Its output is shown only when it fails.
func (s *session) reset(ctx context.Context) error {
	// With a file in place of a pipe, a server that the command leaves running neither holds it up nor loses its output.
	output, err := os.CreateTemp("", "repro-reset-")
	if err != nil {
		return fmt.Errorf("--reset: %w", err)
	}
	defer func() { _, _ = output.Close(), os.Remove(output.Name()) }()

	command := shell(ctx, s.Reset)
	command.Stdout, command.Stderr = output, output
	if err = command.Run(); err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	said, _ := os.ReadFile(output.Name())
	tail := strings.TrimSpace(string(said[max(0, len(said)-shownOutput):]))
	if tail != "" {
		tail = ": " + s.tabs.secrets().String(tail)
	}
	return fmt.Errorf("the --reset command failed (%w)%s", err, tail)
}

// lockTarget waits until no other run with this home is resetting the same host and port.
func (s *session) lockTarget(ctx context.Context) (unlock func(), err error) {
	home, err := s.home()
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(home, "locks")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("REPRO_HOME is not writable: %w", err)
	}
	lock := flock.New(filepath.Join(dir, fmt.Sprintf("%.8x", sha256.Sum256([]byte(s.target.Host)))))
	held, err := lock.TryLock()
	if err == nil && !held {
		s.note("Waiting for another run on " + s.target.Host + " to end")
		_, err = lock.TryLockContext(ctx, lockPoll)
	}
	if err != nil {
		return nil, fmt.Errorf("take a turn on %s: %w", s.target.Host, err)
	}
	return func() { _ = lock.Unlock() }, nil
}
