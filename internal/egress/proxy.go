package egress

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"strconv"
	"strings"
	"sync"
)

// The parts of SOCKS5 (RFC 1928) that Chromium uses.
const (
	socksVersion = 5
	noAuth       = 0
	cmdConnect   = 1
	typeIPv4     = 1
	typeName     = 3
	succeeded    = 0
	failed       = 1
)

// Proxy enforces a policy on one browser context. It speaks SOCKS5 and not HTTP, so it passes every byte
// unchanged: headers, encodings, streams, WebSockets and TLS are as they would be without it.
type Proxy struct {
	policy   *Policy
	network  network
	blocked  func(hostport string)
	listener net.Listener
	cancel   func()
	failures sync.Map // canonical address to the error of its latest connection
}

// Listen starts a proxy on a loopback port. It calls blocked, from any goroutine, for each connection that it refuses.
func Listen(policy *Policy, blocked func(hostport string)) (*Proxy, error) {
	return listen(policy, blocked, system)
}

func listen(policy *Policy, blocked func(hostport string), n network) (*Proxy, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("starting the browser's proxy: %w", err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	p := &Proxy{policy: policy, network: n, blocked: blocked, listener: listener, cancel: cancel}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go p.serve(ctx, client)
		}
	}()
	return p, nil
}

// URL is the proxy's address, as Chromium takes it.
func (p *Proxy) URL() string { return "socks5://" + p.listener.Addr().String() }

// Failure returns why the latest connection to the URL's address failed, or nil. The browser is told only that it did.
func (p *Proxy) Failure(rawURL string) error {
	a, _ := addressOf(rawURL)
	stored, _ := p.failures.Load(a.canonical())
	err, _ := stored.(error)
	return err
}

// Close stops the proxy and cuts its connections.
func (p *Proxy) Close() {
	p.cancel()
	_ = p.listener.Close()
}

func (p *Proxy) serve(ctx context.Context, client net.Conn) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = client.Close() })
	a, err := handshake(client)
	if err != nil {
		return
	}
	server, err := p.network.connect(ctx, p.policy, a)
	p.failures.Store(a.canonical(), err)
	if errors.Is(err, ErrBlocked) {
		p.blocked(a.String())
	}
	if err != nil {
		answer(client, failed)
		return
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	answer(client, succeeded)
	go func() {
		_, _ = io.Copy(server, client)
		_ = server.Close() // a browser never half-closes
	}()
	_, _ = io.Copy(client, server)
}

// handshake returns the address that the client asks for. Chromium sends even an IP address as a name.
func handshake(client io.ReadWriter) (address, error) {
	var err error
	read := func(n byte) []byte {
		data := make([]byte, n)
		if err == nil {
			_, err = io.ReadFull(client, data)
		}
		return data
	}
	errProtocol := errors.New("not a SOCKS5 request to connect to a name")
	if read(1)[0] != socksVersion {
		return address{}, errProtocol
	}
	read(read(1)[0]) // the ways in which it could authenticate
	if _, err := client.Write([]byte{socksVersion, noAuth}); err != nil {
		return address{}, err
	}
	if head := read(4); head[1] != cmdConnect || head[3] != typeName {
		return address{}, errProtocol
	}
	host := strings.Trim(string(read(read(1)[0])), "[]")
	port := strconv.Itoa(int(binary.BigEndian.Uint16(read(2))))
	return address{host, port}, err
}

func answer(client io.Writer, status byte) {
	_, _ = client.Write([]byte{socksVersion, status, 0, typeIPv4, 0, 0, 0, 0, 0, 0}) // a client that has gone shows in the copy
}
