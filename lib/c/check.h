// One check, from its set-up to its verdict: which settings go together, and in what order calls may come.
#pragma once

#include <optional>
#include <string>

#include "pqsig/policy_updates.h"
#include "pqsig/verification.h"

namespace pqsig::c {

// pqsig/c.h describes the members. Once one has thrown, the object must not be used again.
class Check {
 public:
  Check() = default;
  Check(const Check&) = delete;
  Check& operator=(const Check&) = delete;

  void set_policy(ByteView text);
  void set_policy_signature(ByteView text);
  void add_keys(ByteView text);
  void add_fingerprint(std::string_view hex);
  void set_context(std::string context);
  void set_threshold(size_t holders);
  void add_revocations(ByteView list);
  void set_time(uint64_t time);
  void set_not_before(uint64_t time);
  void set_tree_name(std::string name);
  void allow_any_name();

  void begin(ByteView signature, const std::string& name);
  void update(ByteView piece);
  VerifyResult finish();
  VerifyResult check_policy_update(ByteView newer, ByteView signature);
  const std::optional<std::string>& policy_to_store() const { return policy_to_store_; }

 private:
  void require_setting_up() const;
  template <class Value>
  void set_once(std::optional<Value>& setting, Value value, const char* what);
  void end_setting_up();
  PolicyTerms terms() const;
  Verification& verification();

  bool is_setting_up_ = true;
  std::optional<Bytes> policy_;
  std::optional<Bytes> policy_signature_;
  std::optional<std::string> policy_to_store_;
  std::vector<Fingerprint> pins_;
  std::optional<std::string> context_;
  VerifyOptions options_;
  TrustedKeys distrusted_;
  TrustedKeys keys_;
  std::optional<Verification> verification_;  // It refers to keys_.
};

}  // namespace pqsig::c
