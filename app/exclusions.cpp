#include "exclusions.h"

#include <algorithm>

#include "console.h"
#include "words.h"

namespace pqsig::app {
namespace {

std::string likely_cause(const std::string& pattern, const std::vector<std::string>& directories) {
  const auto instead = [](const std::string& better) {
    return better.empty() ? "" : "; write " + in_quotes(better);
  };
  if (ends_with(pattern, "/"))
    return "no path ends with a slash" + instead(pattern.substr(0, pattern.find_last_not_of('/') + 1));
  const std::string relative = "paths are relative to the directory";
  for (const std::string& directory : directories) {
    const std::string prefix = directory.substr(0, directory.find_last_not_of('/') + 1) + "/";
    for (const std::string& start :
         {prefix, "./" + prefix, prefix.substr(starts_with(prefix, "./") ? 2 : 0)}) {
      if (!start.empty() && starts_with(pattern, start))
        return relative + instead(pattern.substr(start.size()));
    }
  }
  if (starts_with(pattern, "./")) return relative + ", without ./" + instead(pattern.substr(2));
  if (starts_with(pattern, "/")) return relative + ", without a leading slash";
  return relative + ", and a pattern must match all of one";
}

}  // namespace

void IdlePatterns::add(const std::string& directory, const std::vector<std::string>& unused) {
  if (directories_.empty()) patterns_ = unused;
  directories_.push_back(directory);
  const auto was_used = [&](const std::string& pattern) {
    return std::find(unused.begin(), unused.end(), pattern) == unused.end();
  };
  patterns_.erase(std::remove_if(patterns_.begin(), patterns_.end(), was_used), patterns_.end());
}

void IdlePatterns::warn() const {
  for (const std::string& pattern : patterns_) {
    console::warning("--exclude " + in_quotes(pattern) +
                     " matched nothing: " + likely_cause(pattern, directories_));
  }
}

}  // namespace pqsig::app
