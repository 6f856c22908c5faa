package dashboard

import (
	"context"
	"slices"
	"time"

	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/script"
)

const day = 24 * time.Hour

// figures sum up finished runs. A figure that has no runs to go on is left out.
type figures struct {
	Date          string                 `json:"date,omitempty" format:"date" doc:"In UTC."`
	Runs          int                    `json:"runs"`
	Verdicts      map[script.Verdict]int `json:"verdicts"`
	Reasons       map[script.Reason]int  `json:"reasons" doc:"Of the inconclusive runs."`
	Disputed      int                    `json:"disputed" doc:"Verdicts marked wrong."`
	MedianSeconds *float64               `json:"median_seconds,omitempty"`
	P90Seconds    *float64               `json:"p90_seconds,omitempty"`
	ModelCalls    *float64               `json:"model_calls,omitempty" doc:"The mean over runs that are not replays."`
	MemoryHitRate *float64               `json:"memory_hit_rate,omitempty" doc:"Of the targets that memory or a model found, the share that memory did."`
}

type trends struct {
	Total figures   `json:"total"`
	Days  []figures `json:"days" nullable:"false"`
}

type trendQuery struct {
	Days int `query:"days" default:"30" minimum:"1" maximum:"366"`
}

func (d *dashboard) getTrends(ctx context.Context, q *trendQuery) (trends, error) {
	first := time.Now().UTC().Truncate(day).AddDate(0, 0, 1-q.Days)
	samples, err := d.Store.Samples(ctx, first)
	byDay := make([][]store.Sample, q.Days)
	for _, sample := range samples {
		i := min(int(sample.Created.Sub(first)/day), q.Days-1) // a worker's clock may be ahead
		byDay[i] = append(byDay[i], sample)
	}
	t := trends{Total: sumUp(samples)}
	for i, samples := range byDay {
		t.Days = append(t.Days, sumUp(samples))
		t.Days[i].Date = first.AddDate(0, 0, i).Format(time.DateOnly)
	}
	return t, err
}

func sumUp(samples []store.Sample) figures {
	f := figures{Runs: len(samples), Verdicts: map[script.Verdict]int{}, Reasons: map[script.Reason]int{}}
	var seconds []float64
	var discoveries, calls, recalled, asked int
	for _, s := range samples {
		f.Verdicts[s.Verdict]++
		if s.Verdict == script.Inconclusive {
			f.Reasons[s.Reason]++
		}
		if s.Disputed {
			f.Disputed++
		}
		if s.Kind == store.Discover {
			discoveries, calls = discoveries+1, calls+s.ModelCalls
		}
		seconds, recalled, asked = append(seconds, s.Seconds), recalled+s.Recalled, asked+s.Asked
	}
	if slices.Sort(seconds); len(seconds) > 0 {
		// By nearest rank.
		f.MedianSeconds, f.P90Seconds = new(seconds[(len(seconds)-1)/2]), new(seconds[(len(seconds)*9-1)/10])
	}
	f.ModelCalls, f.MemoryHitRate = ratio(calls, discoveries), ratio(recalled, recalled+asked)
	return f
}

func ratio(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}
