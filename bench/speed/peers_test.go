//go:build bench && linux

package speed_test

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/demo"
	"github.com/repro-project/repro/script"
)

var (
	peerCap   = flag.Duration("cap", 5*time.Minute, "how long a peer gets for one report")
	peerModel = flag.String("model", "smollm3:3b", "the Ollama model that every tool uses")
)

// job is all that a tool is told.
type job struct {
	Report     string         `json:"report"`
	URL        string         `json:"url"`
	Model      string         `json:"model"`
	Ollama     string         `json:"ollama"`
	Options    map[string]int `json:"options"`
	Chrome     string         `json:"chrome"`
	ChromeArgs []string       `json:"chromeArgs"`
	Sandbox    bool           `json:"sandbox"`
}

// tool gives the command line for a job. The command's last line of output is JSON with a verdict.
type tool struct {
	name    string
	limit   time.Duration
	command func(job) []string
}

// installPeers puts the peers beside their drivers, where a later run finds them.
func installPeers(t *testing.T) []tool {
	dir := must(filepath.Abs("peers"))
	python := filepath.Join(dir, ".venv", "bin", "python")
	for _, words := range [][]string{
		{"uv", "venv", "--allow-existing"},
		{"uv", "pip", "install", "--compile-bytecode", "--python", python, "-r", "requirements.txt"},
		{"npm", "install", "--no-audit", "--no-fund"},
	} {
		install := exec.CommandContext(t.Context(), words[0], words[1:]...)
		install.Dir = dir
		if output, err := install.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", words, err, output)
		}
	}
	driver := func(interpreter, file string) func(job) []string {
		return func(j job) []string {
			return []string{interpreter, filepath.Join(dir, file), string(must(json.Marshal(j)))}
		}
	}
	return []tool{{"browser-use", *peerCap, driver(python, "with_browser_use.py")}, {"Stagehand", *peerCap, driver("node", "with_stagehand.js")}}
}

// offline turns off the peers' telemetry and update checks. Stagehand sends traces only where it is told to.
var offline = []string{"ANONYMIZED_TELEMETRY=false", "BROWSER_USE_CLOUD_SYNC=false", "BROWSER_USE_VERSION_CHECK=false"}

func tail(log string) string { return log[max(0, len(log)-600):] }

// What stands for the verdict of a tool that gave none.
const (
	capped script.Verdict = "capped"
	failed script.Verdict = "failed"
)

// attempt returns how long the tool took, and its verdict.
func (tool tool) attempt(t *testing.T, j job) (time.Duration, script.Verdict) {
	m := newMeter(t)
	j.Ollama = m.url
	ctx, cancel := context.WithTimeout(t.Context(), tool.limit)
	defer cancel()
	words, home := tool.command(j), shortTempDir(t)
	c := exec.CommandContext(ctx, words[0], words[1:]...)
	c.Dir, c.Env = home, append(append(os.Environ(), offline...), "HOME="+home, "TMPDIR="+home, "REPRO_HOME="+home, "OLLAMA_HOST="+m.url)
	var stderr bytes.Buffer
	c.Stderr, c.WaitDelay = &stderr, time.Second
	started := time.Now()
	output, _ := c.Output() // the output says how it went
	took := min(time.Since(started), tool.limit)
	for _, orphan := range descendants(os.Getpid()) {
		_ = syscall.Kill(orphan, syscall.SIGKILL)
	}
	buryOrphans()

	answer := struct{ Verdict script.Verdict }{failed}
	if ctx.Err() != nil {
		answer.Verdict = capped
		t.Log(tail(stderr.String()))
	} else if start := strings.LastIndex("\n"+string(output), "\n{"); start < 0 || json.Unmarshal(output[start:], &answer) != nil {
		t.Log(tail(string(output) + stderr.String()))
	}
	t.Logf("%s: %s in %.1f s; %d model calls, %d answered, with %d tokens",
		tool.name, answer.Verdict, took.Seconds(), m.asked.Load(), m.answered.Load(), m.tokens.Load())
	return took, answer.Verdict
}

// Every tool gets the whole browser, since Stagehand runs as an extension.
func TestAgainstPeers(t *testing.T) {
	peers := installPeers(t)
	ours := tool{"repro", repro.DefaultTimeout, func(j job) []string {
		return []string{*program, "--json", "--url", j.URL, "--model", j.Model, "--chrome", j.Chrome, "--disposable", "--refine=0", "--", j.Report}
	}}
	j := job{
		URL: shop(t, false), Model: *peerModel, Options: map[string]int{"num_ctx": 16384, "temperature": 0},
		Chrome: must(exec.LookPath("chromium")), Sandbox: os.Geteuid() != 0,
		ChromeArgs: []string{"--disable-gpu", "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"},
	}
	ratios, right := map[string][]float64{}, map[string]int{}
	for _, bug := range demo.Bugs() {
		t.Run(bug.Name, func(t *testing.T) {
			j.Report = bug.Report
			base, verdict := ours.attempt(t, j)
			if verdict != script.Reproduced {
				t.Fatal("repro does not solve it")
			}
			for _, peer := range peers {
				took, verdict := peer.attempt(t, j)
				if verdict == failed {
					t.Errorf("%s broke down, so its time says nothing", peer.name)
					continue
				}
				ratios[peer.name] = append(ratios[peer.name], took.Seconds()/base.Seconds())
				if verdict == script.Reproduced {
					right[peer.name]++
				}
			}
		})
	}
	for name, all := range ratios {
		t.Logf("%s: right in %d of %d, in a median of %.1fx repro's time (at least, where capped)", name, right[name], len(all), median(all))
	}
}
