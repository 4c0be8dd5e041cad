#!/usr/bin/env bash
# scripts/check-web.sh PQSIG [BROWSER...]
# Builds the JavaScript package and the page, lints their source, and checks their verdicts against those of the
# command PQSIG. A BROWSER is chromium or firefox-esr, and the default is both.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/release/wasm.sh
source "$root/scripts/release/wasm.sh"

readonly most_module_bytes=2000000

[[ -x ${1:-} ]] || die "usage: scripts/check-web.sh PQSIG [BROWSER...]"
PQSIG=$(realpath "$1")
browsers=("${@:2}")
((${#browsers[@]} > 0)) || browsers=(chromium firefox-esr)
install_packages "${browsers[@]}"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
version=$(project_version)

prepare_javascript_tools
say "Linting the package and the page"
(cd "$root" && biome ci --error-on-warnings --colors=off . && tsc -p app/web --noEmit)
conda_environment mypy
"$environment/bin/mypy" --strict --no-error-summary --cache-dir=/dev/null "$root/bench/web/native.py"

"$root/scripts/release.sh" --output "$work/dist" wasm
size=$(wc -c <"$root/build-release/wasm/pqsig.wasm")
((size < most_module_bytes)) || die "the module has $size bytes"

say "Installing the package in an empty folder"
mkdir "$work/user"
cd "$work/user"
npm install --prefix . --offline --no-audit --no-fund --no-update-notifier "../dist/pqsig-verify-$version.tgz"
cp "$root"/tests/web/* .
tsc --noEmit --strict --module nodenext --target es2022 consumer.mts
esbuild --bundle --platform=browser --log-level=warning --global-name=consumer --outfile=consumer.js consumer.mts

# A command that is not self-contained needs this for ML-DSA and SLH-DSA.
conda_environment openssl=3.5
export PQSIG PQSIG_LIBRARY_PATH=$environment/lib PQSIG_SOURCE=$root PQSIG_BROWSERS=${browsers[*]}
export PQSIG_PAGE=$work/dist/pqsig-$version-verify.html
node --test --test-reporter=spec ./*.test.mjs | grep -v '✔'
