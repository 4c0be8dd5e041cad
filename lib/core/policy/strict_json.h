// JSON with one meaning and a bounded cost.
#pragma once

#include <string_view>

namespace pqsig {

// Refuses a repeated field, which readers would settle differently, and whatever passes a policy's limits.
// It builds nothing, so it comes before the parser that does.
void require_strict_json(std::string_view text);

}  // namespace pqsig
