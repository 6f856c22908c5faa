//go:build bench && linux

package speed_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"
)

var ollamaURL = flag.String("ollama", "http://127.0.0.1:11434", "where Ollama is")

// meter stands in front of Ollama, so that every tool's use of the model is counted alike.
type meter struct {
	url string
	// tokens has prompts and replies, of the answered calls only.
	asked, answered, tokens atomic.Int64
}

func newMeter(t *testing.T) *meter {
	m := &meter{}
	server := httptest.NewServer(&httputil.ReverseProxy{
		ErrorLog: log.New(io.Discard, "", 0), // a capped tool hangs up
		Rewrite: func(r *httputil.ProxyRequest) {
			if r.SetURL(must(url.Parse(*ollamaURL))); r.In.URL.Path == "/api/chat" {
				m.asked.Add(1)
			}
		},
		ModifyResponse: m.count,
	})
	t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

func (m *meter) count(response *http.Response) error {
	body, err := io.ReadAll(response.Body)
	_ = response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(body))
	for line := range bytes.Lines(body) {
		var use struct {
			Prompt int64 `json:"prompt_eval_count"`
			Reply  int64 `json:"eval_count"`
		}
		if json.Unmarshal(line, &use) == nil && use.Prompt > 0 {
			m.answered.Add(1)
			m.tokens.Add(use.Prompt + use.Reply)
		}
	}
	return err
}
