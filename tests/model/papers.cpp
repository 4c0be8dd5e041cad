#include "model/papers.h"

#include <utility>

#include "support/histories.h"

namespace pqsig::test::model {
namespace {

PolicyVersion unsigned_form(const Version& version, const std::optional<Fingerprint>& parent) {
  if (parent) return PolicyVersion::tied_to(*parent, version.policy);
  return {std::nullopt, version.policy.encode(), version.policy, version.id, {}};
}

}  // namespace

StepSignature sign_step(const SecretKey& key, const Version& version,
                        const std::optional<Fingerprint>& parent, uint64_t date) {
  SignOptions options;
  options.context = kPolicyContext;
  options.created = date;
  const Bytes content = unsigned_form(version, parent).signed_content();
  return {key.public_key().fingerprint(), parent, version.id,
          first_body(sign_text(key, std::string(as_text(content)), options))};
}

void sign_release(Release& release, const SecretKey& key, const std::string& context, uint64_t date) {
  SignOptions options;
  options.context = context;
  options.created = date;
  release.signature_text += sign_text(key, release.content, options);
  release.signatures.push_back({key.public_key().fingerprint(), date, context, release.content});
}

SignatureFile history_file(const std::vector<Entry>& entries) {
  if (entries.empty()) return {};
  std::vector<PolicyVersion> versions;
  for (const Entry& entry : entries) {
    PolicyVersion version = unsigned_form(entry.version, entry.parent);
    for (const StepSignature& signature : entry.signatures) version.signatures.insert(signature.body);
    versions.push_back(std::move(version));
  }
  return {history_of(versions), entries, {}};
}

SignatureFile plain_file(const std::vector<StepSignature>& signatures) {
  std::string text;
  for (const StepSignature& signature : signatures) text += armored(BlockType::kSignature, signature.body);
  return {text, {}, signatures};
}

SignatureFile joined(SignatureFile first, const SignatureFile& second) {
  first.text += second.text;
  first.history.insert(first.history.end(), second.history.begin(), second.history.end());
  first.plain.insert(first.plain.end(), second.plain.begin(), second.plain.end());
  return first;
}

Offer offer_of(const Version& version, const SignatureFile& beside) {
  return {version, version.policy.encode(), beside};
}

}  // namespace pqsig::test::model
