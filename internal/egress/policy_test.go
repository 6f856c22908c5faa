package egress

import (
	"math/rand/v2"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
)

func mustPolicy(t *testing.T, target string, allow ...string) *Policy {
	t.Helper()
	p, err := NewPolicy(target, allow)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestPublic(t *testing.T) {
	for want, list := range map[bool]string{
		true: "203.0.113.7 172.32.0.1 100.128.0.1 2001:db8::1 ::ffff:203.0.113.7 64:ff9b::203.0.113.7",
		false: "127.0.0.1 127.9.9.9 10.0.0.1 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 0.1.2.3 224.0.0.1 255.255.255.255 " +
			":: ::1 fe80::1%eth0 fd00::1 fec0::1%eth0 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1::",
	} {
		for ip := range strings.FieldsSeq(list) {
			if public(netip.MustParseAddr(ip)) != want {
				t.Errorf("public(%s) = %v", ip, !want)
			}
		}
	}
}

func TestAnIPv4AddressIsTheSameInEverySpelling(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		n := random.Uint32()
		ip := netip.AddrFrom4([4]byte{byte(n >> 24), byte(n >> 16), byte(n >> 8), byte(n)})
		mapped, translated := netip.AddrFrom16(ip.As16()), netip.MustParseAddr("64:ff9b::"+ip.String())
		if public(mapped) != public(ip) || public(translated) != public(ip) ||
			(address{host: mapped.String()}).canonical() != (address{host: ip.String()}).canonical() {
			t.Fatalf("%s differs from %s or %s", ip, mapped, translated)
		}
	}
}

func TestBadInputIsNamed(t *testing.T) {
	for _, target := range []string{"", "localhost:3000", "file:///tmp/a.html", "javascript:1", "http://", "http://a b/", "http://a:0", "http://a:99999"} {
		if _, err := NewPolicy(target, nil); err == nil || !strings.Contains(err.Error(), `"`+target+`"`) {
			t.Errorf("%q: %v", target, err)
		}
	}
	for _, entry := range []string{"", "*", "http://api.test", "api.test/v1", "api.test:", "api.test:http", ":80", "10.0.0.0/8"} {
		if _, err := NewPolicy("http://app.test", []string{entry}); err == nil || !strings.Contains(err.Error(), "--allow") {
			t.Errorf("--allow %q: %v", entry, err)
		}
	}
}

func TestMayVisit(t *testing.T) {
	p := mustPolicy(t, "http://localhost:3000/app", "API.test", "10.0.0.5:8080", "[fd00::1]")
	p.Admit("https://sso.test/login", true)
	p.Admit("https://linked.test/", false)
	p.Admit("http://10.0.0.6/", true)
	for want, list := range map[bool]string{
		true:  "http://127.0.0.1:3000/100% http://[::1]:3000 http://a.localhost:3000 https://api.test.:9 http://10.0.0.5:8080 http://[fd00::1]:1 https://sso.test/next",
		false: "http://localhost:3001 http://127.0.0.2:3000 http://10.0.0.5 http://10.0.0.6 https://linked.test http://api.test@linked.test file:///a about:blank",
	} {
		for url := range strings.FieldsSeq(list) {
			if p.MayVisit(url) != want {
				t.Errorf("MayVisit(%s) = %v", url, !want)
			}
		}
	}
	if again := mustPolicy(t, "http://app.test", p.Allowed()...); !slices.Equal(again.allowed, p.allowed) {
		t.Errorf("Allowed gave %q", p.Allowed())
	}
}

func TestIsTargetMeansTheSameOrigin(t *testing.T) {
	p := mustPolicy(t, "https://App.test/start", "api.test")
	for url, want := range map[string]bool{"https://app.test:443/x": true, "http://app.test:443/": false, "https://api.test/": false, "https://app.test.other.test/": false} {
		if p.IsTarget(url) != want {
			t.Errorf("IsTarget(%s) = %v", url, !want)
		}
	}
}

func TestAskIsCalledOnceForEachAddress(t *testing.T) {
	p := mustPolicy(t, "http://app.test")
	var asked []string
	p.Ask = func(hostport string) bool {
		asked = append(asked, hostport)
		return strings.HasSuffix(hostport, ":1")
	}
	var group sync.WaitGroup
	for range 10 {
		for url, want := range map[string]bool{"http://localhost:1": true, "http://127.0.0.1:1": true, "http://localhost:2": false} {
			group.Go(func() {
				if p.Admit(url, false) != want {
					t.Errorf("Admit(%s) = %v", url, !want)
				}
			})
		}
	}
	group.Wait()
	if len(asked) != 2 || !slices.Equal(p.Allowed(), []string{"localhost:1"}) {
		t.Errorf("asked %q, allowed %q", asked, p.Allowed())
	}
}
