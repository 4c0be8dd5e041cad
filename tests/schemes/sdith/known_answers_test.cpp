#include "math/shake.h"
#include "pqsig/registry.h"
#include "schemes/sdith/challenge.h"
#include "schemes/sdith/keys.h"
#include "schemes/sdith/sets.h"
#include "support/aes.h"
#include "support/kernel_forms.h"

namespace pqsig::test {
namespace {

void check_known_answer(const Scheme& scheme, const Json& vector) {
  const auto signer = scheme.load_signer(vector["key_seed"].hex());
  CHECK(to_hex(signer->public_key()) == vector["pk"].text());
  const Bytes message = vector["message"].hex();
  const Bytes signature = signer->sign_with_random(message, vector["sign_randomness"].hex());
  CHECK(sha256_hex(signature) == vector["signature_sha256"].text());
  if (vector.has("authors_shake128")) {
    sdith::Digest digest;
    shake128().absorb(signature).squeeze(digest);
    CHECK(to_hex(digest) == vector["authors_shake128"].text());
  }
  CHECK(scheme.load_verifier(vector["pk"].hex())->verify(message, signature));
}

std::vector<size_t> integers(const Json& list) {
  std::vector<size_t> values;
  for (const Json& item : list.items()) values.push_back(item.integer());
  return values;
}

}  // namespace

TEST_CASE("SDitH gives its authors' known answers", "[sdith][kat]") {
  for_each_sdith_set([](const sdith::Parameters& set, const Json& vectors) {
    const std::vector<Json> cases = vectors["cases"].items();
    REQUIRE(cases.size() == 5);
    for_each_kernel_form([&] {
      for (const Json& vector : cases) check_known_answer(scheme_named(set.info.name), vector);
    });
  });
}

TEST_CASE("SDitH grinds to the known counter and path", "[sdith][kat]") {
  for_each_sdith_set([](const sdith::Parameters& set, const Json& vectors) {
    const Json known = vectors["challenge"];
    const Bytes digest = known["h_piop"].hex();
    std::array<uint8_t, 4> counter{};
    const sdith::Challenge challenge = sdith::grind(set.shape, digest, counter);
    CHECK(load_le<uint32_t>(counter.data()) == known["counter"].integer());
    CHECK(challenge.hidden_indices == integers(known["hidden_index"]));
    CHECK(challenge.path_nodes == integers(known["path_nodes"]));

    sdith::Shape roomy = set.shape;
    roomy.max_path_seeds *= 2;
    for (const Json& counter_and_length : known["counters_refused_for_path_length"].items()) {
      store_le<uint32_t>(counter.data(), counter_and_length.at(0).integer());
      CHECK_FALSE(sdith::challenge_for(set.shape, digest, counter).has_value());
      CHECK(sdith::challenge_for(roomy, digest, counter).value().path_nodes.size() ==
            counter_and_length.at(1).integer());
    }
  });
}

// One seed in a million has such a word, and none of the known answers.
TEST_CASE("SDitH's key generation skips a word that would bias a position", "[sdith][kat]") {
  const sdith::Block secret_seed{226239, 0};
  sdith::Witness expected{};
  size_t words = 0;
  for (size_t chunk = 0; chunk < sdith::kChunks; ++words) {
    const sdith::Block block = openssl_aes(secret_seed, sdith::Block{words / 4, 0});
    const auto word = static_cast<uint32_t>(block[words / 2 % 2] >> (words % 2 * 32));
    if (word >= 4294967215) continue;
    for (size_t rest = word % 185, first = 11 * chunk++; rest != 0; rest /= 4, first += 3) {
      const size_t bit = first + rest % 4 - 1;
      if (rest % 4 != 0) expected[bit / 8] |= 1U << (bit % 8);
    }
  }
  REQUIRE(words == sdith::kChunks + 1);

  Bytes seed(sdith::kSecretKeyBytes);
  sdith::put_block(seed, 1, secret_seed);
  for_each_backend([&] { CHECK(to_hex(sdith::expand_secret_key(seed).witness) == to_hex(expected)); });
}

}  // namespace pqsig::test
