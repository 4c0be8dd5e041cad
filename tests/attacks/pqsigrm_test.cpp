// Finds the paired columns of pqsigRM's secret code in its signatures, as Debris-Alazard, Loisel and Vasseur
// did. This shows a leak. It forges nothing.
//
// The code's words have the form (u | u + v), which a secret permutation of the positions should hide. The
// signer decodes v from the sum of the two halves, and then u. Wherever the error in v is zero, the two
// halves get the same error. So positions i and i + n/2 are set together two to three times as often as
// unrelated ones. Each half has the same form, so positions n/4 apart correlate too, but nearly always
// less. A position's partner is therefore the one that it is most often set with.
#include <algorithm>
#include <functional>
#include <iostream>
#include <numeric>

#include "math/bit_string.h"
#include "schemes/pqsigrm/hashes.h"
#include "schemes/pqsigrm/rice.h"
#include "schemes/pqsigrm/sets.h"

namespace pqsig::test {
namespace {

using namespace detail::pqsigrm;

struct SignedMessage {
  Bytes message;
  Bytes signature;
};

// For one position, a bit for each signature: whether its error vector has a one there.
using History = std::vector<uint64_t>;

// A signature holds x, and its error vector is (x | syndrome + xP), where P is the public key.
std::vector<History> histories_of(const PqsigRmSet& set, ByteView public_key,
                                  const std::vector<SignedMessage>& seen) {
  const size_t k = set.params.k();
  const size_t redundancy = set.params.n() - k;
  std::vector<Word> p(k);
  for (size_t bit = 0; bit < k * redundancy; ++bit) {
    add_bit(p[bit / redundancy], bit % redundancy, peek_bits(public_key, bit) & 1);
  }
  std::vector<History> histories(set.params.n(), History(ceil_div(seen.size(), 64)));
  for (size_t i = 0; i < seen.size(); ++i) {
    const ByteView signature = seen[i].signature;
    Word rest = syndrome_of(set.scheme, set.params, seen[i].message, signature.first(kSaltBytes));
    const std::vector<uint16_t> x = rice_decode(signature.subspan(kSaltBytes), k).value();
    for (const size_t position : x) {
      add_bit(histories[position], i, 1);
      for (size_t limb = 0; 64 * limb < redundancy; ++limb) rest[limb] ^= p[position][limb];
    }
    for_each_one(rest, [&](size_t position) { add_bit(histories[k + position], i, 1); });
  }
  return histories;
}

// In the first 64 * limbs signatures.
size_t times_set_together(const History& left, const History& right, size_t limbs) {
  size_t count = 0;
  for (size_t i = 0; i < limbs; ++i) count += ones_in(left[i] & right[i]);
  return count;
}

// Counting every pair in every signature is slow, so the first 1,024 signatures choose a short list.
size_t find_partner(const std::vector<History>& histories, size_t position,
                    const std::vector<size_t>& candidates) {
  constexpr size_t kFirstLimbs = 16;
  constexpr size_t kShortList = 64;
  const History& own = histories[position];
  std::vector<std::pair<size_t, size_t>> scores;  // A count, and whose it is.
  for (const size_t other : candidates) {
    if (other != position) scores.emplace_back(times_set_together(own, histories[other], kFirstLimbs), other);
  }
  const size_t kept = std::min(kShortList, scores.size());
  std::partial_sort(scores.begin(), scores.begin() + kept, scores.end(), std::greater<>());
  scores.resize(kept);
  for (auto& [count, other] : scores) count = times_set_together(own, histories[other], own.size());
  return std::max_element(scores.begin(), scores.end())->second;
}

// Two positions that choose each other are a pair. The few that are left choose again among themselves.
std::vector<size_t> find_partners(const std::vector<History>& histories) {
  constexpr size_t kPasses = 2;
  std::vector<size_t> partners(histories.size());
  std::vector<size_t> unpaired(histories.size());
  std::iota(unpaired.begin(), unpaired.end(), 0);
  for (size_t pass = 0; pass < kPasses; ++pass) {
    for (const size_t position : unpaired) partners[position] = find_partner(histories, position, unpaired);
    const auto is_paired = [&](size_t position) { return partners[partners[position]] == position; };
    unpaired.erase(std::remove_if(unpaired.begin(), unpaired.end(), is_paired), unpaired.end());
  }
  return partners;
}

}  // namespace

TEST_CASE("pqsigRM's signatures leak its paired columns", "[pqsigrm]") {
  constexpr size_t kSignatures = 20'000;
  for_each_pqsigrm_set([&](const PqsigRmSet& set) {
    const KeyPair keys = set.keys(1);
    const auto signer = set.scheme.load_signer(keys.secret_key);
    SeededRandom random(2);
    std::vector<SignedMessage> seen(kSignatures);
    for (auto& [message, signature] : seen) {
      message = random.bytes(16);
      signature = signer->sign_with_random(message, random.bytes(set.scheme.random_bytes));
    }

    const size_t n = set.params.n();
    const std::vector<size_t> partners = find_partners(histories_of(set, keys.public_key, seen));

    // The secret permutation serves only to mark the answers.
    const Positions order = load_code(set.scheme, set.params, keys.secret_key).order;
    size_t pairs = 0;
    for (size_t i = 0; i < n; ++i) {
      if (order[i] + n / 2 == order[partners[i]] && partners[partners[i]] == i) ++pairs;
    }
    CHECK(pairs == n / 2);
    std::cout << set.scheme.name << ": " << pairs << " of " << n / 2 << " pairs of columns found from "
              << kSignatures << " signatures; a leak, not a forgery\n";
  });
}

}  // namespace pqsig::test
