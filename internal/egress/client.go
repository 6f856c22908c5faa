package egress

import (
	"context"
	"net"
)

// DialContext connects as the proxy would for a page, for requests that repro makes itself. It fits http.Transport.
func (p *Policy) DialContext(ctx context.Context, _, hostport string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(hostport)
	if err != nil {
		return nil, err
	}
	return system.connect(ctx, p, address{host, port})
}
