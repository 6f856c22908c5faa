package notify

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"
)

func TestEachChatGetsItsFormat(t *testing.T) {
	const text = `R&D ‹!channel› @` + "\u200b" + `all`
	for kind, want := range map[string]string{
		"slack":    `map[mrkdwn:false text:` + strings.Replace(text, "&", "&amp;", 1) + `]`,
		"feishu":   `map[content:map[text:` + text + `] msg_type:text]`,
		"dingtalk": `map[msgtype:text text:map[content:` + text + `]]`,
		"wecom":    `map[msgtype:text text:map[content:` + text + `]]`,
	} {
		chat := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			var body any
			if err := json.NewDecoder(r.Body).Decode(&body); err != nil || fmt.Sprint(body) != want || r.URL.RawQuery != "key=k" {
				t.Errorf("%s got %v at %s", kind, body, r.URL)
			}
			_, _ = io.WriteString(w, "ok")
		}))
		if err := (Channel{Kind: kind, URL: chat.URL + "?key=k"}).Send(t.Context(), "R&D <!channel> @all"); err != nil {
			t.Error(err)
		}
		chat.Close()
	}
}

// The signatures come from `openssl dgst -sha256 -hmac KEY -binary | base64`.
func TestSignatures(t *testing.T) {
	now, query := time.Unix(1700000000, 0), url.Values{}
	if body := formats["feishu"]("", "s", now, query); body["timestamp"] != "1700000000" || body["sign"] != "+z1fiKH1w9xoRwSUZju5W5ZBj/d5cwS4H+5mTClDOl4=" {
		t.Errorf("feishu: %v", body)
	}
	if formats["dingtalk"]("", "s", now, query); query.Get("timestamp") != "1700000000000" || query.Get("sign") != "izNUYw3bO0KxsDYzYMDR365t+vMgZSe8PyS8sv7esqs=" {
		t.Errorf("dingtalk: %v", query)
	}
}

func TestFailuresAreReportedWithoutTheURL(t *testing.T) {
	for want, answer := range map[string]http.HandlerFunc{
		"404": http.NotFound,
		"code 310000: no sign": func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, `{"errcode": 310000, "errmsg": "no sign"}`)
		},
		"EOF": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		chat := httptest.NewServer(answer)
		err := Channel{Kind: "dingtalk", URL: chat.URL + "/planted"}.Send(t.Context(), "text")
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "planted") {
			t.Errorf("got %v, want %q", err, want)
		}
		chat.Close()
	}
}
