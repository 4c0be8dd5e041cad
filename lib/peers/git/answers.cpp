#include <algorithm>

#include "base/buffer.h"
#include "base/hints.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "containers/ssh/signature.h"
#include "files/source.h"
#include "keys/openssh/lines.h"
#include "keys/revocation.h"
#include "os/paths.h"
#include "os/process.h"
#include "peers/git/allowed_signers.h"
#include "peers/git/ssh_keygen.h"
#include "pqsig/time.h"
#include "pqsig/verify.h"
#include "verdict/judge.h"

namespace pqsig::git {
namespace {

template <class Parse>
auto parse_file(const std::string& path, const Limit& limit, const Parse& parse) {
  if (uses_stdin(path)) throw Error(Errc::kUsage, path + ": stdin carries the signed data", "name a file");
  const SecretBytes text = File::open(path).read_all(limit);
  return with_source(path, [&] { return parse(text); });
}

Answer refusal(const std::string& message, const std::string& hint = {}) {
  return {false, "", message, hint};
}

Bytes first_signature(ByteView file) {
  return copy_of(container_for(SignatureFormat::kSsh).read(file).require(BlockType::kSignature).at(0).body);
}

ssh::AllowedSigners read_allowed(const Query& query) {
  return parse_file(query.allowed_signers_path, limits::kSshKeyList, ssh::AllowedSigners::parse);
}

Answer with_warnings_of(const ssh::AllowedSigners& allowed, const Query& query, Answer answer) {
  for (const std::string& cause : allowed.skipped)
    answer.warnings.push_back(query.allowed_signers_path + ": " + cause);
  return answer;
}

// YYYYMMDDHHMMSSZ.
std::string in_utc(uint64_t time) {
  std::string text = format_time(time);
  text.erase(
      std::remove_if(text.begin(), text.end(), [](char at) { return at == '-' || at == ':' || at == 'T'; }),
      text.end());
  return text;
}

// One question about one signature.
class Inquiry {
 public:
  // Like ssh-keygen, it reads only the first signature of the file.
  explicit Inquiry(const Query& query)
      : query_(query),
        time_(query.time.empty() ? current_time() : ssh::parse_time(query.time)),
        body_(parse_file(query.signature_path, limits::kSshSignatureFile, first_signature)),
        signer_(ssh::Signature::parse(body_).signer) {}

  void read_allowed_signers() { allowed_ = read_allowed(query_); }

  Answer find_principals() const {
    if (!signer_.key) return with_warnings(hand_over("find-principals"));
    for (const ssh::AllowedSigner& line : allowed_.value().lines) {
      if (line.key != signer_.key->fingerprint() || !line.is_valid_at(time_)) continue;
      std::string names;
      for (const std::string& name : line.named_principals()) names += name + "\n";
      if (!names.empty()) return with_warnings({true, names, ""});
    }
    return with_warnings(
        refusal("no principal may sign with " + key_in_words() + " at " + format_time(time_)));
  }

  Answer verify(TrustedKeys keys) {
    if (!query_.revocation_path.empty()) {
      revoked_ = parse_file(query_.revocation_path, limits::kSshKeyList, ssh::RevokedKeys::parse);
      for (const Fingerprint& fingerprint : revoked_->fingerprints) keys.revoke(fingerprint);
    }
    if (is_revoked(keys)) return refusal(key_in_words() + " is revoked");
    if (revoked_ && revoked_->has_in_comment(signer_))
      throw named_in_comment(query_.revocation_path, key_in_words());
    const bool has_binary_list = revoked_ && revoked_->is_binary;
    if (!signer_.key || (has_binary_list && ssh::is_ed25519(*signer_.key)))
      return with_warnings(hand_over("verify"));
    // Not even for the composite: such a list knows it by one of its two types, and a forger picks the other.
    if (has_binary_list) {
      throw Error(
          Errc::kMalformedList,
          query_.revocation_path + ": a binary revocation list cannot be checked for " + key_in_words(),
          hint::kListSshKeys);
    }
    if (const std::optional<std::string> cause = why_not_allowed(*signer_.key))
      return with_warnings(refusal(*cause));
    return with_warnings(check(keys, *signer_.key, " for " + escape_for_terminal(query_.principal)));
  }

  Answer check_novalidate(TrustedKeys keys) const {
    if (is_revoked(keys)) return refusal(key_in_words() + " is revoked");
    return signer_.key ? check(keys, *signer_.key, "") : hand_over("check-novalidate");
  }

  // What a check that passed prints.
  Answer as_asked(Answer answer) const {
    if (query_.is_quiet) answer.output.clear();
    if (answer.ok && query_.prints_key) answer.output += signer_.line() + "\n";
    return answer;
  }

 private:
  std::string key_in_words() const { return signer_.short_type() + " key " + signer_.fingerprint(); }

  bool is_revoked(const TrustedKeys& keys) const {
    const std::vector<PublicKey> within = signer_.keys_within();
    for (const PublicKey& key : within) keys.require_not_named_in_comment(key.fingerprint());
    return std::any_of(within.begin(), within.end(),
                       [&](const PublicKey& key) { return keys.is_revoked(key.fingerprint()); });
  }

  std::optional<std::string> why_not_allowed(const PublicKey& key) const {
    const std::string& path = query_.allowed_signers_path;
    std::string cause = path + " does not list " + key_in_words() + " for " + in_quotes(query_.principal);
    for (const ssh::AllowedSigner& line : allowed_.value().lines) {
      if (line.key != key.fingerprint() || !ssh::matches_list(query_.principal, line.principals)) continue;
      cause = path + ": line " + std::to_string(line.line) + " does not allow the key ";
      if (!ssh::matches_list(query_.name_space, line.namespaces)) {
        cause += "in the namespace " + in_quotes(query_.name_space);
      } else if (!line.is_valid_at(time_)) {
        cause += "at " + format_time(time_);
      } else {
        return std::nullopt;
      }
    }
    return cause;
  }

  // The only place that says Good.
  Answer check(TrustedKeys& keys, const PublicKey& key, const std::string& for_whom) const {
    const Scheme& scheme = key.known_scheme();
    if (is_insecure(scheme.status)) return refusal(key.scheme_name() + " is " + describe_status(scheme));
    keys.add({key});
    VerifyOptions options;
    options.format = SignatureFormat::kSsh;
    options.context = query_.name_space;
    const Demands demands(keys, options, {/*is_chosen=*/true}, time_);
    const std::string text = ssh::to_armor(body_);
    const unsigned threads = thread_count(options.threads);
    const Claims claims(demands, as_bytes(text), "", threads);
    Source input("-");
    if (const HashSet hashes = claims.hashes(); !hashes.empty())
      input.read({hashes, threads, nullptr}, tree_rules(options), Purpose::kVerifying);
    const VerifyResult result = judge(claims, input.content(), demands, threads);
    if (result.reason == Reason::kUnavailableScheme)
      throw Error(Errc::kUnavailableScheme, result.message, result.hint);
    if (!result.ok()) return refusal(result.message);
    return {true,
            "Good \"" + query_.name_space + "\" signature" + for_whom + " with " + key_in_words() + "\n", ""};
  }

  Answer hand_over(const char* operation) const {
    HandOver call(operation);
    call.add_file("-s", "signature", ssh::to_armor(body_));
    if (allowed_) call.add_file("-f", "allowed_signers", allowed_->for_ssh_keygen(time_));
    if (revoked_) call.add_file("-r", "revoked_keys", revoked_->for_ssh_keygen);
    call.add_option("-I", query_.principal);
    call.add_option("-n", query_.name_space);
    // Only a certificate has dates left to judge, and OpenSSH before 9.1 cannot read a time in UTC.
    if (!query_.time.empty() && contains(signer_.type, "-cert-"))
      call.add_option("-O", "verify-time=" + in_utc(time_));
    return call.run();
  }

  Answer with_warnings(Answer answer) const {
    return with_warnings_of(allowed_.value(), query_, std::move(answer));
  }

  const Query& query_;
  uint64_t time_;
  Bytes body_;
  ssh::KeyBlob signer_;
  std::optional<ssh::AllowedSigners> allowed_;
  std::optional<ssh::RevokedKeys> revoked_;
};

void require_given(const std::string& value, const std::string& name) {
  if (value.empty()) throw Error(Errc::kUsage, "no " + name + " is given");
  limits::kSshPatterns.check(value.size());
}

}  // namespace

Answer find_principals(const Query& query) {
  Inquiry inquiry(query);
  inquiry.read_allowed_signers();
  return inquiry.find_principals();
}

Answer match_principals(const Query& query) {
  require_given(query.principal, "principal");
  const ssh::AllowedSigners allowed = read_allowed(query);
  std::string matches;
  for (const ssh::AllowedSigner& line : allowed.lines) {
    if (ssh::matches_list(query.principal, line.principals)) matches += line.principals + "\n";
  }
  return with_warnings_of(allowed, query,
                          matches.empty() ? refusal("no principal matches " + in_quotes(query.principal))
                                          : Answer{true, matches, ""});
}

Answer verify(const Query& query, const TrustedKeys& distrusted) {
  require_given(query.name_space, "namespace");
  require_given(query.principal, "principal");
  Inquiry inquiry(query);
  inquiry.read_allowed_signers();
  return inquiry.as_asked(inquiry.verify(distrusted));
}

Answer check_novalidate(const Query& query, const TrustedKeys& distrusted) {
  require_given(query.name_space, "namespace");
  const Inquiry inquiry(query);
  return inquiry.as_asked(inquiry.check_novalidate(distrusted));
}

}  // namespace pqsig::git
