// The half of verification that compares content with what a trusted key signed.
#pragma once

#include <optional>

#include "content/content.h"
#include "verdict/demands.h"

namespace pqsig {

struct Comparison {
  Reason reason = Reason::kModified;
  // For a file against a directory's signature: the path that it must have there if that is known, and the
  // statement's entry that was compared.
  std::optional<std::string> exact_path = {};
  const Entry* entry = nullptr;
  Differences differences = {};
  size_t excluded = 0;
  size_t checked = 0;
  bool name_checked = false;
  std::string expected_name = {};  // The last that was compared.
};

// The content has been read with the statement's hash.
Comparison compare(const Statement& statement, const Content& content, const Demands& demands);

}  // namespace pqsig
