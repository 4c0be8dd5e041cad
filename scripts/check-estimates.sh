#!/usr/bin/env bash
# scripts/check-estimates.sh [--quick] [SET...]
# Fails if `pqsig schemes` shows more bits than scripts/estimate.py computes. With no arguments it checks the sets
# that are quick; '*' checks every set against every attack. It asks $PQSIG, or build/pqsig from scripts/test.sh.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

pqsig=${PQSIG:-$root/build/pqsig}
package=cryptographic-estimators==2.1.1

install_estimator() {
  python3 -m pip --version >/dev/null 2>&1 || install_packages python3-pip
  PIP_ROOT_USER_ACTION=ignore python3 -m pip install -q --disable-pip-version-check --no-compile \
    --no-warn-conflicts "$package" --target "$1"
}

installed=$cache/estimator-$({ echo "$package" && python3 --version; } | cache_key)
cached "$installed" install_estimator
estimate=(env "PYTHONPATH=$installed" "$root/scripts/estimate.py")
(($# == 0)) || exec "${estimate[@]}" --pqsig "$pqsig" "$@"

install_packages jq
conda_environment mypy
"$environment/bin/mypy" --strict --ignore-missing-imports --no-error-summary --cache-dir /dev/null \
  "$root/scripts/estimate.py"

say "The quick sets"
"${estimate[@]}" --pqsig "$pqsig" --quick 'cve-*' 'sdith*' 'uov-*' stern-1 'stern-n*' 'jkpt-*' 'veron-*' | grep -v '^ *[0-9]'

# expect STATUS TEXT ARGUMENT...
expect() {
  local output status=0
  output=$("${estimate[@]}" "${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $output == *"$2"* ]] || die "${*:3}: expected $1 and '$2', but got $status and '$output'"
}

say "Sets given by their numbers, and figures that are too high"
expect 0 '105.1  hashes          guessing the challenges' cve n=256 k=128 w=97 rounds=128 seed_bytes=16
expect 0 '52.4  bit operations  simple attack: BooleanSolveFXL' rainbow vinegar=19 first_oil=18 second_oil=19
expect 2 'uov takes vinegar=N oil=N' uov oil=45
expect 2 'names no code-based or multivariate set' --pqsig "$pqsig" ed25519

boasting=$(mktemp)
trap 'rm -f "$boasting"' EXIT
chmod +x "$boasting"
for boast in '.security_bits += 0.1' '.note |= sub("156.1"; "156.2")'; do
  printf '#!/usr/bin/env bash\n%q "$@" | jq %q\n' "$pqsig" ".schemes[0] |= ($boast)" >"$boasting"
  expect 1 'claims too much for cve-1' --pqsig "$boasting" cve-1
done
