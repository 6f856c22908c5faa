package githubtest

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/repro-project/repro/internal/must"
)

const (
	// AppUser writes the App's comments.
	AppUser           = "repro-app[bot]"
	installationToken = "ghs_installation"
)

type app struct {
	key *rsa.PrivateKey
	// log is what the App's webhook was sent, oldest first. An entry's ID is its index.
	log []object
}

// App registers a GitHub App, and returns its ID and its private key.
func (s *Server) App() (id int64, key []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.app.key = must.Get(rsa.GenerateKey(rand.Reader, 2048))
	return 1, pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(s.app.key)})
}

// Sent notes in the App's log that a delivery was just sent, and the status of the answer.
func (s *Server) Sent(d Delivery, status int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var payload struct{ Action string }
	_ = json.Unmarshal(d.Payload, &payload)
	s.app.log = append(s.app.log, object{
		"id": len(s.app.log), "guid": d.ID, "event": d.Event, "action": payload.Action, "status_code": status, "delivered_at": time.Now(),
		"request": object{"payload": json.RawMessage(d.Payload)},
	})
}

// authenticate returns who is asking, or nothing. The App's own routes take its signed token, and no other route does.
func (s *Server) authenticate(route string, r *http.Request) string {
	_, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if s.appRoutes()[route] == nil {
		return map[string]string{Token: Self, WorkflowToken: "github-actions[bot]", installationToken: AppUser}[token]
	}
	dot := strings.LastIndex(token, ".")
	signature, _ := base64.RawURLEncoding.DecodeString(token[dot+1:])
	digest := sha256.Sum256([]byte(token[:max(dot, 0)]))
	if s.app.key == nil || rsa.VerifyPKCS1v15(&s.app.key.PublicKey, crypto.SHA256, digest[:], signature) != nil {
		return ""
	}
	return AppUser
}

func (s *Server) appRoutes() routes {
	return routes{
		"GET /app":                               func(request) (int, any) { return http.StatusOK, object{"slug": strings.TrimSuffix(AppUser, "[bot]")} },
		"GET /repos/{owner}/{repo}/installation": func(request) (int, any) { return http.StatusOK, object{"id": 2} },
		"POST /app/installations/{installation_id}/access_tokens": func(request) (int, any) {
			return http.StatusCreated, object{"token": installationToken, "expires_at": time.Now().Add(time.Hour)}
		},
		// A page holds one entry, so that a few deliveries exercise the cursor.
		"GET /app/hook/deliveries": func(r request) (int, any) {
			skipped, _ := strconv.Atoi(strings.TrimPrefix(r.URL.Query().Get("cursor"), "v1_"))
			left := s.app.log[:len(s.app.log)-skipped]
			if len(left) > 1 {
				r.header.Set("Link", fmt.Sprintf(`<%s?cursor=v1_%d>; rel="next"`, r.URL.Path, skipped+1))
			}
			return http.StatusOK, append([]object{}, left[max(len(left)-1, 0):]...)
		},
		"GET /app/hook/deliveries/{delivery_id}": func(r request) (int, any) {
			return http.StatusOK, s.app.log[must.Get(strconv.Atoi(r.PathValue("delivery_id")))]
		},
	}
}
