#include <algorithm>
#include <map>
#include <utility>

#include "base/strings.h"
#include "commands/commands.h"
#include "containers/container.h"
#include "encoding/key_scan.h"
#include "files/configuration.h"
#include "keys/openssh/key_blob.h"
#include "keys/passphrases.h"
#include "keys/secret_key.h"
#include "keys/signing_key.h"
#include "keys/sources.h"
#include "os/process.h"
#include "output/console.h"
#include "peers/git/answers.h"
#include "peers/git/named_key.h"
#include "pqsig/sign.h"

namespace pqsig::app {
namespace {

constexpr const char* kSeeManual = "see GIT in 'man pqsig'";

// git takes "usage:" on stderr to mean that OpenSSH is too old, so no message has that word.
[[noreturn]] void reject(const std::string& message) { throw Error(Errc::kUsage, message, kSeeManual); }

// The hints of these errors name options of pqsig's commands, and -Y has none of those.
bool hints_at_options(Errc code) {
  return code == Errc::kUsage || code == Errc::kExists || code == Errc::kMalformedSignature ||
         code == Errc::kSecretInContent;
}

// ssh-keygen's words, as it reads them. Each must be taken, so that none is ignored.
class Call {
 public:
  explicit Call(const Words& words) {
    auto word = words.begin();
    // An empty word is git's stand-in for the time of an object that is dated 0.
    while (word != words.end() && (word->empty() || (word->size() > 1 && word->front() == '-'))) {
      const std::string& letters = *word++;
      if (letters == "--") break;
      size_t at = 1;
      for (; at < letters.size() && contains(kFlags, letters.substr(at, 1)); ++at)
        options_[{'-', letters[at]}] = kGiven;
      if (at >= letters.size()) continue;
      if (!contains(kWithValues, letters.substr(at, 1))) reject("unknown option -" + letters.substr(at, 1));
      add(letters[at], at + 1 < letters.size() || word == words.end() ? letters.substr(at + 1) : *word++);
    }
    files_.assign(word, words.end());
  }

  // Empty if it was not given.
  std::string take(const std::string& option) {
    const auto node = options_.extract(option);
    return node ? node.mapped() : "";
  }

  bool has(const std::string& option) const { return options_.count(option) != 0; }
  bool take_flag(const std::string& option) { return !take(option).empty(); }

  std::string require(const std::string& option) {
    std::string value = take(option);
    if (value.empty()) reject("missing " + option);
    return value;
  }

  Words take_files() { return std::exchange(files_, {}); }

  void finish() const {
    if (!options_.empty()) reject(options_.begin()->first + " does not apply here");
    if (!files_.empty()) reject("unexpected argument " + in_quotes(files_[0]));
  }

 private:
  static constexpr std::string_view kFlags = "Uqv";
  static constexpr const char* kGiven = "yes";
  static constexpr std::string_view kWithValues = "YnfIsrOwPN";

  void add(char letter, std::string value) {
    std::string option{'-', letter};
    if (letter == 'O' && lower_case(value) == "print-pubkey") {
      option += lower_case(std::exchange(value, kGiven));
    } else if (letter == 'O' && !starts_with(lower_case(value), "print-pubkey=")) {
      const size_t equals = std::min(value.find('='), value.size());
      option += lower_case(value.substr(0, equals));
      value.erase(0, equals + 1);
    }
    if (value.empty()) reject(option + " is given no value, or an empty one");
    if (!options_.emplace(option, value).second) reject(option + " is given more than once");
  }

  std::map<std::string, std::string> options_;
  Words files_;
};

int print(const git::Answer& answer, int status_on_failure) {
  // git reads the first line of stdout, and then shows stderr.
  console::data(as_bytes(answer.output));
  for (const std::string& warning : answer.warnings) console::warning(warning);
  if (answer.ok) return kExitOk;
  console::error(Error(Errc::kUsage, answer.message, answer.hint));
  return status_on_failure;
}

SignatureFormat format_for_git() {
  const std::string_view name = variable("PQSIG_SSH_FORMAT").value_or("ssh");
  const std::optional<SignatureFormat> format = parse_signature_format(name);
  if (format && container_for(*format).foreign_title == container_for(SignatureFormat::kSsh).foreign_title)
    return *format;
  reject("PQSIG_SSH_FORMAT is " + in_quotes(name) + ", and must be ssh or ssh-10.5");
}

// Empty if it is left to ssh-keygen.
std::optional<SigningKey> key_for_git(const git::NamedKey& named) {
  if (named.public_key) {
    try {
      if (ssh::is_openssh_scheme(named.public_key->scheme_name()))
        return SigningKey(*named.public_key, find_agent().signer(*named.public_key));
      throw Error(Errc::kNoKey, "no agent takes a key of " + named.public_key->scheme_name(),
                  "name its .key file");
    } catch (const Error& error) {
      if (named.secret_path.empty() && !named.suits_ssh_keygen) {
        throw Error(error.code(),
                    std::string("no secret key may be used beside the public one, and ") + error.what(),
                    error.hint());
      }
    }
  }
  if (named.secret_path.empty()) return std::nullopt;
  prompt_as_openssh();
  return SigningKey(open_secret_key({named.secret_path, named.secret_text}, {}, [](const Scheme& scheme) {
    if (!is_insecure(scheme.status)) return;
    throw Error(Errc::kInsecureScheme, std::string(scheme.name) + " is " + describe_status(scheme),
                "use a standard or research scheme");
  }));
}

int sign(Call& call, const Words& words) {
  const std::string key_path = call.require("-f");
  Words paths = call.take_files();
  if (paths.empty()) paths = {"-"};
  require_one_stdin({paths, {key_path}});
  const git::NamedKey named = git::find_named_key(
      key_path, call.take_flag("-U") ? git::Holder::kAgentAlone : git::Holder::kAgentOrFile);
  if (named.public_key) require_unrevoked_signer(named.public_key->fingerprint());
  const auto leave = [&] { return print(git::leave_to_ssh_keygen(words), kExitError); };
  const bool has_options_of_openssh = call.has("-w") || call.has("-P") || call.has("-N");
  if (named.secret_path.empty() && (!named.public_key || (named.suits_ssh_keygen && has_options_of_openssh)))
    return leave();

  SignOptions options;
  options.format = format_for_git();
  options.context = call.require("-n");
  if (const std::string hash = call.take("-Ohashalg"); !hash.empty()) {
    options.hash = parse_hash(hash);
    if (!options.hash) reject("unknown hash " + in_quotes(hash));
  }
  call.finish();
  const std::optional<SigningKey> key = key_for_git(named);
  if (!key) return leave();
  for (const std::string& path : paths) {
    const SignResult result = sign_path(key->public_key, *key->signer, path, options);
    for (const std::string& warning : result.warnings) console::warning(warning);
  }
  return kExitOk;
}

git::Answer ask(const std::string& operation, Call& call) {
  git::Query query;
  if (operation == "match-principals") {
    query.allowed_signers_path = call.require("-f");
    query.principal = call.require("-I");
    call.finish();
    return git::match_principals(query);
  }
  const bool finds = operation == "find-principals";
  const bool verifies = operation == "verify";
  if (!finds && !verifies && operation != "check-novalidate")
    reject("-Y takes sign, verify, find-principals, match-principals or check-novalidate, not " +
           in_quotes(operation));
  query.is_quiet = console::is_quiet();
  query.prints_key = !finds && call.take_flag("-Oprint-pubkey");
  query.signature_path = call.require("-s");
  query.time = call.take("-Overify-time");
  if (finds || verifies) query.allowed_signers_path = call.require("-f");
  if (!finds) query.name_space = call.require("-n");
  if (verifies) {
    query.principal = call.require("-I");
    query.revocation_path = call.take("-r");
  }
  call.finish();
  if (finds) return git::find_principals(query);
  TrustedKeys distrusted;
  apply_default_revocations(distrusted);
  return verifies ? git::verify(query, distrusted) : git::check_novalidate(query, distrusted);
}

}  // namespace

bool is_call_from_git(const Words& words) {
  const auto first = std::find_if(words.begin(), words.end(), [](const std::string& word) {
    return !starts_with(word, "-") || word.find_first_not_of("qv", 1) != std::string::npos;
  });
  // The ordinary parser refuses a secret key among the words, without repeating it.
  return first != words.end() && starts_with(*first, "-Y") &&
         std::none_of(words.begin(), words.end(),
                      [](const std::string& word) { return scan_for_keys(as_bytes(word)).secret; });
}

int run_for_git(const Words& words) try {
  Call call(words);
  CommonArguments common;
  common.quiet = call.take_flag("-q");
  common.verbose = call.take_flag("-v");
  console::configure(common);
  const std::string operation = call.require("-Y");
  return operation == "sign" ? sign(call, words) : print(ask(operation, call), kExitRejected);
} catch (const Error& error) {
  throw Error(error.code(), error.what(), hints_at_options(error.code()) ? kSeeManual : error.hint());
}

}  // namespace pqsig::app
