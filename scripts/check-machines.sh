#!/usr/bin/env bash
# Runs the known answers as built by clang, on x86-64 without AVX2, and on arm64.
# Run scripts/test.sh first, on an x86-64 machine with Debian 12.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages "${build_packages[@]}" "${test_packages[@]}" clang valgrind qemu-user g++-aarch64-linux-gnu

say "clang"
configure_clang
build "$root/build-clang" pqsig_scheme_tests pqsig_file_tests
run_known_answers "$root/build-clang"

say "x86-64 without AVX2"
run_known_answers "$root/build" qemu-x86_64 -cpu Nehalem

say "arm64"
# Unpacked with package lists of its own, so that the system gains no second architecture.
sysroot=$root/build-arm64-openssl
libraries=$sysroot/usr/lib/aarch64-linux-gnu
if [[ ! -e $libraries/libcrypto.so ]]; then
  mkdir -p "$sysroot/lists/partial"
  apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State::status=/dev/null
    -o Dir::State::Lists="$sysroot/lists" -o Dir::Cache="$sysroot/cache" -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update
  (cd "$sysroot" && "${apt[@]}" download libssl-dev libssl3)
  for package in "$sysroot"/*.deb; do dpkg-deb -x "$package" "$sysroot"; done
fi
configure_variant arm64 -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DPQSIG_BUILD_APP=OFF \
  -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_CXX_FLAGS="-isystem $sysroot/usr/include/aarch64-linux-gnu" \
  -DOPENSSL_INCLUDE_DIR="$sysroot/usr/include" -DOPENSSL_CRYPTO_LIBRARY="$libraries/libcrypto.so" -DPQSIG_WERROR=ON \
  -DPQSIG_TEST_TAG='[kat]'
build "$root/build-arm64"
run_known_answers "$root/build-arm64" qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$libraries"
