#!/usr/bin/env bash
# Builds the packages from build/, installs the .deb on this machine for a moment, and builds the README's
# library example in three ways, and those of docs/library.md. Run scripts/test.sh first.
# FetchContent sees only what is committed.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

install_packages "${build_packages[@]}" dpkg-dev file git pkg-config zsh fish
if dpkg-query -s pqsig >/dev/null 2>&1; then die "remove the installed pqsig package first"; fi
work=$(mktemp -d)
trap 'as_root dpkg --purge pqsig >/dev/null 2>&1; rm -rf "$work"' EXIT
cd "$work"

say "The .deb"
cpack --config "$root/build/CPackConfig.cmake" -B "$work" >cpack.log || die "$(<cpack.log)"
dpkg-deb --field pqsig_*.deb Depends | grep libssl3
as_root dpkg --install pqsig_*.deb >/dev/null
echo content >app.tar.gz
/usr/bin/pqsig keygen -q -o release --no-passphrase
/usr/bin/pqsig sign -q -k release.key app.tar.gz
/usr/bin/pqsig verify -p release.pub app.tar.gz
dpkg-deb --contents pqsig_*.deb | grep man1/pqsig.1
dpkg-deb --extract pqsig_*.deb extracted
for notice in cli11 spdlog fmt nlohmann-json gcc-runtime; do
  grep -qi copyright "extracted/usr/share/doc/pqsig/notices/$notice.txt"
done
bash -n /usr/share/bash-completion/completions/pqsig
zsh -n /usr/share/zsh/vendor-completions/_pqsig
fish -c 'complete -C "pqsig raw sign --ra"' | grep -e --random

# code_block LANGUAGE prints the code blocks in that language, of the page on stdin.
code_block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" | grep -v '^```'; }
mkdir example
code_block cpp <"$root/README.md" >example/example.cpp

# build_example FOLDER FINDING [CMAKE_ARGUMENT...] puts FINDING in place of the README's find_package.
build_example() {
  local lists
  lists=$(code_block cmake <"$root/README.md")
  printf 'cmake_minimum_required(VERSION 3.18)\nproject(example CXX)\n%s\n' \
    "${lists/find_package(pqsig REQUIRED)/$2}" >example/CMakeLists.txt
  cmake -S example -B "$1" -G Ninja "${@:3}" >configure.log 2>&1 || die "$(<configure.log)"
  build "$1"
  "$1/example" app.tar.gz
}

say "find_package"
build_example found 'find_package(pqsig 0.3 REQUIRED)'
# shellcheck source=scripts/packaging/check-c-library.sh
(source "$root/scripts/packaging/check-c-library.sh")
as_root dpkg --purge pqsig >/dev/null

say "pkg-config, from the .tar.gz"
mkdir unpacked
tar -xf pqsig-*.tar.gz -C unpacked --strip-components=1
read -ra flags < <(PKG_CONFIG_PATH=$(dirname "$(find unpacked -name pqsig.pc)") pkg-config --cflags --libs pqsig)
g++ -std=c++17 example/example.cpp "${flags[@]}" -o from-pkg-config
./from-pkg-config app.tar.gz

# run_library_example HEADING PROGRAM builds the C++ under that heading of docs/library.md, and runs it.
run_library_example() {
  say "$1"
  sed -n "/^## $1\$/,/^## /p" "$root/docs/library.md" | code_block cpp >"$2.cpp" ||
    die "docs/library.md has no C++ under the heading '$1'"
  g++ -std=c++17 -Wall -Wextra -Werror "$2.cpp" "${flags[@]}" -o "$2"
  echo content >"$2.txt" # A file of its own, since no other program can read this scheme's signature.
  "./$2" "$2.txt"
}

run_library_example 'A scheme of your own' own-scheme
run_library_example 'Parameters of your own' own-parameters | tee times.txt
grep -q '^my-stern (research): signs in' times.txt
grep -q '^my-uov (weak): signs in' times.txt

say "Shapes that must not compile"
"$root/tests/schemes/check-compile-errors.sh" g++ unpacked/include

say "FetchContent"
build_example fetched "include(FetchContent)
FetchContent_Declare(pqsig GIT_REPOSITORY \"file://$root\" GIT_TAG $(git -C "$root" rev-parse HEAD))
FetchContent_MakeAvailable(pqsig)" -DPQSIG_PRECOMPILE=ON \
  -DCMAKE_DISABLE_FIND_PACKAGE_{CLI11,spdlog,Catch2,benchmark}=ON
