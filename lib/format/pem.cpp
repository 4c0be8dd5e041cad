#include "format/pem.h"

#include <array>

#include "format/base64.h"
#include "format/limits.h"

namespace pqsig::pem {
namespace {

std::string marker(std::string_view edge, std::string_view title) {
  return std::string("-----").append(edge).append(" ").append(title).append("-----");
}

}  // namespace

Blocks read(std::string_view text, std::string_view title, Label kind) {
  const std::string begin = marker("BEGIN", title);
  const std::string end = marker("END", title);
  Blocks blocks;
  while (true) {
    const size_t start = text.find(begin);
    blocks.has_other_text = blocks.has_other_text || !is_white_space(text.substr(0, start));
    if (start == std::string_view::npos) return blocks;
    limits::kForeignBlocks.check(blocks.bodies.size() + 1);
    text.remove_prefix(start + begin.size());
    const size_t stop = text.find(end);
    if (stop == std::string_view::npos)
      throw malformed(kind, "the " + noun_for(kind) + " has no END line, so it was cut short");
    std::optional<SecretBytes> body = decode_base64(text.substr(0, stop));
    if (!body) throw malformed(kind, "the " + noun_for(kind) + " is damaged: it is not whole base64");
    blocks.bodies.push_back(std::move(*body));
    text.remove_prefix(stop + end.size());
  }
}

std::string to_base64(ByteView bytes) {
  std::string digits;
  std::array<char, base64::kLineDigits> line{};
  for (size_t at = 0; at < bytes.size(); at += base64::kLineBytes) {
    const ByteView piece = bytes.subspan(at, std::min(base64::kLineBytes, bytes.size() - at));
    digits.append(line.data(), base64::encode_line(piece, line.data()));
  }
  return digits;
}

std::string write(std::string_view title, ByteView body, size_t columns) {
  const std::string digits = to_base64(body);
  std::string text = marker("BEGIN", title) + "\n";
  for (size_t at = 0; at < digits.size(); at += columns) text.append(digits, at, columns).append("\n");
  return text + marker("END", title) + "\n";
}

}  // namespace pqsig::pem
