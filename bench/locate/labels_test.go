//go:build bench

package locate_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

// label is a description, and the elements that it may mean. With none, the thing is not on the page.
type label struct {
	Scene   string           `json:"scene"`
	Target  string           `json:"target"`
	Context string           `json:"context"`
	Purpose locate.Purpose   `json:"purpose"`
	Answers []script.Locator `json:"answers"`
}

func (a app) labels(s scene) (labels []label) {
	for line := range bytes.Lines(must(os.ReadFile(filepath.Join("labels", a.name+".jsonl")))) {
		var l label
		if must(0, json.Unmarshal(line, &l)); l.Scene == s.name {
			labels = append(labels, l)
		}
	}
	return labels
}

// capture is a scene's snapshot, with the indexes of each label's answers. One that the walk did not list is -1.
type capture struct {
	Snapshot *script.Snapshot
	Answers  [][]int
}

// capture walks the scene, or reads the walk from the cache if neither it nor the labels have changed.
func (s scene) capture(t *testing.T, labels []label) (c capture) {
	key := must(json.Marshal([]any{s.path, s.steps, packages, labels}))
	for _, pattern := range []string{"../../internal/page/snapshot*.js", "../../internal/page/dom*.js", "." + s.path} {
		for _, file := range must(filepath.Glob(pattern)) {
			key = append(key, must(os.ReadFile(file))...)
		}
	}
	file := cached("walks", fmt.Sprintf("%x.json", sha256.Sum256(key)))
	if data, err := os.ReadFile(file); err == nil && json.Unmarshal(data, &c) == nil {
		return c
	}
	t.Run(s.name, func(t *testing.T) {
		tab := s.open(t)
		c = capture{must(tab.Snapshot(t.Context())), make([][]int, len(labels))}
		for n, l := range labels {
			for _, answer := range l.Answers {
				refs := must(tab.Resolve(t.Context(), &answer))
				if len(refs) != 1 {
					t.Fatalf("an answer to %q matches %d elements", l.Target, len(refs))
				}
				c.Answers[n] = append(c.Answers[n], c.Snapshot.Index(refs[0]))
			}
		}
		check(t, os.WriteFile(file, must(json.Marshal(c)), 0o600))
	})
	if t.Failed() {
		t.FailNow()
	}
	return c
}

// trial is a label on its page.
type trial struct {
	label
	app     app
	snap    *script.Snapshot
	answers []int
}

func trials(t *testing.T, a app) (all []trial) {
	for _, s := range a.scenes {
		labels := a.labels(s)
		c := s.capture(t, labels)
		for n, l := range labels {
			all = append(all, trial{l, a, c.Snapshot, c.Answers[n]})
		}
	}
	return all
}

// accepts reports whether element i is an answer, the face of one, or a wrapper that is little larger and centred on it.
func (tr trial) accepts(i int) bool {
	area := func(e *script.Element) float64 { return e.Box.Width * e.Box.Height }
	return slices.ContainsFunc(tr.answers, func(answer int) bool {
		if answer < 0 || answer == i {
			return answer == i
		}
		e, right := &tr.snap.Elements[i], &tr.snap.Elements[answer]
		if tr.snap.Inside(i, answer) {
			pressed := tr.Purpose != locate.ToObserve && right.Clickable && (!e.Clickable || area(right) < 4*area(e))
			return pressed || e.Text == right.Text && (e.Text != "" || area(right) < 2*area(e))
		}
		x, y := e.Box.X+e.Box.Width/2-right.Box.X, e.Box.Y+e.Box.Height/2-right.Box.Y
		return tr.snap.Inside(answer, i) && area(e) < 4*area(right) && x >= 0 && y >= 0 && x <= right.Box.Width && y <= right.Box.Height
	})
}

// usesLabel reports whether the description has the whole of an answer's label in it.
func (tr trial) usesLabel() bool {
	return slices.ContainsFunc(tr.answers, func(i int) bool {
		e := &tr.snap.Elements[max(0, i)]
		return slices.ContainsFunc([]string{e.Name, e.Label, e.Placeholder, e.Title, e.Text}, func(text string) bool {
			return len(text) > 1 && strings.Contains(strings.ToLower(tr.Target), strings.ToLower(text))
		})
	})
}
