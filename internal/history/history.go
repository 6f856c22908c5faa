// Package history carries terminal runs to the dashboard. A run leaves a record and a copy of its evidence,
// and never waits for the database: the dashboard moves the records into it.
package history

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/repro-project/repro/internal/blob"
	"github.com/repro-project/repro/internal/evidence"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/script"
)

// KeptRuns is how many of the latest runs keep their files. Older ones keep their results.
const KeptRuns = 200

// History is the terminal runs of one REPRO_HOME.
type History struct{ inbox, files string }

// In returns the history under an absolute path.
func In(home string) History {
	return History{inbox: filepath.Join(home, "history", "inbox"), files: filepath.Join(home, "history", "files")}
}

// record is a file of the inbox. Made is the result's script, which its own JSON leaves out.
type record struct {
	Run  store.Run
	Made *script.Script
}

// Add records a run that has just ended, from its masked result. For a replay, replayed is the script as it was stored.
func (h History) Add(result *script.Result, replayed *script.Script) error {
	run := store.Run{Kind: store.Discover, Origin: store.FromTerminal, URL: result.URL, Text: result.Report, Result: result, Finished: time.Now()}
	if replayed != nil && result.Script != nil {
		// The result's copy has no secrets. It gets back the URL by which its report is known.
		played := *result.Script
		played.URL = replayed.URL
		run.Kind, run.Script = store.Replay, string(script.Marshal(&played))
	}
	// Names sort by time.
	name := run.Finished.UTC().Format("20060102-150405.000000-") + strings.ToLower(rand.Text()[:6])
	folder := filepath.Join(h.files, name)
	if err := errors.Join(os.MkdirAll(h.inbox, 0o700), os.MkdirAll(folder, 0o700)); err != nil {
		return err
	}
	data, err := json.Marshal(record{run, result.Script})
	if err == nil {
		err = evidence.Copy(result.Out, folder)
	}
	// The record appears whole, and after its files.
	draft := filepath.Join(folder, ".record")
	if err == nil {
		err = os.WriteFile(draft, data, 0o600)
	}
	if err == nil {
		err = os.Rename(draft, filepath.Join(h.inbox, name+".json"))
	}
	if err != nil {
		return errors.Join(err, os.RemoveAll(folder))
	}
	return h.trim()
}

func (h History) trim() error {
	folders, err := os.ReadDir(h.files)
	for _, old := range folders[:max(0, len(folders)-KeptRuns)] {
		err = errors.Join(err, os.RemoveAll(filepath.Join(h.files, old.Name())))
	}
	return err
}

// Import moves the records that are waiting into the store, oldest first. Several processes may do so at once.
// A record that cannot be read is reported once, and set aside.
func (h History) Import(ctx context.Context, s *store.Store) (problems error) {
	waiting, _ := os.ReadDir(h.inbox) // there is none before the first run
	imported := false
	for _, entry := range waiting {
		name, ok := strings.CutSuffix(entry.Name(), ".json")
		if !ok {
			continue
		}
		path := filepath.Join(h.inbox, entry.Name())
		run, err := read(path, filepath.Join(h.files, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue // another process has it
		} else if err != nil {
			problems = errors.Join(problems, fmt.Errorf("%s is set aside: %w", path, err), os.Rename(path, path+".damaged"))
			continue
		}
		if err := s.Import(ctx, run); err != nil {
			return errors.Join(problems, err)
		}
		imported, problems = true, errors.Join(problems, os.RemoveAll(path))
	}
	if kept, _ := os.ReadDir(h.files); imported && len(kept) > 0 {
		problems = errors.Join(problems, s.ForgetImportedFiles(ctx, filepath.Join(h.files, kept[0].Name())))
	}
	return problems
}

func read(path, folder string) (store.Run, error) {
	var r record
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if err == nil && r.Run.Result == nil {
		err = errors.New("it has no result")
	}
	if err == nil && r.Run.Kind == store.Replay {
		_, err = script.Parse([]byte(r.Run.Script))
	}
	if err != nil {
		return r.Run, err
	}
	r.Run.Result.Script = r.Made
	if r.Run.Files, _ = blob.List(folder); len(r.Run.Files) > 0 { // they may have been trimmed
		r.Run.Evidence = folder
	}
	return r.Run, nil
}
