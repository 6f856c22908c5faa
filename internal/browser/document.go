package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"

	"github.com/repro-project/repro/script"
)

// documentLimit is how long a window may be without a document once a navigation has committed.
const documentLimit = 5 * time.Second

// document is the main script context of one frame, until that frame navigates.
type document struct {
	// number is never reused in a tab.
	number  int
	host    *host
	context string
	frame   cdp.FrameID
	origin  string
	// parent and owner, the id of the iframe in it, are set on entering the frame, before any ref is given out.
	// Only the tab's user touches them.
	parent *document
	owner  int
}

func (t *Tab) onContext(h *host, event any) {
	switch e := event.(type) {
	case *runtime.EventExecutionContextCreated:
		var about struct {
			IsDefault bool
			FrameID   string
		}
		if json.Unmarshal(e.Context.AuxData, &about) != nil || !about.IsDefault || h.window == nil {
			return
		}
		frame := cdp.FrameID(about.FrameID)
		t.forget(func(d *document) bool { return d.frame == frame && d.host == h })
		t.lastDocument++
		t.documents[t.lastDocument] = &document{number: t.lastDocument, host: h, context: e.Context.UniqueID, frame: frame, origin: e.Context.Origin}
	case *runtime.EventExecutionContextDestroyed:
		t.forget(func(d *document) bool { return d.context == e.ExecutionContextUniqueID })
	case *runtime.EventExecutionContextsCleared:
		t.forget(func(d *document) bool { return d.host == h })
	}
}

func (t *Tab) forget(gone func(*document) bool) {
	maps.DeleteFunc(t.documents, func(_ int, d *document) bool { return gone(d) })
}

// documentIn returns the newest document of a frame, or nil. The tab's mutex must be held.
func (t *Tab) documentIn(frame cdp.FrameID) (newest *document) {
	for _, d := range t.documents {
		if d.frame == frame && (newest == nil || d.number > newest.number) {
			newest = d
		}
	}
	return newest
}

func (t *Tab) owns(frame cdp.FrameID) bool {
	return t.documentIn(frame) != nil || slices.ContainsFunc(t.windows, func(w *window) bool { return w.frame == frame })
}

// documentsOf lists the documents of all of a window's frames.
func (t *Tab) documentsOf(w *window) (list []*document) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, d := range t.documents {
		if d.host.window == w {
			list = append(list, d)
		}
	}
	return list
}

// top returns the current window's document.
func (t *Tab) top(ctx context.Context) (d *document, err error) {
	waited := t.until(ctx, documentLimit, func() bool {
		d, err = t.documentIn(t.current.frame), t.current.err()
		return d != nil || err != nil
	})
	if errors.Is(waited, errTimeout) {
		return nil, fmt.Errorf("%w: the window has no document", script.ErrGone)
	}
	return d, cmp.Or(waited, err)
}

// fromTop runs read on the top document, and again if a navigation gets in its way.
func fromTop[T any](ctx context.Context, t *Tab, read func(*document) (T, error)) (result T, err error) {
	const tries, breather = 3, 30 * time.Millisecond
	for try := 1; ; try++ {
		var top *document
		if top, err = t.top(ctx); err != nil {
			return result, err
		}
		if result, err = read(top); !errors.Is(err, script.ErrGone) || try == tries {
			return result, err
		}
		if err := t.pause(ctx, breather); err != nil {
			return result, err
		}
	}
}

func (d *document) ref(id int) script.Ref { return script.Ref(fmt.Sprintf("%d:%d", d.number, id)) }

// element returns a ref's document, and its id there.
func (t *Tab) element(ref script.Ref) (*document, int, error) {
	var number, id int
	_, _ = fmt.Sscanf(string(ref), "%d:%d", &number, &id) // no document has the number 0
	t.mu.Lock()
	defer t.mu.Unlock()
	if d := t.documents[number]; d != nil {
		return d, id, nil
	}
	if err := t.current.err(); err != nil {
		return nil, 0, err
	}
	return nil, 0, script.ErrGone
}

// invocation is the source of a call to the agent. Its arguments go in as JSON, so text stays text.
func invocation(function string, args ...any) string {
	list, _ := json.Marshal(args) // plain data
	return fmt.Sprintf("__repro.%s(...%s)", function, list)
}

func (t *Tab) evaluate(ctx context.Context, d *document, params runtime.EvaluateParams) (*runtime.RemoteObject, error) {
	params.UniqueContextID = d.context
	result, err := ask(ctx, t, d.host, runtime.Evaluate, params)
	switch {
	case isProtocolError(err), errors.Is(err, script.ErrCrashed) && d.host.window.err() == nil:
		return nil, fmt.Errorf("%w: %v", script.ErrGone, err) //nolint:errorlint // a frame's crash is not the tab's
	case err != nil:
		return nil, err
	case result.ExceptionDetails != nil:
		return nil, fmt.Errorf("in the page: %s", exceptionText(result.ExceptionDetails))
	}
	return result.Result, nil
}

// run calls one of agent.js's methods in a document.
func run[T any](ctx context.Context, t *Tab, d *document, method string, args ...any) (T, error) {
	var answer struct {
		Value          T
		Error, Refused string
	}
	result, err := t.evaluate(ctx, d, runtime.EvaluateParams{Expression: invocation("call", method, append([]any{}, args...))})
	if err != nil {
		return answer.Value, err
	}
	var text string
	if err = json.Unmarshal(result.Value, &text); err == nil {
		err = json.Unmarshal([]byte(text), &answer)
	}
	switch {
	case err != nil:
		err = fmt.Errorf("reading the page's answer to %s: %w", method, err)
	case answer.Error == "gone":
		err = script.ErrGone
	case answer.Error != "":
		err = fmt.Errorf("in the page, %s: %s", method, answer.Error)
	case answer.Refused != "":
		err = fmt.Errorf("%w: %s", script.ErrRefused, answer.Refused)
	}
	return answer.Value, err
}

// runOn calls a method whose first argument is an element.
func runOn[T any](ctx context.Context, t *Tab, ref script.Ref, method string, args ...any) (result T, err error) {
	d, id, err := t.element(ref)
	if err != nil {
		return result, err
	}
	return run[T](ctx, t, d, method, append([]any{id}, args...)...)
}
