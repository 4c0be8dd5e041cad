// Multivariate schemes over GF(256): UOV, and Circulant Rainbow with its baselines.
// docs/schemes/multivariate.md has their status and byte formats. A secret key is a seed, and a signature's
// random bytes are its salt.
#pragma once

#include "pqsig/schemes/mq_policy.h"

namespace pqsig {

// Makes a scheme of a parameter set. A set has the members that sets.h lists, and these:
//   size_t kVinegar, kOil   The variables of each kind. There are as many equations as oil variables.
// kBits counts for no more than the cost of guessing the seed, or of a collision in the hash.
template <class Set>
using Uov = detail::mq::Policy<detail::mq::UovSource<Set>>;

// These are broken, whatever the set claims. They read kName, kVinegar, kFirstOil and kSecondOil.
template <class Set>
using Rainbow = detail::mq::Policy<detail::mq::RainbowSource<Set, detail::mq::Variant::kPlain>>;
template <class Set>
using CirculantRainbow = detail::mq::Policy<detail::mq::RainbowSource<Set, detail::mq::Variant::kCirculant>>;
template <class Set>
using MbRainbow = detail::mq::Policy<detail::mq::RainbowSource<Set, detail::mq::Variant::kMb>>;
template <class Set>
using NtRainbow = detail::mq::Policy<detail::mq::RainbowSource<Set, detail::mq::Variant::kNt>>;

// scripts/estimate.py checks these figures.
namespace detail::sets {

inline constexpr std::string_view kRound3 =
    "NIST round-3 parameters; bits as PQShield's signature zoo reports them, after ePrint 2026/298";

struct UovIp {
  static constexpr std::string_view kName = "uov-ip";
  static constexpr size_t kVinegar = 74, kOil = 45;
  static constexpr double kBits = 138.4;
  static constexpr std::string_view kNote =
      "direct forgery, in bit operations (CryptographicEstimators 2.1.1); category 1 is the claim of its "
      "authors";
  static constexpr unsigned kCategory = 1;
};

struct UovIii {
  static constexpr std::string_view kName = "uov-iii";
  static constexpr size_t kVinegar = 121, kOil = 72;
  static constexpr double kBits = 213.1;
  static constexpr std::string_view kNote = kRound3;
  static constexpr unsigned kCategory = 3;
};

struct UovV {
  static constexpr std::string_view kName = "uov-v";
  static constexpr size_t kVinegar = 163, kOil = 96;
  static constexpr double kBits = 272.1;
  static constexpr std::string_view kNote = kRound3;
  static constexpr unsigned kCategory = 5;
};

struct Uov80 {
  static constexpr std::string_view kName = "uov-80";
  static constexpr size_t kVinegar = 56, kOil = 28;
  static constexpr double kBits = 87.8;
  static constexpr std::string_view kNote =
      "Peng and Tang's size; direct forgery, by CryptographicEstimators 2.1.1";
};

struct Rainbow80 {
  static constexpr std::string_view kName = "rainbow-80";
  static constexpr size_t kVinegar = 19, kFirstOil = 18, kSecondOil = 19;
};
struct CirculantRainbow80 : Rainbow80 {
  static constexpr std::string_view kName = "circulant-rainbow-80";
};
struct MbRainbow80 : Rainbow80 {
  static constexpr std::string_view kName = "mb-rainbow-80";
};
struct NtRainbow80 : Rainbow80 {
  static constexpr std::string_view kName = "nt-rainbow-80";
};

struct Rainbow100 {
  static constexpr std::string_view kName = "rainbow-100";
  static constexpr size_t kVinegar = 26, kFirstOil = 23, kSecondOil = 23;
};
struct CirculantRainbow100 : Rainbow100 {
  static constexpr std::string_view kName = "circulant-rainbow-100";
};
struct MbRainbow100 {
  static constexpr std::string_view kName = "mb-rainbow-100";
  static constexpr size_t kVinegar = 26, kFirstOil = 24, kSecondOil = 23;
};
struct NtRainbow100 : Rainbow100 {
  static constexpr std::string_view kName = "nt-rainbow-100";
};

}  // namespace detail::sets

using UovIp = Uov<detail::sets::UovIp>;
using UovIii = Uov<detail::sets::UovIii>;
using UovV = Uov<detail::sets::UovV>;

// Weak.
using Uov80 = Uov<detail::sets::Uov80>;

// Broken: for study only.
using Rainbow80 = Rainbow<detail::sets::Rainbow80>;
using Rainbow100 = Rainbow<detail::sets::Rainbow100>;
using CirculantRainbow80 = CirculantRainbow<detail::sets::CirculantRainbow80>;
using CirculantRainbow100 = CirculantRainbow<detail::sets::CirculantRainbow100>;
using MbRainbow80 = MbRainbow<detail::sets::MbRainbow80>;
using MbRainbow100 = MbRainbow<detail::sets::MbRainbow100>;
using NtRainbow80 = NtRainbow<detail::sets::NtRainbow80>;
using NtRainbow100 = NtRainbow<detail::sets::NtRainbow100>;

}  // namespace pqsig
