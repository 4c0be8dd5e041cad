#!/usr/bin/env bash
# scripts/test.sh [CMAKE_ARGUMENT...]
# Builds everything in build/ and runs the tests.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages "${build_packages[@]}" "${test_packages[@]}"
say "Building"
configure "$root/build" -DBUILD_TESTING=ON "$@"
build "$root/build"
say "Testing"
run_tests "$root/build"
