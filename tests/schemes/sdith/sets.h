#pragma once

#include "schemes/sdith/layout.h"
#include "support/catch.h"
#include "support/json.h"
#include "support/support.h"

namespace pqsig::test {

namespace sdith = detail::sdith;

// Runs `body` on each set, with its part of tests/vectors/sdith.json.
inline void for_each_sdith_set(const std::function<void(const sdith::Parameters&, const Json&)>& body) {
  const Json vectors = Json::read(source_path("tests/vectors/sdith.json"));
  for (const sdith::Parameters& set : {sdith::kFast, sdith::kShort}) {
    const std::string name(set.info.name);
    CAPTURE(name);
    body(set, vectors[name]);
  }
}

}  // namespace pqsig::test
