#include "policy/history.h"

#include "base/strings.h"
#include "encoding/base64.h"
#include "encoding/head.h"
#include "encoding/text.h"
#include "math/digest.h"

namespace pqsig {
namespace {

constexpr std::string_view kMagic = "pqsigH";
constexpr uint8_t kFormatVersion = 1;
constexpr size_t kColumns = base64::kLineBytes / 3 * 4;
// No policy starts like this, so a signature of a step never passes for one of a plain file.
constexpr std::string_view kStepLabel = "pqsig policy step v1";

enum class Kind : uint8_t { kPlainFile = 0, kTied = 1 };

[[noreturn]] void reject(const std::string& cause) {
  throw malformed(BlockType::kSignature, "the policy's history is damaged: " + cause);
}

PolicyVersion version_from(ByteView text, SchemeLookup schemes) {
  TrustPolicy policy = TrustPolicy::parse(text, schemes);
  const Fingerprint fingerprint = policy.fingerprint();
  return {std::nullopt, std::string(as_text(text)), std::move(policy), fingerprint, {}};
}

PolicyVersion read_version(Reader& reader, SchemeLookup schemes) {
  const auto kind = static_cast<Kind>(reader.integer<uint8_t>());
  if (kind != Kind::kPlainFile && kind != Kind::kTied) reject("a version is of an unknown kind");
  std::optional<Fingerprint> parent;
  if (kind == Kind::kTied) parent = fingerprint_from(reader.raw(sizeof(Fingerprint)));
  const ByteView text = reader.string();
  const auto count = reader.integer<uint32_t>();
  limits::kSignatureBlocks.check(count);
  std::set<Bytes> signatures;
  for (uint32_t i = 0; i < count; ++i) signatures.insert(copy_of(reader.string()));
  try {
    PolicyVersion version = version_from(text, schemes);
    version.parent = parent;
    version.signatures = std::move(signatures);
    return version;
  } catch (const Error& error) {
    if (error.code() != Errc::kMalformedPolicy) throw;
    reject(std::string("a version does not open: ") + error.what());
  }
}

}  // namespace

PolicyVersion PolicyVersion::tied_to(const Fingerprint& parent, const TrustPolicy& policy) {
  return {parent, policy.encode(), policy, policy.fingerprint(), {}};
}

PolicyVersion PolicyVersion::signed_as_file(ByteView text, ByteView signature_file, SchemeLookup schemes) {
  PolicyVersion version = version_from(text, schemes);
  version.signatures = plain_signatures_in(signature_file);
  return version;
}

Bytes PolicyVersion::signed_content() const {
  if (!parent) return copy_of(as_bytes(text));
  return Writer().raw(as_bytes(kStepLabel)).raw(*parent).raw(fingerprint).take();
}

bool holds_history(ByteView file) {
  SecretBytes storage;
  return contains(decode_text(file, storage), "-----BEGIN " + std::string(kHistoryTitle));
}

std::set<Bytes> plain_signatures_in(ByteView signature_file) {
  const ArmoredFile file(signature_file, BlockType::kSignature);
  std::set<Bytes> bodies;
  for (const ArmorBlock& block : file.blocks()) {
    if (block.type == BlockType::kSignature) bodies.insert(copy_of(block.body));
  }
  return bodies;
}

void PolicyHistory::read(ByteView signature_file, SchemeLookup schemes) {
  const ArmoredFile file(signature_file, BlockType::kSignature, kHistoryTitle);
  if (file.blocks().empty())
    ArmoredFile(signature_file, BlockType::kSignature).require(BlockType::kSignature);
  for (const ArmorBlock& block : file.blocks()) read_block(block.body, schemes);
}

void PolicyHistory::read_block(ByteView body, SchemeLookup schemes) {
  Reader reader(body, BlockType::kSignature);
  if (as_text(reader.raw(kMagic.size())) != kMagic) reject("its body does not match its label");
  if (reader.integer<uint8_t>() != kFormatVersion)
    throw Error(Errc::kMalformedSignature, "the policy's history has an unknown format", "upgrade pqsig");
  const Fingerprint checksum = fingerprint_from(reader.raw(sizeof(Fingerprint)));
  if (checksum != sha256(body.subspan(reader.consumed().size(), reader.remaining())))
    reject("its checksum does not match, so a part was changed or lost");
  const auto count = reader.integer<uint32_t>();
  limits::kPolicyVersions.check(count);
  for (uint32_t i = 0; i < count; ++i) add(read_version(reader, schemes));
  reader.finish();
}

void PolicyHistory::add(PolicyVersion version) {
  const Identity identity{version.policy.serial, version.fingerprint, !version.parent,
                          sha256(version.signed_content())};
  if (const auto known = versions_.find(identity); known != versions_.end()) {
    known->second.signatures.merge(version.signatures);
  } else {
    limits::kPolicyVersions.check(versions_.size() + 1);
    versions_.emplace(identity, std::move(version));
  }
}

std::vector<const PolicyVersion*> PolicyHistory::versions() const {
  std::vector<const PolicyVersion*> all;
  all.reserve(versions_.size());
  for (const auto& [identity, version] : versions_) all.push_back(&version);
  return all;
}

const PolicyVersion* PolicyHistory::find(const Fingerprint& fingerprint) const {
  for (const auto& [identity, version] : versions_) {
    if (version.fingerprint == fingerprint) return &version;
  }
  return nullptr;
}

std::string encode_history(const std::vector<const PolicyVersion*>& versions) {
  limits::kPolicyVersions.check(versions.size());
  Writer list;
  list.integer(static_cast<uint32_t>(versions.size()));
  for (const PolicyVersion* version : versions) {
    limits::kSignatureBlocks.check(version->signatures.size());
    list.integer(static_cast<uint8_t>(version->parent ? Kind::kTied : Kind::kPlainFile));
    if (version->parent) list.raw(*version->parent);
    list.string(as_bytes(version->text)).integer(static_cast<uint32_t>(version->signatures.size()));
    for (const Bytes& signature : version->signatures) list.string(signature);
  }
  Writer body;
  body.raw(as_bytes(kMagic)).integer(kFormatVersion).raw(sha256(list.written())).raw(list.written());
  std::string text = to_pem(kHistoryTitle, body.written(), kColumns);
  limits::kSignatureFile.check(text.size());
  return text;
}

}  // namespace pqsig
