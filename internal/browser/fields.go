package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	goruntime "runtime"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"github.com/repro-project/repro/script"
)

// chooserLimit is how long a click may take to open the file chooser.
const chooserLimit = 2 * time.Second

// chooser is a file chooser that a page has opened.
type chooser struct {
	host     *host
	input    cdp.BackendNodeID
	multiple bool
}

// Focus focuses an element without a click. With selectAll it also selects a field's text.
func (t *Tab) Focus(ctx context.Context, ref script.Ref, selectAll bool) error {
	if needsKeys, err := runOn[bool](ctx, t, ref, "focus", selectAll); !needsKeys {
		return err
	}
	modifier := int64(control)
	if goruntime.GOOS == "darwin" {
		modifier = meta
	}
	return cmp.Or(t.keyEvent(ctx, keys["a"], true, modifier), t.keyEvent(ctx, keys["a"], false, modifier))
}

// Mark selects the first occurrence of text in an element or field, or all of it when text is empty.
func (t *Tab) Mark(ctx context.Context, ref script.Ref, text string) error {
	_, err := runOn[any](ctx, t, ref, "mark", text)
	return err
}

// Set gives a native select the option with this label, or a native input this value, and fires input and change.
func (t *Tab) Set(ctx context.Context, ref script.Ref, value string) error {
	t.locked(func() { t.touched = true })
	_, err := runOn[any](ctx, t, ref, "set", value)
	return err
}

// Upload gives files to a file input. For any other element it calls open, which clicks, and answers the chooser.
func (t *Tab) Upload(ctx context.Context, ref script.Ref, files []script.File, open func() error) error {
	files = append([]script.File{}, files...) // never null in the page
	t.locked(func() { t.chooser, t.touched = nil, true })
	if taken, err := runOn[bool](ctx, t, ref, "upload", files); taken || err != nil {
		return err
	}
	if err := open(); err != nil {
		return err
	}
	var c *chooser
	err := t.linger(ctx, chooserLimit, func() bool {
		c = t.chooser
		return c != nil
	})
	switch {
	case err != nil:
		return err
	case c == nil || c.input == 0:
		return fmt.Errorf("%w: it opens no file input's chooser", script.ErrRefused)
	case len(files) > 1 && !c.multiple:
		return fmt.Errorf("%w: it takes only one file", script.ErrRefused)
	}
	if err = t.choose(ctx, c, files); isProtocolError(err) {
		return errors.Join(script.ErrGone, err)
	}
	return err
}

// choose reaches the input through the protocol, because it is often not in the document.
func (t *Tab) choose(ctx context.Context, c *chooser, files []script.File) error {
	node, err := ask(ctx, t, c.host, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: c.input})
	if err != nil {
		return err
	}
	list, _ := json.Marshal(files) // plain data
	result, err := ask(ctx, t, c.host, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		ObjectID: node.Object.ObjectID, FunctionDeclaration: "__repro.receive", Arguments: []*runtime.CallArgument{{Value: list}},
	})
	if err == nil && result.ExceptionDetails != nil {
		return fmt.Errorf("%w: %s", script.ErrRefused, exceptionText(result.ExceptionDetails))
	}
	return err
}

// SetClipboard puts text on the clipboard, which all of a browser's tabs share.
func (t *Tab) SetClipboard(ctx context.Context, text string) error {
	_, err := fromTop(ctx, t, func(top *document) (*runtime.RemoteObject, error) {
		return t.evaluate(ctx, top, runtime.EvaluateParams{Expression: invocation("copy", text), AwaitPromise: new(true), UserGesture: new(true)})
	})
	return err
}

// allowClipboard answers the prompt that a page gets when it reads the clipboard. A headless browser has
// a clipboard of its own. A headed one has the user's, which is theirs to grant.
func (b *Browser) allowClipboard(in cdp.BrowserContextID) {
	if b.headed {
		return
	}
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		send(b.root, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
			Permission: &cdpbrowser.PermissionDescriptor{Name: name}, Setting: cdpbrowser.PermissionSettingGranted, BrowserContextID: in,
		})
	}
}
