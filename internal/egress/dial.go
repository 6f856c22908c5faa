package egress

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"time"
)

const (
	lookupLimit = 5 * time.Second
	dialLimit   = 10 * time.Second
	// headStart is how long one IP address is tried alone before the next joins in.
	headStart = 250 * time.Millisecond
)

// ErrBlocked means that the policy refused an address.
var ErrBlocked = errors.New("the address is not allowed")

// network is the outside world. Tests replace it.
type network struct {
	lookup func(ctx context.Context, network, host string) ([]netip.Addr, error)
	dial   func(ctx context.Context, network, hostport string) (net.Conn, error)
}

var system = network{lookup: net.DefaultResolver.LookupNetIP, dial: (&net.Dialer{Timeout: dialLimit}).DialContext}

func (n network) resolve(ctx context.Context, a address) ([]netip.Addr, error) {
	if ips := a.literal(); ips != nil {
		return ips, nil
	}
	ctx, cancel := context.WithTimeout(ctx, lookupLimit)
	defer cancel()
	return n.lookup(ctx, "ip", a.host)
}

// connect resolves a name once, checks the answer, and dials what it checked, so that a second answer cannot differ.
func (n network) connect(ctx context.Context, p *Policy, a address) (net.Conn, error) {
	ips, err := n.resolve(ctx, a)
	if err != nil {
		return nil, err
	}
	if !p.grants(a) {
		open := slices.DeleteFunc(slices.Clone(ips), func(ip netip.Addr) bool {
			return !public(ip) && !p.grants(address{ip.String(), a.port})
		})
		if len(open) > 0 {
			ips = open
		} else if !p.ask(a) {
			return nil, ErrBlocked
		}
	}
	return n.dialAny(ctx, ips, a.port)
}

// dialAny returns the first connection that any of the addresses gives, or else the first address's error.
func (n network) dialAny(ctx context.Context, ips []netip.Addr, port string) (net.Conn, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	won, failed := make(chan net.Conn), make(chan error, len(ips))
	var firstErr error
	for started, failures := 0, 0; failures < len(ips); {
		if started < len(ips) {
			go func(ip netip.Addr) {
				conn, err := n.dial(ctx, "tcp", net.JoinHostPort(ip.Unmap().String(), port))
				if err != nil {
					failed <- err
					return
				}
				select {
				case won <- conn:
				case <-ctx.Done():
					_ = conn.Close()
					failed <- ctx.Err()
				}
			}(ips[started])
			started++
		}
		select {
		case conn := <-won:
			return conn, nil
		case err := <-failed:
			if failures++; firstErr == nil {
				firstErr = err
			}
		case <-time.After(headStart):
		}
	}
	return nil, firstErr
}

// IsPublic reports whether an http or https URL leads to public addresses only. A name that does not resolve is not public.
func IsPublic(ctx context.Context, rawURL string) bool {
	a, ok := addressOf(rawURL)
	if !ok {
		return false
	}
	ips, err := system.resolve(ctx, a)
	return err == nil && !slices.ContainsFunc(ips, func(ip netip.Addr) bool { return !public(ip) })
}
