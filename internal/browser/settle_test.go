package browser_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/browser/browsertest"
	"github.com/repro-project/repro/script"
)

// slowServer answers /slow late and /never not at all. Any other path gives a page whose button runs the query's code.
func slowServer(t testing.TB, head string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/never":
			<-r.Context().Done()
		case "/slow":
			time.Sleep(300 * time.Millisecond)
			w.Header().Set("Content-Type", "text/html")
			_, _ = w.Write([]byte("/*<script>/**/ done = true //</script>"))
		default:
			_, _ = w.Write([]byte(`<!doctype html>` + head + `<button id=it>Go</button><div id=box>Box</div>` + gap +
				`<script>done = false; finish = () => done = true; it.onclick = () => eval(decodeURIComponent(location.hash.slice(1)))</script>`))
		}
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

func TestSettleWaitsFor(t *testing.T) {
	url := slowServer(t, "")
	tab := browsertest.Blank(t, url, browser.TabOptions{NoVideo: true})
	for name, code := range map[string]string{
		"debounce":   `setTimeout(() => setTimeout(finish, 200), 200)`,
		"fetch":      `fetch('/slow').then(r => r.text()).then(finish)`,
		"xhr":        `x = new XMLHttpRequest; x.open('GET', '/slow'); x.onload = finish; x.send()`,
		"script":     `document.body.append(Object.assign(document.createElement('script'), {src: '/slow'}))`,
		"navigation": `location = '/slow'`,
		"animation":  `box.animate({opacity: [0, 1]}, 300).onfinish = finish`,
		"shadow":     `r = box.attachShadow({mode: 'closed'}); n = 0; i = setInterval(() => ++n < 20 ? r.textContent = n : finish(clearInterval(i)), 15)`,
		"frames":     `n = 0; (step = () => ++n < 15 ? (box.style.marginLeft = n + 'px', requestAnimationFrame(step)) : finish())()`,
		"scroll":     `onscrollend = finish; scrollTo({top: 900, behavior: 'smooth'})`,
		"spinner":    `box.ariaBusy = true; i = setInterval(() => finish(box.ariaBusy = false), 400)`,
		"slices":     `c = new MessageChannel; end = Date.now() + 300; (c.port1.onmessage = () => Date.now() < end ? c.port2.postMessage(0) : finish())()`,
		"child":      `f = document.createElement('iframe'); f.srcdoc = '<script>setTimeout(parent.finish, 300)</script>'; box.append(f)`,
	} {
		t.Run(name, func(t *testing.T) {
			u := user{tab, t}
			u.must(u.Navigate(t.Context(), url+"/"+name+"#"+code))
			u.click("#it")
			u.settle()
			u.expect("done", "true")
		})
	}
}

func TestSettleWaitsForTheSameDebounceEveryTime(t *testing.T) {
	u := visit(t, slowServer(t, "")+"/#done = false; setTimeout(finish, 250)", browser.TabOptions{NoVideo: true})
	for range 5 {
		u.click("#it")
		u.settle()
		u.expect("done", "true")
	}
}

func TestQuickStepsDoNotAddUpToATicker(t *testing.T) {
	u := visit(t, slowServer(t, "")+"/#done = false; box.animate({opacity: [0, 1]}, 250).onfinish = finish", browser.TabOptions{NoVideo: true})
	for range 7 {
		u.click("#it")
		u.settle()
		u.expect("done", "true")
	}
}

const restless = `<style>@keyframes turn {to {rotate: 1turn}}</style><p class=spinner style="animation: turn 1s infinite">*</p><p id=clock></p><script>
	setInterval(() => clock.textContent = Date.now(), 30);
	(function frame() { requestAnimationFrame(frame) })();
	(function poll() { setTimeout(poll, 200 + Math.random()) })();
	(async () => { for (;;) await new Promise(wake => setTimeout(wake, 150)) })();
	setInterval(() => setTimeout(() => {}, 900), 500);
	fetch('/never?transport=polling');
	setTimeout(() => {}, 60000)</script>`

func TestSettleOutlastsWhatNeverEnds(t *testing.T) {
	u := visit(t, slowServer(t, restless)+"/#setTimeout(finish, 300)", browser.TabOptions{NoVideo: true})
	ctx, cancel := context.WithTimeout(t.Context(), ample)
	defer cancel()
	u.must(u.Settle(ctx, time.Second, time.Hour))
	u.click("#it")
	u.must(u.Settle(ctx, time.Second, time.Hour))
	u.expect("done", "true")
}

func TestSettleGivesUpQuietly(t *testing.T) {
	u := visit(t, slowServer(t, "")+"/#location = '/never'", browser.TabOptions{NoVideo: true})
	u.click("#it")
	u.must(u.Settle(t.Context(), time.Second, 300*time.Millisecond))
}

func TestWrappersKeepRejectionsUnhandled(t *testing.T) {
	u := open(t, `<script>fetch('/').then(r => r.json()); setTimeout(function late() { null.x })</script>`)
	u.settle()
	got := strings.Join(u.events(script.Exception), "\n")
	if !strings.Contains(got, "SyntaxError: ") || !strings.Contains(got, "TypeError: Cannot read") {
		t.Errorf("exceptions: %s", got)
	}
	for _, e := range u.Timeline().Events {
		if strings.HasPrefix(e.Text, "TypeError") && (len(e.Stack) != 1 || e.Stack[0].Function != "late") {
			t.Errorf("the stack is %v, want only the page's frame", e.Stack)
		}
	}
}

func BenchmarkSettle(b *testing.B) {
	for name, head := range map[string]string{"still": "", "restless": restless} {
		b.Run(name, func(b *testing.B) {
			tab := browsertest.Visit(b, slowServer(b, head), browser.TabOptions{})
			settle := func() {
				if err := tab.Settle(b.Context(), time.Second, ample); err != nil {
					b.Fatal(err)
				}
			}
			settle()
			for b.Loop() {
				settle()
			}
		})
	}
}

func BenchmarkClick(b *testing.B) {
	tab := browsertest.Visit(b, slowServer(b, restless), browser.TabOptions{})
	for b.Loop() {
		if tab.Press(b.Context(), "left", 1) != nil || tab.Release(b.Context(), "left", 1) != nil {
			b.Fatal("the click failed")
		}
	}
}

func BenchmarkOpen(b *testing.B) {
	url := slowServer(b, "")
	browsertest.Shared(b)
	for b.Loop() {
		browsertest.Visit(b, url, browser.TabOptions{}).Close()
	}
}
