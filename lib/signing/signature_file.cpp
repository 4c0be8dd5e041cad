#include "signing/signature_file.h"

#include <cerrno>

#include "base/strings.h"
#include "format/bodies.h"
#include "format/time.h"
#include "io/file.h"
#include "io/paths.h"
#include "registry/gate.h"

namespace pqsig {
namespace {

std::string signer_and_trusted(const Fingerprint& signer, const char* standing, const TrustedKeys& trusted) {
  constexpr size_t kMostShown = 5;
  std::string list;
  size_t count = 0;
  for (const PublicKey& key : trusted.keys()) {
    if (trusted.is_revoked(key.fingerprint())) continue;
    if (++count <= kMostShown) list += (count == 1 ? "" : ", ") + to_hex(key.fingerprint());
  }
  if (count > kMostShown) list += " and " + std::to_string(count - kMostShown) + " more";
  return "signed by key " + to_hex(signer) + ", " + standing + "; trusted: " + (count == 0 ? "none" : list);
}

std::optional<Failure> check_standing(const Fingerprint& signer, const SignatureFile::Policy& policy) {
  const auto failure = [&](Reason reason, const std::string& standing, const char* hint) {
    return Failure{reason, signer_and_trusted(signer, standing.c_str(), policy.keys), hint};
  };
  const PublicKey* key = policy.keys.find(signer);
  if (key == nullptr) {
    return failure(Reason::kUnknownKey, "which is not trusted",
                   "get the signer's public key by a channel that you trust, and pass it with -p");
  }
  if (policy.keys.is_revoked(signer)) {
    return failure(Reason::kRevokedKey, "which is revoked",
                   "ask for a signature by the signer's current key");
  }
  if (key->scheme() != nullptr && is_insecure(key->scheme()->status) && !policy.options.allow_insecure) {
    return failure(Reason::kInsecureScheme,
                   "whose scheme " + key->scheme_name() + " is " + describe_status(*key->scheme()),
                   "such a signature proves little; --allow-insecure accepts it all the same");
  }
  return std::nullopt;
}

std::optional<Failure> check_terms(const Statement& statement, const SignatureFile::Policy& policy) {
  if (statement.context != policy.options.context) {
    const auto describe = [](std::string_view context) {
      return context.empty() ? "no context" : "the context " + in_quotes(context);
    };
    return Failure{Reason::kWrongContext,
                   "signed with " + describe(statement.context) + ", but checked with " +
                       describe(policy.options.context),
                   "the signature is for another purpose; --context states the one expected"};
  }
  if (statement.expires != 0 && policy.now > statement.expires) {
    return Failure{Reason::kExpired, "the signature expired at " + format_time(statement.expires),
                   "get a newer release, or judge it at an earlier time with --at"};
  }
  return std::nullopt;
}

}  // namespace

SignatureFile::SignatureFile(const Policy& policy, const std::string& signed_path) {
  std::string path = policy.options.signature_path;
  const bool named = !path.empty();
  try {
    if (!named) path = signature_path_for(signed_path, "-s");
    if (path != "-" && !status_of(path) && (errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG)) {
      failure_ = {Reason::kNoSignature, path + " does not exist",
                  "download the signature too, or name it with -s"};
      return;
    }
    text_ = (named ? File::open(path) : File::open_regular(path)).read_all(limits::kSignatureFile);
  } catch (const Error& error) {
    failure_ = {error.code() == Errc::kLimit ? Reason::kMalformedSignature : Reason::kUnreadable,
                error.what(), error.hint()};
    return;
  }
  examine(policy, text_, (path == "-" ? "stdin" : path) + ": ");
}

SignatureFile::SignatureFile(const Policy& policy, ByteView text) { examine(policy, text, ""); }

void SignatureFile::examine(const Policy& policy, ByteView text, const std::string& name) {
  try {
    for (const Block& block : armor_.emplace(text, Label::kSignature).require(Label::kSignature)) {
      std::optional<Failure> failure = examine_block(policy, block.body);
      if (!failure || (failure_ && failure_->reason >= failure->reason)) continue;
      if (failure->reason == Reason::kMalformedSignature) failure->message.insert(0, name);
      failure_ = std::move(failure);
    }
  } catch (const Error& error) {
    // An armor error or a limit spoils the whole file.
    if (error.code() != Errc::kMalformedSignature && error.code() != Errc::kLimit) throw;
    claims_.clear();
    failure_ = {Reason::kMalformedSignature, name + error.what(), error.hint()};
  }
}

std::optional<Failure> SignatureFile::examine_block(const Policy& policy, ByteView block) try {
  const SignatureBody body = SignatureBody::parse(block);
  if (auto failure = check_standing(body.fingerprint, policy)) return failure;
  const PublicKey* key = policy.keys.find(body.fingerprint);
  if (!body.is_signed_by(*key, policy.threads)) {
    return Failure{Reason::kBadSignature,
                   "the signature does not verify under key " + to_hex(body.fingerprint),
                   "it is damaged or forged; do not use the file"};
  }
  Statement statement = Statement::parse(body.statement);
  if (auto failure = check_terms(statement, policy)) return failure;
  claims_.push_back({key, std::move(statement)});
  return std::nullopt;
} catch (const Error& error) {
  if (error.code() == Errc::kUnavailableScheme) {
    return Failure{Reason::kUnavailableScheme, error.what(), error.hint()};
  }
  if (error.code() != Errc::kMalformedSignature) throw;
  return Failure{Reason::kMalformedSignature, error.what(), error.hint()};
}

}  // namespace pqsig
