#!/usr/bin/env bash
# Builds the Windows archive and the tests that share its library, and runs them and its C library under Wine.
# Run scripts/test.sh first, on an x86-64 machine with Debian 12.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/release/toolchain.sh
source "$root/scripts/release/toolchain.sh"
# shellcheck source=scripts/release/wine.sh
source "$root/scripts/release/wine.sh"

install_packages catch2 unzip python3 jq
work=$(mktemp -d)
trap 'stop_wine; rm -rf "$work"' EXIT
cd "$work"
folder=$root/build-release/windows-x86_64

"$root/scripts/release.sh" --output dist windows-x86_64
"$root/scripts/check-archives.sh" dist windows-x86_64
unzip -q dist/*.zip
top=$work/pqsig-$(project_version)-windows-x86_64
cp "$top"/bin/* .
describe_library windows-x86_64
compile_verify_file "$top" verify_file.exe "$top/lib/pqsig-verify.lib"
say "Building the tests"
configure "$folder" -DBUILD_TESTING=ON -DPQSIG_BUILD_BENCHMARKS=OFF
ZIG_LOCAL_CACHE_DIR=$work/zig-cache build "$folder" pqsig_windows_tests
start_wine "$work/wine"

say "The known answers on each back end, the core's tests, and those of lib/os"
# The stored tree holds a link, which Wine cannot show. check-binary.sh checks the rest of that case.
(cd "$folder" && wine pqsig_windows_tests.exe '~version 1 encrypted keys and trees*' </dev/null 2>&1 | cat)
say "The archive's binary"
mkdir binary library exchange
(cd binary && "$root/scripts/check-binary.sh" wine "$work/pqsig.exe")
say "The archive's C library"
(cd library && "$root/scripts/check-library.sh" "$root/build-release/linux-x86_64/pqsig" wine "$work/verify_file.exe")
say "The exchange with Linux"
(cd exchange && "$root/tests/windows/exchange.sh" "$root/build/pqsig" "$work/pqsig.exe")
