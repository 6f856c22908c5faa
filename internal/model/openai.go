package model

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/sashabaranov/go-openai"

	"github.com/repro-project/repro/prompts"
)

// reasoningTokens is the room for thought that a model needs when it cannot be told not to think.
const reasoningTokens = 8000

// nearZero stands for a temperature of zero, which the client would leave out. A much smaller one overflows in llama.cpp.
const nearZero = 0.001

type openAI struct {
	client     *openai.Client
	base, name string
}

func connectOpenAI(ctx context.Context, base, key, name string) (*voice, error) {
	server, err := url.Parse(base)
	if err != nil || server.Host == "" || (server.Scheme != "http" && server.Scheme != "https") {
		return nil, errors.New("the model server's URL must look like http://localhost:8080/v1")
	}
	if name == "" {
		return nil, fmt.Errorf("name the model on %s with --model", server.Host)
	}
	config := openai.DefaultConfig(key)
	config.BaseURL = strings.TrimRight(base, "/")
	client := openai.NewClientWithConfig(config)

	// Servers differ in whether they list models and under what names, so the list only shows that one answers.
	_, err = client.ListModels(ctx)
	if _, unreachable := errors.AsType[*url.Error](err); unreachable {
		return nil, fmt.Errorf("%w at %s: check the URL and that the server is running", ErrNoServer, server.Host)
	}
	if statusOf(err) == http.StatusUnauthorized {
		return nil, fmt.Errorf("%s refused the key: set REPRO_MODEL_KEY, or REPRO_STRONG_MODEL_KEY for --strong-model-url", server.Host)
	}
	return &voice{backend: &openAI{client: client, base: config.BaseURL, name: name}, name: name}, nil
}

// identity is the address and the name, since these servers give no digest.
func (o *openAI) identity(context.Context) (string, error) { return o.base + " " + o.name, nil }

func statusOf(err error) int {
	if failure, ok := errors.AsType[*openai.APIError](err); ok {
		return failure.HTTPStatusCode
	}
	if failure, ok := errors.AsType[*openai.RequestError](err); ok {
		return failure.HTTPStatusCode
	}
	return 0
}

func (o *openAI) chat(ctx context.Context, prompt prompts.Prompt, schema json.RawMessage) (string, int, error) {
	request := openai.ChatCompletionRequest{
		Model: o.name,
		Messages: []openai.ChatCompletionMessage{
			{Role: openai.ChatMessageRoleSystem, Content: withSchema(prompt.System, schema)},
			userMessage(prompt),
		},
		ResponseFormat: &openai.ChatCompletionResponseFormat{
			Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "reply", Schema: schema},
		},
		MaxTokens:   prompt.MaxTokens, //nolint:staticcheck // local servers know only this field
		Temperature: nearZero,
	}
	if openai.NewReasoningValidator().Validate(request) != nil {
		request.MaxTokens, request.Temperature, request.MaxCompletionTokens = 0, 0, prompt.MaxTokens+reasoningTokens //nolint:staticcheck // as above
	}
	response, err := o.client.CreateChatCompletion(ctx, request)
	tokens := response.Usage.PromptTokens + response.Usage.CompletionTokens
	switch {
	case err != nil:
		return "", tokens, err
	case len(response.Choices) == 0:
		return "", tokens, errors.New("the server sent no reply")
	case response.Choices[0].FinishReason == openai.FinishReasonLength:
		err = errCutOff
	}
	return response.Choices[0].Message.Content, tokens, err
}

func userMessage(prompt prompts.Prompt) openai.ChatCompletionMessage {
	if len(prompt.Images) == 0 {
		return openai.ChatCompletionMessage{Role: openai.ChatMessageRoleUser, Content: prompt.User}
	}
	parts := []openai.ChatMessagePart{{Type: openai.ChatMessagePartTypeText, Text: prompt.User}}
	for _, image := range prompt.Images {
		address := "data:" + http.DetectContentType(image) + ";base64," + base64.StdEncoding.EncodeToString(image)
		parts = append(parts, openai.ChatMessagePart{Type: openai.ChatMessagePartTypeImageURL, ImageURL: &openai.ChatMessageImageURL{URL: address}})
	}
	return openai.ChatCompletionMessage{Role: openai.ChatMessageRoleUser, MultiContent: parts}
}
