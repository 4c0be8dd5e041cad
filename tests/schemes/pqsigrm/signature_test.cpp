#include "schemes/memory_use.h"
#include "schemes/pqsigrm/decoder.h"
#include "schemes/pqsigrm/hashes.h"
#include "schemes/pqsigrm/matrix.h"
#include "schemes/pqsigrm/rice.h"
#include "sets.h"
#include "support/json.h"

namespace pqsig::test {
namespace {

using namespace detail::pqsigrm;

// A signature of the empty message whose error vector has the right syndrome and exactly this weight.
Bytes signature_of_weight(const PqsigRmSet& set, const Code& code, size_t wanted) {
  const size_t k = set.params.k();
  Decoder decoder(code);
  SeededRandom random(1);
  for (size_t round = 0; round < 5000; ++round) {
    Bytes signature = random.bytes(set.scheme.max_signature_bytes);
    Word received{};
    for_each_one(syndrome_of(set.scheme, set.params, {}, ByteView(signature).first(32)),
                 [&](size_t j) { add_bit(received, code.order[k + j], 1); });
    const Word error = decoder.find_error(received);
    if (weight(error) != wanted) continue;
    std::vector<uint16_t> ones;
    for (size_t j = 0; j < k; ++j) {
      if (bit_at(error, code.order[j]) != 0) ones.push_back(static_cast<uint16_t>(j));
    }
    if (rice_encode(ones, MutableBytes(signature).subspan(32))) return signature;
  }
  throw std::logic_error("the decoder never gave that weight");
}

}  // namespace

TEST_CASE("pqsigRM has the stated sizes and status", "[pqsigrm]") {
  for_each_pqsigrm_set([](const PqsigRmSet& set) {
    CHECK(set.scheme.public_key_bytes == set.either(497'492U, 2'097'152U));
    CHECK(set.scheme.secret_key_bytes == 40);
    CHECK(set.scheme.max_signature_bytes == set.either(208U, 384U));
    CHECK(set.scheme.load_signer(set.keys(1).secret_key)->expanded_secret_bytes() ==
          set.either(10'736U, 22'512U));
    // Q and its inverse, and four lists for the sigmas, at two bytes a position; two checks; three rows.
    CHECK(memory_use(*set.scheme.load_signer(set.keys(1).secret_key)).expanded_secret_bytes ==
          set.either(21'024U, 40'352U));
    CHECK(set.scheme.status == Status::kBroken);
    CHECK(contains(set.scheme.note, "Debris-Alazard"));
  });
}

TEST_CASE("pqsigRM reproduces its pinned vectors", "[pqsigrm][kat]") {
  const Json vectors = Json::read(source_path("tests/vectors/pqsigrm.json"));
  for_each_backend([&] {
    for_each_pqsigrm_set([&](const PqsigRmSet& set) {
      const Json pinned = vectors[std::string(set.scheme.name)];
      const auto signer = set.scheme.load_signer(pinned["secret_key"].hex());
      const Bytes public_key = signer->public_key();
      CHECK(sha256_hex(public_key) == pinned["public_key_sha256"].text());
      const auto verifier = set.scheme.load_verifier(public_key);
      REQUIRE(pinned["signatures"].items().size() == 4);
      for (const Json& item : pinned["signatures"].items()) {
        const Bytes message = item["message"].hex();
        CHECK(to_hex(signer->sign_with_random(message, item["random"].hex())) == item["signature"].text());
        CHECK(verifier->verify(message, item["signature"].hex()));
      }
    });
  });
}

TEST_CASE("pqsigRM accepts weight w and rejects one more", "[pqsigrm]") {
  for_each_pqsigrm_set([](const PqsigRmSet& set) {
    const KeyPair keys = set.keys(2);
    const Code code = load_code(set.scheme, set.params, keys.secret_key);
    const size_t w = set.either(495, 1370);
    const Bytes heaviest = signature_of_weight(set, code, w);
    const Bytes too_heavy = signature_of_weight(set, code, w + 1);
    Params lenient = set.params;
    ++lenient.max_weight;
    for_each_backend([&] {
      const auto verifier = set.scheme.load_verifier(keys.public_key);
      CHECK(verifier->verify({}, heaviest));
      CHECK_FALSE(verifier->verify({}, too_heavy));
      CHECK(load_verifier(set.scheme, lenient, keys.public_key)->verify({}, too_heavy));
    });
  });
}

TEST_CASE("pqsigRM rejects a bad encoding whatever the weight", "[pqsigrm]") {
  for_each_pqsigrm_set([](const PqsigRmSet& set) {
    Params any_weight = set.params;
    any_weight.max_weight = set.params.n();
    const auto verifier = load_verifier(set.scheme, any_weight, Bytes(set.scheme.public_key_bytes));
    Bytes signature(set.scheme.max_signature_bytes);
    for (const size_t position : {set.params.k() - 1, set.params.k()}) {
      REQUIRE(rice_encode(std::array{static_cast<uint16_t>(position)}, MutableBytes(signature).subspan(32)));
      CHECK(verifier->verify({}, signature) == (position < set.params.k()));
    }
    // Symbols of three ones, the last of them cut short.
    std::fill(signature.begin(), signature.end(), 0xff);
    CHECK_FALSE(verifier->verify({}, signature));
    signature.back() = set.either(0x7f, 0x3f);
    CHECK(verifier->verify({}, signature));
  });
}

TEST_CASE("pqsigRM signs under keys with and without moved columns", "[pqsigrm]") {
  const PqsigRmSet set{kScheme<PqsigRm612>, PqsigRm612::kParams};
  size_t unmoved = 0;
  for (uint64_t seed = 0; seed < 16; ++seed) {
    const KeyPair keys = set.keys(seed);
    unmoved += load_le<uint64_t>(&keys.secret_key[32]) == 0xffffffff ? 1 : 0;
    const auto signer = set.scheme.load_signer(keys.secret_key);
    const auto verifier = set.scheme.load_verifier(keys.public_key);
    SeededRandom random(seed);
    size_t valid = 0;
    for (size_t length = 0; length < 100; ++length) {  // Enough for some tries to overflow the signature.
      const Bytes message = random.bytes(length);
      valid += verifier->verify(message, signer->sign_with_random(message, random.bytes(32))) ? 1 : 0;
    }
    CHECK(valid == 100);
  }
  CHECK((unmoved > 0 && unmoved < 16));
}

TEST_CASE("pqsigRM signatures involve the extra rows", "[pqsigrm]") {
  // The error minus the word (0 | syndrome) is a codeword with the signature's information part. Were the
  // extra rows left out, those parts would span three dimensions fewer.
  const PqsigRmSet set{kScheme<PqsigRm612>, PqsigRm612::kParams};
  const size_t k = set.params.k();
  const auto signer = set.scheme.load_signer(set.keys(3).secret_key);
  SeededRandom random(4);
  Matrix parts(k + 30, set.params.n());
  for (size_t i = 0; i < parts.rows(); ++i) {
    const Bytes signature = signer->sign_with_random({}, random.bytes(32));
    const auto ones = rice_decode(ByteView(signature).subspan(32), k);
    Word part{};
    for (const size_t position : ones.value()) add_bit(part, position, 1);
    parts.set_row(i, part);
  }
  CHECK(parts.reduce().size() == k);
}

TEST_CASE("pqsigRM refuses damaged keys", "[pqsigrm]") {
  for_each_pqsigrm_set([](const PqsigRmSet& set) {
    const auto refusal = [](const std::function<void()>& action) {
      const Error error = error_of(action);
      CHECK(error.code() == Errc::kMalformedKey);
      return std::string(error.what());
    };
    const KeyPair keys = set.keys(5);
    const Bytes one_fewer = with_bit_flipped(keys.secret_key, 256);
    const Bytes one_more = with_bit_flipped(keys.secret_key, 319);
    CHECK(contains(refusal([&] { set.scheme.load_signer(one_fewer); }), "32 ones"));
    CHECK(contains(refusal([&] { set.scheme.load_signer(one_more); }), "32 ones"));
    const auto wrong_mask = set.scheme.load_signer(with_bit_flipped(one_more, 256));
    CHECK(contains(refusal([&] { wrong_mask->public_key(); }), "does not belong to its seed"));
    const Bytes padded = with_bit_flipped(keys.public_key, 8 * keys.public_key.size() - 1);
    CHECK(contains(refusal([&] { set.scheme.load_verifier(padded); }), "padding"));
  });
}

TEST_CASE("pqsigRM stops trying when the weight is out of reach", "[pqsigrm]") {
  PqsigRmSet set{kScheme<PqsigRm612>, PqsigRm612::kParams};
  set.params.max_weight = 300;
  const auto signer = load_signer(set.scheme, set.params, set.keys(6).secret_key);
  CHECK(contains(error_of([&] { signer->sign({}); }).what(), "256 tries"));
}

}  // namespace pqsig::test
