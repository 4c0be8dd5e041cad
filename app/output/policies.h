// Printing trust policies.
#pragma once

#include "output/json.h"
#include "pqsig/policy_files.h"

namespace pqsig::app {

void print_policy(const TrustPolicy& policy);
void add_policy(const TrustPolicy& policy, Json& json);

// Of the signing: whether it is complete, or whose signatures are missing.
std::string describe_progress(const PolicyState& state);
void print_state(const PolicyState& state);
void add_state(const PolicyState& state, Json& json);
void print_versions(const char* label, const std::vector<VersionSummary>& versions);
std::vector<Json> to_json(const std::vector<VersionSummary>& versions);

void warn_if_expired(const TrustPolicy& policy);

// "the policy FINGERPRINT (serial N, context TEXT)".
std::string name_policy(const TrustPolicy& policy);

// Prints what changed, and returns those lines.
std::vector<std::string> print_changes(const PolicyChange& change);

}  // namespace pqsig::app
