// What the players of one history share: its dice, its keys, and the record of what has happened.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "model/model.h"
#include "pqsig/time.h"
#include "support/support.h"

namespace pqsig::test::model {

// Fixed, so that a seed gives the same fingerprints on every day.
constexpr uint64_t kPast = 1'577'836'800;    // The start of 2020.
constexpr uint64_t kFuture = 4'102'444'800;  // The start of 2100.

// How often each case was reached, in all histories.
using Tally = std::map<std::string, size_t>;

// Ends the history, unless the property holds.
void require(bool holds, const std::string& property);

class World {
 public:
  World(uint64_t seed, Tally& tally) : random_(seed), tally_(tally) {}

  size_t below(size_t bound) { return random_.below(bound); }
  bool one_in(size_t cases) { return below(cases) == 0; }
  template <class Items>
  typename Items::value_type pick(const Items& items) {
    return *std::next(items.begin(), below(items.size()));
  }
  // std::shuffle differs between standard libraries.
  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

  PublicKey new_key();
  const SecretKey& secret(const Fingerprint& key) const { return secrets_.at(key); }
  Version version_of(const TrustPolicy& policy);
  uint64_t now() const { return now_; }

  // Such as k3 for a key, and v2 for a version.
  const std::string& name(const Fingerprint& fingerprint) const { return names_.at(fingerprint); }
  std::string describe(const Fingerprints& fingerprints) const;
  std::string describe(const Offer& offer) const;
  std::string describe(const Release& release) const;

  void note(const std::string& step) { steps_ += step + "\n"; }
  const std::string& steps() const { return steps_; }
  void reach(const std::string& interesting_case) { ++tally_[interesting_case]; }

 private:
  std::string describe(const TrustPolicy& policy) const;
  std::string describe(const Entry& entry) const;

  SeededRandom random_;
  Tally& tally_;
  uint64_t now_ = current_time();
  std::map<Fingerprint, SecretKey> secrets_;
  std::map<Fingerprint, std::string> names_;
  size_t versions_ = 0;
  std::string steps_;
};

}  // namespace pqsig::test::model
