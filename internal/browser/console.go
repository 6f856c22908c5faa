package browser

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"time"

	cdplog "github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"

	"github.com/repro-project/repro/internal/page"
	"github.com/repro-project/repro/script"
)

const (
	// stallBinding is the function through which agent.js reports long tasks.
	stallBinding = "__reproStall"
	maxStack     = 20
)

// levels maps the protocol's kinds of message to the timeline's. The rest are "log".
var levels = map[string]string{"error": "error", "assert": "error", "warning": "warning", "info": "info", "debug": "debug", "verbose": "debug"}

var placeholder = regexp.MustCompile(`%[sdifoOc%]`)

func (t *Tab) onConsole(h *host, event any) {
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		details := e.ExceptionDetails
		stack := stackOf(details.StackTrace)
		if stack == nil && details.URL != "" && details.URL != page.AgentURL {
			stack = []script.StackFrame{{URL: details.URL, Line: int(details.LineNumber) + 1, Column: int(details.ColumnNumber) + 1}}
		}
		t.log.thrown[exceptionID{h, details.ExceptionID}] = t.log.add(script.Event{Kind: script.Exception, Text: exceptionText(details), Stack: stack})
	case *runtime.EventExceptionRevoked:
		t.log.revoke(exceptionID{h, e.ExceptionID})
	case *runtime.EventConsoleAPICalled:
		t.say(string(e.Type), consoleText(e.Args), e.StackTrace)
	case *cdplog.EventEntryAdded:
		entry := e.Entry
		if entry.Source == cdplog.EntrySourceNetwork {
			entry.Text += " " + entry.URL
		}
		// A worker's messages also come from the worker. Advice, and the request for an icon, are the browser's own.
		if entry.Source != cdplog.EntrySourceWorker && entry.Source != cdplog.EntrySourceRecommendation && !strings.HasSuffix(entry.URL, "/favicon.ico") {
			t.say(string(entry.Level), entry.Text, entry.StackTrace)
		}
	case *runtime.EventBindingCalled:
		var length, age float64
		if _, err := fmt.Sscan(e.Payload, &length, &age); err == nil && e.Name == stallBinding {
			t.log.add(script.Event{At: time.Now().Add(-milliseconds(age)), Kind: script.Stall, Text: "long task", Duration: milliseconds(length)})
		}
	}
}

func milliseconds(n float64) time.Duration { return time.Duration(n * float64(time.Millisecond)) }

func (t *Tab) say(kind, text string, trace *runtime.StackTrace) {
	t.log.add(script.Event{Kind: script.Console, Level: cmp.Or(levels[kind], "log"), Text: text, Stack: stackOf(trace)})
}

func stackOf(trace *runtime.StackTrace) (stack []script.StackFrame) {
	if trace == nil {
		return nil
	}
	for _, f := range trace.CallFrames {
		if f.URL != page.AgentURL && len(stack) < maxStack {
			stack = append(stack, script.StackFrame{Function: f.FunctionName, URL: f.URL, Line: int(f.LineNumber) + 1, Column: int(f.ColumnNumber) + 1})
		}
	}
	return stack
}

func exceptionText(details *runtime.ExceptionDetails) string {
	if details.Exception == nil {
		return strings.TrimPrefix(details.Text, "Uncaught ")
	}
	return render(details.Exception)
}

// consoleText joins a console call's arguments, filling in the first one's placeholders.
func consoleText(args []*runtime.RemoteObject) string {
	var parts []string
	if len(args) > 1 && args[0].Type == runtime.RemoteObjectTypeString {
		format := render(args[0])
		args = args[1:]
		parts = append(parts, placeholder.ReplaceAllStringFunc(format, func(verb string) string {
			switch {
			case verb == "%%":
				return "%"
			case len(args) == 0:
				return verb
			}
			arg := args[0]
			if args = args[1:]; verb == "%c" {
				return ""
			}
			return render(arg)
		}))
	}
	for _, arg := range args {
		parts = append(parts, render(arg))
	}
	return strings.Join(parts, " ")
}

// render shows a value much as the console does, on one level.
func render(value *runtime.RemoteObject) string {
	var text string
	switch {
	case value.Type == runtime.RemoteObjectTypeString && json.Unmarshal(value.Value, &text) == nil:
		return text
	case value.Subtype == runtime.RemoteObjectSubtypeError:
		return withoutStack(value.Description)
	case value.Preview != nil && (value.Subtype == "" || value.Subtype == runtime.RemoteObjectSubtypeArray):
		return renderPreview(value.Preview)
	default:
		return cmp.Or(value.Description, string(value.Value), string(value.Type))
	}
}

func renderPreview(preview *runtime.ObjectPreview) string {
	array := preview.Subtype == runtime.ObjectPreviewSubtypeArray
	var parts []string
	for _, property := range preview.Properties {
		text := withoutStack(cmp.Or(property.Value, string(property.Type)))
		if property.Type == runtime.PropertyPreviewTypeString {
			text = `"` + property.Value + `"`
		}
		if !array {
			text = property.Name + ": " + text
		}
		parts = append(parts, text)
	}
	if preview.Overflow {
		parts = append(parts, "…")
	}
	if array {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return strings.TrimPrefix(preview.Description+" {", "Object ") + strings.Join(parts, ", ") + "}"
}

func withoutStack(description string) string {
	message, _, _ := strings.Cut(description, "\n    at ")
	return message
}
