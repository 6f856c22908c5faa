package main

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/githubtest"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/internal/store/storetest"
)

// cluster is real processes on one database. Its app has a button that throws.
type cluster struct {
	*testing.B
	hub   *githubtest.Server
	store *store.Store
	dir   string
}

func newCluster(b *testing.B, dialect store.Dialect) *cluster {
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, `<!doctype html><button onclick="null.save()">Export</button>`)
	}))
	b.Cleanup(app.Close)
	c, database := &cluster{B: b, hub: githubtest.New(b), dir: b.TempDir()}, storetest.Address(b, dialect)
	text := minimalConfig(app.URL) + fmt.Sprintf("    quota: {repository: 100000}\ndatabase: %q\n", database)
	err := os.WriteFile(filepath.Join(c.dir, "repro.yaml"), []byte(text), 0o600)
	if err == nil {
		c.store, err = store.Open(b.Context(), database)
	}
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = c.store.Close() })
	return c
}

func (c *cluster) start(args ...string) *daemon {
	self, _ := os.Executable()
	command := exec.Command(self, append(args, "--refine=0", "--model=none")...)
	command.Dir = c.dir
	command.Env = slices.Concat(os.Environ(), c.hub.Environment(), []string{"REPRO_TEST_IS_CHILD=1", "REPRO_HOME=" + c.dir})
	return startDaemon(c, command)
}

var webhookOnly = []string{"serve", "--listen=127.0.0.1:0", "--browsers=0"}

func (c *cluster) open() githubtest.Delivery {
	return c.hub.Open(githubtest.Maintainer, "Export throws", `Click "Export". A TypeError is thrown in the console.`)
}

func (c *cluster) count(from string) (rows int) {
	if err := c.store.Pool.QueryRow(`SELECT COUNT(*) FROM ` + from).Scan(&rows); err != nil {
		c.Fatal(err)
	}
	return rows
}

const unfinishedJobs = `river_job WHERE state <> 'completed'`

// BenchmarkDeliveries sends deliveries at a steady rate, whether or not earlier ones have been answered, while the server turns
// each into a queued run. A delivery's time counts from when it was due to be sent.
func BenchmarkDeliveries(b *testing.B) {
	const total, repeats, perSecond = 10_000, 1_000, 100
	for _, dialect := range storetest.Dialects {
		b.Run(string(dialect), func(b *testing.B) {
			c, random := newCluster(b, dialect), rand.New(rand.NewPCG(6, 6))
			var deliveries []githubtest.Delivery
			for i := range total {
				if i%(total/repeats) == 1 {
					deliveries = append(deliveries, deliveries[random.IntN(i)])
				} else {
					deliveries = append(deliveries, c.open())
				}
			}
			server := c.start(webhookOnly...)
			server.deliver(githubtest.Delivery{ID: "ping", Event: "ping"})

			times, statuses, began := make([]time.Duration, total), make([]int, total), time.Now()
			var senders sync.WaitGroup
			for i, delivery := range deliveries {
				due := began.Add(time.Duration(i) * time.Second / perSecond)
				time.Sleep(time.Until(due))
				senders.Go(func() {
					statuses[i] = server.deliver(delivery)
					times[i] = time.Since(due)
				})
			}
			senders.Wait()
			server.await(b, "the events", 10*time.Minute, func() bool { return c.count(unfinishedJobs+` AND kind = 'event'`) == 0 })

			answers := map[int]int{}
			for _, status := range statuses {
				answers[status]++
			}
			reports, runs := c.count("reports"), c.count("runs")
			if fresh := total - repeats; answers[http.StatusAccepted] != fresh || answers[http.StatusOK] != repeats || reports != fresh || runs != fresh {
				b.Errorf("the answers %v led to %d reports and %d runs", answers, reports, runs)
			}
			slices.Sort(times)
			for name, at := range map[string]int{"p50-ms": total / 2, "p99-ms": total * 99 / 100, "max-ms": total - 1} {
				b.ReportMetric(times[at].Seconds()*1000, name)
			}
			b.ReportMetric(float64(runs), "runs")
			server.kill()
			b.ReportMetric((server.ProcessState.UserTime() + server.ProcessState.SystemTime()).Seconds(), "server-cpu-s")
		})
	}
}

// BenchmarkKills kills the server or one of two workers at random moments, while issues come in and run in Chromium.
// GitHub answers slowly, so that kills fall between a request's effect and its answer too.
func BenchmarkKills(b *testing.B) {
	const kills, issues, longestGap, longestLag = 50, 25, 10 * time.Second, 600 * time.Millisecond
	c, random := newCluster(b, store.Postgres), rand.New(rand.NewPCG(6, 6))
	var unanswered atomic.Int32
	c.hub.Lag = func(r *http.Request) {
		select {
		case <-time.After(rand.N(longestLag)):
		case <-r.Context().Done():
			unanswered.Add(1)
		}
	}
	commands := [][]string{webhookOnly, {"worker"}, {"worker"}}
	var processes []*daemon
	for _, args := range commands {
		processes = append(processes, c.start(args...))
	}
	for kill := range kills {
		if kill%(kills/issues) == 0 && processes[0].deliver(c.open()) != http.StatusAccepted {
			b.Fatalf("a delivery was refused:\n%s", processes[0].logged())
		}
		time.Sleep(time.Duration(random.Int64N(int64(longestGap))))
		victim := random.IntN(len(processes))
		processes[victim].kill()
		processes[victim] = c.start(commands[victim]...)
	}
	processes[1].await(b, "the last job", 20*time.Minute, func() bool { return c.count(unfinishedJobs) == 0 })

	reproduced := 0
	for number := 1; number <= issues; number++ {
		posted, labels := c.hub.Posted(number), c.hub.Labels(number)
		if len(posted) != 1 || len(labels) != 1 {
			b.Errorf("#%d has %d comments, and the labels %q", number, len(posted), labels)
		} else if strings.Contains(posted[0], "### Reproduced") {
			reproduced++
		}
	}
	for name, count := range map[string]int{
		"comments-created": c.hub.Requests(githubtest.CreateComment), "reproduced": reproduced, "requests-cut": int(unanswered.Load()),
		"runs-cut": c.count(`river_job WHERE kind = 'run' AND attempt > 1`), "posts-cut": c.count(`river_job WHERE kind = 'post' AND attempt > 1`),
	} {
		b.ReportMetric(float64(count), name)
	}
}
