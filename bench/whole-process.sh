#!/usr/bin/env bash
# bench/whole-process.sh [small] [large] [tree] [many] [scale]
# Times whole runs of build/pqsig (or $PQSIG) beside minisign, signify and ssh-keygen, with the default scheme.
# Prints Markdown tables of medians, with a warm cache. A target is the highest ratio that the self-contained binary
# should have on two cores. Needs 1.2 GiB in $TMPDIR.
set -euo pipefail
export LC_ALL=C
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../scripts/common.sh"

install_packages hyperfine minisign signify-openbsd openssh-client time
pqsig=$(realpath "${PQSIG:-$root/build/pqsig}")
[[ -x $pqsig ]] || die "build pqsig first: scripts/quickstart.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

"$pqsig" keygen -q -o pq --no-passphrase
minisign -G -W -p mini.pub -s mini.key >/dev/null
signify-openbsd -G -n -p sfy.pub -s sfy.sec
ssh-keygen -q -t ed25519 -N '' -f ssh
echo "signer $(<ssh.pub)" >allowed

median() { cut -d ' ' -f "$1" turns.txt | sort -g | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'; }

# compare JOB TARGET TURNS OURS PEER_NAME PEER [HYPERFINE_OPTION...]
# The two take short turns, so that a change in load meets both. The ratio is the median over the turns.
compare() {
  local job=$1 target=$2 turns=$3 ours=$4 peer_name=$5 peer=$6
  shift 6
  for _ in $(seq "$turns"); do
    hyperfine "$@" --runs 3 --export-csv turn.csv -n ours "$ours" -n peer "$peer" >log 2>&1 || die "$(<log)"
    awk -F, 'NR == 2 { ours = $4 } NR == 3 { print 1000 * ours, 1000 * $4, ours / $4 }' turn.csv
  done >turns.txt
  printf '| %s | %.1f | %s | %.1f | %.2f | %s |\n' \
    "$job" "$(median 1)" "$peer_name" "$(median 2)" "$(median 3)" "$target"
}

# random_files FOLDER COUNT BYTES
random_files() {
  mkdir -p "$1"
  head -c $(($2 * $3)) /dev/urandom | split -b "$3" -a 6 -d - "$1/file-"
}

job_small() {
  head -c 1024 /dev/urandom >small
  "$pqsig" sign -q -k pq.key small
  ssh-keygen -q -Y sign -f ssh -n file <small >small.sig
  # ssh-keygen reads only stdin, so both run in a shell, whose own time hyperfine subtracts.
  compare 'Verify 1 KiB' 0.7 101 "$pqsig verify -p pq.pub small" \
    'ssh-keygen -Y' 'ssh-keygen -Y verify -f allowed -I signer -n file -s small.sig <small'
  compare 'Sign 1 KiB to stdout' 1.3 101 "$pqsig sign -k pq.key --name small - <small" \
    'ssh-keygen -Y' 'ssh-keygen -Y sign -f ssh -n file <small'

  local standard=ml-dsa-44+ed25519
  "$pqsig" keygen -q -o standard -a "$standard" --no-passphrase 2>/dev/null || {
    say "Skipping $standard, which needs OpenSSL 3.5 or the self-contained binary"
    return
  }
  "$pqsig" sign -q -k standard.key small
  minisign -S -s mini.key -m small >/dev/null
  compare "Verify 1 KiB, $standard" 2.5 101 "$pqsig verify -p standard.pub small" \
    minisign 'minisign -V -p mini.pub -m small' -N
}

# verify_large HASH TARGET [CONDITION VARIABLE=VALUE...]
verify_large() (
  local hash=$1 target=$2 job="Verify 512 MiB, $1${3:+, $3}" peak
  (($# < 4)) || export "${@:4}"
  if ! "$pqsig" pubkey -k pq.key >/dev/null 2>&1; then
    echo "| $job | Not on this processor | | | | $target |"
    return
  fi
  "$pqsig" sign -q -k pq.key --hash "$hash" large
  peak=$(env time -f %M "$pqsig" verify -q -p pq.pub large 2>&1)
  compare "$job ($((peak / 1024)) MiB peak)" "$target" 5 \
    "$pqsig verify -p pq.pub large" minisign 'minisign -V -p mini.pub -m large' -N
  rm large.pqsig
)

job_large() {
  local hide_sha_instructions='OPENSSL_ia32cap=:~0x20000000'
  head -c 512M /dev/urandom >large
  sync large
  minisign -S -s mini.key -m large >/dev/null
  verify_large sha256 -
  verify_large sha256 - 'no SHA instructions' "$hide_sha_instructions"
  verify_large sha256-tree 0.35
  verify_large sha256-tree 0.5 'AVX2, no SHA instructions' PQSIG_BACKEND=avx2 "$hide_sha_instructions"
  verify_large sha512 -
  verify_large sha512-tree 0.6 AVX2 PQSIG_BACKEND=avx2
  verify_large sha512-tree 0.5 AVX-512 PQSIG_BACKEND=avx512
  rm large
}

job_tree() {
  random_files tree 1000 16384
  "$pqsig" sign -q -k pq.key tree
  sha256sum --tag tree/* >SHA256
  signify-openbsd -S -e -s sfy.sec -m SHA256
  compare 'Verify a directory of 1,000 files of 16 KiB' - 21 "$pqsig verify -p pq.pub tree" \
    'signify-openbsd -C' 'signify-openbsd -C -q -p sfy.pub -x SHA256.sig' -N
}

job_many() {
  random_files many 1000 16384
  "$pqsig" sign -q -k pq.key many/file-??????
  minisign -S -s mini.key -m many/file-?????? >/dev/null
  # shellcheck disable=SC2016 # hyperfine's shell expands it.
  compare 'Verify 1,000 separately signed files' - 5 "$pqsig verify -p pq.pub many/file-??????" \
    'minisign loop' 'for f in many/file-??????; do minisign -V -p mini.pub -m "$f" || exit; done'
}

job_scale() {
  printf '\n| Files of 64 bytes | Sign, s | Sign, MiB | Verify, s | Verify, MiB |\n|---|---|---|---|---|\n'
  local count folder
  for count in 20000 200000; do
    for ((folder = 0; folder < count / 1000; folder++)); do random_files "$count/folder-$folder" 1000 64; done
    "$pqsig" sign -q -k pq.key "$count" # The first read also writes every access time.
    sync
    for _ in 1 2 3 4 5; do
      {
        env time -f '%e %M' "$pqsig" sign -q -k pq.key "$count"
        env time -f '%e %M' "$pqsig" verify -q -p pq.pub "$count"
      } 2>&1 | paste -s -d ' '
    done >turns.txt
    echo "| $count | $(median 1) | $(($(median 2) / 1024)) | $(median 3) | $(($(median 4) / 1024)) |"
  done
}

printf '| Job | pqsig, ms | Peer | Peer, ms | Ratio | Target |\n|---|---|---|---|---|---|\n'
(($# > 0)) || set -- small large tree many scale
for job in "$@"; do "job_$job"; done
