#!/usr/bin/env bash
# bench/scaling.sh [JOBS]
# Times build/pqsig (or $PQSIG) on inputs whose cost could grow faster than the job, at one size and at ten times
# that size. A ratio of 10 or less is linear. Prints a Markdown table of median times and of peak memory.
# JOBS is a regular expression that chooses among the job_ functions below.
set -euo pipefail
export LC_ALL=C
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../scripts/common.sh"

install_packages hyperfine time
chosen=${1:-.}
pqsig=$(realpath "${PQSIG:-$root/build/pqsig}")
[[ -x $pqsig ]] || die "build pqsig first: scripts/quickstart.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
# Ed25519 is so quick that everything else shows.
for name in first second stranger; do "$pqsig" keygen -q -a ed25519 -o "$name" --no-passphrase; done

# Each job fills the current folder for a size, and prints the command to time.

job_directories() {
  seq -f 'd%g' "$1" | xargs mkdir
  echo "$pqsig sign -q -k ../first.key d*/"
}

# trusted_keys COUNT writes that many distinct Ed25519 public keys. Their bytes need not be points of the curve.
trusted_keys() {
  local number
  for ((number = 0; number < $1; number++)); do
    echo '-----BEGIN PQSIG PUBLIC KEY-----'
    echo "cHFzaWdQAQAAAAdlZDI1NTE5AAAAINdamAGCsQq31Uv+08lkBzoO4XLz2qYjJa8C$(printf '%08d' "$number")"
    echo '-----END PQSIG PUBLIC KEY-----'
  done >many.pub
}

# signed_files COUNT
signed_files() {
  seq -f 'f%04g' "$1" | xargs touch
  "$pqsig" sign -q -k ../first.key f????
  "$pqsig" sign -q -k ../second.key --append f????
}

job_threshold() {
  trusted_keys "$1"
  signed_files $(($1 / 100))
  echo "$pqsig verify -q -p many.pub -p ../first.pub -p ../second.pub --threshold 2 f????"
}

job_unknown_blocks() {
  trusted_keys "$1"
  signed_files $(($1 / 100))
  local block signature
  block=$("$pqsig" sign -q -k ../stranger.key -o - f0001)
  for signature in *.pqsig; do
    for _ in {1..62}; do echo "$block"; done >>"$signature"
  done
  echo "$pqsig verify -q -p many.pub -p ../first.pub f????"
}

# Each key has a holder of its own.
job_policy() {
  trusted_keys "$1"
  split -l 3 -a 4 --additional-suffix .pub many.pub holder-
  "$pqsig" policy new -q -o policy.json --context bench --threshold 2 holder-*.pub ../first.pub ../second.pub
  touch f
  for name in first second; do "$pqsig" sign -q -k ../$name.key --policy policy.json --append f; done
  echo "$pqsig verify -q --policy policy.json f"
}

job_revocations() {
  trusted_keys "$1"
  XDG_CONFIG_HOME=$PWD "$pqsig" trust add -q many many.pub
  echo "export XDG_CONFIG_HOME=$PWD; $pqsig trust revoke -q many.pub && $pqsig trust list"
}

job_depth() {
  local bottom
  bottom=tree$(printf '/d%.0s' $(seq "$1"))
  mkdir -p "$bottom"
  (cd "$bottom" && mkdir {1..500} && touch {1..500}/f)
  "$pqsig" sign -q -k ../first.key tree
  echo "$pqsig verify -q -p ../first.pub tree"
}

job_large_signatures() {
  signed_files "$1"
  truncate -s 254M ./*.pqsig
  echo "ulimit -v 1048576; $pqsig verify -q -j 4 -p ../first.pub f????"
}

job_threads() {
  seq -f 'f%04g' "$1" | xargs touch
  echo "ulimit -n 1024; $pqsig sign -q -j 1000 -k ../first.key f????"
}

# Each link leads through the next, and then down 2,040 folders that do not exist.
chained_links() {
  local number descent
  descent=$(printf '/a%.0s' {1..2040})
  mkdir tree
  for ((number = 0; number < $1; number++)); do ln -s "l$((number + 1))$descent" "tree/l$number"; done
}

job_sign_links() {
  chained_links "$1"
  echo "$pqsig sign -q -k ../first.key tree"
}

job_verify_links() {
  chained_links "$1"
  "$pqsig" sign -q -k ../first.key tree
  echo "$pqsig verify -q -p ../first.pub tree"
}

# checksum_list COUNT writes that many lines of 79 bytes, with names in no order, as find gives them.
checksum_list() {
  awk -v count="$1" 'BEGIN {
    srand(1)
    for (line = 0; line < count; line++) {
      for (part = 0; part < 16; part++) printf "%04x", int(rand() * 65536)
      printf "  %03d/f%07d\n", int(rand() * 1000), line
    }
  }' >list
}

job_sign_list() {
  checksum_list "$1"
  echo "rm -f tree.pqsig; $pqsig sign -q -k ../first.key --checksums list --name tree"
}

# At N the list is one entry past the limit for entries, and at 10 N it is past the limit for bytes too.
job_long_list() {
  seq -f "$(printf '%064d' 0)  f%011.0f" 0 "$1" >list
  echo "$pqsig sign -q -k ../first.key --checksums list --name tree 2>&1 | grep -q 'over the limit'"
}

job_checksums() {
  checksum_list "$1"
  "$pqsig" sign -q -k ../first.key --checksums list --name tree
  echo "$pqsig checksums -q -p ../first.pub tree.pqsig"
}

job_checksums_json() { echo "$(job_checksums "$1") --json"; }

# policy_history COUNT makes that many versions, signed as plain files, and takes them into one history.
policy_history() {
  local serial text
  "$pqsig" policy new -q -o policy.json --context bench ../first.pub ../second.pub
  "$pqsig" fingerprint policy.json >pin
  text=$(<policy.json)
  for ((serial = 1; serial <= $1; serial++)); do echo "${text/\"serial\": 1/\"serial\": $serial}" >"v$serial.json"; done
  mv "v$1.json" policy.json
  "$pqsig" sign -q -k ../first.key --context pqsig-policy v*.json
  "$pqsig" policy sign -q -k ../first.key policy.json --after v*.json
}

job_follow_history() {
  policy_history "$1"
  touch f
  "$pqsig" sign -q -k ../first.key --policy policy.json f
  echo "$pqsig verify -q --policy policy.json --fingerprint $(<pin) f"
}

job_sign_history() {
  policy_history "$1"
  echo "$pqsig policy sign -q -k ../second.key policy.json"
}

# measure JOB SIZE prints milliseconds and peak kilobytes.
measure() {
  mkdir job
  (
    cd job
    script=$("job_$1" "$2")
    command time -f %M -o ../memory bash -c "$script" >/dev/null 2>../log || die "$(<../log)"
    hyperfine --shell bash --runs 5 --export-csv ../time.csv -n job "$script" >../log 2>&1 || die "$(<../log)"
  ) || exit
  rm -rf job
  awk -F, -v memory="$(<memory)" 'NR == 2 { print 1000 * $4, memory * 1.024 }' time.csv
}

# row TITLE JOB SIZE
row() {
  local small large
  [[ $2 =~ $chosen ]] || return 0
  small=$(measure "$2" "$3")
  large=$(measure "$2" $((10 * $3)))
  awk -v title="$1" -v size="$3" \
    '{ printf "| %s | %d | %.0f | %.0f | %.1f | %.0f |\n", title, size, $1, $3, $3 / $1, $4 / 1000 }' <<<"$small $large"
}

printf '| Job | N | At N, ms | At 10 N, ms | Ratio | Peak at 10 N, MB |\n|---|---|---|---|---|---|\n'
row 'Sign N directories' directories 1000
row 'N trusted keys, N / 100 files, a threshold of 2' threshold 1000
row 'N trusted keys, N / 100 files with 62 unknown blocks each' unknown_blocks 1000
row 'Verify by a policy of N keys' policy 100
row 'Verify from a pin, through a history of N versions' follow_history 100
row 'Co-sign the last of those versions' sign_history 100
row 'Revoke and list N stored keys' revocations 1000
row 'Verify 500 sibling folders at depth N' depth 200
row 'N signature files of 254 MiB, four threads, 1 GiB of memory' large_signatures 2
row 'Sign N files on 1,000 threads, with 1,024 descriptors' threads 200
row 'Sign a chain of N links of 2,040 components' sign_links 24
row 'Verify that chain' verify_links 24
row 'Sign a list of N checksums' sign_list 100000
row 'Refuse a list of N + 1 checksums' long_list 1000000
row 'Print N signed checksums' checksums 100000
row 'Print them as JSON' checksums_json 100000
