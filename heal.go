package repro

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/repro-project/repro/internal/evidence"
	"github.com/repro-project/repro/internal/redact"
	"github.com/repro-project/repro/plan"
	"github.com/repro-project/repro/script"
)

// Healing is a proposal for a script whose locators no longer fit.
type Healing struct {
	plan.Healing
	// Screenshots are the paths of the pictures that show each step's new element, outlined.
	Screenshots []string `json:"screenshots"`
	// Written lists the files that Save wrote.
	Written []string `json:"written"`
}

// Heal plays a stored script once, as Replay would, and proposes a replacement for each locator that no longer fits.
// It writes only screenshots: to options.Out, or else beside options.ScriptFile. Save accepts the proposal.
func Heal(ctx context.Context, stored *script.Script, options Options) (*Healing, error) {
	options.URL = cmp.Or(options.URL, stored.URL)
	if options.Out == "" && options.ScriptFile != "" {
		options.Out = filepath.Dir(options.ScriptFile)
	}
	s, err := newSession(options)
	if err != nil {
		return nil, err
	}
	folder, end, err := s.begin(ctx)
	if err != nil {
		return nil, err
	}
	defer end()
	limited, cancel := context.WithTimeout(ctx, s.timeout())
	defer cancel()
	proposal, err := s.runner.Heal(limited, stored)
	if err != nil {
		return nil, err
	}
	redactor := s.tabs.secrets()
	healing := &Healing{Healing: *proposal, Screenshots: []string{}, Written: []string{}}
	healing.Trouble = redactor.String(healing.Trouble)
	for i, repair := range healing.Repairs {
		healing.Repairs[i].Old, *repair.New = redact.Copy(redactor, repair.Old), redact.Copy(redactor, *repair.New)
		if repair.Screenshot == nil {
			continue
		}
		path, err := folder.AddOutlined(fmt.Sprintf("heal-%d-step-%d.png", len(healing.Screenshots)+1, repair.Step), repair.Screenshot, repair.Box)
		if err != nil {
			return nil, err
		}
		healing.Screenshots = append(healing.Screenshots, path)
	}
	return healing, nil
}

// Save replaces the script at path with the healed one, and exports its Playwright test beside it.
// A test that a person edited is kept, and the new one takes another name.
func (h *Healing) Save(path string) (err error) {
	if len(h.Repairs) == 0 {
		return errors.New("there is no repair to save")
	}
	h.Written, err = evidence.Amend(path, h.Script)
	return err
}

// suggestHealing adds a note to a replay that has lost a locator.
func suggestHealing(result *script.Result, stored *script.Script) {
	if lostLocator(result, stored) {
		result.Notes = append(result.Notes, fmt.Sprintf(`The locator of step %d no longer fits. If the page has changed, "repro heal" can propose a replacement.`, len(result.Steps)))
	}
}

// lostLocator reports whether a replay stopped with a complaint about one of its last step's locators.
func lostLocator(result *script.Result, stored *script.Script) bool {
	n := len(result.Steps)
	if result.Reason != script.StepFailed || n == 0 {
		return false
	}
	step := stored.Steps[n-1]
	return step.Action != script.Wait && slices.ContainsFunc([]*script.Locator{step.Target, step.To}, func(target *script.Locator) bool {
		return target != nil && strings.Contains(result.Steps[n-1].Detail, target.String())
	})
}
