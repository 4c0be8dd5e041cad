#include "schemes/zk/identification.h"

#include <cmath>
#include <string>

#include "base/ct.h"
#include "base/endian.h"
#include "base/random.h"
#include "pqsig/error.h"
#include "schemes/zk/prover.h"

namespace pqsig::detail::zk {
namespace {

// The verifier opens with this text, the fingerprint, the number of rounds, and a commitment to each of its
// two nonces. Two answers to one commitment would give the key away; with the challenges fixed in advance,
// even a prover whose random bytes repeat gives only one.
constexpr std::string_view kGreeting = "pqsig identify v1";
constexpr size_t kNonces = 2;

Bytes commit_to_nonce(const Params& set, size_t number, ByteView nonce) {
  Bytes commitment(set.digest_bytes());
  Oracle(set).read(kTagNonce + number, {nonce}, commitment);
  return commitment;
}

[[noreturn]] void refuse(const std::string& cause, std::string hint = {}) {
  throw Error(Errc::kProtocol, cause, std::move(hint));
}

// Runs a Side until it is done or throws, and then destroys it.
template <class Side>
class SingleUse final : public Party {
 public:
  explicit SingleUse(std::unique_ptr<Side> side) : side_(std::move(side)) {}

  bool finished() const override { return finished_; }
  size_t expected_bytes() const override { return side_ ? side_->expected_bytes() : 0; }

  Bytes step(ByteView incoming) override {
    std::unique_ptr<Side> side = std::move(side_);
    if (!side) refuse("this identification is already over", "start a new one");
    if (incoming.size() != side->expected_bytes()) {
      refuse("the peer sent " + std::to_string(incoming.size()) + " bytes instead of " +
             std::to_string(side->expected_bytes()));
    }
    Bytes reply = side->step(incoming);
    finished_ = side->done();
    if (!finished_) side_ = std::move(side);
    return reply;
  }

 private:
  std::unique_ptr<Side> side_;
  bool finished_ = false;
};

class ProverSide {
 public:
  ProverSide(const ExpandedSecretKey& key, ByteView fingerprint)
      : key_(key), set_(key.public_key.set), fingerprint_(copy_of(fingerprint)) {}

  bool done() const { return run_ && run_->at_last_move(); }
  size_t expected_bytes() const {
    if (run_) return set_.digest_bytes();
    return kGreeting.size() + fingerprint_.size() + sizeof(uint16_t) + kNonces * set_.digest_bytes();
  }

  Bytes step(ByteView incoming) {
    if (run_) {
      const ByteView promised = ByteView(promises_).subspan(nonces_seen_ * incoming.size(), incoming.size());
      if (!same_bytes(commit_to_nonce(set_, nonces_seen_++, incoming), promised)) {
        refuse("the verifier's challenge is not the one that it committed to");
      }
      run_->advance(incoming);
    } else {
      start(incoming);
    }
    return copy_of(run_->move());
  }

 private:
  void start(ByteView opening) {
    ByteView rest = opening;
    if (as_text(take(rest, kGreeting.size())) != kGreeting) {
      refuse("the peer is not a pqsig verifier of this version");
    }
    if (!same_bytes(take(rest, fingerprint_.size()), fingerprint_)) {
      refuse("the verifier asks for another key", "give both sides the halves of one key pair");
    }
    const size_t rounds = load_le<uint16_t>(take(rest, sizeof(uint16_t)).data());
    if (rounds < 1 || rounds > set_.rounds) {
      refuse("the verifier asks for " + std::to_string(rounds) + " rounds, outside 1 to " +
             std::to_string(set_.rounds));
    }
    promises_ = copy_of(rest);
    run_ = std::make_unique<ProverRun>(key_,
                                       Transcript(key_.public_key, Purpose::kIdentification, opening, rounds),
                                       random_secret(describe(set_).random_bytes), 1);
  }

  const ExpandedSecretKey& key_;
  const Params& set_;
  Bytes fingerprint_;
  Bytes promises_;
  size_t nonces_seen_ = 0;
  std::unique_ptr<ProverRun> run_;
};

class VerifierSide {
 public:
  VerifierSide(const ExpandedPublicKey& key, ByteView fingerprint, size_t rounds)
      : nonces_(draw_nonces(key.set)),
        opening_(write_opening(key.set, fingerprint, rounds, nonces_)),
        transcript_(key, Purpose::kIdentification, opening_, rounds) {}

  bool done() const { return accepted_; }
  size_t expected_bytes() const {
    if (!opened_) return 0;
    return transcript_.awaits_answers() ? transcript_.total_answer_bytes() : transcript_.move_bytes();
  }

  Bytes step(ByteView incoming) {
    if (!opened_) {
      opened_ = true;
      return opening_;
    }
    if (transcript_.awaits_answers()) {
      accepted_ = transcript_.accepts(incoming, 1);
      if (!accepted_) refuse("the prover's answers do not prove that it holds the key");
      return {};
    }
    const ByteView nonce = nonces_[transcript_.exchanges_done()];
    ct::declassify(nonce, "the nonce is sent now that the prover has moved");
    transcript_.add_exchange(incoming, nonce);
    return copy_of(nonce);
  }

 private:
  static RowBuffer draw_nonces(const Params& set) {
    RowBuffer nonces(kNonces, set.digest_bytes());
    fill_random(nonces.bytes());
    return nonces;
  }

  static Bytes write_opening(const Params& set, ByteView fingerprint, size_t rounds, Rows nonces) {
    std::array<uint8_t, sizeof(uint16_t)> count{};
    store_le(count.data(), static_cast<uint16_t>(rounds));
    Bytes opening = copy_of(as_bytes(kGreeting));
    append(opening, fingerprint);
    append(opening, count);
    for (size_t number = 0; number < kNonces; ++number)
      append(opening, commit_to_nonce(set, number, nonces[number]));
    ct::declassify(opening, "the commitments to the nonces are sent");
    return opening;
  }

  RowBuffer nonces_;
  Bytes opening_;
  Transcript transcript_;
  bool opened_ = false;
  bool accepted_ = false;
};

}  // namespace

size_t identification_rounds(const Params& set, unsigned bits) {
  const double per_round = protocol_of(set).layout(set).cheating_chance;
  size_t rounds = 0;
  double excess = std::ldexp(1.0, static_cast<int>(bits));  // The cheater's chance, over the bound.
  for (; excess > 1; ++rounds) excess *= per_round;
  return rounds;
}

unsigned max_identification_bits(const Params& set) {
  unsigned bits = 8 * set.seed_bytes;
  while (identification_rounds(set, bits) > set.rounds) --bits;
  return bits;
}

std::unique_ptr<Party> start_prover(const ExpandedSecretKey& key, ByteView fingerprint) {
  return std::make_unique<SingleUse<ProverSide>>(std::make_unique<ProverSide>(key, fingerprint));
}

std::unique_ptr<Party> start_verifier(const ExpandedPublicKey& key, ByteView fingerprint, unsigned bits) {
  const unsigned most = max_identification_bits(key.set);
  if (bits < InteractiveVerifier::kMinBits || bits > most) {
    const std::string least = std::to_string(InteractiveVerifier::kMinBits);
    throw Error(
        Errc::kUsage, std::string(key.set.name) + " cannot identify at " + std::to_string(bits) + " bits",
        most < InteractiveVerifier::kMinBits ? "its seeds or rounds are too few for " + least + " bits"
                                             : "choose from " + least + " to " + std::to_string(most));
  }
  return std::make_unique<SingleUse<VerifierSide>>(
      std::make_unique<VerifierSide>(key, fingerprint, identification_rounds(key.set, bits)));
}

}  // namespace pqsig::detail::zk
