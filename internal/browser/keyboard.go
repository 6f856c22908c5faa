package browser

import (
	"context"
	"fmt"
	goruntime "runtime"
	"strings"
	"unicode"

	"github.com/chromedp/cdproto/input"

	"github.com/repro-project/repro/script"
)

const zeroWidthJoiner = '\u200d'

// KeyDown pushes a key, by its name in Playwright. Held modifiers apply to all input.
func (t *Tab) KeyDown(ctx context.Context, name string) error {
	k, err := keyNamed(name)
	if err != nil {
		return err
	}
	if k.name == "Escape" && t.hands.dragging != nil {
		return t.endDrag(ctx, input.DispatchDragEventTypeDragCancel)
	}
	t.hands.modifiers |= modifierBits[k.name]
	return t.keyEvent(ctx, k, true, t.hands.modifiers)
}

// KeyUp lets a key go.
func (t *Tab) KeyUp(ctx context.Context, name string) error {
	k, err := keyNamed(name)
	if err != nil {
		return err
	}
	t.hands.modifiers &^= modifierBits[k.name]
	return t.keyEvent(ctx, k, false, t.hands.modifiers)
}

func keyNamed(name string) (key, error) {
	k, ok := keys[name]
	if !ok {
		return k, fmt.Errorf("%w: there is no key %q", script.ErrRefused, name)
	}
	return k, nil
}

func (t *Tab) keyEvent(ctx context.Context, k key, down bool, modifiers int64) error {
	if modifiers&shift != 0 {
		k = k.withShift()
	}
	event := input.DispatchKeyEventParams{
		Type: input.DispatchKeyEventTypeKeyUp, Modifiers: modifiers,
		Key: k.name, Code: k.code, WindowsVirtualKeyCode: k.keyCode, Location: k.location(),
	}
	switch {
	case down && k.text != "" && modifiers&^shift == 0:
		event.Type, event.Text, event.UnmodifiedText = input.DispatchKeyEventTypeKeyDown, k.text, k.text
	case down:
		event.Type = input.DispatchKeyEventTypeRawKeyDown
		if goruntime.GOOS == "darwin" {
			event.Commands = k.macCommands(modifiers)
		}
	}
	return dispatch(ctx, t, input.DispatchKeyEvent, event)
}

// Type sends text key by key, and characters that have no key as inserted text.
func (t *Tab) Type(ctx context.Context, text string) error {
	for _, character := range characters(strings.ReplaceAll(text, "\r\n", "\n")) {
		if err := t.typeCharacter(ctx, character); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tab) typeCharacter(ctx context.Context, character string) error {
	k, ok := keys[character]
	if !ok {
		return dispatch(ctx, t, input.InsertText, input.InsertTextParams{Text: character})
	}
	modifiers := t.hands.modifiers
	if k.needsShift() {
		modifiers |= shift
	}
	if err := t.keyEvent(ctx, k, true, modifiers); err != nil {
		return err
	}
	return t.keyEvent(ctx, k, false, modifiers)
}

// characters splits text, keeping accents and joined emoji with what they belong to.
func characters(text string) (list []string) {
	var previous rune
	for _, r := range text {
		if len(list) > 0 && (unicode.IsMark(r) || r == zeroWidthJoiner || previous == zeroWidthJoiner) {
			list[len(list)-1] += string(r)
		} else {
			list = append(list, string(r))
		}
		previous = r
	}
	return list
}
