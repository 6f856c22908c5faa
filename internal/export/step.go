package export

import (
	"encoding/base64"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/repro-project/repro/script"
)

// aimed lists the actions that find their target before they are due. The others wait until they are due first.
var aimed = []script.Action{script.Click, script.Hover, script.Fill, script.Scroll, script.Drag}

var histories = map[script.Action]string{script.Back: "goBack", script.Forward: "goForward", script.Reload: "reload"}

// statements writes what performs a step. target writes its locators, and value is the expression for its value.
func statements(step script.Step, env script.Environment, target func(*script.Locator) string, value string) (lines []string) {
	var after string
	switch {
	case step.AfterMS == nil:
	case step.Target != nil && slices.Contains(aimed, step.Action):
		after = "after: " + number(*step.AfterMS)
	default:
		lines = append(lines, "await "+call("due", number(*step.AfterMS))+";")
	}
	if step.Action == script.Window {
		n, _ := strconv.Atoi(step.Value) // Validate has seen that it is a number
		return append(lines, "page = await "+call("switchWindow", number(n))+";", "page.once('close', () => (page = run.windows[0]));")
	}
	return append(lines, "await "+action(step, after, env, target, value)+";")
}

func action(step script.Step, after string, env script.Environment, target func(*script.Locator) string, value string) string {
	on, at := target(step.Target), field("at", point(step.At))
	modifiers, hold := field("modifiers", quoteAll(step.Modifiers)), field("hold", number(step.HoldMS))
	var count, gap string
	if step.Count > 1 {
		count, gap = field("count", number(step.Count)), field("gap", number(step.GapMS))
	}
	const committed = "{ waitUntil: 'commit' }"
	switch step.Action {
	case script.Navigate:
		return call("load", "page", "() => "+call("page.goto", address(step, value), committed))
	case script.Back, script.Forward, script.Reload:
		return call("load", "page", "() => "+call("page."+histories[step.Action], committed))
	case script.Click:
		return call("click", on, object(at, after, field("button", quote(step.Button)), modifiers, count, gap, hold))
	case script.Hover:
		if on == "" {
			return call("run.pointer.move", "page", point(&script.Point{}))
		}
		return call("hover", on, object(at, after, modifiers))
	case script.Fill:
		if step.Secret != "" {
			value = call("secret", quote(secretVariable(step)))
		}
		return call("fill", on, value, object(at, after))
	case script.Type:
		return call("page.keyboard.type", value)
	case script.Key:
		return call("press", "page", value, object(modifiers, count, gap))
	case script.Paste:
		return call("paste", "page", value)
	case script.Select, script.Set:
		return call("setValue", on, value)
	case script.Mark:
		return call("selectText", on, value)
	case script.Scroll:
		return scroll(step, call("aim", on, object(at, after)), env)
	case script.Drag:
		return call("drag", on, object(at, after, field("to", target(step.To)), field("toAt", point(step.ToAt)), field("by", point(step.By)), hold, modifiers))
	case script.Upload:
		return call("upload", on, files(step.Files))
	case script.Resize:
		return call("page.setViewportSize", viewport(int(step.By.X), int(step.By.Y)))
	default:
		if on == "" {
			return call("sleep", number(step.HoldMS))
		}
		return call("waitFor", on, object(field("gone", strconv.FormatBool(step.Gone))))
	}
}

// address writes where a navigate step goes.
func address(step script.Step, value string) string {
	if step.Value == "" {
		return "baseURL"
	}
	return "new " + call("URL", value, "baseURL") + ".href"
}

func scroll(step script.Step, aim string, env script.Environment) string {
	if step.By == nil {
		return aim
	}
	at := "await " + aim
	if step.Target == nil {
		width, height := env.Viewport()
		at = point(&script.Point{X: float64(width) / 2, Y: float64(height) / 2})
	}
	return call("wheel", "page", at, point(step.By), quoteAll(step.Modifiers))
}

func files(list []script.File) string {
	var items []string
	for _, file := range list {
		buffer := call("Buffer.from", quote(string(file.Content)))
		if !utf8.Valid(file.Content) || slices.Contains(file.Content, 0) {
			buffer = call("Buffer.from", quote(base64.StdEncoding.EncodeToString(file.Content)), "'base64'")
		}
		items = append(items, object("name: "+quote(file.Name), "mimeType: "+quote(file.Type), "buffer: "+buffer))
	}
	return block("[", items, "]")
}

func viewport(width, height int) string {
	return object("width: "+number(width), "height: "+number(height))
}

func dialogAnswer(answer *script.DialogAnswer) string {
	if answer == nil || *answer == (script.DialogAnswer{}) {
		return "{}"
	}
	return object(field("dismiss", strconv.FormatBool(answer.Dismiss)), field("text", quote(answer.Text)))
}
