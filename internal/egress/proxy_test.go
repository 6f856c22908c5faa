package egress

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"testing"
)

var errNoSuchHost = errors.New("no such host")

// pretend is a network that never leaves the test. Every connection goes to its server.
func pretend(server *httptest.Server, dialled chan<- string) network {
	names := map[string][]string{
		"app.test": {"10.0.0.1"}, "cdn.test": {"203.0.113.7"}, "inside.test": {"10.0.0.2"},
		"mixed.test": {"10.0.0.2", "203.0.113.8"}, "alias.test": {"10.0.0.3"}, "dual.test": {"2001:db8::1", "203.0.113.9"},
	}
	return network{
		lookup: func(_ context.Context, _, host string) (ips []netip.Addr, err error) {
			for _, ip := range names[host] {
				ips = append(ips, netip.MustParseAddr(ip))
			}
			if ips == nil {
				err = errNoSuchHost
			}
			return ips, err
		},
		dial: func(ctx context.Context, _, hostport string) (net.Conn, error) {
			if hostport == "[2001:db8::1]:80" { // a route that swallows packets
				<-ctx.Done()
				return nil, ctx.Err()
			}
			dialled <- hostport
			return net.Dial("tcp", server.Listener.Addr().String())
		},
	}
}

func TestProxyDialsOnlyWhatItChecked(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	outcome := make(chan string, 10)
	proxy, err := listen(mustPolicy(t, "http://app.test", "10.0.0.3"), func(hostport string) { outcome <- "blocked " + hostport }, pretend(server, outcome))
	if err != nil {
		t.Fatal(err)
	}
	defer proxy.Close()
	via, _ := url.Parse(proxy.URL())
	client := http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(via)}}

	for host, want := range map[string]string{
		"app.test": "10.0.0.1:80", "app.test:81": "blocked app.test:81", "cdn.test": "203.0.113.7:80", "inside.test": "blocked inside.test:80",
		"mixed.test": "203.0.113.8:80", "alias.test": "10.0.0.3:80", "dual.test": "203.0.113.9:80", "a.localhost": "blocked a.localhost:80", "nowhere.test": "",
	} {
		response, err := client.Get("http://" + host)
		if err == nil {
			_ = response.Body.Close()
		}
		got := ""
		if len(outcome) > 0 {
			got = <-outcome
		}
		if got != want || (err == nil) != (proxy.Failure("http://"+host) == nil) {
			t.Errorf("%s: %q and %v, want %q", host, got, err, want)
		}
	}
	if err := proxy.Failure("http://nowhere.test/page"); !errors.Is(err, errNoSuchHost) {
		t.Errorf("the cause is %v", err)
	}
}

func TestHandshakeRefusesEveryTruncation(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 50 {
		host := bytes.Repeat([]byte("a"), 1+random.IntN(255))
		request := append(append([]byte{5, 1, 0, 5, 1, 0, 3, byte(len(host))}, host...), 1, 187)
		for n := range len(request) + 1 {
			a, err := handshake(struct {
				io.Reader
				io.Writer
			}{bytes.NewReader(request[:n]), io.Discard})
			if whole := n == len(request); (err == nil) != whole || whole && a != (address{string(host), "443"}) {
				t.Fatalf("%d of %d bytes gave %v, %v", n, len(request), a, err)
			}
		}
	}
}
