#!/usr/bin/env bash
# scripts/check-archives.sh FOLDER TARGET...
# Checks the hashes, content, size and exports of the archives that scripts/release.sh wrote. It runs none of them.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/release/toolchain.sh
source "$root/scripts/release/toolchain.sh"

(($# > 1)) || die "give the folder of the archives, and their targets"
install_packages file binutils unzip
declare -A kind_of=([linux-x86_64]='x86-64.*static' [linux-aarch64]='aarch64.*static' [macos-arm64]='Mach-O.*arm64'
  [windows-x86_64]='PE32+.*console.*x86-64')
declare -A most_mib=([linux]=6 [windows]=7)
# Windows takes these from its own folder, even if one of the same name stands beside the program.
system_dlls='^(kernel32|advapi32|ntdll|user32|crypt32|api-ms-win-crt-[a-z]+-l1-1-0)\.dll$'
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Each prints what a library exports, once it has checked what that needs of its system.
linux_exports() {
  local newest
  if objdump -p "$1" | awk '$1 == "NEEDED" { print $2 }' | grep -vE '^(lib(c|m|dl|pthread)|ld-linux-.*)\.so\.' >&2; then
    die "$1 needs those libraries"
  fi
  newest=$({ objdump -p "$1" | grep -oP '\bGLIBC_\K[0-9.]+'; echo "$oldest_glibc"; } | sort -V | tail -n 1)
  [[ $newest == "$oldest_glibc" ]] || die "$1 needs glibc $newest"
  [[ $(readelf -d "$1") == *NODELETE* ]] || die "$1 can be unloaded"
  nm --dynamic --defined-only --format=just-symbols "$1"
}

windows_exports() {
  require_system_dlls "$1"
  objdump -p "$1" | sed -nE '/^\[Ordinal\/Name Pointer\] Table/,/^$/s/^\s+\[.*\s//p'
}

macos_exports() {
  install_packages llvm
  if llvm-objdump --macho --dylibs-used "$1" | tail -n +2 | grep -vE '@rpath/libpqsig-verify|/usr/lib/libSystem' >&2; then
    die "$1 needs those libraries"
  fi
  # Zig's linker adds two names for the library's own address.
  llvm-objdump --macho --exports-trie "$1" | awk '/^0x/ && $2 !~ /^(__mh_dylib_header|___dso_handle)$/ { print substr($2, 2) }'
}

require_system_dlls() {
  if objdump -p "$1" | sed -n 's/^.*DLL Name: //p' | grep -viE "$system_dlls" >&2; then die "$1 imports those DLLs"; fi
}

(cd "$1" && sha256sum --check --strict --quiet SHA256SUMS)
for target in "${@:2}"; do
  for file in $(release_files "$target"); do
    cut -d ' ' -f 3- "$1/SHA256SUMS" | grep -xF -- "$file" >/dev/null || die "SHA256SUMS does not list $file"
  done
  [[ $target != wasm ]] || continue # scripts/check-web.sh looks inside those.
  name=pqsig-$(project_version)-$target
  top=$work/$name
  if [[ $target == windows-* ]]; then
    unzip -q "$1/$name.zip" -d "$work"
    binary=$top/bin/pqsig.exe
    library=$top/bin/pqsig-verify.dll
    parts=(lib/pqsig-verify.lib share/{powershell/pqsig.ps1,doc/pqsig/{manual.html,notices/mingw-w64.txt}})
    require_system_dlls "$binary"
  else
    tar -xf "$1/$name.tar.gz" -C "$work"
    binary=$top/bin/pqsig
    library=$top/lib/libpqsig-verify.so
    [[ $target != macos-* ]] || library=$top/lib/libpqsig-verify.dylib
    parts=(share/{man/man1/pqsig.1,bash-completion/completions/pqsig,zsh/site-functions/_pqsig})
  fi
  file -b "$binary" | grep -e "${kind_of[$target]}" || die "$name holds a binary of another kind"
  for part in "${parts[@]}" share/doc/pqsig/notices/{openssl,cli11,spdlog,fmt,nlohmann-json,libcxx,zig}.txt; do
    [[ -s $top/$part ]] || die "$name lacks $part"
  done
  exports=$("${target%-*}_exports" "$library")
  diff <(grep -oP 'pqsig_\w+(?=\()' "$top/include/pqsig/c.h" | sort -u) <(sort <<<"$exports") ||
    die "$name's library does not export just what its header declares"
  limit=${most_mib[${target%-*}]:-}
  [[ -z $limit ]] || (($(stat -c %s "$binary") < limit << 20)) || die "$name's binary is too large"
done
