package evidence

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/repro-project/repro/script"
)

func TestSentencesAreLinkedThroughMarkdown(t *testing.T) {
	const report = "1. Click **Add**\n2. Click\n   `Add`.\n3. 点击“保存”\n\nThe total is _wrong_!"
	result := &script.Result{Finding: &script.Finding{Sentence: "The total is wrong"}}
	for i, source := range []string{"Click Add", "Click Add", "点击“保存”", "", "not in the report"} {
		result.Steps = append(result.Steps, script.StepResult{Number: i + 1, Source: source})
	}
	linked := slices.DeleteFunc(passages(report, result), func(p passage) bool { return p.Steps == nil && !p.Symptom })
	if len(linked) != 3 || linked[0].Text != "Click **Add**" || !slices.Equal(linked[0].Steps, []int{1, 2}) ||
		linked[1].Text != "点击“保存”" || linked[2].Text != "The total is _wrong_!" || !linked[2].Symptom {
		t.Errorf("got %+v", linked)
	}
}

func TestPassagesGiveTheReportBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "b", " ", "\n", "**", "。", "保", "\xff", "é", "1"}
	text := func(most int) (s string) {
		for range random.IntN(most) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	for range 2000 {
		report, result := text(40), &script.Result{Finding: &script.Finding{Sentence: text(5)}}
		for n := range 5 {
			result.Steps = append(result.Steps, script.StepResult{Number: n + 1, Source: text(5)})
		}
		var joined strings.Builder
		for _, p := range passages(report, result) {
			joined.WriteString(p.Text)
		}
		if joined.String() != report {
			t.Fatalf("%q became %q", report, joined.String())
		}
	}
}

func TestTraceTiesLogsAndPicturesToSteps(t *testing.T) {
	result := finished(t, 3)
	result.Recording.Events = []script.Event{{At: at(0), Text: "loading"}, {At: at(215), Text: "in step 2"}}
	trace, err := ParseTrace([]byte(contents(t, written(t, t.TempDir(), result).Dir, TraceFile)))
	if err != nil {
		t.Fatal(err)
	}
	if cue := trace.Console[1].Cue; trace.Console[0].Cue != 0 || cue <= trace.Scenes[1].Cue || cue >= trace.Scenes[2].Cue {
		t.Errorf("the log %+v is out of step with %+v", trace.Console, trace.Scenes)
	}
	for i, scene := range trace.Scenes {
		frames := result.Recording.Frames
		if !slices.Equal(trace.Frames[scene.Before].Image, frames[i].Image) || !slices.Equal(trace.Frames[scene.After].Image, frames[i+1].Image) {
			t.Errorf("step %d has the wrong pictures", i+1)
		}
	}
}

func TestCopyTakesOnlyTheRunsFiles(t *testing.T) {
	from, to := t.TempDir(), t.TempDir()
	for _, name := range []string{ScriptFile, TraceFile, "notes.txt"} {
		put(t, from, name, "mine")
	}
	written(t, from, finished(t, 1))
	if err := Copy(from, to); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(contents(t, to, ScriptFile), "button 1") || contents(t, to, TraceFile) == "mine" || slices.Contains(listing(t, to), "notes.txt") {
		t.Errorf("got %q", listing(t, to))
	}
}
