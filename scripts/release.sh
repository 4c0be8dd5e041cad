#!/usr/bin/env bash
# scripts/release.sh [--key FILE] [--openssl TARBALL] [--output FOLDER] [TARGET...]
# Writes reproducible archives of the self-contained pqsig and its C library, and their SHA256SUMS, to dist/.
#   TARGET      linux-x86_64, linux-aarch64, macos-arm64 or windows-x86_64 (default: this machine's),
#               or wasm, for the JavaScript package and the page that verifies in a browser
#   --key       sign the folder with this key; PQSIG_SECRET_KEY does the same
#   --openssl   OpenSSL 3.5's source (default: the newest in Debian 13, fetched by apt)
#   --output    another folder than dist/
set -euo pipefail
export LC_ALL=C
umask 022
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/release/toolchain.sh
source "$root/scripts/release/toolchain.sh"
# shellcheck source=scripts/release/openssl.sh
source "$root/scripts/release/openssl.sh"

# The compilers and their installers see neither the key nor the host's flags.
export -n PQSIG_SECRET_KEY PQSIG_PASSPHRASE
unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH

key='' openssl_tarball='' output=$root/dist targets=()
while (($# > 0)); do
  case $1 in
    --key | --openssl | --output) [[ ${2:-} ]] || die "$1 needs a value" ;;&
    --key) key=$2 && shift ;;
    --openssl) openssl_tarball=$2 && shift ;;
    --output) output=$(realpath -m -- "$2") && shift ;;
    -h | --help) exec awk 'NR > 1 { if (!sub(/^# /, "")) exit; print }' "$0" ;;
    -*) die "unknown option ${1%%=*}; see --help" ;;
    wasm) targets+=("$1") ;;
    *) describe_target "$1" && targets+=("$1") ;;
  esac
  shift
done
[[ $(uname -s) == Linux ]] || die "releases are built on Linux, for macOS too"
[[ -z $key || -r $key ]] || die "cannot read the file given with --key"
[[ ! -v PQSIG_SECRET_KEY || $PQSIG_SECRET_KEY ]] || die "PQSIG_SECRET_KEY is set, but empty"
native=linux-$(uname -m)
((${#targets[@]} > 0)) || targets=("$native")
version=$(project_version)
signing=${key:-${PQSIG_SECRET_KEY+yes}}

# A signature covers the whole folder, so it must not vouch for what an earlier run left there.
refuse_other_files() {
  local file target
  for file in "$output"/* "$output"/.[!.]*; do
    [[ -e $file && $file != "$output/SHA256SUMS" ]] || continue
    for target in "${targets[@]}"; do ! grep -qxF -- "${file##*/}" <<<"$(release_files "$target")" || continue 2; done
    die "$file is not part of this run, and would be signed; move it away"
  done
}

# compile NAME CMAKE_TARGET builds it in build-release/NAME, for the target that was described last.
compile() {
  local folder=$root/build-release/$1 flags=('-DCMAKE_CXX_FLAGS_RELEASE=-O3 -DNDEBUG')
  prepare_tools
  prepare_libcrypto
  flags+=(-DCMAKE_SYSTEM_NAME="$system" -DCMAKE_SYSTEM_PROCESSOR="$processor" -DBUILD_TESTING=OFF
    -DCMAKE_CXX_COMPILER="$tools/zig-c++" -DCMAKE_AR="$tools/zig-ar" -DCMAKE_RANLIB="$tools/zig-ranlib"
    -DPQSIG_SELF_CONTAINED=ON -DPQSIG_LIBCRYPTO="$libcrypto" -DPQSIG_HEADERS="$headers" -DPQSIG_WERROR=ON)
  flags+=(-DCMAKE_CXX_COMPILER_LAUNCHER= -DPQSIG_PRECOMPILE=OFF) # This build precompiles its headers by itself.
  # CMake's probes must not link: Zig would build its runtimes once more, for their flags.
  flags+=(-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -DCMAKE_CXX_COMPILER_ID_TEST_FLAGS_FIRST=-c)
  [[ $(cat "$folder/flags" 2>/dev/null) == "${flags[*]}" ]] || rm -rf "$folder/CMakeCache.txt"
  say "Building $2 for $1"
  configure "$folder" "${flags[@]}"
  echo "${flags[*]}" >"$folder/flags"
  ZIG_LOCAL_CACHE_DIR=$work/zig-cache build "$folder" "$2"
}

build_binary() {
  describe_target "$1"
  compile "$1" pqsig_command
}

build_library() {
  describe_library "$1"
  compile "$library_build" pqsig_verify
}

# copy_library FOLDER, for the target that was built last. Programs are linked through the name without a number.
copy_library() {
  local built=$root/build-release/$library_build name=libpqsig-verify.so.1 link=libpqsig-verify.so
  install -D -m 644 "$root/lib/include/pqsig/c.h" "$1/include/pqsig/c.h"
  if [[ $system == Windows ]]; then
    install -D "$built/pqsig-verify.dll" "$1/bin/pqsig-verify.dll"
    install -D -m 644 "$built/lib/c/pqsig-verify.lib" "$1/lib/pqsig-verify.lib"
  else
    [[ $system != Darwin ]] || name=libpqsig-verify.1.dylib link=libpqsig-verify.dylib
    install -D "$built/lib/c/$name" "$1/lib/$name"
    ln -s "$name" "$1/lib/$link"
  fi
}

# copy_notices FOLDER, for the target that was built last.
copy_notices() {
  local package
  for package in "${header_packages[@]}"; do
    install -D -m 644 "/usr/share/doc/${package#*=}/copyright" "$1/${package%=*}.txt"
  done
  cp "$root/third_party/README.md" "$1"
  cp "$libcrypto/LICENSE.txt" "$1/openssl.txt"
  cp "$zig/ziglang/LICENSE" "$1/zig.txt"
  for package in libcxx libcxxabi libunwind; do cp "$zig/ziglang/lib/$package/LICENSE.TXT" "$1/$package.txt"; done
  [[ $system != Linux ]] || cp "$zig/ziglang/lib/libc/musl/COPYRIGHT" "$1/musl.txt"
  [[ $system != Windows ]] || cp "$zig/ziglang/lib/libc/mingw/COPYING" "$1/mingw-w64.txt"
}

# These two take the target, and the folder to fill and pack.
write_tarball() {
  local completion
  install -D "$root/build-release/$1/pqsig" "$2/bin/pqsig"
  install -D -m 644 "$root/man/pqsig.1" "$2/share/man/man1/pqsig.1"
  for completion in bash:bash-completion/completions/pqsig zsh:zsh/site-functions/_pqsig \
    fish:fish/vendor_completions.d/pqsig.fish; do
    mkdir -p "$(dirname "$2/share/${completion#*:}")"
    "$pqsig" completions "${completion%:*}" >"$2/share/${completion#*:}"
  done
  tar -c -C "$work" --format=ustar --sort=name --mtime="$fixed_time" --owner=0 --group=0 --numeric-owner \
    --mode=u=rwX,go=rX,a-s "${2##*/}" | gzip -9 -n
}

write_zip() (
  install_packages mandoc zip
  install -D "$root/build-release/$1/pqsig.exe" "$2/bin/pqsig.exe"
  mandoc -T html -I os=pqsig <"$root/man/pqsig.1" >"$2/share/doc/pqsig/manual.html"
  mkdir "$2/share/powershell"
  "$pqsig" completions powershell >"$2/share/powershell/pqsig.ps1"
  chmod -R u=rwX,go=rX,a-s "$2"
  find "$2" -exec touch -d "$fixed_time" {} +
  cd "$work"
  # A zip holds local times, and these variables would add options.
  find "${2##*/}" -type f | sort | env -u ZIP -u ZIPOPT TZ=UTC zip -q -9 -X packed.zip -@
  cat packed.zip
  rm packed.zip
)

write_archive() {
  local top=$work/pqsig-$version-$1 fixed_time=@946684800 write=write_tarball
  [[ $system != Windows ]] || write=write_zip
  copy_notices "$top/share/doc/pqsig/notices"
  copy_library "$top"
  "$write" "$1" "$top" >"$work/archive"
  mv "$work/archive" "$output/$(release_files "$1")"
}

# A subshell keeps that toolchain's variables from the other targets.
write_wasm() (
  # shellcheck source=/dev/null
  source "$root/scripts/release/wasm.sh"
  build_wasm
  for file in $(release_files wasm); do [[ -s $output/$file ]] || die "scripts/release/wasm.sh did not write $file"; done
)

sign_output() (
  export PQSIG_SECRET_KEY PQSIG_PASSPHRASE
  "$pqsig" sign ${key:+-k "$key"} --name "pqsig-$version" -- "$output"
)

[[ -z $signing ]] || refuse_other_files
install_packages cmake ninja-build make perl python3
[[ $openssl_tarball ]] || fetch_openssl
check_openssl_tarball
prepare_headers
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$output"

# This machine's binary prints every archive's completions, and signs.
pqsig=$root/build-release/$native/pqsig
[[ ${targets[0]} == "$native" || (${targets[*]} == wasm && -z $signing) ]] || build_binary "$native"
for target in "${targets[@]}"; do
  if [[ $target == wasm ]]; then
    write_wasm
  else
    build_binary "$target"
    build_library "$target"
    write_archive "$target"
  fi
done
(cd "$output" && shopt -s nullglob && sha256sum pqsig-*.{tar.gz,zip,tgz,html} | tee SHA256SUMS)
[[ -z $signing ]] || sign_output
