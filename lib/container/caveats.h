// What a directory's signature does not cover, though its reader may think so.
#pragma once

#include <string>
#include <vector>

#include "container/content.h"
#include "pqsig/advice.h"

namespace pqsig {

struct Warning {
  std::string text;
  Advice advice = {};
};

// For a SignResult or a VerifyResult.
template <class Result>
void add_warning(Result& result, Warning warning) {
  result.warnings.push_back(std::move(warning.text));
  result.warning_advice.push_back(std::move(warning.advice));
}

// Names the links that lead out of the tree or into what was excluded, and leftover temporary files.
std::vector<Warning> tree_caveats(const Content& content);

}  // namespace pqsig
