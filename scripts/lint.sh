#!/usr/bin/env bash
# scripts/lint.sh [SOURCE...]
# Runs clang-format, shellcheck, ruff and the include check on everything, and clang-tidy on the sources named
# (default: all).
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages "${build_packages[@]}" "${test_packages[@]}" clang clang-format shellcheck valgrind
cd "$root"
find app bench lib tests \( -name '*.cpp' -o -name '*.h' \) -exec clang-format --dry-run --Werror {} +
find .ci/run bench scripts tests \( -name run -o -name '*.sh' \) -type f -exec shellcheck -x {} +
conda_environment ruff
"$environment/bin/ruff" check --no-cache --quiet
"$environment/bin/ruff" format --no-cache --quiet --diff
scripts/check-workflows.sh
scripts/check-layers.sh

# Configured only, for its compile commands: clang-tidy also reports clang's own warnings.
# Each source stands alone here, so that no neighbour hides a missing include.
configure "$root/build-lint" -DCMAKE_CXX_COMPILER=clang++ -DPQSIG_WERROR=ON -DPQSIG_CT_MARKS=ON \
  -DPQSIG_PRECOMPILE=OFF -DPQSIG_UNITY=OFF
# From version 22 it skips system headers, which makes it four times as fast.
conda_environment clang-tools=22 clang-22
sources=("$@")
(($# > 0)) || mapfile -t sources < <(find app bench lib tests -name '*.cpp')
mapfile -t for_windows < <(printf '%s\n' "${sources[@]}" | grep /windows/)
((${#for_windows[@]} == 0)) || scripts/lint-windows.sh "${for_windows[@]}"
printf '%s\n' "${sources[@]}" | sed '\|/windows/|d' | xargs -r -P "$jobs" -n 1 "$environment/bin/clang-tidy" -p build-lint --quiet 2>&1 |
  { grep -v -E '^[0-9]+ warnings? generated\.$' || true; }
