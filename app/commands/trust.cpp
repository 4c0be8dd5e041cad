#include <algorithm>
#include <set>

#include "base/strings.h"
#include "commands/commands.h"
#include "keys/named_keys.h"
#include "keys/openssh/key_blob.h"
#include "keys/secret_key.h"
#include "keys/sources.h"
#include "output/console.h"
#include "output/policies.h"
#include "output/ssh_forms.h"
#include "output/verdicts.h"
#include "pqsig/key_files.h"
#include "pqsig/time.h"

namespace pqsig::app {
namespace {

constexpr const char* kCompareFingerprint =
    "compare the fingerprint with one that reached you by another channel";

std::set<Fingerprint> as_set(const std::vector<Fingerprint>& fingerprints) {
  return {fingerprints.begin(), fingerprints.end()};
}

std::vector<PublicKey> chosen_keys(const TrustArguments& arguments) {
  const std::set<Fingerprint> pins = as_set(fingerprint_arguments(arguments.fingerprints));
  std::vector<PublicKey> keys = keys_in_file(arguments.key);
  if (pins.empty()) return keys;
  std::vector<PublicKey> chosen;
  for (const Fingerprint& pin : pins) {
    const auto found = std::find_if(keys.begin(), keys.end(),
                                    [&](const PublicKey& key) { return key.fingerprint() == pin; });
    if (found == keys.end()) {
      throw Error(Errc::kWrongKey, arguments.key + ": does not hold key " + to_hex(pin),
                  "do not trust this file; get the key and its fingerprint from the owner again");
    }
    chosen.push_back(*found);
  }
  return chosen;
}

std::vector<std::string> in_hex(const std::vector<Fingerprint>& fingerprints) {
  std::vector<std::string> texts;
  texts.reserve(fingerprints.size());
  for (const Fingerprint& fingerprint : fingerprints) texts.push_back(to_hex(fingerprint));
  return texts;
}

class Listing {
 public:
  explicit Listing(const TrustStore& store)
      : store_(store), revoked_(store.revoked()), distrusted_(as_set(revoked_)), unlisted_(distrusted_) {}

  // The user's own key has no label.
  void add(const std::optional<std::string>& label) {
    std::string path;
    try {
      path = label ? store_.key_file(*label) : store_.own_key_file().value_or("");
      if (label && store_.has_policy(*label)) return add_policy(*label, path);
      for (const PublicKey& key : read_public_keys(path)) add_key(label, path, key);
    } catch (const Error& error) {
      if (label && !store_.has_label(*label)) return;  // It was removed meanwhile.
      all_read_ = false;
      console::error(error);
      start_entry(label, path).error(error);
    }
  }

  int finish() const {
    for (const Fingerprint& fingerprint : unlisted_) print("(no label)", fingerprint, "revoked");
    if (entries_.empty() && policies_.empty())
      console::hint("no key is trusted yet; see 'pqsig trust add --help'");
    console::json(Json()
                      .flag("ok", all_read_)
                      .objects("keys", entries_)
                      .objects("policies", policies_)
                      .texts("revoked", in_hex(revoked_)));
    return all_read_ ? kExitOk : kExitError;
  }

 private:
  static void print(const std::string& label, const Fingerprint& fingerprint, const std::string& remarks) {
    if (!console::width()) return console::line(label + "  " + to_hex(fingerprint) + "  " + remarks);
    console::line(label + ": " + remarks);
    console::line("  " + to_hex(fingerprint));
  }

  void add_key(const std::optional<std::string>& label, const std::string& path, const PublicKey& key) {
    const bool is_revoked = distrusted_.count(key.fingerprint()) != 0;
    unlisted_.erase(key.fingerprint());
    std::string remarks = key.scheme_name() + (is_revoked ? ", revoked" : "");
    if (ssh::is_openssh_scheme(key.scheme_name())) {
      for (const std::string& form : ssh_fingerprints(key)) remarks += ", " + form;
    }
    print(label.value_or(std::string(TrustStore::kOwnLabel)), key.fingerprint(), remarks);
    start_entry(label, path)
        .text("fingerprint", to_hex(key.fingerprint()))
        .text("scheme", key.scheme_name())
        .flag("revoked", is_revoked);
  }

  void add_policy(const std::string& label, const std::string& path) {
    const TrustPolicy policy = read_policy(path);
    std::string remarks =
        "policy for " + in_quotes(policy.context) + ", serial " + std::to_string(policy.serial);
    if (policy.expires) remarks += ", good until " + format_time(*policy.expires);
    unlisted_.erase(policy.fingerprint());
    if (distrusted_.count(policy.fingerprint()) != 0) remarks += ", revoked";
    print(label, policy.fingerprint(), remarks);
    app::add_policy(policy, policies_.emplace_back().text("label", label).text("key_file", path));
  }

  Json& start_entry(const std::optional<std::string>& label, const std::string& path) {
    Json& entry = entries_.emplace_back();
    return (label ? entry.text("label", *label) : entry.null("label")).text("key_file", path);
  }

  const TrustStore& store_;
  std::vector<Fingerprint> revoked_;
  std::set<Fingerprint> distrusted_;
  std::set<Fingerprint> unlisted_;
  std::vector<Json> entries_;
  std::vector<Json> policies_;
  bool all_read_ = true;
};

VerifyOptions options_for_steps(const CommonArguments& common) {
  VerifyOptions options;
  options.allow_insecure = common.allow_insecure;
  return options;
}

int trust_policy(const TrustStore& store, const TrustArguments& arguments, const CommonArguments& common) {
  TrustedKeys distrusted;
  store.apply_revocations(distrusted);
  const PinnedPolicy pinned = read_pinned_policy(
      arguments.policy, fingerprint_arguments(arguments.fingerprints), distrusted, options_for_steps(common));
  if (const std::optional<Failure>& failure = pinned.failure) {
    console::failed(arguments.policy,
                    " (" + std::string(to_string(failure->reason)) + "): " + failure->message);
    console::hint(failure->hint);
    console::json(Json()
                      .flag("ok", false)
                      .text("label", arguments.label)
                      .error(to_string(failure->reason), failure->message, failure->hint));
    return is_callers_fault(failure->reason) ? kExitError : kExitRejected;
  }
  const TrustPolicy& policy = pinned.policy.value();
  const bool is_new = store.add(arguments.label, policy);
  console::result(arguments.label + (is_new ? ": now trusts " : ": unchanged, as it holds ") +
                  name_policy(policy));
  console::result("  a release needs " + describe_rule(policy.release));
  warn_if_expired(policy);
  if (is_new && arguments.fingerprints.empty()) console::hint(kCompareFingerprint);
  Json described;
  add_policy(policy, described);
  console::json(Json()
                    .flag("ok", true)
                    .text("label", arguments.label)
                    .text("key_file", store.key_file(arguments.label))
                    .object("policy", described));
  return kExitOk;
}

}  // namespace

int run_trust_add(const TrustArguments& arguments, const CommonArguments& common) {
  const TrustStore store = trust_store();
  if (!arguments.policy.empty()) return trust_policy(store, arguments, common);
  if (arguments.key.empty())
    throw Error(Errc::kUsage, "KEYFILE or --policy is required", "see 'pqsig trust add --help'");
  const std::vector<PublicKey> keys = chosen_keys(arguments);
  const std::set<Fingerprint> revoked = as_set(store.revoked());
  const std::vector<PublicKey> added =
      store.add(arguments.label, keys,
                arguments.append ? TrustStore::IfLabelExists::kAppend : TrustStore::IfLabelExists::kRefuse);
  if (added.empty()) console::result(arguments.label + ": unchanged, as it holds that already");
  std::vector<Json> entries;
  for (const PublicKey& key : added) {
    const std::string fingerprint = to_hex(key.fingerprint());
    console::result(arguments.label + ": now trusts the " + key.scheme_name() + " key " + fingerprint);
    if (ssh::is_openssh_scheme(key.scheme_name())) print_ssh_forms(key);
    entries.push_back(Json().text("fingerprint", fingerprint).text("scheme", key.scheme_name()));
    if (revoked.count(key.fingerprint()) != 0)
      console::urgent_warning("key " + fingerprint + " is revoked, so its signatures will fail");
    if (key.scheme() != nullptr) warn_if_insecure(*key.scheme());
  }
  if (!added.empty() && arguments.fingerprints.empty()) console::hint(kCompareFingerprint);
  console::json(Json()
                    .flag("ok", true)
                    .text("label", arguments.label)
                    .text("key_file", store.key_file(arguments.label))
                    .objects("added", entries));
  return kExitOk;
}

int run_trust_update(const TrustArguments& arguments, const CommonArguments& common) {
  const VerifyOptions options = options_for_steps(common);
  const PolicyUpdate update = trust_store().update(arguments.label, arguments.newer_policies, options);
  SignerReport signers;
  std::vector<Json> entries;
  int status = kExitOk;
  for (const auto& [result, steps] : update.offers) {
    print_verdict(result, options, signers);
    std::vector<std::string> changes;
    for (const PolicyChange& step : steps) {
      for (std::string& line : print_changes(step)) changes.push_back(std::move(line));
    }
    entries.push_back(to_json(result, signers).texts("changes", changes));
    status = std::max(status, exit_status(result));
  }
  console::result(arguments.label + (update.changed ? ": now trusts " : ": unchanged, as it holds ") +
                  name_policy(update.newest));
  warn_if_expired(update.newest);
  Json described;
  add_policy(update.newest, described);
  Json json;
  json.flag("ok", update.ok()).text("label", arguments.label).flag("changed", update.changed);
  console::json(json.objects("results", entries).object("policy", described));
  return status;
}

int run_trust_list(const TrustArguments& /*arguments*/, const CommonArguments& /*common*/) {
  const TrustStore store = trust_store();
  Listing listing(store);
  if (store.own_key_file()) listing.add(std::nullopt);
  for (const std::string& label : store.labels()) listing.add(label);
  return listing.finish();
}

int run_trust_remove(const TrustArguments& arguments, const CommonArguments& /*common*/) {
  const TrustStore store = trust_store();
  const std::vector<Fingerprint> keys = fingerprint_arguments(arguments.fingerprints);
  const std::string path =
      keys.empty() ? store.remove(arguments.label) : store.remove_keys(arguments.label, keys);
  for (const Fingerprint& key : keys)
    console::result(arguments.label + ": no longer trusts key " + to_hex(key));
  if (!store.has_label(arguments.label)) console::result(arguments.label + ": removed");
  console::json(Json().flag("ok", true).text("label", arguments.label).text("key_file", path));
  return kExitOk;
}

int run_trust_revoke(const TrustArguments& arguments, const CommonArguments& /*common*/) {
  const TrustStore store = trust_store();
  const std::vector<Fingerprint> named =
      fingerprints_named(arguments.key, "'pqsig trust list' shows the fingerprints");
  const std::vector<Fingerprint> added = store.revoke(named, arguments.reason);
  const std::set<Fingerprint> fresh = as_set(added);
  for (const Fingerprint& fingerprint : named)
    console::result((fresh.count(fingerprint) != 0 ? "revoked key " : "already revoked ") +
                    to_hex(fingerprint));
  console::json(Json()
                    .flag("ok", true)
                    .text("revocation_file", store.revocation_file())
                    .texts("revoked", in_hex(named))
                    .texts("added", in_hex(added)));
  return kExitOk;
}

}  // namespace pqsig::app
