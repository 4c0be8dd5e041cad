#include <numeric>

#include "levels.h"
#include "schemes/emle/keys.h"
#include "support/json.h"

namespace pqsig::test {
namespace {

using namespace detail::emle;

// Runs `body` on every line of a file made with the authors' code. False if the file is absent.
bool for_each_reference_case(const std::string& name,
                             const std::function<void(const EmleLevel&, const Json&)>& body) {
  const auto path = reference_vectors(name);
  if (!path) return false;
  const std::vector<Json> lines = Json::read_lines(*path);
  for_each_emle_level([&](const EmleLevel& level) {
    for (const Json& line : lines) {
      if (line["level"].text() != level.numeral) continue;
      const std::string label = line["case"].text();
      CAPTURE(label);
      body(level, line);
    }
  });
  return true;
}

bool verdict(const EmleLevel& level, const Json& line) {
  return level.scheme.load_verifier(line["pk"].hex())->verify(line["msg"].hex(), line["sig"].hex());
}

}  // namespace

TEST_CASE("eMLE has the stated sizes and status", "[emle]") {
  const std::array<std::array<size_t, 3>, 3> sizes{{{416, 280, 800}, {672, 456, 1200}, {960, 640, 1600}}};
  for_each_emle_level([&](const EmleLevel& level) {
    const Scheme& scheme = level.scheme;
    CHECK(std::array{scheme.public_key_bytes, scheme.max_signature_bytes, scheme.secret_key_bytes} ==
          sizes[level.index]);
    CHECK(scheme.status == Status::kBroken);
    CHECK(contains(scheme.note, "Tibouchi"));
  });
}

TEST_CASE("eMLE derives the authors' constants G", "[emle][kat]") {
  struct Expected {
    std::vector<int32_t> start;
    int64_t sum;
  };
  const std::array<std::array<Expected, 3>, 3> expected{{
      {{{{2, 2, 2, 1}, 105}, {{397, 475, 277, 136}, 18657}, {{28666049, 25540221}, 1869876300}}},
      {{{{2, 2, 3, 0}, 173}, {{250, 116, 299, 2}, 38942}, {{37953832, 140408681}, 13641976381}}},
      {{{{1, 1, 3, 4}, 269}, {{989, 933, 659, 1046}, 67615}, {{491434567, 255628724}, 69980225021}}},
  }};
  for_each_emle_level([&](const EmleLevel& level) {
    for (size_t layer = 0; layer < 3; ++layer) {
      const Vector g = derive_g(*level.instance, layer);
      const Expected& figures = expected[level.index][layer];
      CHECK(std::equal(figures.start.begin(), figures.start.end(), g.begin()));
      CHECK(std::accumulate(g.begin(), g.end(), int64_t{0}) == figures.sum);
    }
  });
}

TEST_CASE("eMLE reproduces its pinned vectors", "[emle][kat]") {
  const Json vectors = Json::read(source_path("tests/vectors/emle.json"));
  for_each_backend([&] {
    for_each_emle_level([&](const EmleLevel& level) {
      const Json pinned = vectors[std::string(level.scheme.name)];
      AesSampler sampler(pinned["seed"].hex());
      const KeyPair keys = generate(*level.instance, sampler);
      CHECK(to_hex(keys.secret_key) == pinned["secret_key"].text());
      CHECK(sha256_hex(keys.public_key) == pinned["public_key_sha256"].text());
      const auto signer = level.scheme.load_signer(keys.secret_key);
      const auto verifier = level.scheme.load_verifier(keys.public_key);
      REQUIRE(pinned["signatures"].items().size() == 2);
      for (const Json& item : pinned["signatures"].items()) {
        CHECK(signer->sign_with_random(item["message"].hex(), item["random"].hex()) ==
              item["signature"].hex());
        CHECK(verifier->verify(item["message"].hex(), item["signature"].hex()));
      }
    });
  });
}

TEST_CASE("eMLE verifies the authors' signatures", "[emle][kat]") {
  size_t cases = 0;
  const bool found = for_each_reference_case("emle_vectors.jsonl", [&](const auto& level, const Json& line) {
    for_each_backend([&] { CHECK(verdict(level, line)); });
    // Limits that admit only the authors' spreads show that ours are the same numbers.
    Params exact = *level.instance;
    const auto only = [&](const char* key) {
      const auto spread = static_cast<int64_t>(line[key].integer());
      return Limits{spread, spread};
    };
    exact.s_spread = only("s_spread");
    exact.k_spread = only("k_spread");
    CHECK(load_verifier(instantiate(level.scheme, exact), line["pk"].hex())
              ->verify(line["msg"].hex(), line["sig"].hex()));
    ++cases;
  });
  if (found) CHECK(cases == 30);
}

TEST_CASE("eMLE agrees with the authors' verifier on edge cases", "[emle][kat]") {
  size_t cases = 0;
  const bool found = for_each_reference_case("emle_edge.jsonl", [&](const auto& level, const Json& line) {
    for_each_backend([&] { CHECK(verdict(level, line) == line["valid"].boolean()); });
    ++cases;
  });
  if (found) CHECK(cases == 22);
}

TEST_CASE("eMLE signs with the authors' secret keys", "[emle][kat]") {
  size_t cases = 0;
  const bool found = for_each_reference_case("emle_vectors.jsonl", [&](const auto& level, const Json& line) {
    if (!line.has("sk")) return;
    const auto signer = level.scheme.load_signer(line["sk"].hex());
    CHECK(signer->public_key() == line["pk"].hex());
    CHECK(level.scheme.load_verifier(line["pk"].hex())->verify({}, signer->sign({})));
    ++cases;
  });
  if (found) CHECK(cases == 6);
}

}  // namespace pqsig::test
