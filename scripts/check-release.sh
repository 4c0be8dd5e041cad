#!/usr/bin/env bash
# Builds the x86-64 Linux archive, and runs its binary in an empty root and under qemu, and its C library on the
# oldest glibc that it supports.
# Run scripts/test.sh first, on an x86-64 machine with Debian.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/release/toolchain.sh
source "$root/scripts/release/toolchain.sh"

install_packages qemu-user jq
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
name=pqsig-$(project_version)

"$root/build/pqsig" keygen -q -o release --no-passphrase
"$root/scripts/release.sh" --key release.key --output dist linux-x86_64
"$root/build/pqsig" verify -p release.pub --tree-name "$name" dist
"$root/scripts/check-archives.sh" dist linux-x86_64
tar -xf "dist/$name-linux-x86_64.tar.gz"

# try COMMAND... checks the binary, which starts alone in a new folder.
try() (
  cd "$(mktemp -d -p "$work")"
  cp "$work/$name-linux-x86_64/bin/pqsig" .
  "$root/scripts/check-binary.sh" "$@"
)
say "In an empty root, and without AVX2"
enter=(unshare --root=.)
[[ $(id -u) == 0 ]] || enter+=(--map-root-user)
try "${enter[@]}" /pqsig
try qemu-x86_64 -cpu Nehalem ./pqsig

say "The same kernels as the ordinary build"
kernels() { "$1" pubkey -v -k release.key 2>&1 | grep -F ' kernels'; }
ordinary=$(kernels "$root/build/pqsig")
[[ $(kernels "$name-linux-x86_64/bin/pqsig") == "$ordinary" ]] || die "the binary does not choose $ordinary"

say "The C library, with glibc $oldest_glibc"
top=$work/$name-linux-x86_64
describe_library linux-x86_64
compile_verify_file "$top" verify_file -L "$top/lib" -lpqsig-verify
conda_environment "sysroot_linux-64=$oldest_glibc"
glibc=$environment/x86_64-conda-linux-gnu/sysroot/lib64
mkdir library
(cd library && "$root/scripts/check-library.sh" "$top/bin/pqsig" \
  "$glibc/ld-linux-x86-64.so.2" --library-path "$glibc:$top/lib" "$work/verify_file")
say "With this machine's glibc"
[[ $(cd library && LD_LIBRARY_PATH=$top/lib ../verify_file ml-dsa-65.{pub,pqsig} content) == 'ok ok ml-dsa-65' ]] ||
  die "the library did not verify"
