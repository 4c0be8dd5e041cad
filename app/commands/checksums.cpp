#include "pqsig/checksums.h"

#include "commands/commands.h"
#include "keys/sources.h"
#include "keys/trusted_keys.h"
#include "output/console.h"
#include "output/verdicts.h"

namespace pqsig::app {
namespace {

// Takes the list, so that its memory is free again before the JSON becomes text.
void add_list(Json& json, ChecksumList list) {
  std::vector<std::string> links;
  std::vector<std::string> targets;
  for (SymbolicLink& link : list.links) {
    links.push_back(std::move(link.path));
    targets.push_back(std::move(link.target));
  }
  std::vector<Json> files(list.files.size());
  for (size_t i = 0; i < files.size(); ++i)
    files[i].text("path", list.files[i].path).text("digest", to_hex(list.files[i].digest));
  json.text("hash", to_string(list.hash)).texts("links", links).texts("link_targets", targets);
  json.objects("checksums", std::move(files));  // Last, because an object copies its members when it grows.
}

}  // namespace

int run_checksums(const VerifyArguments& arguments, const CommonArguments& common) {
  const VerifyOptions options = verify_options(arguments, common);
  require_one_stdin({arguments.public_keys, {options.signature_path, arguments.policy}, arguments.revoked});
  if (!console::wants_json()) console::reserve_stdout();
  SignedChecksums listing =
      verify_checksums(trusted_keys(arguments, common), options.signature_path, options);
  const VerifyResult& result = listing.result;
  const std::string text = result.ok() && !console::wants_json() ? listing.list.encode() : "";
  SignerReport signers;
  print_verdict(result, options, signers);
  Json json;
  json.flag("ok", result.ok()).objects("results", {to_json(result, signers)});
  if (result.ok() && console::wants_json()) add_list(json, std::move(listing.list));
  console::json(json);
  console::lines_of_data(text);
  return exit_status(result);
}

}  // namespace pqsig::app
