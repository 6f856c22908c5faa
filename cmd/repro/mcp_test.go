package main

import (
	"encoding/json"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/repro-project/repro/script"
)

// mcp starts the server with the official client, and returns a function that calls a tool.
func (u *user) mcp(flags ...string) func(tool string, arguments map[string]any) (script.Result, string) {
	transport := &sdk.CommandTransport{Command: u.command(append([]string{"mcp", "--refine=0"}, flags...)...)}
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(u.Context(), transport, nil)
	if err != nil {
		u.Fatal(err)
	}
	u.Cleanup(func() { _ = session.Close() })
	return func(tool string, arguments map[string]any) (result script.Result, refusal string) {
		reply, err := session.CallTool(u.Context(), &sdk.CallToolParams{Name: tool, Arguments: arguments})
		if err != nil {
			return result, err.Error()
		}
		text := reply.Content[0].(*sdk.TextContent).Text
		if reply.IsError || json.Unmarshal([]byte(text), &result) != nil {
			return result, text
		}
		return result, ""
	}
}

func TestMCPReproducesAndReplays(t *testing.T) {
	u := newUser(t)
	call := u.mcp()
	found, refusal := call("reproduce", map[string]any{"report": quickReport(), "url": u.shop(false)})
	if found.Verdict != script.Reproduced {
		t.Fatalf("got %+v %s", found, refusal)
	}
	if fixed, refusal := call("replay", map[string]any{"script": found.Out, "url": u.shop(true)}); fixed.Verdict != script.NotReproduced {
		t.Errorf("got %+v %s", fixed, refusal)
	}
}

func TestAnMCPReplayStartsOnTheScriptsPage(t *testing.T) {
	u := newUser(t)
	shop := u.shop(false)
	page := strings.TrimSuffix(shop, "/") + "/?from=mail"
	u.write("repro.json", `{"version": 1, "url": "`+page+`", "steps": []}`)
	if result, refusal := u.mcp("--url", shop)("replay", map[string]any{"script": "repro.json"}); result.URL != page {
		t.Errorf("got %+v %s", result, refusal)
	}
}

func TestAnMCPClientCannotWidenThePolicy(t *testing.T) {
	u := newUser(t)
	call := u.mcp("--url", u.shop(false))
	_, elsewhere := call("reproduce", map[string]any{"report": quickReport(), "url": u.shop(true)})
	_, granted := call("reproduce", map[string]any{"report": quickReport(), "disposable": true})
	u.finds(elsewhere, "runs nowhere else")
	u.finds(granted, "disposable")
	u.finds(u.expect(statusError, "mcp", "--disposable").Error, "--url")
}
