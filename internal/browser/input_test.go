package browser_test

import (
	"errors"
	"testing"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/browser/browsertest"
	"github.com/repro-project/repro/script"
)

func TestTypingChordsAndClipboard(t *testing.T) {
	u, ctx := open(t, `<textarea id=a></textarea><input id=b type=password><p id=p contenteditable>one <b>two</b> three</p>
		<script>keys=[]; a.onkeydown = e => keys.push((e.ctrlKey?'^':'')+(e.shiftKey?'+':'')+e.key+e.keyCode)</script>`), t.Context()
	u.click("#a")
	u.must(u.Type(ctx, "a?\n你👩‍💻"))
	u.chord("Shift", "z")
	u.chord("Control", "a")
	u.expect("keys.join(' ')", "a65 +?191 Enter13 +Shift16 +Z90 ^Control17 ^a65")
	u.chord("Control", "x")
	u.chord("Control", "v")
	u.chord("Control", "v")
	u.expect("a.value", "a?\n你👩‍💻Za?\n你👩‍💻Z")

	u.chord("Tab")
	u.must(u.SetClipboard(ctx, `"</script>`))
	u.chord("Control", "v")
	u.expect("b.value", `"</script>`)
	u.must(u.Focus(ctx, u.find("#b"), true))
	u.chord("Backspace")
	u.expect("b.value", "")

	u.must(u.Mark(ctx, u.find("#p"), "wo th"))
	u.expect("Object.defineProperty(window, 'isSecureContext', {value: false}).isSecureContext", "false")
	u.must(u.SetClipboard(ctx, "-"))
	u.chord("Control", "v")
	u.expect("p.textContent", "one t-ree")
	for _, err := range []error{u.Mark(ctx, u.find("#p"), "absent"), u.KeyDown(ctx, "NoSuchKey"), u.Press(ctx, "fourth", 1)} {
		if !errors.Is(err, script.ErrRefused) {
			t.Errorf("got %v, want a refusal", err)
		}
	}
}

func TestButtonsAndWheel(t *testing.T) {
	u, ctx := open(t, gap+`<script>seen=[]; onclick=ondblclick=oncontextmenu = e => {seen.push(e.type+(e.shiftKey?'+':''))}</script>`), t.Context()
	u.must(u.Move(ctx, script.Point{X: 50, Y: 50}))
	u.must(errors.Join(u.Press(ctx, "right", 1), u.Release(ctx, "right", 1)))
	u.must(errors.Join(u.Press(ctx, "left", 1), u.Release(ctx, "left", 1), u.KeyDown(ctx, "Shift"), u.Press(ctx, "left", 2), u.Release(ctx, "left", 2), u.KeyUp(ctx, "Shift")))
	u.must(u.Wheel(ctx, script.Point{Y: 500}))
	u.settle()
	u.expect("seen + ' ' + scrollY", "contextmenu,click,click+,dblclick+ 500")
}

func (u user) drag(from, to script.Point) {
	u.t.Helper()
	ctx := u.t.Context()
	u.must(errors.Join(u.Move(ctx, from), u.Press(ctx, "left", 1)))
	for _, f := range []float64{0.5, 1} {
		u.must(u.Move(ctx, script.Point{X: from.X + (to.X-from.X)*f, Y: from.Y + (to.Y-from.Y)*f}))
	}
	u.must(u.Release(ctx, "left", 1))
}

func TestDrags(t *testing.T) {
	u := open(t, `<div id=card draggable=true ondragstart="event.dataTransfer.setData('text/x-card','7')" ondragend="ended=true">Card</div>
		<div id=bin style="height:200px" ondragover="return false" ondrop="dropped=event.dataTransfer.getData('text/x-card')"></div>
		<input id=slider type=range value=50>`)
	u.drag(u.aim("#card").Point, u.aim("#bin").Point)
	u.settle()
	u.expect("[dropped, ended]", "[7 true]")
	slider := u.aim("#slider")
	u.drag(slider.Point, slider.Box.At(script.Point{X: 1.2, Y: 0.5}))
	u.expect("slider.value", "100")
}

func TestFingerTapsAndSwipes(t *testing.T) {
	url := browsertest.Serve(t, map[string]string{"/": `<meta name=viewport content="width=device-width">` + button +
		`<div id=pad style="height:300px;touch-action:none"></div><script>seen=new Set; for (const type of ['touchstart','touchmove','touchend']) pad.addEventListener(type, () => seen.add(type))</script>`})
	u := visit(t, url, browser.TabOptions{NoVideo: true, Environment: script.Environment{Mobile: true}})
	u.click("#it")
	u.await(script.Console, "hit")
	u.drag(script.Point{X: 300, Y: 200}, script.Point{X: 100, Y: 200})
	u.settle()
	u.expect("[...seen, innerWidth, /Mobile/.test(navigator.userAgent)]", "[touchstart touchmove touchend 390 true]")
}

func TestSetAndUpload(t *testing.T) {
	u, ctx := open(t, `<select id=s><option>A<option value=2> Big  one<option disabled>Off</select><input id=d type=date><input id=f type=file hidden>
		<button id=pick onclick="const i=document.createElement('input'); i.type='file'; i.onchange=()=>picked=i.files[0]; i.click()">Pick</button>
		<script>changes=0; onchange = () => changes++</script>`), t.Context()
	files := []script.File{{Name: "a.txt", Type: "text/plain", Content: []byte("héllo")}}
	u.must(errors.Join(u.Set(ctx, u.find("#s"), "Big one"), u.Set(ctx, u.find("#d"), "2024-02-29"), u.Upload(ctx, u.find("#f"), files, nil)))
	for _, err := range []error{u.Set(ctx, u.find("#s"), "Off"), u.Set(ctx, u.find("#d"), "2023-02-29"), u.Upload(ctx, u.find("#f"), append(files, files...), nil)} {
		if !errors.Is(err, script.ErrRefused) {
			t.Errorf("got %v, want a refusal", err)
		}
	}
	u.expect("[s.value, d.value, f.files[0].name, changes]", "[2 2024-02-29 a.txt 3]")
	u.must(u.Upload(ctx, u.find("#pick"), files, func() error { return u.clickAt(u.aim("#pick").Point) }))
	u.expect("picked.text()", "héllo")
}

func TestTheClipboardCanBeEmptied(t *testing.T) {
	first := open(t, "")
	first.must(first.SetClipboard(t.Context(), "another app's text"))
	first.expect("navigator.clipboard.readText()", "another app's text")
	first.must(browsertest.Shared(t).EmptyClipboard(t.Context()))
	open(t, "").expect("navigator.clipboard.readText()", "")
}
