// Package page holds the JavaScript that repro runs inside pages.
package page

import (
	"embed"
	"io/fs"
	"strings"
)

// AgentURL is the name that the agent has in stack traces.
const AgentURL = "repro-agent.js"

// entry publishes what the other files declare, so it must come last.
const entry = "agent.js"

//go:embed *.js
var files embed.FS

var (
	// Agent is every script in one closure. It must run in each frame before the page's own scripts.
	Agent = bundle()
	// Probe is the source of measure, a self-contained function.
	Probe = source("probe.js")
	// Quiet is the source of installQuiet, a self-contained function.
	Quiet = source("quiet.js")
)

func bundle() string {
	var b strings.Builder
	b.WriteString("(() => {\n'use strict';\n")
	names, _ := fs.Glob(files, "*.js") // fails only on a malformed pattern
	for _, name := range names {
		if name != entry {
			b.WriteString(source(name) + "\n")
		}
	}
	b.WriteString(source(entry) + "})();\n//# sourceURL=" + AgentURL)
	return b.String()
}

func source(name string) string {
	text, _ := files.ReadFile(name) // embedded, so it cannot fail
	return string(text)
}
