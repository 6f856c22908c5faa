// Package bisect runs git bisect in a working tree, with a judge for each commit.
package bisect

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/repro-project/repro/script"
)

// Commit is one commit, and what was found on it if it was tried.
type Commit struct {
	Hash    string         `json:"hash"`
	Subject string         `json:"subject"`
	Verdict script.Verdict `json:"verdict,omitempty"`
	Summary string         `json:"summary,omitempty"`
}

func (c Commit) String() string { return fmt.Sprintf("%.10s %s", c.Hash, c.Subject) }

// Outcome is how a search ended.
type Outcome struct {
	// FirstBad is nil if there is no one answer. Summary then says why, and Suspects lists the commits that are left.
	FirstBad *Commit  `json:"first_bad"`
	Summary  string   `json:"summary"`
	Suspects []Commit `json:"suspects,omitempty"`
	Tried    []Commit `json:"tried"`
}

// Judge gives a verdict on the commit that is checked out. An error ends the search.
type Judge func(ctx context.Context, commit Commit) (*script.Result, error)

var marks = map[script.Verdict]string{script.Reproduced: "bad", script.NotReproduced: "good", script.Inconclusive: "skip"}

type search struct {
	Outcome
	dir   string
	judge Judge
	say   func(string)
}

// Run finds the first bad commit after good, up to bad, in the working tree at dir. It tries both ends first.
// However it ends, the tree is put back on what it had checked out. say gets what the user must know on the way.
func Run(ctx context.Context, dir, good, bad string, say func(string), judge Judge) (outcome *Outcome, err error) {
	s := &search{dir: dir, judge: judge, say: say}
	// Some versions of git bisect run only at the top, and a checkout may take a folder below it away.
	if s.dir, err = s.git("rev-parse", "--show-toplevel"); err != nil {
		return nil, err
	}
	ends, err := s.prepare(bad, good)
	if err != nil {
		return nil, err
	}
	if _, err := s.git("bisect", "start"); err != nil {
		return nil, err
	}
	defer func() {
		if _, stuck := s.git("bisect", "reset"); stuck != nil {
			err = errors.Join(err, fmt.Errorf(`the working tree could not be put back; mend this and run "git bisect reset": %w`, stuck))
		}
	}()
	for i, want := range []script.Verdict{script.Reproduced, script.NotReproduced} {
		if _, err := s.git("checkout", "--quiet", "--detach", ends[i]); err != nil {
			return nil, err
		}
		tried, err := s.try(ctx)
		if err != nil {
			return nil, err
		} else if tried.Verdict != want {
			s.Summary = fmt.Sprintf("The --%s commit, %s, was not found to be %[1]s. %[3]s", marks[want], tried, tried.Summary)
			return &s.Outcome, nil
		}
	}
	if _, err := s.git("bisect", "bad", ends[0]); err != nil {
		return nil, err
	}
	return &s.Outcome, s.narrow(ctx, ends[1])
}

// prepare checks that nothing of the user's is at risk, and gives the hashes of the revisions.
func (s *search) prepare(revisions ...string) (hashes []string, err error) {
	gitDir, err := s.git("rev-parse", "--absolute-git-dir")
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(gitDir, "BISECT_START")); err == nil {
		return nil, errors.New(`a bisect is under way: end it with "git bisect reset"`)
	}
	if changes, err := s.git("status", "--porcelain", "--untracked-files=no"); err != nil || changes != "" {
		return nil, errors.Join(errors.New("the working tree has changes: commit or stash them first"), err)
	}
	for _, revision := range revisions {
		hash, err := s.git("rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
		if err != nil {
			return nil, fmt.Errorf("%q is not a commit of this repository", revision)
		}
		hashes = append(hashes, hash)
	}
	if _, err := s.git("merge-base", "--is-ancestor", hashes[1], hashes[0]); err != nil || hashes[0] == hashes[1] {
		return nil, errors.New("the --good commit must be an ancestor of the --bad one")
	}
	return hashes, nil
}

// narrow marks commits, beginning with the good end, until one suspect is left or all have been skipped.
func (s *search) narrow(ctx context.Context, good string) error {
	const onlySkippedLeft = 2
	for tried := (Commit{Hash: good, Verdict: script.NotReproduced}); ; {
		_, err := s.git("bisect", marks[tried.Verdict], tried.Hash)
		exit, failed := errors.AsType[*exec.ExitError](err)
		if err != nil && (!failed || exit.ExitCode() != onlySkippedLeft) {
			return err
		}
		suspects, err := s.commits("refs/bisect/bad", "--not", "--glob=refs/bisect/good-*")
		switch {
		case err != nil:
			return err
		case len(suspects) == 1:
			s.FirstBad, s.Summary = &suspects[0], "The first bad commit is "+suspects[0].String()
			return nil
		case failed:
			s.Suspects, s.Summary = suspects, "Some commits gave no verdict, so the first bad one could be any of these."
			return nil
		}
		if tried, err = s.try(ctx); err != nil {
			return err
		}
	}
}

func (s *search) try(ctx context.Context) (Commit, error) {
	head, err := s.commits("--max-count=1", "HEAD")
	if err != nil {
		return Commit{}, err
	}
	tried := head[0]
	result, err := s.judge(ctx, tried)
	if err = errors.Join(err, s.undoChanges()); err != nil {
		return tried, err
	}
	tried.Verdict, tried.Summary = result.Verdict, result.Summary
	s.Tried = append(s.Tried, tried)
	return tried, nil
}

// undoChanges restores the tracked files. One that a build rewrote, such as a lock file, would stop the next checkout
// or be carried into it. The changes may also be a person's, so they are kept, though not on the list that "git stash pop" reads.
func (s *search) undoChanges() error {
	stash, err := s.git("stash", "create")
	if stash != "" {
		s.say(fmt.Sprintf("Changes to tracked files are undone. To have them back: git stash apply %.12s", stash))
		_, err = s.git("reset", "--hard", "--quiet")
	}
	return err
}

func (s *search) commits(selection ...string) (commits []Commit, err error) {
	listing, err := s.git(append(append([]string{"log", "--no-show-signature", "--format=%H %s"}, selection...), "--")...)
	for line := range strings.Lines(listing) {
		hash, subject, _ := strings.Cut(strings.TrimSpace(line), " ")
		commits = append(commits, Commit{Hash: hash, Subject: subject})
	}
	return commits, err
}

// git takes no context, since an interrupt in the middle of a checkout would leave the tree half changed.
func (s *search) git(args ...string) (string, error) {
	command := exec.Command("git", args...)
	command.Dir = s.dir
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("git %s: %s (%w)", args[0], strings.TrimSpace(string(exit.Stderr)), err)
	}
	return strings.TrimSpace(string(output)), err
}
