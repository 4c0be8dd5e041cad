# shellcheck shell=bash
# shellcheck disable=SC2154 # check-packages.sh sources this, while the .deb is installed.
# Checks the size of libpqsig-verify, and runs the C, Python and Go of docs/library.md against it.

say "libpqsig-verify"
most_bytes=1000000
libraries=$(pkg-config --variable=libdir pqsig-verify)
bytes=$(stat -L -c %s "$libraries/libpqsig-verify.so.1")
echo "$bytes bytes"
((bytes < most_bytes)) || die "libpqsig-verify.so must be under $most_bytes bytes"

mkdir -p c-library/{c,go}
cd c-library || exit
code_block c <"$root/docs/library.md" >c/updater.c
code_block python <"$root/docs/library.md" >example.py
code_block go <"$root/docs/library.md" >go/main.go

created=1700000000
mkdir changed
seq 100000 >app
: >empty
/usr/bin/pqsig keygen -q -o alice --no-passphrase
/usr/bin/pqsig sign -q -k alice.key --context acme app empty
cp app.pqsig changed
seq 100001 >changed/app
/usr/bin/pqsig policy new -q -o policy.json --context acme alice.pub
SOURCE_DATE_EPOCH=$created /usr/bin/pqsig sign -q -k alice.key --context acme -o release.pqsig app

# expect STATUS TEXT COMMAND...
expect() {
  local output status=0
  output=$("${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $output == *"$2"* ]] || die "${*:3}: expected $1 and '$2', but got $status and '$output'"
}

say "C, shared and static, through pkg-config and CMake"
strict=(-std=c99 -Wall -Wextra -Wpedantic -Wstrict-prototypes -Werror)
read -ra shared < <(pkg-config --cflags --libs pqsig-verify)
read -ra static < <(pkg-config --static --cflags --libs pqsig-verify)
gcc "${strict[@]}" c/updater.c "${shared[@]}" -o shared
# glibc warns of libcrypto's unused network code in a static program.
gcc "${strict[@]}" -static c/updater.c "${static[@]}" -o static 2>link.log || die "$(<link.log)"
cat >c/CMakeLists.txt <<'LISTS'
cmake_minimum_required(VERSION 3.18)
project(updater C)
find_package(pqsig REQUIRED)
foreach(library verify verify_static)
  add_executable(${library} updater.c)
  target_link_libraries(${library} PRIVATE pqsig::${library})
endforeach()
LISTS
cmake -S c -B found -G Ninja >configure.log 2>&1 || die "$(<configure.log)"
build found
for updater in ./shared ./static found/verify found/verify_static; do
  expect 0 "signed by alice at $created" "$updater" policy.json app release.pqsig "$created"
  expect 1 too-old "$updater" policy.json app release.pqsig "$((created + 1))"
  expect 1 modified "$updater" policy.json changed/app release.pqsig 0
  expect 2 malformed-policy "$updater" alice.pub app release.pqsig 0
done

# A recipient holds the first version's fingerprint. The policy then gains a holder, and a stranger makes a rival.
/usr/bin/pqsig policy sign -q -k alice.key policy.json
pin=$(/usr/bin/pqsig fingerprint policy.json)
for name in bob stranger; do
  /usr/bin/pqsig keygen -q -o "$name" --no-passphrase
  echo "$name" >"from-$name"
  /usr/bin/pqsig sign -q -k "$name.key" --context acme "from-$name"
done
/usr/bin/pqsig policy add -q policy.json bob bob.pub
/usr/bin/pqsig policy sign -q -k alice.key policy.json
/usr/bin/pqsig policy new -q -o rival.json --context acme stranger.pub
/usr/bin/pqsig policy sign -q -k stranger.key rival.json

check_pinned() {
  local file
  for file in app empty from-bob; do expect 0 '' "$@" policy.json "$pin" "$file"; done
  expect 1 modified "$@" policy.json "$pin" changed/app
  expect 1 unknown-key "$@" policy.json "$pin" from-stranger
  expect 1 wrong-key "$@" rival.json "$pin" from-stranger
  expect 1 usage "$@" rival.json '' from-stranger
  expect 1 malformed-policy "$@" empty "$pin" app
}

say "Python"
conda_environment ruff
"$environment/bin/ruff" check --no-cache --quiet example.py
"$environment/bin/ruff" format --no-cache --quiet --diff example.py
conda_environment mypy
"$environment/bin/mypy" --strict --no-error-summary example.py
check_pinned "$environment/bin/python" example.py

say "Go"
command -v go >/dev/null || install_packages golang-go
diff go/main.go <(gofmt go/main.go)
go vet go/main.go
go build -o from-go go/main.go
check_pinned ./from-go
