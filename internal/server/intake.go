package server

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/repro-project/repro/internal/queue"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/webhook"
)

const (
	maxBatch = 200
	// storeLimit is when GitHub has given the delivery up.
	storeLimit = 10 * time.Second
)

// intake lets deliveries that arrive together share a transaction, so that a burst does not wait for a commit each.
type intake struct {
	sync.Mutex
	waiting []*arrival
	// storing says that a goroutine is working through waiting.
	storing bool
}

// arrival is a delivery on its way to the store. Its job has no Event if there is nothing to decide.
type arrival struct {
	job    eventJob
	fresh  bool
	stored chan error
}

// Accept makes the server a webhook.Inbox.
func (s *Server) Accept(_ context.Context, delivery string, event *webhook.Event) (fresh bool, err error) {
	a := &arrival{job: eventJob{Delivery: delivery}, stored: make(chan error, 1)}
	switch {
	case event == nil:
	case s.Config.Repositories[event.Repo()] == nil:
		s.log.Warn("the repository is not in the configuration", "delivery", delivery, "repo", event.Repo())
	default:
		if a.job.Event, err = json.Marshal(event); err != nil {
			return false, err
		}
	}
	if s.intake.add(a) {
		go s.storeArrivals()
	}
	if err := <-a.stored; err != nil {
		s.log.Error("a delivery could not be stored", "delivery", delivery, "error", err)
		return false, err
	}
	return a.fresh, nil
}

// add reports whether the caller must start the storing.
func (in *intake) add(a *arrival) (start bool) {
	in.Lock()
	defer in.Unlock()
	start = !in.storing
	in.waiting, in.storing = append(in.waiting, a), true
	return start
}

// take returns the next batch. An empty one ends the storing.
func (in *intake) take() (batch []*arrival) {
	in.Lock()
	defer in.Unlock()
	size := min(len(in.waiting), maxBatch)
	batch, in.waiting, in.storing = in.waiting[:size], slices.Clone(in.waiting[size:]), size > 0
	return batch
}

func (s *Server) storeArrivals() {
	for batch := s.intake.take(); len(batch) > 0; batch = s.intake.take() {
		err := s.storeBatch(batch)
		for _, a := range batch {
			a.stored <- err
		}
	}
}

func (s *Server) storeBatch(batch []*arrival) error {
	ctx, cancel := context.WithTimeout(context.Background(), storeLimit)
	defer cancel()
	// Two servers that take their rows in one order cannot deadlock.
	byID := slices.SortedFunc(slices.Values(batch), func(a, b *arrival) int { return cmp.Compare(a.job.Delivery, b.job.Delivery) })
	return s.Store.Atomically(ctx, func(tx *store.Store) (err error) {
		for _, a := range byID {
			if a.fresh, err = tx.AddDelivery(ctx, a.job.Delivery); err != nil {
				return err
			}
		}
		var jobs []queue.Job
		for _, a := range batch {
			if a.fresh && a.job.Event != nil {
				jobs = append(jobs, a.job)
			}
		}
		return s.queue.Add(ctx, tx, jobs...)
	})
}
