package store

import (
	"context"

	"github.com/repro-project/repro/script"
)

// Heal is a proposal of new locators for a report's script.
type Heal struct {
	// URL is where they were found.
	URL     string   `json:"url"`
	Repairs []Repair `json:"repairs"`
	// Trouble says why even the healed script did not get to its check.
	Trouble string         `json:"trouble,omitempty"`
	Script  *script.Script `json:"script"`
}

// Repair replaces one locator.
type Repair struct {
	Place string         `json:"place"`
	Old   script.Locator `json:"old"`
	New   script.Locator `json:"new"`
	// Screenshot is a PNG with the new element outlined.
	Screenshot []byte `json:"screenshot,omitempty"`
}

// ProposeHeal keeps a proposal for the script that r has, in place of any earlier one.
func (s *Store) ProposeHeal(ctx context.Context, r Report, heal Heal) error {
	_, err := s.exec(ctx, `INSERT INTO heals (report_id, base, proposal) VALUES ($1, $2, $3)
		ON CONFLICT (report_id) DO UPDATE SET base = $2, proposal = $3`, r.ID, r.Script, encoded(heal))
	return err
}

// Heal returns the proposal for a report. Once the report has another script, there is none.
func (s *Store) Heal(ctx context.Context, reportID int64) (Heal, error) {
	return one(ctx, s, func(h *Heal) []any { return []any{decoded{h}} },
		`SELECT proposal FROM heals JOIN reports ON id = report_id AND script = base WHERE report_id = $1`, reportID)
}

// SettleHeal removes a report's proposal and returns it. If it is accepted, its script becomes the report's own.
func (s *Store) SettleHeal(ctx context.Context, reportID int64, accept bool) (heal Heal, err error) {
	err = s.changeReport(ctx, reportID, func(tx *Store, _ Report) error {
		if heal, err = tx.Heal(ctx, reportID); err != nil {
			return err
		}
		if _, err := tx.exec(ctx, `DELETE FROM heals WHERE report_id = $1`, reportID); err != nil || !accept {
			return err
		}
		_, err := tx.exec(ctx, `UPDATE reports SET script = $2 WHERE id = $1`, reportID, string(script.Marshal(heal.Script)))
		return err
	})
	return heal, err
}
