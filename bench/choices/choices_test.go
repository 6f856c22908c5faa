//go:build bench

// Package choices_test measures how often a model picks the element that a report means, on a file of labelled targets.
// docs/models.md has the file's format.
//
//	go test -tags bench ./bench/choices -v -timeout 1h -args -file /PATH/choices.jsonl -model NAME
package choices_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/model"
	"github.com/repro-project/repro/internal/question"
	"github.com/repro-project/repro/locate"
	"github.com/repro-project/repro/script"
)

var (
	file      = flag.String("file", "", "the labelled targets, as JSON Lines")
	modelName = flag.String("model", "", "the Ollama model")
)

// target is a line of the file. Answers count the candidates from 0, and are empty if the target is not there.
type target struct {
	Sentence, Target string
	Candidates       []string
	Answers          []int
}

var candidateLine = regexp.MustCompile(`(?s)^([a-z]+)( input)?(?: "(.*?)")?(?: \((.*)\))?(?: in ([a-z]+)(?: "(.*)"| in [a-z]+.*)?)?$`)

// roles has the file's words that are not ARIA's.
var roles = map[string]string{"clickable": "", "label": "", "file": "", "date": "textbox", "nav": "navigation", "item": "listitem", "section": "region", "header": "banner", "aside": "complementary"}

func element(kind string) script.Element {
	role, renamed := roles[kind]
	if !renamed {
		role = kind
	}
	return script.Element{Tag: "div", Role: role}
}

// page makes a snapshot of the candidates, one below another, and returns the elements that are right answers.
func (c target) page(t *testing.T) (snap *script.Snapshot, right []int) {
	const lineHeight = 24
	snap = &script.Snapshot{Width: 1280, Height: 800, Elements: []script.Element{{Ref: "0", Parent: -1, Tag: "body"}}}
	add := func(e script.Element, parent int) int {
		index := len(snap.Elements)
		e.Ref, e.Parent, e.OwnText = script.Ref(strconv.Itoa(index)), parent, e.Text != ""
		e.Box = script.Box{X: 400, Y: float64(index * lineHeight), Width: 200, Height: lineHeight}
		snap.Elements[parent].Box.Height += lineHeight
		snap.Elements = append(snap.Elements, e)
		return index
	}
	parent, place := 0, [2]string{}
	for n, line := range c.Candidates {
		m := candidateLine.FindStringSubmatch(line)
		if m == nil {
			t.Fatalf("cannot read the candidate %q", line)
		}
		if next := [2]string(m[5:]); next != place {
			if parent, place = 0, next; place[0] != "" {
				holder := element(place[0])
				holder.Text = place[1]
				parent = add(holder, 0)
			}
		}
		if index := add(control(m[1], m[2] != "", m[3], m[4]), parent); slices.Contains(c.Answers, n) {
			right = append(right, index)
		}
	}
	return snap, right
}

func control(kind string, input bool, name, attributes string) script.Element {
	e := element(kind)
	e.Clickable, e.Editable = true, slices.Contains([]string{"textbox", "searchbox", "spinbutton"}, e.Role)
	if input {
		e.Tag, e.Type = "input", kind
	}
	if e.Editable || input {
		e.Label = name
	} else {
		e.Name, e.Text = name, name
	}
	fields := map[string]*string{"title": &e.Title, "placeholder": &e.Placeholder, "value": &e.Value, "class": &e.Hints, "icon": &e.Hints}
	for attribute := range strings.SplitSeq(attributes, "; ") {
		if key, value, _ := strings.Cut(attribute, ": "); fields[key] != nil {
			*fields[key] = strings.TrimSpace(*fields[key] + " " + value)
		}
	}
	return e
}

// TestShortlist asks as a run asks a weak model, but always, and with all of code's first five candidates.
func TestShortlist(t *testing.T) { measure(t, question.Choice.Ranked) }

// TestOutline asks as a run asks a strong model.
func TestOutline(t *testing.T) { measure(t, func(q question.Choice) question.Choice { return q }) }

func measure(t *testing.T, shape func(question.Choice) question.Choice) {
	data, err := os.ReadFile(*file)
	if err != nil {
		t.Fatalf("give -file: %v", err)
	}
	client, err := model.Connect(t.Context(), model.Config{Name: *modelName}, &model.Ledger{})
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]int{}
	var seconds []float64
	for line := range bytes.Lines(data) {
		var c target
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		snap, right := c.page(t)
		asked := question.Choice{Page: snap, Query: locate.Query{Target: c.Target, Sentence: c.Sentence}}
		q, first := shape(asked), asked.Ranked().Among
		got, voted := question.None, true
		if q.Among == nil || len(q.Among) > 0 {
			started := time.Now()
			got, voted = q.Ask(t.Context(), client)
			seconds = append(seconds, time.Since(started).Seconds())
		}
		isRight := func(index int) bool { return slices.Contains(right, index) }
		t.Logf("%q: chose %d, right %v", c.Target, got, right)
		for name, applies := range map[string]bool{
			"present":             len(right) > 0,
			"present: model":      voted && isRight(got),
			"present: code":       len(first) > 0 && isRight(first[0]),
			"present: first five": slices.ContainsFunc(first, isRight),
			"absent":              len(right) == 0,
			"absent: model":       len(right) == 0 && voted && got == question.None,
			"lost votes":          !voted,
		} {
			if applies {
				counts[name]++
			}
		}
	}
	if len(seconds) == 0 {
		t.Fatal("no question was asked")
	}
	slices.Sort(seconds)
	t.Logf("%s: %v; %d questions, at a median of %.2f s", client.Name(), counts, len(seconds), seconds[len(seconds)/2])
}
