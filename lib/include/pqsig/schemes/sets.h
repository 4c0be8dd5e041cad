// What the templates of zk.h and mq.h read from any parameter set, beside its sizes:
//   std::string_view kName   Up to 64 printable ASCII characters, without capitals or spaces.
//   double kBits             Optional. log2 of the cheapest known attack. Without it, the scheme is weak.
//   std::string_view kNote   Optional. The source of kBits.
//   unsigned kCategory       Optional. NIST's category, from 1 to 5.
// All are static and constexpr. See docs/library.md.
#pragma once

#include <array>
#include <type_traits>

#include "pqsig/scheme.h"

namespace pqsig::detail {

struct Security {
  double bits;
  std::string_view note;
  unsigned nist_category = 0;
};

template <class Set, class = void>
inline constexpr double kClaimedBits = 0;
template <class Set>
inline constexpr double kClaimedBits<Set, std::void_t<decltype(Set::kBits)>> = Set::kBits;

template <class Set, class = void>
inline constexpr std::string_view kClaimedNote = "the claim of the program that defines this set";
template <class Set>
inline constexpr std::string_view kClaimedNote<Set, std::void_t<decltype(Set::kNote)>> = Set::kNote;

template <class Set, class = void>
inline constexpr unsigned kClaimedCategory = 0;
template <class Set>
inline constexpr unsigned kClaimedCategory<Set, std::void_t<decltype(Set::kCategory)>> = Set::kCategory;

template <class Set>
constexpr std::string_view name_of() {
  static_assert(is_scheme_name(Set::kName),
                "kName must be 1 to 64 printable ASCII characters, without capitals or spaces");
  return Set::kName;
}

// What the set claims, or `cap` if that is less. A category needs the bits of the key search that defines it.
template <class Set>
constexpr Security security_of(Security cap) {
  constexpr std::array<double, 6> kBitsOfCategory{0, 128, 128, 192, 192, 256};
  static_assert(kClaimedBits<Set> >= 0, "kBits cannot be negative");
  static_assert(kClaimedCategory<Set> < kBitsOfCategory.size(), "kCategory must be from 1 to 5");
  if (kClaimedBits<Set> == 0) return {0, "its parameters have no kBits"};
  Security security = kClaimedBits<Set> > cap.bits ? cap : Security{kClaimedBits<Set>, kClaimedNote<Set>};
  if (security.bits >= kBitsOfCategory[kClaimedCategory<Set>]) security.nist_category = kClaimedCategory<Set>;
  return security;
}

// A post-quantum scheme with no published break. The caller adds the sizes.
constexpr SchemeInfo describe_unbroken(std::string_view name, std::string_view family, Security security) {
  constexpr double kLeastResearchBits = 112;
  SchemeInfo info{};
  info.name = name;
  info.family = family;
  info.status = security.bits >= kLeastResearchBits ? Status::kResearch : Status::kWeak;
  info.post_quantum = true;
  info.security_bits = security.bits;
  info.note = security.note;
  info.nist_category = security.nist_category;
  return info;
}

}  // namespace pqsig::detail
