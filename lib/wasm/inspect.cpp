#include "wasm/inspect.h"

#include <algorithm>

#include "base/limits.h"
#include "base/strings.h"
#include "containers/pqsig/signature.h"
#include "encoding/key_scan.h"
#include "encoding/text.h"
#include "keys/openssh/lines.h"
#include "policy/history.h"
#include "pqsig/trust_policy.h"

namespace pqsig::wasm {
namespace {

bool is_secret(ByteView file) { return scan_for_keys(file).secret; }

bool shows_signature(ByteView file) {
  SecretBytes storage;
  return contains(decode_text(file, storage), "-----BEGIN PQSIG SIGNATURE");
}

bool shows_keys(ByteView file) {
  return scan_for_keys(file).public_block || ssh::starts_with_public_line(file);
}

// A policy's mark can stand after megabytes of keys.
bool starts_as_json(ByteView start) {
  SecretBytes storage;
  const std::string_view text = decode_text(start, storage);
  return starts_with(text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size())), "{");
}

void read_signature(ByteView file, Inspection& found) {
  const ArmoredFile armor(file, BlockType::kSignature);
  for (const ArmorBlock& block : armor.require(BlockType::kSignature)) {
    const Statement statement = Statement::parse(own::SignatureBody::parse(block.body).statement);
    if (statement.context == kPolicyContext) found.kind = "policy-signature";
    const std::string name(statement.has_name() ? statement.name : "");
    if (!statement.directory) {
      found.files.insert(name);
      continue;
    }
    std::set<std::string>& paths = found.folders[name];
    for (const Entry& entry : statement.entries) paths.emplace(entry.path);
  }
  found.is_bare = !armor.has_other_text();
}

void read_history(ByteView file, Inspection& found) {
  PolicyHistory().read(file, find_verifying_scheme);
  found.is_bare = !ArmoredFile(file, BlockType::kSignature, kHistoryTitle).has_other_text();
}

void read_keys(ByteView file, Inspection& found) {
  for (const PublicKey& key : PublicKey::parse(file, find_verifying_scheme))
    found.fingerprints.push_back(to_hex(key.fingerprint()));
  const ArmoredFile armor(file, BlockType::kPublicKey);
  found.is_bare = !armor.has_other_text();  // Never so for OpenSSH's lines, whose comments can be commands.
}

void read_policy(ByteView file, Inspection& found) {
  found.fingerprints.push_back(to_hex(TrustPolicy::parse(file, find_verifying_scheme).fingerprint()));
  found.is_bare = true;
}

Inspection read_as(std::string_view kind, void (*read)(ByteView, Inspection&), ByteView file) {
  Inspection found{kind};
  try {
    read(file, found);
  } catch (const Error& error) {
    found.problem = escape_for_terminal(error.what());
  }
  return found;
}

}  // namespace

bool needs_inspection(std::string_view name, ByteView start, uint64_t size) {
  if (ends_with(name, ".pqsig") || shows_signature(start) || holds_history(start))
    return size <= limits::kSignatureFile.most;
  return size <= limits::kKeyFile.most &&
         (ends_with(name, ".pub") || is_secret(start) || shows_keys(start) || starts_as_json(start));
}

// A file that is named as a signature or a key is read as one, so that the problem says what it holds
// instead.
Inspection inspect(std::string_view name, ByteView file) {
  if (is_secret(file)) return {"secret-key"};
  if (holds_history(file)) return read_as("policy-signature", read_history, file);
  if (shows_signature(file)) return read_as("signature", read_signature, file);
  if (looks_like_policy(file)) return read_as("policy", read_policy, file);
  if (shows_keys(file) || ends_with(name, ".pub")) return read_as("keys", read_keys, file);
  if (ends_with(name, ".pqsig")) return read_as("signature", read_signature, file);
  return {};
}

}  // namespace pqsig::wasm
