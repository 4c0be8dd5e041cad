#!/usr/bin/env bash
# Runs tests/constant_time under Valgrind, optimised, as built by gcc and by clang.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages "${build_packages[@]}" "${test_packages[@]}" clang valgrind
configure "$root/build" -DBUILD_TESTING=ON -DPQSIG_CT_MARKS=ON
configure_clang

# check_build FOLDER
check_build() {
  local memcheck=(valgrind -q --error-exitcode=99 "$1/pqsig_constant_time") status=0
  "${memcheck[@]}" --leak 2>/dev/null || status=$?
  ((status == 99)) || die "$1: Valgrind missed the planted leak"
  "${memcheck[@]}" >"$1/constant-time.log"
  echo "${1##*/}: the planted leak was caught, and $(wc -l <"$1/constant-time.log") runs were clean"
}

build "$root/build" pqsig_constant_time
build "$root/build-clang" pqsig_constant_time
check_build "$root/build" &
with_gcc=$!
check_build "$root/build-clang"
wait "$with_gcc"
