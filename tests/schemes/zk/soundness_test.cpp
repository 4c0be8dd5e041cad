// The verifier's checks bite.
#include <cmath>
#include <set>

#include "schemes/zk/model.h"
#include "schemes/zk/sparse.h"
#include "schemes/zk/transcript.h"
#include "support/catch.h"

namespace pqsig::test::zk {
namespace {

using detail::zk::load_verifier;

// A prover without the key, and the one challenge that it cannot answer.
struct Cheater {
  Strategy strategy;
  unsigned weak_spot;
};

std::vector<Cheater> cheaters(const Instance& instance, SeededRandom& random) {
  const Witness light = instance.light_guess(instance.set.w, random);
  if (instance.set.protocol == ZkProtocol::kCve) return {{{light}, 0}, {{instance.dense_solution()}, 1}};
  return {{{instance.dense_solution()}, 0}, {{light}, 1}, {{light, true}, 2}};
}

constexpr std::array kSmallestSets{SternN620::kParams, JkptN620::kParams, VeronN768::kParams,
                                   CveN144::kParams};

// Whether the protocol takes one round's answer as well encoded, whatever it then hashes to.
bool is_well_encoded(const Instance& instance, uint8_t challenge, ByteView answer) {
  const detail::zk::ExpandedPublicKey key =
      detail::zk::expand_public_key(instance.set, instance.public_key());
  const detail::zk::RowBuffer commitments(1, 3 * instance.set.digest_bytes());
  const detail::zk::Opening opening{{ByteView(&challenge, 1)}, {&answer, 1}, {commitments}};
  return detail::zk::kThreePass.rebuild({key, Bytes(instance.set.digest_bytes()), 0, 1}, opening);
}

}  // namespace

TEST_CASE("a zero-knowledge cheater passes a round unless it meets its one bad challenge", "[zk]") {
  constexpr size_t kTrials = 600;
  SeededRandom random(1);
  for (const ZkProtocol protocol : kProtocols) {
    const Instance instance(toy_set(protocol, 1), 6, random);
    const auto verifier = load_verifier(instance.set, instance.public_key());
    for (const Cheater& cheater : cheaters(instance, random)) {
      CAPTURE(protocol, cheater.weak_spot);
      size_t passed = 0;
      size_t surprises = 0;
      for (size_t trial = 0; trial < kTrials; ++trial) {
        ModelProver prover(instance, cheater.strategy, {}, 1, 0, random);
        const bool accepted = verifier->verify({}, prover.signature());
        passed += accepted ? 1 : 0;
        surprises += accepted == (prover.challenges()[0] == cheater.weak_spot) ? 1 : 0;
      }
      CHECK(surprises == 0);
      const double expected = protocol == ZkProtocol::kCve ? 0.5 : 2.0 / 3;
      CHECK(std::abs(static_cast<double>(passed) / kTrials - expected) < 0.07);
    }
  }
}

TEST_CASE("a zero-knowledge cheater never passes a whole signature", "[zk]") {
  SeededRandom random(2);
  for (const Params& set : kSmallestSets) {
    CAPTURE(set.name);
    const Instance instance(set, set.w, random);
    const auto verifier = load_verifier(set, instance.public_key());
    const auto passes = [&](const Strategy& strategy) {
      return verifier->verify({}, ModelProver(instance, strategy, {}, set.rounds, 0, random).signature());
    };
    CHECK(passes({instance.secret}));
    for (const Cheater& cheater : cheaters(instance, random)) CHECK_FALSE(passes(cheater.strategy));
  }
}

TEST_CASE("a zero-knowledge secret that fits its key but has the wrong weight is rejected", "[zk]") {
  SeededRandom random(3);
  for (const ZkProtocol protocol : kProtocols) {
    const Params set = toy_set(protocol, 40);
    for (const size_t weight : {size_t{0}, set.w - 1, set.w, set.w + 1, set.n}) {
      CAPTURE(protocol, weight);
      const Instance instance(set, weight, random);
      const Bytes signature = ModelProver(instance, {instance.secret}, {}, set.rounds, 0, random).signature();
      CHECK(load_verifier(set, instance.public_key())->verify({}, signature) == (weight == set.w));
    }
  }
}

TEST_CASE("a zero-knowledge signature with too few rounds is rejected", "[zk]") {
  SeededRandom random(4);
  for (const ZkProtocol protocol : kProtocols) {
    const Instance instance(toy_set(protocol, 9), 6, random);
    const auto verifier = load_verifier(instance.set, instance.public_key());
    for (const size_t rounds : {0, 1, 8, 9, 10}) {
      CAPTURE(protocol, rounds);
      const Bytes signature = ModelProver(instance, {instance.secret}, {}, rounds, 0, random).signature();
      CHECK(verifier->verify({}, signature) == (rounds == 9));
    }
  }
}

TEST_CASE("an unreadable answer fails even if the digests cover the blanks that it leaves", "[zk]") {
  SeededRandom random(7);
  for (const ZkProtocol protocol : kProtocols) {
    CAPTURE(protocol);
    const Instance instance(toy_set(protocol, 40), 6, random);
    const detail::zk::ExpandedPublicKey key =
        detail::zk::expand_public_key(instance.set, instance.public_key());
    detail::zk::Transcript transcript(key, detail::zk::Purpose::kSignature, {}, 40);
    const Bytes salt(instance.set.digest_bytes());
    for (const detail::zk::Exchange& exchange : transcript.layout().exchanges) {
      const size_t number = transcript.exchanges_done();
      const Bytes blanks(40 * exchange.message_bytes);
      const Bytes digest = transcript.digest(number, salt, blanks);
      transcript.add_exchange(number == 0 ? join({salt, digest}) : digest, {});
    }
    CHECK_FALSE(transcript.accepts(Bytes(transcript.total_answer_bytes()), 1));
  }
}

TEST_CASE("every bit of every field of a zero-knowledge signature matters", "[zk]") {
  SeededRandom random(5);
  for (const ZkProtocol protocol : kProtocols) {
    CAPTURE(protocol);
    const Instance instance(toy_set(protocol, 5), 6, random);
    const auto verifier = load_verifier(instance.set, instance.public_key());
    Bytes signature;
    for (std::set<uint8_t> seen; seen.size() < (protocol == ZkProtocol::kCve ? 2U : 3U);) {
      ModelProver prover(instance, {instance.secret}, {}, 5, 0, random);
      signature = prover.signature();
      seen = {prover.challenges().begin(), prover.challenges().end()};
    }
    REQUIRE(verifier->verify({}, signature));
    CHECK_FALSE(verifier->verify({}, join({signature, Bytes(1)})));
    std::vector<size_t> accepted;
    for (size_t bit = 0; bit < 8 * signature.size(); ++bit) {
      if (verifier->verify({}, with_bit_flipped(signature, bit))) accepted.push_back(bit);
      if (bit % 8 == 0 && verifier->verify({}, ByteView(signature).first(bit / 8))) accepted.push_back(bit);
    }
    CAPTURE(accepted);
    CHECK(accepted.empty());
  }
}

TEST_CASE("each thread's share of the rounds is checked", "[zk][threads]") {
  const KeyPair keys = SternN620::generate();
  const auto verifier = SternN620::load_verifier(keys.public_key);
  const Bytes signature = SternN620::load_signer(keys.secret_key)->sign({});
  for (const unsigned threads : {0, 2, 5, 1000}) {
    CAPTURE(threads);
    CHECK(verifier->verify({}, signature, threads));
    for (size_t part = 1; part <= 10; ++part) {
      const size_t bit = 8 * signature.size() * part / 10 - 1;
      CHECK_FALSE(verifier->verify({}, with_bit_flipped(signature, bit), threads));
    }
  }
}

TEST_CASE("each padding bit of a three-pass answer is refused by itself", "[zk]") {
  struct Case {
    ZkProtocol protocol;
    uint8_t challenge;
    size_t field_start;  // After the commitment and the keys.
    size_t field_bits;
  };
  SeededRandom random(6);
  for (const Case& padded : {Case{ZkProtocol::kStern, 1, 0, 45}, Case{ZkProtocol::kJkpt, 1, 0, 45},
                             Case{ZkProtocol::kJkpt, 1, 6, 22}, Case{ZkProtocol::kVeron, 0, 0, 45},
                             Case{ZkProtocol::kVeron, 1, 0, 22}}) {
    const Instance instance(toy_set(padded.protocol, 1), 6, random);
    const Params& set = instance.set;
    Bytes answer(detail::zk::kThreePass.layout(set).answer_bytes[padded.challenge]);
    if (padded.challenge == 0) {
      detail::zk::pack_positions(set, Bytes{0x3f}, MutableBytes(answer).last(set.sparse_bytes()));
    }
    const size_t start = 8 * (4 * set.seed_bytes + padded.field_start);
    for (size_t bit = padded.field_bits - 1; bit < round_up(padded.field_bits, 8); ++bit) {
      CAPTURE(padded.protocol, padded.challenge, bit);
      CHECK(is_well_encoded(instance, padded.challenge, with_bit_flipped(answer, start + bit)) ==
            (bit < padded.field_bits));
    }
  }
}

TEST_CASE("a zero-knowledge public key with a padding bit is refused", "[zk]") {
  for (const Scheme& scheme : {kScheme<SternN620>, kScheme<JkptN620>}) {
    const Bytes key = scheme.generate().public_key;
    const Error error = error_of([&] { scheme.load_verifier(with_bit_flipped(key, 8 * key.size() - 1)); });
    CHECK(error.code() == Errc::kMalformedKey);
    CHECK(contains(error.what(), "padding"));
  }
}

}  // namespace pqsig::test::zk
