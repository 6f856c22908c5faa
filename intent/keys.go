package intent

import (
	"slices"
	"strings"
)

// modifiers maps a report's names to the browser's. The browser runs as on Linux or Windows, so Command is Control.
var modifiers = map[string]string{
	"ctrl": "Control", "control": "Control", "cmd": "Control", "command": "Control", "meta": "Control", "⌘": "Control",
	"shift": "Shift", "⇧": "Shift", "alt": "Alt", "option": "Alt", "⌥": "Alt",
}

var keyNames = map[string]string{
	"enter": "Enter", "return": "Enter", "回车": "Enter", "esc": "Escape", "escape": "Escape", "tab": "Tab",
	"backspace": "Backspace", "退格": "Backspace", "del": "Delete", "delete": "Delete", "删除": "Backspace",
	"space": "Space", "spacebar": "Space", "空格": "Space", "home": "Home", "end": "End", "pageup": "PageUp", "pagedown": "PageDown",
	"up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
	"↑": "ArrowUp", "↓": "ArrowDown", "←": "ArrowLeft", "→": "ArrowRight",
	"上": "ArrowUp", "下": "ArrowDown", "左": "ArrowLeft", "右": "ArrowRight",
}

var (
	heldKey      = rx(`^<modifier>$`)
	leadModifier = rx(`^(?<m><modifier>)\s*(?:[-+/]|and\b)?\s*(?<r>.*)$`)
	keyFiller    = rx(`arrow|\bkeys?\b|方向|键|\s|\b-\b`)
	functionKey  = rx(`^f\d\d?$`)
)

// chord spells keys as the browser does: "cmd-shift-Z" is "Control+Shift+z". It returns "" for anything else.
func chord(words string) string {
	var keys []string
	rest := strings.ToLower(strings.TrimSpace(words))
	for g := leadModifier.match(rest); g != nil && len(keys) < len(modifiers); g = leadModifier.match(rest) {
		if key := modifiers[g["m"]]; !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
		rest = g["r"]
	}
	switch rest = keyFiller.replace(rest, ""); {
	case rest == "":
	case keyNames[rest] != "":
		keys = append(keys, keyNames[rest])
	case functionKey.in(rest):
		keys = append(keys, strings.ToUpper(rest))
	case len(rest) == 1 && len(keys) > 0:
		keys = append(keys, rest)
	case len(strings.TrimSpace(words)) == 1:
		return strings.TrimSpace(words)
	default:
		return ""
	}
	return strings.Join(keys, "+")
}
