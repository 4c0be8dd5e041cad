#include <algorithm>

#include "base/hints.h"
#include "base/strings.h"
#include "commands/commands.h"
#include "files/signature_paths.h"
#include "keys/sources.h"
#include "keys/trusted_keys.h"
#include "os/paths.h"
#include "output/console.h"
#include "output/progress_bar.h"
#include "output/verdicts.h"
#include "pqsig/pass_through.h"

namespace pqsig::app {
namespace {

void check_output(const VerifyArguments& arguments) {
  if (arguments.output.empty()) return;
  if (arguments.paths.size() != 1)
    throw Error(Errc::kUsage, "-o takes one PATH", "verify the files one by one");
  if (names_stdout(arguments.output) || is_same_pipe(arguments.output, stream_path(Stream::kOutput)))
    console::reserve_stdout();
}

CopyTarget copy_target(const VerifyArguments& arguments) {
  CopyTarget target{arguments.output, arguments.revoked};
  target.preserve.push_back(arguments.policy);
  target.preserve.push_back(signature_path_beside(arguments.policy));
  target.preserve.insert(target.preserve.end(), arguments.public_keys.begin(), arguments.public_keys.end());
  return target;
}

}  // namespace

int run_verify(const VerifyArguments& arguments, const CommonArguments& common) {
  VerifyOptions options = verify_options(arguments, common);
  const std::vector<std::string>& paths = arguments.paths;
  require_one_stdin(
      {paths, arguments.public_keys, {options.signature_path, arguments.policy}, arguments.revoked});
  if (options.signature_path.empty() && paths.size() == 1)
    signature_path_for(paths[0], options.format, hint::kNameSignature);
  check_output(arguments);
  const TrustedKeys keys = trusted_keys(arguments, common);
  ProgressBar bar;
  options.progress = bar.if_visible();
  const std::vector<VerifyResult> results =
      arguments.output.empty()
          ? verify_paths(keys, paths, options)
          : std::vector{verify_and_copy(keys, paths[0], copy_target(arguments), options)};
  bar.erase();

  int status = kExitOk;
  SignerReport signers(&keys);
  std::vector<Json> entries;
  for (const VerifyResult& result : results) {
    status = std::max(status, exit_status(result));
    print_verdict(result, options, signers);
    if (console::wants_json()) entries.push_back(to_json(result, signers));
  }
  console::json(Json().flag("ok", status == kExitOk).objects("results", entries));
  return status;
}

}  // namespace pqsig::app
