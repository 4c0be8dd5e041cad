// The figures that the papers publish, to show beside measured ones.
#pragma once

#include <string>
#include <vector>

namespace pqsig::app {

// 0 stands for a figure that the paper does not give.
struct PublishedRow {
  std::string scheme;
  std::string source;
  size_t message_bytes;
  double public_key_bytes;
  double secret_key_bytes;
  double signature_bytes;
  double keygen_us;
  double sign_us;
  double verify_us;
  double identify_us;
};

struct Paper {
  std::string title;
  std::string cpu;
  std::vector<std::string> deviations;
  std::vector<PublishedRow> rows;

  bool measures(std::string_view scheme) const;
};

// Throws Errc::kUsage unless the name is roy, alaoui, circulant, pqsigrm or emle.
Paper paper_named(const std::string& name);

}  // namespace pqsig::app
