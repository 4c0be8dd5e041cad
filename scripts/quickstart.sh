#!/usr/bin/env bash
# scripts/quickstart.sh [FILE]
# Builds build/pqsig, then signs and verifies FILE (default: the README) with a throwaway key.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

file=${1:-$root/README.md}
[[ -r $file && $# -le 1 ]] || die "give one file that can be read, or none"

install_packages "${build_packages[@]}"
say "Building pqsig"
[[ -e $root/build/CMakeCache.txt ]] || configure "$root/build" -DBUILD_TESTING=OFF
build "$root/build"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
pqsig() {
  say "pqsig $*"
  "$root/build/pqsig" "$@"
}
pqsig keygen -o "$work/demo" --no-passphrase
pqsig sign -k "$work/demo.key" -o "$work/demo.pqsig" -- "$file"
pqsig verify -p "$work/demo.pub" -s "$work/demo.pqsig" -- "$file"
say "The command is $root/build/pqsig. To install it: sudo cmake --install $root/build"
