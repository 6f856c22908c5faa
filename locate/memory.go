package locate

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/repro-project/repro/script"
)

// Memory keeps what a model found for a description on a page, so that it need not be asked again.
// It stores digests and no text. Any number of runs may share one folder. A nil Memory remembers nothing.
type Memory struct{ dir string }

// recollection is one file of the memory.
type recollection struct {
	Element string `json:"element"`
}

// OpenMemory returns the memory kept in a folder, which it creates if need be.
func OpenMemory(dir string) (*Memory, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("locator memory: %w", err)
	}
	return &Memory{dir: dir}, nil
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:16])
}

// path leaves out the port and the query, which change from run to run. It takes in the open dialogs,
// since the same words mean another element once one is open.
func (m *Memory) path(snap *script.Snapshot, q Query) string {
	key := []string{snap.Title, q.Target, q.Context, q.Sentence, string(q.Purpose)}
	if u, err := url.Parse(snap.URL); err == nil {
		route, _, _ := strings.Cut(u.Fragment, "?")
		key = append(key, u.Hostname(), u.Path, route)
	}
	for i := range snap.Elements {
		if e := &snap.Elements[i]; e.Floating && shares(Kinds(e), layerKinds) {
			key = append(key, firstText(snap, i))
		}
	}
	return filepath.Join(m.dir, digest(key...)+".json")
}

// fingerprint is the same for an element on each load, whatever its value and state.
func fingerprint(snap *script.Snapshot, i int) string {
	e := &snap.Elements[i]
	parts := []string{e.Tag, e.Role, e.Type, Phrase(snap, i)}
	if e.Caption() == "" {
		parts = append(parts, e.Hints, e.Color)
	}
	return digest(parts...)
}

// bearer returns the one element that has a fingerprint, or -1.
func bearer(snap *script.Snapshot, wanted string) int {
	found := -1
	for i := range snap.Elements {
		if snap.Elements[i].Covered || fingerprint(snap, i) != wanted {
			continue
		}
		if found >= 0 {
			return -1
		}
		found = i
	}
	return found
}

func (m *Memory) recall(snap *script.Snapshot, q Query) (Candidate, bool) {
	if m == nil {
		return Candidate{}, false
	}
	var r recollection
	data, err := os.ReadFile(m.path(snap, q))
	if err != nil || json.Unmarshal(data, &r) != nil {
		return Candidate{}, false
	}
	i := bearer(snap, r.Element)
	return Candidate{Index: i, Strategy: byMemory}, i >= 0
}

// remember stores an answer that can be checked later, which a point on a canvas cannot.
// A failure to write costs only a model call, so it is not reported.
func (m *Memory) remember(snap *script.Snapshot, q Query, c Candidate) {
	if m == nil || c.At != nil {
		return
	}
	r := recollection{Element: fingerprint(snap, c.Index)}
	if bearer(snap, r.Element) != c.Index {
		return
	}
	file, err := os.CreateTemp(m.dir, "*.tmp")
	if err != nil {
		return
	}
	if errors.Join(json.NewEncoder(file).Encode(r), file.Close()) != nil || os.Rename(file.Name(), m.path(snap, q)) != nil {
		_ = os.Remove(file.Name())
	}
}
