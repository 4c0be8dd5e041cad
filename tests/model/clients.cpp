#include "model/clients.h"

#include <filesystem>

#include "c/verifier.h"
#include "cli/shell.h"
#include "model/world.h"
#include "pqsig/trust_store.h"

namespace pqsig::test::model {
namespace {

constexpr const char* kLabel = "acme";

VerifyOptions options_at(std::optional<uint64_t> at) {
  VerifyOptions options;
  options.at = at;
  return options;
}

class ClientWithFiles : public Client {
 public:
  TrustPolicy stored() const override { return read_policy(trust_store().key_file(kLabel)); }

 protected:
  std::string config_home() const { return folder_.path("config"); }
  TrustStore trust_store() const { return TrustStore(config_home() + "/pqsig"); }

  std::string download(const std::string& name, const std::string& text, const std::string& signature) const {
    std::filesystem::remove(folder_.path(name + ".pqsig"));
    if (!signature.empty()) folder_.write(name + ".pqsig", signature);
    return folder_.write(name, text);
  }
  std::string download(const Release& release) const {
    return download("app", release.content, release.signature_text);
  }
  std::vector<std::string> download(const std::vector<Offer>& offers) const {
    std::vector<std::string> paths;
    paths.reserve(offers.size());
    for (const Offer& offer : offers) {
      paths.push_back(download(std::to_string(paths.size()) + ".json", offer.text, offer.beside.text));
    }
    return paths;
  }

 private:
  Folder folder_;
};

class CppClient : public ClientWithFiles {
 public:
  std::string name() const override { return "C++"; }
  void store(const Version& version) override { trust_store().add(kLabel, version.policy); }
  void revoke(const Fingerprint& key_or_version) override { trust_store().revoke({key_or_version}); }
  int update(const std::vector<Offer>& offers) override {
    return trust_store().update(kLabel, download(offers)).ok() ? 0 : 1;
  }

  std::string verify(const Release& release, std::optional<uint64_t> at) override {
    TrustedKeys keys = trust_store().keys_of({kLabel});
    trust_store().apply_revocations(keys);
    return verdict(keys, release, at);
  }

  std::string verify_pinned(const Release& release, std::optional<uint64_t> at, const Offer& offer,
                            const Fingerprint& pin) override {
    TrustedKeys distrusted;
    trust_store().apply_revocations(distrusted);
    try {
      return verdict(
          read_policy_keys(download(std::vector{offer}).front(), {pin}, distrusted, options_at(at)), release,
          at);
    } catch (const Error& error) {
      return "2 " + std::string(to_string(error.code()));
    }
  }

 private:
  std::string verdict(const TrustedKeys& keys, const Release& release, std::optional<uint64_t> at) const {
    const VerifyResult result = verify_path(keys, download(release), options_at(at));
    return (result.ok() ? "0 " : "1 ") + std::string(to_string(result.reason));
  }
};

class CommandClient : public ClientWithFiles {
 public:
  explicit CommandClient(const Shell& shell) : shell_(shell) {}

  std::string name() const override { return "the command"; }
  void store(const Version& version) override {
    const std::string path = download("first.json", version.policy.encode(), /*signature=*/"");
    require(run({"trust", "add", kLabel, "--policy", path}).status == 0, "a policy can be stored");
  }
  void revoke(const Fingerprint& key_or_version) override {
    require(run({"trust", "revoke", to_hex(key_or_version)}).status == 0, "anything can be revoked");
  }
  int update(const std::vector<Offer>& offers) override {
    std::vector<std::string> words = download(offers);
    words.insert(words.begin(), {"trust", "update", kLabel});
    return run(words).status;
  }
  std::string verify(const Release& release, std::optional<uint64_t> at) override {
    return verdict({"verify", "--from", kLabel, download(release)}, at);
  }
  std::string verify_pinned(const Release& release, std::optional<uint64_t> at, const Offer& offer,
                            const Fingerprint& pin) override {
    const std::string policy = download(std::vector{offer}).front();
    return verdict({"verify", "--policy", policy, "--fingerprint", to_hex(pin), download(release)}, at);
  }

 private:
  Outcome run(const std::vector<std::string>& words) const {
    std::string script = "XDG_CONFIG_HOME='" + config_home() + "' pqsig --json";
    for (const std::string& word : words) script += " '" + word + "'";
    Outcome outcome = shell_.run(script);
    require(!contains(outcome.err, "Sanitizer"), "no sanitizer reports this: " + outcome.err);
    return outcome;
  }

  std::string verdict(std::vector<std::string> words, std::optional<uint64_t> at) const {
    if (at) words.insert(words.end(), {"--at", format_time(*at)});
    const Outcome outcome = run(words);
    const Json report = outcome.json();
    const Json reason = report.has("results") ? report["results"].at(0)["reason"] : report["error"]["code"];
    return std::to_string(outcome.status) + " " + reason.text();
  }

  const Shell& shell_;
};

class CClient : public Client {
 public:
  std::string name() const override { return "C"; }
  void store(const Version& version) override { policy_ = version.policy.encode(); }
  void revoke(const Fingerprint& key_or_version) override { revoked_ += to_hex(key_or_version) + "\n"; }
  TrustPolicy stored() const override { return TrustPolicy::parse(as_bytes(policy_)); }

  bool takes_several_files() const override { return false; }
  int update(const std::vector<Offer>& offers) override {
    const CVerifier verifier = verifier_for(policy_);
    const int status = std::stoi(c_check_update(verifier, offers.front().text, offers.front().beside.text));
    if (const char* newest = pqsig_verifier_policy_to_store(verifier.get())) policy_ = newest;
    return status;
  }

  std::string verify(const Release& release, std::optional<uint64_t> at) override {
    return verdict(verifier_for(policy_), release, at);
  }

  std::string verify_pinned(const Release& release, std::optional<uint64_t> at, const Offer& offer,
                            const Fingerprint& pin) override {
    const CVerifier verifier = verifier_for(offer.text);
    const std::string& history = offer.beside.text;
    if (!history.empty()) pqsig_verifier_set_policy_signature(verifier.get(), history.data(), history.size());
    pqsig_verifier_add_fingerprint(verifier.get(), to_hex(pin).c_str());
    return verdict(verifier, release, at);
  }

 private:
  CVerifier verifier_for(const std::string& policy) const {
    CVerifier verifier = c_with_policy(policy);
    if (!revoked_.empty()) pqsig_verifier_add_revocations(verifier.get(), revoked_.data(), revoked_.size());
    return verifier;
  }

  static std::string verdict(const CVerifier& verifier, const Release& release, std::optional<uint64_t> at) {
    if (at) pqsig_verifier_set_time(verifier.get(), *at);
    return c_check(verifier, release.signature_text, release.content, "app");
  }

  std::string policy_;
  std::string revoked_;
};

}  // namespace

std::unique_ptr<Client> cpp_client() { return std::make_unique<CppClient>(); }
std::unique_ptr<Client> c_client() { return std::make_unique<CClient>(); }
std::unique_ptr<Client> command_client(const Shell& shell) { return std::make_unique<CommandClient>(shell); }

}  // namespace pqsig::test::model
