// What the templates of zk.h are made of. Nothing here but ZkMatrix and ZkHash is part of the API.
#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>

#include "pqsig/schemes/sets.h"

namespace pqsig {

enum class ZkProtocol { kStern, kVeron, kJkpt, kCve };
enum class ZkMatrix { kRandom, kQuasiCyclic, kQuasiDyadic };
enum class ZkHash { kShake, kRfsb };

namespace detail::zk {

struct Shape {
  size_t n;  // The code's length,
  size_t k;  // its dimension,
  size_t w;  // and the secret's weight.
  size_t rounds;
  size_t seed_bytes;
};

// Fills `out` with the hash of the tag and the arguments.
using ReadHash = void(uint8_t tag, std::initializer_list<ByteView> arguments, MutableBytes out);
ReadHash read_rfsb;

struct Params : Shape {
  std::string_view name;
  ZkProtocol protocol;
  Security security;
  ZkMatrix matrix = ZkMatrix::kRandom;
  ReadHash* other_hash = nullptr;  // In place of SHAKE. Only the sets that name it link it.
  Span<const Dimension> dimensions = {};

  constexpr size_t r() const { return n - k; }
  constexpr size_t digest_bytes() const { return 2 * seed_bytes; }
  constexpr size_t element_bits() const { return protocol == ZkProtocol::kCve ? 8 : 1; }
  constexpr size_t vector_bytes(size_t elements) const { return (elements * element_bits() + 7) / 8; }
  // The side of a structured matrix's blocks.
  constexpr size_t block() const { return 64 / element_bits(); }
  // Whether the public key is a noisy codeword, and not a syndrome.
  constexpr bool has_message() const {
    return protocol == ZkProtocol::kVeron || protocol == ZkProtocol::kJkpt;
  }
  constexpr size_t public_elements() const { return has_message() ? n : r(); }
  // An encoded vector of weight w.
  constexpr size_t sparse_bytes() const {
    return protocol == ZkProtocol::kCve ? (n + 7) / 8 + w : (4 * w + (n + 7) / 8 + 7) / 8;
  }
};

constexpr size_t max_signature_bytes(const Params& set) {
  const size_t word = set.vector_bytes(set.n);
  if (set.protocol == ZkProtocol::kCve) {
    return 6 * set.seed_bytes + set.rounds * (3 * set.seed_bytes + std::max(word, set.sparse_bytes()));
  }
  size_t extra = std::max(word, set.sparse_bytes());
  if (set.protocol == ZkProtocol::kJkpt) extra = std::max(extra, word + set.vector_bytes(set.k));
  if (set.protocol == ZkProtocol::kVeron) extra = std::max(word + set.sparse_bytes(), set.seed_bytes);
  return 4 * set.seed_bytes + set.rounds * (4 * set.seed_bytes + extra);
}

constexpr SchemeInfo describe(const Params& set) {
  constexpr std::array<std::string_view, 4> kFamilies{"stern", "veron", "jkpt", "cve"};
  SchemeInfo info = describe_unbroken(set.name, kFamilies[static_cast<size_t>(set.protocol)], set.security);
  info.public_key_bytes = set.digest_bytes() + set.vector_bytes(set.public_elements());
  info.secret_key_bytes = set.digest_bytes();
  info.max_signature_bytes = max_signature_bytes(set);
  info.random_bytes = 32;
  info.dimensions = set.dimensions;
  return info;
}

// The attempts that it takes to guess every challenge of a signature, up to well past 2^256.
constexpr double forgery_attempts(ZkProtocol protocol, size_t rounds) {
  constexpr size_t kMostRounds = 500;  // With this bound and the next, no double overflows.
  constexpr size_t kMostAlphas = 100;
  rounds = std::min(rounds, kMostRounds);
  double attempts = 1;
  for (size_t i = 0; i < rounds; ++i) attempts *= protocol == ZkProtocol::kCve ? 2 : 1.5;
  if (protocol != ZkProtocol::kCve) return attempts;

  // Kales and Zaverucha: grind until j of the alphas are guessed, and then until the other rounds' bits are.
  double exactly_j = 1;
  for (size_t i = 0; i < rounds; ++i) exactly_j *= 254.0 / 255;
  const auto next_over_this = [rounds](size_t j) {
    return static_cast<double>(rounds - j) / static_cast<double>(254 * (j + 1));
  };
  double for_bits = attempts;
  size_t j = 0;
  for (; j < std::min(rounds, kMostAlphas); ++j, for_bits /= 2) exactly_j *= next_over_this(j);
  for (double at_least_j = 0; j > 0; for_bits *= 2) {
    at_least_j += exactly_j;
    attempts = std::min(attempts, 1 / at_least_j + for_bits);
    exactly_j /= next_over_this(--j);
  }
  return attempts;
}

// The most that the seeds and the rounds can give, in whole bits.
constexpr Security security_cap(ZkProtocol protocol, const Shape& shape) {
  constexpr size_t kBitsOfShake256 = 256;
  const auto seed_bits = static_cast<double>(std::min(8 * shape.seed_bytes, kBitsOfShake256));
  double bits = 0;
  double attempts = forgery_attempts(protocol, shape.rounds);
  while (attempts >= 2) {
    attempts /= 2;
    ++bits;
  }
  if (bits < seed_bits) return {bits, "guessing the challenges, which costs less than its kBits"};
  return {seed_bits, "guessing a seed, which costs less than its kBits"};
}

KeyPair generate(const Params& set);
std::unique_ptr<const Signer> load_signer(const Params& set, ByteView secret_key);
std::unique_ptr<const Verifier> load_verifier(const Params& set, ByteView public_key);

template <class Set, ZkProtocol kProtocol>
struct Plain {
  // A permutation sorts n keys of 31 bits, which must all differ. These bounds also keep a signature well
  // within a signature file's limit.
  static_assert(Set::kN >= 2 && Set::kN <= 16384, "kN, the code's length, must be from 2 to 16384");
  static_assert(Set::kK >= 1 && Set::kK < Set::kN, "kK, the code's dimension, must be from 1 to kN - 1");
  static_assert(Set::kW >= 1 && Set::kW < Set::kN, "kW, the secret's weight, must be from 1 to kN - 1");
  static_assert(Set::kRounds >= 1 && Set::kRounds <= 4096, "kRounds must be from 1 to 4096");
  static_assert(Set::kSeedBytes >= 1 && Set::kSeedBytes <= 64, "kSeedBytes must be from 1 to 64");

  static constexpr Shape kShape{Set::kN, Set::kK, Set::kW, Set::kRounds, Set::kSeedBytes};
  static constexpr std::array<Dimension, 5> kDimensions{{{"n", kShape.n},
                                                         {"k", kShape.k},
                                                         {"w", kShape.w},
                                                         {"rounds", kShape.rounds},
                                                         {"seed_bytes", kShape.seed_bytes}}};
  static constexpr Params kParams = [] {
    Params set{kShape, name_of<Set>(), kProtocol, security_of<Set>(security_cap(kProtocol, kShape))};
    set.dimensions = kDimensions;
    return set;
  }();
};

template <class Base, ZkMatrix kMatrix, ZkHash kHash>
struct Variant {
  static constexpr const Params& kBase = Base::kParams;
  static_assert(is_insecure(describe(kBase).status), "variants are for comparison, so the base must be weak");
  static_assert(kMatrix == ZkMatrix::kRandom ||
                    (kBase.k % kBase.block() == 0 && kBase.r() % kBase.block() == 0),
                "a structured matrix needs kN and kK to be multiples of 64, or of 8 for CVE");

  static constexpr auto kName = [] {
    constexpr std::array<std::string_view, 3> kMatrices{"", "-qc", "-qd"};
    std::array<char, kBase.name.size() + sizeof "-qc-rfsb"> name{};
    size_t length = 0;
    for (const std::string_view part : {kBase.name, kMatrices[static_cast<size_t>(kMatrix)],
                                        std::string_view(kHash == ZkHash::kRfsb ? "-rfsb" : "")}) {
      for (const char letter : part) name[length++] = letter;
    }
    return name;
  }();
  static constexpr Params kParams = [] {
    Params set = kBase;
    set.name = kName.data();
    set.security.note =
        "the plain set's figure; an upper bound, as this matrix or hash has had little analysis";
    set.matrix = kMatrix;
    set.other_hash = kHash == ZkHash::kRfsb ? read_rfsb : nullptr;
    return set;
  }();
};

// It only forwards: the engine is compiled once, and takes the sizes as values.
template <class Source>
struct Policy {
  static constexpr const Params& kParams = Source::kParams;
  static constexpr SchemeInfo kInfo = describe(kParams);

  static bool available() { return true; }
  static KeyPair generate() { return zk::generate(kParams); }
  static std::unique_ptr<const Signer> load_signer(ByteView key) { return zk::load_signer(kParams, key); }
  static std::unique_ptr<const Verifier> load_verifier(ByteView key) {
    return zk::load_verifier(kParams, key);
  }
};

}  // namespace detail::zk
}  // namespace pqsig
