package locate_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"testing"

	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/prompts"
	"github.com/repro-project/repro/script"
)

// voter is a model with fixed answers, for checking what each answer is allowed to do.
type voter struct {
	// eyes is the vision model's trust, if it is another model.
	trust, eyes float64
	// line picks the first line of the listing that it matches. Otherwise reply is the answer, and sight that to a picture.
	line, reply, sight string
	asked              []prompts.Prompt
}

func (v *voter) Trust(job prompts.Job) float64 {
	if job == prompts.Seeing && v.eyes > 0 {
		return v.eyes
	}
	return v.trust
}

func (v *voter) Sees() bool { return v.sight != "" }

func (v *voter) Ask(_ context.Context, prompt prompts.Prompt, reply any) error {
	v.asked = append(v.asked, prompt)
	answer := v.reply
	if len(prompt.Images) > 0 {
		answer = v.sight
	} else if v.line != "" {
		answer = fmt.Sprintf(`{"element": %s}`, regexp.MustCompile(`(\d+)\. .*` + v.line).FindStringSubmatch(prompt.User)[1])
	}
	return json.Unmarshal([]byte(answer), reply)
}

type blankEyes struct{}

func (blankEyes) Screenshot(context.Context) ([]byte, error) {
	var b bytes.Buffer
	err := png.Encode(&b, image.NewGray(image.Rect(0, 0, 1280, 800)))
	return b.Bytes(), err
}

func (blankEyes) ElementAt(_ context.Context, p script.Point) (script.Ref, script.Box, error) {
	if p.Y < 500 {
		return "", script.Box{}, errors.New("nothing there")
	}
	return "unlisted", script.Box{}, nil
}

func TestWhatAVoteMayDo(t *testing.T) {
	snap := nursery()
	for name, c := range map[string]struct {
		model      voter
		target     string
		want       script.Ref
		confidence locate.Confidence
		calls      int
	}{
		"clear needs none":           {voter{trust: 1}, "Add item", "add", locate.Clear, 0},
		"peers need none":            {voter{trust: 1}, "Delete", "fern.delete", locate.Peers, 0},
		"strong finds":               {voter{trust: 1, line: "Suppliers"}, "growers", "nav.suppliers", locate.Clear, 1},
		"strong says none":           {voter{trust: 1, reply: `{"element": 0}`}, "Save", "", locate.Missing, 1},
		"out of range is lost":       {voter{trust: 1, reply: `{"element": 999}`}, "Save", "draft", locate.Close, 1},
		"invalid is lost":            {voter{trust: 1, reply: `{`}, "Save", "draft", locate.Close, 1},
		"weak breaks a tie":          {voter{trust: 0.3, line: "Last name"}, "name", "last", locate.Close, 1},
		"weak cannot say none":       {voter{trust: 0.3, reply: `{"element": 0}`}, "name", "first", locate.Close, 1},
		"weak cannot invent a match": {voter{trust: 0.3, sight: `{"mark": 1}`}, "growers", "", locate.Missing, 0},
		"vision takes a mark":        {voter{trust: 1, reply: `{"look": true}`, sight: `{"mark": 1}`}, "three stripes", "burger", locate.Clear, 2},
		"weak has good eyes":         {voter{trust: 0.3, eyes: 1, sight: `{"mark": 1}`}, "three stripes", "burger", locate.Close, 1},
		"strong has poor eyes":       {voter{trust: 1, eyes: 0.1, reply: `{"look": true}`, sight: `{"mark": 1}`}, "three stripes", "burger", locate.Close, 2},
		"vision points at nothing":   {voter{trust: 1, reply: `{"look": true}`, sight: `{"x": 5, "y": 5}`}, "a bee", "", locate.Missing, 2},
	} {
		match := (&locate.Finder{Model: &c.model}).Find(t.Context(), snap, locate.Query{Target: c.target}, blankEyes{})
		var got script.Ref
		if match.Confidence != locate.Missing {
			got = snap.Elements[match.Candidates[0].Index].Ref
		}
		if got != c.want || match.Confidence != c.confidence || len(c.model.asked) != c.calls {
			t.Errorf("%s: got %q at confidence %d after %d calls", name, got, match.Confidence, len(c.model.asked))
		}
	}
}

func TestAPointBecomesAPartOfAnElement(t *testing.T) {
	snap, model := nursery(), &voter{trust: 1, reply: `{"look": true}`, sight: `{"x": 625, "y": 750}`}
	got := (&locate.Finder{Model: model}).Find(t.Context(), snap, locate.Query{Target: "the highest peak"}, blankEyes{}).Candidates[0]
	if got.Index != snap.Index("chart") || got.Strategy != "vision" || *got.At != (script.Point{X: 0.75, Y: 0.5}) {
		t.Errorf("got %+v", got)
	}
	picture, err := png.Decode(bytes.NewReader(model.asked[1].Images[0]))
	if err != nil {
		t.Fatal(err)
	}
	if red, _, _, _ := picture.At(898, 350).RGBA(); red == 0 {
		t.Error("the pencil has no frame")
	}
}

func TestMemory(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "locators")
	memory, err := locate.OpenMemory(dir)
	if err != nil {
		t.Fatal(err)
	}
	query := locate.Query{Target: "growers"}
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() {
			(&locate.Finder{Model: &voter{trust: 1, line: "Suppliers"}, Memory: memory}).Find(t.Context(), nursery(), query, nil)
		})
	}
	runs.Wait()
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(files) != 1 {
		t.Fatalf("files: %v", files)
	}

	finder, snap := &locate.Finder{Memory: memory}, nursery()
	i := snap.Index("nav.suppliers")
	if got := finder.Find(t.Context(), snap, query, nil); got.Confidence != locate.Clear || got.Candidates[0].Index != i || got.Candidates[0].Strategy != "memory" {
		t.Errorf("not recalled: %+v", got)
	}
	snap.Elements[i].Name = "Invoices"
	if got := finder.Find(t.Context(), snap, query, nil); got.Confidence != locate.Missing {
		t.Errorf("recalled an element that has changed: %+v", got)
	}
	if err := os.WriteFile(files[0], []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := finder.Find(t.Context(), nursery(), query, nil); got.Confidence != locate.Missing {
		t.Errorf("recalled from a broken file: %+v", got)
	}
}

func TestNilFinderRanks(t *testing.T) {
	var finder *locate.Finder
	if got := finder.Find(t.Context(), nursery(), locate.Query{Target: "Save"}, nil); got.Confidence != locate.Close {
		t.Errorf("got %+v", got)
	}
}
