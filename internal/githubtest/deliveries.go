package githubtest

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"sync"

	"github.com/repro-project/repro/internal/must"
)

// Delivery is one event, as GitHub would send it.
type Delivery struct {
	ID, Event string
	Payload   []byte
	// Number is the issue's.
	Number int
}

// Request returns the delivery, signed with Secret, for a webhook's URL.
func (d Delivery) Request(url string) *http.Request {
	mac := hmac.New(sha256.New, []byte(Secret))
	mac.Write(d.Payload)
	r := must.Get(http.NewRequest(http.MethodPost, url, bytes.NewReader(d.Payload)))
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("X-GitHub-Event", d.Event)
	r.Header.Set("X-GitHub-Delivery", d.ID)
	r.Header.Set("X-Hub-Signature-256", fmt.Sprintf("sha256=%x", mac.Sum(nil)))
	return r
}

// examples maps each event's name to Octokit's payloads for it.
var examples = sync.OnceValue(func() map[string][]json.RawMessage {
	content := readPackage("webhooks-examples/api.github.com/index.json")
	if content == nil {
		return nil
	}
	var events []struct {
		Name     string
		Examples []json.RawMessage
	}
	must.Get(0, json.Unmarshal(content, &events))
	byName := map[string][]json.RawMessage{}
	for _, event := range events {
		byName[event.Name] = event.Examples
	}
	return byName
})

// Examples returns all of Octokit's example payloads, as they are.
func Examples() (all []Delivery) {
	for event, payloads := range examples() {
		for _, payload := range payloads {
			all = append(all, Delivery{ID: rand.Text(), Event: event, Payload: payload})
		}
	}
	return all
}

// templates holds, by event and action, the first example that there is. The action "" is the event's first.
var templates = sync.OnceValue(func() map[[2]string]object {
	first := map[[2]string]object{}
	for _, event := range []string{"issues", "issue_comment", "deployment_status"} {
		for _, example := range examples()[event] {
			var payload object
			must.Get(0, json.Unmarshal(example, &payload))
			for _, key := range [][2]string{{event, fmt.Sprint(payload["action"])}, {event, ""}} {
				if first[key] == nil {
					first[key] = payload
				}
			}
		}
	}
	return first
})

// overlaid returns base with the fields of top in place of its own.
func overlaid(base any, top object) object {
	result := object{}
	if fields, ok := base.(object); ok {
		maps.Copy(result, fields)
	}
	for name, value := range top {
		if nested, ok := value.(object); ok {
			value = overlaid(result[name], nested)
		}
		result[name] = value
	}
	return result
}

func deliver(event, action, sender string, fields object) Delivery {
	template := templates()[[2]string{event, action}]
	if template == nil {
		template = templates()[[2]string{event, ""}]
	}
	maps.Copy(fields, object{"action": action, "sender": account(sender), "repository": object{"full_name": Repo}})
	return Delivery{ID: rand.Text(), Event: event, Payload: encode(overlaid(template, fields))}
}

// change applies a user's change to an issue, and returns its delivery. apply returns the payload's further fields.
func (s *Server) change(event, action, user string, number int, apply func(*issue) object) Delivery {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tick()
	i := s.issues[number]
	i.updated = s.clock
	fields := apply(i)
	fields["issue"] = i.json()
	d := deliver(event, action, user, fields)
	d.Number = number
	return d
}

// Open adds an issue.
func (s *Server) Open(user, title, body string, labels ...string) Delivery {
	s.mu.Lock()
	number := len(s.issues) + 1
	s.issues[number] = &issue{number: number, title: title, body: body, user: user, state: "open", labels: labels, created: s.clock}
	s.mu.Unlock()
	return s.change("issues", "opened", user, number, func(*issue) object { return object{} })
}

// Edit replaces an issue's body.
func (s *Server) Edit(user string, number int, body string) Delivery {
	return s.change("issues", "edited", user, number, func(i *issue) object {
		before := i.body
		i.body = body
		return object{"changes": object{"body": object{"from": before}}}
	})
}

// Label adds a label.
func (s *Server) Label(user string, number int, name string) Delivery {
	return s.change("issues", "labeled", user, number, func(i *issue) object {
		i.labels = append(i.labels, name)
		return object{"label": object{"name": name}}
	})
}

// Close closes an issue as "completed" or "not_planned".
func (s *Server) Close(user string, number int, reason string) Delivery {
	return s.change("issues", "closed", user, number, func(i *issue) object {
		i.state, i.reason = "closed", reason
		return object{}
	})
}

// Comment adds a person's comment.
func (s *Server) Comment(user string, number int, body string) Delivery {
	return s.change("issue_comment", "created", user, number, func(i *issue) object {
		return object{"comment": s.addComment(i, user, body).json()}
	})
}

// Deploy is a deployment's new state, such as "success". The environment "preview" is transient.
func Deploy(environment, state string) Delivery {
	return deliver("deployment_status", "created", "deployer[bot]", object{
		"deployment":        object{"environment": environment, "transient_environment": environment == "preview"},
		"deployment_status": object{"state": state},
	})
}
