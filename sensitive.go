package repro

import (
	"context"

	"github.com/repro-project/repro/internal/egress"
)

// Sensitive reports whether a run with these options can see what the public cannot:
// it has credentials, or may reach a private address.
func (o *Options) Sensitive(ctx context.Context) bool {
	if o.Account != nil || len(o.Headers) > 0 || o.StorageState != nil {
		return true
	}
	for _, host := range o.Allow {
		if !egress.IsPublic(ctx, "http://"+host) {
			return true
		}
	}
	target, err := ParseURL(o.URL)
	return err != nil || !egress.IsPublic(ctx, target.String())
}
