//go:build bench

package widgets_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/repro-project/repro/intent"
)

// libraries lists the widgets and tasks that each library lacks.
var libraries = []struct{ name, lacks string }{
	{"antd", ""},
	{"element-plus", ""},
	{"element-ui", "tree"},
	{"mui", "tree cascader calendar range closed-date"},
	{"vant", "search multiple tree closed-date"},
	{"native", "tree cascader calendar range closed-date absent"},
	{"aria", "cascader date range time"},
}

func choices() []task {
	now := time.Now()
	day := func(n int) string {
		return time.Date(now.Year(), now.Month()+2, n, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	}
	choice := func(name, widget, value, state string) task {
		return task{name: name, widget: widget, state: state, unit: intent.Unit{Action: intent.Choose, Target: "Delivery", Value: value}}
	}
	named := []task{
		choice("select", "select", "Grape", "Grape"),
		choice("search", "search", "Item 87", "Item 87"),
		choice("multiple", "multiple", "Cherry", "Apple,Cherry"),
		choice("tree", "tree", "Asia / Japan / Osaka", "Osaka"),
		choice("cascader", "cascader", "Europe / France / Lyon", "Europe,France,Lyon"),
		choice("date", "date", day(14), day(14)),
		choice("calendar", "calendar", day(3), day(3)),
		choice("range", "range", day(9)+" - "+day(20), day(9)+","+day(20)),
		choice("time", "time", "14:35", "14:35"),
		choice("slider", "slider", "37", "37"),
	}
	all := append(slices.Clone(named),
		choice("long", "long", "Item 47", "Item 47"),
		choice("any", "select", "", `\w+`),
		choice("any-more", "multiple", "", `Apple,\w+`),
		choice("any-range", "range", "", `[\d-]{10},[\d-]{10}`),
		choice("disabled", "select", "Banana", never),
		choice("absent", "search", "Item 470", never),
		choice("closed-date", "date", day(25), never),
		choice("closed-day", "calendar", day(25), never),
		choice("too-far", "slider", "137", never),
		named[0].against("reverts"),
	)
	for _, task := range named {
		all = append(all, task.against("refuses"))
	}
	return all
}

func TestWidgets(t *testing.T) {
	for _, library := range libraries {
		lacks := strings.Fields(library.lacks)
		measure(t, library.name, library.name, slices.DeleteFunc(choices(), func(task task) bool {
			return slices.Contains(lacks, task.widget) || slices.Contains(lacks, task.name)
		}))
	}
}
