#include "pqsig/sign.h"

#include <algorithm>

#include "base/strings.h"
#include "console.h"
#include "format/statement.h"
#include "format/time.h"
#include "io/file.h"
#include "key_options.h"
#include "progress_bar.h"

namespace pqsig::app {
namespace {

SignOptions sign_options(const Arguments& arguments) {
  SignOptions options;
  options.exclude = arguments.values("exclude");
  options.threads = arguments.threads();
  options.comment = arguments.value("comment").value_or("");
  options.context = arguments.value("context").value_or("");
  options.name = arguments.value("name");
  options.allow_insecure = arguments.has("allow-insecure");
  options.created = signing_time();
  if (const auto when = arguments.value("expires")) options.expires = parse_expiry(*when, *options.created);
  if (const auto name = arguments.value("hash")) {
    options.hash = parse_hash(*name);
    if (!options.hash) {
      throw Error(Errc::kUsage, "unknown hash " + in_quotes(*name), "choose sha256, sha512 or sha256-tree");
    }
  }
  return options;
}

// Also sets the hash.
Bytes digest_argument(const std::string& text, SignOptions& options) {
  const size_t colon = std::min(text.find(':'), text.size() - 1);
  const std::optional<Hash> hash = parse_hash(text.substr(0, colon));
  const std::optional<Bytes> digest = from_hex(text.substr(colon + 1));
  if (!hash || *hash == Hash::kSha256Tree || !digest) {
    throw Error(Errc::kUsage, "--digest needs sha256:HEX or sha512:HEX", "sha256sum prints the HEX");
  }
  if (options.hash && options.hash != hash)
    throw Error(Errc::kUsage, "--hash and --digest name different hashes");
  options.hash = hash;
  return *digest;
}

void check_paths(const Arguments& arguments) {
  const std::vector<std::string>& paths = arguments.operands;
  if (paths.empty() != arguments.has("digest")) {
    throw Error(Errc::kUsage, paths.empty() ? "missing PATH" : "--digest takes no PATH",
                "see 'pqsig sign --help'");
  }
  const auto may_be_directory = [](const std::string& path) {
    return is_directory(path) || (path != "-" && !status_of(path));
  };
  if (arguments.has("exclude") && std::none_of(paths.begin(), paths.end(), may_be_directory)) {
    throw Error(Errc::kUsage, "--exclude applies inside directories, and no PATH is one", "leave it out");
  }
  for (const std::string& pattern : arguments.values("exclude")) {
    if (!starts_with(pattern, "/") && !starts_with(pattern, "./") && !ends_with(pattern, "/")) continue;
    console::warning("--exclude " + in_quotes(pattern) +
                     " can match nothing; write paths as build or build/x");
  }
  require_one_stdin(arguments, {"key", "passphrase-file"}, paths);
  const auto output = arguments.value("output");
  if (output ? names_stdout(*output) : std::count(paths.begin(), paths.end(), "-") != 0)
    console::reserve_stdout();
}

int print_results(const std::vector<SignResult>& results, const PublicKey& key) {
  bool all_signed = true;
  std::vector<Json> entries;
  for (const SignResult& result : results) {
    Json& entry = entries.emplace_back().text("path", result.path).flag("ok", !result.error);
    if (result.error) {
      all_signed = false;
      console::error(*result.error);
      entry.null("signature").error(*result.error);
    } else {
      for (const std::string& warning : result.warnings) console::warning(warning);
      console::result(result.path + ": signed to " +
                      (result.signature_path == "-" ? "stdout" : result.signature_path) + " with key " +
                      describe_key(key.fingerprint(), key.scheme_name()));
      entry.text("signature", result.signature_path);
    }
    entry.text("fingerprint", to_hex(key.fingerprint())).text("scheme", key.scheme_name());
  }
  console::json(Json().flag("ok", all_signed).objects("results", entries));
  return all_signed ? kExitOk : kExitError;
}

int run(const Arguments& arguments) {
  check_paths(arguments);
  SignOptions options = sign_options(arguments);
  const OutputOptions output{arguments.value("output").value_or(""), arguments.has("append"),
                             arguments.has("force"), arguments.values("passphrase-file")};
  std::optional<Bytes> digest;
  if (const auto text = arguments.value("digest")) digest = digest_argument(*text, options);
  const SecretKey key = load_secret_key(arguments, KeyUse::kSigning);
  if (digest) return print_results({sign_digest(key, *digest, options, output)}, key.public_key());

  ProgressBar bar;
  options.progress = bar.if_visible();
  const std::vector<SignResult> results = sign_paths(key, arguments.operands, options, output);
  bar.erase();
  if (const size_t skipped = arguments.operands.size() - results.size(); skipped != 0) {
    console::detail("skipped " + counted(skipped, ".pqsig file"));
  }
  return print_results(results, key.public_key());
}

}  // namespace

Command sign_command() {
  return {"sign",
          {"PATH...", 0, SIZE_MAX},
          "Sign files, directories or stdin",
          {kKeyOption,
           {'o', "output", "SIG", "Signature file, or - for stdout (default: PATH.pqsig)"},
           kPassphraseOption,
           {0, "fingerprint", "HEX", "Refuse any other secret key"},
           {0, "comment", "TEXT", "Signed, and shown by verify"},
           {0, "context", "TEXT", "Signed, and verify must be given the same"},
           {0, "expires", "WHEN", "90d, 12h, a date, or an RFC 3339 time"},
           {0, "name", "NAME", "Name to record (default: the last component of PATH)"},
           {0, "hash", "HASH", "sha256, sha512 or sha256-tree"},
           {0, "digest", "HASH:HEX", "Sign a file that is elsewhere, with no PATH"},
           kExcludeOption,
           {0, "append", nullptr, "Keep the signatures of other keys"},
           {0, "force", nullptr, "Replace a file that is not a signature"}},
          {"pqsig sign -k release.key app.tar.gz", "pqsig sign -k release.key --expires 90d dist/",
           "tar -c src | pqsig sign -k release.key -o src.pqsig -"},
          run};
}

}  // namespace pqsig::app
