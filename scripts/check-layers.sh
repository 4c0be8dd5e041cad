#!/usr/bin/env bash
# Checks that includes run one way only, as docs/architecture.md describes.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

cd "$root"
layers=(platform base kernels math schemes registry format keys openssh container verdict io hashing files remote git identify)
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
families=(lib/schemes/*/)
families=("${families[@]%/}")
families=("${families[@]##*/}")
for family in "${families[@]}"; do
  forbid "$family includes another family" "\"(pqsig/)?schemes/$(any_of "${families[@]/#$family/none}")[/.]" \
    "lib/schemes/$family"
done
for folder in lib/*/; do
  [[ " include ${layers[*]} " == *" $(basename "$folder") "* ]] || die "$folder has no place in the order"
done

# The command is a user of the public API like any other, but for these files.
allowed=(
  startup.cpp   # Sets up OpenSSL for a whole process, and names the back end.
  own_heap.cpp  # Replaces the allocator of a whole process.
  bench.cpp     # Names the processor and the back end that it timed.
  measure.cpp   # Times both sides of an identification in one thread.
  plot_file.cpp # Replaces the plot atomically.
)
forbid "the command includes a private header" "\"$(any_of "${layers[@]}")/" app "${allowed[@]/#/--exclude=}"

only_some_systems='\b(sched_[a-z]+|pthread_attr_setaffinity_np|renameat2|pipe2|accept4|st_[mc]tim|struct stat|O_TMPFILE'
only_some_systems+='|O_PATH|SOCK_CLOEXEC|MSG_NOSIGNAL|__GLIBC__|__linux__|__APPLE__)\b|<malloc\.h>|"/proc/'
if grep -rnE "$only_some_systems" app lib --exclude-dir=platform --exclude-dir=kernels; then
  say "a call that only some systems have stands outside lib/platform"
  failed=1
fi
forbid "a public header includes a private one" "\"$(any_of "${layers[@]}")/" lib/include
forbid "a public header includes a foreign one" '<.*[./].*>' lib/include
forbid "the library includes a dependency of the command" '<(CLI|spdlog|nlohmann)/' lib
forbid "intrinsics stand outside the kernels" '<(.*intrin|arm_neon)\.h>' app lib --exclude-dir=kernels
exit "$failed"
