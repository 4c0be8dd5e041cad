// The checks that every registered scheme gets without asking.
#include <atomic>

#include "base/buffer.h"
#include "base/parallel.h"
#include "pqsig/registry.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

struct Subject {
  explicit Subject(const Scheme& tested)
      : scheme(tested),
        keys(tested.generate()),
        signer(tested.load_signer(keys.secret_key)),
        verifier(tested.load_verifier(keys.public_key)),
        signature(signer->sign(message)) {}

  const Scheme& scheme;
  const KeyPair keys;
  const std::unique_ptr<const Signer> signer;
  const std::unique_ptr<const Verifier> verifier;
  const Bytes message = SeededRandom(1).bytes(45);
  const Bytes signature;
};

// Every listed scheme that this OpenSSL can run, and one hybrid from each other usable family.
void for_each_scheme(const std::function<void(const Subject&)>& body) {
  std::vector<const Scheme*> schemes = all_schemes();
  for (const char* name : {"cve-1+ed25519", "sdith3-fast+ed25519", "uov-ip+ed25519", "ml-dsa-44+ed25519"}) {
    schemes.push_back(&scheme_named(name));
  }
  for (const Scheme* scheme : schemes) {
    if (!scheme->available()) continue;
    const std::string name(scheme->name);
    CAPTURE(name);
    body(Subject(*scheme));
  }
}

}  // namespace

TEST_CASE("every scheme round-trips at its stated sizes", "[battery]") {
  for_each_scheme([](const Subject& subject) {
    CHECK(subject.keys.public_key.size() == subject.scheme.public_key_bytes);
    CHECK(subject.keys.secret_key.size() == subject.scheme.secret_key_bytes);
    CHECK(subject.signature.size() <= subject.scheme.max_signature_bytes);
    CHECK(same_bytes(subject.signer->public_key(), subject.keys.public_key));
    CHECK(subject.signer->info().name == subject.scheme.name);
    CHECK(subject.verifier->verify(subject.message, subject.signature));
    for (const Bytes& message : {Bytes{}, SeededRandom(2).bytes(5000)}) {
      CHECK(subject.verifier->verify(message, subject.signer->sign(message)));
    }
  });
}

TEST_CASE("every scheme rejects another key and another message", "[battery]") {
  for_each_scheme([](const Subject& subject) {
    const auto stranger = subject.scheme.load_verifier(subject.scheme.generate().public_key);
    CHECK_FALSE(stranger->verify(subject.message, subject.signature));
    CHECK_FALSE(subject.verifier->verify(with_bit_flipped(subject.message, 359), subject.signature));
    CHECK_FALSE(subject.verifier->verify(ByteView(subject.message).first(44), subject.signature));
    CHECK_FALSE(subject.verifier->verify({}, subject.signature));
  });
}

TEST_CASE("every scheme rejects a changed bit", "[battery]") {
  for_each_scheme([](const Subject& subject) {
    const size_t bits = 8 * subject.signature.size();
    const bool every_bit = subject.signature.size() <= 700;
    SeededRandom random(3);
    std::vector<size_t> accepted;
    for (size_t i = 0; i < (every_bit ? bits : 12); ++i) {
      const size_t bit = every_bit || i == 0 ? bits - 1 - i : random.below(bits);
      if (subject.verifier->verify(subject.message, with_bit_flipped(subject.signature, bit))) {
        accepted.push_back(bit);
      }
    }
    CAPTURE(accepted);
    CHECK(accepted.empty());
  });
}

TEST_CASE("every scheme rejects wrong lengths", "[battery]") {
  for_each_scheme([](const Subject& subject) {
    const auto wrong_lengths = [](ByteView bytes) {
      Bytes longer = copy_of(bytes);
      longer.push_back(0);
      return std::vector<Bytes>{{}, copy_of(bytes.first(1)), copy_of(bytes.first(bytes.size() - 1)), longer};
    };
    for (const Bytes& signature : wrong_lengths(subject.signature)) {
      CHECK_FALSE(subject.verifier->verify(subject.message, signature));
    }
    CHECK_FALSE(subject.verifier->verify(subject.message, Bytes(subject.signature.size())));
    for (const Bytes& key : wrong_lengths(subject.keys.public_key)) {
      CHECK(error_of([&] { subject.scheme.load_verifier(key); }).code() == Errc::kMalformedKey);
    }
    for (const Bytes& key : wrong_lengths(subject.keys.secret_key)) {
      CHECK(error_of([&] { subject.scheme.load_signer(key); }).code() == Errc::kMalformedKey);
    }
    const Bytes random(subject.scheme.random_bytes + 1);
    CHECK(error_of([&] { subject.signer->sign_with_random({}, random); }).code() == Errc::kUsage);
  });
}

TEST_CASE("every scheme gives the same bytes on each back end", "[battery]") {
  for_each_scheme([](const Subject& subject) {
    const Bytes random = SeededRandom(4).bytes(subject.scheme.random_bytes);
    const Bytes expected = subject.signer->sign_with_random(subject.message, random);
    for_each_backend([&] {
      const auto signer = subject.scheme.load_signer(subject.keys.secret_key);
      CHECK(same_bytes(signer->public_key(), subject.keys.public_key));
      CHECK(same_bytes(signer->sign_with_random(subject.message, random), expected));
      CHECK(subject.scheme.load_verifier(subject.keys.public_key)->verify(subject.message, expected));
    });
  });
}

TEST_CASE("every scheme's loaded keys can be shared by threads", "[battery][threads]") {
  for_each_scheme([](const Subject& subject) {
    const Bytes random = SeededRandom(5).bytes(subject.scheme.random_bytes);
    const Bytes expected = subject.signer->sign_with_random(subject.message, random);
    std::atomic<int> passed{0};
    parallel_for(2, 2, [&](size_t index) {
      const auto threads = static_cast<unsigned>(2 + index);
      const Bytes signature = subject.signer->sign_with_random(subject.message, random, threads);
      if (signature == expected && subject.verifier->verify(subject.message, signature, threads)) ++passed;
    });
    CHECK(passed == 2);
  });
}

}  // namespace pqsig::test
