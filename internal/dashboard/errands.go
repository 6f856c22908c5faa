package dashboard

import (
	"context"
	"os"

	"github.com/danielgtaylor/huma/v2"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/egress"
	"github.com/repro-project/repro/internal/store"
	"github.com/repro-project/repro/script"
)

// errand does work that a request waits for, if the report may run on the address and there is room.
func (d *dashboard) errand(r store.Report, url string, work func(repro.Options) error) error {
	options, err := d.admit(r, url)
	if err != nil {
		return err
	}
	select {
	case d.errands <- struct{}{}:
		defer func() { <-d.errands }()
		return work(options)
	default:
		return huma.Error429TooManyRequests("Other plans or heals are under way. Try again in a moment.")
	}
}

type planRequest struct {
	Report string `json:"report"`
	URL    string `json:"url" doc:"The target, whose settings choose the model."`
}

func (d *dashboard) readPlan(ctx context.Context, in *struct{ Body planRequest }) (reading intent.Intent, err error) {
	r, err := d.newReport(ctx, in.Body.Report, in.Body.URL)
	if err != nil {
		return reading, err
	}
	err = d.errand(r, "", func(options repro.Options) (err error) {
		if reading, err = repro.Plan(ctx, r.Text, options); err != nil {
			return refuse(err)
		}
		return nil
	})
	return reading, err
}

type healRequest struct {
	ID   int64 `path:"id"`
	Body struct {
		URL string `json:"url,omitempty" doc:"By default the report's."`
	}
}

func (d *dashboard) proposeHeal(ctx context.Context, in *healRequest) (heal store.Heal, err error) {
	r, err := d.Store.Report(ctx, in.ID)
	if err != nil {
		return heal, err
	}
	stored, err := script.Parse([]byte(r.Script))
	if err != nil {
		return heal, refuse(errNoScript)
	}
	err = d.errand(r, in.Body.URL, func(options repro.Options) error {
		find := func() (err error) {
			heal, err = findRepairs(ctx, stored, options)
			return err
		}
		if options.Reset == "" {
			return find()
		}
		return d.Store.HoldTarget(ctx, egress.HostPort(options.URL), find)
	})
	if err != nil || len(heal.Repairs) == 0 {
		return heal, err
	}
	return heal, d.Store.ProposeHeal(ctx, r, heal)
}

func findRepairs(ctx context.Context, stored *script.Script, options repro.Options) (heal store.Heal, err error) {
	if options.Out, err = os.MkdirTemp("", "repro-heal-"); err != nil {
		return heal, err
	}
	defer func() { _ = os.RemoveAll(options.Out) }()
	healing, err := repro.Heal(ctx, stored, options)
	if err != nil {
		return heal, refuse(err)
	}
	heal = store.Heal{URL: options.URL, Trouble: healing.Trouble, Script: healing.Script, Repairs: []store.Repair{}}
	screenshots := healing.Screenshots
	for _, found := range healing.Repairs {
		repair := store.Repair{Place: found.Place, Old: found.Old, New: *found.New}
		if found.Screenshot != nil {
			if repair.Screenshot, err = os.ReadFile(screenshots[0]); err != nil {
				return heal, err
			}
			screenshots = screenshots[1:]
		}
		heal.Repairs = append(heal.Repairs, repair)
	}
	return heal, nil
}

func (d *dashboard) acceptHeal(ctx context.Context, in *byID) (run, error) {
	heal, err := d.Store.SettleHeal(ctx, in.ID, true)
	if err != nil {
		return run{}, err
	}
	r, err := d.Store.Report(ctx, in.ID)
	if err != nil {
		return run{}, err
	}
	return d.start(ctx, r, store.Run{Kind: store.Replay, URL: heal.URL})
}

func (d *dashboard) rejectHeal(ctx context.Context, in *byID) (reportDetail, error) {
	if _, err := d.Store.SettleHeal(ctx, in.ID, false); err != nil {
		return reportDetail{}, err
	}
	return d.getReport(ctx, in)
}
