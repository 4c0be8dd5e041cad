// Recovers an eMLE-Sig 2.0 secret key from signatures, through the leak that Tibouchi reported.
//
// A signature holds s = x1 * c1 + x2 * c2 + y, where * is cyclic convolution, x1 and x2 are the secret, and
// anyone can compute the challenges c1 and c2. The mask y is drawn before the challenges, and nothing is
// reduced by a modulus. So y is mere noise in a linear regression, and enough signatures average it away.
//
// A Fourier transform turns the convolutions into products, which leaves a regression with two unknowns for
// each frequency. Transforming back and rounding gives x1 and x2. The rest of the secret key follows from
// them and the public key.
#include <array>
#include <cmath>
#include <complex>
#include <iostream>

#include "schemes/emle/keys.h"
#include "schemes/emle/levels.h"

namespace pqsig::test {
namespace {

using namespace detail::emle;
using Complex = std::complex<double>;
using Spectrum = std::vector<Complex>;

struct SignedMessage {
  Bytes message;
  Bytes signature;
};

// For real vectors, whose frequencies above n / 2 only mirror those below.
class Fourier {
 public:
  explicit Fourier(size_t n) : waves_(n, Spectrum(n / 2 + 1)) {
    const double turn = 2 * std::acos(-1.0);
    for (size_t i = 0; i < n; ++i) {
      for (size_t f = 0; f < frequencies(); ++f) waves_[i][f] = std::polar(1.0, -turn * i * f / n);
    }
  }

  size_t frequencies() const { return waves_[0].size(); }

  Spectrum transform(const SmallVector& entries) const {
    Spectrum spectrum(frequencies());
    for (size_t i = 0; i < waves_.size(); ++i) {
      const double entry = entries[i];
      for (size_t f = 0; f < spectrum.size(); ++f) spectrum[f] += entry * waves_[i][f];
    }
    return spectrum;
  }

  SmallVector nearest_vector(const Spectrum& spectrum) const {
    SmallVector entries{};
    for (size_t i = 0; i < waves_.size(); ++i) {
      double sum = 0;
      for (size_t f = 0; f < spectrum.size(); ++f) {
        const bool has_mirror = f != 0 && f != spectrum.size() - 1;
        sum += (has_mirror ? 2 : 1) * (spectrum[f] * std::conj(waves_[i][f])).real();
      }
      entries[i] = static_cast<int16_t>(std::lround(sum / waves_.size()));
    }
    return entries;
  }

 private:
  std::vector<Spectrum> waves_;
};

// Least squares for s = x1 c1 + x2 c2 + constant + noise.
class Regression {
 public:
  void add(Complex c1, Complex c2, Complex s) {
    const std::array<Complex, kTerms> sample{c1, c2, s};
    ++count_;
    for (size_t i = 0; i < kTerms; ++i) {
      sums_[i] += sample[i];
      for (size_t j = 0; j < kTerms; ++j) products_[i][j] += std::conj(sample[i]) * sample[j];
    }
  }

  // x1 and x2, by Cramer's rule.
  std::array<Complex, 2> solve() const {
    const auto minor_of = [&](Term left, Term right) {
      return covariance(kC1, left) * covariance(kC2, right) - covariance(kC1, right) * covariance(kC2, left);
    };
    return {minor_of(kS, kC2) / minor_of(kC1, kC2), minor_of(kC1, kS) / minor_of(kC1, kC2)};
  }

 private:
  enum Term { kC1, kC2, kS, kTerms };

  Complex covariance(Term i, Term j) const {
    return products_[i][j] - std::conj(sums_[i]) * sums_[j] / count_;
  }

  double count_ = 0;
  std::array<Complex, kTerms> sums_{};
  std::array<std::array<Complex, kTerms>, kTerms> products_{};
};

std::array<SmallVector, 2> estimate_x(const Instance& instance, ByteView public_key,
                                      Span<const SignedMessage> seen) {
  const Bytes key_hash = hash_public_key(instance, public_key);
  const Fourier fourier(instance.n);
  std::vector<Regression> regressions(fourier.frequencies());
  for (const auto& [message, signature] : seen) {
    const ByteView u = ByteView(signature).first(instance.top_bytes());
    const Challenge challenge = MessageHash(instance, message, key_hash).after_commitment(u);
    const Spectrum c1 = fourier.transform(challenge.halves[0]);
    const Spectrum c2 = fourier.transform(challenge.halves[1]);
    const Spectrum s =
        fourier.transform(unpack<SmallVector>(ByteView(signature).subspan(u.size()), instance.s_bits()));
    for (size_t f = 0; f < regressions.size(); ++f) regressions[f].add(c1[f], c2[f], s[f]);
  }
  std::array<Spectrum, 2> x;
  for (const Regression& regression : regressions) {
    for (size_t half = 0; half < 2; ++half) x[half].push_back(regression.solve()[half]);
  }
  return {fourier.nearest_vector(x[0]), fourier.nearest_vector(x[1])};
}

// F[0] depends on x alone. The public h is F[1] + G[2] * x modulo p[2], and F[1] is the signed residue.
Layers complete_half(const Instance& instance, const SmallVector& x, ByteView packed_h) {
  Layers half{x, {}, {}};
  embed(instance, instance.key_offset, half);
  const auto h = unpack<Vector>(packed_h, instance.top_bits);
  Vector product{};
  instance.g[2].add_product(product, x);
  const int32_t modulus = instance.top_modulus();
  for (size_t i = 0; i < instance.n; ++i) {
    const auto residue = static_cast<int32_t>((int64_t{h[i]} - product[i]) & (modulus - 1));
    half.middle[i] = residue < modulus / 2 ? residue : residue - modulus;
  }
  return half;
}

SecretBytes recover_secret_key(const Instance& instance, ByteView public_key,
                               Span<const SignedMessage> seen) {
  const std::array<SmallVector, 2> x = estimate_x(instance, public_key, seen);
  return encode_keys(instance, {complete_half(instance, x[0], public_key.first(instance.top_bytes())),
                                complete_half(instance, x[1], public_key.last(instance.top_bytes()))})
      .secret_key;
}

}  // namespace

TEST_CASE("an eMLE secret key is recovered from signatures", "[emle]") {
  constexpr std::array<size_t, 3> kSignatures{20'000, 30'000, 40'000};  // The mask grows with the level.
  constexpr size_t kTooFew = 200;
  for_each_emle_level([&](const EmleLevel& level) {
    SeededRandom random(1);
    AesSampler sampler(random.bytes(32));
    const KeyPair keys = generate(*level.instance, sampler);
    const auto signer = level.scheme.load_signer(keys.secret_key);
    std::vector<SignedMessage> seen(kSignatures.at(level.index));
    for (auto& [message, signature] : seen) {
      message = random.bytes(16);
      signature = signer->sign_with_random(message, random.bytes(level.scheme.random_bytes));
    }

    const SecretBytes recovered = recover_secret_key(*level.instance, keys.public_key, seen);
    REQUIRE(recovered == keys.secret_key);
    const ByteView message = as_bytes("the key's owner never signed this");
    const Bytes forgery = level.scheme.load_signer(recovered)->sign_with_random(
        message, random.bytes(level.scheme.random_bytes));
    REQUIRE(level.scheme.load_verifier(keys.public_key)->verify(message, forgery));
    // It is the signatures that give the key away.
    CHECK(recover_secret_key(*level.instance, keys.public_key, {seen.data(), kTooFew}) != keys.secret_key);
    std::cout << level.scheme.name << ": all " << recovered.size()
              << " bytes of the secret key recovered from " << seen.size()
              << " signatures, and a forgery accepted\n";
  });
}

}  // namespace pqsig::test
