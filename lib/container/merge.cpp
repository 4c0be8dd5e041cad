#include "container/merge.h"

#include <algorithm>

#include "base/buffer.h"
#include "format/bodies.h"
#include "format/limits.h"

namespace pqsig {
namespace {

// Empty if `parse` finds the bytes malformed. A limit still throws: it would spoil the whole file.
template <class Parsed>
std::optional<Parsed> readable(ByteView bytes) {
  try {
    return Parsed::parse(bytes);
  } catch (const Error& error) {
    if (error.code() != Errc::kMalformedSignature) throw;
    return std::nullopt;
  }
}

bool describes(const Statement& statement, const Content& content) {
  if (statement.directory != content.directory) return false;
  if (!statement.directory) return same_bytes(statement.digest, content.digest(statement.hash));
  return compare_entries(statement.entries, content.entries(statement.hash)).count() == 0;
}

}  // namespace

bool holds_only_signatures(const ArmoredFile& file) {
  const auto is_signature = [](const Block& block) { return block.label == Label::kSignature; };
  return !file.has_other_text() && std::all_of(file.blocks().begin(), file.blocks().end(), is_signature);
}

std::vector<std::string> signatures_of_others(const ArmoredFile& file, const Fingerprint& signer) {
  std::vector<std::string> others;
  for (const Block& block : file.blocks()) {
    if (block.label != Label::kSignature) continue;
    try {
      const Fingerprint key = SignatureBody::parse(block.body).fingerprint;
      if (key != signer) others.push_back("the signature of another key, " + to_hex(key));
    } catch (const Error&) {
      others.emplace_back("a signature that this pqsig cannot read");
    }
  }
  return others;
}

KeptSignatures::KeptSignatures(const ArmoredFile& file, const Fingerprint& signer) {
  const std::string_view text = file.text();
  size_t kept_from = 0;
  size_t kept_blocks = 0;
  for (const Block& block : file.blocks()) {
    const auto body = block.label == Label::kSignature ? readable<SignatureBody>(block.body) : std::nullopt;
    if (body && body->fingerprint == signer) {
      append(text_, as_bytes(text.substr(kept_from, block.start - kept_from)));
      kept_from = std::min(text.find_first_not_of("\r\n", block.end), text.size());
      continue;
    }
    limits::kSignatureBlocks.check(++kept_blocks + 1);
    if (!body) continue;
    if (auto statement = readable<Statement>(body->statement))
      statements_.emplace_back(body->fingerprint, std::move(*statement));
  }
  if (file.blocks().empty()) return;
  append(text_, as_bytes(text.substr(kept_from)));
  if (!text_.empty() && text_.back() != '\n') text_.push_back('\n');
}

HashSet KeptSignatures::hashes() const {
  HashSet hashes;
  for (const auto& [fingerprint, statement] : statements_) hashes.add(statement.hash);
  return hashes;
}

void KeptSignatures::require_agreement(const Content& content) const {
  for (const auto& [fingerprint, statement] : statements_) {
    const std::string subject = "the signature of key " + to_hex(fingerprint);
    if (!statement.directory && !content.hashes.has(statement.hash)) {
      throw Error(Errc::kConflict, subject + " uses " + std::string(to_string(statement.hash)),
                  "give a digest of that hash, or sign the file itself");
    }
    if (!describes(statement, content))
      throw Error(Errc::kConflict, subject + " is for other content", Remedy::kSignAfresh);
  }
}

SecretBytes KeptSignatures::with(ByteView signature_body) const {
  SecretBytes text = text_;
  append(text, to_armor(Label::kSignature, signature_body));
  limits::kSignatureFile.check(text.size());
  return text;
}

}  // namespace pqsig
