#!/usr/bin/env bash
# Checks that includes run one way only, as docs/architecture.md describes.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

cd "$root"
layers=(base kernels math schemes registry format io signing identify measure)
failed=0

# forbid REASON PATTERN GREP_ARGUMENT...
forbid() {
  if grep -rnE "^#include $2" "${@:3}"; then
    say "$1"
    failed=1
  fi
}
any_of() { (IFS='|' && echo "($*)"); }

for ((i = 1; i < ${#layers[@]}; i++)); do
  forbid "lib/${layers[i - 1]} includes from a later folder" "\"$(any_of "${layers[@]:i}")/" "lib/${layers[i - 1]}"
done
families=(zk sdith mq pqsigrm emle openssl)
for family in "${families[@]}"; do
  forbid "$family includes another family" "\"(pqsig/)?schemes/$(any_of "${families[@]/#$family/none}")[/.]" \
    "lib/schemes/$family"
done
forbid "a public header includes a private one" "\"$(any_of "${layers[@]}")/" lib/include
forbid "a public header includes a foreign one" '<.*[./].*>' lib/include
forbid "the library includes a dependency of the command" '<(CLI|spdlog|nlohmann)/' lib
forbid "intrinsics stand outside the kernels" '<(.*intrin|arm_neon)\.h>' app lib --exclude-dir=kernels
exit "$failed"
