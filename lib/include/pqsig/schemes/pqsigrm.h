// Enhanced pqsigRM (No, Cho, Lee, Koo and Kim). Broken: for study only. See docs/schemes/pqsigrm.md.
#pragma once

#include <array>

#include "pqsig/scheme.h"

namespace pqsig {
namespace detail::pqsigrm {

constexpr size_t kOrder = 6;  // The r of RM(r, m).
constexpr size_t kSeedBytes = 32;
constexpr size_t kSaltBytes = 32;

// The paper's Table 4, and the room that a signature has for its coded error vector.
struct Params {
  size_t m;
  size_t max_weight;  // w
  size_t permuted;    // p
  size_t coded_bytes;

  constexpr size_t n() const { return size_t{1} << m; }
  // One more than the dimension of RM(6, m): two rows are removed and three added.
  constexpr size_t k() const {
    size_t dimension = 1;
    for (size_t degree = 0, monomials = 1; degree <= kOrder; ++degree) {
      dimension += monomials;
      monomials = monomials * (m - degree) / (degree + 1);
    }
    return dimension;
  }
};

template <const Params& kParams>
inline constexpr std::array<Dimension, 3> kDimensions{
    {{"n", kParams.n()}, {"k", kParams.k()}, {"w", kParams.max_weight}}};

template <const Params& kParams>
constexpr SchemeInfo describe(std::string_view name) {
  SchemeInfo info{
      name,
      "pqsigrm",
      Status::kBroken,
      true,
      0,
      (kParams.k() * (kParams.n() - kParams.k()) + 7) / 8,
      kSeedBytes + 8,
      kSaltBytes + kParams.coded_bytes,
      32,
      "signatures leak the secret code's structure (Debris-Alazard, Loisel and Vasseur, 2023), and so "
      "does the public key (Briaud, Bros, Perlner and Smith-Tone, 2023)"};
  info.dimensions = kDimensions<kParams>;
  return info;
}

KeyPair generate(const SchemeInfo& info, const Params& params);
std::unique_ptr<const Signer> load_signer(const SchemeInfo& info, const Params& params, ByteView secret_key);
std::unique_ptr<const Verifier> load_verifier(const SchemeInfo& info, const Params& params,
                                              ByteView public_key);

template <class Set>
struct Policy {
  static bool available() { return true; }
  static KeyPair generate() { return pqsigrm::generate(Set::kInfo, params()); }
  static std::unique_ptr<const Signer> load_signer(ByteView secret_key) {
    return pqsigrm::load_signer(Set::kInfo, params(), secret_key);
  }
  static std::unique_ptr<const Verifier> load_verifier(ByteView public_key) {
    return pqsigrm::load_verifier(Set::kInfo, params(), public_key);
  }

 private:
  static constexpr Params params() {
    static_assert(Set::kParams.m == 12 || Set::kParams.m == 13, "the engine is sized for the paper's codes");
    static_assert(Set::kParams.permuted <= Set::kParams.n() / 4);
    return Set::kParams;
  }
};

}  // namespace detail::pqsigrm

struct PqsigRm612 : detail::pqsigrm::Policy<PqsigRm612> {
  static constexpr detail::pqsigrm::Params kParams{12, 495, 386, 176};
  static constexpr SchemeInfo kInfo = detail::pqsigrm::describe<kParams>("pqsigrm-612");
};
struct PqsigRm613 : detail::pqsigrm::Policy<PqsigRm613> {
  static constexpr detail::pqsigrm::Params kParams{13, 1370, 562, 352};
  static constexpr SchemeInfo kInfo = detail::pqsigrm::describe<kParams>("pqsigrm-613");
};

}  // namespace pqsig
