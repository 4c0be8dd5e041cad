#!/usr/bin/env bash
# bench/scheme-tables.sh
# Measures the two tables of schemes in docs/performance.md, rewrites them in place, and redraws docs/bench.svg.
# Needs build/pqsig, build/pqsig_bench and a quiet machine, and takes about three minutes. For the rows of ML-DSA
# and SLH-DSA it fetches OpenSSL 3.5 with micromamba.
set -euo pipefail
export LC_ALL=C
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../scripts/common.sh"

page=$root/docs/performance.md
[[ -x $root/build/pqsig && -x $root/build/pqsig_bench ]] || die "build pqsig and pqsig_bench first"
conda_environment openssl=3.5
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The table in E keeps its rows and its last column; the names in it choose what is measured.
names=$(awk -F '`' '/^\| `[^|]*` \| [^|]* \/ [^|]* \/ [^|]* \|/ { print $2 }' "$page" | paste -sd '|')
"$root/build/pqsig_bench" --benchmark_filter="^($names)/" --benchmark_repetitions=7 \
  --benchmark_report_aggregates_only=true >"$work/ratios"
LD_LIBRARY_PATH=$environment/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} \
  "$root/build/pqsig" bench --seconds 1 --csv --svg "$root/docs/bench.svg" >"$work/times"

awk '
  function figure(value, text, end) {
    if (value == "") return ""
    value += 0
    text = sprintf(value < 0.1 ? "%.3f" : value < 1 ? "%.2f" : value < 100 ? "%.1f" : "%.0f", value)
    if (value < 1000) return text
    for (end = length(text) - 3; end > 0; end -= 3) text = substr(text, 1, end) "," substr(text, end + 1)
    return text
  }
  FILENAME ~ /ratios$/ {
    if ($1 !~ /_median$/) next
    split($1, part, "/")
    value = substr($NF, length("E=") + 1)
    ratio[part[1], part[2]] = figure(value ~ /m$/ ? value / 1000 : value)
    next
  }
  FILENAME ~ /times$/ {
    count = split($0, cell, ",")
    if (FNR == 1) {
      for (i = 1; i <= count; i++) column[cell[i]] = i
      next
    }
    times = times "| `" cell[1] "` | " cell[2] " |"
    count = split("keygen sign verify load_public identify", wanted, " ")
    for (i = 1; i <= count; i++) times = times " " figure(cell[column[wanted[i] "_us"]]) " |"
    times = times "\n"
    next
  }
  /^\| Scheme \| Status \|/ { in_times = 1 }
  in_times && /^\| `/ { next }
  in_times && /^\|---/ { printf "%s\n%s", $0, times; next }
  !/^\|/ { in_times = 0 }
  {
    split($0, part, "`")
    name = part[2]
    if (/^\| `/ && (name, "sign") in ratio) {
      sub(/` \|[^|]*\|/, "` | " ratio[name, "keygen"] " / " ratio[name, "sign"] " / " ratio[name, "verify"] " |")
    }
    print
  }
' "$work/ratios" "$work/times" "$page" >"$work/page"
cp "$work/page" "$page"
