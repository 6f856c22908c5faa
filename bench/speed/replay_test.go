//go:build bench && linux

package speed_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/demo"
	"github.com/repro-project/repro/script"
)

var (
	solvedDir = flag.String("solved", "", "a folder of evidence folders, each with a file `url` that names the fixed release "+
		"and perhaps a shell script `reset` (default: the demo's bugs)")
	rounds = flag.Int("rounds", 3, "how often each is timed")
)

// solved is a bug's evidence, and the release in which the bug is fixed.
type solved struct{ name, dir, url string }

func solvedBugs(t *testing.T) (bugs []solved) {
	if *solvedDir == "" {
		fixed := shop(t, true)
		for _, bug := range demo.Bugs() {
			bugs = append(bugs, solved{bug.Name, solve(t, bug), fixed})
		}
		return bugs
	}
	for _, entry := range must(os.ReadDir(*solvedDir)) {
		dir := must(filepath.Abs(filepath.Join(*solvedDir, entry.Name())))
		bugs = append(bugs, solved{entry.Name(), dir, strings.TrimSpace(string(must(os.ReadFile(filepath.Join(dir, "url")))))})
	}
	return bugs
}

func (s solved) reset() {
	if code, err := os.ReadFile(filepath.Join(s.dir, "reset")); err == nil {
		must(exec.Command("sh", "-c", string(code)).Output())
	}
}

func (s solved) replay(t *testing.T) cost {
	out := t.TempDir()
	s.reset()
	c := conclude(t, script.NotReproduced, "replay", s.dir, "--url", s.url, "--disposable", "--out", out)
	must(os.Stat(filepath.Join(out, "video.mp4")))
	return c
}

// lendFFmpeg puts the system's ffmpeg where Playwright keeps the one that it downloads, and returns that folder.
func lendFFmpeg(t *testing.T, modules string) string {
	var registry struct {
		Browsers []struct{ Name, Revision string }
	}
	must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(modules, "playwright-core", "browsers.json"))), &registry))
	root := t.TempDir()
	for _, tool := range registry.Browsers {
		if dir := filepath.Join(root, "ffmpeg-"+tool.Revision); tool.Name == "ffmpeg" {
			must(0, os.Mkdir(dir, 0o700))
			must(0, os.Symlink(must(exec.LookPath("ffmpeg")), filepath.Join(dir, "ffmpeg-linux")))
		}
	}
	return root
}

// playwright returns a function that runs the exported test. Its runs share a folder, and so its compiled code.
func (s solved) playwright(t *testing.T) func() cost {
	dir, modules := t.TempDir(), must(filepath.Abs("../../node_modules"))
	config := fmt.Sprintf("module.exports = {timeout: 120000, use: {video: 'on', launchOptions: {executablePath: %q}}};", must(browser.Find("")))
	must(0, os.WriteFile(filepath.Join(dir, "playwright.config.js"), []byte(config), 0o600))
	must(0, os.WriteFile(filepath.Join(dir, "repro.spec.ts"), must(os.ReadFile(filepath.Join(s.dir, "repro.spec.ts"))), 0o600))
	env := append(os.Environ(), "NODE_PATH="+modules, "BASE_URL="+s.url, "PLAYWRIGHT_BROWSERS_PATH="+lendFFmpeg(t, modules))
	return func() cost {
		s.reset()
		test := exec.CommandContext(t.Context(), "node", filepath.Join(modules, "@playwright", "test", "cli.js"), "test")
		test.Dir, test.Env = dir, env
		output, c := measure(test)
		if videos, _ := filepath.Glob(filepath.Join(dir, "test-results", "*", "*.webm")); !test.ProcessState.Success() || len(videos) == 0 {
			t.Fatalf("Playwright failed, or left no video:\n%s", output)
		}
		return c
	}
}

// The two take turns, so that other work on the machine weighs on both.
func TestReplayAgainstPlaywright(t *testing.T) {
	var walls, cpus []float64
	for _, bug := range solvedBugs(t) {
		t.Run(bug.name, func(t *testing.T) {
			if must(script.Parse(must(os.ReadFile(filepath.Join(bug.dir, "repro.json"))))).Race {
				t.Skip("a race's test opens its own contexts, which Playwright does not film")
			}
			var wall, cpu []float64
			playwright := bug.playwright(t)
			for range *rounds {
				ours, theirs := bug.replay(t), playwright()
				wall, cpu = append(wall, theirs.wall.Seconds()/ours.wall.Seconds()), append(cpu, theirs.cpu.Seconds()/ours.cpu.Seconds())
				t.Logf("repro %v and %d MB, Playwright %v", ours, ours.memory, theirs)
			}
			walls, cpus = append(walls, median(wall)), append(cpus, median(cpu))
			t.Logf("%.2fx in time, %.2fx in CPU", median(wall), median(cpu))
		})
	}
	if len(walls) > 0 {
		t.Logf("median of %d bugs: %.2fx in time, %.2fx in CPU", len(walls), median(walls), median(cpus))
	}
}
