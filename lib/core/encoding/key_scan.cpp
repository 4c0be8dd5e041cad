#include "encoding/key_scan.h"

#include <algorithm>

#include "base/strings.h"
#include "encoding/armor.h"
#include "encoding/base64.h"

namespace pqsig {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kPublicBodyStart = "cHFzaWdQ";         // pqsigP
constexpr std::string_view kAnyMarkerEncoded = "LS0tLS1CRUdJTi";  // -----BEGIN

constexpr uint8_t kSequence = 0x30;
constexpr uint8_t kLongForm = 0x80;

// Every sign of a key is ASCII, which is all that is left of UTF-8 and UTF-16 alike without these bytes.
SecretBytes ascii_of(ByteView file) {
  SecretBytes ascii(file.size());
  size_t size = 0;
  for (const uint8_t byte : file) {
    ascii[size] = byte;
    size += static_cast<size_t>(static_cast<int8_t>(byte) > 0);
  }
  ascii.resize(size);
  return ascii;
}

// Each of OpenSSL's private keys opens with a version of 0 or 1, or else with the means of its encryption. A
// PKCS #12 bundle has the version 3.
bool starts_as_secret_der(ByteView file) {
  constexpr size_t kArcEnd = 24;
  if (file.size() < kArcEnd || file[0] != kSequence) return false;
  const auto has_arc_of_pkcs = [&](char number) {
    return contains(as_text(file.first(kArcEnd)), std::string("\x2a\x86\x48\x86\xf7\x0d\x01") + number);
  };
  const size_t header = 2 + (file[1] > kLongForm ? file[1] - kLongForm : 0);
  const std::string_view first = as_text(file).substr(std::min(header, file.size()), 3);
  return first == "\x02\x01\x00"sv || first == "\x02\x01\x01"sv || has_arc_of_pkcs(5) ||
         has_arc_of_pkcs(12) || (first == "\x02\x01\x03"sv && has_arc_of_pkcs(7));
}

}  // namespace

bool is_der(ByteView file) {
  if (file.size() < 4 || file[0] != kSequence) return false;
  if (file[1] == kLongForm + 2) return file.size() == 4 + (size_t{file[2]} << 8 | file[3]);
  if (file[1] == kLongForm + 1) return file.size() == 3 + size_t{file[2]};
  return file.size() == 2 + size_t{file[1]};
}

KeyScan scan_for_keys(ByteView file) {
  // Worked out here, so that a program that looks for keys does not pass for one.
  static const std::string body_digits = to_base64(as_bytes("pqsigK\x01\0\0"sv)) + "A";
  static const std::string marker_digits = to_base64(as_bytes("-----BEGIN PQSIG SECRET KEY"));
  const SecretBytes ascii = ascii_of(file);
  const std::string_view text = as_text(ascii);
  const SecretBytes inner = ascii_of(unwrap_base64(text).value_or(SecretBytes()));
  const std::string_view armor = inner.empty() ? text : as_text(inner);
  const std::string_view first_line = text.substr(0, text.find('\n'));

  KeyScan found{};
  found.public_block = contains(armor, "-BEGIN PQSIG PUBLIC");
  found.secret_block = contains(armor, "PQSIG SECRET KEY");
  found.public_part = contains(text, "PUBLIC KEY-----") || contains(text, kPublicBodyStart) ||
                      contains(text, kAnyMarkerEncoded);
  found.secret_digits = contains(text, body_digits) || contains(text, marker_digits);
  found.secret = found.secret_block || found.secret_digits || starts_as_secret_der(file) ||
                 starts_with(text, "PuTTY-User-Key-File-") || contains(text, "PRIVATE KEY-----") ||
                 contains(text, "PRIVATE KEY BLOCK-----") || contains(text, "AGE-SECRET-KEY-") ||
                 (starts_with(first_line, "untrusted comment:") && contains(first_line, "secret key") &&
                  !contains(first_line, "signature"));
  return found;
}

bool shows_key_starting(ByteView file, ByteView body_start) {
  // Only whole groups of three bytes on the first line give the same digits whatever follows.
  const auto digits_of = [](ByteView bytes) { return to_base64(bytes.first(bytes.size() / 3 * 3)); };
  const std::string digits = digits_of(body_start.first(std::min(body_start.size(), base64::kLineBytes)));
  const SecretBytes ascii = ascii_of(file);
  return contains(as_text(ascii), digits) ||
         contains(as_text(ascii), digits_of(as_bytes("-----BEGIN PQSIG SECRET KEY-----\n" + digits)));
}

}  // namespace pqsig
