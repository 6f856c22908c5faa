package intent

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

var fragments = strings.Split("click |press |type |open |drag |select |remove |scroll |wait |repeat steps 1-2|the |it |a row |Save |dialog |field |"+
	"to |in |and |then |when |but |not |should |can't be |is |still |closes |shows |twice |999 times |quickly |instead of |ctrl+z |Shift |e.g. |"+
	"\"|'|`|(|)|**|, |. |: |-> |\n|\n\n|\n1. |\n# |\nSteps:\n|\nExpected:\n|\nActual: |```|<kbd>|</kbd>|http://h.test//x |//h.test |TypeError: |"+
	"点击|输入|把|在|里|的|后|没有|无法|选择|两次|，|；|“|”|弹窗|\U000F0001|\x1b|\xff|$t|0|12 ", "|")

// checkReading holds for any text: the reading is bounded, valid, free of masks, and survives the plan file.
func checkReading(t *testing.T, report string) {
	t.Helper()
	in := Parse(report)
	if len(in.Units) > maxUnits || len(in.Symptoms) > maxSymptoms {
		t.Fatalf("%q gave %d units and %d symptoms", report, len(in.Units), len(in.Symptoms))
	}
	file := Marshal(in)
	if strings.ContainsFunc(string(file), isMask) {
		t.Fatalf("%q left a mask in %s", report, file)
	}
	back, err := Unmarshal(file)
	if err != nil {
		t.Fatalf("%q gave an invalid plan: %v", report, err)
	}
	if !reflect.DeepEqual(Marshal(back), file) {
		t.Fatalf("%q changed on the way through %s", report, file)
	}
}

func TestAnyTextGivesAValidPlan(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		var report strings.Builder
		for range 1 + random.IntN(25) {
			report.WriteString(fragments[random.IntN(len(fragments))])
		}
		checkReading(t, report.String())
	}
}

func FuzzParse(f *testing.F) {
	f.Add("# Bug\nSteps:\n1. Type \"a\" in the box, then press Ctrl+Z twice\n\nActual: the dialog stays open")
	f.Add("把鼠标移到“菜单”上，再快速点击两次，弹窗关不掉")
	f.Add(strings.Repeat("1. Click Add\n", 60))
	f.Fuzz(checkReading)
}

func BenchmarkParseLargest(b *testing.B) {
	for name, piece := range map[string]string{
		"steps": "1. Click the \"Save\" button, then type 5 and the dialog stays open.\n", "line": "click and ", "nested": "> - ",
		"brackets": "[(\"`", "errors": "TypeError: x is not y\n", "chinese": "点击按钮后弹窗没有关闭，", "headings": "# a\n",
	} {
		report := strings.Repeat(piece, MaxReport/len(piece))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Parse(report)
			}
		})
	}
}
