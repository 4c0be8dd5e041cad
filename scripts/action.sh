#!/usr/bin/env bash
# scripts/action.sh plan|install|run
# The steps of action.yml. Its inputs arrive in INPUT_* variables, and are never evaluated.
# It must run on macOS's bash 3.2 too.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

: "${INPUT_COMMAND:=install}" "${INPUT_PATHS:=}" "${INPUT_KEY:=}" "${INPUT_PASSPHRASE:=}" "${INPUT_PUBLIC_KEY:=}"
: "${INPUT_CONTEXT:=}" "${INPUT_NAME:=}" "${INPUT_THRESHOLD:=}" "${INPUT_SHA256:=}" "${INPUT_URL:=}"
: "${INPUT_TREE_NAME:=}" "${INPUT_SIGNATURE:=}" "${INPUT_FOLLOW_LINKS:=}"
export -n INPUT_KEY INPUT_PASSPHRASE
# Only the inputs say whom to trust and what to sign with.
unset PQSIG_SECRET_KEY PQSIG_PASSPHRASE PQSIG_PUBLIC_KEY
installed=${RUNNER_TEMP:?}/pqsig-action

sha256() { if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -c 1-64; }

# trimmed TEXT prints the lines that are not blank, without the spaces and carriage returns around them.
trimmed() { printf '%s\n' "$1" | awk '{ gsub(/^[ \t]+|[ \t\r]+$/, "") } length'; }

# Names the build that may be cached: of these sources, on this kind of runner.
plan() {
  local sources
  [[ $(uname -s) == Linux ]] || die "only Linux runners can build pqsig; give sha256, to install an archive"
  sources=$(cd "$root" && find /etc/os-release CMakeLists.txt app lib scripts third_party ! -type d | LC_ALL=C sort |
    while IFS= read -r file; do echo "$file" && cat "$file"; done | sha256)
  {
    echo "folder=$installed"
    echo "key=pqsig-$(uname -m)-$sources"
  } >>"$GITHUB_OUTPUT"
}

release_url() {
  local target version
  case $(uname -sm) in
    'Linux x86_64') target=linux-x86_64 ;;
    'Linux aarch64') target=linux-aarch64 ;;
    'Darwin arm64') target=macos-arm64 ;;
    *) die "there is no archive for $(uname -sm); leave sha256 out, to build from source" ;;
  esac
  [[ ${ACTION_REPOSITORY:-} ]] || die "the action does not know its repository here; give url"
  version=$(project_version)
  echo "$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/v$version/pqsig-$version-$target.tar.gz"
}

install_archive() {
  local url pins actual
  # One hash for each kind of runner; whole lines of SHA256SUMS will do.
  pins=$(trimmed "$INPUT_SHA256" | awk '{ print tolower($1) }')
  if grep -qvE '^[0-9a-f]{64}$' <<<"$pins"; then die "each line of sha256 must start with 64 hex digits"; fi
  url=$(trimmed "$INPUT_URL")
  [[ $url ]] || url=$(release_url)
  curl -fsSL --globoff --retry 3 --proto '=https,http' -o "$work/archive" --url "$url" || die "cannot download $url"
  actual=$(sha256 <"$work/archive")
  grep -qxF "$actual" <<<"$pins" || die "$url has the SHA-256 $actual, which the input sha256 does not list"
  rm -rf "$installed"
  mkdir -p "$installed"
  tar -xzf "$work/archive" -C "$installed" --strip-components=1
}

build_from_source() {
  install_packages "${build_packages[@]}"
  configure "$work/build" -DBUILD_TESTING=OFF
  build "$work/build" pqsig_command
  mkdir -p "$installed/bin"
  cp "$work/build/pqsig" "$installed/bin"
}

install() {
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  if [[ $INPUT_SHA256 ]]; then
    install_archive
  elif [[ $INPUT_URL ]]; then
    die "url needs sha256, which pins the archive"
  elif [[ ! -x $installed/bin/pqsig ]]; then
    build_from_source
  fi
  "$installed/bin/pqsig" --version
  echo "$installed/bin" >>"$GITHUB_PATH"
}

# Fills $paths. Each line is a path or a pattern, and must find something.
collect_paths() {
  local line match matches IFS=
  paths=()
  shopt -s nullglob
  while read -r line; do
    [[ $line ]] || die "paths is empty"
    [[ $line != - ]] || line=./-
    matches=0
    # A name such as app[1].zip stands for itself too.
    if [[ -e $line || -L $line ]]; then paths+=("$line") && matches=1; fi
    for match in $line; do
      [[ $match != "$line" && (-e $match || -L $match) ]] || continue
      [[ $match != - ]] || match=./-
      paths+=("$match") && matches=1
    done
    ((matches > 0)) || die "nothing matches the path '$line'"
  done <<<"$(trimmed "$INPUT_PATHS")"
}

# pqsig COMMAND [OPTION...] adds the options that both commands share, and the paths.
pqsig() {
  local options=("$@" ${INPUT_CONTEXT:+"--context=$INPUT_CONTEXT"} ${INPUT_NAME:+"--name=$INPUT_NAME"})
  case $INPUT_FOLLOW_LINKS in
    true) options+=(--follow-links) ;;
    false | '') ;;
    *) die "follow-links must be true or false" ;;
  esac
  "$installed/bin/pqsig" "${options[@]}" -- "${paths[@]}" </dev/null
}

sign() (
  [[ $INPUT_KEY ]] || die "key is empty; check that the secret exists, and that this job may read it"
  export PQSIG_SECRET_KEY=$INPUT_KEY
  [[ -z $INPUT_PASSPHRASE ]] || export PQSIG_PASSPHRASE=$INPUT_PASSPHRASE
  pqsig sign
)

verify() (
  local file options=(verify ${INPUT_THRESHOLD:+"--threshold=$INPUT_THRESHOLD"})
  options+=(${INPUT_TREE_NAME:+"--tree-name=$INPUT_TREE_NAME"} ${INPUT_SIGNATURE:+"--signature=$INPUT_SIGNATURE"})
  # The text decides, and never the files at hand, which may be the very ones in doubt.
  if [[ $INPUT_PUBLIC_KEY == *'-----BEGIN '* ]]; then
    export PQSIG_PUBLIC_KEY=$INPUT_PUBLIC_KEY
  else
    while IFS= read -r file; do
      [[ $file ]] || die "public-key is empty"
      options+=(-p "$file")
    done <<<"$(trimmed "$INPUT_PUBLIC_KEY")"
  fi
  pqsig "${options[@]}"
)

run() {
  # File names are printed, and must not be read as the runner's commands.
  pause=$(head -c 32 /dev/urandom | sha256)
  echo "::stop-commands::$pause"
  trap 'echo "::$pause::"' EXIT
  exec 2>&1
  case $INPUT_COMMAND in
    install)
      # A forgotten command must not pass for a verification.
      [[ -z $INPUT_PATHS$INPUT_KEY$INPUT_PUBLIC_KEY$INPUT_THRESHOLD$INPUT_TREE_NAME$INPUT_SIGNATURE ]] ||
        die "give command: sign or verify"
      ;;
    sign)
      [[ $INPUT_PUBLIC_KEY || -z $INPUT_THRESHOLD ]] || die "threshold needs public-key"
      [[ -z $INPUT_TREE_NAME$INPUT_SIGNATURE ]] || die "tree-name and signature are for command: verify"
      collect_paths
      sign
      [[ -z $INPUT_PUBLIC_KEY ]] || verify
      ;;
    verify)
      collect_paths
      verify
      ;;
    *) die "command must be install, sign or verify" ;;
  esac
}

case ${1:-} in
  plan | install | run) "$1" ;;
  *) die "give plan, install or run" ;;
esac
