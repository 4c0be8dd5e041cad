#include "keys/openssh/lines.h"

#include <set>

#include "base/hints.h"
#include "base/strings.h"
#include "encoding/armor.h"
#include "encoding/text.h"
#include "encoding/wire.h"
#include "keys/revocation.h"

namespace pqsig::ssh {
namespace {

void skip_blanks(std::string_view& text) {
  while (const size_t length = blank_length(text)) text.remove_prefix(length);
}

// Without its end, and without the blanks at its start.
std::string_view take_line(std::string_view& text, LineEnds ends) {
  const auto is_end = [&](char at) { return at == '\n' || (at == '\r' && ends == LineEnds::kAny); };
  std::string_view line =
      text.substr(0, static_cast<size_t>(std::find_if(text.begin(), text.end(), is_end) - text.begin()));
  text.remove_prefix(line.size());
  text.remove_prefix(starts_with(text, "\r\n") ? 2 : std::min<size_t>(1, text.size()));
  skip_blanks(line);
  return line.substr(0, line.find_last_not_of('\r') + 1);
}

// Empty unless the text starts with a type, and the base64 of a blob of that type.
std::optional<SecretBytes> blob_in(std::string_view text) {
  const Bytes type = Writer().string(as_bytes(take_field(text))).take();
  std::optional<SecretBytes> blob = decode_base64(take_field(text));
  if (blob && !starts_with(as_text(*blob), as_text(type))) blob.reset();
  return blob;
}

}  // namespace

std::string for_each_line(ByteView file, const std::function<void(std::string_view, size_t)>& visit,
                          LineEnds ends) {
  limits::kSshKeyList.check(file.size());
  SecretBytes storage;
  std::string_view text = read_key_text(file, storage, Errc::kMalformedList);
  size_t visited = 0;
  std::string comments;
  for (size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text, ends);
    if (starts_with(line, "#")) comments.append(line).append("\n");
    if (line.empty() || line[0] == '#') continue;
    limits::kSshKeyLines.check(++visited);
    visit(line, number);
  }
  return comments;
}

std::string_view take_field(std::string_view& line) {
  size_t end = 0;
  for (bool quoted = false; end < line.size() && (quoted || blank_length(line.substr(end)) == 0); ++end) {
    if (line[end] == '"') quoted = !quoted;
  }
  const std::string_view field = line.substr(0, end);
  line.remove_prefix(end);
  skip_blanks(line);
  return field;
}

PublicLine::PublicLine(SecretBytes bytes, SchemeLookup schemes)
    : bytes_(std::move(bytes)), blob_(KeyBlob::parse(bytes_, BlockType::kPublicKey, schemes)) {}

std::optional<PublicLine> PublicLine::parse(std::string_view text, SchemeLookup schemes) {
  std::optional<SecretBytes> blob = blob_in(text);
  if (!blob) return std::nullopt;
  return PublicLine(std::move(*blob), schemes);
}

PublicLine PublicLine::require(std::string_view text, size_t number, SchemeLookup schemes) {
  const std::string place = "line " + std::to_string(number);
  if (auto line = with_source(place, [&] { return parse(text, schemes); })) return std::move(*line);
  throw Error(Errc::kMalformedList, place + " is not an OpenSSH public key", hint::kListSshKeys);
}

bool starts_with_public_line(ByteView file) {
  SecretBytes storage;
  for (std::string_view text = decode_text(file, storage); !text.empty();) {
    const std::string_view line = take_line(text, LineEnds::kAny);
    if (!line.empty() && line[0] != '#') return blob_in(line).has_value();
  }
  return false;
}

std::vector<PublicKey> read_public_lines(ByteView file, SchemeLookup schemes) try {
  std::vector<PublicKey> keys;
  std::set<Fingerprint> seen;
  for_each_line(file, [&](std::string_view text, size_t number) {
    const PublicLine line = PublicLine::require(text, number, schemes);
    const std::optional<PublicKey>& key = line.blob().key;
    if (!key)
      with_source("line " + std::to_string(number), [&] { throw unsupported_type(line.blob().type); });
    if (!key || !seen.insert(key->fingerprint()).second) return;
    limits::kPublicKeyBlocks.check(seen.size());
    keys.push_back(*key);
  });
  return keys;
} catch (const Error& error) {
  if (error.code() != Errc::kMalformedList) throw;
  throw Error(Errc::kMalformedKey, error.what(), error.hint());
}

RevokedKeys RevokedKeys::parse(ByteView file) {
  require_not_blank(file);
  RevokedKeys revoked;
  revoked.is_binary = starts_with(as_text(file), "SSHKRL\n");
  if (revoked.is_binary) {
    revoked.for_ssh_keygen = as_text(file);
    return revoked;
  }
  const std::string comment_lines = for_each_line(file, [&](std::string_view text, size_t number) {
    const PublicLine line = PublicLine::require(text, number);
    if (const auto key = line.blob().subject()) revoked.fingerprints.push_back(key->fingerprint());
    take_field(text);  // The type.
    take_field(text);  // The key.
    revoked.comments.append(text).append("\n");
    if (!line.is_new_to_openssh()) revoked.for_ssh_keygen += line.blob().line() + "\n";
  });
  revoked.comments += comment_lines;
  return revoked;
}

bool RevokedKeys::has_in_comment(const KeyBlob& key) const {
  const auto is_there = [&](ByteView blob) { return contains(comments, to_base64(blob)); };
  for (const PublicKey& part : key.keys_within()) {
    if (contains(comments, to_hex(part.fingerprint()))) return true;
    for (const SignatureFormat format : {SignatureFormat::kSsh, SignatureFormat::kSsh10_5}) {
      if (is_there(typed_blob(key_type(part, format), part.bytes()))) return true;
    }
  }
  return is_there(key.bytes);
}

}  // namespace pqsig::ssh
