package egress

import (
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

const localhost = "localhost"

var (
	loopbacks = []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}

	defaultPorts = map[string]string{"http": "80", "https": "443"}

	// reserved are the ranges that netip counts as global although they lead to no public host.
	reserved = prefixes("0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4",
		"::/96", "64:ff9b:1::/48", "2001::/32", "2002::/16", "fec0::/10")

	// nat64 addresses stand for the IPv4 address in their last four bytes.
	nat64 = netip.MustParsePrefix("64:ff9b::/96")
)

func prefixes(texts ...string) []netip.Prefix {
	list := make([]netip.Prefix, len(texts))
	for i, text := range texts {
		list[i] = netip.MustParsePrefix(text)
	}
	return list
}

func public(ip netip.Addr) bool {
	ip = ip.Unmap().WithZone("")
	if nat64.Contains(ip) {
		ip = netip.AddrFrom4([4]byte(ip.AsSlice()[12:]))
	}
	return ip.IsGlobalUnicast() && !ip.IsPrivate() &&
		!slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(ip) })
}

// address is a host and a port. In the allow list, an empty port stands for every port.
type address struct{ host, port string }

func (a address) String() string { return net.JoinHostPort(a.host, a.port) }

// canonical gives the spellings of one address the same value.
func (a address) canonical() address {
	a.host = strings.TrimSuffix(strings.ToLower(a.host), ".")
	ip, err := netip.ParseAddr(a.host)
	switch {
	case strings.HasSuffix(a.host, "."+localhost), slices.Contains(loopbacks, ip.Unmap()):
		a.host = localhost
	case err == nil:
		a.host = ip.Unmap().String()
	}
	return a
}

// literal returns the IP addresses of a host that needs no look-up, or nil.
func (a address) literal() []netip.Addr {
	if ip, err := netip.ParseAddr(a.host); err == nil {
		return []netip.Addr{ip}
	}
	if a.canonical().host == localhost {
		return loopbacks
	}
	return nil
}

// addressOf returns where an http or https URL leads.
func addressOf(rawURL string) (address, bool) {
	// Browsers allow more in a path than net/url does.
	scheme, rest, _ := strings.Cut(rawURL, "://")
	if end := strings.IndexAny(rest, `/?#\`); end >= 0 {
		rest = rest[:end]
	}
	u, err := url.Parse(scheme + "://" + rest)
	if err != nil || defaultPorts[u.Scheme] == "" || u.Hostname() == "" {
		return address{}, false
	}
	if u.Port() == "" {
		return address{u.Hostname(), defaultPorts[u.Scheme]}, true
	}
	return address{u.Hostname(), u.Port()}, true
}

// HostPort returns the HOST:PORT that an http or https URL leads to, and "" for any other URL.
func HostPort(rawURL string) string {
	if a, ok := addressOf(rawURL); ok {
		return a.String()
	}
	return ""
}
