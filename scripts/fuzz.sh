#!/usr/bin/env bash
# scripts/fuzz.sh [SECONDS [TARGET...]]
# Runs each libFuzzer target for SECONDS (default 10) with a fixed seed, under ASan and UBSan.
# The corpus, the logs and any failing input are left in build-asan/fuzz.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

seconds=${1:-10}
install_packages "${build_packages[@]}" "${test_packages[@]}" clang libclang-rt-dev
configure_sanitized
build "$root/build-asan" pqsig_fuzz
fuzzer=$root/build-asan/pqsig_fuzz
targets=("${@:2}")
((${#targets[@]} > 0)) || mapfile -t targets < <("$fuzzer")
((${#targets[@]} > 0)) || die "the fuzzer lists no targets"

run_target() {
  local folder=$root/build-asan/fuzz/$1
  mkdir -p "$folder/corpus"
  if PQSIG_FUZZ_TARGET=$1 PQSIG_FUZZ_SEEDS=$folder/corpus "$fuzzer" -seed=1 -max_total_time="$seconds" \
    -timeout=120 -artifact_prefix="$folder/" "$folder/corpus" >"$folder/log" 2>&1; then
    echo "$1: $(tail -n 1 "$folder/log")"
  else
    tail -n 40 "$folder/log" >&2
    return 1
  fi
}
export -f run_target
export root fuzzer seconds
# shellcheck disable=SC2016 # The inner shell expands it.
printf '%s\n' "${targets[@]}" | xargs -P "$jobs" -I {} bash -c 'run_target "$1"' fuzz {}
