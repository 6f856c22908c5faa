// Package demo is a small shop with a few bugs, and a report of each. Nothing else in repro knows about either.
package demo

import (
	"embed"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"strings"
	"time"
)

//go:embed shop reports
var files embed.FS

// Bug is one of the shop's bugs, as a customer would report it.
type Bug struct{ Name, Report string }

// Title is the report's first line.
func (b Bug) Title() string {
	line, _, _ := strings.Cut(b.Report, "\n")
	return strings.TrimLeft(line, "# ")
}

// Bugs lists the shop's bugs.
func Bugs() []Bug {
	var bugs []Bug
	for _, name := range []string{"double-order", "total", "coupon", "wishlist", "search"} {
		report, _ := files.ReadFile("reports/" + name + ".md")
		bugs = append(bugs, Bug{Name: name, Report: string(report)})
	}
	return bugs
}

// Shop is the running shop.
type Shop struct {
	URL    string
	server *http.Server
}

// Serve starts the shop on a loopback port, or on a free one for port 0. Each browser context has its own
// cart and orders, so a fresh one needs no reset.
func Serve(port int, fixed bool) (*Shop, error) {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return nil, fmt.Errorf("serving the shop: %w", err)
	}
	static, _ := fs.Sub(files, "shop") // fails only on a malformed name
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(static))
	mux.HandleFunc("GET /api/release", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, map[string]bool{"fixed": fixed})
	})
	newOrderBook().route(mux)

	shop := &Shop{URL: "http://" + listener.Addr().String() + "/", server: &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}}
	go func() { _ = shop.server.Serve(listener) }() // returns on Close
	return shop, nil
}

// Close stops the shop.
func (s *Shop) Close() { _ = s.server.Close() }
