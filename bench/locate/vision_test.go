//go:build bench

package locate_test

import (
	"flag"
	"fmt"
	"image"
	"slices"
	"testing"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/model"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

var (
	visionName = flag.String("vision-model", "", "the model that is shown screenshots, if not -model")
	trust      = flag.Float64("trust", -1, "the weight of the model's vote, if not its own")
)

const (
	pixels  = "/pages/pixels.html"
	sheet   = "/pages/luckysheet.html"
	builder = "/pages/grapesjs.html"
)

// sight is a target that only pixels show, and the box of the viewport in which a press is right.
type sight struct {
	path, target string
	x, y, w, h   int
}

var sights = []sight{
	{pixels, "the tallest bar", 164, 50, 44, 240}, {pixels, "the shortest bar", 226, 230, 44, 60}, {pixels, "the bar for May", 288, 150, 44, 140},
	{pixels, "the yellow triangle", 500, 190, 100, 90}, {pixels, "the small red circle", 752, 242, 36, 36},
	{pixels, "the green rectangle", 690, 60, 90, 70}, {pixels, "蓝色的圆", 630, 180, 60, 60},
	{pixels, "the orange seat", 948, 210, 36, 36}, {pixels, "seat B5", 1092, 110, 36, 36}, {pixels, "the last seat in row E", 1188, 260, 36, 36},
	{pixels, "the picture of a house", 20, 380, 120, 120}, {pixels, "the tree photo", 160, 380, 120, 120}, {pixels, "the car", 300, 380, 120, 120},
	{pixels, "the thumbnail with the sailing boat", 440, 380, 120, 120}, {pixels, "雪人图片", 580, 380, 120, 120}, {pixels, "the fish image", 720, 380, 120, 120},
	{pixels, "the brown swatch", 20, 580, 44, 44}, {pixels, "the striped button", 90, 580, 44, 44}, {pixels, "turquoise", 160, 580, 44, 44},
	{pixels, "the rainbow one", 230, 580, 44, 44}, {pixels, "the dark blue swatch", 300, 580, 44, 44},
	{sheet, "the yellow cell", 121, 187, 74, 20}, {sheet, "樱桃", 47, 207, 74, 20}, {sheet, "cell E7", 343, 267, 74, 20},
	{sheet, "the header of column G", 491, 128, 74, 19}, {sheet, "苹果的单价", 195, 167, 74, 20}, {sheet, "row number 10", 1, 327, 46, 20},
	{builder, "the trash can above the selected text", 1062, 94, 26, 26}, {builder, "the duplicate icon", 1036, 94, 26, 26},
	{builder, "the icon with four squares", 1240, 5, 35, 30},
}

func TestVision(t *testing.T) {
	if *modelName == model.None {
		t.Skip("needs -model")
	}
	config := model.Config{Name: *modelName, Vision: *visionName}
	if *trust >= 0 {
		config.Trust = trust
	}
	f, ledger := finder(t, config)
	tabs, snaps := map[string]*browser.Tab{}, map[string]*script.Snapshot{}
	for _, s := range []scene{{path: pixels}, spreadsheet, {path: builder, steps: []string{"wait:.gjs-toolbar-item"}}} {
		tabs[s.path] = s.open(t)
		snaps[s.path] = must(tabs[s.path].Snapshot(t.Context()))
	}
	outcomes := make([]string, len(sights))
	each(len(sights), func(n int) {
		s := sights[n]
		m := f.Find(t.Context(), snaps[s.path], locate.Query{Target: s.target, Purpose: locate.ToClick}, tabs[s.path])
		outcomes[n] = s.judge(t, tabs[s.path], snaps[s.path], m)
	})
	count := tally{"all": len(sights)}
	for _, outcome := range outcomes {
		count[outcome]++
	}
	fmt.Printf("right %s, wrong %s, not found %s\n", count.share("right", "all"), count.share("wrong", "all"), count.share("unsure", "all"))
	reportCalls(ledger)
}

// judge calls a match right if a press lands on the target, and its stored locator finds the same element.
func (s sight) judge(t *testing.T, tab *browser.Tab, snap *script.Snapshot, m locate.Match) string {
	if m.Confidence < locate.Peers {
		t.Logf("%q: not found", s.target)
		return "unsure"
	}
	c, at := m.Candidates[0], script.Point{X: 0.5, Y: 0.5}
	if c.At != nil {
		at = *c.At
	}
	e := &snap.Elements[c.Index]
	point := e.Box.At(at)
	again := must(tab.Resolve(t.Context(), must(tab.Describe(t.Context(), e.Ref))))
	if image.Pt(int(point.X), int(point.Y)).In(image.Rect(s.x, s.y, s.x+s.w, s.y+s.h)) && slices.Equal(again, []script.Ref{e.Ref}) {
		return "right"
	}
	t.Logf("%q: %s at %.0f, by %s", s.target, locate.Line(snap, c.Index), point, c.Strategy)
	return "wrong"
}
