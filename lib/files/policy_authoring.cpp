// Writing a policy and its history.
#include <algorithm>
#include <sstream>

#include "files/amendment.h"
#include "files/configuration.h"
#include "files/offered_policy.h"
#include "files/signature_paths.h"
#include "policy/draft.h"
#include "policy/prudence.h"
#include "pqsig/policy_files.h"
#include "pqsig/time.h"

namespace pqsig {
namespace {

std::string history_path(const std::string& path) {
  return signature_path_for(path, SignatureFormat::kPqsig, "save the policy as a file");
}

// The file's own history, and the file itself unless that has it and no signature would be lost.
void take_in(const std::string& path, PolicyHistory& history) {
  OfferedPolicy file(path);
  file.read_signature();
  const PolicyOffer offer = file.offer();
  with_source(file.name(), [&] {
    PolicyVersion plain =
        PolicyVersion::signed_as_file(offer.policy, offer.signature.value_or(ByteView()), find_scheme);
    if (offer.signature) history.read(*offer.signature, find_scheme);
    if (!plain.signatures.empty() || history.find(plain.fingerprint) == nullptr)
      history.add(std::move(plain));
  });
}

// A policy with all that is known of its versions.
struct Sources {
  explicit Sources(const PolicySource& source) : file(source.path) {
    file.read_signature();
    policy = with_source(file.name(), [&] { return TrustPolicy::parse(file.offer().policy); });
    if (const std::optional<ByteView> signature = file.offer().signature) {
      with_source(history_path(source.path), [&] {
        history.read(*signature, find_scheme);
        loose_signatures = plain_signatures_in(*signature);
      });
    }
    for (const std::string& earlier : source.after) take_in(earlier, history);
    for (const PolicyVersion* version : history.versions()) {
      for (const Bytes& signature : version->signatures) loose_signatures.erase(signature);
    }
  }

  PolicyDraft draft() const {
    return with_source(file.name(), [&] { return PolicyDraft(policy, history, current_time()); });
  }

  OfferedPolicy file;
  TrustPolicy policy;
  PolicyHistory history;
  std::set<Bytes> loose_signatures;  // Those of the signature file that belong to no version.
};

bool is_same_step(const PolicyState& left, const PolicyState& right) {
  const auto parent_of = [](const PolicyState& state) {
    return state.parent ? state.parent->fingerprint() : kNoParent;
  };
  return left.policy.fingerprint() == right.policy.fingerprint() && parent_of(left) == parent_of(right);
}

}  // namespace

void write_new_policy(const std::string& path, const TrustPolicy& policy) {
  require_prudent_rules(policy);
  require_distinct_new_names(policy, nullptr);
  if (name_exists(path))
    throw Error(Errc::kExists, path + ": already exists",
                "change it with 'pqsig policy add', or choose another name");
  write_file(path, as_bytes(policy.encode()), Access::kPublic, IfExists::kRefuse);
}

PolicyChange edit_policy(const std::string& path, const std::function<bool(TrustPolicy&)>& edit) {
  require_not_in_trust_store(path);
  const Amendment file(path, limits::kPolicyFile);
  if (!file.old())
    throw Error(Errc::kUnreadable, path + ": does not exist", "'pqsig policy new' makes a policy");
  const TrustPolicy before = with_source(path, [&] { return TrustPolicy::parse(*file.old()); });
  TrustPolicy after = before;
  const std::optional<std::string> text = with_source(
      path + ": not changed", [&] { return edit(after) ? std::optional(after.encode()) : std::nullopt; });
  if (text) file.replace(*text);
  return {before, after};
}

bool has_history(const std::string& path) {
  const std::string beside = signature_path_beside(path);
  if (beside.empty() || !name_exists(beside)) return false;
  const SecretBytes text = File::open_regular(beside).read_all(limits::kSignatureFile);
  return with_source(beside, [&] { return holds_history(text); });
}

PolicyState read_policy_state(const PolicySource& source) { return Sources(source).draft().state(); }

PolicyState sign_policy(const PublicKey& key, const Signer& signer, const PolicySource& source,
                        const PolicyState& shown, const SignOptions& options) {
  const std::string output = history_path(source.path);
  const Amendment file(output, limits::kSignatureFile);
  const Sources sources(source);
  if (!sources.loose_signatures.empty()) {
    throw Error(
        Errc::kExists, output + ": not replaced: it holds signatures that 'pqsig sign' made",
        "to keep them, save the version that they sign as OLD.json and this file as OLD.json.pqsig, and "
        "pass --after OLD.json; otherwise delete the file");
  }
  PolicyDraft draft = sources.draft();
  if (!is_same_step(draft.state(), shown))
    throw Error(Errc::kChanged, source.path + ": it or its history changed after it was shown",
                "sign it again");
  with_source(source.path, [&] { draft.require_signer(key.fingerprint()); });

  SignOptions for_step;
  for_step.context = kPolicyContext;
  for_step.any_name = true;
  for_step.allow_insecure = options.allow_insecure;
  for_step.threads = options.threads;
  std::istringstream content(std::string(as_text(draft.content_to_sign())));
  const std::string block = sign_stream(key, signer, content, for_step);
  file.replace(with_source(output, [&] {
    for (const Bytes& body : plain_signatures_in(as_bytes(block))) draft.add_signature(body);
    return draft.encode();
  }));
  return draft.state();
}

}  // namespace pqsig
