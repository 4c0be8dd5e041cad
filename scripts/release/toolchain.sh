# shellcheck shell=bash disable=SC2154 # scripts/common.sh sets root and cache.
# Sourced by scripts/release.sh: the cross-compiler, and the header-only packages.

oldest_glibc=2.17
zig_requirements=$root/third_party/zig-requirements.txt
zig=$cache/zig-$(cache_key <"$zig_requirements")
export ZIG_GLOBAL_CACHE_DIR=$zig/runtimes

# describe_target TARGET sets the names that Zig, OpenSSL and CMake have for it.
# shellcheck disable=SC2034
describe_target() {
  case $1 in
    linux-x86_64) triple=x86_64-linux-musl openssl_target=linux-x86_64 system=Linux processor=x86_64 ;;
    linux-aarch64) triple=aarch64-linux-musl openssl_target=linux-aarch64 system=Linux processor=aarch64 ;;
    macos-arm64) triple=aarch64-macos.13.0 openssl_target=darwin64-arm64 system=Darwin processor=arm64 ;;
    windows-x86_64) triple=x86_64-windows-gnu openssl_target=mingw64 system=Windows processor=AMD64 ;;
    *) die "unknown target '$1'; the targets are linux-x86_64, linux-aarch64, macos-arm64, windows-x86_64 and wasm" ;;
  esac
}

# describe_library TARGET does the same for its C library, and sets the name of that library's build folder.
# Only Linux needs a second build: its command holds musl, but a library must use the C library of its host.
# shellcheck disable=SC2034
describe_library() {
  describe_target "$1"
  library_build=$1
  [[ $system != Linux ]] || triple=$processor-linux-gnu.$oldest_glibc library_build=$1-glibc
}

# release_files TARGET prints the names of the files that a release has for it, one on each line.
release_files() {
  local version
  version=$(project_version)
  case $1 in
    wasm) printf '%s\n' "pqsig-verify-$version.tgz" "pqsig-$version-verify.html" ;;
    windows-*) echo "pqsig-$version-$1.zip" ;;
    *) echo "pqsig-$version-$1.tar.gz" ;;
  esac
}

install_zig() {
  say "Installing Zig"
  python3 -m pip --version >/dev/null 2>&1 || install_packages python3-pip
  PIP_ROOT_USER_ACTION=ignore python3 -m pip install -q --disable-pip-version-check --no-compile \
    --require-hashes -r "$zig_requirements" --target "$1"
}

# CMake and make want each tool as one word.
write_wrappers() {
  local tool options
  mkdir "$1"
  for tool in cc c++ ar ranlib; do
    options=
    [[ $tool != c[c+]* ]] || options="-target $triple -g0 -fno-sanitize=undefined"
    printf '#!/usr/bin/env bash\nexec %q %s %s "$@"\n' "$zig/ziglang/zig" "$tool" "$options" >"$1/zig-$tool"
    chmod +x "$1/zig-$tool"
  done
}

# Sets $tools to a folder with zig-cc, zig-c++, zig-ar and zig-ranlib for the described target.
prepare_tools() {
  cached "$zig" install_zig
  tools=$zig/$triple-$(declare -f write_wrappers | cache_key)
  cached "$tools" write_wrappers
}

# compile_verify_file FOLDER OUTPUT LINK_ARGUMENT... builds the C program that tries the library of an unpacked
# archive, for the described target.
compile_verify_file() {
  prepare_tools
  "$tools/zig-cc" -std=c99 -O3 -s -Wall -Wextra -Wpedantic -Werror -I "$1/include" "$root/tests/release/verify_file.c" \
    -o "$2" "${@:3}"
}

header_packages=(cli11=libcli11-dev spdlog=libspdlog-dev fmt=libfmt-dev nlohmann-json=nlohmann-json3-dev)

copy_headers() {
  mkdir "$1"
  cp -RL /usr/include/{CLI,spdlog,fmt,nlohmann} "$1"
}

# Sets $headers to a copy of these packages' headers, apart from those of the system's C library.
prepare_headers() {
  install_packages "${header_packages[@]#*=}"
  headers=$cache/headers-$(dpkg-query -W "${header_packages[@]#*=}" | cache_key)
  cached "$headers" copy_headers
}
