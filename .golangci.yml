version: "2"

run:
  timeout: 10m

linters:
  default: standard
  enable: [depguard, errorlint, gocritic, revive, unparam]
  settings:
    # Imports point one way. Tests may import what they need.
    depguard:
      rules:
        leaves:
          list-mode: lax
          files: ["**/script/*.go", "**/prompts/*.go", "!$test"]
          deny:
            - { pkg: github.com/repro-project/repro, desc: the shared leaves import nothing of repro }
        layers:
          list-mode: lax
          files: ["**/intent/*.go", "**/locate/*.go", "**/verify/*.go", "!$test"]
          allow: [github.com/repro-project/repro/script, github.com/repro-project/repro/prompts]
          deny:
            - { pkg: github.com/repro-project/repro, desc: "intent, locate and verify import only script and prompts" }
        verify:
          list-mode: lax
          files: ["**/verify/*.go", "!$test"]
          deny:
            - { pkg: github.com/repro-project/repro/prompts, desc: a model never gives the verdict }
        plan:
          list-mode: lax
          files: ["**/plan/*.go", "!$test"]
          deny:
            - { pkg: github.com/repro-project/repro/internal, desc: plan gets its browser and model through interfaces }
        chromedp:
          list-mode: lax
          files: ["$all", "!**/internal/browser/**"]
          deny:
            - { pkg: github.com/chromedp, desc: only internal/browser talks to Chromium }
        models:
          list-mode: lax
          files: ["$all", "!**/internal/model/**"]
          deny:
            - { pkg: github.com/ollama, desc: only internal/model talks to a model }
            - { pkg: github.com/sashabaranov, desc: only internal/model talks to a model }
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
