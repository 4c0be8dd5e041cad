// Memory and processor limits. The sanitizer run leaves these out by name: it could not keep to them.
#include "cli/shell.h"

namespace pqsig::test {
namespace {

// 1 GiB of address space, and two seconds of processor time.
const std::string kCapped = "ulimit -v 1048576 -t 2; pqsig ";

}  // namespace

TEST_CASE("resources for a 1 GiB file stay under 32 MiB", "[cli]") {
  const Shell shell;
  shell.ok("truncate -s 1G big");
  for (const std::string hash : {"sha256", "sha256-tree", "sha512-tree"}) {
    const Outcome outcome =
        shell.ok("pqsig sign -j 16 -k k.key big --hash " + hash + "; pqsig verify -j 16 -p k.pub big");
    CHECK(outcome.peak_kib < 32 * 1024);
  }
}

TEST_CASE("resources for many large files on many threads stay under 32 MiB", "[cli]") {
  const Shell shell;
  shell.ok("mkdir many; for i in $(seq 64); do truncate -s $((6 + i % 7))M many/$i; done");
  CHECK(shell.ok("pqsig sign -j 16 -k k.key --hash sha512-tree many").peak_kib < 32 * 1024);
}

TEST_CASE("resources for passing 2 GiB through stay under 32 MiB", "[cli]") {
  const Shell shell;
  shell.ok("truncate -s 2G big; pqsig sign -k k.key --hash sha256-tree big");
  const Outcome outcome =
      shell.ok("cat big | TMPDIR=. pqsig verify -j 16 -p k.pub -s big.pqsig --name big -o - - | cmp - big");
  CHECK(outcome.peak_kib < 32 * 1024);
}

TEST_CASE("resources stay bounded just past each limit", "[cli]") {
  const Shell shell;
  shell.ok(
      "pqsig sign -k k.key f; cp k.pub key; truncate -s 67108864 key; cp f.pqsig sig; truncate -s 268435456 "
      "sig");
  shell.ok("pqsig verify -p key -s sig f; echo >> key; echo >> sig; pqsig raw keygen -a ed25519 -o r");
  shell.expect(2, kCapped + "verify -p key f", "64 MiB");
  shell.expect(2, kCapped + "sign -k /dev/zero f", "64 MiB");
  shell.expect(2, kCapped + "raw sign -a ed25519 -k r.sk key", "64 MiB");
  shell.expect(1, kCapped + "verify -p k.pub -s sig f", "256 MiB");
  shell.expect(1, kCapped + "verify -p k.pub -s /dev/zero f", "256 MiB");
  shell.expect(2, kCapped + "sign -k k.key --append -o sig f", "256 MiB");
  shell.ok(
      "k=$(<k.pub); for i in {0..10000}; do echo \"$k\"; done > key; for i in {0..64}; do cat f.pqsig; done "
      "> sig");
  shell.expect(2, kCapped + "verify -p key f", "10,000 blocks");
  shell.expect(1, kCapped + "verify -p k.pub -s sig f", "64 blocks");
  shell.expect(2, kCapped + "sign -k k.key f --context " + std::string(256, 'x'), "255 bytes");
  shell.expect(2, kCapped + "sign -k k.key f --comment " + std::string(1025, 'x'), "1,024 bytes");
  shell.expect(2, kCapped + "sign -k k.key f --name " + std::string(4097, 'x'), "4,096 bytes");
}

TEST_CASE("resources for large signature files are shared between threads", "[cli]") {
  const Shell shell;
  shell.ok("for n in 1 2 3 4; do cp f f$n; pqsig sign -k k.key f$n; truncate -s 254M f$n.pqsig; done");
  const Outcome outcome = shell.ok("ulimit -v 1048576; pqsig verify --json -j 4 -p k.pub f1 f2 f3 f4");
  CHECK(outcome.json()["results"].items().size() == 4);
}

TEST_CASE("resources for many threads fit the limit on descriptors", "[cli]") {
  const Shell shell;
  shell.ok(
      "pqsig keygen -a ed25519 -o e; mkdir -p d/deep; touch d/deep/{1..300}; ulimit -n 64;"
      "pqsig sign -q -j 1000 -k e.key d/deep/*; pqsig sign -j 1000 -k e.key d; pqsig verify -q -j 1000 -p "
      "e.pub d d/deep/*");
}

TEST_CASE("resources for reading armor are linear on hostile text", "[cli]") {
  const Shell shell;
  // 16 MiB of each: a quadratic reader would need hours.
  for (const std::string unit :
       {"-", "#", "\\", "-----BEGIN PQSIG ", "#-----BEGIN PQSIG SIGNATURE----", "A", "AAAA ", "="}) {
    std::string text;
    while (text.size() < (16 << 20)) text += unit;
    for (const char* start : {"", "-----BEGIN PQSIG SIGNATURE-----"}) {
      shell.write("sig", start + text);
      shell.expect(1, kCapped + "verify -p k.pub -s sig f", "malformed-signature");
    }
  }
}

}  // namespace pqsig::test
