#pragma once

#include "schemes/emle/instance.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {

struct EmleLevel {
  size_t index;
  std::string numeral;
  const Scheme& scheme;
  detail::emle::SharedInstance instance;
};

inline void for_each_emle_level(const std::function<void(const EmleLevel&)>& body) {
  using detail::emle::instantiate;
  for (const EmleLevel& level : {
           EmleLevel{0, "I", kScheme<Emle1>, instantiate(Emle1::kInfo, Emle1::kParams)},
           EmleLevel{1, "III", kScheme<Emle3>, instantiate(Emle3::kInfo, Emle3::kParams)},
           EmleLevel{2, "V", kScheme<Emle5>, instantiate(Emle5::kInfo, Emle5::kParams)},
       }) {
    CAPTURE(level.numeral);
    body(level);
  }
}

}  // namespace pqsig::test
