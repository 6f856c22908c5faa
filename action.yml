name: repro
description: Reproduce a GitHub issue in Chromium, and comment with the verdict and its evidence.
branding:
  icon: repeat
  color: red

inputs:
  url:
    description: Where the app runs.
    required: true
  issue:
    description: The number of an issue to run whatever the trigger policy says. Empty means the event's issue, under the policy.
    default: ""
  trigger:
    description: Whose issues run unasked, as maintainers, anyone or manual.
    default: maintainers
  reset:
    description: A shell command that restores the app's data before every fresh attempt.
    default: ""
  disposable:
    description: Whether the app's data may be changed and destroyed.
    default: "false"
  allow:
    description: Further private addresses that the page may reach, as HOST[:PORT] with commas between.
    default: ""
  model:
    description: The model's name, or none.
    default: none
  publish-sensitive:
    description: Whether a public repository gets all the evidence of a signed-in run, or of one on a private address.
    default: "false"
  token:
    description: A token that may write issues and contents.
    default: ${{ github.token }}

outputs:
  verdict:
    description: reproduced, not_reproduced or inconclusive. Empty when the event asked for no run.
    value: ${{ steps.run.outputs.verdict }}
  evidence:
    description: The folder that holds the run's files.
    value: ${{ steps.run.outputs.evidence }}

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version: stable
        cache: false

    - shell: bash
      working-directory: ${{ github.action_path }}
      run: go build -o "$RUNNER_TEMP/repro" ./cmd/repro

    - id: run
      shell: bash
      # Inputs reach the shell as variables, so they stay text.
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        INPUT_URL: ${{ inputs.url }}
        INPUT_ISSUE: ${{ inputs.issue }}
        INPUT_TRIGGER: ${{ inputs.trigger }}
        INPUT_RESET: ${{ inputs.reset }}
        INPUT_DISPOSABLE: ${{ inputs.disposable }}
        INPUT_ALLOW: ${{ inputs.allow }}
        INPUT_MODEL: ${{ inputs.model }}
        INPUT_PUBLISH_SENSITIVE: ${{ inputs.publish-sensitive }}
        EVENT_ISSUE: ${{ github.event.issue.number }}
      run: |
        flags=(--issue "$GITHUB_REPOSITORY#${INPUT_ISSUE:-$EVENT_ISSUE}" --comment --url "$INPUT_URL" --trigger "$INPUT_TRIGGER"
          --reset "$INPUT_RESET" --disposable="$INPUT_DISPOSABLE" --allow "$INPUT_ALLOW" --model "$INPUT_MODEL"
          --publish-sensitive="$INPUT_PUBLISH_SENSITIVE" --out "$RUNNER_TEMP/repro-out" --json)
        [ -n "$INPUT_ISSUE" ] || flags+=(--event "$GITHUB_EVENT_PATH")
        status=0
        "$RUNNER_TEMP/repro" "${flags[@]}" >"$RUNNER_TEMP/repro-result.json" || status=$?
        # 0, 1 and 125 are verdicts, and no verdict fails the job.
        case $status in 0 | 1 | 125) ;; *) exit "$status" ;; esac
        jq -r '"verdict=\(.verdict // "")", "evidence=\(.out // "")"' "$RUNNER_TEMP/repro-result.json" >>"$GITHUB_OUTPUT"
