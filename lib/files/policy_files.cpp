// Policies on disk, for recipients. What authors do with them is in policy_authoring.cpp.
#include "pqsig/policy_files.h"

#include <list>

#include "files/amendment.h"
#include "files/offered_policy.h"
#include "files/signature_paths.h"
#include "pqsig/time.h"
#include "verdict/judge.h"

namespace pqsig {

OfferedPolicy::OfferedPolicy(const std::string& path) : path_(path) {
  const File file = File::open(path);
  name_ = file.name();
  policy_ = file.read_all(limits::kPolicyFile);
}

void OfferedPolicy::read_signature() {
  const std::string beside = signature_path_beside(path_);
  if (!beside.empty() && name_exists(beside))
    signature_ = File::open_regular(beside).read_all(limits::kSignatureFile);
}

PolicyOffer OfferedPolicy::offer() const {
  return {path_, policy_, signature_ ? std::optional<ByteView>(*signature_) : std::nullopt};
}

TrustPolicy read_policy(const std::string& path) {
  const OfferedPolicy file(path);
  return with_source(file.name(), [&] { return TrustPolicy::parse(file.offer().policy); });
}

PinnedPolicy read_pinned_policy(const std::string& path, const std::vector<Fingerprint>& pins,
                                const TrustedKeys& distrusted, const VerifyOptions& options) {
  OfferedPolicy file(path);
  if (!pins.empty()) file.read_signature();
  return with_source(file.name(), [&]() -> PinnedPolicy {
    if (auto failure = check_pins(file.offer(), pins, {current_time(), distrusted, options}))
      return {std::nullopt, failure};
    return {TrustPolicy::parse(file.offer().policy), std::nullopt};
  });
}

TrustedKeys read_policy_keys(const std::string& path, const std::vector<Fingerprint>& pins,
                             const TrustedKeys& distrusted, const VerifyOptions& options) {
  OfferedPolicy file(path);
  if (!pins.empty()) file.read_signature();
  return with_source(file.name(), [&] {
    return keys_of_policy(file.offer(), pins, {current_time(), distrusted, options});
  });
}

PolicyUpdate update_policy(const std::string& path, const std::vector<std::string>& newer_files,
                           const TrustedKeys& distrusted, const VerifyOptions& options) {
  // A file that cannot be read must not keep the others from being taken.
  std::list<OfferedPolicy> files;
  std::vector<PolicyOffer> offers;
  std::vector<OfferVerdict> unreadable;
  for (const std::string& newer : newer_files) {
    if (!signature_suffix_of(newer, SignatureFormat::kPqsig).empty()) continue;
    try {
      files.emplace_back(newer).read_signature();
      offers.push_back(files.back().offer());
    } catch (const Error& error) {
      VerifyResult& result = unreadable.emplace_back().result;
      fail(result, {Reason::kUnreadable, error.what(), error.hint()});
      result.path = newer;
    }
  }
  if (offers.empty() && unreadable.empty())
    throw Error(Errc::kUsage, "no policy was given",
                "name the policy; its signature file is found beside it");

  const Amendment file(path, limits::kPolicyFile);
  const TrustPolicy stored = read_policy(path);
  PolicyUpdate update = offers.empty() ? PolicyUpdate{stored}
                                       : follow_policy(stored, offers, {current_time(), distrusted, options});
  if (update.changed) file.replace(update.newest.encode());
  update.offers.insert(update.offers.end(), unreadable.begin(), unreadable.end());
  return update;
}

}  // namespace pqsig
