#include "pqsig/checksums.h"

#include "commands/commands.h"
#include "keys/sources.h"
#include "keys/trusted_keys.h"
#include "output/console.h"
#include "output/verdicts.h"

namespace pqsig::app {

int run_checksums(const VerifyArguments& arguments, const CommonArguments& common) {
  const VerifyOptions options = verify_options(arguments, common);
  require_one_stdin({arguments.public_keys, {options.signature_path, arguments.policy}, arguments.revoked});
  if (!console::wants_json()) console::reserve_stdout();
  const auto [result, list, links] =
      verify_checksums(trusted_keys(arguments, common), options.signature_path, options);
  const std::string text = console::wants_json() ? "" : list.encode();
  SignerReport signers;
  print_verdict(result, options, signers);
  Json json;
  json.flag("ok", result.ok()).objects("results", {to_json(result, signers)});
  if (result.ok() && console::wants_json()) {
    std::vector<Json> files;
    files.reserve(list.files.size());
    for (const Checksum& file : list.files)
      files.push_back(Json().text("path", file.path).text("digest", to_hex(file.digest)));
    json.text("hash", to_string(list.hash)).objects("checksums", files).texts("links", links);
  }
  console::json(json);
  console::lines_of_data(text);
  return exit_status(result);
}

}  // namespace pqsig::app
