package browser

import (
	"fmt"
	"strings"
	"unicode"
)

// The protocol's bits for modifiers.
const (
	alt int64 = 1 << iota
	control
	meta
	shift
)

var modifierBits = map[string]int64{"Alt": alt, "Control": control, "Meta": meta, "Shift": shift}

// key is a key of a US keyboard, with the character that it gives, if any.
type key struct {
	name, code string
	keyCode    int64
	text       string
	// shifted is the character that it gives with Shift.
	shifted string
}

// namedKeys have the same name and code.
var namedKeys = map[string]int64{
	"Backspace": 8, "Tab": 9, "Pause": 19, "CapsLock": 20, "Escape": 27, "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36,
	"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "PrintScreen": 44, "Insert": 45, "Delete": 46,
	"ContextMenu": 93, "NumLock": 144, "ScrollLock": 145,
}

var otherKeys = []key{
	{"Shift", "ShiftLeft", 16, "", ""}, {"Control", "ControlLeft", 17, "", ""}, {"Alt", "AltLeft", 18, "", ""}, {"Meta", "MetaLeft", 91, "", ""},
	{"Enter", "NumpadEnter", 13, "\r", ""}, {"Enter", "Enter", 13, "\r", ""}, {" ", "Space", 32, " ", ""},
	{";", "Semicolon", 186, ";", ":"}, {"=", "Equal", 187, "=", "+"}, {",", "Comma", 188, ",", "<"}, {"-", "Minus", 189, "-", "_"},
	{".", "Period", 190, ".", ">"}, {"/", "Slash", 191, "/", "?"}, {"`", "Backquote", 192, "`", "~"}, {"[", "BracketLeft", 219, "[", "{"},
	{`\`, "Backslash", 220, `\`, "|"}, {"]", "BracketRight", 221, "]", "}"}, {"'", "Quote", 222, "'", `"`},
}

// keys finds a key by its name, its code or its character, as Playwright does.
var keys = func() map[string]key {
	all := map[string]key{}
	add := func(k key) {
		all[k.name], all[k.code] = k, k
		if k.shifted != "" {
			all[k.shifted] = k.withShift()
		}
	}
	for name, keyCode := range namedKeys {
		add(key{name: name, code: name, keyCode: keyCode})
	}
	for _, k := range otherKeys {
		add(k)
	}
	for n := range int64(12) {
		name := fmt.Sprint("F", n+1)
		add(key{name: name, code: name, keyCode: 112 + n})
	}
	for n, shifted := range ")!@#$%^&*(" {
		digit := fmt.Sprint(n)
		add(key{digit, "Digit" + digit, int64('0' + n), digit, string(shifted)})
	}
	for letter := 'A'; letter <= 'Z'; letter++ {
		lower := string(unicode.ToLower(letter))
		add(key{lower, "Key" + string(letter), int64(letter), lower, string(letter)})
	}
	all["\n"], all["\r"] = all["Enter"], all["Enter"]
	return all
}()

func (k key) withShift() key {
	if k.shifted != "" {
		k.name, k.text = k.shifted, k.shifted
	}
	return k
}

func (k key) needsShift() bool { return k.shifted != "" && k.name == k.shifted }

// location is KeyboardEvent.location.
func (k key) location() int64 {
	if modifierBits[k.name] != 0 {
		return 1
	}
	return 0
}

// editingCommands are what Control or Meta with a key does. On macOS the system, not the page, would supply them.
var editingCommands = map[string]string{"a": "selectAll", "c": "copy", "x": "cut", "v": "paste", "z": "undo", "y": "redo"}

func (k key) macCommands(modifiers int64) []string {
	command := editingCommands[strings.ToLower(k.name)]
	switch {
	case command == "" || modifiers&(control|meta) == 0:
		return nil
	case command == "undo" && modifiers&shift != 0:
		return []string{"redo"}
	default:
		return []string{command}
	}
}
