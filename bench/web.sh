#!/usr/bin/env bash
# bench/web.sh PQSIG LIBRARY [TARBALL]
# Times the JavaScript package beside npm's hash-wasm in the same Node, and beside the shared libpqsig-verify at
# LIBRARY. The command PQSIG signs the samples. The default TARBALL is the one in dist/.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../scripts/common.sh"
# shellcheck source=scripts/release/wasm.sh
source "$root/scripts/release/wasm.sh"

(($# >= 2)) || die "usage: bench/web.sh PQSIG LIBRARY [TARBALL]"
pqsig=$(realpath -e "$1")
library=$(realpath -e "$2")
tarball=$(realpath -e "${3:-$root/dist/pqsig-verify-$(project_version).tgz}")
prepare_javascript_tools
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
npm install --prefix . --offline --no-audit --no-fund --no-update-notifier "$tarball" >/dev/null
cp "$root/bench/web/package.mjs" .

head -c 1K /dev/urandom >small
head -c 64M /dev/urandom >large
schemes=(stern-1+ed25519 ed25519 uov-ip sdith3-fast)
for scheme in "${schemes[@]}"; do
  "$pqsig" keygen -q --no-passphrase -a "$scheme" -o "$scheme"
  "$pqsig" sign -q -k "$scheme.key" -o "$scheme.pqsig" small
done
for hash in sha256 sha512; do "$pqsig" sign -q -k "${schemes[0]}.key" --hash "$hash" -o "$hash.pqsig" large; done

python3 "$root/bench/web/native.py" "$library" "${schemes[@]}" >native.json
node package.mjs "${schemes[@]}"
