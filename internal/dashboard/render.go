package dashboard

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/repro-project/repro/internal/evidence"
)

//go:embed pages assets
var files embed.FS

var templates = template.Must(template.New("").Funcs(evidence.Funcs).Funcs(template.FuncMap{
	"sentence":   sentence,
	"age":        age,
	"formatted":  formatted,
	"hitPercent": hitPercent,
	"number":     func(n int) string { return message.NewPrinter(language.English).Sprint(n) },
	"png": func(image []byte) template.URL {
		return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(image))
	},
}).ParseFS(files, "pages/*.html"))

// assetTypes are not left to the system's table, which on Windows may call a script plain text.
var assetTypes = map[string]string{".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": svgType}

// assets are by path. They include the style and script that report.html has inline.
var assets = func() map[string][]byte {
	all := map[string][]byte{"/assets/run.css": []byte(evidence.Style), "/assets/run.js": []byte(evidence.Script)}
	names, _ := fs.Glob(files, "assets/*") // the pattern is valid, and the files are embedded
	for _, name := range names {
		all["/"+name], _ = files.ReadFile(name)
	}
	return all
}()

func routeAssets(mux *http.ServeMux) {
	for name, content := range assets {
		mux.HandleFunc("GET "+name, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", assetTypes[path.Ext(name)])
			w.Header().Set("Cache-Control", "no-cache")
			w.Header().Set("ETag", fmt.Sprintf(`"%.8x"`, sha256.Sum256(content)))
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
		})
	}
}

// page is a template of the pages folder with its data, or else an address to go to.
type page struct {
	Template, Title string
	Data            any
	redirect        string
}

func (d *dashboard) render(w http.ResponseWriter, status int, p page) {
	var content, whole bytes.Buffer
	err := templates.ExecuteTemplate(&content, p.Template+".html", p.Data)
	if err == nil {
		err = templates.ExecuteTemplate(&whole, "layout.html", map[string]any{
			"Page": p, "Content": template.HTML(content.String()), "SignOut": d.Access.Token != "",
		})
	}
	if err != nil {
		problem(w, d.explain(err))
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = whole.WriteTo(w) // the client has gone
}

// sentence turns a name or a message into the start of a sentence: "Needs info".
func sentence(name any) string {
	text := fmt.Sprint(name)
	if !strings.Contains(text, " ") {
		text = strings.ReplaceAll(text, "_", " ")
	}
	_, first := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:first]) + text[first:]
}

var ages = []struct {
	length time.Duration
	unit   string
}{{365 * day, "y"}, {30 * day, "mo"}, {day, "d"}, {time.Hour, "h"}, {time.Minute, "min"}}

func age(at time.Time) string {
	for _, a := range ages {
		if n := time.Since(at) / a.length; n > 0 {
			return fmt.Sprintf("%d %s ago", n, a.unit)
		}
	}
	return "just now"
}
