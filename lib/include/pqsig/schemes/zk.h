// Code-based zero-knowledge signatures: Stern, Véron, JKPT and CVE. See docs/schemes/zero-knowledge.md.
#pragma once

#include "pqsig/schemes/zk_policy.h"

namespace pqsig {

// Each makes a scheme of a parameter set. A set has the members that sets.h lists, and these:
//   size_t kN, kK, kW   The code's length and dimension, and the secret's weight.
//   size_t kRounds      The rounds in a signature.
//   size_t kSeedBytes   The length of a seed. A secret key and a hash are twice as long.
// kBits counts for no more than the cost of guessing a seed, or every challenge.
template <class Set>
using Stern = detail::zk::Policy<detail::zk::Plain<Set, ZkProtocol::kStern>>;
template <class Set>
using Veron = detail::zk::Policy<detail::zk::Plain<Set, ZkProtocol::kVeron>>;
template <class Set>
using Jkpt = detail::zk::Policy<detail::zk::Plain<Set, ZkProtocol::kJkpt>>;
template <class Set>
using Cve = detail::zk::Policy<detail::zk::Plain<Set, ZkProtocol::kCve>>;

// A weak scheme with a structured matrix or another hash: ZkVariant<SternN768, ZkMatrix::kQuasiCyclic>.
template <class Base, ZkMatrix kMatrix, ZkHash kHash = ZkHash::kShake>
using ZkVariant = detail::zk::Policy<detail::zk::Variant<Base, kMatrix, kHash>>;

// scripts/estimate.py computes these figures, and checks them.
namespace detail::sets {

// Guessing a seed, or every challenge, takes 2^(8 * kSeedBytes) hashes. Most codes cost more to decode.
#define PQSIG_ZK_GUESSING(bits, decoding)                          \
  "guessing a seed of " #bits " bits; decoding costs 2^" #decoding \
  " bit operations (CryptographicEstimators 2.1.1)"

struct Stern1 {
  static constexpr std::string_view kName = "stern-1";
  static constexpr size_t kN = 1280, kK = 640, kW = 140, kRounds = 219, kSeedBytes = 16;
  static constexpr double kBits = 128;
  static constexpr std::string_view kNote = PQSIG_ZK_GUESSING(128, 150.6);
  static constexpr unsigned kCategory = 1;
};
struct Jkpt1 : Stern1 {
  static constexpr std::string_view kName = "jkpt-1";
};
struct Veron1 : Stern1 {
  static constexpr std::string_view kName = "veron-1";
};

struct Stern3 {
  static constexpr std::string_view kName = "stern-3";
  static constexpr size_t kN = 1920, kK = 960, kW = 210, kRounds = 329, kSeedBytes = 24;
  static constexpr double kBits = 192;
  static constexpr std::string_view kNote = PQSIG_ZK_GUESSING(192, 218.3);
  static constexpr unsigned kCategory = 3;
};

struct Stern5 {
  static constexpr std::string_view kName = "stern-5";
  static constexpr size_t kN = 2560, kK = 1280, kW = 280, kRounds = 438, kSeedBytes = 32;
  static constexpr double kBits = 256;
  static constexpr std::string_view kNote = PQSIG_ZK_GUESSING(256, 287.5);
  static constexpr unsigned kCategory = 5;
};

struct Cve1 {
  static constexpr std::string_view kName = "cve-1";
  static constexpr size_t kN = 256, kK = 128, kW = 97, kRounds = 156, kSeedBytes = 16;
  static constexpr double kBits = 128;
  static constexpr std::string_view kNote = PQSIG_ZK_GUESSING(128, 156.1);
  static constexpr unsigned kCategory = 1;
};

struct Cve3 {
  static constexpr std::string_view kName = "cve-3";
  static constexpr size_t kN = 384, kK = 192, kW = 146, kRounds = 235, kSeedBytes = 24;
  static constexpr double kBits = 192;
  static constexpr std::string_view kNote = PQSIG_ZK_GUESSING(192, 228.6);
  static constexpr unsigned kCategory = 3;
};

struct Cve5 {
  static constexpr std::string_view kName = "cve-5";
  static constexpr size_t kN = 512, kK = 256, kW = 195, kRounds = 314, kSeedBytes = 32;
  static constexpr double kBits = 256;
  static constexpr std::string_view kNote = PQSIG_ZK_GUESSING(256, 300.4);
  static constexpr unsigned kCategory = 5;
};

struct SternN1024 {
  static constexpr std::string_view kName = "stern-n1024";
  static constexpr size_t kN = 1024, kK = 512, kW = 112, kRounds = 219, kSeedBytes = 16;
  static constexpr double kBits = 123.7;
  static constexpr std::string_view kNote = "decoding, in bit operations (CryptographicEstimators 2.1.1)";
};
struct JkptN1024 : SternN1024 {
  static constexpr std::string_view kName = "jkpt-n1024";
};

struct CveN230 {
  static constexpr std::string_view kName = "cve-n230";
  static constexpr size_t kN = 230, kK = 115, kW = 87, kRounds = 156, kSeedBytes = 16;
  static constexpr double kBits = 128;
  static constexpr std::string_view kNote = PQSIG_ZK_GUESSING(128, 141.2);
};

struct SternN620 {
  static constexpr std::string_view kName = "stern-n620";
  static constexpr size_t kN = 620, kK = 310, kW = 68, kRounds = 137, kSeedBytes = 10;
  static constexpr double kBits = 80;
  static constexpr std::string_view kNote = PQSIG_ZK_GUESSING(80, 81.0);
};
struct JkptN620 : SternN620 {
  static constexpr std::string_view kName = "jkpt-n620";
};

struct CveN144W54 {
  static constexpr std::string_view kName = "cve-n144-w54";
  static constexpr size_t kN = 144, kK = 72, kW = 54, kRounds = 97, kSeedBytes = 10;
  static constexpr double kBits = 80;
  static constexpr std::string_view kNote = PQSIG_ZK_GUESSING(80, 91.6);
};

struct SternN768 {
  static constexpr std::string_view kName = "stern-n768";
  static constexpr size_t kN = 768, kK = 384, kW = 76, kRounds = 141, kSeedBytes = 10;
  static constexpr double kBits = 80;
  static constexpr std::string_view kNote = PQSIG_ZK_GUESSING(80, 88.3);
};
struct VeronN768 : SternN768 {
  static constexpr std::string_view kName = "veron-n768";
};

struct CveN144 {
  static constexpr std::string_view kName = "cve-n144";
  static constexpr size_t kN = 144, kK = 72, kW = 55, kRounds = 97, kSeedBytes = 10;
  static constexpr double kBits = 80;
  static constexpr std::string_view kNote = PQSIG_ZK_GUESSING(80, 93.9);
};

#undef PQSIG_ZK_GUESSING

}  // namespace detail::sets

using Stern1 = Stern<detail::sets::Stern1>;
using Stern3 = Stern<detail::sets::Stern3>;
using Stern5 = Stern<detail::sets::Stern5>;
using Jkpt1 = Jkpt<detail::sets::Jkpt1>;
using Veron1 = Veron<detail::sets::Veron1>;
using Cve1 = Cve<detail::sets::Cve1>;
using Cve3 = Cve<detail::sets::Cve3>;
using Cve5 = Cve<detail::sets::Cve5>;

// The sets of Roy et al.
using SternN1024 = Stern<detail::sets::SternN1024>;
using JkptN1024 = Jkpt<detail::sets::JkptN1024>;
using CveN230 = Cve<detail::sets::CveN230>;
using SternN620 = Stern<detail::sets::SternN620>;
using JkptN620 = Jkpt<detail::sets::JkptN620>;
using CveN144W54 = Cve<detail::sets::CveN144W54>;

// The sets of El Yousfi Alaoui et al.
using SternN768 = Stern<detail::sets::SternN768>;
using VeronN768 = Veron<detail::sets::VeronN768>;
using CveN144 = Cve<detail::sets::CveN144>;

}  // namespace pqsig
