#include <algorithm>

#include "schemes/pqsigrm/decoder.h"
#include "schemes/pqsigrm/hull.h"
#include "sets.h"

namespace pqsig::test {
namespace {

using namespace pqsigrm;

Rows decodable_rows(const Code& code) {
  Rows rows = rows_of(generator_matrix(code));
  rows.resize(rows.size() - 3);
  return rows;
}

// The code with its two permutations alone: C0, with the inner code completed to all 64-bit words.
Rows permuted_rows(const Code& code) {
  Rows rows = decodable_rows(code);
  const size_t limbs = code.params.n() / 256;
  for_each_one(code.inner.parity_positions(), [&](size_t position) {
    Quarter u{};
    std::fill_n(u.begin(), limbs, uint64_t{1} << position);
    code.sigma1.apply(u);
    Word word{};
    for (size_t i = 0; i < 4 * limbs; ++i) word[i] = u[i % limbs];
    rows.push_back(in_public_order(code, word));
  });
  return rows;
}

Word uniform_word(SeededRandom& random, size_t n) {
  Word word{};
  std::generate_n(word.begin(), n / 64, [&] { return random.next(); });
  return word;
}

}  // namespace

TEST_CASE("pqsigRM codes have the paper's dimensions and hulls", "[pqsigrm]") {
  for_each_pqsigrm_set([](const PqsigRmSet& set) {
    const size_t n = set.params.n();
    CHECK(n == set.either(4096U, 8192U));
    CHECK(set.params.k() == set.either(2511U, 4097U));
    const Code code = set.code(1);
    const Rows whole = rows_of(generator_matrix(code));
    CHECK(rank_of(whole, n) == set.params.k());
    CHECK(rank_of(decodable_rows(code), n) == set.either(2508U, 4094U));
    CHECK(hull_dimension(permuted_rows(code), n) == set.either(1236U, 2974U));  // Table 3.
    CHECK(hull_dimension(whole, n) == set.either(1233U, 2971U));
  });
}

TEST_CASE("pqsigRM's hull leaves the Reed-Muller code by as much as Table 3 says", "[pqsigrm]") {
  for_each_pqsigrm_set([](const PqsigRmSet& set) {
    PqsigRmSet full = set;  // The table is for sigmas that shuffle a whole quarter.
    full.params.permuted = set.params.n() / 4;
    const Code code = full.code(1);
    // Its figures are for the hull of RM(6, m), which is RM(5, 12) or RM(6, 13).
    CHECK(hull_dimension_outside_rm(code, set.either(5, 6)) == set.either(386U, 562U));
    if (set.params.m == 12) CHECK(hull_dimension_outside_rm(code, kOrder) == 176);
  });
}

TEST_CASE("pqsigRM's extra rows and inner code meet their conditions", "[pqsigrm]") {
  for_each_pqsigrm_set([](const PqsigRmSet& set) {
    for (uint64_t seed = 0; seed < 4; ++seed) {
      const Code code = set.code(seed);
      CHECK(code.sigma1.from.size() == set.either(386U, 562U));
      CHECK(code.sigma1.from != code.sigma2.from);
      CHECK(ones_in(code.inner.checks[0]) % 2 == 1);
      CHECK(weight(code.extra_rows[0]) % 2 == 1);
      CHECK(weight(code.extra_rows[2]) % 4 == 2);

      const Word dual = in_public_order(code, code.extra_rows[2]);
      size_t odd_products = 0;
      for (Word& row : rows_of(generator_matrix(code))) {
        for (size_t i = 0; i < row.size(); ++i) row[i] &= dual[i];
        odd_products += weight(row) % 2;
      }
      CHECK(odd_products == 0);
    }
  });
}

TEST_CASE("pqsigRM's random words span exactly their codes", "[pqsigrm]") {
  for_each_pqsigrm_set([](const PqsigRmSet& set) {
    const Code code = set.code(2);
    const size_t n = set.params.n();
    const size_t k = set.params.k();
    AesSampler sampler(SeededRandom(7).bytes(32));
    Rows rows;
    while (rows.size() < k + 20) rows.push_back(code.random_decodable_word(sampler));
    CHECK(rank_of(rows, n) == k - 3);
    for (size_t i = 0; i < 20; ++i) rows.push_back(code.random_word(sampler));
    CHECK(rank_of(rows, n) == k);

    Rows with_generator = rows_of(generator_matrix(code));
    for (size_t i = rows.size() - 40; i < rows.size(); ++i)
      with_generator.push_back(in_public_order(code, rows[i]));
    CHECK(rank_of(with_generator, n) == k);
  });
}

TEST_CASE("pqsigRM's decoder finds light words in the right coset", "[pqsigrm]") {
  for_each_pqsigrm_set([](const PqsigRmSet& set) {
    const Code code = set.code(3);
    Decoder decoder(code);
    SeededRandom random(4);
    Rows rows = decodable_rows(code);
    size_t total_weight = 0;
    size_t within_bound = 0;
    for (size_t i = 0; i < 1000; ++i) {
      Word word = uniform_word(random, set.params.n());
      const Word error = decoder.find_error(word);
      total_weight += weight(error);
      within_bound += weight(error) <= set.params.max_weight ? 1 : 0;
      add_to(word, error);
      if (i < 50) rows.push_back(in_public_order(code, word));
    }
    CHECK(total_weight >= set.either(488'000U, 1350'000U));
    CHECK(total_weight <= set.either(503'000U, 1370'000U));
    CHECK(within_bound > set.either(350U, 520U));
    CHECK(rank_of(rows, set.params.n()) == set.params.k() - 3);
  });
}

TEST_CASE("pqsigRM's inner decoder finds the closest codeword", "[pqsigrm]") {
  SeededRandom random(5);
  for (size_t round = 0; round < 200; ++round) {
    const InnerCode inner{{random.next(), random.next()}};
    std::array<float, 64> soft{};
    uint64_t hard = 0;
    for (size_t i = 0; i < 64; ++i) {
      soft[i] = static_cast<float>(random.below(401)) - 200;
      hard |= static_cast<uint64_t>(soft[i] < 0) << i;
    }
    const auto cost = [&](uint64_t word) {
      float total = inner.syndrome(word) == 0 ? 0 : 1e9F;
      for_each_one(word ^ hard, [&](size_t i) { total += std::abs(soft[i]); });
      return total;
    };
    float best = cost(hard);
    for (size_t i = 0; i < 64; ++i) {
      for (size_t j = 0; j <= i; ++j)
        best = std::min(best, cost(hard ^ (uint64_t{1} << i | uint64_t{1} << j)));
    }
    CHECK(cost(decode_inner(inner, soft.data())) == best);
  }
}

}  // namespace pqsig::test
