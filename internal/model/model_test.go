package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/ollama/ollama/envconfig"

	"github.com/repro-project/repro/prompts"
)

type pick struct {
	Choice struct {
		Number int    `json:"number" jsonschema:"minimum=1,maximum=3"`
		Colour string `json:"colour" jsonschema:"enum=red,enum=blue"`
	} `json:"choice"`
}

const (
	goodReply = `{"choice":{"number":2,"colour":"blue"}}`
	smallInfo = `{"model_info":{"general.architecture":"a","a.context_length":32768,"general.parameter_count":1e9}}`
)

var question = prompts.Prompt{Job: prompts.Choosing, System: "Reply in JSON.", User: "Pick a number and a colour.", MaxTokens: 80}

// fakeServer stands in for Ollama and for an OpenAI-compatible server, so that tests can cause faults.
type fakeServer struct {
	*httptest.Server
	answers  map[string]string // by path; a missing one is 404, and an empty one never comes
	requests []string          // the bodies of chat requests
	key      string
}

func serve(t *testing.T, answers map[string]string) *fakeServer {
	t.Helper()
	s := &fakeServer{answers: answers}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		answer, ok := answers[r.URL.Path]
		switch {
		case !ok:
			http.Error(w, `{"error":"not found"}`, http.StatusNotFound)
			return
		case answer == "":
			<-r.Context().Done()
			return
		case strings.Contains(r.URL.Path, "/chat"):
			s.requests, s.key = append(s.requests, string(body)), r.Header.Get("Authorization")
		}
		_, _ = fmt.Fprintln(w, answer)
	}))
	t.Cleanup(s.Close)
	t.Setenv("OLLAMA_HOST", s.URL)
	return s
}

func said(content, ending string) string {
	quoted, _ := json.Marshal(content)
	return fmt.Sprintf(`{"message":{"content":%s},"prompt_eval_count":30,"eval_count":12%s}`, quoted, ending)
}

const stopped = `,"done":true,"done_reason":"stop"`

func connect(t *testing.T, config Config, ledger *Ledger) *Client {
	t.Helper()
	client, err := Connect(t.Context(), config, ledger)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func mustHold(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s\nlacks %s", text, part)
		}
	}
}

func TestOllamaRequest(t *testing.T) {
	server := serve(t, map[string]string{"/api/show": smallInfo, "/api/chat": said(goodReply, stopped)})
	ledger := &Ledger{MaxCalls: 2, Redact: strings.NewReplacer("number", "[redacted]").Replace}
	client := connect(t, Config{Name: "m"}, ledger)
	if len(server.requests) > 0 {
		t.Error("connecting loaded the model")
	}
	var reply pick
	for range 2 {
		if err := client.Ask(t.Context(), question, &reply); err != nil || reply.Choice.Number != 2 {
			t.Fatalf("got %+v, %v", reply, err)
		}
	}
	first := server.requests[0]
	mustHold(t, first, `"think":false`, `"truncate":false`, `"shift":false`, `"temperature":0`, `"num_ctx":8192`, `"num_predict":80`,
		`"enum":["red","blue"]`, "Pick a [redacted]")
	if strings.Contains(first, "$ref") || first != server.requests[1] {
		t.Errorf("requests must be the same, and have no $ref:\n%s\n%s", first, server.requests[1])
	}
	mustHold(t, ledger.Decisions()[0].Prompt, "[redacted]")
	if err := client.Ask(t.Context(), question, &reply); !errors.Is(err, ErrCallLimit) || !ledger.Exhausted() {
		t.Errorf("the third call gave %v", err)
	}
	if use := ledger.Use("m"); use.Calls != 2 || use.Tokens != 84 {
		t.Errorf("use is %+v", use)
	}
}

func TestWindowOnlyGrows(t *testing.T) {
	o := &ollama{window: smallestWindow, trained: 32768}
	for _, c := range []struct {
		text string
		want int
	}{{"short", 8192}, {strings.Repeat("界", 5000), 16384}, {"short", 16384}, {strings.Repeat("x", 1<<20), 32768}} {
		if got := o.windowFor(prompts.Prompt{User: c.text}); got != c.want {
			t.Errorf("%d bytes: window %d, want %d", len(c.text), got, c.want)
		}
	}
}

func TestLostVotes(t *testing.T) {
	for name, c := range map[string]struct{ answer, want string }{
		"at the token limit": {said(goodReply, `,"done":true,"done_reason":"length"`), "cut off"},
		"stream ends early":  {said(goodReply, ""), "cut off"},
		"prose":              {said("The second one.", stopped), "no JSON"},
		"broken JSON":        {said(`{"choice":{"number":2,}}`, stopped), "not JSON"},
		"outside the enum":   {said(`{"choice":{"number":2,"colour":"green"}}`, stopped), "/choice/colour"},
		"a missing field":    {said(`{"choice":{"number":2}}`, stopped), "colour"},
		"the runner died":    {`{"error":"runner terminated"}`, "runner terminated"},
		"late":               {"", "no reply within"},
	} {
		t.Run(name, func(t *testing.T) {
			serve(t, map[string]string{"/api/show": smallInfo, "/api/chat": c.answer})
			ledger := &Ledger{}
			client := connect(t, Config{Name: "m"}, ledger)
			ctx := t.Context()
			if c.answer == "" {
				var cancel context.CancelFunc
				ctx, cancel = context.WithTimeout(ctx, 4*time.Second)
				defer cancel()
			}
			var reply pick
			if err := client.Ask(ctx, question, &reply); err == nil || reply != (pick{}) {
				t.Fatalf("got %+v, %v", reply, err)
			}
			mustHold(t, ledger.Decisions()[0].Error, c.want)
		})
	}
}

func TestTrust(t *testing.T) {
	for _, c := range []struct {
		config Config
		info   string
		strong bool
	}{
		{Config{Name: "unknown"}, smallInfo, false},
		{Config{Name: "unknown"}, `{"capabilities":["completion"]}`, true},
		{Config{}, `{"model_info":{"general.parameter_count":4.6e9}}`, true},
		{Config{Name: "smollm3:3b"}, `{}`, false},
		{Config{Name: "smollm3:3b", Trust: new(1.0)}, smallInfo, true},
		{Config{Name: "unknown", Trust: new(0.0)}, `{}`, false},
	} {
		serve(t, map[string]string{"/api/show": c.info})
		if trust := connect(t, c.config, nil).Trust(prompts.Reading); (trust >= prompts.Strong) != c.strong {
			t.Errorf("%+v with %s has trust %v", c.config, c.info, trust)
		}
	}
}

func TestAVisionModelHasItsOwnTrust(t *testing.T) {
	serve(t, map[string]string{"/api/show": `{"capabilities":["completion","vision"]}`})
	for config, strong := range map[[2]string]bool{{"smollm3:3b", "unknown"}: true, {"unknown", "smolvlm:256m"}: false, {"smolvlm:256m", ""}: false} {
		if trust := connect(t, Config{Name: config[0], Vision: config[1]}, nil).Trust(prompts.Seeing); (trust >= prompts.Strong) != strong {
			t.Errorf("%q sees with trust %v", config, trust)
		}
	}
}

func TestConnectErrors(t *testing.T) {
	server := serve(t, map[string]string{})
	expect := func(config Config, want error) {
		t.Helper()
		if _, err := Connect(t.Context(), config, nil); !errors.Is(err, want) {
			t.Errorf("%+v: got %v, want %v", config, err, want)
		}
	}
	expect(Config{Name: "m"}, ErrNotPulled)
	server.answers["/api/show"] = `{"remote_host":"https://cloud.example"}`
	expect(Config{}, ErrCloud)
	expect(Config{Name: "m:cloud"}, nil)
	if _, err := Connect(t.Context(), Config{Name: "m", Vision: "blind"}, nil); err == nil {
		t.Error("a vision model that cannot see was accepted")
	}
	server.Close()
	expect(Config{Name: "m"}, ErrNoServer)
	expect(Config{Name: "m", URL: server.URL}, ErrNoServer)
}

func TestOpenAI(t *testing.T) {
	fenced, _ := json.Marshal("<think>{no}</think>\n```json\n" + goodReply + "\n```")
	server := serve(t, map[string]string{"/v1/chat/completions": `{"choices":[{"message":{"content":` + string(fenced) + `}}]}`})
	client := connect(t, Config{Name: "text", Vision: "eyes", URL: server.URL + "/v1/", Key: "k"}, &Ledger{})
	picture := question
	picture.Images = [][]byte{[]byte("\x89PNG\r\n\x1a\n")}
	for _, prompt := range []prompts.Prompt{question, picture} {
		var reply pick
		if err := client.Ask(t.Context(), prompt, &reply); err != nil || reply.Choice.Colour != "blue" {
			t.Fatalf("got %+v, %v", reply, err)
		}
	}
	mustHold(t, server.requests[0], `"model":"text"`, `"json_schema"`, `"temperature"`)
	mustHold(t, server.requests[1], `"model":"eyes"`, "data:image/png;base64,")
	mustHold(t, server.key, "Bearer k")
}

func TestPull(t *testing.T) {
	layers := `{"digest":"a","total":10,"completed":10}` + "\n" + `{"digest":"b","total":30,"completed":5}`
	server := serve(t, map[string]string{"/api/pull": layers})
	var last [2]int64
	progress := func(done, total int64) { last = [2]int64{done, total} }
	if err := Pull(t.Context(), "m", progress); err == nil || last != [2]int64{15, 40} {
		t.Errorf("a download that broke off gave %v at %v", err, last)
	}
	server.answers["/api/pull"] += "\n" + `{"status":"success"}`
	if err := Pull(t.Context(), "m", progress); err != nil {
		t.Error(err)
	}
}

// TestRealOllama pins what the code relies on in the server: a nested schema is enforced, on both of its APIs,
// a reply that hits the token limit says so, and a prompt that is too long is refused and not cut.
func TestRealOllama(t *testing.T) {
	name := os.Getenv("REPRO_TEST_MODEL")
	if name == "" {
		t.Skip("set REPRO_TEST_MODEL to a small model that Ollama has")
	}
	for _, url := range []string{"", envconfig.Host().JoinPath("v1").String()} {
		ledger := &Ledger{}
		client := connect(t, Config{Name: name, URL: url}, ledger)
		var reply pick
		roomy, cramped := question, question
		roomy.MaxTokens, cramped.MaxTokens = 300, 2
		if err := client.Ask(t.Context(), roomy, &reply); err != nil || ledger.Use(name).Tokens == 0 {
			t.Errorf("%q: %v after %+v", url, err, ledger.Decisions())
		}
		if err := client.Ask(t.Context(), cramped, &reply); !errors.Is(err, errCutOff) {
			t.Errorf("%q: two tokens gave %v", url, err)
		}
	}
	long := question
	long.User = strings.Repeat("one two three ", largestWindow/2)
	if err := connect(t, Config{Name: name}, &Ledger{}).Ask(t.Context(), long, new(pick)); err == nil || !strings.Contains(err.Error(), "context") {
		t.Errorf("a prompt beyond the window gave %v", err)
	}
}
