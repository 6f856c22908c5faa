package main

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestStacksShowOriginalFiles(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("a map was fetched from an address that is not allowed")
	}))
	defer other.Close()
	// "AAyCI" maps the start of the script to line 42, column 5.
	mapTo := func(sources string) string {
		return `{"version": 3, "sources": [` + sources + `], "mappings": "AAyCI"}`
	}
	files := map[string]string{"/linked.map": mapTo(`"src/cart.ts"`), "/damaged.map": mapTo("")}
	for name, reference := range map[string]string{
		"linked": "linked.map", "damaged": "damaged.map", "missing": "missing.map", "elsewhere": other.URL + "/x.map",
		"inline": "data:application/json;base64," + base64.StdEncoding.EncodeToString([]byte(mapTo(`"src/price.ts"`))),
	} {
		files["/"] += fmt.Sprintf(`<script src="%s.js"></script>`, name)
		files["/"+name+".js"] = "throw new Error('boom')\n//# sourceMappingURL=" + reference
	}
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprint(w, files[r.URL.Path])
	}))
	defer app.Close()
	u.write("repro.json", `{"version": 1, "title": "boom", "url": "`+app.URL+`", "steps": []}`)
	u.expect(125, "replay", "repro.json", "--out", "out")
	u.finds(u.read("out/console.log"), "src/cart.ts:42:5", "src/price.ts:42:5", "damaged.js:1:", "missing.js:1:", "elsewhere.js:1:")
	u.finds(u.read("out/report.html"), "src/cart.ts:42:5")
}
