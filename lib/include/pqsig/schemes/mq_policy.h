// What the templates of mq.h are made of. Nothing here is part of the API.
#pragma once

#include <algorithm>
#include <array>

#include "pqsig/schemes/sets.h"

namespace pqsig::detail::mq {

inline constexpr size_t kSeedBytes = 32;
inline constexpr size_t kPublicSeedBytes = 16;
inline constexpr size_t kSaltBytes = 16;

// How the layers are stored and solved.
enum class Variant { kUov, kPlain, kCirculant, kMb, kNt };

struct Shape {
  size_t vinegar;
  size_t first_oil;
  size_t second_oil;  // 0 for UOV.

  constexpr size_t equations() const { return first_oil + second_oil; }
  constexpr size_t variables() const { return vinegar + equations(); }
};

struct Parameters {
  SchemeInfo info;
  Variant variant;
  Shape shape;
};

KeyPair generate(const Parameters& parameters);
std::unique_ptr<const Signer> load_signer(const Parameters& parameters, ByteView seed);
std::unique_ptr<const Verifier> load_uov_verifier(const Parameters& parameters, ByteView public_key);
std::unique_ptr<const Verifier> load_rainbow_verifier(const Parameters& parameters, ByteView public_key);

// A policy chooses at compile time, so that UOV's verifier links nothing of Rainbow.
constexpr auto verifier_loader(const Parameters& parameters) {
  return parameters.variant == Variant::kUov ? load_uov_verifier : load_rainbow_verifier;
}

// The monomials of degree two in that many variables.
constexpr size_t monomials(size_t variables) { return variables * (variables + 1) / 2; }

// Whether math/cyclic_ring.h can solve circulant systems of this size: an odd prime power, or twice one.
constexpr bool is_circulant_size(size_t size) {
  constexpr size_t kLargest = 31;
  size_t odd_part = size % 2 == 0 ? size / 2 : size;
  if (size > kLargest || odd_part % 2 == 0 || odd_part == 1) return false;
  size_t prime = 3;
  while (odd_part % prime != 0) ++prime;
  while (odd_part % prime == 0) odd_part /= prime;
  return odd_part == 1;
}

// In bit operations, as attacks on UOV are counted.
constexpr Security security_cap(const Shape& shape) {
  constexpr double kBitsOfOneHash = 17;  // Keccak's 24 rounds have 6,400 gates each.
  constexpr double kSeedBits = 8 * kSeedBytes + kBitsOfOneHash;
  const auto collision_bits = static_cast<double>(8 * shape.equations()) / 2;
  if (collision_bits < kSeedBits) return {collision_bits, "a collision, which costs less than its kBits"};
  return {kSeedBits, "guessing the seed, which costs less than its kBits"};
}

constexpr Parameters with_sizes(SchemeInfo info, Variant variant, Shape shape) {
  info.public_key_bytes = variant == Variant::kUov
                              ? kPublicSeedBytes + shape.equations() * monomials(shape.equations())
                              : shape.equations() * monomials(shape.variables() + 1);
  info.secret_key_bytes = kSeedBytes;
  info.max_signature_bytes = shape.variables() + kSaltBytes;
  info.random_bytes = kSaltBytes;
  return {info, variant, shape};
}

// With fewer equations, a true public key could hold the run of zeros for which keys are refused. With less
// vinegar, a key could have no regular system to sign with. The upper bounds keep a key within its file's
// limit.
template <class Set>
struct UovSource {
  static_assert(Set::kOil >= 6 && Set::kOil <= 256, "kOil must be from 6 to 256");
  static_assert(Set::kVinegar > Set::kOil, "kVinegar must exceed kOil: balanced oil and vinegar is broken");
  static_assert(Set::kVinegar <= 768, "kVinegar must be at most 768");

  static constexpr Shape kShape{Set::kVinegar, Set::kOil, 0};
  static constexpr std::array<Dimension, 2> kDimensions{
      {{"vinegar", kShape.vinegar}, {"oil", kShape.first_oil}}};
  static constexpr Parameters kParams = [] {
    SchemeInfo info = describe_unbroken(name_of<Set>(), "uov", security_of<Set>(security_cap(kShape)));
    info.dimensions = kDimensions;
    return with_sizes(info, Variant::kUov, kShape);
  }();
};

template <class Set, Variant kVariant>
struct RainbowSource {
  static_assert(Set::kVinegar >= 4 && Set::kVinegar <= 256, "kVinegar must be from 4 to 256");
  static_assert(Set::kFirstOil >= 3 && Set::kFirstOil <= 128 && Set::kSecondOil >= 3 &&
                    Set::kSecondOil <= 128,
                "kFirstOil and kSecondOil must each be from 3 to 128");
  static_assert(kVariant != Variant::kMb || Set::kFirstOil % 2 == 0,
                "kFirstOil must be even, since MB Rainbow cuts that layer into two blocks");
  static_assert(kVariant != Variant::kCirculant ||
                    (is_circulant_size(Set::kFirstOil) && is_circulant_size(Set::kSecondOil)),
                "a circulant layer's oil must be an odd prime power or twice one, and at most 31");

  static constexpr Shape kShape{Set::kVinegar, Set::kFirstOil, Set::kSecondOil};
  static constexpr std::array<Dimension, 3> kDimensions{
      {{"vinegar", kShape.vinegar}, {"first_oil", kShape.first_oil}, {"second_oil", kShape.second_oil}}};
  static constexpr Parameters kParams = [] {
    SchemeInfo info{};
    info.name = name_of<Set>();
    info.family = "rainbow";
    info.status = Status::kBroken;
    info.post_quantum = true;
    info.note = kVariant == Variant::kCirculant
                    ? "key recovery by Hashimoto's Kipnis-Shamir attack (JSIAM Letters 11, 2019)"
                    : "key recovery by Beullens's simple attack (ePrint 2022/214)";
    info.dimensions = kDimensions;
    return with_sizes(info, kVariant, kShape);
  }();
};

// It only forwards: the engine is compiled once, and takes the sizes as values.
template <class Source>
struct Policy {
  static constexpr const Parameters& kParams = Source::kParams;
  static constexpr SchemeInfo kInfo = kParams.info;

  static bool available() { return true; }
  static KeyPair generate() { return mq::generate(kParams); }
  static std::unique_ptr<const Signer> load_signer(ByteView seed) { return mq::load_signer(kParams, seed); }
  static std::unique_ptr<const Verifier> load_verifier(ByteView public_key) {
    constexpr auto load = verifier_loader(kParams);
    return load(kParams, public_key);
  }
};

}  // namespace pqsig::detail::mq
