#!/usr/bin/env bash
# scripts/check-library.sh PQSIG COMMAND...
# Tries the C library of a release archive on every standard and research scheme. PQSIG is a self-contained
# binary, which signs. COMMAND starts tests/release/verify_file.c. It works in the current folder.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

(($# > 1)) || die "give pqsig, and the command that starts verify_file"
pqsig=$1 launch=("${@:2}")

# expect STATUS OUTPUT KEYS SIGNATURE FILE
expect() {
  local status=0 output
  output=$("${launch[@]}" "${@:3}") || status=$?
  [[ $status == "$1" && $output == "$2" ]] || die "${*:3} gave $status and '$output', not $1 and '$2'"
}

# A libcrypto that read this would have no algorithm left.
printf '%s\n' 'openssl_conf = a' '[a]' 'providers = b' '[b]' 'null = c' '[c]' 'activate = 1' >hostile.cnf
export OPENSSL_CONF=hostile.cnf

schemes=$("$pqsig" schemes --json |
  jq -r '.schemes[] | select(.status == "standard" or .status == "research") | .name' | tr -d '\r')
[[ $schemes == *ml-dsa-65* && $schemes == *slh-dsa-* ]] || die "ML-DSA or SLH-DSA is not among the schemes"
mkdir changed
seq 1000 >content
seq 1001 >changed/content
count=0
for scheme in $schemes; do
  "$pqsig" keygen -q -o "$scheme" --no-passphrase -a "$scheme"
  "$pqsig" sign -q -k "$scheme.key" -o "$scheme.pqsig" content
  expect 0 "ok ok $scheme" "$scheme.pub" "$scheme.pqsig" content
  count=$((count + 1))
done
expect 1 'modified modified none' ml-dsa-65.pub ml-dsa-65.pqsig changed/content
expect 1 'unknown-key unknown-key none' ml-dsa-44.pub ml-dsa-65.pqsig content
# The library throws and catches an exception here, with the unwinder that it holds.
expect 2 'malformed-key malformed-key none' content ml-dsa-65.pqsig content
say "The C library verifies $count schemes, and rejects other content, another key and a malformed key"
