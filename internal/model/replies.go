package model

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/repro-project/repro/prompts"
)

// replyLife bounds the folder, and how long a hosted model that has changed under its name goes unnoticed.
const replyLife = 7 * 24 * time.Hour

// replies keeps one model's valid replies, by a digest of all that it was sent. Any number of runs may share the folder.
// Whatever goes wrong here costs only a call. A nil one keeps nothing.
type replies struct {
	dir      string
	identity func() (string, error)
	tidy     sync.Once
}

func (v *voice) keepReplies(ctx context.Context, dir string) {
	if v == nil || dir == "" {
		return
	}
	v.replies = &replies{dir: dir, identity: sync.OnceValues(func() (string, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), connectLimit)
		defer cancel()
		return v.identity(ctx)
	})}
}

// path is empty if the reply cannot be kept.
func (r *replies) path(prompt prompts.Prompt, schema json.RawMessage) string {
	if r == nil {
		return ""
	}
	identity, err := r.identity()
	if err != nil {
		return ""
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %x", identity, prompt.System, prompt.User, schema, prompt.Images))
	return filepath.Join(r.dir, fmt.Sprintf("%x.json", sum[:16]))
}

func isStale(path string) bool {
	info, err := os.Stat(path)
	return err != nil || time.Since(info.ModTime()) > replyLife
}

// recall may return a reply that is still being written, which then fits no schema.
func recall(path string) string {
	if isStale(path) {
		return ""
	}
	text, _ := os.ReadFile(path)
	return string(text)
}

func (r *replies) keep(path, reply string) {
	if path == "" || os.MkdirAll(r.dir, 0o700) != nil {
		return
	}
	r.tidy.Do(func() {
		entries, _ := os.ReadDir(r.dir)
		for _, entry := range entries {
			if old := filepath.Join(r.dir, entry.Name()); isStale(old) {
				_ = os.Remove(old)
			}
		}
	})
	_ = os.WriteFile(path, []byte(reply), 0o600)
}
