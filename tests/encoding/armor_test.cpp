#include <openssl/evp.h>

#include "support/catch.h"
#include "support/envelopes.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

const std::string kBegin = "-----BEGIN PQSIG PUBLIC KEY-----\n";
const std::string kEnd = "-----END PQSIG PUBLIC KEY-----\n";

std::string refusal(const std::string& text, BlockType type = BlockType::kPublicKey) {
  return error_of([&] { ArmoredFile(as_bytes(text), type).require(type); }).what();
}

}  // namespace

TEST_CASE("armor is OpenSSL's base64 in lines of 64", "[format][kat]") {
  SeededRandom random(1);
  for (size_t size = 0; size < 200; ++size) {
    const Bytes body = random.bytes(size);
    Bytes digits(2 * size + 5);
    digits.resize(static_cast<size_t>(EVP_EncodeBlock(digits.data(), body.data(), static_cast<int>(size))));
    std::string expected = kBegin;
    for (size_t at = 0; at < digits.size(); at += 64)
      expected.append(as_text(digits).substr(at, 64)).append("\n");
    expected += kEnd;
    CHECK(armored(BlockType::kPublicKey, body) == expected);
    CHECK(first_body(expected) == body);
  }
}

TEST_CASE("armor survives secret stores and YAML and Windows", "[format]") {
  const Bytes body = SeededRandom(2).bytes(151);
  for (const BlockType type : {BlockType::kPublicKey, BlockType::kSecretKey, BlockType::kSignature}) {
    const std::string clean = armored(type, body);
    std::vector<std::string> texts{"\xef\xbb\xbf" + clean,
                                   as_utf16(clean, false),
                                   as_utf16(replaced(clean, "\n", "\r\n"), true),
                                   as_utf16(replaced(clean, "\n", "\xa0"), false),
                                   clean + std::string(3, '\0'),
                                   clean.substr(0, clean.size() - 1),
                                   replaced(clean, "=", " =\n"),
                                   "# note\n\xff\x01 key: \"" + clean + "\" # more",
                                   "# note\\n" + clean,
                                   "# note\r" + clean,
                                   "-----BEGIN PGP SIGNATURE-----\n-----BEGIN PQSIG FUTURE-----\n" + clean};
    for (const char* line_end :
         {"\r\n", "\r", " ", "\t", "\n    ", "\\n", "\\r\\n", "\xc2\xa0", "", "\n\n"}) {
      texts.push_back(replaced(clean, "\n", line_end));
    }
    for (const std::string& text : texts) {
      CAPTURE(text);
      CHECK(first_body(text) == body);
    }
  }
}

TEST_CASE("armor refuses each kind of damage with its cause and line", "[format]") {
  const std::string good = kBegin + "QUJD\n" + kEnd;
  const std::vector<std::pair<std::string, std::string>> cases{
      {kBegin + "QUJD\nQU*D\n" + kEnd, "line 3: a character that is not base64"},
      {replaced(kBegin + "QUJD\nQU\\tJD\n" + kEnd, "\n", "\r\n"), "line 3: a character that is not base64"},
      {kBegin + "Comment: x\n" + kEnd, "line 2: a character that is not base64"},
      {kBegin + "QU\xa0JD" + kEnd, "not base64"},
      {kBegin + "QUI\n" + kEnd, "wrong base64 padding"},
      {kBegin + "QUI==\n" + kEnd, "wrong base64 padding"},
      {kBegin + "QUJD====\n" + kEnd, "wrong base64 padding"},
      {kBegin + "Q===\n" + kEnd, "wrong base64 padding"},
      {kBegin + "QU=I\n" + kEnd, "digits follow"},
      {kBegin + "QUJ=\n" + kEnd, "spare bits"},
      {kBegin + "QY==\n" + kEnd, "spare bits"},
      {kBegin + "QUJD\n", "line 3: the public key has no END line"},
      {kBegin + "QUJD\n-----END PQ", "no END line"},
      {kBegin + "QUJD\n" + good, "no END line"},
      {kBegin + "QUJD\n-----END PQSIG SIGNATURE-----\n", "does not match"},
      {good + "# retired " + replaced(good, "\n", ""), "line 4: a block is commented out"},
      {replaced(good, "\n", "") + " # " + good, "commented out"},
      {as_utf16("#" + good, false), "commented out"},
  };
  for (const auto& item : cases) {
    const std::string message = refusal(item.first);
    CAPTURE(item.first, message);
    CHECK(contains(message, item.second));
  }
}

TEST_CASE("a file of the wrong kind is named for what it is", "[format]") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "empty"},
      {" \r\n", "empty"},
      {kBegin + "QUJD\n" + kEnd, "found a public key"},
      {"-----BEGIN PGP SIGNATURE-----\n", "PGP"},
      {"-----BEGIN PQSIG POLICY HISTORY-----\n", "a policy's history"},
      {"-----BEGIN SSH SIGNATURE-----\n", "ssh"},
      {"untrusted comment: signature from minisign secret key\n", "minisign"},
      {"\n<!DOCTYPE HTML><title>404</title>", "HTML"},
      {"LS0tLS1CRUdJTiBQUVNJRyBTRUNSRVQgS0VZLS0tLS0K", "second time"},
      {"cHFzaWdLAQAAAAdl\n", "BEGIN and END"},
      {std::string("PQSN\x01\0\0\x02", 8), "binary"},
  };
  for (const auto& item : cases) {
    const std::string message = refusal(item.first, BlockType::kSecretKey);
    CAPTURE(item.first, message);
    CHECK(contains(message, item.second));
  }
}

TEST_CASE("armor allows blocks up to the limit and no more", "[format]") {
  for (const BlockType type : {BlockType::kPublicKey, BlockType::kSignature}) {
    const size_t limit = type == BlockType::kSignature ? 64 : 10'000;
    const std::string block = armored(type, Bytes{1});
    std::string text;
    for (size_t i = 0; i < limit; ++i) text += block;
    CHECK(ArmoredFile(as_bytes(text), type).blocks().size() == limit);
    CHECK(
        contains(refusal(text + block, type), type == BlockType::kSignature ? "64 blocks" : "10,000 blocks"));
  }
}

}  // namespace pqsig::test
