package dashboard

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// DefaultAddress is where the dashboard listens unless told otherwise.
const DefaultAddress = "127.0.0.1:7377"

const (
	shortestToken = 16
	portsToTry    = 50
)

// Access says who may use the dashboard. The zero value admits whoever reaches it on loopback.
type Access struct {
	// Token, if set, is needed to sign in, and is the API's bearer token.
	Token string
	// Hosts are the names by which it is reached, besides localhost and IP addresses.
	Hosts []string
}

// AccessFromEnvironment reads REPRO_UI_TOKEN and REPRO_UI_HOSTS.
func AccessFromEnvironment() Access {
	hosts := strings.Fields(strings.ReplaceAll(strings.ToLower(os.Getenv("REPRO_UI_HOSTS")), ",", " "))
	for i, host := range hosts {
		hosts[i] = withoutPort(host)
	}
	return Access{Token: strings.TrimSpace(os.Getenv("REPRO_UI_TOKEN")), Hosts: hosts}
}

// Exposed reports whether others could reach a dashboard at that address, which then needs a Token.
func (a Access) Exposed(address string) bool {
	resolved, err := net.ResolveTCPAddr("tcp", cmp.Or(address, DefaultAddress))
	return len(a.Hosts) > 0 || err == nil && !resolved.IP.IsLoopback()
}

// Listen opens the address, and refuses one that others could reach with no sign-in.
// An empty address means DefaultAddress, or the next port that is free.
func (a Access) Listen(address string) (net.Listener, error) {
	const remedy = `set REPRO_UI_TOKEN to a secret of %d characters or more, as "openssl rand -hex 16" prints`
	switch {
	case a.Token != "" && len(a.Token) < shortestToken:
		return nil, fmt.Errorf("the dashboard's token is too short: "+remedy, shortestToken)
	case a.Token == "" && a.Exposed(address):
		return nil, fmt.Errorf("beyond loopback, or with REPRO_UI_HOSTS, the dashboard needs sign-in: "+remedy, shortestToken)
	case address == "":
		return listenFrom(netip.MustParseAddrPort(DefaultAddress))
	}
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("the dashboard's address must look like %s: %w", DefaultAddress, err)
	}
	return net.Listen("tcp", resolved.String())
}

func listenFrom(first netip.AddrPort) (listener net.Listener, err error) {
	for n := range uint16(portsToTry) {
		if listener, err = net.Listen("tcp", netip.AddrPortFrom(first.Addr(), first.Port()+n).String()); err == nil {
			break
		}
	}
	return listener, err
}

func withoutPort(host string) string {
	if name, _, err := net.SplitHostPort(host); err == nil {
		return name
	}
	return strings.Trim(host, "[]")
}

// knows reports whether a Host header names the dashboard. Any other name may be a stranger's, pointed at this address.
func (a Access) knows(host string) bool {
	name := strings.ToLower(withoutPort(host))
	if ip, err := netip.ParseAddr(name); err == nil {
		return ip.IsLoopback() || a.Token != ""
	}
	return name == "localhost" || slices.Contains(a.Hosts, name)
}

// seal returns what only a holder of the token can make of a text.
func (a Access) seal(text string) string {
	mac := hmac.New(sha256.New, []byte(a.Token))
	mac.Write([]byte(text))
	return hex.EncodeToString(mac.Sum(nil)[:16])
}

func (a Access) sealed(text, seal string) bool { return hmac.Equal([]byte(a.seal(text)), []byte(seal)) }

func (a Access) isToken(given string) bool { return a.sealed("token "+given, a.seal("token "+a.Token)) }

// session returns a cookie's value that is good until then.
func (a Access) session(until time.Time) string {
	expiry := strconv.FormatInt(until.Unix(), 10)
	return expiry + "." + a.seal("session "+expiry)
}

func (a Access) isSession(value string) bool {
	expiry, seal, _ := strings.Cut(value, ".")
	until, _ := strconv.ParseInt(expiry, 10, 64)
	return time.Now().Unix() < until && a.sealed("session "+expiry, seal)
}

// shareable returns a badge's path with the key that opens it, and nothing else, without sign-in.
func (a Access) shareable(path string) string {
	if a.Token == "" {
		return path
	}
	return path + "?key=" + a.seal("path "+path)
}

// URL returns the address to open for a listener.
func URL(listener net.Listener) string {
	address, err := netip.ParseAddrPort(listener.Addr().String())
	if err == nil && address.Addr().IsUnspecified() {
		return fmt.Sprint("http://localhost:", address.Port())
	}
	return "http://" + listener.Addr().String()
}
