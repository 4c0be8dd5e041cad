#include <algorithm>
#include <cmath>
#include <numeric>

#include "pqsig/registry.h"
#include "pqsig/schemes/hybrid.h"
#include "pqsig/schemes/zk.h"
#include "schemes/zk/protocol.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

using detail::zk::Params;

struct Sizes {
  Params set;
  size_t public_key;
  size_t mean_signature;
};

constexpr std::array<Sizes, 17> kSizes{{
    {Stern1::kParams, 112, 32330},
    {Stern3::kParams, 168, 72805},
    {Stern5::kParams, 224, 129192},
    {Jkpt1::kParams, 192, 38170},
    {Veron1::kParams, 192, 39338},
    {Cve1::kParams, 160, 37614},
    {Cve3::kParams, 240, 84979},
    {Cve5::kParams, 320, 151383},
    {SternN1024::kParams, 96, 28680},
    {JkptN1024::kParams, 160, 33352},
    {CveN230::kParams, 147, 34572},
    {SternN620::kParams, 59, 11091},
    {JkptN620::kParams, 98, 12872},
    {SternN768::kParams, 68, 12542},
    {VeronN768::kParams, 116, 15268},
    {CveN144::kParams, 92, 13495},
    {CveN144W54::kParams, 92, 13446},
}};

// log2 of the work to forge. For CVE (Kales and Zaverucha): grind until j of the alphas are guessed, and
// then until the other rounds' bits are.
double forgery_bits(ZkProtocol protocol, size_t rounds) {
  const auto count = static_cast<double>(rounds);
  if (protocol != ZkProtocol::kCve) return count * std::log2(1.5);
  double cheapest = HUGE_VAL;
  double at_least_j = 0;
  for (size_t guessed = rounds + 1; guessed-- > 0;) {
    const auto j = static_cast<double>(guessed);
    at_least_j += std::exp(std::lgamma(count + 1) - std::lgamma(j + 1) - std::lgamma(count - j + 1) -
                           j * std::log(255.0) + (count - j) * std::log(254.0 / 255));
    if (at_least_j > 0) cheapest = std::min(cheapest, 1 / at_least_j + std::exp2(count - j));
  }
  return std::log2(cheapest);
}

}  // namespace

TEST_CASE("zero-knowledge round counts are the fewest that resist forgery", "[zk]") {
  for (const Sizes& row : kSizes) {
    const Params& set = row.set;
    CAPTURE(set.name);
    const auto level = static_cast<double>(8 * set.seed_bytes);
    CHECK(set.security.bits <= level);
    CHECK(forgery_bits(set.protocol, set.rounds) >= level);
    // The n768 sets keep their paper's 141 rounds, four more than they need.
    if (set.n != 768) CHECK(forgery_bits(set.protocol, set.rounds - 1) < level);
  }
  CHECK(std::round(forgery_bits(ZkProtocol::kCve, 80)) == 66);
  CHECK(std::round(forgery_bits(ZkProtocol::kCve, 128)) == 105);
}

TEST_CASE("the cap on a claim agrees with the cost of forgery at any number of rounds", "[zk]") {
  for (const ZkProtocol protocol : {ZkProtocol::kStern, ZkProtocol::kCve}) {
    for (size_t rounds = 1; rounds <= 600; ++rounds) {
      CAPTURE(protocol, rounds);
      const double expected = std::min(256.0, std::floor(forgery_bits(protocol, rounds) + 1e-9));
      CHECK(detail::zk::security_cap(protocol, {64, 32, 8, rounds, 64}).bits == expected);
    }
    CHECK(detail::zk::security_cap(protocol, {64, 32, 8, 4096, 64}).bits == 256);
  }
}

TEST_CASE("zero-knowledge sizes are those documented", "[zk]") {
  for (const Sizes& row : kSizes) {
    const Params& set = row.set;
    CAPTURE(set.name);
    const detail::zk::Layout layout = detail::zk::protocol_of(set).layout(set);
    const std::vector<size_t>& answers = layout.answer_bytes;
    const size_t head = (1 + layout.exchanges.size()) * set.digest_bytes();
    const size_t total =
        head * answers.size() + set.rounds * std::accumulate(answers.begin(), answers.end(), size_t{0});
    CHECK(std::abs(static_cast<double>(total) / answers.size() - row.mean_signature) <= 0.5);
    const Scheme& scheme = scheme_named(set.name);
    CHECK(scheme.max_signature_bytes ==
          head + set.rounds * *std::max_element(answers.begin(), answers.end()));
    CHECK(scheme.public_key_bytes == row.public_key);
  }
}

TEST_CASE("signatures at the sets of Roy et al. average their documented size", "[zk]") {
  for (const auto& [name, expected] :
       {std::pair{"stern-n1024", 28680.0}, {"jkpt-n1024", 33352.0}, {"cve-n230", 34572.0}}) {
    SeededRandom random(1);
    const auto signer = scheme_named(name).load_signer(random.bytes(32));
    size_t total = 0;
    for (size_t i = 0; i < 50; ++i) total += signer->sign_with_random({}, random.bytes(32)).size();
    CHECK(std::abs(static_cast<double>(total) / 50 / expected - 1) < 0.015);
  }
}

TEST_CASE("the zero-knowledge family has 11 research sets and 21 weak ones", "[zk]") {
  std::array<size_t, 2> counts{};
  for (const Scheme* scheme : all_schemes()) {
    const std::string_view family = scheme->family;
    if (family != "stern" && family != "jkpt" && family != "veron" && family != "cve") continue;
    if (!contains(scheme->name, "+")) ++counts.at(scheme->status == Status::kWeak ? 1 : 0);
  }
  CHECK(counts == std::array<size_t, 2>{11, 21});
  static_assert(ZkVariant<CveN144, ZkMatrix::kQuasiDyadic, ZkHash::kRfsb>::kInfo.name == "cve-n144-qd-rfsb");
  static_assert(Hybrid<Stern1>::kInfo.name == "stern-1+ed25519");
}

TEST_CASE("a structured matrix keeps one row of each block", "[zk]") {
  const auto stored = [](const Params& set) { return detail::zk::Code(set, Bytes(20)).matrix_bytes(); };
  CHECK(stored(SternN768::kParams) >= 384 * 384 / 8);
  CHECK(stored(ZkVariant<SternN768, ZkMatrix::kQuasiCyclic>::kParams) == 2304 / 8);
  CHECK(stored(ZkVariant<VeronN768, ZkMatrix::kQuasiDyadic>::kParams) == 2304 / 8);
  CHECK(stored(ZkVariant<CveN144, ZkMatrix::kQuasiCyclic>::kParams) == 9 * 9 * 8);
}

TEST_CASE("a challenge that no round drew changes no row", "[zk]") {
  for (const Params& set :
       {SternN768::kParams, CveN144::kParams, ZkVariant<CveN144, ZkMatrix::kQuasiCyclic>::kParams}) {
    const Bytes before(set.vector_bytes(set.n), 0x5a);
    Bytes row = before;
    const detail::zk::Rows rows(row);
    detail::zk::Code(set, Bytes(20)).add_codewords({}, rows, rows);
    CHECK(row == before);
  }
}

TEST_CASE("skipping bytes of a stream works however many there are", "[zk]") {
  // At the last length about 16 bytes are skipped, more than the first read allows for.
  const detail::zk::Oracle oracle(Stern1::kParams);
  for (const size_t size : {1, 7, 8, 250, 4000}) {
    for (const uint8_t skipped : {0, 255}) {
      Bytes expected(2 * size + 8);
      oracle.read(1, {as_bytes("seed")}, expected);
      expected.erase(std::remove(expected.begin(), expected.end(), skipped), expected.end());
      expected.resize(size);
      Bytes found(size);
      oracle.read_without(skipped, 1, {{as_bytes("seed")}, found});
      CHECK(found == expected);
    }
  }
}

}  // namespace pqsig::test
