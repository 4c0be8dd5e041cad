# Prints a job of docs/ci.md as a bash script: GitLab's script lines, or GitHub's steps.
# `uses: OWNER/NAME@REF` becomes the command NAME, with its inputs as KEY=VALUE; pqsig's own is `action`.
# `${{ a.b }}` becomes ${a[b]}.

function value(text) {
  sub(/^[^:]*: */, "", text)
  if (sub(/^\$\{\{ /, "${", text)) {
    sub(/\./, "[", text)
    sub(/ \}\}$/, "]}", text)
  }
  return text
}

function finish_step() {
  if (uses != "") print uses settings
  if (run != "") print "(" (settings == "" ? "" : "export" settings) "\n" run ")"
  uses = run = settings = ""
}

{
  match($0, /^ *(- )?/)
  depth = RLENGTH
  line = substr($0, depth + 1)
  key = line
  sub(/:.*/, "", key)
}

depth <= 2 { in_script = key == "script" }
in_script && depth > 2 { print line; next }

/^      - / { finish_step() }
depth < 8 { next }
depth == 8 { parent = key }
depth == 8 && key == "uses" {
  uses = line
  gsub(/.*\/|@.*/, "", uses)
  if (uses == "pqsig") uses = "action"
}
depth == 8 && key == "run" && line != "run: |" { run = value(line) "\n" }
depth > 8 && parent == "run" { run = run line "\n" }
depth == 10 && (parent == "with" || parent == "env") { settings = settings " " key "=\"" value(line) "\"" }

END { finish_step() }
