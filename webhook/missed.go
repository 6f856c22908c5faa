package webhook

import (
	"context"
	"slices"
	"time"

	"github.com/google/go-github/v60/github"
)

// FetchMissed passes to the inbox, oldest first, the App's deliveries that failed since that time. GitHub never sends
// one again by itself. It returns how many were new to the inbox.
func (g *GitHub) FetchMissed(ctx context.Context, since time.Time, inbox Inbox) (found int, err error) {
	failed, err := g.failedDeliveries(ctx, since)
	if err != nil {
		return 0, err
	}
	for _, listed := range slices.Backward(failed) {
		delivery, _, err := g.client.Apps.GetHookDelivery(ctx, listed.GetID())
		if err != nil {
			return found, err
		}
		event, err := ParseEvent(delivery.GetEvent(), delivery.GetRequest().GetRawPayload())
		if err != nil {
			continue // the webhook would have refused it too
		}
		fresh, err := inbox.Accept(ctx, delivery.GetGUID(), event)
		if err != nil {
			return found, err
		}
		if fresh {
			found++
		}
	}
	return found, nil
}

// failedDeliveries lists them newest first.
func (g *GitHub) failedDeliveries(ctx context.Context, since time.Time) (failed []*github.HookDelivery, err error) {
	for options := (github.ListCursorOptions{PerPage: pageSize}); ; {
		page, response, err := g.client.Apps.ListHookDeliveries(ctx, &options)
		if err != nil {
			return nil, err
		}
		for _, delivery := range page {
			if delivery.GetDeliveredAt().Before(since) {
				return failed, nil
			}
			if delivery.GetStatusCode()/100 != 2 && slices.Contains(actions[delivery.GetEvent()], delivery.GetAction()) {
				failed = append(failed, delivery)
			}
		}
		if options.Cursor = response.Cursor; options.Cursor == "" {
			return failed, nil
		}
	}
}
