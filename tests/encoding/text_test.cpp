#include "encoding/text.h"

#include "base/utf8.h"
#include "keys/revocation.h"
#include "pqsig/time.h"
#include "support/catch.h"
#include "support/envelopes.h"
#include "support/support.h"

namespace pqsig::test {

TEST_CASE("printing escapes control and bidirectional and invalid characters", "[format]") {
  CHECK(escape_for_terminal("h\u00e9llo \U0001F600") == "h\u00e9llo \U0001F600");
  CHECK(escape_for_terminal("a\x1b[0m\r\n\x7f") == "a\\x1b[0m\\x0d\\x0a\\x7f");
  CHECK(escape_for_terminal(as_text(hex("c29b e280ae e281a6 d89c"))) == "\\u009b\\u202e\\u2066\\u061c");
  CHECK(escape_for_terminal("\xff\xc0\x80\xed\xa0\x80\xe2\x80") ==
        "\\xff\\xc0\\x80\\xed\\xa0\\x80\\xe2\\x80");
  CHECK(escape_invalid_utf8("\n\xff") == "\n\\xff");
}

TEST_CASE("times are read as dates or RFC 3339 or spans", "[format]") {
  CHECK(parse_time("2027-06-30") == 1'814'399'999);
  CHECK(format_time(1'814'399'999) == "2027-06-30T23:59:59Z");
  CHECK(parse_time("2027-07-01T01:59:59.75+02:00") == 1'814'399'999);
  CHECK(parse_time("2027-06-30t20:29:59-03:30") == 1'814'399'999);
  CHECK(parse_time("2028-02-29T00:00:00Z") == 1'835'395'200);
  CHECK(format_time(UINT64_MAX) == "9999-12-31T23:59:59Z");
  CHECK(parse_expiry("90d", 5) == 5 + 90 * 86'400);
  CHECK(parse_expiry("12h", 5) == 5 + 12 * 3600);
  for (const char* bad :
       {"", "90", "d", "-1d", "1.5d", "3w", "213503982334602d", "2027-02-29", "2027-13-01", "2027-00-10",
        "2027-06-00", "2027-6-30", "1969-12-31", "2027-06-30T12:00:00", "2027-06-30T24:00:00Z",
        "2027-06-30T12:00:00.Z", "2027-06-30T12:00:00Zx", "2027-06-30x"}) {
    CAPTURE(bad);
    CHECK(error_of([&] { parse_expiry(bad, 5); }).code() == Errc::kUsage);
  }
}

TEST_CASE("UTF-16 is converted whatever its script, and only after its mark", "[format]") {
  const auto text_of = [](const std::string& file) {
    SecretBytes storage;
    return std::string(pqsig::read_text(as_bytes(file), storage, Errc::kMalformedList));
  };
  // The two bytes of each of these are printable in ASCII.
  std::string little = "\xff\xfe";
  std::string big = "\xfe\xff";
  std::string name;
  for (int i = 0; i < 25; ++i) {
    little += "B0";
    big += "0B";
    name += "\u3042";
  }
  CHECK(text_of(little) == name);
  CHECK(text_of(big) == name);
  CHECK(text_of("\xff\xfe\x3d\xd8\x01\xde") == "\U0001F601");
  for (const std::string& file : {little + "x", little + "plain\n", little + "\x3d\xd8",
                                  as_utf16("a\n", false).substr(2), "a\n" + as_utf16("b\n", false)}) {
    CAPTURE(file);
    CHECK(contains(error_of([&] { text_of(file); }).what(), "mixes UTF-16"));
  }
}

TEST_CASE("a revocation list never drops a fingerprint silently", "[format]") {
  const std::string lower(64, 'a');
  const std::string list =
      "# old keys, see C:\\notes\n\n  " + lower + "\t# lost\n" + std::string(64, 'B') + "\n";
  for (const std::string& text :
       {list, "\xef\xbb\xbf" + list, as_utf16(list, true), replaced(list, "\n", "\r\n"),
        replaced(list, "\n", "\r"), replaced(list, "\n", "\\n")}) {
    const std::vector<Fingerprint> revoked = parse_revocation_list(as_bytes(text));
    REQUIRE(revoked.size() == 2);
    CHECK(to_hex(revoked[0]) == lower);
    CHECK(to_hex(revoked[1]) == std::string(64, 'b'));
  }
  for (const std::string& line :
       {lower.substr(1), lower + "a", lower + " x", "0x" + lower, std::string("<html>")}) {
    const Error error = error_of([&] { parse_revocation_list(as_bytes("# c\r\n" + line)); });
    CHECK(error.code() == Errc::kMalformedList);
    CHECK(contains(error.what(), "line 2"));
  }
  CHECK_THROWS_AS(parse_revocation_list(as_bytes("# flattened\\n" + lower + " laptop")), Error);
}

}  // namespace pqsig::test
