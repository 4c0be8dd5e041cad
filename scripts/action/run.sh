# shellcheck shell=bash disable=SC2154 # scripts/action.sh and paths.sh set the other variables.
# Sourced by scripts/action.sh: turns the inputs into a run of pqsig. An input is named as in action.yml.

: "${INPUT_COMMAND:=install}" "${INPUT_PATHS:=}" "${INPUT_KEY:=}" "${INPUT_PASSPHRASE:=}" "${INPUT_PUBLIC_KEY:=}"
: "${INPUT_POLICY:=}" "${INPUT_NAME:=}" "${INPUT_EXCLUDE:=}" "${INPUT_FINGERPRINT=none}"

flags=(any-name follow-links outside-links)

# read_input NAME sets $value.
read_input() {
  local variable
  variable=INPUT_$(LC_ALL=C tr a-z- A-Z_ <<<"$1")
  value=${!variable:-}
}

# refuse REASON INPUT... fails if one of the inputs is given, so that none is ignored.
refuse() {
  local name value
  for name in "${@:2}"; do
    read_input "$name"
    [[ -z $value || ($value == false && " ${flags[*]} " == *" $name "*) ]] || die "$name $1"
  done
}

# These two add each input to $options, as the option of the same name.
add_values() {
  local name value
  for name in "$@"; do
    read_input "$name"
    if [[ $value ]]; then options+=("--$name=$value"); fi
  done
}

add_flags() {
  local name value
  for name in "$@"; do
    read_input "$name"
    case $value in
      true) options+=("--$name") ;;
      false | '') ;;
      *) die "$name must be true or false" ;;
    esac
  done
}

# add_lines OPTION TEXT adds the option once for each line.
add_lines() {
  local line
  while IFS= read -r line; do
    if [[ $line ]]; then options+=("$1=$line"); fi
  done <<<"$(trimmed "$2")"
}

# run_pqsig [NAME=VALUE...] runs it with $options, the options that both commands share, and the paths. Only
# pqsig gets the variables.
run_pqsig() (
  add_values context name policy
  add_flags "${flags[@]}"
  add_lines --exclude "$INPUT_EXCLUDE"
  # Git Bash would rewrite a context or a passphrase that looks like a path.
  # shellcheck disable=SC2163 # Each is an assignment.
  export MSYS2_ARG_CONV_EXCL='*' MSYS2_ENV_CONV_EXCL=PQSIG_ "$@"
  exec "$installed/bin/pqsig" "${options[@]}" -- "${paths[@]}" </dev/null
)

sign() {
  [[ $INPUT_KEY ]] || die "key is empty; check that the secret exists, and that this job may read it"
  local options=(sign)
  run_pqsig "PQSIG_SECRET_KEY=$INPUT_KEY" ${INPUT_PASSPHRASE:+"PQSIG_PASSPHRASE=$INPUT_PASSPHRASE"}
}

verify() {
  local file options=(verify)
  add_values threshold tree-name signature not-before fingerprint
  # The text decides, and never the files at hand, which may be the very ones in doubt.
  # These are the marks of armor, of armor in base64, and of OpenSSH's line.
  if [[ $INPUT_PUBLIC_KEY =~ -----BEGIN\ |LS0tLS1CRUdJTi|[[:blank:]]AAAA ]]; then
    export PQSIG_PUBLIC_KEY=$INPUT_PUBLIC_KEY
  elif [[ -z $INPUT_POLICY ]]; then
    while IFS= read -r file; do
      [[ $file ]] || die "public-key is empty; give it, or policy"
      options+=(-p "$file")
    done <<<"$(trimmed "$INPUT_PUBLIC_KEY")"
  fi
  run_pqsig
}

# A directory that was signed under a name is expected under that tree name.
verify_what_was_signed() {
  local path signed=()
  # sign has just succeeded, so a path without a signature is one that exclude left out.
  for path in "${paths[@]}"; do
    if [[ -z $INPUT_EXCLUDE || -e ${path%/}.pqsig ]]; then signed+=("$path"); fi
  done
  paths=("${signed[@]}")
  # shellcheck disable=SC2034 # Read by read_input.
  if [[ -d ${paths[0]} ]]; then INPUT_TREE_NAME=$INPUT_NAME && INPUT_NAME=''; fi
  verify
}

run() {
  local verify_only=(tree-name signature not-before fingerprint)
  # File names are printed, and must not be read as the runner's commands.
  pause=$(head -c 32 /dev/urandom | sha256)
  echo "::stop-commands::$pause"
  trap 'echo "::$pause::"; rm -rf "$work"' EXIT
  exec 2>&1
  INPUT_POLICY=$(trimmed "$INPUT_POLICY")
  INPUT_FINGERPRINT=$(trimmed "$INPUT_FINGERPRINT")
  [[ $INPUT_FINGERPRINT ]] || die "fingerprint is empty; check that its variable is set, or leave the input out"
  [[ $INPUT_FINGERPRINT != none ]] || INPUT_FINGERPRINT=
  [[ -z $INPUT_POLICY ]] || refuse "is replaced by policy; give only one of them" public-key context threshold
  case $INPUT_COMMAND in
    install)
      # A forgotten command must not pass for a verification.
      refuse "would be ignored; give command: sign or verify" paths key passphrase public-key policy context name \
        threshold exclude "${flags[@]}" "${verify_only[@]}"
      ;;
    sign)
      refuse "is for command: verify" "${verify_only[@]}"
      [[ $INPUT_PUBLIC_KEY ]] || refuse "needs public-key" threshold
      collect_paths
      sign
      [[ -z $INPUT_PUBLIC_KEY ]] || verify_what_was_signed
      ;;
    verify)
      refuse "is for command: sign" key passphrase
      collect_paths
      verify
      ;;
    *) die "command must be install, sign or verify" ;;
  esac
}
