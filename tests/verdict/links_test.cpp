#include <algorithm>
#include <map>
#include <random>

#include "base/buffer.h"
#include "base/paths.h"
#include "content/content.h"
#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

using Paths = std::vector<std::string>;
using Listing = std::map<std::string, std::string>;  // Each path with its target, which is empty for a file.

Paths outside_links(const Listing& listing, const Paths& excluded = {}) {
  Content tree;
  tree.directory = true;
  tree.excluded = excluded;
  for (const auto& [path, target] : listing)
    tree.nodes.push_back(
        {path, copy_of(as_bytes(target)), target.empty() ? EntryType::kFile : EntryType::kLink});
  return tree.outside_links();
}

// One step at a time, with nothing remembered. Names are in lower case, and `gone` is excluded.
bool model_leaves(const Listing& listing, const std::string& link, const std::string& gone) {
  constexpr int kMostLinks = 2000;
  std::vector<std::string_view> ahead = components_of(link);
  std::string position;
  for (int followed = 0; !ahead.empty() && followed < kMostLinks;) {
    const std::string name(ahead.front());
    ahead.erase(ahead.begin());
    if (name == "..") {
      if (position.empty()) return true;
      position.resize(position.rfind('/'));
      continue;
    }
    const std::string path = (position + '/').append(name).substr(1);
    if (path == gone) return true;
    if (const auto entry = listing.find(path); entry != listing.end() && !entry->second.empty()) {
      const std::vector<std::string_view> target = components_of(entry->second);
      ahead.insert(ahead.begin(), target.begin(), target.end());
      ++followed;
    } else {
      position = '/' + path;
    }
  }
  return false;
}

}  // namespace

TEST_CASE("a name that the tree has is not taken for another in its letter case", "[links]") {
  CHECK(outside_links({{"Include/a.h", ""}, {"include", "Include"}, {"w", "include/a.h"}}).empty());
  CHECK(outside_links({{"d/Lib/a", ""}, {"d/lib", "Lib"}, {"w", "d/Lib/../lib/a"}}).empty());
  CHECK(outside_links({{"Readme", ""}, {"readme", "Readme"}}).empty());
  CHECK(outside_links({{"Build/a", ""}, {"w", "Build/a"}}, {"build/"}).empty());

  CHECK(outside_links({{"Build/a", ""}, {"w", "build/a"}}, {"build/"}) == Paths{"w"});
  CHECK(outside_links({{"Include/a.h", ""}, {"include", "Include"}, {"w", "INCLUDE"}}) == Paths{"w"});
  CHECK(outside_links({{"Include.h", ""}, {"include", "Include"}}) == Paths{"include"});
  CHECK(outside_links({{"sub/up", ".."}, {"w", "SUB/up/.."}}) == Paths{"w"});
  CHECK(outside_links({{"Sub/a", ""}, {"w", "Sub/key"}}, {"Sub/Key"}) == Paths{"w"});
}

TEST_CASE("a chain of links is followed to its end however long it is", "[links]") {
  constexpr size_t kLinks = 20'000;
  Listing chain;
  for (size_t i = 0; i < kLinks; ++i) chain["l" + std::to_string(i)] = "l" + std::to_string(i + 1) + "/a";
  CHECK(outside_links(chain).empty());
  chain["l" + std::to_string(kLinks)] = "l0";
  CHECK(outside_links(chain).empty());
  chain["l" + std::to_string(kLinks)] = "..";
  CHECK(outside_links(chain).size() == kLinks + 1);
}

TEST_CASE("links in random trees leave exactly where a plain walk does", "[links]") {
  const Paths names{"a", "a.b", "d", "e", "gone", "none", "..", "..", "."};
  size_t leaving = 0;
  size_t staying = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    Listing listing;
    Paths expected;
    for (const char* path : {"a", "a.b", "d/a", "d/e/a", "d/e/a.b", "e/a"}) {
      std::string& target = listing[path];
      for (size_t parts = random() % 5; parts > 0; --parts) target += names[random() % names.size()] + "/";
    }
    for (const auto& [path, target] : listing) {
      if (target.empty()) continue;
      const bool leaves = model_leaves(listing, path, "d/gone");
      if (leaves) expected.push_back(path);
      ++(leaves ? leaving : staying);
    }
    CAPTURE(seed);
    CHECK(outside_links(listing, {"d/gone/"}) == expected);
  }
  CHECK(std::min(leaving, staying) > 100);
}

}  // namespace pqsig::test
