package browser

import (
	"context"
	"fmt"
	"sync"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/repro-project/repro/script"
)

// firstID keeps the wire's command ids apart from chromedp's, which count from 1.
const firstID = 1 << 30

var errBrowserGone = fmt.Errorf("%w: the browser has exited", script.ErrCrashed)

// wire is the transport under chromedp. It takes out the messages of tabs' sessions and passes on the rest.
// Tabs need two things that chromedp's own targets lack: to hold a pop-up before its first script, and to send
// commands in order without waiting, since a held target answers some only once it is released.
type wire struct {
	chromedp.Transport
	// gone is closed when the browser's end of the pipe is.
	gone chan struct{}

	mu       sync.Mutex
	lastID   int64
	sessions map[target.SessionID]*session
	waiting  map[int64]*reply
}

// session is the channel to one target.
type session struct {
	wire *wire
	id   target.SessionID
	// listen gets each event in order, on the reading goroutine. It may send commands, but not wait for them.
	listen func(event any)
	// ended is why the session takes no more commands. The wire's mutex guards it.
	ended error
}

// reply is the answer to a command. Its fields may be read once done is closed.
type reply struct {
	session *session
	done    chan struct{}
	result  jsonv2.Value
	err     error
}

func newWire(transport chromedp.Transport) *wire {
	return &wire{Transport: transport, gone: make(chan struct{}), lastID: firstID, sessions: map[target.SessionID]*session{}, waiting: map[int64]*reply{}}
}

// Read returns the next message that is meant for chromedp.
func (w *wire) Read(ctx context.Context, msg *cdproto.Message) error {
	for {
		*msg = cdproto.Message{}
		if err := w.Transport.Read(ctx, msg); err != nil {
			w.hangUp()
			return err
		}
		if !w.take(msg) {
			return nil
		}
	}
}

func (w *wire) take(msg *cdproto.Message) bool {
	w.mu.Lock()
	s, r := w.sessions[msg.SessionID], w.waiting[msg.ID]
	delete(w.waiting, msg.ID)
	w.mu.Unlock()
	switch {
	case r != nil:
		if r.result = msg.Result; msg.Error != nil {
			r.err = msg.Error
		}
		close(r.done)
	case s != nil && msg.Method != "":
		// An event that this version of the protocol does not know is of no use.
		if event, err := cdproto.UnmarshalMessage(msg, chromedp.DefaultUnmarshalOptions); err == nil {
			s.listen(event)
		}
	}
	return s != nil || msg.ID > firstID
}

func (w *wire) hangUp() {
	w.mu.Lock()
	defer w.mu.Unlock()
	close(w.gone)
	for id, r := range w.waiting {
		w.fail(id, r, errBrowserGone)
	}
}

func (w *wire) fail(id int64, r *reply, err error) {
	delete(w.waiting, id)
	r.err = err
	close(r.done)
}

func (w *wire) open(id target.SessionID, listen func(event any)) *session {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.sessions[id] = &session{wire: w, id: id, listen: listen}
	return w.sessions[id]
}

// end fails the session's commands, now and from now on, and stops its events.
func (s *session) end(why error) {
	w := s.wire
	w.mu.Lock()
	defer w.mu.Unlock()
	if s.ended == nil {
		s.ended = why
	}
	delete(w.sessions, s.id)
	for id, r := range w.waiting {
		if r.session == s {
			w.fail(id, r, why)
		}
	}
}

// err is why the session is over, or nil.
func (s *session) err() error {
	s.wire.mu.Lock()
	defer s.wire.mu.Unlock()
	select {
	case <-s.wire.gone:
		return errBrowserGone
	default:
		return s.ended
	}
}

// send writes a command and returns at once. Commands arrive in the order of the calls.
func send[P, R any](s *session, command cdp.Command[P, R], params P) *reply {
	w := s.wire
	r := &reply{session: s, done: make(chan struct{})}
	w.mu.Lock()
	w.lastID++
	msg := &cdproto.Message{ID: w.lastID, SessionID: s.id, Method: cdproto.MethodType(command.Method)}
	w.waiting[msg.ID] = r
	w.mu.Unlock()

	err := s.err()
	if err == nil {
		msg.Params, err = jsonv2.Marshal(params, chromedp.DefaultMarshalOptions)
	}
	if err == nil && w.Write(context.Background(), msg) != nil {
		err = errBrowserGone
	}
	if err != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.waiting[msg.ID] != nil {
			w.fail(msg.ID, r, err)
		}
	}
	return r
}

func (r *reply) wait(ctx context.Context) error {
	select {
	case <-r.done:
		return r.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// decode returns the result of a reply that has arrived.
func decode[R any](r *reply) (result R, err error) {
	err = jsonv2.Unmarshal(r.result, &result, chromedp.DefaultUnmarshalOptions)
	return result, err
}

// call sends a command that does not depend on a page's scripts yielding, and waits for its result.
func call[P, R any](ctx context.Context, s *session, command cdp.Command[P, R], params P) (result R, err error) {
	r := send(s, command, params)
	if err := r.wait(ctx); err != nil {
		return result, err
	}
	return decode[R](r)
}
