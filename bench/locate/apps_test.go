//go:build bench

// Package locate_test measures the locator on real apps, which it fetches with npm. See docs/locator.md.
package locate_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/browser"
	"github.com/repro-project/repro/internal/browser/browsertest"
	"github.com/repro-project/repro/script"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// packages are prebuilt, so they are unpacked without their dependencies.
var packages = map[string]string{
	"admin-lte": "3.2.0", "bpmn-js": "17.11.1", "dhtmlx-gantt": "8.0.11", "@excalidraw/excalidraw": "0.17.6", "fullcalendar": "6.1.15",
	"grapesjs": "0.21.13", "graphiql": "3.8.3", "luckysheet": "2.1.13", "react": "18.3.1", "react-dom": "18.3.1",
	"startbootstrap-sb-admin-2": "4.1.4", "svgedit": "7.4.2", "swagger-editor-dist": "4.14.8", "todomvc": "0.1.1",
}

// scene is one state of an app. Each step is CSS to click, "wait:" and CSS to wait for, or "keys:" and lines to type.
type scene struct {
	name, path string
	steps      []string
}

// app has its descriptions in labels/NAME.jsonl. Only the totals of one that is kept aside are shown.
type app struct {
	name   string
	aside  bool
	scenes []scene
}

var spreadsheet = scene{"sheet", "/pages/luckysheet.html", []string{"wait:body:not(:has(#luckysheetloadingdata)) #luckysheet-cell-selected"}}

var apps = []app{
	{"admin-lte", false, []scene{
		{"mail", "/admin-lte/pages/mailbox/mailbox.html", nil},
		{"projects", "/admin-lte/pages/examples/projects.html", nil},
		{"edit", "/admin-lte/pages/examples/project-edit.html", nil},
		{"tables", "/admin-lte/pages/tables/simple.html", nil},
		{"shop", "/admin-lte/pages/examples/e-commerce.html", nil},
		{"stats", "/admin-lte/index3.html", nil},
		{"register", "/admin-lte/pages/examples/register.html", nil},
	}},
	{"bpmn", false, []scene{{"task", "/pages/bpmn.html", nil}, {"replace", "/pages/bpmn.html", []string{"[data-action=replace]"}}}},
	{"fullcalendar", false, []scene{{"month", "/pages/fullcalendar.html", nil}, {"more", "/pages/fullcalendar.html", []string{".fc-more-link"}}}},
	{"grapesjs", false, []scene{{"styles", "/pages/grapesjs.html", []string{".gjs-sm-sector__dimension .gjs-sm-sector-title"}}}},
	{"luckysheet", false, []scene{spreadsheet, {"find", spreadsheet.path, []string{spreadsheet.steps[0], "#luckysheet-icon-morebtn", "#luckysheet-icon-seachmore", "#luckysheet-icon-seachmore-menuButton [itemvalue=replace]"}}}},
	{"svgedit", false, []scene{{"start", "/svgedit/dist/editor/index.html?noStorageOnLoad=true&storagePrompt=false", nil}}},
	{"swagger-editor", false, []scene{
		{"try", "/pages/swagger-editor.html", []string{".opblock-summary-get", ".try-out__btn"}},
		{"menu", "/pages/swagger-editor.html", []string{".dd-menu .menu-item"}},
		{"authorize", "/pages/swagger-editor.html", []string{".btn.authorize"}},
	}},
	{"todomvc", false, []scene{{"list", "/todomvc/examples/vanillajs/index.html", []string{"#new-todo", "keys:Buy milk\nWalk the dog\nPay rent\n", ".toggle"}}}},

	{"excalidraw", true, []scene{
		{"shape", "/pages/excalidraw.html", []string{"label:has([data-testid=toolbar-rectangle])"}},
		{"menu", "/pages/excalidraw.html", []string{".main-menu-trigger"}},
	}},
	{"gantt", true, []scene{{"chart", "/pages/gantt.html", nil}, {"new", "/pages/gantt.html", []string{".gantt_grid_head_add"}}}},
	{"graphiql", true, []scene{{"query", "/pages/graphiql.html", nil}, {"settings", "/pages/graphiql.html", []string{"[aria-label='Open settings dialog']"}}}},
	{"sb-admin", true, []scene{
		{"dashboard", "/startbootstrap-sb-admin-2/index.html", nil},
		{"table", "/startbootstrap-sb-admin-2/tables.html", nil},
		{"register", "/startbootstrap-sb-admin-2/register.html", nil},
	}},
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// cached returns a path in the benchmark's cache, whose folder exists.
func cached(folder, name string) string {
	dir := filepath.Join(must(os.UserCacheDir()), "repro-bench", folder)
	return filepath.Join(must(dir, os.MkdirAll(dir, 0o750)), name)
}

// unpack returns the folder of a package, which it fetches the first time.
func unpack(t *testing.T, name, version string) string {
	base := strings.NewReplacer("@", "", "/", "-").Replace(name) + "-" + version
	dir := cached("npm", base)
	if _, err := os.Stat(dir); err == nil {
		return dir
	}
	fetch := exec.CommandContext(t.Context(), "sh", "-ec", `npm pack --silent "$1"; mkdir "$2"; tar xzf "$2.tgz" -C "$2" --strip-components 1; mv "$2" "$3"`, "sh", name+"@"+version, base, dir)
	fetch.Dir = t.TempDir()
	if out, err := fetch.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", name, err, out)
	}
	return dir
}

// serve serves the packages and pages/, and keeps their pages from loading anything from elsewhere.
// Each page gets restyle.js, which does nothing until it is told to.
func serve(t *testing.T) string {
	folders := map[string]string{"/pages/": "pages"}
	for name, version := range packages {
		folders["/"+path.Base(name)+"/"] = unpack(t, name, version)
	}
	// AdminLTE's package leaves out jQuery, Bootstrap and Font Awesome, which this one has.
	folders["/admin-lte/plugins/"] = filepath.Join(folders["/startbootstrap-sb-admin-2/"], "vendor")
	mux := http.NewServeMux()
	for prefix, dir := range folders {
		mux.HandleFunc(prefix, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Security-Policy", "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:")
			file := filepath.Join(dir, strings.TrimPrefix(r.URL.Path, prefix))
			if html, err := os.ReadFile(file); err == nil && path.Ext(file) == ".html" {
				w.Header().Set("Content-Type", "text/html; charset=utf-8")
				_, _ = fmt.Fprintf(w, "%s<script src=/pages/restyle.js></script>", html)
				return
			}
			http.ServeFile(w, r, file)
		})
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

func css(selector string) *script.Locator {
	return &script.Locator{Selector: script.Selector{CSS: selector}}
}

// patience is how long an app may take to start. On a busy machine a large one seems frozen meanwhile.
const patience = 3 * time.Minute

// patiently asks the page again for as long as it seems frozen.
func patiently[T any](ask func() (T, error)) T {
	for deadline := time.Now().Add(patience); ; {
		if value, err := ask(); !errors.Is(err, script.ErrFrozen) || time.Now().After(deadline) {
			return must(value, err)
		}
	}
}

// await returns the first element that CSS matches, once there is one.
func await(t *testing.T, tab *browser.Tab, selector string) script.Ref {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		if refs := patiently(func() ([]script.Ref, error) { return tab.Resolve(t.Context(), css(selector)) }); len(refs) > 0 {
			return refs[0]
		}
	}
	t.Fatalf("nothing matches %s", selector)
	return ""
}

func check(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

// open brings a fresh tab to the scene.
func (s scene) open(t *testing.T) *browser.Tab {
	ctx := t.Context()
	tab := browsertest.Visit(t, serve(t)+s.path, browser.TabOptions{NoVideo: true})
	settle := func() {
		patiently(func() (bool, error) { return true, tab.Settle(ctx, time.Second, 10*time.Second) })
	}
	settle()
	for _, step := range s.steps {
		if lines, ok := strings.CutPrefix(step, "keys:"); ok {
			for line := range strings.Lines(lines) {
				check(t, tab.Type(ctx, strings.TrimSpace(line)), tab.KeyDown(ctx, "Enter"), tab.KeyUp(ctx, "Enter"))
			}
		} else if selector, ok := strings.CutPrefix(step, "wait:"); ok {
			await(t, tab, selector)
		} else {
			aim := must(tab.Aim(ctx, await(t, tab, step), nil))
			check(t, tab.Move(ctx, aim.Point), tab.Press(ctx, "left", 1), tab.Release(ctx, "left", 1))
		}
		settle()
	}
	return tab
}
