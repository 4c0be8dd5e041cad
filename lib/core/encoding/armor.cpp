#include "encoding/armor.h"

#include <algorithm>
#include <array>

#include "base/buffer.h"
#include "base/limits.h"
#include "base/strings.h"
#include "encoding/base64.h"
#include "encoding/foreign.h"
#include "encoding/text.h"

namespace pqsig {
namespace {

constexpr std::string_view kBegin = "-----BEGIN ";
constexpr std::array<std::string_view, 3> kTitles{"PQSIG PUBLIC KEY", "PQSIG SECRET KEY", "PQSIG SIGNATURE"};

std::string_view title_of(BlockType type) { return kTitles.at(static_cast<size_t>(type)); }

std::string marker_of(std::string_view edge, std::string_view title) {
  return std::string("-----").append(edge).append(" ").append(title).append("-----");
}

size_t separator_length(std::string_view text) { return line_end_length(text) + blank_length(text); }

// `gap` runs from the previous block. No # can stand earlier on that block's line, so each byte is looked
// at once.
bool ends_in_comment(std::string_view gap) {
  for (size_t at = gap.size(); at-- > 0;) {
    if (gap[at] == '#') return true;
    if (line_end_length(gap.substr(at)) != 0) break;
  }
  return false;
}

// The character behind one of the escapes that JSON encoders write into base64, and the escape's length.
std::pair<char, size_t> json_escape(std::string_view text) {
  if (!starts_with(text, "\\")) return {};
  if (starts_with(text, "\\/")) return {'/', 2};
  const std::optional<Bytes> code = starts_with(text, "\\u00") ? from_hex(text.substr(4, 2)) : std::nullopt;
  if (!code || code->size() != 1 || !contains("+/=", as_text(*code))) return {};
  return {as_text(*code)[0], 6};
}

struct Base64Run {
  size_t end;
  size_t padding = 0;
  bool digits_follow_padding = false;
};

// Feeds the decoder from `start` up to the first character that cannot stand inside a block.
Base64Run read_base64(std::string_view text, size_t start, base64::Decoder& decoder) {
  Base64Run run{start};
  while (true) {
    size_t digits = decoder.take_digits(text.substr(run.end));
    const auto [escaped, escape_length] = json_escape(text.substr(run.end + digits));
    if (escape_length != 0 && escaped != '=') digits += decoder.take_digits({&escaped, 1}) * escape_length;
    run.digits_follow_padding = digits != 0 && run.padding != 0;
    if (run.digits_follow_padding) return run;
    run.end += digits;
    const std::string_view rest = text.substr(run.end);
    if (escape_length != 0 && escaped != '=') continue;
    if (const size_t length = separator_length(rest)) {
      run.end += length;
    } else if (escaped == '=' || starts_with(rest, "=")) {
      ++run.padding;
      run.end += std::max<size_t>(escape_length, 1);
    } else {
      return run;
    }
  }
}

// Binary data is left for require() to name. Zeros at the end are padding, or the end of a C string.
std::string_view text_of(ByteView file, SecretBytes& storage, BlockType type) {
  if (identify_binary(file)) return as_text(file);
  if (!starts_as_utf16(file)) file = file.first(as_text(file).find_last_not_of('\0') + 1);
  return read_key_text(file, storage, malformed(type, {}).code());
}

bool is_white_space(std::string_view text) {
  while (const size_t length = separator_length(text)) text.remove_prefix(length);
  return text.empty();
}

}  // namespace

std::optional<SecretBytes> decode_base64(std::string_view text) {
  SecretBytes decoded(text.size() / 4 * 3 + 2);
  base64::Decoder decoder(decoded.data());
  const Base64Run run = read_base64(text, 0, decoder);
  if (run.end != text.size() || run.padding != decoder.padding_needed() || run.padding > 2 ||
      !decoder.spare_bits_are_zero()) {
    return std::nullopt;
  }
  decoded.resize(decoder.finish().size());
  return decoded;
}

std::string noun_for(BlockType type) {
  if (type == BlockType::kSignature) return "signature";
  return type == BlockType::kPublicKey ? "public key" : "secret key";
}

Error malformed(BlockType type, const std::string& cause) {
  if (type == BlockType::kSignature) {
    return {Errc::kMalformedSignature, cause, "download the signature file again, or ask the signer for it"};
  }
  return {Errc::kMalformedKey, cause,
          type == BlockType::kPublicKey ? "get a fresh copy of the .pub file from its owner"
                                        : "use the whole key file as it was written, or its backup"};
}

SecretBytes to_armor(BlockType type, ByteView body) {
  const std::string begin = marker_of("BEGIN", title_of(type)) + "\n";
  const std::string end = marker_of("END", title_of(type)) + "\n";
  const size_t lines = ceil_div(body.size(), base64::kLineBytes);
  SecretBytes text(begin.size() + 4 * ceil_div(body.size(), 3) + lines + end.size());
  char* out = std::copy(begin.begin(), begin.end(), reinterpret_cast<char*>(text.data()));
  for (size_t at = 0; at < body.size(); at += base64::kLineBytes) {
    out += base64::encode_line(body.subspan(at, std::min(base64::kLineBytes, body.size() - at)), out);
    *out++ = '\n';
  }
  std::copy(end.begin(), end.end(), out);
  return text;
}

std::string to_base64(ByteView bytes) {
  std::string digits(4 * ceil_div(bytes.size(), 3), '\0');
  char* out = digits.data();
  for (size_t at = 0; at < bytes.size(); at += base64::kLineBytes)
    out += base64::encode_line(bytes.subspan(at, std::min(base64::kLineBytes, bytes.size() - at)), out);
  return digits;
}

std::string to_pem(std::string_view title, ByteView body, size_t columns) {
  const std::string digits = to_base64(body);
  std::string text = marker_of("BEGIN", title) + "\n";
  for (size_t at = 0; at < digits.size(); at += columns) text.append(digits, at, columns).append("\n");
  return text + marker_of("END", title) + "\n";
}

std::optional<SecretBytes> unwrap_base64(std::string_view text) {
  if (contains(text, "-")) return std::nullopt;
  SecretBytes decoded(text.size() / 4 * 3 + 2);
  base64::Decoder decoder(decoded.data());
  if (read_base64(text, 0, decoder).end != text.size() || decoder.padding_needed() > 2) return std::nullopt;
  decoded.resize(decoder.finish().size());
  SecretBytes converted;
  if (!contains(decode_text(decoded, converted), "-----BEGIN PQSIG ")) return std::nullopt;
  return decoded;
}

ArmoredFile::ArmoredFile(ByteView file, std::optional<BlockType> expected, std::string_view foreign_title)
    : file_(file), expected_(expected), foreign_title_(foreign_title) {
  const auto check_limits = [&](BlockType kind, size_t blocks) {
    const bool signatures = kind == BlockType::kSignature;
    (signatures ? limits::kSignatureFile : limits::kKeyFile).check(file.size());
    (signatures ? limits::kSignatureBlocks : limits::kPublicKeyBlocks).check(blocks);
  };
  check_limits(expected.value_or(BlockType::kSignature), 0);
  text_ = text_of(file, converted_, expected.value_or(BlockType::kSignature));
  if (expected != BlockType::kSignature) unwrapped_ = unwrap_base64(text_).value_or(SecretBytes());
  if (!unwrapped_.empty()) text_ = text_of(unwrapped_, converted_, expected.value_or(BlockType::kPublicKey));

  size_t decoded = 0;
  size_t previous_end = 0;
  for (size_t at = text_.find(kBegin); at != std::string_view::npos; at = text_.find(kBegin, at)) {
    const std::optional<BlockType> type = type_starting(text_.substr(at + kBegin.size()));
    if (!type) {
      at += kBegin.size();
      continue;
    }
    if (ends_in_comment(text_.substr(previous_end, at - previous_end))) {
      reject(*type, at, "a block is commented out with '#'; delete the block or the '#'");
    }
    check_limits(expected.value_or(*type), blocks_.size() + 1);
    if (bodies_.empty()) bodies_.resize((text_.size() - at) / 4 * 3);
    blocks_.push_back(read_block(*type, at, bodies_.data() + decoded));
    decoded += blocks_.back().body.size();
    at = previous_end = blocks_.back().end;
  }
}

std::string ArmoredFile::marker(std::string_view edge, BlockType type) const {
  return marker_of(edge, foreign_title_.empty() ? title_of(type) : foreign_title_);
}

// `text` follows the start of a BEGIN marker.
std::optional<BlockType> ArmoredFile::type_starting(std::string_view text) const {
  const auto has = [&](std::string_view title) {
    return starts_with(text, title) && starts_with(text.substr(title.size()), "-----");
  };
  if (!foreign_title_.empty()) return has(foreign_title_) ? expected_ : std::nullopt;
  for (const BlockType type : {BlockType::kPublicKey, BlockType::kSecretKey, BlockType::kSignature}) {
    if (has(title_of(type))) return type;
  }
  return std::nullopt;
}

ArmorBlock ArmoredFile::read_block(BlockType type, size_t start, uint8_t* out) const {
  base64::Decoder decoder(out);
  const auto [at, padding, digits_follow_padding] =
      read_base64(text_, start + marker("BEGIN", type).size(), decoder);
  if (digits_follow_padding) reject(type, at, "wrong base64 padding: digits follow '='");

  const std::string_view rest = text_.substr(at);
  const std::string end = marker("END", type);
  if (!starts_with(rest, end)) {
    const std::string noun = noun_for(type);
    if (starts_with(end, rest) || starts_with(rest, kBegin)) {
      reject(type, at, "the " + noun + " has no END line, so it was cut short");
    }
    reject(type, at,
           starts_with(rest, "-----END") ? "the END line does not match the BEGIN line of the " + noun
                                         : "a character that is not base64 stands inside the " + noun);
  }
  if (padding != decoder.padding_needed() || padding > 2) {
    reject(type, at, "wrong base64 padding, so characters were lost or added");
  }
  if (!decoder.spare_bits_are_zero()) reject(type, at, "the last base64 digit has nonzero spare bits");
  return {type, decoder.finish(), start, at + end.size()};
}

void ArmoredFile::reject(BlockType type, size_t position, const std::string& cause) const {
  throw malformed(expected_.value_or(type),
                  (unwrapped_.empty() ? "" : "inside text that was base64-encoded a second time, ") +
                      ("line " + std::to_string(line_number(text_, position))) + ": " + cause);
}

bool ArmoredFile::has_other_text() const {
  size_t at = 0;
  for (const ArmorBlock& block : blocks_) {
    if (!is_white_space(text_.substr(at, block.start - at))) return true;
    at = block.end;
  }
  return !is_white_space(text_.substr(at));
}

std::vector<ArmorBlock> ArmoredFile::require(BlockType type) const {
  std::vector<ArmorBlock> wanted;
  std::copy_if(blocks_.begin(), blocks_.end(), std::back_inserter(wanted),
               [&](const ArmorBlock& block) { return block.type == type; });
  if (!wanted.empty()) return wanted;

  const Foreign found = blocks_.empty() ? identify_foreign(file_) : identify_swapped(blocks_[0].type, type);
  const Error usual = malformed(type, {});
  const std::string wanted_noun =
      foreign_title_.empty() ? "a pqsig " + noun_for(type) : "an " + std::string(foreign_title_);
  throw Error(usual.code(), "expected " + wanted_noun + ", but found " + found.what,
              found.hint.value_or(usual.hint()));
}

}  // namespace pqsig
