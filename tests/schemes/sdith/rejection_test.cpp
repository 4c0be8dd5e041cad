// Each rule by itself. No hash covers a set's shape, so a signer with a laxer shape makes signatures that
// break one rule and are sound in every other way.
#include "schemes/sdith/challenge.h"
#include "schemes/sdith/constraint.h"
#include "schemes/sdith/sets.h"
#include "support/blocks.h"

namespace pqsig::test {
namespace {

using sdith::Block;
using sdith::kBlockBytes;

struct Signed {
  // Signs a fixed message with fixed keys, and the first seeded randomness whose result is `wanted`.
  Signed(const sdith::Parameters& parameters, const std::function<bool(const Signed&)>& wanted)
      : set(parameters) {
    const auto signer = sdith::load_signer(set, SeededRandom(1).bytes(sdith::kSecretKeyBytes));
    public_key = signer->public_key();
    SeededRandom random(2);
    do {
      signature = signer->sign_with_random(message, random.bytes(sdith::kRandomBytes));
    } while (!wanted(*this));
  }

  sdith::Fields<const uint8_t> fields() const { return sdith::fields_of(set.shape, ByteView(signature)); }

  std::optional<sdith::Challenge> challenge(const sdith::Shape& shape) const {
    return sdith::challenge_for(shape, fields().proof_digest, fields().counter);
  }
  size_t path_seeds() const { return challenge(set.shape).value().path_nodes.size(); }

  bool passes(const sdith::Parameters& judge, ByteView bytes) const {
    return sdith::load_verifier(judge, public_key)->verify(message, bytes);
  }

  // With the first and with the last bit of a part of the signature flipped.
  void check_rejects_changes_to(ByteView part) const {
    const size_t first = 8 * (part.data() - signature.data());
    for (const size_t bit : {first, first + 8 * part.size() - 1}) {
      CAPTURE(bit);
      CHECK_FALSE(passes(set, with_bit_flipped(signature, bit)));
    }
  }

  sdith::Parameters set;
  ByteView message = as_bytes("message");
  Bytes public_key;
  Bytes signature;
};

bool any_signature(const Signed& /*made*/) { return true; }

bool has_padding(const Signed& made) { return made.path_seeds() < made.set.shape.max_path_seeds; }

// The constraint, on bits that nothing hides.
bool satisfies(const sdith::PublicKey& key, const sdith::Witness& witness) {
  sdith::ConstraintInputs<0> inputs;
  for (size_t j = 0; j < sdith::kWitnessBits; ++j) inputs.witness[j] = {{sdith::bit_element(witness, j)}};
  return blocks_hex(sdith::evaluate_constraint(key, sdith::Digest{}, inputs).terms) == blocks_hex(Block{});
}

}  // namespace

TEST_CASE("SDitH rejects a signature of another length", "[sdith]") {
  for_each_sdith_set([](const sdith::Parameters& set, const Json&) {
    const Signed made(set, any_signature);
    CHECK(made.passes(set, made.signature));
    for (const size_t size : {made.signature.size() - 1, made.signature.size() + 1}) {
      Bytes resized = made.signature;
      resized.resize(size);
      CHECK_FALSE(made.passes(set, resized));
    }
  });
}

TEST_CASE("SDitH rejects a signature that skipped its grinding", "[sdith]") {
  for_each_sdith_set([](const sdith::Parameters& set, const Json&) {
    sdith::Parameters lax = set;
    lax.shape.grinding_bits -= 1;
    const Signed made(lax, [&](const Signed& tried) { return !tried.challenge(set.shape); });
    CHECK(made.passes(lax, made.signature));
    CHECK_FALSE(made.passes(set, made.signature));
  });
}

TEST_CASE("SDitH refuses each grinding bit and no other", "[sdith]") {
  for_each_sdith_set([](const sdith::Parameters& set, const Json&) {
    const size_t first = set.shape.repetitions * set.shape.index_bits;
    for (size_t bit = 0; bit < 8 * sizeof(sdith::ChallengeBytes); ++bit) {
      CAPTURE(bit);
      sdith::ChallengeBytes bytes{1};
      bytes[bit / 8] |= 1U << (bit % 8);
      const bool grinding = bit >= first && bit < first + set.shape.grinding_bits;
      CHECK(sdith::decode_challenge(set.shape, bytes).has_value() == !grinding);
    }
  });
}

TEST_CASE("SDitH refuses a challenge whose indices are all zero", "[sdith]") {
  for_each_sdith_set([](const sdith::Parameters& set, const Json&) {
    CHECK_FALSE(sdith::decode_challenge(set.shape, {}).has_value());
    const size_t last = set.shape.repetitions * set.shape.index_bits - 1;
    sdith::ChallengeBytes bytes{};
    bytes[last / 8] = 1U << (last % 8);
    CHECK(sdith::decode_challenge(set.shape, bytes).has_value());
  });
}

TEST_CASE("SDitH takes a path that fills its field and rejects a longer one", "[sdith]") {
  for_each_sdith_set([](const sdith::Parameters& set, const Json&) {
    const Signed full(set, std::not_fn(has_padding));
    CHECK(full.passes(set, full.signature));

    sdith::Parameters lax = set;
    lax.shape.max_path_seeds += 1;
    lax.info.max_signature_bytes += kBlockBytes;
    const Signed made(lax, std::not_fn(has_padding));
    CHECK(made.passes(lax, made.signature));
    CHECK_FALSE(made.challenge(set.shape).has_value());
    Bytes cut = made.signature;
    const auto last_seed = cut.begin() + kBlockBytes * lax.shape.max_path_seeds;
    cut.erase(last_seed, last_seed + kBlockBytes);
    CHECK_FALSE(made.passes(set, cut));
  });
}

TEST_CASE("SDitH rejects padding that is not zero", "[sdith]") {
  for_each_sdith_set([](const sdith::Parameters& set, const Json&) {
    const Signed made(set, has_padding);
    CHECK(made.passes(set, made.signature));
    made.check_rejects_changes_to(made.fields().path_seeds.subspan(kBlockBytes * made.path_seeds()));
  });
}

// The salt's first and last bits are among those that the tree's counters leave out.
TEST_CASE("SDitH rejects a change to any field", "[sdith]") {
  for_each_sdith_set([](const sdith::Parameters& set, const Json&) {
    const Signed made(set, any_signature);
    const auto fields = made.fields();
    for (const ByteView& field :
         {fields.salt, fields.path_seeds.first(kBlockBytes * made.path_seeds()), fields.hidden_commitments,
          fields.corrections, fields.check_bits, fields.masked_witness, fields.coefficients,
          fields.proof_digest, fields.counter}) {
      made.check_rejects_changes_to(field);
    }
  });
}

TEST_CASE("SDitH rejects a change to any seed or commitment or correction", "[sdith]") {
  const Signed made(sdith::kFast, any_signature);
  const auto verifier = sdith::load_verifier(made.set, made.public_key);
  SeededRandom random(3);
  for (size_t block = 0; block < made.signature.size() / kBlockBytes; ++block) {
    const size_t bit = block * sdith::kBlockBits + random.below(sdith::kBlockBits);
    CAPTURE(bit);
    CHECK_FALSE(verifier->verify(made.message, with_bit_flipped(made.signature, bit)));
  }
}

TEST_CASE("SDitH rejects a change to either half of the public key", "[sdith]") {
  const Signed made(sdith::kFast, any_signature);
  for (const size_t bit : {size_t{0}, 8 * sdith::kPublicKeyBytes - 1}) {
    const auto verifier = sdith::load_verifier(made.set, with_bit_flipped(made.public_key, bit));
    CHECK_FALSE(verifier->verify(made.message, made.signature));
  }
}

TEST_CASE("SDitH takes a counter that is not the least", "[sdith]") {
  sdith::Parameters strict = sdith::kFast;
  strict.shape.grinding_bits += 4;
  const Signed made(strict, any_signature);
  Bytes least(made.fields().counter.size());
  sdith::grind(sdith::kFast.shape, made.fields().proof_digest, least);
  REQUIRE_FALSE(same_bytes(least, made.fields().counter));
  CHECK(made.passes(sdith::kFast, made.signature));
}

TEST_CASE("SDitH's constraint refuses a witness for another syndrome", "[sdith]") {
  sdith::SecretKey key = sdith::expand_secret_key(SeededRandom(4).bytes(sdith::kSecretKeyBytes));
  CHECK(satisfies(key.public_key, key.witness));
  for (Block& part : key.public_key.syndrome) {
    part ^= Block{1, 0};
    CHECK_FALSE(satisfies(key.public_key, key.witness));
    part ^= Block{1, 0};
  }
}

// With all columns zero, every choice fits the syndrome, and only this rule is left.
TEST_CASE("SDitH's constraint refuses two bits in one digit", "[sdith]") {
  const sdith::PublicKey key{{}, AlignedVector<sdith::ColumnGroup>(sdith::kChunks * sdith::kChunkGroups), {}};
  for (const size_t chunk : {size_t{0}, sdith::kChunks - 1}) {
    for (size_t first = 0; first < sdith::kPickBits; first += sdith::kDigitBits) {
      for (unsigned bits = 0; bits < 1U << std::min(sdith::kDigitBits, sdith::kPickBits - first); ++bits) {
        CAPTURE(chunk, first, bits);
        sdith::Witness witness{};
        for (size_t q = 0; bits >> q != 0; ++q) {
          const size_t bit = chunk * sdith::kPickBits + first + q;
          witness[bit / 8] |= (bits >> q & 1) << (bit % 8);
        }
        CHECK(satisfies(key, witness) == (__builtin_popcount(bits) <= 1));
      }
    }
  }
}

}  // namespace pqsig::test
