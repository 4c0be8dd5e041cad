// The figures of a result by their names in JSON and CSV, and sorting by one of them.
#pragma once

#include <string>
#include <vector>

#include "bench/measure.h"

namespace pqsig::app {

struct Field {
  std::string name;
  Figure value;
};
using Fields = std::vector<Field>;

// Scripts read CSV by position, so its columns are these four lists in this order, and a new one goes last.
// Without a paper, the two lists of published figures are left out.
Fields leading_fields(const Measurement& result);
Fields leading_fields(const PublishedRow& row);
Fields trailing_fields(const Measurement& result);
Fields trailing_fields(const PublishedRow& row);

// Empty for a broken scheme.
Figure security_bits(const Scheme& scheme);

// Best first: the smallest and fastest, the most secure, and last those that lack the figure.
class ResultOrder {
 public:
  // Takes `scheme`, `status` or a field's name, with or without its unit. Throws Errc::kUsage.
  explicit ResultOrder(const std::string& field);

  void sort(std::vector<Measurement>& results) const;

  // The usual choices, with spaces between.
  static constexpr const char* kUsualFields =
      "scheme status security public-key secret-key signature keygen sign verify identify";

 private:
  Figure rank(const Measurement& result) const;

  std::string field_;
};

}  // namespace pqsig::app
