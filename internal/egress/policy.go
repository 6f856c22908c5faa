// Package egress decides which addresses a page may reach, and enforces that with a proxy.
package egress

import (
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

var hostName = regexp.MustCompile(`^[A-Za-z0-9_][A-Za-z0-9_.-]*$`)

// Policy lets pages reach the target, the allowed addresses and public addresses. It is safe for concurrent use.
type Policy struct {
	// Ask, if set, decides about an address that would be refused. It is called once for each address,
	// one call at a time. Set it before the policy is used.
	Ask func(hostport string) bool

	scheme string
	target address

	asking sync.Mutex
	asked  map[address]bool

	mu       sync.Mutex
	allowed  []address
	followed map[address]bool
}

// NewPolicy makes the policy for a target URL. Each entry of allow is HOST:PORT, or HOST for all of its ports.
func NewPolicy(target string, allow []string) (*Policy, error) {
	scheme, _, found := strings.Cut(strings.ToLower(target), "://")
	if !found || defaultPorts[scheme] == "" {
		return nil, fmt.Errorf("the URL %q must start with http:// or https://", target)
	}
	if _, err := url.Parse(target); err != nil {
		return nil, fmt.Errorf("the URL is not valid: %w", err)
	}
	a, ok := addressOf(target)
	if !ok || !valid(a) {
		return nil, fmt.Errorf("the URL %q needs an ASCII host name or an IP address, and a port from 1 to 65535 if it has one", target)
	}
	p := &Policy{scheme: scheme, target: a, asked: map[address]bool{}, followed: map[address]bool{}}
	for _, entry := range allow {
		a := address{host: strings.TrimSuffix(strings.TrimPrefix(entry, "["), "]")}
		if host, port, err := net.SplitHostPort(entry); err == nil && port != "" {
			a = address{host, port}
		}
		if !valid(a) {
			return nil, fmt.Errorf("--allow %q is not HOST or HOST:PORT, such as localhost:8080", entry)
		}
		p.allowed = append(p.allowed, a.canonical())
	}
	return p, nil
}

func valid(a address) bool {
	_, notIP := netip.ParseAddr(a.host)
	port, err := strconv.ParseUint(a.port, 10, 16)
	return (notIP == nil || hostName.MatchString(a.host)) && (a.port == "" || err == nil && port > 0)
}

// Allowed lists, in the form that NewPolicy takes, the addresses that were allowed at the start or by Ask.
func (p *Policy) Allowed() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	var list []string
	for _, a := range p.allowed {
		list = append(list, strings.TrimSuffix(a.String(), ":"))
	}
	return list
}

// IsTarget reports whether the URL has the target's origin.
func (p *Policy) IsTarget(rawURL string) bool {
	a, ok := addressOf(rawURL)
	return ok && strings.HasPrefix(strings.ToLower(rawURL), p.scheme+":") &&
		strings.EqualFold(a.host, p.target.host) && a.port == p.target.port
}

// MayVisit reports whether a window may show the URL: it is at the target, at an allowed address,
// or at a public host that the target's redirects led to. It never asks.
func (p *Policy) MayVisit(rawURL string) bool {
	a, ok := addressOf(rawURL)
	if !ok {
		return false
	}
	p.mu.Lock()
	followed := p.followed[a.canonical()]
	p.mu.Unlock()
	return followed || p.grants(a)
}

// Admit decides on a window's navigation, asking if need be. With redirect, the app itself sent the window there,
// which is enough for a public host. Whether a name is public shows only when the proxy resolves it.
func (p *Policy) Admit(rawURL string, redirect bool) bool {
	a, ok := addressOf(rawURL)
	if ips := a.literal(); ok && redirect && (ips == nil || public(ips[0])) {
		p.mu.Lock()
		p.followed[a.canonical()] = true
		p.mu.Unlock()
	}
	return ok && (p.MayVisit(rawURL) || p.ask(a))
}

// grants reports whether the user has named the address.
func (p *Policy) grants(a address) bool {
	a = a.canonical()
	p.mu.Lock()
	defer p.mu.Unlock()
	return a == p.target.canonical() || slices.Contains(p.allowed, a) || slices.Contains(p.allowed, address{host: a.host})
}

func (p *Policy) ask(a address) bool {
	if p.Ask == nil || !valid(a) {
		return false
	}
	p.asking.Lock()
	defer p.asking.Unlock()
	if key := a.canonical(); !p.asked[key] {
		p.asked[key] = true
		if p.Ask(a.String()) {
			p.mu.Lock()
			p.allowed = append(p.allowed, key)
			p.mu.Unlock()
		}
	}
	return p.grants(a)
}
