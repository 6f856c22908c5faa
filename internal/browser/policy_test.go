package browser_test

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/egress"
	"github.com/repro-project/repro/script"
)

// routes are the ways in which a page reaches OTHER, each with its name as the path.
var routes = map[string]string{
	"fetch":    `fetch(OTHER + '/fetch').catch(() => {})`,
	"img":      `new Image().src = OTHER + '/img'`,
	"iframe":   `document.body.append(Object.assign(document.createElement('iframe'), {src: OTHER + '/iframe'}))`,
	"popup":    `window.open(OTHER + '/popup')`,
	"worker":   `new Worker('/worker.js?worker')`,
	"shared":   `new SharedWorker('/worker.js?shared')`,
	"service":  `navigator.serviceWorker.register('/worker.js?service')`,
	"socket":   `new WebSocket(OTHER.replace('http', 'ws') + '/socket')`,
	"beacon":   `navigator.sendBeacon(OTHER + '/beacon')`,
	"events":   `new EventSource(OTHER + '/events').onerror = (e) => e.target.close()`,
	"script":   `document.body.append(Object.assign(document.createElement('script'), {src: OTHER + '/script'}))`,
	"redirect": `fetch('/away').catch(() => {})`,
}

// neighbours is an app and a second server, which note the X-Key header of each path that they are asked for.
type neighbours struct {
	app, other *httptest.Server
	seen       sync.Map
}

func startNeighbours(t *testing.T) *neighbours {
	n := &neighbours{}
	n.other = httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		n.seen.Store(r.URL.Path[1:], r.Header.Get("X-Key"))
	}))
	n.app = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		n.seen.Store("app"+r.URL.Path, r.Header.Get("X-Key"))
		switch r.URL.Path {
		case "/away":
			http.Redirect(w, r, n.other.URL+"/redirect", http.StatusFound)
		case "/worker.js":
			w.Header().Set("Content-Type", "text/javascript")
			_, _ = io.WriteString(w, `fetch('`+n.other.URL+`/`+r.URL.RawQuery+`').catch(() => {})`)
		default:
			_, _ = io.WriteString(w, `<!doctype html><button id=it onclick="eval(code)">Go</button><script>OTHER = '`+n.other.URL+`'</script>`)
		}
	}))
	t.Cleanup(n.other.Close)
	t.Cleanup(n.app.Close)
	return n
}

func (u user) take(route string, until func() bool) {
	u.t.Helper()
	u.expect("code = `"+routes[route]+"`, 0", "0")
	u.click("#it")
	for deadline := time.Now().Add(ample / 2); !until(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			u.t.Fatalf("nothing came of the %s route", route)
		}
	}
}

func TestOtherLocalServersAreBlocked(t *testing.T) {
	n := startNeighbours(t)
	u := visit(t, n.app.URL, browser.TabOptions{NoVideo: true})
	u.settle()
	if got := u.events(script.Blocked); got != nil {
		t.Errorf("blocked before the page did anything: %q", got)
	}
	for route := range routes {
		before := len(u.events(script.Blocked))
		u.take(route, func() bool { return len(u.events(script.Blocked)) > before })
	}
	for _, url := range []string{n.app.URL + "/away", n.other.URL + "/direct"} {
		if err := u.Navigate(t.Context(), url); !errors.Is(err, script.ErrUnreachable) || !errors.Is(err, egress.ErrBlocked) {
			t.Errorf("%s: %v", url, err)
		}
	}
	if got := slices.Compact(u.events(script.Blocked)); !slices.Equal(got, []string{n.other.Listener.Addr().String()}) {
		t.Errorf("blocked: %q", got)
	}
	for path := range n.seen.Range {
		if !strings.HasPrefix(path.(string), "app/") {
			t.Errorf("the %s route got through", path)
		}
	}
}

// UDP goes round a proxy.
func TestNoDatagramLeavesThePage(t *testing.T) {
	other, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = other.Close() }()
	open(t, "").expect(fmt.Sprintf(`(async () => {
		const peer = new RTCPeerConnection({iceServers: [{urls: 'stun:%[1]s'}]});
		peer.createDataChannel('');
		await peer.setLocalDescription();
		const gathered = new Promise((done) => peer.onicecandidate = (e) => e.candidate || done());
		const refused = new WebTransport('https://%[1]s').ready.catch(() => {});
		await Promise.race([Promise.all([gathered, refused]), new Promise((done) => setTimeout(done, 1000))]);
		return 'tried';
	})()`, other.LocalAddr()), "tried")
	_ = other.SetReadDeadline(time.Now().Add(100 * time.Millisecond))
	if n, _, err := other.ReadFrom(make([]byte, 2048)); err == nil {
		t.Errorf("a datagram of %d bytes got through", n)
	}
}

func TestAllowedServerIsReachedWithoutTheTargetsHeaders(t *testing.T) {
	n := startNeighbours(t)
	policy, err := egress.NewPolicy(n.app.URL, []string{strings.TrimPrefix(otherSite(n.other.URL), "http://")})
	if err != nil {
		t.Fatal(err)
	}
	u := visit(t, n.app.URL, browser.TabOptions{NoVideo: true, Policy: policy, Headers: map[string]string{"X-Key": "k"}})
	for route := range routes {
		u.take(route, func() bool {
			_, reached := n.seen.Load(route)
			return reached
		})
	}
	for _, path := range []string{"app/", "app/away"} {
		if key, _ := n.seen.Load(path); key != "k" {
			t.Errorf("%s came without the header", path)
		}
	}
	for route := range routes {
		if key, _ := n.seen.Load(route); key != "" {
			t.Errorf("the %s route took the header along", route)
		}
	}
}
