#!/usr/bin/env bash
# Runs the tests under ASan with UBSan, and the threaded ones under TSan.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages "${build_packages[@]}" "${test_packages[@]}" clang libclang-rt-dev
# A report must not look like the exit status 1 or 2 that a test expects.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1

say "ASan and UBSan"
configure_sanitized
build "$root/build-asan"
left_out=(
  '^resources ' # These keep to limits that ASan cannot.
  # These start the command hundreds of times, on paths already run.
  '^passwd survives' '^the action' '^the Git(Hub|Lab) ' '^the install '
  # These repeat for minutes what other tests and the fuzzers run here.
  '^random histories' "^no changed bit of a signature's body" "^pqsigRM's hull leaves"
)
run_tests "$root/build-asan" --exclude-regex "$(IFS='|' && echo "${left_out[*]}")"

say "TSan"
configure_variant tsan -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None -DPQSIG_BUILD_APP=OFF \
  -DCMAKE_CXX_FLAGS='-O1 -gline-tables-only -fsanitize=thread' -DPQSIG_TEST_TAG='[threads]'
build "$root/build-tsan"
"$root/build-tsan/pqsig_scheme_tests" '[threads]'
"$root/build-tsan/pqsig_file_tests" '[threads]'
