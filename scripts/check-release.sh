#!/usr/bin/env bash
# Builds the three archives, runs the Linux binaries in an empty root and under qemu, and builds one again in
# another folder. Run scripts/test.sh first, on an x86-64 machine with Debian.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages file qemu-user
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
name=pqsig-$(project_version)
most_bytes=$((6 << 20))
export PQSIG_RELEASE_TRIAL=1

"$root/build/pqsig" keygen -q -o release --no-passphrase
"$root/scripts/release.sh" --key release.key --output dist linux-x86_64 linux-aarch64 macos-arm64
"$root/build/pqsig" verify -p release.pub --tree-name "$name" dist
(cd dist && sha256sum --check --quiet SHA256SUMS)

for target in linux-x86_64:'x86-64.*static' linux-aarch64:'aarch64.*static' macos-arm64:'Mach-O.*arm64'; do
  top=$name-${target%:*}
  tar -xf "dist/$top.tar.gz"
  file -b "$top/bin/pqsig" | grep -e "${target#*:}"
  for part in "$top"/share/{man/man1/pqsig.1,bash-completion/completions/pqsig,zsh/site-functions/_pqsig} \
    "$top"/share/doc/pqsig/notices/{openssl,cli11,spdlog,fmt,nlohmann-json,libcxx,zig}.txt; do
    [[ -s $part ]] || die "$part is missing"
  done
  [[ $target == macos-* ]] || (($(stat -c %s "$top/bin/pqsig") < most_bytes)) || die "$top's binary is too large"
done

# try TARGET COMMAND... checks the target's binary, which starts alone in a new folder.
try() (
  cd "$(mktemp -d -p "$work")"
  cp "$work/$name-$1/bin/pqsig" .
  "$root/scripts/check-binary.sh" "${@:2}"
)
say "x86-64 in an empty root, x86-64 without AVX2, and arm64"
try linux-aarch64 qemu-aarch64 ./pqsig &
on_arm64=$!
enter=(unshare --root=.)
[[ $(id -u) == 0 ]] || enter+=(--map-root-user)
try linux-x86_64 "${enter[@]}" /pqsig
try linux-x86_64 qemu-x86_64 -cpu Nehalem ./pqsig
wait "$on_arm64"

say "The same kernels as the ordinary build"
kernels() { "$1" pubkey -v -k release.key 2>&1 | grep -F ' kernels'; }
ordinary=$(kernels "$root/build/pqsig")
[[ $(kernels "$name-linux-x86_64/bin/pqsig") == "$ordinary" ]] || die "the binary does not choose $ordinary"

say "The same bytes from another folder"
mkdir elsewhere
cp -R "$root"/{CMakeLists.txt,app,lib,man,scripts,third_party} elsewhere
CCACHE_DISABLE=1 elsewhere/scripts/release.sh
cmp {.,elsewhere}/"dist/$name-linux-x86_64.tar.gz"
