// Forges the Stern, JKPT and CVE signatures of Roy et al., as their section 3 prints them.
//
// Whoever follows the protocol with a wrong secret of the right weight can answer every challenge but one.
// That is harmless if one hash over all the rounds gives the challenges: the cheater must then be lucky in
// every round at once. But the paper hashes each round by itself, so the forger takes the rounds one by one,
// and commits to each again until it can answer. That costs 1.5 or 2 attempts a round.
//
// pqsig hashes all rounds together. There each new attempt draws the finished rounds' challenges again, and
// the same forger ends with as many bad rounds as it began with.
#include <array>
#include <iostream>
#include <numeric>

#include "attacks/linear_algebra.h"
#include "math/shake.h"
#include "schemes/zk/model.h"
#include "support/catch.h"

namespace pqsig::test::linear {
namespace {

using zk::join;

// The forger. A draft is a signature in the making, by a signer who has only guessed the secret. Returns how
// many rounds it committed to in all.
template <class Draft>
size_t retry_each_round(Draft& draft, size_t rounds) {
  size_t attempts = rounds;
  for (size_t round = 0; round < rounds; ++round) {
    for (; !draft.can_answer(round); ++attempts) draft.redraw(round);
  }
  return attempts;
}

// The paper's schemes, in its own notation.

struct Set {
  const char* name;
  ZkProtocol protocol;
  size_t n;
  size_t k;
  size_t w;
  size_t rounds;
  size_t q;
};

// Tables 1 to 3, for 128-bit security.
constexpr Set kStern{"Stern", ZkProtocol::kStern, 1024, 512, 112, 219, 2};
constexpr Set kJkpt{"JKPT", ZkProtocol::kJkpt, 1024, 512, 112, 219, 2};
constexpr Set kCve{"CVE", ZkProtocol::kCve, 230, 115, 87, 128, 256};

Bytes h(std::initializer_list<ByteView> parts) {
  Bytes digest(32);
  shake256().absorb(join(parts)).squeeze(digest);
  return digest;
}

uint8_t oracle(unsigned outcomes, std::initializer_list<ByteView> parts) {
  unsigned rest = 0;
  for (const uint8_t byte : h({as_bytes("challenge"), join(parts)})) rest = (256 * rest + byte) % outcomes;
  return rest;
}

Vector random_vector(const Set& set, size_t size, SeededRandom& random) {
  Vector vector = random.bytes(size);
  for (uint8_t& entry : vector) entry %= set.q;
  return vector;
}

// The map Pi of definition 6. Over GF(2) every gamma is 1, which leaves the permutation sigma.
struct Shuffle {
  Shuffle() = default;
  Shuffle(const Set& set, SeededRandom& random) : sigma(set.n), gamma(set.n) {
    std::iota(sigma.begin(), sigma.end(), 0);
    for (size_t i = 0; i < set.n; ++i) {
      std::swap(sigma[i], sigma[i + random.below(set.n - i)]);
      gamma[i] = 1 + random.below(set.q - 1);
    }
  }

  Vector operator()(Vector v) const {
    kernels::gf256().multiply_each(v.data(), v.data(), gamma.data(), v.size());
    Vector out(v.size());
    for (size_t i = 0; i < v.size(); ++i) out[i] = v[sigma.at(i)];
    return out;
  }

  Vector undo(const Vector& v) const {
    Vector out(v.size());
    for (size_t i = 0; i < v.size(); ++i) out[sigma.at(i)] = v[i];
    Vector divisors(v.size());
    kernels::gf256().invert_each(divisors.data(), gamma.data(), v.size());
    kernels::gf256().multiply_each(out.data(), out.data(), divisors.data(), v.size());
    return out;
  }

  Bytes bytes() const {
    return join({{reinterpret_cast<const uint8_t*>(sigma.data()), sigma.size() * sizeof sigma[0]}, gamma});
  }

  std::vector<uint16_t> sigma;
  Vector gamma;
};

Vector random_of_weight_w(const Set& set, SeededRandom& random) {
  Vector ones(set.n);
  std::fill_n(ones.begin(), set.w, 1);
  return Shuffle(set, random)(ones);
}

struct PublicKey {
  Set set;
  Matrix matrix;  // A for JKPT, and otherwise H transposed.
  Elimination code;
  Vector y;
};

PublicKey public_key_of(const Set& set, const Vector& secret, SeededRandom& random) {
  const bool jkpt = set.protocol == ZkProtocol::kJkpt;
  Matrix matrix(jkpt ? set.k : set.n);
  for (Vector& row : matrix) row = random_vector(set, jkpt ? set.n : set.n - set.k, random);
  return {set, matrix, Elimination(matrix),
          jkpt ? plus(times(random_vector(set, set.k, random), matrix), secret) : times(secret, matrix)};
}

// A sig_i: the commitments, and only those values that its challenge opens.
struct Round {
  std::array<Bytes, 3> c;
  Shuffle shuffle;
  Vector first;  // For CVE, beta.
  Vector second;

  uint8_t b(ByteView m) const { return oracle(3, {m, c[0], c[1], c[2]}); }
  uint8_t alpha(ByteView m) const { return 1 + oracle(255, {m, c[0], c[1]}); }
  uint8_t cve_b(ByteView m) const { return oracle(2, {m, c[0], c[1], Bytes{alpha(m)}, first}); }
};

// Algorithms 1 to 3.
Round sign_round(const PublicKey& key, const Vector& s, ByteView m, SeededRandom& random) {
  const Vector u = random_vector(key.set, key.set.n, random);
  const Shuffle pi(key.set, random);
  Round round;
  if (key.set.protocol == ZkProtocol::kCve) {
    round.c = {h({pi.bytes(), times(u, key.matrix)}), h({pi(u), pi(s)}), {}};
    round.first = pi(plus(u, scaled(s, round.alpha(m))));
    if (round.cve_b(m) == 0) return {round.c, pi, round.first, {}};
    return {round.c, {}, round.first, pi(s)};
  }
  if (key.set.protocol == ZkProtocol::kStern) {
    round.c = {h({pi.bytes(), times(u, key.matrix)}), pi(u), h({pi(plus(u, s))})};
    if (round.b(m) == 2) return {round.c, {}, pi(u), pi(s)};
    return {round.c, pi, round.b(m) == 0 ? u : plus(u, s), {}};
  }
  const Matrix y{plus(times(random_vector(key.set, key.set.k, random), key.matrix), u), pi(u),
                 pi(plus(u, s))};
  round.c = {h({pi.bytes(), y[0]}), h({y[1]}), h({y[2]})};
  if (round.b(m) == 2) return {round.c, {}, y[1], y[2]};
  return {round.c, pi, y[0], y[1 + round.b(m)]};
}

// The checks of sections 3.1 to 3.3.
bool verify_round(const PublicKey& key, ByteView m, const Round& round) {
  const auto& [c, pi, first, second] = round;
  if (key.set.protocol == ZkProtocol::kCve) {
    const uint8_t alpha = round.alpha(m);
    if (round.cve_b(m) == 0) {
      return c[0] == h({pi.bytes(), plus(times(pi.undo(first), key.matrix), scaled(key.y, alpha))});
    }
    return c[1] == h({plus(first, scaled(second, alpha)), second}) && weight(second) == key.set.w;
  }
  const uint8_t b = round.b(m);
  if (key.set.protocol == ZkProtocol::kStern) {
    if (b == 2) return c[1] == first && c[2] == h({plus(first, second)}) && weight(second) == key.set.w;
    return c[0] == h({pi.bytes(), plus(times(first, key.matrix), scaled(key.y, b))}) &&
           (b == 0 ? c[1] == pi(first) : c[2] == h({pi(first)}));
  }
  if (b == 2) return c[1] == h({first}) && c[2] == h({second}) && weight(plus(first, second)) == key.set.w;
  return c[0] == h({pi.bytes(), first}) && c[1 + b] == h({second}) &&
         key.code.solve(plus(plus(first, pi.undo(second)), scaled(key.y, b))).has_value();
}

using Signature = std::vector<Round>;

Signature sign(const PublicKey& key, const Vector& s, ByteView m, SeededRandom& random) {
  Signature signature(key.set.rounds);
  for (Round& round : signature) round = sign_round(key, s, m, random);
  return signature;
}

bool verify(const PublicKey& key, ByteView m, const Signature& signature) {
  return signature.size() == key.set.rounds &&
         std::all_of(signature.begin(), signature.end(),
                     [&](const Round& round) { return verify_round(key, m, round); });
}

// The two drafts that the forger works on.

const ByteView kMessage = as_bytes("the key's owner never signed this");

struct PrintedDraft {
  bool can_answer(size_t round) const { return verify_round(key, kMessage, signature[round]); }
  void redraw(size_t round) { signature[round] = sign_round(key, guess, kMessage, random); }

  const PublicKey& key;
  SeededRandom& random;
  Vector guess = random_of_weight_w(key.set, random);
  Signature signature = sign(key, guess, kMessage, random);
};

// In pqsig's format. The prover is the slow one of the scheme's own tests, which takes any secret.
struct PqsigDraft {
  bool can_answer(size_t round) const { return challenges.at(round) != fatal_challenge; }
  void redraw(size_t round) {
    prover.redraw(round, random);
    finish();
  }
  Bytes finish() {
    zk::ModelProver copy = prover;
    Bytes signature = copy.signature();
    challenges = copy.challenges();
    return signature;
  }

  zk::ModelProver prover;
  uint8_t fatal_challenge;  // The one that tests the secret against the public key.
  SeededRandom& random;
  Bytes challenges = {};
};

struct Outcome {
  bool accepted;
  size_t attempts;
  size_t bad_rounds;
};

Outcome forge_against_pqsig(const zk::Params& set, SeededRandom& random) {
  zk::Instance key(set, set.w, random);
  const auto verifier = detail::zk::load_verifier(set, key.public_key());
  const auto prover_with = [&](const zk::Witness& secret) {
    return zk::ModelProver(key, {secret}, kMessage, set.rounds, 0, random);
  };
  // So a rejection below is no mere slip in the format.
  REQUIRE(verifier->verify(kMessage, prover_with(key.secret).signature()));
  key.secret = {};

  const uint8_t fatal_challenge = set.protocol == ZkProtocol::kCve ? 0 : 1;
  PqsigDraft draft{prover_with(key.light_guess(set.w, random)), fatal_challenge, random};
  draft.finish();
  const size_t attempts = retry_each_round(draft, set.rounds);
  return {verifier->verify(kMessage, draft.finish()), attempts,
          static_cast<size_t>(std::count(draft.challenges.begin(), draft.challenges.end(), fatal_challenge))};
}

}  // namespace

TEST_CASE("Roy's signatures as printed are forged", "[roy]") {
  SeededRandom random(1);
  for (const Set& set : {kStern, kJkpt, kCve}) {
    CAPTURE(set.name);
    const Vector secret = random_of_weight_w(set, random);
    const PublicKey key = public_key_of(set, secret, random);
    REQUIRE(verify(key, kMessage, sign(key, secret, kMessage, random)));

    PrintedDraft draft{key, random};
    REQUIRE_FALSE(verify(key, kMessage, draft.signature));
    const size_t attempts = retry_each_round(draft, set.rounds);
    REQUIRE(verify(key, kMessage, draft.signature));
    CHECK_FALSE(verify(key, as_bytes("another message"), draft.signature));
    CHECK(attempts < 3 * set.rounds);
    std::cout << "Roy's " << set.name << " as printed: forged from the public key, in " << attempts
              << " attempts at its " << set.rounds << " rounds\n";
  }
}

// Algorithm 1 leaves c1 = sigma(u) unhashed, and challenge 1 opens sigma and u + s.
TEST_CASE("one of Roy's Stern signatures as printed gives away its key", "[roy]") {
  SeededRandom random(2);
  const Vector secret = random_of_weight_w(kStern, random);
  const Signature signature = sign(public_key_of(kStern, secret, random), secret, kMessage, random);
  const auto open = std::find_if(signature.begin(), signature.end(),
                                 [](const Round& round) { return round.b(kMessage) == 1; });
  REQUIRE(open != signature.end());
  REQUIRE(plus(open->first, open->shuffle.undo(open->c[1])) == secret);
  std::cout << "Roy's Stern as printed: the secret key was read from one signature\n";
}

TEST_CASE("the forger of Roy's signatures fails against pqsig's", "[roy]") {
  SeededRandom random(3);
  for (zk::Params set : {SternN1024::kParams, JkptN1024::kParams, CveN230::kParams}) {
    CAPTURE(set.name);
    const Outcome outcome = forge_against_pqsig(set, random);
    REQUIRE_FALSE(outcome.accepted);
    CHECK(outcome.bad_rounds > set.rounds / 5);
    std::cout << set.name << ": the same forger is rejected; after " << outcome.attempts << " attempts, "
              << outcome.bad_rounds << " of " << set.rounds << " rounds have no answer\n";

    // The forger does work on this format: with one round, the two ways of hashing are the same.
    set.rounds = 1;
    for (size_t trial = 0; trial < 10; ++trial) CHECK(forge_against_pqsig(set, random).accepted);
  }
}

}  // namespace pqsig::test::linear
