// The boundary with C: pointers are checked on the way in, and exceptions become statuses on the way out.
#include <new>

#include "base/openssl.h"
#include "base/utf8.h"
#include "c/check.h"
#include "pqsig/c.h"

using namespace pqsig;

struct pqsig_verifier {
  c::Check check;
  std::optional<Errc> error;  // The first one. Nothing clears it.
  std::string message;
  VerifyResult verdict;
  std::vector<std::string> fingerprints;
  std::vector<pqsig_signer> signers;  // They point into the two members above.
};

namespace {

template <class Pointer>
Pointer not_null(Pointer pointer) {
  if (pointer == nullptr) throw Error(Errc::kUsage, "a pointer is null");
  return pointer;
}

ByteView view_of(const void* data, size_t size) {
  if (size > PTRDIFF_MAX) throw Error(Errc::kUsage, "a size is negative, or larger than any buffer");
  return {static_cast<const uint8_t*>(not_null(data)), size};
}

void record_error(pqsig_verifier& verifier, Errc code, const char* message) noexcept {
  verifier.error = code;
  try {
    verifier.message = escape_for_terminal(message);
  } catch (const std::bad_alloc&) {
    verifier.message.clear();
  }
}

// Runs `action` on a verifier that has had no error, and records what it throws.
template <class Action>
int guarded(pqsig_verifier* verifier, const Action& action) noexcept {
  if (verifier == nullptr || verifier->error) return PQSIG_ERROR;
  const ossl::ErrorMark mark;
  try {
    action(verifier->check);
    return PQSIG_OK;
  } catch (const Error& error) {
    record_error(*verifier, error.code(), error.what());
  } catch (const std::bad_alloc&) {
    record_error(*verifier, Errc::kInternal, "out of memory");
  } catch (const std::exception& error) {
    record_error(*verifier, Errc::kInternal, error.what());
  }
  return PQSIG_ERROR;
}

void record_verdict(pqsig_verifier& verifier, VerifyResult verdict) {
  verifier.message = escape_for_terminal(verdict.message);
  verifier.verdict = std::move(verdict);
  if (!verifier.verdict.ok()) return;
  const std::vector<Endorsement>& endorsements = verifier.verdict.signers;
  for (const Endorsement& signer : endorsements) verifier.fingerprints.push_back(to_hex(signer.fingerprint));
  for (size_t i = 0; i < endorsements.size(); ++i) {
    const Endorsement& signer = endorsements[i];
    verifier.signers.push_back({verifier.fingerprints[i].c_str(), signer.scheme.c_str(),
                                signer.holder.c_str(), signer.comment.c_str(), signer.created.value(),
                                signer.expires.value_or(0)});
  }
}

// The words are string literals, so they last and end with a zero byte.
int report_error(Errc code, const char** reason) noexcept {
  if (reason != nullptr)
    *reason = to_string(code).data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
  return PQSIG_ERROR;
}

// As guarded, for an action that returns the verdict.
template <class Action>
int judged(pqsig_verifier* verifier, const char** reason, const Action& action) noexcept {
  if (verifier == nullptr) return report_error(Errc::kUsage, reason);
  guarded(verifier, [&](c::Check& check) {
    not_null(reason);
    record_verdict(*verifier, action(check));
  });
  if (verifier->error) return report_error(*verifier->error, reason);
  const Reason found = verifier->verdict.reason;
  *reason = to_string(found).data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
  if (found == Reason::kOk) return PQSIG_OK;
  return is_callers_fault(found) ? PQSIG_ERROR : PQSIG_REJECTED;
}

}  // namespace

int pqsig_verify(const void* keys, size_t keys_size, const void* signature, size_t signature_size,
                 const void* data, size_t data_size, const char* name, const char** reason) {
  const ossl::Handle<pqsig_verifier, pqsig_verifier_free> verifier(pqsig_verifier_new());
  if (!verifier) return report_error(Errc::kInternal, reason);
  return judged(verifier.get(), reason, [&](c::Check& check) {
    check.add_keys(view_of(keys, keys_size));
    check.begin(view_of(signature, signature_size), not_null(name));
    check.update(view_of(data, data_size));
    return check.finish();
  });
}

pqsig_verifier* pqsig_verifier_new() try { return new pqsig_verifier; } catch (const std::bad_alloc&) {
  return nullptr;
}

void pqsig_verifier_free(pqsig_verifier* verifier) { delete verifier; }

int pqsig_verifier_set_policy(pqsig_verifier* verifier, const void* policy, size_t policy_size) {
  return guarded(verifier, [&](c::Check& check) { check.set_policy(view_of(policy, policy_size)); });
}

int pqsig_verifier_set_policy_signature(pqsig_verifier* verifier, const void* signature,
                                        size_t signature_size) {
  return guarded(verifier,
                 [&](c::Check& check) { check.set_policy_signature(view_of(signature, signature_size)); });
}

int pqsig_verifier_add_fingerprint(pqsig_verifier* verifier, const char* fingerprint) {
  return guarded(verifier, [&](c::Check& check) { check.add_fingerprint(not_null(fingerprint)); });
}

int pqsig_verifier_add_keys(pqsig_verifier* verifier, const void* keys, size_t keys_size) {
  return guarded(verifier, [&](c::Check& check) { check.add_keys(view_of(keys, keys_size)); });
}

int pqsig_verifier_set_context(pqsig_verifier* verifier, const char* context) {
  return guarded(verifier, [&](c::Check& check) { check.set_context(not_null(context)); });
}

int pqsig_verifier_set_threshold(pqsig_verifier* verifier, size_t holders) {
  return guarded(verifier, [&](c::Check& check) { check.set_threshold(holders); });
}

int pqsig_verifier_add_revocations(pqsig_verifier* verifier, const void* list, size_t list_size) {
  return guarded(verifier, [&](c::Check& check) { check.add_revocations(view_of(list, list_size)); });
}

int pqsig_verifier_set_time(pqsig_verifier* verifier, uint64_t time) {
  return guarded(verifier, [&](c::Check& check) { check.set_time(time); });
}

int pqsig_verifier_set_not_before(pqsig_verifier* verifier, uint64_t time) {
  return guarded(verifier, [&](c::Check& check) { check.set_not_before(time); });
}

int pqsig_verifier_set_tree_name(pqsig_verifier* verifier, const char* tree_name) {
  return guarded(verifier, [&](c::Check& check) { check.set_tree_name(not_null(tree_name)); });
}

int pqsig_verifier_allow_any_name(pqsig_verifier* verifier) {
  return guarded(verifier, [](c::Check& check) { check.allow_any_name(); });
}

int pqsig_verifier_begin(pqsig_verifier* verifier, const void* signature, size_t signature_size,
                         const char* name) {
  return guarded(verifier,
                 [&](c::Check& check) { check.begin(view_of(signature, signature_size), not_null(name)); });
}

int pqsig_verifier_update(pqsig_verifier* verifier, const void* data, size_t data_size) {
  return guarded(verifier, [&](c::Check& check) { check.update(view_of(data, data_size)); });
}

int pqsig_verifier_finish(pqsig_verifier* verifier, const char** reason) {
  return judged(verifier, reason, [](c::Check& check) { return check.finish(); });
}

int pqsig_verifier_check_policy_update(pqsig_verifier* verifier, const void* newer, size_t newer_size,
                                       const void* signature, size_t signature_size, const char** reason) {
  return judged(verifier, reason, [&](c::Check& check) {
    return check.check_policy_update(view_of(newer, newer_size), view_of(signature, signature_size));
  });
}

const pqsig_signer* pqsig_verifier_signer(const pqsig_verifier* verifier, size_t index) {
  if (verifier == nullptr || verifier->error || index >= verifier->signers.size()) return nullptr;
  return &verifier->signers[index];
}

const char* pqsig_verifier_policy_to_store(const pqsig_verifier* verifier) {
  if (verifier == nullptr) return nullptr;
  const std::optional<std::string>& text = verifier->check.policy_to_store();
  return text ? text->c_str() : nullptr;
}

const char* pqsig_verifier_message(const pqsig_verifier* verifier) {
  return verifier == nullptr ? "the verifier is null" : verifier->message.c_str();
}
