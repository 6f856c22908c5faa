package plan_test

import (
	"slices"
	"testing"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/script"
)

// ariaWidgets throws once the widgets hold what WANT says. The list ignores "Moss".
const ariaWidgets = `
<div id=plants role=combobox aria-label=Plants aria-expanded=false tabindex=0 style="width:300px;height:30px;border:1px solid"
  onclick="list.hidden = false; this.ariaExpanded = true"><span role=option class=chip>Fern</span></div>
<ul id=list role=listbox hidden style="position:absolute;margin:0;width:260px;background:white"
  onclick="if (event.target.innerText !== 'Moss') plants.append(' ' + event.target.innerText); this.hidden = true; plants.ariaExpanded = false">
  <li role=option>Moss<li role=option>Fern<li role=option>Rose<li role=option>Tulip</ul>
<div class=slider style="position:relative;margin:120px 20px 20px;width:200px;height:20px;background:gray">
  <div role=slider aria-label=Height tabindex=0 aria-valuemin=0 aria-valuemax=50 aria-valuenow=10 id=knob style="width:20px;height:20px;background:red"
    onkeydown="this.ariaValueNow -= event.key === 'ArrowLeft' ? 1 : -1"></div></div>
<button onclick="if (WANT.test(plants.innerText + ' ' + knob.ariaValueNow)) throw Error('held')">Order</button>`

func TestChooseInARIAWidgets(t *testing.T) {
	choose := func(target, value string) intent.Unit {
		return intent.Unit{Action: intent.Choose, Target: target, Value: value}
	}
	for name, c := range map[string]struct {
		want  string
		units []intent.Unit
	}{
		"a named option":          {`/^Fern Tulip 10$/`, []intent.Unit{choose("Plants", "Tulip")}},
		"any, and then one more":  {`/^Fern (Rose Tulip|Tulip Rose) 10$/`, []intent.Unit{choose("Plants", ""), choose("", "")}},
		"a slider with only keys": {`/^Fern 14$/`, []intent.Unit{choose("Height", "14")}},
	} {
		t.Run(name, func(t *testing.T) {
			r := runnerOn(t, "<script>const WANT = "+c.want+"</script>"+ariaWidgets, true)
			want(t, discover(t, r, reading(throws, append(c.units, click("Order"))...)), script.Reproduced, "")
		})
	}
	t.Run("a value that does not take", func(t *testing.T) {
		result := discover(t, runnerOn(t, "<script>const WANT = /Moss/</script>"+ariaWidgets, true), reading(throws, choose("Plants", "Moss"), click("Order")))
		if result.Verdict != script.Inconclusive || !slices.ContainsFunc(result.Steps, func(s script.StepResult) bool { return s.Outcome == script.Uncertain }) {
			t.Fatalf("got %s with the steps %+v", result.Verdict, result.Steps)
		}
	})
}
