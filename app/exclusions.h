// Telling the user about an --exclude that did nothing.
#pragma once

#include <string>
#include <vector>

namespace pqsig::app {

class IdlePatterns {
 public:
  // Call for each directory that was read, with the patterns that matched nothing in it.
  void add(const std::string& directory, const std::vector<std::string>& unused);

  // Warns of each pattern that matched nothing in any of them, and says why it may not have.
  void warn() const;

 private:
  std::vector<std::string> directories_;
  std::vector<std::string> patterns_;
};

}  // namespace pqsig::app
