#!/usr/bin/env bash
# Runs actionlint on the release workflow and on the GitHub jobs of docs/ci.md. Both use action.yml, so
# actionlint checks that too, and the inputs that they give it.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages git shellcheck
conda_environment actionlint
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
git init -q # actionlint looks for a local action at the top of a repository.
cp -R "$root/.github" "$root/action.yml" .
awk '/^```/ { file = "" }
  previous == "```yaml" && /^name:/ { file = ".github/workflows/docs-line-" NR ".yml" }
  file { sub(/OWNER\/pqsig@COMMIT/, "./"); print >file }
  { previous = $0 }' "$root/docs/ci.md"
"$environment/bin/actionlint" .github/workflows/{release,docs-line-*}.yml
