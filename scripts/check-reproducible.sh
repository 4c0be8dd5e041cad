#!/usr/bin/env bash
# scripts/check-reproducible.sh FOLDER [TARGET...]
# Builds the archives again in another place, and compares them with those that scripts/release.sh wrote.
# The default target is this machine's.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/release/toolchain.sh
source "$root/scripts/release/toolchain.sh"

targets=("${@:2}")
(($# > 1)) || targets=("linux-$(uname -m)")
mapfile -t files < <(for target in "${targets[@]}"; do release_files "$target"; done)
for file in "${files[@]}"; do [[ -f ${1:-}/$file ]] || die "give the folder that holds $file"; done
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cp -R "$root"/{CMakeLists.txt,app,lib,man,scripts,third_party} "$work"
"$work/scripts/release.sh" "${targets[@]}"
for file in "${files[@]}"; do cmp {"$1","$work/dist"}/"$file"; done
say "The same bytes from another folder"
