#include "keys/revocation.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "base/limits.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "encoding/key_scan.h"
#include "encoding/text.h"
#include "keys/bodies.h"
#include "keys/openssh/lines.h"
#include "pqsig/foreign_keys.h"

namespace pqsig {
namespace {

constexpr size_t kDigits = 2 * sizeof(Fingerprint);

std::string_view skip_blanks(std::string_view text) {
  while (const size_t length = blank_length(text)) text.remove_prefix(length);
  return text;
}

// False if the line is neither blank, a comment, nor a fingerprint with an optional comment.
bool read_line(std::string_view line, std::vector<Fingerprint>& revoked) {
  line = skip_blanks(line.substr(0, line.find('#')));
  if (line.empty()) return true;
  const std::optional<Fingerprint> fingerprint = parse_fingerprint(line.substr(0, kDigits));
  if (!fingerprint || !skip_blanks(line.substr(kDigits)).empty()) return false;
  revoked.push_back(*fingerprint);
  return true;
}

bool resembles_fingerprint(std::string_view text) {
  size_t run = 0;
  for (const char letter : text) {
    run = std::isxdigit(static_cast<unsigned char>(letter)) != 0 ? run + 1 : 0;
    if (run == 16) return true;
  }
  return false;
}

// The base64 of every OpenSSH key starts with the zeros of a length.
bool shows_other_ssh_key(std::string_view text, const std::vector<PublicKey>& keys) {
  constexpr std::string_view kStart = " AAAA";
  if (!contains(text, kStart)) return false;
  std::set<std::string, std::less<>> known;
  for (const PublicKey& key : keys) {
    for (const SignatureFormat format : {SignatureFormat::kSsh, SignatureFormat::kSsh10_5})
      known.insert(to_base64(ssh::typed_blob(ssh::key_type(key, format), key.bytes())));
  }
  while (contains(text, kStart)) {
    text.remove_prefix(text.find(kStart) + 1);
    if (known.count(text.substr(0, text.find_first_of(" \t\r\n"))) == 0) return true;
  }
  return false;
}

}  // namespace

std::vector<Fingerprint> parse_revocation_list(ByteView file) {
  limits::kRevocationList.check(file.size());
  SecretBytes storage;
  std::string_view text = read_key_text(file, storage, Errc::kMalformedList);
  std::vector<Fingerprint> revoked;
  size_t number = 1;
  // A written-out \n ends a line even in a comment, or a flattened list would revoke nothing. What follows
  // it may be the rest of that comment, unless it looks like a fingerprint.
  bool in_comment = false;
  while (!text.empty()) {
    size_t end = 0;
    while (end < text.size() && line_end_length(text.substr(end)) == 0) ++end;
    const std::string_view line = text.substr(0, end);
    const size_t revoked_before = revoked.size();
    if (!read_line(line, revoked) && (!in_comment || resembles_fingerprint(line))) {
      throw Error(Errc::kMalformedList, "line " + std::to_string(number) + " is not a fingerprint",
                  "write all 64 hex digits, one fingerprint a line; 'pqsig inspect KEY.pub' shows them");
    }
    in_comment = contains(line, "#") || (in_comment && revoked.size() == revoked_before);
    text.remove_prefix(end);
    const size_t length = line_end_length(text);
    if (length == 1) {
      in_comment = false;
      if (!starts_with(text, "\r\n")) ++number;
    }
    text.remove_prefix(length);
  }
  return revoked;
}

void require_not_blank(ByteView list) {
  SecretBytes storage;
  std::string_view text = decode_text(list, storage);
  while (const size_t length = blank_length(text) + line_end_length(text)) text.remove_prefix(length);
  if (!text.empty()) return;
  throw Error(Errc::kMalformedList, "it is empty, as a failed download would leave it",
              "fetch it again; a list that is meant to revoke nothing holds a # comment");
}

std::string revocation_comment(std::string_view reason) {
  limits::kComment.check(reason.size());
  if (!is_plain_text(reason))
    throw Error(Errc::kUsage, "a reason must be one line of UTF-8, without control characters");
  std::string comment = reason.empty() ? "" : "  # ";
  size_t digits = 0;
  for (; !reason.empty(); reason.remove_prefix(1)) {
    digits = std::isxdigit(static_cast<unsigned char>(reason[0])) != 0 ? digits + 1 : 0;
    comment += line_end_length(reason) != 0 ? "\\x5c" : reason.substr(0, 1);
    if (digits != kDigits) continue;
    comment.insert(comment.size() - kDigits / 2, " ");
    digits = kDigits / 2;
  }
  return comment;
}

std::string commented_digits(ByteView file) {
  SecretBytes storage;
  const std::string_view text = decode_text(file, storage);
  std::string runs;
  std::string run;
  bool in_comment = false;
  for (size_t at = 0; at <= text.size(); ++at) {
    const char letter = at < text.size() ? text[at] : '\n';
    if (in_comment && std::isxdigit(static_cast<unsigned char>(letter)) != 0) {
      run += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
      continue;
    }
    if (run.size() >= kDigits) runs.append(run).append(" ");
    run.clear();
    in_comment = letter == '#' || (in_comment && letter != '\n' && letter != '\r');
  }
  return runs;
}

std::vector<PublicKey> parse_keys_to_revoke(ByteView file) {
  std::vector<PublicKey> keys = PublicKey::parse(file);
  const ArmoredFile armor(file, BlockType::kPublicKey);
  std::string rest(armor.text());
  for (const ArmorBlock& block : armor.blocks()) std::fill(&rest[block.start], &rest[block.end], ' ');
  if (!scan_for_keys(as_bytes(rest)).public_part && !shows_other_ssh_key(rest, keys)) return keys;
  throw Error(Errc::kMalformedKey, "beside its keys it holds text that may be another, which cannot be read",
              "give each key in a file of its own, or by its fingerprint");
}

Error named_in_comment(const std::string& list, const std::string& key) {
  return {Errc::kMalformedList,
          list + ": has the signer's " + key + " inside a comment, where it revokes nothing",
          "put it on a line of its own to revoke it, or else delete it from the comment"};
}

}  // namespace pqsig
