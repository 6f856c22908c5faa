//go:build bench

package widgets_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/repro-project/repro/intent"
)

func TestEditors(t *testing.T) {
	for _, editor := range []struct{ name, page, text string }{
		{"codemirror5", "editors", code}, {"codemirror6", "editors", code}, {"ace", "editors", code}, {"monaco", "monaco", code},
		{"quill", "editors", prose}, {"tiptap", "editors", prose},
	} {
		entry := func(name string, action intent.Action, value, state string) task {
			return task{name: name, widget: editor.name, state: regexp.QuoteMeta(state), unit: intent.Unit{Action: action, Target: "the editor", Value: value}}
		}
		long := strings.Repeat("one more line\n", 40) + "the end"
		replace, add := entry("replace", intent.Fill, `say("héllo")`, `say("héllo")`), entry("add", intent.Type, " too", "first line\nsecond line too")
		lines := entry("lines", intent.Fill, editor.text, editor.text)
		measure(t, editor.name, editor.page, []task{
			replace, add, lines, entry("long", intent.Fill, long, long), entry("clear", intent.Clear, "", ""),
			replace.against("refuses"), add.against("refuses"), lines.against("refuses"),
		})
	}
}

const (
	code  = "if (ready) {\n  send([1, 2]);\n}"
	prose = "Dear Ann,\nthe ferns have come."
)

func TestVirtualLists(t *testing.T) {
	for _, list := range []string{"react-window", "antd-table", "antd-tree", "element-table"} {
		row := func(name, label, state string) task {
			return task{name: name, widget: list, state: state, unit: intent.Unit{Action: intent.Click, Target: `"` + label + `"`}}
		}
		measure(t, list, "lists", []task{row("near", "Invoice 31", "Invoice 31"), row("far", "Invoice 287", "Invoice 287"), row("absent", "Invoice 912", never)})
	}
}
