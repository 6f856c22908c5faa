//go:build bench

// Package miniwob_test gives MiniWoB++ tasks to repro as goals, and lets their own reward judge. In this directory:
//
//	go test -tags bench -timeout 0 -v . -model none
//
// It installs the tasks with pip, unless -html names the folder that has them.
package miniwob_test

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/browser/browsertest"
	"github.com/repro-project/repro/internal/egress"
	"github.com/repro-project/repro/internal/model"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/plan"
	"github.com/repro-project/repro/script"
)

var (
	modelName = flag.String("model", model.None, "the Ollama model")
	html      = flag.String("html", "", "the miniwob package's html folder")
	episodes  = flag.Int("episodes", 5, "episodes of each task")
	firstSeed = flag.Int("seed", 201, "the first episode's seed")

	//go:embed episode.js
	episode string
)

var tasks = strings.Fields(`click-button click-link click-checkboxes click-option click-dialog click-dialog-2 click-tab click-tab-2
	click-collapsible click-menu choose-list choose-date-easy enter-text enter-text-2 enter-password enter-date focus-text login-user
	search-engine use-autocomplete`)

func TestMain(m *testing.M) { browsertest.Main(m) }

func TestMiniWoB(t *testing.T) {
	if *html == "" {
		dir := t.TempDir()
		if output, err := exec.Command("python3", "-m", "pip", "install", "--no-deps", "--target", dir, "miniwob==1.1.0").CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		*html = filepath.Join(dir, "miniwob", "html")
	}
	var table strings.Builder
	solved, played, calls := 0, 0, 0
	for _, task := range tasks {
		t.Run(task, func(t *testing.T) {
			won := 0
			for n := range *episodes {
				ledger := &model.Ledger{MaxCalls: repro.DefaultMaxModelCalls}
				if play(t, task, *firstSeed+n, ledger) {
					won++
				}
				calls += ledger.Use(*modelName).Calls
			}
			solved, played = solved+won, played+*episodes
			fmt.Fprintf(&table, "| %s | %d of %d |\n", task, won, *episodes)
		})
	}
	fmt.Printf("%s%d of %d episodes with the model %s, in %d calls\n", table.String(), solved, played, *modelName, calls)
}

// serve serves the tasks. rewards gets the first reward, before MiniWoB's discount for time.
func serve(t *testing.T, rewards chan<- string) string {
	core, err := os.ReadFile(filepath.Join(*html, "core", "core.js"))
	if err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServer(http.Dir(*html)))
	mux.HandleFunc("GET /core/core.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprintf(w, "%s\n%s", core, episode)
	})
	mux.HandleFunc("POST /touched", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("POST /reward", func(_ http.ResponseWriter, r *http.Request) {
		select {
		case rewards <- r.FormValue("raw"):
		default:
		}
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

// play reports whether an episode ended with the full reward.
func play(t *testing.T, task string, seed int, ledger *model.Ledger) bool {
	ctx, cancel := context.WithTimeout(t.Context(), repro.DefaultTimeout)
	defer cancel()
	rewards := make(chan string, 1)
	url := fmt.Sprintf("%s/miniwob/%s.html?seed=%d", serve(t, rewards), task, seed)
	preview := browsertest.Visit(t, url, browser.TabOptions{NoVideo: true})
	goal, err := preview.Measure(ctx, script.Probe{Property: script.Text, Target: &script.Locator{Selector: script.Selector{CSS: "#query"}}})
	if preview.Close(); err != nil || goal == nil {
		t.Fatalf("no instruction: %v", err)
	}
	policy, err := egress.NewPolicy(url, nil)
	if err != nil {
		t.Fatal(err)
	}
	runner := plan.Runner{URL: url, MaxSteps: repro.DefaultMaxSteps, Open: func(ctx context.Context, env script.Environment) (plan.Page, error) {
		return browsertest.Shared(t).Open(ctx, browser.TabOptions{Environment: env, Policy: policy, NoVideo: true})
	}}
	if *modelName != model.None {
		if runner.Model, err = model.Connect(ctx, model.Config{Name: *modelName}, ledger); err != nil {
			t.Fatal(err)
		}
	}
	runner.Finder = &locate.Finder{Model: runner.Model}
	result, err := runner.Test(ctx, intent.ReadGoal(task, []string{goal.(string)}, nil))
	if err != nil {
		t.Fatal(err)
	}
	reward := "none"
	select {
	case reward = <-rewards:
	case <-time.After(100 * time.Millisecond):
	}
	var captions []string
	for _, step := range result.Steps {
		captions = append(captions, step.Caption)
	}
	t.Logf("seed %d, reward %s: %s\n%s\n%s", seed, reward, goal, strings.Join(captions, "; "), result.Summary)
	return reward == "1"
}
