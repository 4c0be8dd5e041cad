#include "encoding/text.h"

#include <algorithm>
#include <locale>

#include "base/buffer.h"
#include "base/ct.h"
#include "base/strings.h"

namespace pqsig {
namespace {

constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";
constexpr std::string_view kLittleEndianMark = "\xff\xfe";
constexpr std::string_view kBigEndianMark = "\xfe\xff";
constexpr const char* kSaveAsUtf8 = "save all of it as UTF-8; '>>' can append in another encoding";

// Whether it has no zero, no mark and no conflict marker. The file may be a secret key, so this does not
// branch.
bool is_plain(ByteView file) {
  uint8_t top_bits = 0;
  for (const uint8_t byte : file)
    top_bits |= static_cast<uint8_t>((byte - 1) | ((byte ^ '<') - 1) | ((byte ^ '>') - 1));
  return ct::declassified(top_bits >> 7, "it is the same for every base64 digit") == 0;
}

// The file starts with a mark.
SecretVector<char16_t> units_of(ByteView file) {
  const size_t high = starts_with(as_text(file), kBigEndianMark) ? 0 : 1;
  SecretVector<char16_t> units(file.size() / 2);
  for (size_t i = 0; i < units.size(); ++i) units[i] = file[2 * i + high] << 8 | file[2 * i + 1 - high];
  return units;
}

// False unless all of the file is UTF-16. A final LF that is only half of a character ends a plain line.
bool convert_utf16(ByteView file, SecretBytes& text) {
  const SecretVector<char16_t> units = units_of(file);
  if (file.size() % 2 != 0 || (ends_with(as_text(file), "\n") && units.back() != '\n')) return false;
  text.resize(3 * units.size());
  char* const start = reinterpret_cast<char*>(text.data());
  char* end = nullptr;
  const char16_t* unread = nullptr;
  std::mbstate_t state{};
  const auto outcome =
      std::use_facet<std::codecvt<char16_t, char, std::mbstate_t>>(std::locale::classic())
          .out(state, units.data(), units.data() + units.size(), unread, start, start + text.size(), end);
  text.resize(static_cast<size_t>(end - start));
  return outcome == std::codecvt_base::ok && unread == units.data() + units.size();
}

SecretBytes without_marks(std::string_view text) {
  SecretBytes kept;
  kept.reserve(text.size());
  while (!text.empty()) {
    while (starts_with(text, kUtf8Mark)) text.remove_prefix(kUtf8Mark.size());
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    append(kept, as_bytes(line));
    text.remove_prefix(line.size());
  }
  return kept;
}

Error error_at(std::string_view text, size_t position, Errc code, const char* cause, const char* hint) {
  return {code, "line " + std::to_string(line_number(text, position)) + " " + cause, hint};
}

// Either marker is enough, since the other may have been deleted by hand.
void require_no_conflict(std::string_view text, Errc code) {
  for (const std::string_view marker : {"<<<<<<< ", ">>>>>>> "}) {
    for (size_t at = text.find(marker); at != std::string_view::npos; at = text.find(marker, at + 1)) {
      if (at != 0 && text[at - 1] != '\n' && text[at - 1] != '\r') continue;
      throw error_at(text, at, code, "is one of git's conflict markers",
                     contains(text, " SIGNATURE-----")
                         ? "keep every signature: cat both versions into one file, as 'git show :2:./FILE "
                           ":3:./FILE >FILE' does"
                         : "finish the merge, and remove the markers");
    }
  }
}

}  // namespace

bool starts_as_utf16(ByteView file) {
  return starts_with(as_text(file), kLittleEndianMark) || starts_with(as_text(file), kBigEndianMark);
}

std::string_view decode_text(ByteView file, SecretBytes& storage) {
  if (is_plain(file)) return as_text(file);
  const bool is_converted = starts_as_utf16(file) && convert_utf16(file, storage);
  storage = without_marks(as_text(is_converted ? ByteView(storage) : file));
  return as_text(storage);
}

std::string_view read_text(ByteView file, SecretBytes& storage, Errc code) {
  if (is_plain(file)) return as_text(file);
  const std::string_view text = decode_text(file, storage);
  if (starts_as_utf16(as_bytes(text)))
    throw Error(code, "it mixes UTF-16 with another encoding, or was cut short", kSaveAsUtf8);
  if (const size_t zero = text.find('\0'); zero != std::string_view::npos) {
    throw error_at(
        text, zero, code,
        "holds a zero byte, so the file is binary, mixes UTF-16 with UTF-8, or lacks a byte order mark",
        code == Errc::kMalformedList ? "save all of it as lines of UTF-8, without an option such as -z"
                                     : kSaveAsUtf8);
  }
  require_no_conflict(text, code);
  return text;
}

std::string_view read_key_text(ByteView file, SecretBytes& storage, Errc code) {
  const std::string_view text = read_text(file, storage, code);
  if (!starts_as_utf16(file)) return text;
  constexpr uint8_t kFirstLeadPastLatin1 = 0xc4;
  for (size_t at = 0; at < text.size(); ++at) {
    if (static_cast<uint8_t>(text[at]) < kFirstLeadPastLatin1 || starts_with(text.substr(at), kUtf8Mark))
      continue;
    throw error_at(text, at, code,
                   "mixes UTF-16 with another encoding, or has a character that needs UTF-8 here",
                   kSaveAsUtf8);
  }
  return text;
}

size_t line_number(std::string_view text, size_t position) {
  size_t line = 1;
  for (size_t at = 0; at < position; ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && text.substr(at + 1, 1) != "\n")) ++line;
  }
  return line;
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

}  // namespace pqsig
