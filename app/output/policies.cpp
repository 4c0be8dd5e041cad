#include "output/policies.h"

#include "base/strings.h"
#include "output/console.h"
#include "pqsig/time.h"

namespace pqsig::app {
namespace {

std::vector<Json> to_json(const std::vector<Quorum>& rule) {
  std::vector<Json> quorums;
  quorums.reserve(rule.size());
  for (const Quorum& quorum : rule)
    quorums.push_back(Json().integer("any", quorum.any).texts("of", quorum.of));
  return quorums;
}

}  // namespace

void print_policy(const TrustPolicy& policy) {
  console::property("fingerprint", to_hex(policy.fingerprint()));
  console::property("serial", std::to_string(policy.serial));
  console::property("context", policy.context);
  if (policy.expires) console::property("expires", format_time(*policy.expires));
  console::property("release", "must be signed by " + describe_rule(policy.release));
  console::property("update", "must be signed by " + describe_rule(policy.update));
  const std::set<Fingerprint> revoked = policy.revoked_keys();
  for (const auto& [holder, keys] : policy.holders) {
    console::property("holder", holder);
    for (const auto& [key, retired] : keys) {
      std::string remarks = key.scheme_name();
      if (key.scheme() != nullptr && is_insecure(key.scheme()->status))
        remarks += ", " + describe_status(*key.scheme());
      if (retired) remarks += ", retired at " + format_time(*retired);
      if (revoked.count(key.fingerprint()) != 0) remarks += ", revoked";
      console::line("    " + to_hex(key.fingerprint()) + " (" + remarks + ")");
    }
  }
  for (const auto& [fingerprint, reason] : policy.revoked)
    console::property("revoked", to_hex(fingerprint) + (reason.empty() ? "" : " (" + reason + ")"));
}

void add_policy(const TrustPolicy& policy, Json& json) {
  std::vector<Json> keys;
  for (const auto& [holder, held] : policy.holders) {
    for (const auto& [key, retired] : held) {
      Json& entry = keys.emplace_back().text("holder", holder).text("fingerprint", to_hex(key.fingerprint()));
      entry.text("scheme", key.scheme_name());
      retired ? entry.time("retired", *retired) : entry.null("retired");
    }
  }
  std::vector<Json> revoked;
  revoked.reserve(policy.revoked.size());
  for (const auto& [fingerprint, reason] : policy.revoked)
    revoked.push_back(Json().text("fingerprint", to_hex(fingerprint)).text("reason", reason));
  json.text("fingerprint", to_hex(policy.fingerprint()))
      .integer("serial", policy.serial)
      .text("context", policy.context);
  policy.expires ? json.time("expires", *policy.expires) : json.null("expires");
  json.objects("keys", keys)
      .objects("release", to_json(policy.release))
      .objects("update", to_json(policy.update));
  json.objects("revoked", revoked);
}

std::string describe_progress(const PolicyState& state) {
  if (state.obstacle) return "recipients would never accept it: " + *state.obstacle;
  if (state.missing.empty() && state.complete)
    return "it is complete, and can be published with its signature file";
  const std::string missing = describe_rule(state.missing);
  if (!state.complete) return "it still needs the signature of " + missing;
  return "it is complete only until a key that signed it retires, so it also needs a lasting key of " +
         missing;
}

void print_versions(const char* label, const std::vector<VersionSummary>& versions) {
  for (const auto& [serial, fingerprint, signatures] : versions) {
    console::property(label, "serial " + std::to_string(serial) + ", " + counted(signatures, "signature") +
                                 ", " + to_hex(fingerprint));
  }
}

std::vector<Json> to_json(const std::vector<VersionSummary>& versions) {
  std::vector<Json> entries;
  entries.reserve(versions.size());
  for (const auto& [serial, fingerprint, signatures] : versions)
    entries.push_back(Json()
                          .integer("serial", serial)
                          .text("fingerprint", to_hex(fingerprint))
                          .integer("signatures", signatures));
  return entries;
}

void print_state(const PolicyState& state) {
  print_versions("history", state.history);
  print_versions("draft", state.drafts);
  if (state.parent) {
    for (const std::string& line : describe_changes(*state.parent, state.policy))
      console::property("change", line);
  }
  for (const std::string& holder : state.signed_by) console::property("signed by", holder);
  console::property("state", describe_progress(state));
}

void add_state(const PolicyState& state, Json& json) {
  json.texts("changes",
             state.parent ? describe_changes(*state.parent, state.policy) : std::vector<std::string>());
  json.flag("complete", state.complete)
      .texts("signed_by", state.signed_by)
      .objects("missing", to_json(state.missing));
  json.objects("history", to_json(state.history)).objects("drafts", to_json(state.drafts));
}

void warn_if_expired(const TrustPolicy& policy) {
  if (policy.expires && current_time() > *policy.expires)
    console::warning("the policy expired at " + format_time(*policy.expires) +
                     ", so nothing passes under it");
}

std::string name_policy(const TrustPolicy& policy) {
  return "the policy " + to_hex(policy.fingerprint()) + " (serial " + std::to_string(policy.serial) +
         ", context " + in_quotes(policy.context) + ")";
}

std::vector<std::string> print_changes(const PolicyChange& change) {
  std::vector<std::string> lines = describe_changes(change.before, change.after);
  console::result("  serial " + std::to_string(change.before.serial) + " becomes " +
                  std::to_string(change.after.serial));
  for (const std::string& line : lines) console::result("  " + line);
  return lines;
}

}  // namespace pqsig::app
