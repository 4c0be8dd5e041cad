#include "pqsig/checksums.h"

#include "support/catch.h"
#include "support/envelopes.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

// Each % stands for a SHA-256 checksum.
std::string filled(const std::string& text) { return replaced(text, "%", std::string(64, 'a')); }
std::string normal(const std::string& text) { return ChecksumList::parse(as_bytes(text)).encode(); }

std::vector<std::string> paths_in(const std::string& text, const std::string& own_path = "") {
  std::vector<std::string> paths;
  for (const Checksum& file : ChecksumList::parse(as_bytes(filled(text)), own_path).files)
    paths.push_back(file.path);
  return paths;
}

void check_refused(const std::string& text, const std::string& start, const std::string& own_path = "") {
  const Error error = error_of([&] { paths_in(text, own_path); });
  CAPTURE(text, error.what());
  CHECK(error.code() == Errc::kMalformedList);
  CHECK(starts_with(error.what(), start));
}

using Paths = std::vector<std::string>;

}  // namespace

TEST_CASE("a list of checksums reads the same in every form", "[checksums]") {
  const std::string expected = filled("%  a (1)\n%  b/c\n");
  for (const char* text :
       {"%  b/c\n%  a (1)", "% *./a (1)\r\n% *.//b/./c\r\n\r\n", "%  a (1)\r\n%  b/c\r",
        "\xef\xbb\xbf%  a (1)\n \t\n%  b/c\n", "SHA256 (a (1)) = %\r\nSHA256 (b/c) = % \n"}) {
    CAPTURE(text);
    CHECK(normal(filled(text)) == expected);
  }
  CHECK(normal(std::string(64, 'A') + "  x") == filled("%  x\n"));
  CHECK(ChecksumList::parse(as_bytes(filled("SHA512 (x) = %%"))).hash == Hash::kSha512);
  CHECK(paths_in("\\%  a\\nb\\\\c") == Paths{"a\nb\\c"});
  CHECK(paths_in("%  *a\n% **b\nSHA256 (c) = d) = %") == Paths{"*a", "*b", "c) = d"});
  CHECK(normal(filled("%  ./-\n\\%  a\\nb\\\\c\n")) == filled("%  ./-\n\\%  a\\nb\\\\c\n"));
}

TEST_CASE("a list of checksums in UTF-16 keeps its names", "[checksums]") {
  for (const bool big_endian : {false, true}) {
    // as_utf16 takes ASCII, so U+3042, a hiragana, is put in the place of each question mark.
    const std::string list = as_utf16(filled("%  " + std::string(25, '?') + "\r\n%  b\r\n"), big_endian);
    const std::string kana =
        replaced(list, big_endian ? std::string("\0?", 2) : std::string("?\0", 2), big_endian ? "0B" : "B0");
    CHECK(paths_in(kana) == Paths{"b", replaced(std::string(25, '?'), "?", "\xe3\x81\x82")});
    for (const std::string& mixed : {kana + "%  c\n", kana + "%  cc\n", kana + "%  cc", "%  c\n" + kana}) {
      const Error error = error_of([&] { paths_in(mixed); });
      CAPTURE(error.what());
      CHECK(error.code() == Errc::kMalformedList);
      CHECK(contains(error.what() + error.hint(), "UTF-16"));
    }
  }
}

TEST_CASE("a bad line in a list of checksums is named", "[checksums]") {
  using Row = std::pair<std::string, std::string>;
  for (const auto& [line, cause] :
       {Row{"%%  x", "has another hash"}, Row{"%  ./a/b", "'a/b' is repeated"},
        Row{"%  ../x", "'../x' leaves"}, Row{"%  x/../y", "'x/../y' leaves"},
        Row{"%  /etc/x", "'/etc/x' leaves"}, Row{"%  a\n%  a.txt", "'a' makes one name both"},
        Row{"%  a/b/c", "'a/b/c' makes one name both"}, Row{"%  .", "names no file"},
        Row{"%  x/", "names no file"}, Row{"%  x ", "has a blank"}, Row{"%   x", "has a blank"},
        Row{"%  \xc2\xa0x", "has a blank"}, Row{"%  x\xc2\xa0", "has a blank"},
        Row{"%  C:/x", "'C:/x' leaves"}, Row{"SHA256 (-) = %", "is the checksum of standard input"},
        Row{"%  ..\\x", "has a backslash"}, Row{"\\%  x\\t", "has an unknown escape"}}) {
    check_refused("%  a/b\n\n" + line, "line 3: " + cause);
  }
  check_refused("\n\r\n", "lists no file");
  check_refused(std::string("%  a") + '\0' + "%  b", "line 1 holds a zero byte");
  check_refused("%  a\n<<<<<<< HEAD\n%  b\n", "line 2 is one of git's conflict markers");
  CHECK(error_of([] { paths_in("%  " + std::string(4097, 'x')); }).code() == Errc::kLimit);
}

TEST_CASE("a line in neither form of sha256sum is refused with both", "[checksums]") {
  for (const std::string line : {"words",
                                 "abcd  x",
                                 "%a  x",
                                 "% x",
                                 "%\tx",
                                 " %  x",
                                 "# note",
                                 "% Ux",
                                 "% ^x",
                                 "% 1234 main/Packages",
                                 " %  1234 main/Packages",
                                 "SHA3-256 (x) = %",
                                 "SHA512 (x) = %",
                                 "SHA256 (x) = %%",
                                 "SHA2-256(x)= %",
                                 "SHA256 (x) = %%  y",
                                 "-----BEGIN PGP SIGNED MESSAGE-----",
                                 "untrusted comment: verify with x.pub",
                                 "Algorithm       Hash        Path",
                                 "TIMESTAMP = 1700000000",
                                 "SIZE (x) = 12"}) {
    check_refused("%  a\n" + line + "\n", "line 2: is neither 'HEX  NAME' nor 'SHA256 (NAME) = HEX'");
  }
}

TEST_CASE("a digest without a name is sent to --digest", "[checksums]") {
  for (const std::string text : {"%", "%\n", "% \r\n", "%  -\n", "% *-\n"}) {
    CAPTURE(text);
    CHECK(contains(error_of([&] { paths_in(text); }).hint(), filled("--digest sha256:% ")));
  }
  CHECK(contains(error_of([] { paths_in("%%\n"); }).hint(), filled("--digest sha512:%% ")));
}

TEST_CASE("lists that were joined within a line are refused", "[checksums]") {
  for (const std::string text : {"%  x%  y", "%  a% *y", "%  x\\%  y", "%  x%%  y", "%  x % y",
                                 "%  x\r%  y\r", "%  xSHA256 (y) = %", "SHA256 (x) = %SHA256 (y) = %"}) {
    check_refused("%  first\n" + text + "\n", "line 2: its name holds a digest");
  }
  CHECK(paths_in("%  blobs/sha256/%\n%  c %.tar\n") == Paths{filled("blobs/sha256/%"), filled("c %.tar")});
}

TEST_CASE("only LF ends a line of checksums", "[checksums]") {
  CHECK(paths_in("%  a\rb\n%  c\n") == Paths{"a\rb", "c"});
  CHECK(paths_in("%  a\rb\r\n%  c\r\n") == Paths{"a\rb", "c"});
  CHECK(paths_in("\\%  Icon\\r\r\n") == Paths{"Icon\r"});
  CHECK(paths_in("SHA256 (Icon\r) = %\n") == Paths{"Icon\r"});
  CHECK(paths_in("%  Icon\n") == Paths{"Icon"});
  for (const char* text : {"%  a\n%  b\r\n", "%  a\r\n%  b\r\r\n", "%  a\n%  b\r", "%  a\n\\%  b\\\\\r\n",
                           "\r\n%  sub/Icon\r\n"}) {
    check_refused(text, "line 2: ends in a CR");
  }
  check_refused("%  a\r\n%  b\n", "line 1: ends in a CR");
  check_refused("%  a\r", "line 1: ends in a CR");
}

TEST_CASE("a list of checksums cannot name itself", "[checksums]") {
  check_refused("%  a\n%  ./SUMS\n", "line 2: 'SUMS' is the name of the list itself", "SUMS");
  check_refused("%  meta/SUMS\n", "line 1: 'meta/SUMS' is the name of the list itself", "/d/meta/SUMS");
  CHECK(paths_in("%  UMS\n%  old/SUMS\n", "/d/SUMS") == Paths{"UMS", "old/SUMS"});
}

TEST_CASE("a list with too many lines is refused before any is read", "[checksums]") {
  std::string lines;
  for (size_t i = 0; i < 1'000'000; ++i) lines += "x\n";
  CHECK(error_of([&] { normal(lines + "\n"); }).code() == Errc::kMalformedList);
  CHECK(error_of([&] { normal(lines + "x"); }).code() == Errc::kLimit);
}

}  // namespace pqsig::test
