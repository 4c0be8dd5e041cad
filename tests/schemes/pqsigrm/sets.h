#pragma once

#include "schemes/pqsigrm/keys.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {

struct PqsigRmSet {
  // Picks the figure for this set.
  template <class T>
  T either(T for_612, T for_613) const {
    return params.m == 12 ? for_612 : for_613;
  }

  KeyPair keys(uint64_t seed) const {
    return detail::pqsigrm::keys_from_seed(scheme, params, SeededRandom(seed).bytes(32)).value();
  }
  detail::pqsigrm::Code code(uint64_t seed) const {
    return detail::pqsigrm::expand_seed(scheme, params, SeededRandom(seed).bytes(32));
  }

  const Scheme& scheme;
  detail::pqsigrm::Params params;
};

inline void for_each_pqsigrm_set(const std::function<void(const PqsigRmSet&)>& body) {
  for (const PqsigRmSet& set : {PqsigRmSet{kScheme<PqsigRm612>, PqsigRm612::kParams},
                                PqsigRmSet{kScheme<PqsigRm613>, PqsigRm613::kParams}}) {
    CAPTURE(set.params.m);
    body(set);
  }
}

}  // namespace pqsig::test
