#include "pqsig/verify.h"

#include <algorithm>

#include "base/strings.h"
#include "console.h"
#include "format/time.h"
#include "io/paths.h"
#include "key_options.h"
#include "progress_bar.h"
#include "signing/key_sources.h"

namespace pqsig::app {
namespace {

VerifyOptions verify_options(const Arguments& arguments) {
  VerifyOptions options;
  options.exclude = arguments.values("exclude");
  options.threads = arguments.threads();
  options.signature_path = arguments.value("signature").value_or("");
  options.context = arguments.value("context").value_or("");
  options.name = arguments.value("name");
  options.any_name = arguments.has("any-name");
  options.threshold = arguments.integer("threshold", 1, 1, UINT32_MAX);
  options.allow_insecure = arguments.has("allow-insecure");
  if (const auto time = arguments.value("at")) options.at = parse_time(*time);
  return options;
}

TrustedKeys trusted_keys(const Arguments& arguments) {
  TrustedKeys keys = find_trusted_keys(arguments.values("public-key"));
  for (const std::string& hex : arguments.values("fingerprint")) keys.pin({fingerprint_argument(hex)});
  for (const std::string& path : arguments.values("revoked")) {
    if (keys.revoke_listed(path) == 0) console::warning(path + ": revokes no key");
  }
  if (console::is_verbose()) {
    for (const PublicKey& key : keys.keys()) {
      console::detail((keys.is_revoked(key.fingerprint()) ? "revoked: " : "trusted: ") +
                      describe_key(key.fingerprint(), key.scheme_name()));
    }
  }
  return keys;
}

int exit_status(const VerifyResult& result) {
  if (result.ok()) return kExitOk;
  const bool own_fault = result.reason == Reason::kUnreadable || result.reason == Reason::kUnavailableScheme;
  return own_fault ? kExitError : kExitRejected;
}

void print_differences(const VerifyResult& result) {
  constexpr size_t kMostListed = 20;
  size_t count = 0;
  for (const auto& [kind, paths] :
       {std::pair{"  modified: ", &result.modified}, std::pair{"  missing: ", &result.missing},
        std::pair{"  added: ", &result.added}}) {
    for (const std::string& path : *paths) {
      if (++count <= kMostListed) console::result(kind + path);
    }
  }
  if (count > kMostListed) console::result("  and " + std::to_string(count - kMostListed) + " more");
}

void print_text(const VerifyResult& result, bool excluding) {
  console::verdict(result.path, result.ok(),
                   result.ok() ? "" : " (" + std::string(to_string(result.reason)) + "): " + result.message);
  for (const Endorsement& signer : result.signers) {
    console::result("  signed by " + describe_key(signer.fingerprint, signer.scheme) + " at " +
                    format_time(signer.created));
    if (signer.expires) console::result("  expires: " + format_time(*signer.expires));
    if (!signer.entry.empty()) console::result("  entry: " + signer.entry);
    if (!signer.comment.empty()) console::result("  comment: " + signer.comment);
    warn_if_insecure(scheme_named(signer.scheme));
  }
  print_differences(result);
  if (excluding && result.directory) console::result("  " + counted(result.excluded, "path") + " excluded");
  if (exit_status(result) == kExitError) {
    console::error(Error(Errc::kUnreadable, result.message, result.hint));
  } else {
    console::hint(result.hint);
  }
}

Json to_json(const VerifyResult& result) {
  std::vector<Json> signers;
  for (const Endorsement& signer : result.signers) {
    Json& entry = signers.emplace_back().text("fingerprint", to_hex(signer.fingerprint));
    entry.text("scheme", signer.scheme)
        .time("created", signer.created)
        .expiry("expires", signer.expires.value_or(0));
    entry.text("comment", signer.comment).text("name", signer.name);
    if (!signer.entry.empty()) entry.text("entry", signer.entry);
  }
  Json json;
  json.text("path", result.path).flag("ok", result.ok()).text("reason", to_string(result.reason));
  json.objects("signers", signers);
  if (result.directory) {
    json.texts("modified", result.modified).texts("missing", result.missing).texts("added", result.added);
    json.number("excluded", static_cast<double>(result.excluded));
  }
  if (!result.ok()) json.error(to_string(result.reason), result.message, result.hint);
  return json;
}

int run(const Arguments& arguments) {
  VerifyOptions options = verify_options(arguments);
  require_one_stdin(arguments, {"public-key", "signature", "revoked"}, arguments.operands);
  if (!arguments.has("signature") && arguments.operands.size() == 1) {
    signature_path_for(arguments.operands[0], "-s");  // As the only PATH, stdin or "." is a usage error.
  }
  const TrustedKeys keys = trusted_keys(arguments);
  ProgressBar bar;
  options.progress = bar.if_visible();
  const std::vector<VerifyResult> results = verify_paths(keys, arguments.operands, options);
  bar.erase();

  int status = kExitOk;
  bool saw_tree = false;
  std::vector<Json> entries;
  for (const VerifyResult& result : results) {
    status = std::max(status, exit_status(result));
    saw_tree = saw_tree || result.directory || !result.ok() || !result.signers.at(0).entry.empty();
    print_text(result, arguments.has("exclude"));
    if (console::wants_json()) entries.push_back(to_json(result));
  }
  if (arguments.has("exclude") && !saw_tree)
    console::warning("--exclude had no effect: no PATH is a directory");
  console::json(Json().flag("ok", status == kExitOk).objects("results", entries));
  return status;
}

}  // namespace

Command verify_command() {
  return {"verify",
          {"PATH...", 1, SIZE_MAX},
          "Check files, directories or stdin against their signatures",
          {{'p', "public-key", "KEYS", "Trusted key file, or folder of *.pub; repeats", true},
           {'s', "signature", "SIG", "Signature for every PATH (default: PATH.pqsig)"},
           {0, "fingerprint", "HEX", "Trust only this key; repeats", true},
           {0, "revoked", "FILE", "List of fingerprints to distrust; repeats", true},
           {0, "threshold", "N", "Demand N distinct trusted keys (default: 1)"},
           {0, "context", "TEXT", "The context that was signed (default: none)"},
           {0, "name", "NAME", "The name expected, or the entry of a signed directory"},
           {0, "any-name", nullptr, "Do not check the name"},
           {0, "at", "TIME", "Judge expiry at this date or RFC 3339 time"},
           kExcludeOption},
          {"pqsig verify -p release.pub app.tar.gz", "pqsig verify -p release.pub -s dist.pqsig app.tar.gz",
           "pqsig verify -p maintainers/ --threshold 2 dist/"},
          run};
}

}  // namespace pqsig::app
