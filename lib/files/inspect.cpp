#include "pqsig/inspect.h"

#include "base/buffer.h"
#include "containers/pqsig/signature.h"
#include "containers/ssh/signature.h"
#include "content/statement.h"
#include "encoding/foreign.h"
#include "keys/bodies.h"
#include "keys/openssh/lines.h"
#include "keys/sealing.h"
#include "os/file.h"
#include "policy/history.h"
#include "pqsig/foreign_keys.h"

namespace pqsig {
namespace {

StatementSummary summarise(const Statement& statement) {
  std::vector<std::string> paths;
  paths.reserve(statement.entries.size());
  for (const Entry& entry : statement.entries) paths.emplace_back(entry.path);
  return {statement.directory,
          statement.created,
          statement.expires,
          statement.hash,
          std::string(statement.context),
          std::string(statement.comment),
          std::string(statement.name),
          copy_of(statement.digest),
          std::move(paths)};
}

BlockSummary summarise(const PublicKey& key) {
  key.check();
  BlockSummary summary{};
  summary.type = BlockType::kPublicKey;
  summary.scheme = key.scheme_name();
  summary.fingerprint = key.fingerprint();
  summary.payload_bytes = key.bytes().size();
  summary.ssh_fingerprints = ssh_fingerprints(key);
  return summary;
}

BlockSummary summarise(const ssh::Signature& signature) {
  BlockSummary summary{};
  summary.type = BlockType::kSignature;
  if (const std::optional<PublicKey>& key = signature.signer.key) {
    summary.scheme = key->scheme_name();
    summary.fingerprint = key->fingerprint();
  }
  summary.payload_bytes = signature.value.size();
  summary.ssh_fingerprints = {signature.signer.fingerprint()};
  summary.ssh_signature = {std::string(signature.signer.type), std::string(signature.name_space),
                           signature.hash};
  return summary;
}

BlockSummary summarise(const ArmorBlock& block) {
  if (block.type == BlockType::kPublicKey) {
    const PublicKeyBody body = PublicKeyBody::parse(block.body);
    return summarise(PublicKey(body.scheme, body.key));
  }
  BlockSummary summary{};
  summary.type = block.type;
  if (block.type == BlockType::kSecretKey) {
    const SecretKeyBody body = SecretKeyBody::parse(block.body);
    summary.scheme = body.scheme;
    summary.fingerprint = body.fingerprint;
    summary.encrypted = body.encryption.has_value();
    const Scheme* scheme = find_scheme(body.scheme);
    const size_t tag_bytes = summary.encrypted ? sealing::kTagBytes : 0;
    if (scheme != nullptr && body.payload.size() != scheme->secret_key_bytes + tag_bytes) {
      throw malformed(BlockType::kSecretKey, "the secret key is damaged: it has the wrong length");
    }
  } else {
    const auto body = own::SignatureBody::parse(block.body);
    summary.scheme = body.scheme;
    summary.fingerprint = body.fingerprint;
    summary.payload_bytes = body.signature.size();
    summary.statement = summarise(Statement::parse(body.statement));
  }
  return summary;
}

// Also loads the key where it can, so that a damaged backup does not look sound.
BlockSummary summarise_secret_key(const ArmoredFile& file, ByteView text) {
  BlockSummary summary = summarise(secret_key_block(file));
  const Scheme* scheme = find_scheme(summary.scheme);
  if (!summary.encrypted && scheme != nullptr && scheme->available()) SecretKey::parse(text);
  return summary;
}

// One block that cannot be read does not hide the others.
std::vector<BlockSummary> summarise_all(ByteView text, const std::string& source) {
  std::vector<BlockSummary> summaries;
  const auto add = [&](BlockType type, const std::function<BlockSummary()>& make) {
    try {
      summaries.push_back(with_source(source, make));
    } catch (const Error& error) {
      summaries.emplace_back().type = type;
      summaries.back().error = error;
    }
  };
  const ArmoredFile own(text, std::nullopt);
  for (const ArmorBlock& block : own.blocks()) {
    add(block.type, [&] {
      return block.type == BlockType::kSecretKey ? summarise_secret_key(own, text) : summarise(block);
    });
  }
  if (!summaries.empty()) return summaries;
  if (ssh::starts_with_public_line(text)) {
    for (const PublicKey& key : ssh::read_public_lines(text))
      add(BlockType::kPublicKey, [&] { return summarise(key); });
    return summaries;
  }
  const ArmoredFile foreign(text, BlockType::kSignature, ssh::kSignatureTitle);
  for (const ArmorBlock& block : foreign.blocks())
    add(block.type, [&] { return summarise(ssh::Signature::parse(block.body)); });
  if (!summaries.empty()) return summaries;
  const Foreign found = identify_foreign(text);
  throw Error(Errc::kMalformedSignature, "expected a pqsig key or signature, but found " + found.what,
              found.hint.value_or(""));
}

FileSummary summarise_history(ByteView text) {
  PolicyHistory history;
  history.read(text, find_scheme);
  FileSummary summary;
  for (const PolicyVersion* version : history.versions()) summary.history.push_back(version->summary());
  return summary;
}

}  // namespace

std::string_view to_string(BlockType type) {
  if (type == BlockType::kSignature) return "signature";
  return type == BlockType::kPublicKey ? "public-key" : "secret-key";
}

FileSummary inspect_file(const std::string& path) {
  const File file = File::open(path);
  const SecretBytes text = file.read_all(limits::kSignatureFile);
  return with_source(file.name(), [&]() -> FileSummary {
    if (holds_history(text)) return summarise_history(text);
    if (!looks_like_policy(text)) return {summarise_all(text, file.name())};
    const TrustPolicy policy = TrustPolicy::parse(text);
    policy.trusted_keys();  // Refuses a damaged key.
    return {{}, policy};
  });
}

BlockSummary inspect_secret_key(ByteView text) {
  return summarise(secret_key_block(ArmoredFile(text, BlockType::kSecretKey)));
}

}  // namespace pqsig
