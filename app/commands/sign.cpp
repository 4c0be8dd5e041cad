#include <algorithm>

#include "base/strings.h"
#include "commands/commands.h"
#include "containers/container.h"
#include "content/hasher.h"
#include "files/leaks.h"
#include "files/sign_choices.h"
#include "keys/secret_key.h"
#include "keys/signing_key.h"
#include "keys/sources.h"
#include "os/paths.h"
#include "os/process.h"
#include "output/console.h"
#include "output/progress_bar.h"
#include "pqsig/checksums.h"
#include "pqsig/time.h"

namespace pqsig::app {
namespace {

uint64_t signing_time() {
  const std::string_view epoch = variable("SOURCE_DATE_EPOCH").value_or("");
  if (epoch.empty()) return current_time();
  if (const std::optional<uint64_t> seconds = parse_decimal(epoch); seconds && *seconds <= kLatestTime)
    return *seconds;
  throw Error(Errc::kUsage, "SOURCE_DATE_EPOCH is not a number of seconds since 1970",
              "set it as 'date +%s' prints, or unset it");
}

SignOptions sign_options(const SignArguments& arguments, const CommonArguments& common) {
  SignOptions options = arguments.options;
  options.format = format_argument(arguments.format);
  options.threads = common.threads;
  options.allow_insecure = common.allow_insecure;
  options.created = signing_time();
  if (!arguments.expires.empty()) options.expires = parse_expiry(arguments.expires, *options.created);
  if (arguments.hash.empty()) return options;
  options.hash = parse_hash(arguments.hash);
  if (options.hash) return options;
  throw Error(Errc::kUsage, "unknown hash " + in_quotes(arguments.hash),
              container_for(options.format).carries(Container::kTreeHash)
                  ? "choose sha256, sha512, sha256-tree or sha512-tree"
                  : "choose sha256 or sha512");
}

// Also sets the hash.
Bytes digest_argument(const std::string& text, SignOptions& options) {
  const size_t colon = std::min(text.find(':'), text.size() - 1);
  const std::optional<Hash> hash = parse_hash(text.substr(0, colon));
  const std::optional<Bytes> digest = from_hex(text.substr(colon + 1));
  if (!hash || is_tree(*hash) || !digest) {
    throw Error(Errc::kUsage, "--digest needs sha256:HEX or sha512:HEX", "sha256sum prints the HEX");
  }
  if (options.hash && options.hash != hash)
    throw Error(Errc::kUsage, "--hash and --digest name different hashes");
  options.hash = hash;
  return *digest;
}

bool may_be_directory(const std::string& path) {
  return path != "-" && (is_directory(path) || !name_exists(path));
}

void check_paths(const SignArguments& arguments) {
  const std::vector<std::string>& paths = arguments.paths;
  if (paths.empty() && arguments.digest.empty() && arguments.checksums.empty())
    throw Error(Errc::kUsage, "missing PATH", "see 'pqsig sign --help'");
  const std::vector<std::string>& patterns = arguments.options.exclude;
  const auto may_be_affected = [&](const std::string& path) {
    return may_be_directory(path) || is_excluded_path(path, patterns);
  };
  if (!patterns.empty() && std::none_of(paths.begin(), paths.end(), may_be_affected)) {
    throw Error(Errc::kUsage,
                "--exclude matches no PATH; it also applies inside directories, but no PATH is one",
                "leave it out");
  }
  require_one_stdin(
      {paths, {arguments.key.path, arguments.key.passphrase_file, arguments.checksums, arguments.policy}});
  const std::string& output = arguments.output.path;
  if (output.empty() ? std::count(paths.begin(), paths.end(), "-") != 0 : names_stdout(output))
    console::reserve_stdout();
}

// Nobody should type a passphrase only to learn that a path was mistyped.
void report_hopeless_paths(const std::vector<std::string>& paths, const SignOptions& options,
                           const OutputOptions& output) {
  const std::vector<SignResult> results = check_paths_to_sign(paths, options, output);
  for (const SignResult& result : results) {
    if (result.error) console::error(*result.error);
  }
  if (std::all_of(results.begin(), results.end(),
                  [](const SignResult& result) { return result.error.has_value(); }))
    throw Error(results.at(0).error.value());
}

int print_results(const std::vector<SignResult>& results, const PublicKey& key,
                  const std::vector<std::string>& excluded = {}) {
  for (const std::string& path : excluded) console::result(path + ": not signed, because it is excluded");
  bool all_signed = true;
  std::vector<Json> entries;
  const bool names_key_once = console::width().has_value();
  for (const SignResult& result : results) {
    Json& entry = entries.emplace_back().text("path", result.path).flag("ok", !result.error);
    if (result.error) {
      all_signed = false;
      console::error(*result.error);
      entry.null("signature").error(*result.error);
    } else {
      console::result(
          result.path + ": signed to " + (result.signature_path == "-" ? "stdout" : result.signature_path) +
          (names_key_once ? "" : " with key " + describe_key(key.fingerprint(), key.scheme_name())));
      for (const std::string& other : result.dropped)
        console::urgent_warning(result.path + ": replaced the signature of key " + other);
      for (const std::string& warning : result.warnings) console::warning(result.path + ": " + warning);
      entry.text("signature", result.signature_path).texts("dropped", result.dropped);
    }
    entry.text("fingerprint", to_hex(key.fingerprint())).text("scheme", key.scheme_name());
    entry.texts("warnings", result.warnings);
  }
  if (names_key_once &&
      std::any_of(results.begin(), results.end(), [](const SignResult& result) { return !result.error; }))
    console::result("with the " + key.scheme_name() + " key " + to_hex(key.fingerprint()));
  console::json(Json().flag("ok", all_signed).objects("results", entries).texts("excluded", excluded));
  return all_signed ? kExitOk : kExitError;
}

}  // namespace

SignatureFormat format_argument(const std::string& name, const std::string& choices) {
  if (name.empty()) return SignatureFormat::kPqsig;
  if (const std::optional<SignatureFormat> format = parse_signature_format(name)) return *format;
  throw Error(Errc::kUsage, "unknown format " + in_quotes(name), "choose " + choices);
}

int run_sign(const SignArguments& arguments, const CommonArguments& common) {
  check_paths(arguments);
  SignOptions options = sign_options(arguments, common);
  OutputOptions output = arguments.output;
  output.preserve = {arguments.policy, arguments.checksums};
  output.secrets = {arguments.key.passphrase_file};
  if (!arguments.remote.agent && arguments.remote.program.empty())
    output.secrets.push_back(arguments.key.path);
  if (const std::optional<std::string> own = find_default_secret_key()) output.secrets.push_back(*own);
  std::optional<Bytes> digest;
  if (!arguments.digest.empty()) digest = digest_argument(arguments.digest, options);
  std::optional<ChecksumList> list;
  if (!arguments.checksums.empty()) list = read_checksums(arguments.checksums);
  std::optional<TrustPolicy> policy;
  if (!arguments.policy.empty()) options.policy = &policy.emplace(read_policy(arguments.policy));

  const SigningKey key = find_signing_key(arguments.key, arguments.remote, options.format, common, [&] {
    if (!arguments.paths.empty()) report_hopeless_paths(arguments.paths, options, output);
  });
  if (digest)
    return print_results({sign_digest(key.public_key, *key.signer, *digest, options, output)},
                         key.public_key);
  if (list)
    return print_results({sign_checksums(key.public_key, *key.signer, std::move(*list), options, output)},
                         key.public_key);

  ProgressBar bar;
  options.progress = bar.if_visible();
  const std::vector<SignResult> results =
      sign_paths(key.public_key, *key.signer, arguments.paths, options, output);
  bar.erase();
  const std::vector<std::string> excluded = choose_paths(arguments.paths, options, output).excluded;
  if (const size_t skipped = arguments.paths.size() - results.size() - excluded.size(); skipped != 0) {
    console::detail("skipped " + counted(skipped, "signature file"));
  }
  return print_results(results, key.public_key, excluded);
}

}  // namespace pqsig::app
