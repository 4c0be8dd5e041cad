#!/usr/bin/env bash
# Checks the three seams, and that includes run one way only, as docs/architecture.md describes.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

cd "$root"
rooms=(core/{base,kernels,math,schemes,registry,encoding,keys,content,containers,verdict,policy,standalone} os files peers c)
[[ ! -d lib/wasm ]] || rooms+=(wasm)
failed=0

# forbid REASON PATTERN GREP_ARGUMENT...
forbid() {
  if grep -rnE --include='*.h' --include='*.cpp' "$2" "${@:3}"; then
    say "$1"
    failed=1
  fi
}
# The pattern for an include from one of these rooms.
from() { (IFS='|' && echo "^#include \"(${*#core/})/"); }

for ((i = 1; i < ${#rooms[@]}; i++)); do
  forbid "lib/${rooms[i - 1]} includes from a later room" "$(from "${rooms[@]:i}")" "lib/${rooms[i - 1]}"
done
for folder in lib/*/ lib/core/*/; do
  room=${folder#lib/}
  [[ " include core ${rooms[*]} " == *" ${room%/} "* ]] || die "$folder has no place in the order"
done
families=(lib/core/schemes/*/)
families=("${families[@]%/}")
families=("${families[@]##*/}")
for family in "${families[@]}"; do
  others=$(IFS='|' && echo "${families[*]/#$family/none}")
  forbid "$family includes another family" "^#include \"(pqsig/)?schemes/($others)[/.]" "lib/core/schemes/$family"
done

# The core. tests/core_alone checks what its objects import.
forbid "the core includes a file, a clock or a thread" '^#include <(filesystem|[if]o?stream|cstdio|ctime|thread)>' lib/core
forbid "intrinsics stand outside the kernels" '^#include <(.*intrin|arm_neon)\.h>' app lib --exclude-dir=kernels

# The operating system. The kernels ask only which instructions the processor has.
system=(--exclude-dir=posix --exclude-dir=windows --exclude-dir=kernels)
forbid "a system header stands outside its system's folder" \
  '^#include (<(sys/.*|[a-z0-9_]+\.h|cerrno|csignal)>|"os/(posix|windows)/)' app lib "${system[@]}" --exclude=c.h
forbid "a detail of one system stands outside its folder" \
  '\b(errno|getenv|_WIN32|__linux__|__APPLE__|__GLIBC__)\b|"/(dev|proc)/|\.native\(\)' app lib "${system[@]}"
forbid "std::filesystem stands outside lib/os" '^#include <filesystem>' app lib --exclude-dir=os

# The containers.
forbid "a container is used other than through its row" '^#include "containers/[a-z]+/' app lib \
  --exclude-dir=containers --exclude-dir=git --exclude=inspect.cpp
forbid "code asks which container it has" '[=!]= *SignatureFormat::' app lib --exclude-dir=openssh

forbid "the command has logic of the library's" "$(from verdict math)" app
forbid "a public header includes a private one" "$(from "${rooms[@]}")" lib/include
forbid "a public header includes a foreign one" '^#include <.*/.*>' lib/include
forbid "the library includes a dependency of the command" '^#include <(CLI|spdlog)/' lib
forbid "CLI11's private API is used" 'CLI::detail' app
exit "$failed"
