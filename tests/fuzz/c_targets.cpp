// The C interface, under any sequence of calls. Only the content that was signed may pass, and only while no
// call has failed.
#include <algorithm>
#include <sstream>

#include "base/handle.h"
#include "fuzz/fuzz.h"
#include "pqsig/c.h"
#include "pqsig/pqsig.h"

namespace pqsig::fuzz {
namespace {

// An input is a run of calls. Each is a byte for the function, and then its arguments.
enum Function : uint8_t {
  kSetPolicy,
  kAddKeys,
  kSetContext,
  kSetThreshold,
  kAddRevocations,
  kSetTime,
  kSetNotBefore,
  kSetTreeName,
  kAllowAnyName,
  kBegin,
  kUpdate,
  kFinish,
  kCheckUpdate,
  kVerify,
  kFunctionCount,
};

// An argument is one of these bytes. The first few stand for good texts, which mutation would never find.
enum Argument : uint8_t {
  kKeys,
  kPolicy,
  kNewerPolicy,
  kSignature,
  kSignatureInContext,
  kApproval,
  kContent,
  kName,
  kContext,
  kFingerprint,
  kNull,
  kLiteral,  // A length and so many bytes follow.
  kDamaged,  // One of the good texts, two bytes of position, and the byte to put there follow.
  kArgumentCount,
};

const std::string& good_text(size_t argument) {
  static const std::array<std::string, kNull> texts = [] {
    const SecretKey key = SecretKey::from_bytes(scheme_named("ed25519"), Bytes(32, 7));
    const auto sign = [&](const std::string& content, std::string_view context) {
      std::istringstream input(content);
      SignOptions options;
      options.created = 1;
      options.name = "app";
      options.context = context;
      return sign_stream(key, input, options);
    };
    const TrustPolicy policy = TrustPolicy::create("acme", {{"alice", {key.public_key()}}});
    TrustPolicy newer = policy;
    ++newer.serial;
    return std::array<std::string, kNull>{key.public_key().armor(),
                                          policy.encode(),
                                          newer.encode(),
                                          sign("data", ""),
                                          sign("data", "acme"),
                                          sign(newer.encode(), kPolicyContext),
                                          "data",
                                          "app",
                                          "acme",
                                          to_hex(key.public_key().fingerprint())};
  }();
  return texts.at(argument % texts.size());
}

bool is_same_policy(const std::string& left, const std::string& right) {
  const auto fingerprint = [](const std::string& text) {
    return TrustPolicy::parse(as_bytes(text)).fingerprint();
  };
  bool is_same = false;
  accepted([&] { is_same = fingerprint(left) == fingerprint(right); });
  return is_same;
}

struct Text {
  const char* data() const { return value ? value->c_str() : nullptr; }
  size_t size() const { return value ? value->size() : 0; }

  std::optional<std::string> value;
};

class Caller {
 public:
  explicit Caller(ByteView input) : input_(input) {}

  void run() {
    while (!input_.empty()) {
      const auto function = static_cast<Function>(next_byte() % kFunctionCount);
      if (function == kVerify) {
        verify_at_once();
        continue;
      }
      const int status = call(function);
      require(status == PQSIG_ERROR || !is_over_);
      const bool is_verdict = function == kFinish || function == kCheckUpdate;
      is_over_ = is_verdict || status != PQSIG_OK;
      require((pqsig_verifier_signer(verifier_.get(), 0) != nullptr) ==
              (is_verdict && status == PQSIG_OK && !is_unchanged_));
      require(status == PQSIG_OK || *pqsig_verifier_message(verifier_.get()) != '\0');
    }
  }

 private:
  ByteView next_bytes(size_t most) {
    const ByteView bytes = input_.first(std::min(most, input_.size()));
    input_ = input_.subspan(bytes.size());
    return bytes;
  }

  uint8_t next_byte() { return input_.empty() ? 0 : next_bytes(1)[0]; }

  Text next_text() {
    const size_t argument = next_byte() % kArgumentCount;
    if (argument == kNull) return {};
    if (argument == kLiteral) {
      const size_t length = next_byte();
      return {std::string(as_text(next_bytes(length)))};
    }
    if (argument != kDamaged) return {good_text(argument)};
    std::string text = good_text(next_byte());
    const size_t high = next_byte();
    const size_t position = (high << 8 | next_byte()) % text.size();
    text[position] = static_cast<char>(next_byte());
    return {text};
  }

  int checked(int status, bool is_signed) const {
    const std::string_view reason = reason_;
    require(reason != "internal" && reason != "crypto" && (reason == "ok") == (status == PQSIG_OK));
    require(status != PQSIG_OK || is_signed);
    return status;
  }

  void verify_at_once() {
    const auto [keys, signature, content, name] =
        std::array{next_text(), next_text(), next_text(), next_text()};
    checked(pqsig_verify(keys.data(), keys.size(), signature.data(), signature.size(), content.data(),
                         content.size(), name.data(), &reason_),
            content.value == good_text(kContent));
  }

  int call(Function function) {
    pqsig_verifier* verifier = verifier_.get();
    switch (function) {
      case kSetThreshold:
        return pqsig_verifier_set_threshold(verifier, next_byte());
      case kSetTime:
        return pqsig_verifier_set_time(verifier, next_byte());
      case kSetNotBefore:
        return pqsig_verifier_set_not_before(verifier, next_byte());
      case kAllowAnyName:
        return pqsig_verifier_allow_any_name(verifier);
      case kFinish:
        return checked(pqsig_verifier_finish(verifier, &reason_),
                       content_ == good_text(kContent) || content_ == good_text(kNewerPolicy));
      default:
        return call_with(function, next_text());
    }
  }

  int call_with(Function function, const Text& text) {
    pqsig_verifier* verifier = verifier_.get();
    switch (function) {
      case kSetPolicy:
        stored_ = text.value.value_or("");
        return pqsig_verifier_set_policy(verifier, text.data(), text.size());
      case kAddKeys:
        return pqsig_verifier_add_keys(verifier, text.data(), text.size());
      case kSetContext:
        return pqsig_verifier_set_context(verifier, text.data());
      case kAddRevocations:
        return pqsig_verifier_add_revocations(verifier, text.data(), text.size());
      case kSetTreeName:
        return pqsig_verifier_set_tree_name(verifier, text.data());
      case kBegin:
        return pqsig_verifier_begin(verifier, text.data(), text.size(), next_text().data());
      case kUpdate:
        content_ += text.value.value_or("");
        return pqsig_verifier_update(verifier, text.data(), text.size());
      default:
        const Text signature = next_text();
        is_unchanged_ = is_same_policy(text.value.value_or(""), stored_);
        return checked(pqsig_verifier_check_policy_update(verifier, text.data(), text.size(),
                                                          signature.data(), signature.size(), &reason_),
                       is_unchanged_ || is_same_policy(text.value.value_or(""), good_text(kNewerPolicy)));
    }
  }

  ByteView input_;
  Handle<pqsig_verifier, pqsig_verifier_free> verifier_{pqsig_verifier_new()};
  const char* reason_ = "";
  std::string content_;
  std::string stored_;
  bool is_unchanged_ = false;  // An update to the stored policy passes, and nobody signed that.
  bool is_over_ = false;
};

std::vector<Bytes> call_seeds() {
  return {
      {kVerify, kKeys, kSignature, kContent, kName},
      {kVerify, kKeys, kDamaged, kSignature, 0, 80, 'A', kContent, kName},
      {kAddKeys, kKeys,    kSetContext, kContext, kSetThreshold,
       1,        kSetTime, 2,           kBegin,   kSignatureInContext,
       kName,    kUpdate,  kLiteral,    2,        'd',
       'a',      kUpdate,  kLiteral,    2,        't',
       'a',      kFinish},
      {kSetPolicy, kPolicy, kSetNotBefore, 1, kBegin, kSignatureInContext, kName, kUpdate, kContent, kFinish},
      {kSetPolicy, kDamaged, kPolicy, 0, 80, ' ', kAddRevocations, kFingerprint, kCheckUpdate, kNewerPolicy,
       kApproval},
      {kSetPolicy, kPolicy, kCheckUpdate, kNewerPolicy, kApproval}};
}

}  // namespace

void add_c_targets(Targets& targets) {
  targets["c-interface"] = {[](ByteView input) { Caller(input).run(); }, call_seeds};
}

}  // namespace pqsig::fuzz
