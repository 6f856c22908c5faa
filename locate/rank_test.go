package locate_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

type rankCase struct {
	purpose         locate.Purpose
	target, context string
	want            script.Ref
	confidence      locate.Confidence
}

func checkRanks(t *testing.T, snap *script.Snapshot, cases []rankCase) {
	t.Helper()
	for _, c := range cases {
		match := locate.Rank(snap, locate.Query{Target: c.target, Context: c.context, Purpose: c.purpose})
		var got script.Ref
		if match.Confidence != locate.Missing {
			got = snap.Elements[match.Candidates[0].Index].Ref
		}
		if got != c.want || match.Confidence != c.confidence {
			t.Errorf("%s %q in %q: got %q at confidence %d, want %q at %d\n%v", c.purpose, c.target, c.context, got, match.Confidence, c.want, c.confidence, match.Candidates)
		}
	}
}

func TestRankByLabel(t *testing.T) {
	checkRanks(t, nursery(), []rankCase{
		{locate.ToClick, `the "Add item" button`, "", "add", locate.Clear},
		{locate.ToClick, "<AddItemButton />", "", "add", locate.Clear},
		{locate.ToClick, "Supliers", "", "nav.suppliers", locate.Clear},
		{locate.ToClick, "设置", "", "nav.settings", locate.Clear},
		{locate.ToClick, "log in", "", "login", locate.Clear},
		{locate.ToClick, "Plants", "the sidebar", "nav.plants", locate.Clear},
		{locate.ToClick, "the stock column", "", "head.stock", locate.Clear},
		{locate.ToClick, "Save", "", "draft", locate.Close},
		{locate.ToClick, "Archive", "", "archive", locate.Clear},
		{locate.ToType, "last name", "", "last", locate.Clear},
		{locate.ToType, "surname", "", "last", locate.Clear},
		{locate.ToClick, "go to Suppliers", "", "nav.suppliers", locate.Clear},
		{locate.ToCheck, "Terms of use", "", "terms", locate.Clear},
		{locate.ToChoose, "状态下拉框", "", "status", locate.Clear},
	})
}

func TestRankByLooksAndPlace(t *testing.T) {
	checkRanks(t, nursery(), []rankCase{
		{locate.ToClick, "the hamburger", "", "burger", locate.Clear},
		{locate.ToClick, "the blue button", "", "add", locate.Clear},
		{locate.ToClick, "the el-select", "", "status.input", locate.Clear},
		{locate.ToClick, "Delete", "", "fern.delete", locate.Peers},
		{locate.ToClick, "Delete in Ivy's row", "", "ivy.delete", locate.Clear},
		{locate.ToClick, "edit", "Moss", "moss.edit", locate.Clear},
		{locate.ToClick, "the trash icon next to Moss", "", "moss.delete", locate.Clear},
		{locate.ToClick, "第二行的删除按钮", "", "ivy.delete", locate.Clear},
		{locate.ToClick, "the last row", "", "moss", locate.Clear},
		{locate.ToClick, "row 2", "", "ivy", locate.Clear},
		{locate.ToClick, "the bottom pencil", "", "moss.edit", locate.Clear},
		{locate.ToClick, "any row", "", "fern", locate.Peers},
		{locate.ToClick, "one of the rows", "", "fern", locate.Peers},
		{locate.ToClick, "a plant", "", "fern", locate.Peers},
		{locate.ToType, "", "", "first", locate.Peers},
		{locate.ToObserve, "the stock cell of Ivy", "", "ivy.stock", locate.Clear},
		{locate.ToObserve, "the stock of Ivy", "", "ivy.stock", locate.Close},
		{locate.ToClick, "delete the Moss row", "", "moss.delete", locate.Close},
		{locate.ToObserve, "the Ivy row", "", "ivy", locate.Clear},
		{locate.ToScroll, "the page", "", "body", locate.Clear},
		{locate.ToClick, "blank", "the chart", "chart", locate.Clear},
	})
}

func TestRankSaysMissing(t *testing.T) {
	var cases []rankCase
	for _, target := range []string{
		"Export", "the Publish button", "Add supplier note", "Delete in Oak's row", "the fifth row", "the slider", "the tooltip",
		"the password field", "the Country dropdown", "the dialog", "导出按钮", `"Save draft" in the dialog`, "the second page",
	} {
		cases = append(cases, rankCase{purpose: locate.ToClick, target: target})
	}
	checkRanks(t, nursery(), cases)
}

func TestRankPrefersTheOpenLayer(t *testing.T) {
	checkRanks(t, behindDialog(), []rankCase{
		{locate.ToType, "First name", "", "dialog.first", locate.Clear},
		{locate.ToClick, "OK", "", "dialog.ok", locate.Clear},
		{locate.ToClick, "the close icon", "the Repot dialog", "dialog.close", locate.Clear},
		{locate.ToClick, "outside the dialog", "", "mask", locate.Clear},
		{locate.ToClick, "Add item", "", "add", locate.Close},
		{locate.ToObserve, "弹窗", "", "dialog", locate.Clear},
	})
}

func TestRecentBreaksATie(t *testing.T) {
	snap := nursery()
	match := locate.Rank(snap, locate.Query{Target: "Delete", Recent: map[script.Ref]bool{"moss.delete": true}})
	if got := snap.Elements[match.Candidates[0].Index].Ref; got != "moss.delete" {
		t.Errorf("got %s", got)
	}
}

func TestAnyDescriptionGivesAnOrderedRanking(t *testing.T) {
	pieces := strings.Fields(`the in of 's " ' “ ” [ ] 的 中 第 二 倒数 0 99999999999999999999 last left blank any row Delete 删除 next to × > \xff İ ℹ ½ ﬁ`)
	pieces = append(pieces, " ", " ", " in ", " of ", "\xff", "\u0301", "ͅ")
	random, snap := rand.New(rand.NewPCG(1, 2)), behindDialog()
	words := func() (text string) {
		for range random.IntN(8) {
			text += pieces[random.IntN(len(pieces))] + strings.Repeat(" ", random.IntN(2))
		}
		return text
	}
	for range 500 {
		q := locate.Query{Target: words(), Context: words(), Mentions: []string{words()}}
		match := locate.Rank(snap, q)
		sorted := slices.IsSortedFunc(match.Candidates, func(a, b locate.Candidate) int { return int((b.Score - a.Score) * 1e6) })
		if !sorted || match.Confidence != locate.Missing && len(match.Candidates) == 0 {
			t.Fatalf("%+v: %+v", q, match)
		}
		locate.Revealers(snap, q)
		locate.Words(q)
		if s := locate.Similarity(q.Target, q.Context); !(s >= 0 && s <= 1) {
			t.Fatalf("%+v: similarity %v", q, s)
		}
	}
}

func TestRevealers(t *testing.T) {
	snap := nursery()
	for _, c := range []struct {
		query locate.Query
		want  script.Ref
	}{
		{locate.Query{Target: "Archive"}, "more"},
		{locate.Query{Target: "the Dormant option"}, "status"},
		{locate.Query{Target: "VAT number", Context: "the Suppliers page"}, "nav.suppliers"},
		{locate.Query{Target: "Dark mode", Mentions: []string{"Settings"}}, "nav.settings"},
		{locate.Query{Target: "Height", Context: "the edit dialog"}, "fern.edit"},
	} {
		var refs []script.Ref
		for _, candidate := range locate.Revealers(snap, c.query) {
			refs = append(refs, snap.Elements[candidate.Index].Ref)
		}
		if len(refs) == 0 || refs[0] != c.want {
			t.Errorf("%+v: got %v, want %s first", c.query, refs, c.want)
		}
		for _, never := range []script.Ref{"fern.delete", "draft", "copy", "login", "terms", "ivy.edit", "ivy"} {
			if slices.Contains(refs, never) {
				t.Errorf("%+v: offers %s", c.query, never)
			}
		}
	}
}

func TestDestructive(t *testing.T) {
	for label, want := range map[string]bool{
		"Delete": true, "Pay now": true, "Send invitation": true, "Place order": true, "批量删除": true, "立即支付": true, "提交订单": true,
		"Save": false, "Orders": false, "Cancel": false, "Sender": false, "Payments": false, "Deleted items": false, "查看": false,
	} {
		if e := button("", label, script.Box{}).element; locate.Destructive(&e) != want {
			t.Errorf("%q: want %v", label, want)
		}
	}
	if e := icon("", "btn DeleteOutlinedIcon", script.Box{}).element; !locate.Destructive(&e) {
		t.Error("a delete icon is destructive")
	}
}

func TestKinds(t *testing.T) {
	for _, c := range []struct {
		e           element
		has, hasNot string
	}{
		{element{Hints: "ant-picker ant-picker-range"}, locate.KindRange, locate.KindSelect},
		{element{Hints: "MuiSlider-thumb"}, locate.KindHandle, locate.KindSlider},
		{element{Hints: "el-select-dropdown", Floating: true}, locate.KindPopup, locate.KindSelect},
		{element{Hints: "el-message el-message--info", Floating: true}, locate.KindToast, locate.KindPopup},
		{element{Hints: "ant-row card", Text: "Totals"}, locate.KindCard, locate.KindRow},
		{element{Hints: "layout-with-sidebar main-panel"}, locate.KindPanel, locate.KindSidebar},
	} {
		if kinds := locate.Kinds(&c.e); !slices.Contains(kinds, c.has) || slices.Contains(kinds, c.hasNot) {
			t.Errorf("%q: got %v", c.e.Hints, kinds)
		}
	}
}

func TestSimilarity(t *testing.T) {
	for _, c := range []struct {
		words, text string
		least, most float64
	}{
		{"saving the changes", "Save changes", 1, 1},
		{"user name", "用户名", 0.8, 1},
		{"adress", "Address", 0.7, 0.9},
		{"remove", "Delete", 0.6, 0.8},
		{"import", "Export", 0, 0},
		{"", "Export", 0, 0},
	} {
		if got := locate.Similarity(c.words, c.text); got < c.least || got > c.most {
			t.Errorf("%q and %q: %v", c.words, c.text, got)
		}
	}
}

func TestWordsAreInBothLanguages(t *testing.T) {
	words := locate.Words(locate.Query{Target: "the Delete button", Context: `the row "Batch 4711"`})
	for word, want := range map[string]bool{"delet": true, "删除": true, "Batch 4711": true, "button": false, "the": false} {
		if slices.Contains(words, word) != want {
			t.Errorf("%q: want %v in %q", word, want, words)
		}
	}
}

func longTable(rows int) *script.Snapshot {
	table := n("long", element{Tag: "table", Role: "table"})
	for i := range rows {
		table.children = append(table.children, row(fmt.Sprint("Batch ", i), float64(800+40*i)))
	}
	return nursery(table)
}

func BenchmarkRank(b *testing.B) {
	snap := longTable(800)
	for b.Loop() {
		locate.Rank(snap, locate.Query{Target: "the Delete button in the row of Batch 417"})
	}
}
