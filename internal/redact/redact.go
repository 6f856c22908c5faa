// Package redact keeps secrets out of text: those that the user gave, and those that a server issued during a run.
package redact

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"html"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Mask stands where a secret was. It needs no escaping in JSON, HTML or a string literal.
const Mask = "[redacted]"

// minEncoded is the shortest base64 text that is masked. A shorter one would turn up by chance.
const minEncoded = 8

// Redactor masks the secrets that it knows. It is safe for concurrent use, and a nil one masks nothing.
type Redactor struct {
	mu       sync.Mutex
	forms    map[string]bool
	replacer *strings.Replacer // nil until it is next needed
}

// New returns a Redactor that knows these secrets, however short or ordinary they are. Empty ones are ignored.
func New(secrets ...string) *Redactor {
	r := &Redactor{forms: map[string]bool{}}
	r.add(secrets)
	return r
}

// String masks every known secret in s: as it is, and URL-, JSON-, HTML- or base64-encoded.
func (r *Redactor) String(s string) string {
	if r == nil {
		return s
	}
	r.mu.Lock()
	if r.replacer == nil {
		// The longest comes first, so that a secret that starts with another leaves no tail.
		longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
		pairs := []string{Mask, Mask}
		for _, form := range slices.SortedFunc(maps.Keys(r.forms), longestFirst) {
			pairs = append(pairs, form, Mask)
		}
		r.replacer = strings.NewReplacer(pairs...)
	}
	replacer := r.replacer
	r.mu.Unlock()
	return replacer.Replace(s)
}

func (r *Redactor) add(secrets []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, secret := range secrets {
		if secret == "" || r.forms[secret] {
			continue
		}
		for _, form := range encodings(secret) {
			r.forms[form] = true
		}
		r.replacer = nil
	}
}

var (
	// asJavaScript turns Go's query escaping into encodeURIComponent's, and asForm into a browser's form encoding.
	asJavaScript = strings.NewReplacer("+", "%20", "%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*")
	asForm       = strings.NewReplacer("%2A", "*", "~", "%7E")
	// asStringify turns Go's JSON escaping into JSON.stringify's.
	asStringify = strings.NewReplacer(`\u003c`, "<", `\u003e`, ">", `\u0026`, "&")
)

func encodings(secret string) []string {
	unquote := func(quoted string) string { return quoted[1 : len(quoted)-1] }
	quoted, _ := json.Marshal(secret) // a string always marshals
	inJSON, inQuery := unquote(string(quoted)), url.QueryEscape(secret)
	forms := []string{
		secret, html.EscapeString(secret), unquote(strconv.Quote(secret)),
		inQuery, asJavaScript.Replace(inQuery), asForm.Replace(inQuery), url.PathEscape(secret),
		inJSON, asStringify.Replace(inJSON), strings.ReplaceAll(inJSON, "/", `\/`),
	}
	for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		encoded := []string{encoding.EncodeToString([]byte(secret))}
		// Inside a longer text, such as "user:password", a secret starts at one of three offsets in a group,
		// and only the characters that share no bits with its neighbours are fixed.
		for offset := range 3 {
			whole := encoding.EncodeToString(append(make([]byte, offset), secret...))
			from, to := (offset*8+5)/6, (offset+len(secret))*8/6
			encoded = append(encoded, whole[min(from, to):to])
		}
		forms = append(forms, slices.DeleteFunc(encoded, func(form string) bool { return len(form) < minEncoded })...)
	}
	return forms
}
