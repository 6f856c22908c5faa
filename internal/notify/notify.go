// Package notify tells a chat's incoming webhook of a verdict.
package notify

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	sendLimit = 30 * time.Second
	maxAnswer = 1 << 16
)

// Channel is one incoming webhook. Its URL is a secret, and is kept out of errors.
type Channel struct {
	Kind, URL string
	// Secret signs the message, for a Feishu or DingTalk robot that asks for that.
	Secret string
}

type object = map[string]any

// formats build the body of a plain-text message, and add to the URL's query.
var formats = map[string]func(text, secret string, now time.Time, query url.Values) object{
	"slack": func(text, _ string, _ time.Time, _ url.Values) object {
		return object{"text": strings.ReplaceAll(text, "&", "&amp;"), "mrkdwn": false}
	},
	"feishu": func(text, secret string, now time.Time, _ url.Values) object {
		body := object{"msg_type": "text", "content": object{"text": text}}
		if stamp := strconv.FormatInt(now.Unix(), 10); secret != "" {
			body["timestamp"], body["sign"] = stamp, sign(stamp+"\n"+secret, "")
		}
		return body
	},
	"dingtalk": func(text, secret string, now time.Time, query url.Values) object {
		if stamp := strconv.FormatInt(now.UnixMilli(), 10); secret != "" {
			query.Set("timestamp", stamp)
			query.Set("sign", sign(secret, stamp+"\n"+secret))
		}
		return object{"msgtype": "text", "text": object{"content": text}}
	},
	"wecom": func(text, _ string, _ time.Time, _ url.Values) object {
		return object{"msgtype": "text", "text": object{"content": text}}
	},
}

// Kinds lists the chats that Send knows.
func Kinds() []string { return slices.Sorted(maps.Keys(formats)) }

func sign(key, message string) string {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(message))
	return base64.StdEncoding.EncodeToString(mac.Sum(nil))
}

// inert keeps a stranger's words from calling on the whole channel, or from hiding a link, in any of the chats.
var inert = strings.NewReplacer("<", "‹", ">", "›", "@", "@\u200b", "](", "] (")

// Send posts the text.
func (c Channel) Send(ctx context.Context, text string) error {
	err := c.send(ctx, inert.Replace(text))
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	if err != nil {
		return fmt.Errorf("notify %s: %w", c.Kind, err)
	}
	return nil
}

func (c Channel) send(ctx context.Context, text string) error {
	address, err := url.Parse(c.URL)
	if err != nil {
		return err
	}
	query := address.Query()
	body, _ := json.Marshal(formats[c.Kind](text, c.Secret, time.Now(), query)) // strings always encode
	address.RawQuery = query.Encode()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address.String(), bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Timeout: sendLimit}).Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode/100 != 2 {
		return errors.New(response.Status)
	}
	// Slack answers "ok". The others answer 200 whatever happened, with a code in JSON.
	var answer struct {
		Code, ErrCode int
		Msg, ErrMsg   string
	}
	if json.NewDecoder(io.LimitReader(response.Body, maxAnswer)).Decode(&answer) == nil && (answer.Code != 0 || answer.ErrCode != 0) {
		return fmt.Errorf("code %d: %s", answer.Code+answer.ErrCode, answer.Msg+answer.ErrMsg)
	}
	return nil
}
