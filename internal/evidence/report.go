package evidence

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"strings"

	"github.com/repro-project/repro/script"
)

var (
	//go:embed theme.css
	themeStyle string
	//go:embed run.css
	runStyle string
	// Style is the CSS for Trace.Render's HTML.
	Style = themeStyle + runStyle
	// Script is the JavaScript for it.
	//go:embed run.js
	Script string

	//go:embed report.html run.html panels.html
	templateFiles embed.FS
	templates     = template.Must(template.New("").Funcs(Funcs).ParseFS(templateFiles, "*.html"))
)

// Funcs are the template functions that word things alike on every page.
var Funcs = template.FuncMap{
	"words": func(name any) string { return strings.ReplaceAll(fmt.Sprint(name), "_", " ") },
	"counted": func(n int, noun string) string {
		if n != 1 {
			noun += "s"
		}
		return fmt.Sprint(n, " ", noun)
	},
}

// view is a trace, laid out for run.html.
type view struct {
	*Trace
	Video    template.URL
	Passages []passage
	Steps    []stepView
	Links    []link
	// Film is what run.js needs to know.
	Film map[string]any
}

type stepView struct {
	script.StepResult
	scene
	MS int64
}

type link struct{ Name, URL string }

// Render returns the body of a run's page. The files are at base, under their usual names.
func (t *Trace) Render(base string) (template.HTML, error) {
	v := t.view(func(usual string) link { return link{usual, base + usual} })
	if t.Files[VideoFile] != "" {
		v.Video = template.URL(base + VideoFile)
	}
	page, err := render("run.html", v)
	return template.HTML(page), err
}

func (t *Trace) view(locate func(usual string) link) view {
	v := view{Trace: t, Film: map[string]any{"length": t.Length, "frames": t.Frames}}
	if t.Report != "" {
		v.Passages = passages(t.Report, &t.Result)
	}
	var scenes []map[string]any
	for i, step := range t.Result.Steps {
		s := t.Scenes[i]
		v.Steps = append(v.Steps, stepView{step, s, max(0, step.Ended.Sub(step.Started).Milliseconds())})
		scenes = append(scenes, map[string]any{"cue": s.Cue, "before": s.Before, "after": s.After, "box": step.Box})
	}
	v.Film["scenes"], v.Film["subject"] = scenes, cmp.Or(t.Result.Finding, &script.Finding{}).Box
	for _, usual := range downloads {
		if t.Files[usual] != "" {
			v.Links = append(v.Links, locate(usual))
		}
	}
	return v
}

// report renders the page that needs no other file.
func report(t *Trace, video []byte) ([]byte, error) {
	v := t.view(func(usual string) link { return link{t.Files[usual], "./" + t.Files[usual]} })
	v.Links = v.Links[1:] // the report itself
	if video != nil {
		v.Video = template.URL("data:video/mp4;base64," + base64.StdEncoding.EncodeToString(video))
	}
	return render("report.html", map[string]any{
		"View": v, "Headline": headline(&t.Result), "Tone": tone(&t.Result), "Style": template.CSS(Style), "Code": template.JS(Script),
		// Nothing may run but this script, and nothing may be fetched, whatever a page or a report has put in the text.
		"Policy": fmt.Sprintf("default-src 'none'; media-src data:; img-src data:; style-src %s; script-src %s; base-uri 'none'; form-action 'none'",
			hashSource(Style), hashSource(Script)),
	})
}

func render(name string, data any) ([]byte, error) {
	var out bytes.Buffer
	if err := templates.ExecuteTemplate(&out, name, data); err != nil {
		return nil, fmt.Errorf("rendering %s: %w", name, err)
	}
	return out.Bytes(), nil
}

func hashSource(inline string) string {
	sum := sha256.Sum256([]byte(inline))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
