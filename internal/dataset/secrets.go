package dataset

import (
	"regexp"
	"slices"
	"strings"

	"github.com/repro-project/repro/intent"
	"github.com/repro-project/repro/internal/redact"
)

var (
	// assignment matches a name and its value, as in "api_key=abc123" or "Authorization: Bearer abc123".
	assignment = regexp.MustCompile(`([\w.-]+)\\?"?\s*[:=]\s*\\?"?(?:(?i:bearer|basic) )?([^\s"'\\&,;=]{6,})`)
	// token matches credentials that tell what they are, and a URL's password.
	token = regexp.MustCompile(`eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|\b(?:gh[pousr]_|github_pat_|glpat-|sk[-_]|xox[a-z]-|AKIA)[\w-]{16,}|://[^\s/:@]+:[^\s/@]+@`)
)

// secretsOf returns the credentials that a reporter gave. A run's files keep them, since its script needs them.
func secretsOf(reading intent.Intent) (secrets []string) {
	if reading.Account != nil {
		secrets = append(secrets, reading.Account.Password)
	}
	for _, unit := range reading.Units {
		if redact.Sensitive(strings.ReplaceAll(unit.Target, " ", "_")) || strings.Contains(unit.Target, "密码") {
			secrets = append(secrets, unit.Value)
		}
	}
	return secrets
}

// scrubbed masks those secrets, and whatever looks like a credential, in each question.
// It drops an example whose reply holds one, since a model should learn neither the secret nor the mask.
func scrubbed(examples []Example, known []string) (clean []Example) {
	for _, e := range examples {
		asked, reply := e.Messages[1].Content, e.Messages[2].Content
		both := asked + "\n" + reply
		secrets := slices.Concat(known, token.FindAllString(both, -1))
		for rest := both; ; {
			at := assignment.FindStringSubmatchIndex(rest)
			if at == nil {
				break
			}
			if redact.Sensitive(rest[at[2]:at[3]]) {
				secrets = append(secrets, rest[at[4]:at[5]])
			}
			rest = rest[at[4]:] // the value may hold an assignment of its own
		}
		if redactor := redact.New(secrets...); !strings.Contains(redactor.String(reply), redact.Mask) {
			e.Messages[1].Content = redactor.String(asked)
			clean = append(clean, e)
		}
	}
	return clean
}
