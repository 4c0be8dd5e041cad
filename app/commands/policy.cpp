#include <chrono>
#include <thread>

#include "base/strings.h"
#include "commands/commands.h"
#include "keys/named_keys.h"
#include "keys/secret_key.h"
#include "os/paths.h"
#include "output/console.h"
#include "output/policies.h"
#include "pqsig/time.h"

namespace pqsig::app {
namespace {

constexpr const char* kSeeKeys = "'pqsig inspect' lists the keys of a policy";

std::vector<PublicKey> admitted_keys(const std::string& path, const CommonArguments& common) {
  std::vector<PublicKey> keys = keys_in_file(path);
  for (const PublicKey& key : keys) {
    if (key.scheme() != nullptr) admit_scheme(*key.scheme(), common);
  }
  return keys;
}

std::string holder_named_by(const std::string& path) {
  constexpr std::string_view kSuffix = ".pub";
  if (uses_stdin(path))
    throw Error(Errc::kUsage, "stdin gives no name for its holder", "save the key as NAME.pub");
  const std::string name = last_component(path);
  return name.substr(0, name.size() - (ends_with(name, kSuffix) ? kSuffix.size() : 0));
}

std::optional<uint64_t> expiry_argument(const std::string& text) {
  return text == "never" ? std::nullopt : std::optional(parse_expiry(text, current_time()));
}

std::vector<Quorum> rule_argument(const Words& quorums) {
  std::vector<Quorum> rule;
  rule.reserve(quorums.size());
  for (const std::string& quorum : quorums) rule.push_back(parse_quorum(quorum));
  return rule;
}

int report(const std::string& path, const TrustPolicy& policy, const std::vector<std::string>& changes) {
  Json json;
  add_policy(policy, json.flag("ok", true).text("path", path));
  console::json(json.texts("changes", changes));
  return kExitOk;
}

int edit(const std::string& path, const std::function<bool(TrustPolicy&)>& action) {
  const PolicyChange change = edit_policy(path, action);
  if (change.after.serial == change.before.serial) {
    console::result(path + ": unchanged, as it says that already");
    return report(path, change.after, {});
  }
  console::result(path + ": now " + name_policy(change.after));
  const std::vector<std::string> changes = print_changes(change);
  const std::set<std::string> in_release = holders_in(change.after.release);
  const std::set<std::string> in_update = holders_in(change.after.update);
  for (const auto& [holder, keys] : change.after.holders) {
    if (change.before.holders.count(holder) + in_release.count(holder) + in_update.count(holder) == 0)
      console::result("  " + in_quotes(holder) + " is in no quorum yet; 'pqsig policy set' puts them in one");
  }
  warn_if_expired(change.after);
  console::hint(
      change.after.can_always_be_updated()
          ? "before you publish it, have it signed with 'pqsig policy sign'"
          : "its update rule needs a retired key, so recipients will refuse it until 'pqsig policy add' "
            "replaces that");
  return report(path, change.after, changes);
}

}  // namespace

int run_policy_new(const PolicyArguments& arguments, const CommonArguments& common) {
  if (names_stdout(arguments.path)) console::reserve_stdout();
  std::map<std::string, std::vector<PublicKey>> holders;
  for (const std::string& path : arguments.key_files) {
    const std::string holder = holder_named_by(path);
    if (!holders.emplace(holder, admitted_keys(path, common)).second)
      throw Error(Errc::kUsage, "two files would give the holder " + in_quotes(holder), "rename one of them");
  }
  TrustPolicy policy = TrustPolicy::create(arguments.context, holders, arguments.threshold);
  if (!arguments.expires.empty()) policy.expires = expiry_argument(arguments.expires);
  if (names_stdout(arguments.path)) {
    console::data(as_bytes(policy.encode()));
  } else {
    write_new_policy(arguments.path, policy);
  }
  console::result(arguments.path + ": " + name_policy(policy));
  console::result("  a release or an update needs " + describe_rule(policy.release));
  warn_if_expired(policy);
  console::hint("before you publish it, have it signed with 'pqsig policy sign'");
  return report(arguments.path, policy, {});
}

int run_policy_add(const PolicyArguments& arguments, const CommonArguments& common) {
  const std::vector<PublicKey> keys = admitted_keys(arguments.key, common);
  return edit(arguments.path, [&](TrustPolicy& policy) { return policy.add(arguments.holder, keys); });
}

int run_policy_set(const PolicyArguments& arguments, const CommonArguments& /*common*/) {
  if (arguments.release.empty() && arguments.update.empty() && arguments.expires.empty())
    throw Error(Errc::kUsage, "there is nothing to set", "give --release, --update or --expires");
  PolicySettings settings{rule_argument(arguments.release), rule_argument(arguments.update)};
  if (!arguments.expires.empty()) settings.expires.emplace(expiry_argument(arguments.expires));
  return edit(arguments.path, [&](TrustPolicy& policy) { return policy.set(settings); });
}

int run_policy_retire(const PolicyArguments& arguments, const CommonArguments& /*common*/) {
  const std::vector<Fingerprint> keys = fingerprints_named(arguments.key, kSeeKeys);
  // Signatures are dated in whole seconds. Only the start of the next one parts those that were made before
  // this command from those made after it.
  if (arguments.at.empty())
    std::this_thread::sleep_until(std::chrono::ceil<std::chrono::seconds>(std::chrono::system_clock::now()));
  const std::optional<uint64_t> time =
      arguments.at.empty() ? std::nullopt : std::optional(parse_start(arguments.at));
  return edit(arguments.path, [&](TrustPolicy& policy) { return policy.retire(keys, time, current_time()); });
}

int run_policy_revoke(const PolicyArguments& arguments, const CommonArguments& /*common*/) {
  const std::vector<Fingerprint> keys = fingerprints_named(arguments.key, kSeeKeys);
  return edit(arguments.path, [&](TrustPolicy& policy) { return policy.revoke(keys, arguments.reason); });
}

}  // namespace pqsig::app
