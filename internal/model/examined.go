package model

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

const examsFolder = "exams"

// record is an exam's result on disk. The name is for a person who looks into the folder.
type record struct {
	Model   string  `json:"model"`
	Weights Weights `json:"weights"`
}

// recordPath tells a tuned model from a copy under a plain name, which gets other prompts.
func (v *voice) recordPath(ctx context.Context, home string) (string, error) {
	identity, err := v.identity(ctx)
	sum := sha256.Sum256(fmt.Append(nil, identity, v.tuned()))
	return filepath.Join(home, examsFolder, fmt.Sprintf("%x.json", sum[:16])), err
}

// Keep stores the weights that an exam gave the model, for later clients with that Config.Home. It returns the file.
func (c *Client) Keep(ctx context.Context, home string, weights Weights) (string, error) {
	path, err := c.text.recordPath(ctx, home)
	if err != nil {
		return "", err
	}
	text, err := json.Marshal(record{c.Name(), weights})
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	return path, os.WriteFile(path, text, 0o600)
}

// examined returns the weights that were kept. A record that is missing or damaged counts as no exam.
func (v *voice) examined(ctx context.Context, home string) Weights {
	if _, err := os.Stat(filepath.Join(home, examsFolder)); home == "" || err != nil {
		return nil
	}
	path, err := v.recordPath(ctx, home)
	if err != nil {
		return nil
	}
	var kept record
	text, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(text, &kept) != nil ||
		slices.ContainsFunc(slices.Collect(maps.Values(kept.Weights)), func(weight float64) bool { return weight < 0 || weight > 1 }) {
		return nil
	}
	return kept.Weights
}
