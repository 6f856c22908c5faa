// Package model puts prompts to a language model on Ollama or on an OpenAI-compatible server.
// It is the only way by which text leaves for a model, so it also redacts, counts and logs.
package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"
	"time"

	"github.com/repro-project/repro/prompts"
	"github.com/repro-project/repro/script"
)

const (
	// Default is the model that is used when none is named.
	Default = "qwen3.5:4b"
	// None is the name for using no model.
	None = "none"
	// TunedPrefix starts the name of a model that was tuned on `repro dataset`, and so needs no examples in its prompts.
	TunedPrefix = "repro-"

	connectLimit     = 20 * time.Second
	longestCall      = 10 * time.Minute
	defaultMaxTokens = 512
)

// The ways in which Connect can find no model to be had.
var (
	ErrNoServer  = errors.New("no model server answers")
	ErrNotPulled = errors.New("the model is not installed")
	ErrCloud     = errors.New("the model runs in Ollama's cloud")
)

var errCutOff = errors.New("the reply was cut off")

// Config names a model and its server.
type Config struct {
	// Name is the model. Empty means Default, which is used only if it runs on this Ollama itself.
	Name string
	// Vision answers prompts that have images. Empty means the model itself, if it can see.
	Vision string
	// URL is the base of an OpenAI-compatible API, and Key its key. With no URL, OLLAMA_HOST is asked.
	URL, Key string
	// Trust, when set, is the weight of the model's vote on every job.
	Trust *float64
	// Home is the folder in which exam results are kept. With none, they play no part.
	Home string
	// Replies, if set, is a folder that spares the model the questions which it has answered before.
	Replies string
}

// backend is one model on one server.
type backend interface {
	// chat returns the reply and the tokens that were spent, with as much of each as there is on an error.
	chat(ctx context.Context, prompt prompts.Prompt, schema json.RawMessage) (reply string, tokens int, err error)
	// identity differs between any two models that may answer differently, as far as the server tells.
	identity(ctx context.Context) (string, error)
}

// voice is a backend with what its server says about it.
type voice struct {
	backend
	name string
	sees bool
	// parameters is zero when the server does not say.
	parameters float64
	replies    *replies
}

// tuned goes by the name, since that is all that every server gives.
func (v *voice) tuned() bool { return strings.HasPrefix(path.Base(v.name), TunedPrefix) }

// Client is a prompts.Model.
type Client struct {
	text, vision *voice
	trust        *float64
	// examined is what the model's last exam gave it, if it has sat one.
	examined Weights
	ledger   *Ledger
}

// Connect checks that the models exist, and loads none of them. Calls are entered in the ledger.
func Connect(ctx context.Context, config Config, ledger *Ledger) (*Client, error) {
	ctx, cancel := context.WithTimeout(ctx, connectLimit)
	defer cancel()
	connect := func(name string) (*voice, error) {
		if config.URL != "" {
			return connectOpenAI(ctx, config.URL, config.Key, name)
		}
		return connectOllama(ctx, name)
	}
	text, err := connect(config.Name)
	if err != nil {
		return nil, err
	}
	client := &Client{text: text, trust: config.Trust, ledger: ledger}
	client.examined = text.examined(ctx, config.Home)
	switch {
	case config.Vision != "":
		if client.vision, err = connect(config.Vision); err != nil {
			return nil, err
		}
		if config.URL == "" && !client.vision.sees {
			return nil, fmt.Errorf("%s cannot see images: give --vision-model one that can", config.Vision)
		}
	case text.sees:
		client.vision = text
	}
	client.text.keepReplies(ctx, config.Replies)
	client.vision.keepReplies(ctx, config.Replies)
	return client, nil
}

// Name is the name of the model that answers text.
func (c *Client) Name() string { return c.text.name }

// Sees reports whether a prompt may have images.
func (c *Client) Sees() bool { return c.vision != nil }

// Ask fills reply from the model's answer. It leaves reply alone when it returns an error.
func (c *Client) Ask(ctx context.Context, prompt prompts.Prompt, reply any) error {
	asked := c.text
	if len(prompt.Images) > 0 {
		if asked = c.vision; asked == nil {
			return fmt.Errorf("%s cannot see images", c.text.name)
		}
	}
	if err := cmp.Or(ctx.Err(), c.ledger.admit()); err != nil {
		return err
	}
	if asked.tuned() {
		prompt = prompt.ForTuned()
	}
	prompt.User = c.ledger.redact(prompt.User)
	prompt.MaxTokens = cmp.Or(prompt.MaxTokens, defaultMaxTokens)

	started := time.Now()
	decision := script.Decision{Job: string(prompt.Job), Question: prompt.Name, Model: asked.name, Prompt: prompt.User}
	err := asked.ask(ctx, prompt, reply, &decision)
	if err != nil {
		decision.Error = err.Error()
	}
	decision.Seconds = time.Since(started).Seconds()
	c.ledger.enter(decision)
	return err
}

func (v *voice) ask(ctx context.Context, prompt prompts.Prompt, reply any, decision *script.Decision) error {
	form, err := formOf(reply)
	if err != nil {
		return err
	}
	kept := v.replies.path(prompt, form.schema)
	if earlier := recall(kept); form.fill(earlier, reply) == nil {
		decision.Reply, decision.Remembered = earlier, true
		return nil
	}
	limit := callLimit(ctx)
	call, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	decision.Reply, decision.Tokens, err = v.chat(call, prompt, form.schema)
	switch {
	case err == nil:
		if err = form.fill(decision.Reply, reply); err == nil {
			v.replies.keep(kept, decision.Reply)
		}
		return err
	case ctx.Err() == nil && call.Err() != nil:
		return fmt.Errorf("no reply within %s", limit.Round(time.Second))
	case errors.Is(err, errCutOff):
		return err
	default:
		return outage{err}
	}
}

// outage is a failure of the server, which says nothing about the model.
type outage struct{ error }

func (o outage) Unwrap() error { return o.error }

// IsOutage reports whether an error from Ask means that the server gave no reply, and not that the model gave a poor one.
func IsOutage(err error) bool { return errors.As(err, &outage{}) }

// callLimit is half of the time that the run has left, so that code can still finish it when a reply is late.
func callLimit(ctx context.Context) time.Duration {
	if deadline, ok := ctx.Deadline(); ok {
		return min(time.Until(deadline)/2, longestCall)
	}
	return longestCall
}
