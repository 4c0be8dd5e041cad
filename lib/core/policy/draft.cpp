#include "policy/draft.h"

#include <algorithm>

#include "base/buffer.h"
#include "containers/container.h"
#include "policy/enforcement.h"
#include "policy/prudence.h"
#include "pqsig/time.h"

namespace pqsig {
namespace {

std::string serial_of(const PolicyVersion& version) {
  return "serial " + std::to_string(version.policy.serial);
}

// Which schemes to accept is each recipient's choice.
VerifyResult check_by(const TrustPolicy& policy, const PolicyVersion& version,
                      std::optional<uint64_t> retirement_clock) {
  VerifyOptions options;
  options.allow_insecure = true;
  VerifyResult result =
      UpdateRule(policy, {}, retirement_clock).check(version, retirement_clock.value_or(0), options);
  // A version that cannot be checked here must not be dropped as a draft.
  if (result.reason == Reason::kUnavailableScheme)
    throw Error(Errc::kUnavailableScheme, serial_of(version) + ": " + result.message, result.hint);
  return result;
}

// Without a clock it asks whether the version was complete when it was signed: recipients may hold it since.
std::optional<std::string> why_incomplete(const PolicyVersion& version, const TrustPolicy* parent,
                                          std::optional<uint64_t> retirement_clock) {
  if (version.signatures.empty()) return "nobody has signed it";
  if (parent != nullptr) {
    if (std::optional<std::string> cause = why_not_successor(*parent, version.policy)) return cause;
  }
  for (const TrustPolicy* judge : {parent, &version.policy}) {
    if (judge == nullptr) continue;
    if (const VerifyResult result = check_by(*judge, version, retirement_clock); !result.ok())
      return result.message;
  }
  return std::nullopt;
}

std::set<std::string> holders_who_signed(const PolicyVersion& version, const TrustPolicy& judge,
                                         uint64_t time) {
  std::set<std::string> holders;
  for (const Endorsement& signer : check_by(judge, version, time).signers) holders.insert(signer.holder);
  return holders;
}

void add_missing(const PolicyVersion& version, const TrustPolicy& judge, std::vector<Quorum>& missing) {
  const std::set<std::string> have = holders_who_signed(version, judge, kLatestTime);
  const std::set<std::string> able = judge.lasting_holders();
  for (const Quorum& quorum : judge.update) {
    Quorum rest{quorum.any, {}};
    for (const std::string& holder : quorum.of) {
      if (have.count(holder) != 0 && rest.any > 0) --rest.any;
      if (have.count(holder) == 0 && able.count(holder) != 0) rest.of.push_back(holder);
    }
    const auto is_same = [&](const Quorum& other) { return other.any == rest.any && other.of == rest.of; };
    if (rest.any > 0 && std::none_of(missing.begin(), missing.end(), is_same)) missing.push_back(rest);
  }
}

[[noreturn]] void reject_history(const std::string& cause) {
  throw Error(Errc::kConflict, cause,
              "restore the signature file that was last published, and give --after only versions that were");
}

}  // namespace

PolicyDraft::PolicyDraft(const TrustPolicy& policy, const PolicyHistory& history, uint64_t now)
    : now_(now), version_(PolicyVersion::tied_to(kNoParent, policy)) {
  find_line(history);
  for (const PolicyVersion* complete : line_) {
    if (complete->fingerprint == version_.fingerprint) break;
    review_step_to(*complete);
    parent_ = complete;
  }
  if (parent_ != nullptr) version_.parent = parent_->fingerprint;
  for (const PolicyVersion* known : history.versions()) {
    if (known->fingerprint == version_.fingerprint && known->parent == version_.parent)
      version_.signatures = known->signatures;
  }
}

void PolicyDraft::find_line(const PolicyHistory& history) {
  std::map<Fingerprint, const PolicyVersion*> complete{{kNoParent, nullptr}};
  std::map<Fingerprint, std::string> faults;  // Such a version may yet come again, with better signatures.
  for (const PolicyVersion* version : history.versions()) {
    if (complete.count(version->fingerprint) != 0) continue;
    const Fingerprint last = line_.empty() ? kNoParent : line_.back()->fingerprint;
    const auto parent = complete.find(version->parent.value_or(last));
    if (parent == complete.end())
      reject_history(serial_of(*version) + " follows a version that is not complete");
    // Recipients know the oldest plain file by its fingerprint, so it needs no signature.
    const bool is_plain_first = !version->parent && line_.empty();
    const std::optional<std::string> cause =
        is_plain_first
            ? std::nullopt
            : why_incomplete(*version, parent->second == nullptr ? nullptr : &parent->second->policy,
                             std::nullopt);
    if (!cause && parent->first == last) {
      complete[version->fingerprint] = line_.emplace_back(version);
    } else if (!version->parent) {
      faults.emplace(version->fingerprint, serial_of(*version) + " is not complete: " + cause.value_or(""));
    } else if (version->fingerprint == version_.fingerprint) {
      continue;  // It is signed anew, on top of the line.
    } else if (cause) {
      drafts_.push_back(version);
    } else {
      faults.emplace(version->fingerprint, "the history has two branches: " + serial_of(*version) +
                                               " does not follow " + serial_of(*line_.back()));
    }
  }
  for (const auto& [fingerprint, fault] : faults) {
    if (complete.count(fingerprint) == 0) reject_history(fault);
  }
  const auto is_complete = [&](const PolicyVersion* draft) {
    return complete.count(draft->fingerprint) != 0;
  };
  drafts_.erase(std::remove_if(drafts_.begin(), drafts_.end(), is_complete), drafts_.end());
}

// By today's clock, as a recipient would. Otherwise a backdated step could hide its changes from the signer.
void PolicyDraft::review_step_to(const PolicyVersion& version) {
  for (const TrustPolicy* judge : {parent(), &version.policy}) {
    if (judge == nullptr) continue;
    const VerifyResult result = check_by(*judge, version, now_);
    for (const Endorsement& signer : result.signers) earlier_signers_.insert(signer.fingerprint);
    if (!result.ok() && parent_ != nullptr && !lapsed_)
      lapsed_ = "the step to " + serial_of(version) + " no longer passes: " + result.message;
  }
}

std::optional<std::string> PolicyDraft::obstacle() const {
  if (lapsed_) return lapsed_;
  if (parent_ != nullptr) return why_not_successor(parent_->policy, version_.policy);
  if (!version_.policy.can_always_be_updated()) return std::string(kStrandsRecipients);
  return std::nullopt;
}

PolicyState PolicyDraft::state() const {
  PolicyState state{version_.policy};
  if (parent_ != nullptr) state.parent = parent_->policy;
  state.obstacle = obstacle();
  state.earlier_signers = earlier_signers_;
  // It may be complete as a plain file, with signatures of its own.
  const PolicyVersion* judged = &version_;
  for (const PolicyVersion* complete : line_) {
    if (complete->fingerprint != version_.fingerprint) {
      state.history.push_back(complete->summary());
      continue;
    }
    if (!complete->parent && !why_incomplete(*complete, parent(), now_)) judged = complete;
  }
  state.complete = !state.obstacle && !why_incomplete(*judged, parent(), now_);
  if (state.complete) state.history.push_back(judged->summary());
  std::sort(
      state.history.begin(), state.history.end(),
      [](const VersionSummary& left, const VersionSummary& right) { return left.serial < right.serial; });
  std::set<std::string> signers;
  for (const TrustPolicy* judge : {parent(), &version_.policy}) {
    if (judge == nullptr) continue;
    signers.merge(holders_who_signed(*judged, *judge, now_));
    add_missing(*judged, *judge, state.missing);
  }
  state.signed_by.assign(signers.begin(), signers.end());
  for (const PolicyVersion* draft : drafts_) state.drafts.push_back(draft->summary());
  return state;
}

void PolicyDraft::require_signer(const Fingerprint& signer) const {
  const TrustPolicy& policy = version_.policy;
  if (const std::optional<std::string> cause = obstacle()) {
    throw Error(
        Errc::kConflict, "recipients would never accept this version: " + *cause,
        lapsed_
            ? "if that version is the project's, put it back for a moment and sign it with a current key; "
              "otherwise restore the two files that were last published"
            : "start from the last complete version; the 'pqsig policy' commands raise the serial");
  }
  require_prudent_rules(policy);
  require_distinct_new_names(policy, parent());
  const std::optional<std::string> cause = why_not_counted(signer, now_, policy, policy.update);
  if (!cause ||
      (parent_ != nullptr && !why_not_counted(signer, now_, parent_->policy, parent_->policy.update)))
    return;
  throw Error(Errc::kWrongKey, "key " + to_hex(signer) + " would not count: " + *cause,
              "'pqsig inspect' shows whose signatures the policy still needs");
}

void PolicyDraft::add_signature(ByteView body) {
  const auto signer_of = [](ByteView block) {
    return container_for(SignatureFormat::kPqsig).parse(block).signer;
  };
  std::set<Bytes> kept{copy_of(body)};
  for (const Bytes& other : version_.signatures) {
    if (signer_of(other) != signer_of(body)) kept.insert(other);
  }
  version_.signatures = std::move(kept);
}

std::string PolicyDraft::encode() const {
  std::vector<const PolicyVersion*> versions = line_;
  const auto own = std::find_if(versions.begin(), versions.end(), [&](const PolicyVersion* complete) {
    return complete->fingerprint == version_.fingerprint && complete->parent;
  });
  (own == versions.end() ? versions.emplace_back() : *own) = &version_;
  return encode_history(versions);
}

}  // namespace pqsig
