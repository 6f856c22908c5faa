package redact

import (
	"encoding/json"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"github.com/repro-project/repro/script"
)

// A value that is learnt is masked wherever it turns up, so it must not look like a word, a number or a setting.
const (
	minToken       = 8  // with a digit and a letter
	minLetterToken = 16 // of letters alone, or of digits alone
)

var (
	// credentialName matches the names of headers, parameters and fields that hold credentials.
	credentialName = regexp.MustCompile(`(?i)token|secret|passw(or)?d|passphrase|credential|authoriz|authenticat|` +
		`(api|access|private|session)[-_]?key|session[-_]?id|csrf|xsrf|jwt|signature|cookie|` +
		`(^|[-_.])(auth|pwd|pass|sid|sig|session|bearer|otp)$`)
	// grantName matches the names that hold credentials only in a URL, where sign-on flows put them.
	grantName = regexp.MustCompile(`(?i)^(code|ticket|key)$`)
	// aboutName matches the names of things that only describe a credential: token_type, authorization_endpoint.
	aboutName = regexp.MustCompile(`(?i)(type|url|uri|endpoint|name|label|hint|message|error|count|time|date|[-_]at|[-_]in)$|expir|^access-control-|^www-`)
	webToken  = regexp.MustCompile(`eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`)
	// ordinary matches what is long but no secret: words joined by punctuation, dates, addresses.
	ordinary = regexp.MustCompile(`^(\p{L}{1,14}([-_./ ,]+\p{L}{1,14})*|\d{4}-\d\d-\d\d[T \d:.Z+-]*|https?://.*|[^@\s]+@[^@\s]+\.\pL+)$`)
)

// Sensitive reports whether a header or parameter of this name holds a credential, whatever its value looks like.
func Sensitive(name string) bool {
	return credentialName.MatchString(name) && !aboutName.MatchString(name)
}

// Learn adds the credentials that a run's requests and responses carry: cookies, authorization headers,
// and tokens in headers, URLs and JSON or form bodies. Values that are short or ordinary are left alone.
func (r *Redactor) Learn(timeline script.Timeline) {
	if r == nil {
		return
	}
	var found tokens
	for _, exchange := range timeline.Exchanges {
		found.inURL(exchange.URL)
		found.inHeaders(exchange.RequestHeaders)
		found.inHeaders(exchange.ResponseHeaders)
		found.inBody(exchange.RequestBody)
		found.inBody(exchange.ResponseBody)
	}
	for _, event := range timeline.Events {
		if event.Kind == script.Navigated || event.Kind == script.Opened {
			found.inURL(event.Text)
		}
		found = append(found, webToken.FindAllString(event.Text, -1)...)
	}
	r.add(found)
}

type tokens []string

func (t *tokens) consider(value string) {
	value = strings.Trim(value, `" `)
	mixed := strings.ContainsFunc(value, unicode.IsDigit) && strings.ContainsFunc(value, unicode.IsLetter)
	if (len(value) >= minLetterToken || mixed && len(value) >= minToken) && !ordinary.MatchString(value) {
		*t = append(*t, value)
	}
}

// considerCredential takes a value that may start with a scheme: "Bearer abc".
func (t *tokens) considerCredential(value string) {
	if words := strings.Fields(value); len(words) == 1 || len(words) == 2 {
		t.consider(words[len(words)-1])
	}
}

func (t *tokens) inHeaders(headers map[string]string) {
	for name, values := range headers {
		// Chromium joins a repeated header with newlines.
		for value := range strings.SplitSeq(values, "\n") {
			switch name = strings.ToLower(name); {
			case name == "cookie":
				for cookie := range strings.SplitSeq(value, ";") {
					t.inCookie(cookie)
				}
			case name == "set-cookie":
				cookie, _, _ := strings.Cut(value, ";")
				t.inCookie(cookie)
			case name == "location" || name == "referer":
				t.inURL(value)
			case Sensitive(name):
				t.considerCredential(value)
			}
		}
	}
}

func (t *tokens) inCookie(cookie string) {
	_, value, _ := strings.Cut(cookie, "=")
	if decoded, err := url.PathUnescape(value); err == nil && decoded != value {
		if ordinary.MatchString(decoded) {
			return
		}
		t.consider(decoded)
	}
	t.consider(value)
}

func (t *tokens) inURL(address string) {
	*t = append(*t, webToken.FindAllString(address, -1)...)
	parts := strings.FieldsFunc(address, func(r rune) bool { return r == '?' || r == '#' })
	for _, part := range parts[min(1, len(parts)):] {
		t.inForm(part, func(name string) bool { return Sensitive(name) || grantName.MatchString(name) })
	}
}

func (t *tokens) inForm(form string, holdsCredential func(name string) bool) {
	fields, _ := url.ParseQuery(form) // the fields that do parse are still returned
	for name, values := range fields {
		if holdsCredential(name) {
			for _, value := range values {
				t.considerCredential(value)
			}
		}
	}
}

// inBody reads JSON as a stream of tokens, so that a body that was cut at the recorder's limit still counts.
func (t *tokens) inBody(body string) {
	*t = append(*t, webToken.FindAllString(body, -1)...)
	body = strings.TrimSpace(body)
	if !strings.HasPrefix(body, "{") && !strings.HasPrefix(body, "[") {
		t.inForm(body, Sensitive)
		return
	}
	decoder := json.NewDecoder(strings.NewReader(body))
	for name := ""; ; {
		token, err := decoder.Token()
		if err != nil {
			return
		}
		text, isText := token.(string)
		switch {
		case isText && strings.HasPrefix(strings.TrimSpace(body[decoder.InputOffset():]), ":"):
			name = text
		case isText && Sensitive(name):
			t.considerCredential(text)
		case isText && strings.Contains(text, "://"):
			t.inURL(text)
		}
	}
}
