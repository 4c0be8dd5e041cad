#include <atomic>
#include <fstream>
#include <sstream>

#include "base/buffer.h"
#include "base/parallel.h"
#include "files/lane_memory.h"
#include "files/reading.h"
#include "math/digest.h"
#include "support/catch.h"
#include "support/envelopes.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

constexpr size_t kMiB = 1 << 20;

template <class Function>
std::string tree_digest(const std::string& content, Function hash) {
  std::string top = "\1";
  for (size_t at = 0; at < content.size(); at += kMiB) {
    top += as_text(hash(as_bytes(std::string(1, '\0') + content.substr(at, kMiB))));
  }
  return to_hex(hash(as_bytes(top)));
}

struct Counter : Progress {
  void expect(uint64_t /*more_bytes*/) override {}
  void advance(uint64_t bytes) override { done += bytes; }
  std::atomic<uint64_t> done{0};
};

class FailingBuffer : public std::stringbuf {
 public:
  using std::stringbuf::stringbuf;

 protected:
  int_type underflow() override { throw std::runtime_error("device error"); }
};

}  // namespace

TEST_CASE("one pass gives every hash at any size and thread count", "[signing][threads]") {
  HashSet all;
  for (const Hash hash : HashSet::kAll) all.add(hash);
  const std::string data(as_text(SeededRandom(1).bytes(9 * kMiB + 5)));
  for (const size_t size :
       {size_t{0}, size_t{1}, size_t{32'768}, kMiB - 1, kMiB, kMiB + 1, 2 * kMiB, data.size()}) {
    const std::string content = data.substr(0, size);
    for (const unsigned threads : {1, 2, 5}) {
      CAPTURE(size, threads);
      std::istringstream input(content);
      Counter progress;
      const Bytes digests = hash_stream(input, {all, threads, &progress});
      CHECK(to_hex(all.pick(digests, Hash::kSha256)) == sha256_hex(as_bytes(content)));
      CHECK(same_bytes(all.pick(digests, Hash::kSha512), sha512(as_bytes(content))));
      CHECK(to_hex(all.pick(digests, Hash::kSha256Tree)) == tree_digest(content, sha256));
      CHECK(to_hex(all.pick(digests, Hash::kSha512Tree)) == tree_digest(content, sha512));
      // Pieces that straddle the leaves.
      Hasher hasher(all);
      for (size_t at = 0; at < size; at += 700'001) hasher.update(as_bytes(content.substr(at, 700'001)));
      CHECK(hasher.finish() == digests);
      CHECK(progress.done == size);
    }
  }
}

TEST_CASE("a tree hash is the same however its leaves fill the lanes", "[signing]") {
  const std::string data(as_text(SeededRandom(2).bytes(18 * kMiB)));
  // The first leaf is hashed alone. Then come half, most and all of four and of eight lanes, and a rest.
  for (const size_t size :
       {3 * kMiB, 4 * kMiB, 5 * kMiB - 1, 5 * kMiB, 6 * kMiB + 1, 9 * kMiB, data.size()}) {
    const std::string content = data.substr(0, size);
    for (const Hash hash : {Hash::kSha256Tree, Hash::kSha512Tree}) {
      HashSet one;
      one.add(hash);
      const std::string expected =
          hash == Hash::kSha256Tree ? tree_digest(content, sha256) : tree_digest(content, sha512);
      for_each_backend([&] {
        CAPTURE(size, to_string(hash));
        std::istringstream input(content);
        CHECK(to_hex(hash_stream(input, {one, /*threads=*/2, nullptr})) == expected);
      });
    }
  }
}

TEST_CASE("the lanes' memory is lent to one reader at a time", "[signing]") {
  {
    const LaneMemory first(/*leaves=*/4, /*wanted=*/1);
    const LaneMemory second(/*leaves=*/8, /*wanted=*/2);
    const LaneMemory third(/*leaves=*/4, /*wanted=*/2);
    REQUIRE(first.runs().size() == 1);
    REQUIRE(second.runs().size() == 1);
    REQUIRE(third.runs().size() == 1);
    CHECK(third.runs()[0].data() - first.runs()[0].data() == 4 * kMiB);
    CHECK(second.runs()[0].data() - first.runs()[0].data() == 8 * kMiB);
    CHECK(LaneMemory(/*leaves=*/4, /*wanted=*/1).runs().empty());
  }
  CHECK(LaneMemory(/*leaves=*/8, /*wanted=*/3).runs().size() == 2);
}

TEST_CASE("reads that compete for the lanes' memory give the same digest", "[signing][threads]") {
  constexpr unsigned kReads = 8;
  const std::string content(as_text(SeededRandom(3).bytes(10 * kMiB)));
  HashSet one;
  one.add(Hash::kSha512Tree);
  std::vector<Bytes> digests(kReads);
  parallel_for(kReads, kReads, [&](size_t index) {
    std::istringstream input(content);
    digests[index] = hash_stream(input, {one, /*threads=*/2, nullptr});
  });
  const std::string expected = tree_digest(content, sha512);
  for (const Bytes& digest : digests) CHECK(to_hex(digest) == expected);
}

TEST_CASE("a stream that fails is never taken for a shorter one", "[signing][threads]") {
  const SecretKey key = new_key();
  SignOptions options;
  options.threads = 2;
  options.any_name = true;
  std::ifstream absent(source_path("no such file"));
  CHECK(error_of([&] { sign_stream(key, absent, options); }).code() == Errc::kUnreadable);
  CHECK(verify_stream(trusting({key}), absent, as_bytes(sign_text(key, ""))).reason == Reason::kUnreadable);

  FailingBuffer buffer(std::string(3 * kMiB, 'x'));
  std::istream failing(&buffer);
  CHECK(error_of([&] { sign_stream(key, failing, options); }).code() == Errc::kUnreadable);

  std::istringstream throwing("abc");
  throwing.exceptions(std::ios::failbit | std::ios::badbit);
  CHECK(verdict(trusting({key}), "abc", sign_stream(key, throwing, options)) == "ok");
}

}  // namespace pqsig::test
