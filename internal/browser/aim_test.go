package browser_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/browser/browsertest"
	"github.com/repro-project/repro/script"
)

const (
	hit    = `id=it onclick="console.log('hit' + location.search)"`
	button = `<button ` + hit + `>Go</button>`
	gap    = `<div style="height:3000px"></div>`
)

// layouts shows each page in turn in one tab, which is much quicker than a tab for each.
func layouts(t *testing.T, pages map[string]string, test func(u user, name string)) {
	served := map[string]string{}
	for name, html := range pages {
		served["/"+name] = html
	}
	url := browsertest.Serve(t, served)
	tab := browsertest.Blank(t, url, browser.TabOptions{NoVideo: true})
	for name := range pages {
		t.Run(name, func(t *testing.T) {
			u := user{tab, t}
			u.must(tab.Navigate(t.Context(), url+"/"+name+"?"+name))
			test(u, name)
		})
	}
}

func TestClickReachesAwkwardTargets(t *testing.T) {
	layouts(t, map[string]string{
		"below-the-fold":   `<style>html{scroll-behavior:smooth}</style>` + gap + button + gap,
		"scrolled-box":     `<div style="height:100px;overflow:auto">` + gap + button + gap + `</div>`,
		"sideways":         `<div style="width:200px;overflow:auto"><div style="width:3000px;text-align:right">` + button + `</div></div>`,
		"under-sticky-bar": `<div style="position:fixed;bottom:0;height:150px;width:100%;background:red"></div><div style="height:700px"></div>` + button + gap,
		"half-covered":     `<button ` + hit + ` style="width:200px">Go</button><div style="position:absolute;inset:0 auto auto 0;width:150px;height:50px"></div>`,
		"wrapped-link":     `<p style="width:200px;line-height:4">aaaaaaaaaaaaaaaaaaaaaa <a ` + hit + `>b<br>c</a>`,
		"taller-than-view": `<div ` + hit + ` style="height:5000px"></div>`,
		"hidden-checkbox":  `<label><input type=checkbox ` + hit + ` hidden>Agree</label>`,
		"label-over-input": `<input type=checkbox ` + hit + `><label for=it style="position:absolute;left:0;width:90px;height:30px">Agree</label>`,
		"skin-over-input":  `<div style="position:relative" onclick="it.onclick()"><input ` + hit + `><span style="position:absolute;inset:0">Pick</span></div>`,
		"inert-icon":       `<button onclick="it.onclick()"><i ` + hit + ` style="pointer-events:none">x</i></button>`,
		"no-box":           `<div ` + hit + ` style="display:contents"><b>Go</b></div>`,
		"slotted-text":     `<div id=h>Go</div><script>h.attachShadow({mode:'closed'}).innerHTML=` + "`<button " + hit + "><slot></slot></button>`" + `</script>`,
	}, func(u user, name string) {
		u.click("#it")
		u.await(script.Console, "hit?"+name)
	})
}

func TestAimNamesTheCover(t *testing.T) {
	const mask = `<div class=mask style="position:fixed;inset:0"></div>`
	layouts(t, map[string]string{
		"button": button + mask + gap,
		"input":  `<div><input id=it>` + mask + `</div>`,
		"frame":  `<iframe srcdoc="<button id=it>Go</button>"></iframe>` + mask,
	}, func(u user, name string) {
		path := []string{"#it"}
		if name == "frame" {
			path = []string{"iframe", "#it"}
		}
		if cover := u.aim(path...).Cover; !strings.Contains(cover, "mask") {
			u.t.Errorf("the cover is %q", cover)
		}
		u.expect("scrollY", "0")
	})
}

func TestEveryKindOfFrame(t *testing.T) {
	inner := `<button id=it style="margin:40px" onclick="this.textContent='Done';fetch(root+'/ping',{mode:'no-cors'});throw new Error(window.name)">Go</button>`
	pages := map[string]string{}
	url := browsertest.Serve(t, pages)
	inner += `<script>root='` + url + `'</script>`
	quoted := strings.ReplaceAll(inner, `"`, "&quot;")
	pages["/inner"] = inner
	pages["/middle"] = `<iframe name=nested src="` + url + `/inner" width=200 height=120></iframe>`
	pages["/"] = `<style>iframe{display:block;margin:300px 50px;border:7px solid;padding:9px}</style>
		<iframe name=same src=/inner></iframe><iframe name=srcdoc srcdoc="` + quoted + `"></iframe>
		<iframe name=written data-html="` + quoted + `"></iframe><iframe name=cross src="` + otherSite(url) + `/inner"></iframe>
		<iframe name=scaled src=/inner style="transform:scale(.5)"></iframe><iframe name=middle src="` + otherSite(url) + `/middle"></iframe>
		<iframe sandbox srcdoc="<p>No scripts here"></iframe>
		<script>written.document.write(written.frameElement.dataset.html); written.document.close()</script>`
	u, ctx := visit(t, url, browser.TabOptions{NoVideo: true}), t.Context()
	u.settle()

	for _, name := range []string{"same", "srcdoc", "written", "cross", "scaled", "nested"} {
		path := []string{"[name=" + name + "]", "#it"}
		if name == "nested" {
			path = slices.Insert(path, 0, "[name=middle]")
		}
		u.click(path...)
		u.await(script.Exception, "Error: "+name)

		ref, aim := u.find(path...), u.aim(path...)
		snapshot, err := u.Snapshot(ctx)
		u.must(err)
		i := snapshot.Index(ref)
		if i < 0 || snapshot.Elements[i].Text != "Done" || snapshot.Elements[i].Box.At(script.Point{}).Y-aim.Box.Y > 1 || !snapshot.Inside(i, snapshot.Index(u.find(path[0]))) {
			t.Errorf("%s: the snapshot does not have the button at %v in its frame", name, aim.Box)
		}
		if at, _, err := u.ElementAt(ctx, aim.Point); at != ref {
			t.Errorf("%s: ElementAt = %v, %v, want %v", name, at, err, ref)
		}
		locator, err := u.Describe(ctx, ref)
		u.must(err)
		if refs, err := u.Resolve(ctx, locator); !slices.Equal(refs, []script.Ref{ref}) {
			t.Errorf("%s: its own locator matches %v, %v", name, refs, err)
		}
		if distance, err := u.Measure(ctx, script.Probe{Property: script.PointerDistance, Target: locator}); distance != 0.0 {
			t.Errorf("%s: the pointer is %v away, %v", name, distance, err)
		}
	}
	u.settle()
	pings := slices.DeleteFunc(u.Timeline().Exchanges, func(e script.Exchange) bool { return e.URL != url+"/ping" })
	if len(pings) != 6 {
		t.Errorf("%d of the frames' 6 requests were recorded", len(pings))
	}
	if text, err := u.Measure(ctx, script.Probe{Property: script.Text, Target: css("[sandbox]", "p")}); text != "No scripts here" {
		t.Errorf("the sandboxed frame says %v, %v", text, err)
	}
	if value, err := u.Measure(ctx, script.Probe{Property: script.Visible, Target: css("#missing", "p")}); value != nil || err != nil {
		t.Errorf("in a missing frame: %v, %v, want unknown", value, err)
	}
	if origin := u.Origin(u.find("[name=cross]", "#it")); origin != otherSite(url) {
		t.Errorf("the cross-site frame's origin is %q", origin)
	}
}

func TestRefsDieWithTheirDocument(t *testing.T) {
	u := open(t, button)
	old := u.find("#it")
	u.must(u.History(t.Context(), 0))
	if _, err := u.Aim(t.Context(), old, nil); !errors.Is(err, script.ErrGone) || u.find("#it") == old {
		t.Errorf("after a reload the old ref gives %v", err)
	}
}
