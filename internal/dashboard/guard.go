package dashboard

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
)

const (
	signInPath    = "/sign-in"
	sessionCookie = "repro_session"
	sessionLength = 14 * 24 * time.Hour
	largestForm   = 16 << 10
)

var safetyHeaders = map[string]string{
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; media-src 'self'; " +
		"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types pages",
	"X-Content-Type-Options":       "nosniff",
	"Referrer-Policy":              "same-origin",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Cache-Control":                "no-store",
}

// guard checks the Host, the Origin and the sign-in of every request.
func (d *dashboard) guard(next http.Handler) http.Handler {
	origins := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range safetyHeaders {
			w.Header().Set(name, value)
		}
		switch {
		case !d.Access.knows(r.Host):
			problem(w, huma.Error403Forbidden(fmt.Sprintf("The dashboard does not answer to the name %q. Add it to REPRO_UI_HOSTS.", withoutPort(r.Host))))
		case origins.Check(r) != nil:
			problem(w, huma.Error403Forbidden("The request came from another site's page."))
		case d.admits(r):
			next.ServeHTTP(w, r)
		case r.Method == http.MethodGet && strings.Contains(r.Header.Get("Accept"), "text/html"):
			http.Redirect(w, r, signInPath+"?next="+url.QueryEscape(r.URL.RequestURI()), http.StatusSeeOther)
		default:
			w.Header().Set("WWW-Authenticate", "Bearer")
			problem(w, huma.Error401Unauthorized(`Sign in, or send REPRO_UI_TOKEN as "Authorization: Bearer TOKEN".`))
		}
	})
}

func problem(w http.ResponseWriter, err huma.StatusError) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(err.GetStatus())
	_ = json.NewEncoder(w).Encode(err) // the client has gone
}

func (d *dashboard) admits(r *http.Request) bool {
	path := r.URL.Path
	if d.Access.Token == "" || path == signInPath || assets[path] != nil {
		return true
	}
	if token, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); ok {
		return d.Access.isToken(token)
	}
	cookie, err := r.Cookie(sessionCookie)
	return err == nil && d.Access.isSession(cookie.Value) || d.Access.sealed("path "+path, r.URL.Query().Get("key"))
}

// ownPath matches an address that no browser reads as another site's.
var ownPath = regexp.MustCompile(`^/(\w[^\\\s]*|\?\S*)?$`)

func (d *dashboard) signIn(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, largestForm)
	next, tried := r.FormValue("next"), r.Method == http.MethodPost
	if !ownPath.MatchString(next) {
		next = "/"
	}
	switch {
	case d.Access.Token == "":
	case tried && d.Access.isToken(strings.TrimSpace(r.PostFormValue("token"))):
		setSession(w, r, d.Access.session(time.Now().Add(sessionLength)), int(sessionLength.Seconds()))
	case tried:
		d.render(w, http.StatusUnauthorized, page{Template: "sign-in", Title: "Sign in", Data: map[string]any{"Next": next, "Wrong": true}})
		return
	default:
		d.render(w, http.StatusOK, page{Template: "sign-in", Title: "Sign in", Data: map[string]any{"Next": next}})
		return
	}
	http.Redirect(w, r, next, http.StatusSeeOther)
}

func signOut(w http.ResponseWriter, r *http.Request) {
	setSession(w, r, "", -1)
	http.Redirect(w, r, signInPath, http.StatusSeeOther)
}

func setSession(w http.ResponseWriter, r *http.Request, value string, seconds int) {
	http.SetCookie(w, &http.Cookie{
		Name: sessionCookie, Value: value, Path: "/", MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: strings.HasPrefix(r.Header.Get("Origin"), "https://"),
	})
}
