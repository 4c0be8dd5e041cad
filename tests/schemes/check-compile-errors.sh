#!/usr/bin/env bash
# check-compile-errors.sh COMPILER INCLUDE_FOLDER
# Each parameter set below breaks one rule, and must fail to compile with that rule's message and no other.
set -euo pipefail

source='#include <pqsig/schemes/mq.h>
#include <pqsig/schemes/zk.h>
using namespace pqsig;
struct Good {
  static constexpr std::string_view kName = "good";
  static constexpr size_t kN = 100, kK = 50, kW = 10, kRounds = 219, kSeedBytes = 16;
  static constexpr size_t kVinegar = 20, kOil = 10, kFirstOil = 6, kSecondOil = 7;
};
template <class Set> using Cyclic = ZkVariant<Stern<Set>, ZkMatrix::kQuasiCyclic>;
template <class Set> using WithRfsb = ZkVariant<Stern<Set>, ZkMatrix::kRandom, ZkHash::kRfsb>;
'
messages=()

# refused TEMPLATE MEMBERS MESSAGE
refused() {
  local set=Set${#messages[@]}
  source+="struct $set : Good { static constexpr $2; }; constexpr SchemeInfo k$set = $1<$set>::kInfo;"$'\n'
  messages+=("$3")
}

refused Stern 'size_t kN = 16385' "kN, the code's length"
refused Veron 'size_t kK = 0' "kK, the code's dimension"
refused Jkpt 'size_t kK = 100' "kK, the code's dimension"
refused Cve 'size_t kW = 0' "kW, the secret's weight"
refused Stern 'size_t kW = 100' "kW, the secret's weight"
refused Stern 'size_t kRounds = 0' 'kRounds must be'
refused Cve 'size_t kRounds = 4097' 'kRounds must be'
refused Stern 'size_t kSeedBytes = 0' 'kSeedBytes must be'
refused Stern 'size_t kSeedBytes = 65' 'kSeedBytes must be'
refused Stern 'std::string_view kName = "Capital"' 'kName must be'
refused Uov 'std::string_view kName = ""' 'kName must be'
refused Rainbow "std::string_view kName = \"$(printf '%065d' 0)\"" 'kName must be'
refused Stern 'double kBits = -1' 'kBits cannot be negative'
refused Uov 'unsigned kCategory = 6' 'kCategory must be'
refused Cyclic 'size_t kN = 128' 'a structured matrix needs'
refused WithRfsb 'double kBits = 128' 'the base must be weak'
refused Uov 'size_t kOil = 5' 'kOil must be'
refused Uov 'size_t kOil = 257, kVinegar = 300' 'kOil must be'
refused Uov 'size_t kVinegar = 10' 'kVinegar must exceed kOil'
refused Uov 'size_t kVinegar = 769' 'kVinegar must be at most'
refused Rainbow 'size_t kVinegar = 3' 'kVinegar must be from'
refused Rainbow 'size_t kVinegar = 257' 'kVinegar must be from'
refused NtRainbow 'size_t kSecondOil = 0' 'kFirstOil and kSecondOil must'
refused Rainbow 'size_t kFirstOil = 129' 'kFirstOil and kSecondOil must'
refused MbRainbow 'size_t kFirstOil = 7' 'kFirstOil must be even'
refused CirculantRainbow 'size_t kFirstOil = 12' "a circulant layer's oil"
refused CirculantRainbow 'size_t kSecondOil = 37' "a circulant layer's oil"

# One run serves them all, since a compiler reports its errors in order.
options=(-std=c++17 -fsyntax-only -I "$2" -x c++)
[[ $("$1" --version) != *clang* ]] || options+=(-ferror-limit=0)
errors=()
while IFS= read -r line; do errors+=("$line"); done < <(
  LC_ALL=C "$1" "${options[@]}" - <<<"$source" 2>&1 | grep -E 'error: static.assert'
)

status=0
for i in "${!messages[@]}"; do
  [[ ${errors[i]:-} != *"${messages[i]}"* ]] || continue
  echo "Set$i: expected \"${messages[i]}\", but got: ${errors[i]:-no error}"
  status=1
done
((${#errors[@]} == ${#messages[@]})) || { echo "${#errors[@]} errors for ${#messages[@]} sets" && status=1; }
exit "$status"
