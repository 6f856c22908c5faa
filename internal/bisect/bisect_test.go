package bisect_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/repro-project/repro/internal/bisect"
	"github.com/repro-project/repro/script"
)

// history makes a repository with a commit for each letter, which is its file's first: g for good, b for bad, s for no verdict.
func history(t *testing.T, states string) (dir string, judge bisect.Judge, git func(...string) string) {
	dir = t.TempDir()
	git = func(args ...string) string {
		output, err := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"}, args...)...).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		return strings.TrimSpace(string(output))
	}
	git("init", "--initial-branch=trunk")
	path := filepath.Join(dir, "state")
	for i, state := range states {
		if err := os.WriteFile(path, fmt.Appendf(nil, "%c%d", state, i), 0o600); err != nil {
			t.Fatal(err)
		}
		git("add", "state")
		git("commit", "-m", fmt.Sprint(i))
	}
	return dir, func(context.Context, bisect.Commit) (*script.Result, error) {
		state, err := os.ReadFile(path)
		return &script.Result{Verdict: map[byte]script.Verdict{'g': script.NotReproduced, 'b': script.Reproduced, 's': script.Inconclusive}[state[0]]}, err
	}, git
}

func TestTheFirstBadCommitIsNamedOnlyIfItIsCertain(t *testing.T) {
	for states, want := range map[string]string{"gb": "1", "gggggbbb": "5", "gssgbsb": "4", "ggsb": "", "bbb": "", "ggg": ""} {
		dir, judge, git := history(t, states)
		outcome, err := bisect.Run(t.Context(), dir, fmt.Sprint("HEAD~", len(states)-1), "HEAD", nil, judge)
		if err != nil || (outcome.FirstBad == nil) != (want == "") || want != "" && outcome.FirstBad.Subject != want || git("branch", "--show-current") != "trunk" {
			t.Errorf("%s: got %+v, %v", states, outcome, err)
		}
	}
}

func TestASearchFromAFolderOfTheRepository(t *testing.T) {
	dir, judge, _ := history(t, "ggbb")
	app := filepath.Join(dir, "app")
	if err := os.Mkdir(app, 0o700); err != nil {
		t.Fatal(err)
	}
	if outcome, err := bisect.Run(t.Context(), app, "HEAD~3", "HEAD", nil, judge); err != nil || outcome.FirstBad.Subject != "2" {
		t.Errorf("got %+v, %v", outcome, err)
	}
}

func TestABuildThatRewritesATrackedFile(t *testing.T) {
	dir, judge, git := history(t, "ggbb")
	var stash string
	say := func(note string) { _, stash, _ = strings.Cut(note, "git stash apply ") }
	outcome, err := bisect.Run(t.Context(), dir, "HEAD~3", "HEAD", say, func(ctx context.Context, commit bisect.Commit) (*script.Result, error) {
		result, err := judge(ctx, commit)
		return result, errors.Join(err, os.WriteFile(filepath.Join(dir, "state"), []byte("built"), 0o600))
	})
	if err != nil || outcome.FirstBad.Subject != "2" || git("status", "--porcelain") != "" || git("show", stash+":state") != "built" {
		t.Errorf("got %+v, %v", outcome, err)
	}
}

func TestTheWorkingTreeIsKept(t *testing.T) {
	dir, judge, git := history(t, "ggb")
	_, err := bisect.Run(t.Context(), dir, "HEAD~2", "HEAD", nil, func(context.Context, bisect.Commit) (*script.Result, error) { return nil, context.Canceled })
	if !errors.Is(err, context.Canceled) || git("branch", "--show-current") != "trunk" {
		t.Errorf("after an interrupt: %v", err)
	}
	if err := os.WriteFile(filepath.Join(dir, "state"), []byte("unsaved"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := bisect.Run(t.Context(), dir, "HEAD~2", "HEAD", nil, judge); err == nil || !strings.Contains(err.Error(), "stash") {
		t.Errorf("with changes: %v", err)
	}
}
