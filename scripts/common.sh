# shellcheck shell=bash
# Sourced by the other scripts: the project's root, package installation, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=$(getconf _NPROCESSORS_ONLN)
# Downloaded tools and built dependencies, shared by all checkouts. It is safe to delete.
cache=${XDG_CACHE_HOME:-${HOME:-$root}/.cache}/pqsig

# shellcheck disable=SC2034 # Read by the scripts that source this one.
build_packages=(cmake ninja-build g++ libssl-dev libcli11-dev nlohmann-json3-dev libspdlog-dev)
# shellcheck disable=SC2034
test_packages=(acl catch2 libbenchmark-dev openssl curl make python3 jq busybox dash unzip)

say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

project_version() { awk '$1 == "project(pqsig" { print $3 }' "$root/CMakeLists.txt"; }

as_root() {
  if [[ $(id -u) == 0 ]]; then "$@"; else sudo "$@"; fi
}

# Fetches apt's package lists, if this machine has none yet.
require_package_lists() {
  [[ -n $(apt-get indextargets) ]] || as_root apt-get update -qq
}

# Installs the Debian packages that are missing. Other systems are told what is needed.
install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "This is not Debian or Ubuntu. Make sure that you have the equivalents of: $*"
    return
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  [[ $(id -u) == 0 ]] || command -v sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
  say "Installing ${missing[*]}"
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" \
    >/dev/null
}

# cached FOLDER COMMAND... runs `COMMAND... FOLDER` to fill the folder, unless an earlier run finished that.
# The folder's name must change with whatever its content depends on.
cached() {
  local folder=$1
  mkdir -p "$(dirname "$folder")"
  (
    flock 9
    [[ ! -e $folder/.complete ]] || exit 0
    rm -rf "$folder"
    "${@:2}" "$folder" 9>&-
    touch "$folder/.complete"
  ) 9>"$folder.lock"
}

# A short name for what arrives on stdin.
cache_key() { sha256sum | cut -c 1-12; }

create_conda_environment() {
  command -v micromamba >/dev/null || die "install micromamba, which fetches ${*:1:$#-1}"
  micromamba create -q -y -p "${!#}" --override-channels -c conda-forge "${@:1:$#-1}" >&2
}

# conda_environment PACKAGE... sets $environment to a folder that holds these packages from conda-forge.
conda_environment() {
  environment=$cache/conda-$(cache_key <<<"$*")
  cached "$environment" create_conda_environment "$@"
}

# configure FOLDER [CMAKE_ARGUMENT...]. A folder that exists keeps its generator.
configure() {
  local folder=$1 choices=()
  shift
  if [[ ! -e $folder/CMakeCache.txt ]]; then
    if command -v ninja >/dev/null; then choices+=(-G Ninja); fi
    # ccache makes a second build quick. These options do that for a first one, but leave ccache little to reuse.
    if [[ -z ${CI:-} ]] && command -v ccache >/dev/null; then
      choices+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
    else
      choices+=(-DPQSIG_PRECOMPILE=ON -DPQSIG_UNITY=ON)
    fi
  fi
  cmake -S "$root" -B "$folder" --log-level=WARNING "${choices[@]}" "$@" >/dev/null
}

# build FOLDER [TARGET...]. Without a terminal, it prints only if it fails.
build() {
  local folder=$1
  shift
  local command=(cmake --build "$folder" -j "$jobs" --target "${@:-all}")
  if [[ -t 1 ]]; then
    "${command[@]}"
  elif ! "${command[@]}" >"$folder/build.log" 2>&1; then
    grep -v '^\[' "$folder/build.log" >&2
    return 1
  fi
}

# configure_variant NAME [CMAKE_ARGUMENT...] sets up build-NAME, for one of CI's heavier checks.
configure_variant() {
  configure "$root/build-$1" -DPQSIG_BUILD_BENCHMARKS=OFF -DPQSIG_STATIC_RUNTIME=OFF "${@:2}"
}

# The sanitizer run and the fuzzers share this build.
configure_sanitized() {
  local flags='-O1 -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all'
  flags+=" -fsanitize-coverage-ignorelist=$root/tests/fuzz/uncounted.txt -D_GLIBCXX_ASSERTIONS"
  flags+=" -fno-sanitize-coverage=trace-cmp" # The seeds already hold the magic values.
  configure_variant asan -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None -DPQSIG_FUZZ=ON \
    -DCMAKE_CXX_FLAGS="$flags"
}

# The optimised clang build, with warnings as errors.
configure_clang() {
  configure_variant clang -DCMAKE_CXX_COMPILER=clang++ -DPQSIG_WERROR=ON -DPQSIG_CT_MARKS=ON -DPQSIG_TEST_TAG='[kat]'
}

# run_known_answers FOLDER [EMULATOR...]
run_known_answers() {
  "${@:2}" "$1/pqsig_scheme_tests" '[kat]' &
  local first=$!
  "${@:2}" "$1/pqsig_file_tests" '[kat]'
  wait "$first"
}

# run_tests FOLDER [CTEST_ARGUMENT...] prints the failures, the skips and the totals.
run_tests() {
  (cd "$1" && ctest -j "$jobs" --output-on-failure --no-tests=error "${@:2}") |
    grep -v -E '^ +Start +[0-9]+:| Passed +[0-9.]+ sec$'
}
