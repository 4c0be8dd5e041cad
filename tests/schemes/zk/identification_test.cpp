#include "schemes/zk/identification.h"

#include <cmath>

#include "base/endian.h"
#include "pqsig/registry.h"
#include "schemes/zk/model.h"
#include "support/catch.h"

namespace pqsig::test::zk {
namespace {

const Bytes kFingerprint(32, 0xf1);
constexpr size_t kRoundsOffset = 17 + 32;

struct Peers {
  explicit Peers(std::string_view name)
      : keys(scheme_named(name).generate()),
        signer(scheme_named(name).load_signer(keys.secret_key)),
        verifier(scheme_named(name).load_verifier(keys.public_key)) {}

  std::unique_ptr<Party> prover() const {
    return dynamic_cast<const InteractiveSigner&>(*signer).start_prover(kFingerprint);
  }
  std::unique_ptr<Party> challenger(unsigned bits = 16) const {
    return dynamic_cast<const InteractiveVerifier&>(*verifier).start_verifier(kFingerprint, bits);
  }

  KeyPair keys;
  std::unique_ptr<const Signer> signer;
  std::unique_ptr<const Verifier> verifier;
};

// Every message in order, the verifier's at the even places.
std::vector<Bytes> converse(Party& prover, Party& verifier) {
  std::vector<Bytes> messages;
  Bytes message = verifier.step({});
  while (!verifier.finished()) {
    Party& receiver = messages.size() % 2 == 0 ? prover : verifier;
    REQUIRE(receiver.expected_bytes() == message.size());
    messages.push_back(message);
    message = receiver.step(message);
  }
  CHECK(message.empty());
  return messages;
}

bool refuses(Party& party, ByteView message, std::string_view cause) {
  const Error error = error_of([&] { party.step(message); });
  return error.code() == Errc::kProtocol && contains(error.what(), cause);
}

// Plays the model against the library's verifier, up to the answers.
Bytes model_answers(const Instance& instance, const Strategy& strategy, unsigned tag_offset, Party& verifier,
                    SeededRandom& random) {
  const Params& set = instance.set;
  const Bytes opening = verifier.step({});
  ByteView rest = opening;
  CHECK(as_text(detail::zk::take(rest, 17)) == "pqsig identify v1");
  CHECK(same_bytes(detail::zk::take(rest, 32), kFingerprint));
  const size_t rounds = load_le<uint16_t>(detail::zk::take(rest, 2).data());
  CHECK(rest.size() == 2 * set.digest_bytes());
  ModelProver prover(instance, strategy, opening, rounds, tag_offset, random);
  Bytes move = prover.first_move();
  for (unsigned exchange = 0; exchange < (set.protocol == ZkProtocol::kCve ? 2U : 1U); ++exchange) {
    const Bytes nonce = verifier.step(move);
    const Bytes promise = stream(set, 32 + exchange, {nonce}, set.digest_bytes());
    CHECK(same_bytes(detail::zk::take(rest, set.digest_bytes()), promise));
    move = prover.next_move(nonce);
  }
  return move;
}

}  // namespace

TEST_CASE("every zero-knowledge set identifies at its lowest and highest level", "[zk]") {
  for (const char* family : {"stern-*", "jkpt-*", "veron-*", "cve-*"}) {
    for (const Scheme* scheme : schemes_matching(family)) {
      if (contains(scheme->name, "+")) continue;
      CAPTURE(scheme->name);
      const Peers peers(scheme->name);
      const unsigned most = dynamic_cast<const InteractiveVerifier&>(*peers.verifier).max_bits();
      CHECK(most == 4 * scheme->secret_key_bytes);
      for (const unsigned bits : {16U, most}) {
        const auto prover = peers.prover();
        CHECK(converse(*prover, *peers.challenger(bits)).size() == (scheme->family == "cve" ? 6U : 4U));
        CHECK(prover->finished());
      }
      for (const unsigned bits : {0U, 15U, most + 1}) {
        CHECK(error_of([&] { peers.challenger(bits); }).code() == Errc::kUsage);
      }
    }
  }
}

TEST_CASE("identification takes the fewest rounds that reach its level", "[zk]") {
  using detail::zk::identification_rounds;
  CHECK(identification_rounds(Stern1::kParams, 16) == 28);
  CHECK(identification_rounds(Stern1::kParams, 32) == 55);
  CHECK(identification_rounds(Cve1::kParams, 16) == 17);
  CHECK(identification_rounds(Cve1::kParams, 32) == 33);
  for (unsigned bits = 16; bits <= 256; ++bits) {
    CHECK(identification_rounds(Stern5::kParams, bits) == std::ceil(bits / std::log2(1.5)));
    CHECK(identification_rounds(Cve5::kParams, bits) == std::ceil(bits / std::log2(255.0 / 128)));
  }
}

TEST_CASE("the verifier accepts an independent prover only with the key and the right tags", "[zk]") {
  SeededRandom random(1);
  for (const ZkProtocol protocol : kProtocols) {
    CAPTURE(protocol);
    const Instance instance(toy_set(protocol, 137), 6, random);
    const detail::zk::ExpandedPublicKey key =
        detail::zk::expand_public_key(instance.set, instance.public_key());
    const auto accepts = [&](const Witness& witness, unsigned tag_offset) {
      const auto verifier = detail::zk::start_verifier(key, kFingerprint, 80);
      const Bytes answers = model_answers(instance, {witness}, tag_offset, *verifier, random);
      CHECK_FALSE(verifier->finished());
      try {
        verifier->step(answers);
      } catch (const Error& error) {
        CHECK(error.code() == Errc::kProtocol);
      }
      return verifier->finished();
    };
    CHECK(accepts(instance.secret, 32));
    CHECK_FALSE(accepts(instance.secret, 0));
    CHECK_FALSE(accepts(instance.dense_solution(), 32));
    CHECK_FALSE(accepts(instance.light_guess(6, random), 32));
  }
}

TEST_CASE("an identification transcript is not a signature", "[zk]") {
  SeededRandom random(2);
  for (const ZkProtocol protocol : kProtocols) {
    CAPTURE(protocol);
    // With two rounds, the challenges of a signature often agree: the tags alone must then tell them apart.
    const Params set = toy_set(protocol, 2);
    const KeyPair keys = detail::zk::generate(set);
    const auto signer = detail::zk::load_signer(set, keys.secret_key);
    const auto verifier = detail::zk::load_verifier(set, keys.public_key);
    size_t accepted = 0;
    for (size_t trial = 0; trial < 200; ++trial) {
      const std::array<Bytes, 2> nonces{random.bytes(20), random.bytes(20)};
      const Bytes opening = join({as_bytes("pqsig identify v1"), kFingerprint, Bytes{2, 0},
                                  stream(set, 32, {nonces[0]}, 20), stream(set, 33, {nonces[1]}, 20)});
      const auto prover = dynamic_cast<const InteractiveSigner&>(*signer).start_prover(kFingerprint);
      Bytes moves = prover->step(opening);
      for (size_t i = 0; !prover->finished(); ++i) append(moves, prover->step(nonces.at(i)));
      accepted += verifier->verify(opening, moves) ? 1 : 0;
    }
    CHECK(accepted == 0);
  }
}

TEST_CASE("a changed or cut identification message ends the run", "[zk]") {
  for (const char* name : {"stern-n620", "cve-n144"}) {
    const Peers peers(name);
    const size_t count = converse(*peers.prover(), *peers.challenger()).size();
    const std::array<std::function<void(Bytes&)>, 4> changes{
        [](Bytes& message) { message.front() ^= 1; }, [](Bytes& message) { message.back() ^= 1; },
        [](Bytes& message) { message.pop_back(); }, [](Bytes& message) { message.push_back(0); }};
    for (size_t target = 0; target < count; ++target) {
      for (const auto& change : changes) {
        CAPTURE(name, target);
        const auto prover = peers.prover();
        const auto verifier = peers.challenger();
        const Error error = error_of([&] {
          Bytes message = verifier->step({});
          for (size_t index = 0; index < count; ++index) {
            if (index == target) change(message);
            message = (index % 2 == 0 ? prover : verifier)->step(message);
          }
        });
        CHECK(error.code() == Errc::kProtocol);
        CHECK_FALSE(verifier->finished());
      }
    }
  }
}

TEST_CASE("the prover refuses each bad opening by itself", "[zk]") {
  const Peers peers("stern-n620");
  Bytes opening = peers.challenger()->step({});
  CHECK(refuses(*peers.prover(), with_bit_flipped(opening, 8 * 16), "version"));
  CHECK(refuses(*peers.prover(), with_bit_flipped(opening, 8 * 17), "another key"));
  for (const uint16_t rounds : {0, 138, 65535}) {
    store_le(&opening[kRoundsOffset], rounds);
    CHECK(refuses(*peers.prover(), opening, "outside 1 to 137"));
  }
  for (const uint16_t rounds : {1, 137}) {
    store_le(&opening[kRoundsOffset], rounds);
    CHECK(peers.prover()->step(opening).size() == 40);
  }
}

TEST_CASE("an identification state answers once", "[zk]") {
  for (const char* name : {"stern-n620", "cve-n144"}) {
    const Peers peers(name);
    auto prover = peers.prover();
    auto verifier = peers.challenger(80);
    const std::vector<Bytes> messages = converse(*prover, *verifier);
    CHECK(refuses(*prover, messages[messages.size() - 2], "over"));
    CHECK(refuses(*verifier, messages.back(), "over"));

    // After a nonce that was not promised, the right one gets no answer either.
    prover = peers.prover();
    CHECK(prover->step(messages[0]) != messages[1]);
    CHECK(refuses(*prover, with_bit_flipped(messages[2], 0), "committed"));
    CHECK(refuses(*prover, messages[2], "over"));
    CHECK_FALSE(prover->finished());

    // A recording does not convince a second verifier.
    verifier = peers.challenger(80);
    verifier->step({});
    for (size_t i = 1; i + 1 < messages.size(); i += 2) verifier->step(messages[i]);
    CHECK(refuses(*verifier, messages.back(), ""));
    CHECK_FALSE(verifier->finished());
  }
}

}  // namespace pqsig::test::zk
