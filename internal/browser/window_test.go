package browser_test

import (
	"bytes"
	"errors"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/browser/browsertest"
	"github.com/repro-project/repro/script"
)

func TestDialogsAreAnswered(t *testing.T) {
	u := open(t, `<button id=it onclick="answers.push(confirm('Sure?'), prompt('Name?', 'Ann'))">Go</button><script>answers=[]; alert('Hi')</script>`)
	for _, answer := range []*script.DialogAnswer{nil, {Dismiss: true}, {Text: "Bo"}} {
		u.AnswerDialogs(answer)
		u.click("#it")
	}
	u.expect("answers", "[true Ann false <nil> true Bo]")
	if got := u.events(script.Dialog); len(got) != 7 || got[0] != "Hi" || got[2] != "Name?" {
		t.Errorf("dialogs: %q", got)
	}
}

func TestPopUps(t *testing.T) {
	url := browsertest.Serve(t, map[string]string{
		"/": `<title>Main</title><button id=script onclick="window.open('/pop', '', 'width=300')">A</button><a id=link href=/pop?link target=_blank>B</a>
			<button id=written onclick="window.open().document.write('<button id=it onclick=window.close()>Close</button>')">C</button><script>unasked = window.open('/pop')</script>`,
		"/pop": `<button id=it onclick="window.close()">Close</button><script>throw new Error('first line' + location.search)</script>`,
	})
	u, ctx := visit(t, url, browser.TabOptions{}), t.Context()
	u.expect("unasked", "<nil>")
	for i, opener := range []string{"#script", "#link", "#written"} {
		u.click(opener)
		u.settle()
		u.must(u.Switch(ctx, i+2))
		u.settle()
		u.expect("innerWidth", "1280")
		u.click("#it")
		for u.Switch(ctx, i+2) == nil {
			u.settle()
		}
		u.settle()
		u.expect("document.title", "Main")
	}
	if got, want := u.events(script.Opened), []string{url + "/pop", url + "/pop?link", "about:blank"}; !slices.Equal(got, want) || u.Windows() != 4 {
		t.Errorf("%d windows, opened %q", u.Windows(), got)
	}
	u.await(script.Exception, "Error: first line")
	u.await(script.Exception, "Error: first line?link")
}

func TestHistoryAndDownloads(t *testing.T) {
	url := browsertest.Serve(t, map[string]string{
		"/":    `<a id=it href=/two>Two</a>`,
		"/two": `<a id=it href=#end>End</a><a id=save download=notes.txt href="data:,x">Save</a>`,
	})
	u, ctx := visit(t, url, browser.TabOptions{NoVideo: true}), t.Context()
	if err := u.History(ctx, -1); !errors.Is(err, script.ErrRefused) {
		t.Errorf("back from the first page: %v", err)
	}
	for _, link := range []string{"#it", "#it", "#save"} {
		u.click(link)
		u.settle()
	}
	u.await(script.Download, "notes.txt")
	u.must(errors.Join(u.History(ctx, -1), u.History(ctx, -1), u.History(ctx, 1)))
	if got := strings.ReplaceAll(strings.Join(u.events(script.Navigated), " "), url, ""); got != "/ /two /two#end /two / /two" {
		t.Errorf("navigations: %s", got)
	}
}

func TestEnvironment(t *testing.T) {
	const facts = `[navigator.language, (1.5).toLocaleString(), new Date().getTimezoneOffset(), new Date().getFullYear(), new Date(0).getTime(),
		new Intl.DateTimeFormat('en', {year: 'numeric'}).format(), matchMedia('(prefers-color-scheme: dark)').matches, matchMedia('(hover)').matches].join()`
	const want = "de-DE,1,5,-540,2001,0,2001,true,true"
	pages := map[string]string{"/frame": `<script>console.log(` + facts + `)</script>`}
	url := browsertest.Serve(t, pages)
	pages["/"] = `<iframe src="` + otherSite(url) + `/frame"></iframe>`
	u, ctx := visit(t, url, browser.TabOptions{NoVideo: true, Environment: script.Environment{
		Width: 700, Height: 500, PixelRatio: 2, Locale: "de-DE", TimeZone: "Asia/Tokyo", Clock: "2001-06-01T00:00:00Z", Dark: true, LatencyMS: 100, CPUSlowdown: 1.5,
	}}), t.Context()
	u.expect(facts, want)
	u.await(script.Console, want)
	u.expect(`(async () => { const t = Date.now(); await fetch('/frame'); return Date.now() - t >= 95 })()`, "true")

	u.must(u.Resize(ctx, 400, 300))
	u.settle()
	u.expect("[innerWidth, innerHeight, devicePixelRatio]", "[400 300 2]")
	shot, err := u.Screenshot(ctx)
	u.must(err)
	if size, err := png.DecodeConfig(bytes.NewReader(shot)); size.Width != 400 || size.Height != 300 {
		t.Errorf("the screenshot is %dx%d, %v", size.Width, size.Height, err)
	}

	const online = `fetch('/frame').then(() => 'up', () => 'down').then(s => s + ' ' + navigator.onLine)`
	u.must(u.SetOffline(ctx, true))
	u.expect(online, "down false")
	u.must(u.SetOffline(ctx, false))
	u.expect(online, "up true")
}

func TestStorageStateRoundTrip(t *testing.T) {
	url := browsertest.Serve(t, map[string]string{"/": `<script>found = [document.cookie, localStorage.token]; localStorage.clear()</script>`})
	first := visit(t, url, browser.TabOptions{NoVideo: true})
	first.expect(`document.cookie = 'sid=1', localStorage.token = 'T'`, "T")
	state, err := first.StorageState(t.Context())
	first.must(err)

	second := visit(t, url, browser.TabOptions{NoVideo: true, StorageState: state})
	second.expect("found", "[sid=1 T]")
	if got := second.events(script.Navigated); len(got) != 1 {
		t.Errorf("filling the storage left navigations: %q", got)
	}
	second.must(second.History(t.Context(), 0))
	second.expect("found", "[sid=1 <nil>]")
	visit(t, url, browser.TabOptions{NoVideo: true}).expect("found", "[ <nil>]")
}

func TestRecordingEndsOnTheLastState(t *testing.T) {
	url := browsertest.Serve(t, map[string]string{"/": `<body id=it style="height:700px" onclick="style.background = ['red','lime','blue'][n++]"><script>n=0</script>`})
	u := visit(t, url, browser.TabOptions{})
	for range 3 {
		u.click("#it")
	}
	u.settle()
	recording := u.Close()
	last, err := jpeg.Decode(bytes.NewReader(recording.Frames[len(recording.Frames)-1].Image))
	u.must(err)
	if r, g, b, _ := last.At(100, 100).RGBA(); r > 0x2000 || g > 0x2000 || b < 0xe000 || last.Bounds().Dx() != 1280 || last.Bounds().Dy() != 800 {
		t.Errorf("the last frame is %v and %x %x %x, want all of the window, and blue", last.Bounds(), r, g, b)
	}
	if len(recording.Pointer) != 9 || !recording.Pointer[1].Down || recording.Width != 1280 {
		t.Errorf("pointer marks: %v", recording.Pointer)
	}
}
