#include "format/text.h"

#include <algorithm>
#include <array>

#include "base/strings.h"

namespace pqsig {
namespace {

constexpr uint32_t kReplacement = 0xfffd;
constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";

bool is_surrogate(uint32_t code) { return code >= 0xd800 && code <= 0xdfff; }
bool is_control(uint32_t code) { return code < 0x20 || (code >= 0x7f && code <= 0x9f); }

// Direction marks and overrides, line separators, and characters without width. The joiners U+200C and
// U+200D stay, because some scripts and emoji need them.
bool is_deceptive(uint32_t code) {
  return code == 0x61c || code == 0x200b || code == 0x200e || code == 0x200f ||
         (code >= 0x2028 && code <= 0x202e) || (code >= 0x2060 && code <= 0x206f) || code == 0xfeff;
}

void append_utf8(SecretBytes& text, uint32_t code) {
  const unsigned tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<uint8_t, 4> kLead{0x00, 0xc0, 0xe0, 0xf0};
  text.push_back(static_cast<uint8_t>(kLead[tail] | code >> (6 * tail)));
  for (unsigned i = tail; i-- > 0;) text.push_back(static_cast<uint8_t>(0x80 | (code >> (6 * i) & 0x3f)));
}

void convert_utf16(ByteView bytes, bool big_endian, SecretBytes& text) {
  const auto unit = [&](size_t at) -> uint32_t {
    return big_endian ? bytes[at] << 8 | bytes[at + 1] : bytes[at + 1] << 8 | bytes[at];
  };
  text.reserve(bytes.size() / 2 * 3 + 3);
  for (size_t at = 0; at + 2 <= bytes.size(); at += 2) {
    uint32_t code = unit(at);
    if (code >> 10 == 0xd800 >> 10 && at + 4 <= bytes.size() && unit(at + 2) >> 10 == 0xdc00 >> 10) {
      at += 2;
      code = 0x10000 + ((code & 0x3ff) << 10 | (unit(at) & 0x3ff));
    }
    append_utf8(text, is_surrogate(code) ? kReplacement : code);
  }
  if (bytes.size() % 2 != 0) append_utf8(text, kReplacement);
}

struct Character {
  uint32_t code;
  size_t length;  // 0 if the bytes are not UTF-8.
};

Character first_character(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const size_t length = lead >= 0xf8 ? 0 : lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc0 ? 2 : 0;
  if (length == 0 || length > text.size()) return {};
  uint32_t code = lead & (0x7fU >> length);
  for (size_t i = 1; i < length; ++i) {
    if ((text[i] & 0xc0) != 0x80) return {};
    code = code << 6 | (text[i] & 0x3f);
  }
  constexpr std::array<uint32_t, 5> kSmallest{0, 0, 0x80, 0x800, 0x10000};
  if (code < kSmallest[length] || code > 0x10ffff || is_surrogate(code)) return {};
  return {code, length};
}

std::string escape(std::string_view text, bool (*is_unsafe)(uint32_t)) {
  std::string escaped;
  while (!text.empty()) {
    const auto [code, length] = first_character(text);
    if (length != 0 && !is_unsafe(code)) {
      escaped += text.substr(0, length);
    } else if (length <= 1) {
      escaped += "\\x" + to_hex(as_bytes(text.substr(0, 1)));
    } else {
      escaped += "\\u" + to_hex(std::array{static_cast<uint8_t>(code >> 8), static_cast<uint8_t>(code)});
    }
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return escaped;
}

}  // namespace

std::string_view decode_text(ByteView file, SecretBytes& storage) {
  const std::string_view text = as_text(file);
  if (starts_with(text, kUtf8Mark)) return text.substr(kUtf8Mark.size());
  const bool big_endian = starts_with(text, "\xfe\xff");
  if (!big_endian && !starts_with(text, "\xff\xfe")) return text;
  convert_utf16(file.subspan(2), big_endian, storage);
  return as_text(storage);
}

size_t line_end_length(std::string_view text) {
  if (text.empty()) return 0;
  if (text[0] == '\n' || text[0] == '\r') return 1;
  return text[0] == '\\' && text.size() > 1 && (text[1] == 'n' || text[1] == 'r') ? 2 : 0;
}

size_t blank_length(std::string_view text) {
  if (text.empty()) return 0;
  if (text[0] == ' ' || text[0] == '\t') return 1;
  return text[0] == '\xc2' && text.size() > 1 && text[1] == '\xa0' ? 2 : 0;
}

ByteView trimmed_passphrase(ByteView given) {
  std::string_view text = as_text(given);
  if (starts_with(text, kUtf8Mark)) text.remove_prefix(kUtf8Mark.size());
  return as_bytes(text.substr(0, text.find_last_not_of("\r\n") + 1));
}

bool is_plain_text(std::string_view text) { return escape(text, is_control) == text; }

bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(),
                     [](char letter) { return static_cast<uint8_t>(letter) < 0x80; });
}

std::string bytes_if_accented(std::string_view text, std::string_view other) {
  if (is_ascii(text) || is_ascii(other)) return "";
  const auto spelt = [](std::string_view any) {
    std::string bytes;
    for (size_t at = 0; at < any.size(); ++at) {
      const std::string_view byte = any.substr(at, 1);
      bytes += is_ascii(byte) ? std::string(byte) : "\\x" + to_hex(as_bytes(byte));
    }
    return in_quotes(bytes);
  };
  return " (in bytes " + spelt(text) + " and " + spelt(other) + "; accents can be encoded in two ways)";
}

std::string escape_for_terminal(std::string_view text) {
  return escape(text, [](uint32_t code) { return is_control(code) || is_deceptive(code); });
}

std::string escape_invalid_utf8(std::string_view text) {
  return escape(text, [](uint32_t /*code*/) { return false; });
}

}  // namespace pqsig
