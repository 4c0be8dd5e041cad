// SDitH version 3.0, category 1: a proof of knowledge of a syndrome's solution, by VOLE in the head.
// docs/schemes/sdith.md has its status and byte formats. A secret key is a seed.
//
// The bytes given to sign_with_random() are the specification's salt and root seed, unhedged. Two messages
// signed with the same ones reveal the key. sign() has no such risk.
#pragma once

#include <array>

#include "pqsig/scheme.h"

namespace pqsig {
namespace detail::sdith {

inline constexpr size_t kPublicKeyBytes = 70;
inline constexpr size_t kSecretKeyBytes = 32;
inline constexpr size_t kRandomBytes = 32;

inline constexpr size_t kChunks = 56;  // The secret picks one column of the code in each chunk.
inline constexpr size_t kChunkColumns = 185;
inline constexpr size_t kSyndromeBytes = 54;
inline constexpr size_t kLength = kChunks * kChunkColumns;
inline constexpr std::array<Dimension, 4> kDimensions{
    {{"n", kLength}, {"k", kLength - 8 * kSyndromeBytes}, {"w", kChunks}, {"seed_bytes", 16}}};

// The specification's kappa, tau, w and T.
struct Shape {
  size_t index_bits;  // A repetition has 2^index_bits leaves.
  size_t repetitions;
  size_t grinding_bits;
  size_t max_path_seeds;
};

struct Parameters {
  SchemeInfo info;
  Shape shape;
};

KeyPair generate();
std::unique_ptr<const Signer> load_signer(const Parameters& parameters, ByteView secret_key);
std::unique_ptr<const Verifier> load_verifier(const Parameters& parameters, ByteView public_key);

template <const Parameters& kSet>
struct Policy {
  static constexpr SchemeInfo kInfo = kSet.info;
  static bool available() { return true; }
  static KeyPair generate() { return sdith::generate(); }
  static std::unique_ptr<const Signer> load_signer(ByteView seed) { return sdith::load_signer(kSet, seed); }
  static std::unique_ptr<const Verifier> load_verifier(ByteView key) {
    return sdith::load_verifier(kSet, key);
  }
};

constexpr SchemeInfo describe(std::string_view name, size_t signature_bytes) {
  SchemeInfo info{name,
                  "sdith",
                  Status::kResearch,
                  true,
                  128,
                  kPublicKeyBytes,
                  kSecretKeyBytes,
                  signature_bytes,
                  kRandomBytes,
                  "NIST round-3 category 1, as its specification (v3.0, August 2026) claims; a young design"};
  info.random_is_secret = true;
  info.nist_category = 1;
  info.dimensions = kDimensions;
  return info;
}

inline constexpr Parameters kFast{
    describe("sdith3-fast", 4914),
    {/*index_bits=*/7, /*repetitions=*/18, /*grinding_bits=*/4, /*max_path_seeds=*/107}};
inline constexpr Parameters kShort{
    describe("sdith3-short", 3721),
    {/*index_bits=*/11, /*repetitions=*/11, /*grinding_bits=*/9, /*max_path_seeds=*/109}};

}  // namespace detail::sdith

struct Sdith3Fast : detail::sdith::Policy<detail::sdith::kFast> {};
struct Sdith3Short : detail::sdith::Policy<detail::sdith::kShort> {};

}  // namespace pqsig
