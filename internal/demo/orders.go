package demo

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"slices"
	"sync"
	"time"
)

const (
	customerEmail    = "sam@example.com"
	customerPassword = "flat-white"
	sessionCookie    = "shop_session"
	firstOrder       = 1041
	// paymentTime is the window in which a second click can land.
	paymentTime = 400 * time.Millisecond
	largestBody = 1 << 16
)

type order struct {
	Number int    `json:"number"`
	Items  string `json:"items"`
	Cents  int    `json:"cents"`
}

// orderBook keeps the orders of each session.
type orderBook struct {
	mu     sync.Mutex
	orders map[string][]order
}

func newOrderBook() *orderBook { return &orderBook{orders: map[string][]order{}} }

func (b *orderBook) route(mux *http.ServeMux) {
	mux.HandleFunc("POST /api/login", b.logIn)
	mux.HandleFunc("GET /api/account", b.account)
	mux.HandleFunc("POST /api/orders", b.place)
}

func (b *orderBook) logIn(w http.ResponseWriter, r *http.Request) {
	var given struct{ Email, Password string }
	if decode(w, r, &given) != nil || given.Email != customerEmail || given.Password != customerPassword {
		reply(w, http.StatusUnauthorized, map[string]string{"error": "That email and password do not match."})
		return
	}
	session := rand.Text()
	b.mu.Lock()
	b.orders[session] = []order{}
	b.mu.Unlock()
	http.SetCookie(w, &http.Cookie{Name: sessionCookie, Value: session, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
	reply(w, http.StatusOK, map[string]string{"email": customerEmail})
}

// session returns an empty id for a visitor who has not signed in.
func (b *orderBook) session(r *http.Request) (id string, orders []order) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if cookie, err := r.Cookie(sessionCookie); err == nil && b.orders[cookie.Value] != nil {
		return cookie.Value, slices.Clone(b.orders[cookie.Value])
	}
	return "", []order{}
}

func (b *orderBook) account(w http.ResponseWriter, r *http.Request) {
	id, orders := b.session(r)
	reply(w, http.StatusOK, map[string]any{"signedIn": id != "", "orders": orders})
}

func (b *orderBook) place(w http.ResponseWriter, r *http.Request) {
	var placed order
	id, _ := b.session(r)
	if id == "" || decode(w, r, &placed) != nil {
		reply(w, http.StatusBadRequest, map[string]string{"error": "The order could not be placed."})
		return
	}
	time.Sleep(paymentTime)
	b.mu.Lock()
	placed.Number = firstOrder + len(b.orders[id])
	b.orders[id] = append(b.orders[id], placed)
	b.mu.Unlock()
	reply(w, http.StatusCreated, placed)
}

func decode(w http.ResponseWriter, r *http.Request, value any) error {
	return json.NewDecoder(http.MaxBytesReader(w, r.Body, largestBody)).Decode(value)
}

func reply(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // the browser may have gone
}
