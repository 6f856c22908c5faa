package evidence

import (
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/repro-project/repro/internal/redact"
	"github.com/repro-project/repro/script"
)

func listing(t *testing.T, dir string) (names []string) {
	t.Helper()
	files, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		names = append(names, file.Name())
	}
	return names
}

func TestPrepare(t *testing.T) {
	t.Chdir(t.TempDir())
	first, second := prepared(t, ""), prepared(t, "")
	if first.Dir == second.Dir || filepath.Dir(first.Dir) != "repro-out" {
		t.Errorf("got %s and %s", first.Dir, second.Dir)
	}
	if first.Discard(); len(listing(t, "repro-out")) != 1 {
		t.Error("an unused folder was left")
	}
	put(t, ".", "file", "")
	if _, err := Prepare("file/out"); err == nil || !strings.Contains(err.Error(), "cannot write evidence to file/out: ") {
		t.Errorf("got %v", err)
	}
}

func TestOthersFilesAreKept(t *testing.T) {
	dir, elsewhere := t.TempDir(), t.TempDir()
	put(t, dir, ReportFile, "mine")
	put(t, elsewhere, "target", "linked")
	if err := os.Symlink(filepath.Join(elsewhere, "target"), filepath.Join(dir, ConsoleFile)); err != nil {
		t.Fatal(err)
	}
	written(t, dir, finished(t, 1))
	put(t, dir, TestFile, "edited")
	for range 2 {
		result := finished(t, 2)
		if folder := written(t, dir, result); folder.Path(TestFile) != filepath.Join(dir, "repro-2.spec.ts") || result.Out != dir {
			t.Errorf("the test is at %s, in %s", folder.Path(TestFile), result.Out)
		}
	}
	if contents(t, dir, ReportFile) != "mine" || contents(t, dir, TestFile) != "edited" || contents(t, dir, ConsoleFile) != "linked" {
		t.Error("a file was overwritten")
	}
	if !strings.Contains(contents(t, dir, ScriptFile), "button 2") || !strings.Contains(contents(t, dir, ResultFile), "report-2.html") {
		t.Error("want the script replaced, and a note of the report's name")
	}

	// A run that got nowhere leaves none of the earlier run's own files.
	written(t, dir, &script.Result{Verdict: script.Inconclusive})
	want := []string{manifestName, "console-2.log", ConsoleFile, NetworkFile, "report-2.html", ReportFile, TestFile, ResultFile, TraceFile}
	if got := listing(t, dir); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheManifestReachesOnlyItsFolder(t *testing.T) {
	parent := t.TempDir()
	dir := prepared(t, filepath.Join(parent, "out")).Dir
	put(t, parent, "outside", "kept")
	put(t, dir, manifestName, string(indented(map[string]string{"../outside": hash([]byte("kept"))})))
	if written(t, dir, &script.Result{}); contents(t, parent, "outside") != "kept" {
		t.Error("a file outside the folder changed")
	}
}

func TestTheScriptBeingReplayedIsSpared(t *testing.T) {
	dir := t.TempDir()
	written(t, dir, finished(t, 2))
	want := contents(t, dir, ScriptFile)
	for _, result := range []*script.Result{{}, finished(t, 1)} {
		folder := prepared(t, dir)
		folder.Spare(filepath.Join(dir, ScriptFile))
		if err := folder.Write(t.Context(), result, nil, nil); err != nil || contents(t, dir, ScriptFile) != want {
			t.Errorf("the script changed: %v", err)
		}
	}
}

func TestSecretsAreInNoFile(t *testing.T) {
	const password, cookie, token = `pa"ss <w0rd>`, "c00kie-value-1", "t0ken-value-2"
	leak := strings.Join([]string{password, cookie, token}, " ")
	result := finished(t, 1)
	result.Summary, result.Report, result.Finding.Observed, result.Steps[0].Detail = leak, leak, leak, leak
	result.Script.Steps[0].Caption, result.Script.Steps[0].Target.Name = leak, leak
	result.Decisions = []script.Decision{{Prompt: leak}}
	result.Recording.Events = []script.Event{{Kind: script.Console, Text: leak}}
	result.Recording.Exchanges = []script.Exchange{{
		URL: "http://shop.test/?p=" + url.QueryEscape(password), Status: 500, RequestBody: string(indented(password)),
		RequestHeaders: map[string]string{"Cookie": "a=shortcrumb"}, ResponseHeaders: map[string]string{"Set-Cookie": "id=" + cookie},
		ResponseBody: `{"accessToken": "` + token + `"}`,
	}}
	folder := prepared(t, t.TempDir())
	if err := folder.Write(t.Context(), result, nil, redact.New(password)); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{ScriptFile, TestFile, ConsoleFile, NetworkFile, DecisionsFile, ResultFile, ReportFile, TraceFile} {
		text := contents(t, folder.Dir, name)
		if !strings.Contains(text, redact.Mask) {
			t.Errorf("%s has nothing masked", name)
		}
		for _, secret := range []string{"w0rd", cookie, token, "shortcrumb"} {
			if strings.Contains(text, secret) {
				t.Errorf("%s has %s", name, secret)
			}
		}
	}
}

func TestConsoleLog(t *testing.T) {
	got := string(consoleLog(script.Timeline{
		Started: began, Dropped: 3,
		Events: []script.Event{
			{At: at(5), Kind: script.Console, Level: "log", Text: "\x1b[2J\u009b\rclear\nsecond"},
			{At: at(1500), Kind: script.Exception, Text: "TypeError: x", Stack: []script.StackFrame{{URL: "app.js", Line: 3, Column: 9}}},
		},
		Exchanges: []script.Exchange{{At: at(90), Method: "GET", URL: "/ok", Status: 200}, {At: at(100), Method: "PUT", URL: "/a", Status: 502}},
	}))
	want := `   0.005s log        \u001b[2J\u009b\u000dclear
                     second
   0.100s request    PUT /a: 502
   1.500s exception  TypeError: x
                       at <anonymous> (app.js:3:9)
3 more events and requests were not recorded.
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestHAR(t *testing.T) {
	result := finished(t, 0)
	result.Recording.Exchanges = []script.Exchange{{
		At: at(250), Duration: 40 * time.Millisecond, Method: "POST", URL: "http://shop.test/a?b=c%20d",
		RequestHeaders: map[string]string{"content-type": "text/plain"}, RequestBody: "hi", Failure: "net::ERR_FAILED",
	}}
	var archive struct {
		Log struct{ Entries []json.RawMessage }
	}
	if err := json.Unmarshal(har(result), &archive); err != nil || len(archive.Log.Entries) != 1 {
		t.Fatal(err)
	}
	got := string(encode(archive.Log.Entries[0], ""))
	for _, want := range []string{
		`"startedDateTime":"2030-01-31T12:00:00.250Z"`, `"time":40`, `"timings":{"receive":0,"send":0,"wait":40}`, `"cache":{}`,
		`"queryString":[{"name":"b","value":"c d"}]`, `"postData":{"mimeType":"text/plain","text":"hi"}`, `"headers":[]`, `"_error":"net::ERR_FAILED"`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
}

func TestStoryboardPace(t *testing.T) {
	result := finished(t, 5)
	// A burst of frames after the last step, of which one stays for a moment, then a long idle stretch.
	flash := plainFrame(t, 1000, shades[2])
	filler := plainFrame(t, 0, shades[0])
	for ms := 600; ms < 1600; ms += 10 {
		if ms == 1000 {
			result.Recording.Frames, ms = append(result.Recording.Frames, flash), 1200
		}
		result.Recording.Frames = append(result.Recording.Frames, script.Frame{At: at(ms), Image: filler.Image})
	}
	result.Recording.Frames = append(result.Recording.Frames, script.Frame{At: at(1700), Image: []byte("damaged")})
	plan := storyboard(result)
	shown := map[string]int{}
	flashes := 0
	for _, s := range plan.Shots {
		shown[s.Caption] += s.MS
		if &plan.Frames[s.Frame].Image[0] == &flash.Image[0] {
			flashes++
		}
	}
	for _, step := range result.Steps {
		if ms := shown[step.Caption]; ms < 900 || ms > 3000 {
			t.Errorf("step %d is shown for %d ms", step.Number, ms)
		}
	}
	if flashes != 1 || len(plan.Shots) > 50 {
		t.Errorf("%d shots, of which %d show the flash", len(plan.Shots), flashes)
	}
}
