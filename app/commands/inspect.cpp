#include <algorithm>

#include "commands/commands.h"
#include "keys/sources.h"
#include "output/console.h"
#include "output/policies.h"
#include "pqsig/inspect.h"
#include "pqsig/registry.h"
#include "pqsig/time.h"

namespace pqsig::app {
namespace {

void describe_statement(const StatementSummary& statement, Json& item) {
  const auto field = [&](const char* name, const std::string& value) {
    console::property(name, value);
    item.text(name, value);
  };
  field("kind", statement.directory ? "directory" : "file");
  field("name", statement.name);
  field("created", format_time(statement.created));
  console::property("expires", statement.expires == 0 ? "never" : format_time(statement.expires));
  item.expiry("expires", statement.expires);
  field("context", statement.context);
  field("comment", statement.comment);
  field("hash", std::string(to_string(statement.hash)));
  if (!statement.directory) return field("digest", to_hex(statement.digest));

  console::property("entries", std::to_string(statement.paths.size()));
  item.integer("entries", statement.paths.size());
  if (!console::is_verbose()) return;
  for (const std::string& path : statement.paths) console::line("    " + path);
  item.texts("paths", statement.paths);
}

void describe_ssh_signature(const SshSignatureSummary& signature, Json& item) {
  const std::string hash(to_string(signature.hash));
  console::property("format", "ssh");
  console::property("key type", signature.key_type);
  console::property("namespace", signature.name_space);
  console::property("hash", hash);
  item.text("format", "ssh").text("key_type", signature.key_type);
  item.text("namespace", signature.name_space).text("hash", hash);
}

void describe(const std::string& path, const BlockSummary& block, Json& item) {
  const Scheme* scheme = find_scheme(block.scheme);
  std::string noun(to_string(block.type));
  std::replace(noun.begin(), noun.end(), '-', ' ');
  console::line(path + ": " + noun + " (unverified)");
  item.flag("verified", false);
  if (block.ssh_signature) describe_ssh_signature(*block.ssh_signature, item);
  for (const std::string& form : block.ssh_fingerprints) console::property("ssh key", form);
  if (!block.ssh_fingerprints.empty()) item.texts("ssh_fingerprints", block.ssh_fingerprints);
  if (block.scheme.empty()) return;
  console::property("scheme", block.scheme);
  console::property("status", scheme == nullptr ? "unknown to this pqsig" : describe_status(*scheme));
  console::property("fingerprint", to_hex(block.fingerprint));
  item.text("scheme", block.scheme).text("fingerprint", to_hex(block.fingerprint));
  if (scheme != nullptr) item.text("status", to_string(scheme->status));
  if (block.type == BlockType::kSecretKey) {
    console::property("encrypted", block.encrypted ? "yes" : "no");
    item.flag("encrypted", block.encrypted);
    return;
  }
  console::property("bytes", std::to_string(block.payload_bytes));
  item.integer("bytes", block.payload_bytes);
  if (block.statement) describe_statement(*block.statement, item);
}

void describe_policy(const std::string& path, const TrustPolicy& policy, Json& item) {
  console::line(path + ": trust policy (unverified)");
  print_policy(policy);
  add_policy(policy, item.text("path", path).text("type", "policy").flag("verified", false));
  if (!has_history(path)) return;
  const PolicyState state = read_policy_state({path});
  print_state(state);
  add_state(state, item);
}

}  // namespace

int run_inspect(const FilesArguments& arguments, const CommonArguments& /*common*/) {
  require_one_stdin({arguments.paths});
  bool all_read = true;
  std::vector<Json> items;
  const auto fail = [&](Json& item, const Error& error) {
    all_read = false;
    console::error(error);
    item.error(error);
  };
  const auto inspect = [&](const std::string& path) {
    const FileSummary file = inspect_file(path);
    if (file.policy) describe_policy(path, *file.policy, items.emplace_back());
    if (!file.history.empty()) {
      console::line(path + ": a policy's history (unverified)");
      print_versions("version", file.history);
      Json& item = items.emplace_back().text("path", path).text("type", "policy-history");
      item.flag("verified", false).objects("history", to_json(file.history));
    }
    for (const BlockSummary& block : file.blocks) {
      Json& item = items.emplace_back().text("path", path).text("type", to_string(block.type));
      if (block.error) {
        fail(item, *block.error);
      } else {
        describe(path, block, item);
      }
    }
  };
  for_each_key_file(arguments.paths, inspect, [&](const std::string& path, const Error& error) {
    fail(items.emplace_back().text("path", path), error);
  });
  console::json(Json().flag("ok", all_read).objects("items", items));
  return all_read ? kExitOk : kExitError;
}

}  // namespace pqsig::app
