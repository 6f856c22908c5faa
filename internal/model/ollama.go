package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/ollama/ollama/api"
	"github.com/ollama/ollama/envconfig"

	"github.com/repro-project/repro/prompts"
)

const (
	smallestWindow = 8192
	largestWindow  = 65536
	tokensPerImage = 2000
	templateTokens = 300
)

type ollama struct {
	client *api.Client
	name   string
	cloud  bool
	// trained is the longest context that the model takes.
	trained int

	mu     sync.Mutex
	window int
}

func ollamaClient() *api.Client { return api.NewClient(envconfig.Host(), http.DefaultClient) }

// connectOllama looks up the named model, or Default for an empty name.
func connectOllama(ctx context.Context, named string) (*voice, error) {
	o := &ollama{client: ollamaClient(), name: cmp.Or(named, Default), window: smallestWindow}
	shown, err := o.client.Show(ctx, &api.ShowRequest{Model: o.name})
	status, answered := errors.AsType[api.StatusError](err)
	switch {
	case answered && status.StatusCode == http.StatusNotFound:
		return nil, fmt.Errorf("%w: run `ollama pull %s`", ErrNotPulled, o.name)
	case answered:
		return nil, fmt.Errorf("ollama refused the model %q: %w", o.name, err)
	case err != nil:
		return nil, fmt.Errorf("%w at %s: start Ollama (`ollama serve`) or set OLLAMA_HOST", ErrNoServer, envconfig.Host().Host)
	}
	if o.cloud = shown.RemoteHost != ""; o.cloud && named == "" {
		return nil, fmt.Errorf("%w: name it with --model %s to send it reports and pages", ErrCloud, o.name)
	}
	number := func(key string) float64 {
		value, _ := shown.ModelInfo[key].(float64)
		return value
	}
	o.trained = cmp.Or(int(number(fmt.Sprint(shown.ModelInfo["general.architecture"], ".context_length"))), largestWindow)
	return &voice{backend: o, name: o.name, sees: slices.Contains(shown.Capabilities, "vision"), parameters: number("general.parameter_count")}, nil
}

func (o *ollama) chat(ctx context.Context, prompt prompts.Prompt, schema json.RawMessage) (string, int, error) {
	if o.cloud {
		prompt.System = withSchema(prompt.System, schema)
	}
	user := api.Message{Role: "user", Content: prompt.User}
	for _, image := range prompt.Images {
		user.Images = append(user.Images, image)
	}
	// Left to its defaults, Ollama cuts a long prompt silently, thinks, and samples at 0.8.
	request := &api.ChatRequest{
		Model:    o.name,
		Messages: []api.Message{{Role: "system", Content: prompt.System}, user},
		Format:   schema,
		Think:    &api.ThinkValue{Value: false},
		Truncate: new(false),
		Shift:    new(false),
		Options:  map[string]any{"num_ctx": o.windowFor(prompt), "num_predict": prompt.MaxTokens, "temperature": 0, "seed": 1, "repeat_penalty": 1},
	}
	var reply strings.Builder
	var last api.ChatResponse
	err := o.client.Chat(ctx, request, func(part api.ChatResponse) error {
		reply.WriteString(part.Message.Content)
		last = part
		return nil
	})
	if errors.Is(err, io.ErrUnexpectedEOF) || err == nil && last.DoneReason == "length" {
		err = errCutOff
	}
	return reply.String(), last.PromptEvalCount + last.EvalCount, err
}

// identity is the model's digest, which a copy shares and a new pull or tuning changes.
func (o *ollama) identity(ctx context.Context) (string, error) {
	list, err := o.client.List(ctx)
	if err != nil {
		return "", fmt.Errorf("list Ollama's models: %w", err)
	}
	for _, listed := range list.Models {
		if strings.EqualFold(listed.Name, o.name) || strings.EqualFold(listed.Name, o.name+":latest") {
			return listed.Digest, nil
		}
	}
	return "", fmt.Errorf("ollama lists no digest for %s", o.name)
}

// windowFor returns a context size that holds the prompt and its reply. A change of size reloads
// the model, so the size only grows, and by doubling.
func (o *ollama) windowFor(prompt prompts.Prompt) int {
	need := tokensAtMost(prompt.System+prompt.User) + len(prompt.Images)*tokensPerImage + templateTokens + prompt.MaxTokens
	o.mu.Lock()
	defer o.mu.Unlock()
	for o.window < min(need, largestWindow) {
		o.window *= 2
	}
	return min(o.window, o.trained)
}

// tokensAtMost is a high estimate: a token for 2.5 ASCII characters, and two for any other character.
func tokensAtMost(text string) int {
	fifths := 0
	for _, r := range text {
		if r < utf8.RuneSelf {
			fifths += 2
		} else {
			fifths += 10
		}
	}
	return fifths / 5
}

// Pull downloads a model into Ollama. Progress is told the bytes so far, and the total as far as it is known.
func Pull(ctx context.Context, name string, progress func(done, total int64)) error {
	layers := map[string]api.ProgressResponse{}
	finished := false
	err := ollamaClient().Pull(ctx, &api.PullRequest{Model: name}, func(update api.ProgressResponse) error {
		finished = update.Status == "success"
		if update.Total == 0 {
			return nil
		}
		layers[update.Digest] = update
		var done, total int64
		for _, layer := range layers {
			done, total = done+layer.Completed, total+layer.Total
		}
		progress(done, total)
		return nil
	})
	if err == nil && !finished {
		err = errors.New("the download ended early")
	}
	if err != nil {
		return fmt.Errorf("pull %s: %w", name, err)
	}
	return nil
}
