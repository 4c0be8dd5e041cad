#include "output/verdicts.h"

#include "base/strings.h"
#include "output/console.h"
#include "pqsig/registry.h"

namespace pqsig::app {
namespace {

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

}  // namespace

int exit_status(const VerifyResult& result) {
  if (result.ok()) return kExitOk;
  return is_callers_fault(result.reason) ? kExitError : kExitRejected;
}

void print_verdict(const VerifyResult& result, const VerifyOptions& options, SignerReport& signers) {
  if (result.ok()) {
    console::passed(result.path);
  } else {
    console::failed(result.path, " (" + std::string(to_string(result.reason)) + "): " + result.message);
  }
  for (const Endorsement& signer : result.signers) signers.print(signer);
  if (!result.ok()) print_differences(result);
  if (result.ok() && result.directory && options.ignore_missing) {
    console::result("  " + std::to_string(result.checked) + " checked, " +
                    std::to_string(result.missing.size()) + " missing");
  }
  if (!options.exclude.empty() && result.directory)
    console::result("  " + counted(result.excluded, "path") + " excluded");
  for (const std::string& warning : result.warnings) console::warning(result.path + ": " + warning);
  if (exit_status(result) != kExitError) {
    console::hint(result.hint);
  } else if (console::wants_json()) {
    console::error(Error(Errc::kUnreadable, result.message, result.hint));
  } else {
    console::error_hint(result.hint);  // The verdict has the message.
  }
}

Json to_json(const VerifyResult& result, const SignerReport& report) {
  std::vector<Json> signers;
  signers.reserve(result.signers.size());
  std::vector<std::string> warnings = result.warnings;
  for (const Endorsement& signer : result.signers) {
    signers.push_back(report.to_json(signer));
    // The text says this once for all paths.
    if (const Scheme& scheme = scheme_named(signer.scheme); is_insecure(scheme.status))
      warnings.push_back(signer.scheme + " is " + describe_status(scheme));
  }
  Json json;
  json.text("path", result.path).flag("ok", result.ok()).text("reason", to_string(result.reason));
  json.objects("signers", signers).texts("warnings", warnings);
  if (result.directory) {
    json.texts("modified", result.modified).texts("missing", result.missing).texts("added", result.added);
    json.integer("excluded", result.excluded).integer("checked", result.checked);
  }
  if (!result.ok()) json.error(to_string(result.reason), result.message, result.hint);
  return json;
}

}  // namespace pqsig::app
