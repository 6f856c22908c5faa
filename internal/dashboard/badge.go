package dashboard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/repro-project/repro/internal/store"
)

const svgType = "image/svg+xml"

var badgeColours = map[store.Status]string{
	store.Reproduced: "#b91c2c", store.CameBack: "#8a249e", store.NotReproduced: "#136c34", store.Fixed: "#136c34",
	store.NeedsInfo: "#825200", store.Inconclusive: "#825200", store.Running: "#3c48cf",
}

// badgeSVG takes the words, the colour, the whole width, and the widths of the right part and of the words.
const badgeSVG = `<svg xmlns="http://www.w3.org/2000/svg" width="%[3]d" height="20" role="img" aria-label="repro: %[1]s">` +
	`<clipPath id="c"><rect width="%[3]d" height="20" rx="3"/></clipPath>` +
	`<g clip-path="url(#c)"><rect width="42" height="20" fill="#30363d"/><rect x="42" width="%[4]d" height="20" fill="%[2]s"/></g>` +
	`<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">` +
	`<text x="6" y="14" textLength="30">repro</text><text x="48" y="14" textLength="%[5]d">%[1]s</text></g></svg>`

func badge(detail reportDetail, err error) (http.HandlerFunc, error) {
	status := detail.Report.Status
	if errors.Is(err, store.ErrNotFound) {
		status, err = "not_tried", nil
	}
	words := strings.ReplaceAll(string(status), "_", " ")
	width := len(words) * 6
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", svgType)
		w.Header().Set("Cross-Origin-Resource-Policy", "cross-origin")
		_, _ = fmt.Fprintf(w, badgeSVG, words, cmp.Or(badgeColours[status], "#565f6e"), width+54, width+12, width)
	}, err
}

func (d *dashboard) getReportBadge(ctx context.Context, in *byID) (http.HandlerFunc, error) {
	return badge(d.getReport(ctx, in))
}

func (d *dashboard) getIssueBadge(ctx context.Context, in *byIssue) (http.HandlerFunc, error) {
	return badge(d.getIssue(ctx, in))
}
