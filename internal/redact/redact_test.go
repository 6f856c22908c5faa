package redact_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/repro-project/repro/internal/redact"
	"github.com/repro-project/repro/script"
)

func TestEncodedSecretsAreMasked(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	alphabet := []rune(`abcXYZ019 +/&=<>"\%~*!é密`)
	for range 500 {
		var secret string
		for range 8 + random.IntN(12) {
			secret += string(alphabet[random.IntN(len(alphabet))])
		}
		r := redact.New("", secret)
		inJSON, _ := json.Marshal(secret)
		for text, want := range map[string]string{
			"«" + secret + "»": "«[redacted]»", "«" + url.QueryEscape(secret) + "»": "«[redacted]»",
			"«" + url.PathEscape(secret) + "»": "«[redacted]»", "«" + string(inJSON[1:len(inJSON)-1]) + "»": "«[redacted]»",
		} {
			if got := r.String(text); got != want {
				t.Fatalf("%q in %q: got %q", secret, text, got)
			}
		}
		basic := base64.StdEncoding.EncodeToString([]byte("user:"[random.IntN(4):] + secret + "tail"))
		if got := r.String(basic); !strings.Contains(got, redact.Mask) {
			t.Fatalf("%q in %q: got %q", secret, basic, got)
		}
	}
}

func TestOverlapsLeaveNothing(t *testing.T) {
	r := redact.New("hunter", "hunter2-extra", "red")
	if got := r.String(r.String("a hunter2-extra b")); got != "a [redacted] b" {
		t.Errorf("got %q", got)
	}
}

func TestLearn(t *testing.T) {
	const jwt = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjMifQ.c2lnbmF0dXJl"
	r := redact.New()
	r.Learn(script.Timeline{
		Exchanges: []script.Exchange{{
			URL:            "http://app.test/cb?code=grant5f3a91&q=blue1234shoes",
			RequestHeaders: map[string]string{"Cookie": "theme=dark; sid=s%3Aabc123def; tz=Europe%2FAmsterdam", "Authorization": "Bearer b3arer-9911x"},
			RequestBody:    "name=Ada1815x&csrf_token=form77token",
			ResponseHeaders: map[string]string{
				"Set-Cookie": "lang=en-US; Path=/\nlogin=QwErTyUiOpAsDfGhJk; HttpOnly", "X-Auth-Token": "head3r-t0ken", "ETag": "etag12345678",
				"Location": "/home#access_token=frag9ment00", "Access-Control-Allow-Headers": "x-b3-traceid",
			},
			ResponseBody: `{"token_type": "Bearer2000", "user": {"author": "writer2024", "apiKey": "k3y-0001-aaaa"}, "tokens": ["list1item9"],
				"password": "Password is required", "session": "2030-01-31T12:00:00Z", "blob": "` + jwt + `", "cut": "of`,
		}},
	})
	for _, secret := range []string{
		"grant5f3a91", "s%3Aabc123def", "s:abc123def", "b3arer-9911x", "form77token", "QwErTyUiOpAsDfGhJk", "head3r-t0ken",
		"frag9ment00", "k3y-0001-aaaa", "list1item9", jwt,
	} {
		if got := r.String(secret); got != redact.Mask {
			t.Errorf("%s became %s", secret, got)
		}
	}
	const ordinary = "dark en-US Europe/Amsterdam Bearer Bearer2000 blue1234shoes Ada1815x etag12345678 x-b3-traceid writer2024 " +
		"Password is required 2030-01-31T12:00:00Z"
	if got := r.String(ordinary); got != ordinary {
		t.Errorf("got %s", got)
	}
}

func TestCopyKeepsVocabularyAndTheOriginal(t *testing.T) {
	original := &script.Result{Verdict: script.Reproduced, Notes: []string{"reproduced"}, Finding: &script.Finding{Observed: "it reproduced"}}
	got := redact.Copy(redact.New("reproduced"), original)
	if got.Verdict != script.Reproduced || got.Notes[0] != redact.Mask || got.Finding.Observed != "it "+redact.Mask {
		t.Errorf("got %+v", got)
	}
	if original.Notes[0] != "reproduced" || original.Finding.Observed != "it reproduced" {
		t.Errorf("the original changed: %+v", original)
	}
}

func TestAScriptSurvivesAnOrdinaryPassword(t *testing.T) {
	got := redact.New("password", "ada@example.test").Script(&script.Script{Steps: []script.Step{{
		Secret: script.SecretPassword, Source: "enter password", Value: "ada@example.test",
		Target: &script.Locator{CSS: "input[type=password]"},
	}}}).Steps[0]
	if got.Secret != script.SecretPassword || got.Target.CSS != "input[type=password]" || got.Source != "enter "+redact.Mask || got.Value != redact.Mask {
		t.Errorf("got %+v", got)
	}
}

func TestConcurrentUse(t *testing.T) {
	r := redact.New()
	var group sync.WaitGroup
	for i := range 20 {
		group.Go(func() {
			token := fmt.Sprintf("token%04dvalue", i)
			r.Learn(script.Timeline{Exchanges: []script.Exchange{{URL: "http://app.test/?token=" + token}}})
			if got := r.String(token); got != redact.Mask {
				t.Errorf("got %s", got)
			}
		})
	}
	group.Wait()
}
