#include "keys/sources.h"

#include <algorithm>
#include <utility>

#include "base/strings.h"
#include "encoding/key_scan.h"
#include "keys/openssh/lines.h"
#include "os/file.h"
#include "os/paths.h"
#include "os/process.h"
#include "pqsig/error.h"
#include "pqsig/key_files.h"

namespace pqsig::app {
namespace {

constexpr const char* kDefaultSecretKey = "default.key";
constexpr const char* kGiveSecretKey =
    "give a key with -k or PQSIG_SECRET_KEY, or make one with 'pqsig keygen'";
constexpr const char* kGivePublicKey = "give the signer's public key with -p or PQSIG_PUBLIC_KEY";

// The value is never quoted: it may be a secret after all.
std::optional<std::string_view> key_variable(const char* name, const char* option) {
  const std::optional<std::string_view> value = filled_variable(name, Errc::kNoKey);
  if (!value) return value;
  const KeyScan scan = scan_for_keys(as_bytes(*value));
  if (contains(*value, "PQSIG ") || scan.secret || scan.public_block ||
      ssh::starts_with_public_line(as_bytes(*value)))
    return value;
  const bool is_path = name_exists(std::string(*value)) || starts_with(*value, "/") ||
                       starts_with(*value, "./") || starts_with(*value, "~/") || ends_with(*value, ".key") ||
                       ends_with(*value, ".pub");
  if (!is_path) return value;
  throw Error(Errc::kMalformedKey, std::string(name) + " holds a path, not the text of a key",
              std::string("pass the path with ") + option + ", or set the variable to the file's content");
}

TrustedKeys first_source_of_keys(const std::vector<std::string>& paths,
                                 const std::vector<Fingerprint>& pinned) {
  TrustedKeys keys;
  for (const std::string& path : paths) {
    if (scan_for_keys(as_bytes(path)).public_block && !name_exists(path)) {
      throw Error(Errc::kUnreadable, "-p takes a path, but was given the text of a key",
                  "put the text in PQSIG_PUBLIC_KEY, or pass the file's path");
    }
    keys.add_path(path);
  }
  if (!paths.empty()) return keys;
  if (const auto text = key_variable("PQSIG_PUBLIC_KEY", "-p")) {
    with_source("PQSIG_PUBLIC_KEY", [&] { keys.add(PublicKey::parse(as_bytes(*text))); });
    return keys;
  }
  return TrustStore(config_folder(kGivePublicKey)).default_keys(pinned);
}

}  // namespace

std::optional<std::string_view> filled_variable(const char* name, Errc code) {
  if (variable(name) != "") return variable(name);
  throw Error(code, std::string(name) + " is set but empty",
              "check that the CI secret exists, and that this job may read it");
}

std::string config_folder(const std::string& hint) {
  if (const auto folder = find_config_folder()) return *folder;
  throw Error(Errc::kNoKey, "there is no default key, because neither XDG_CONFIG_HOME nor HOME is set", hint);
}

std::optional<std::string> find_default_secret_key() {
  const std::optional<std::string> folder = find_config_folder();
  return folder ? std::optional(join_path(*folder, kDefaultSecretKey)) : std::nullopt;
}

std::string default_secret_key_path() {
  std::string path = join_path(config_folder(kGiveSecretKey), kDefaultSecretKey);
  if (!name_exists(path))
    throw Error(Errc::kNoKey, "no secret key: " + path + " does not exist", kGiveSecretKey);
  return path;
}

SecretKeyText find_secret_key(const std::string& path) {
  if (const auto text = path.empty() ? key_variable("PQSIG_SECRET_KEY", "-k") : std::nullopt) {
    return {"PQSIG_SECRET_KEY", SecretBytes(text->begin(), text->end())};
  }
  const std::string chosen = path.empty() ? default_secret_key_path() : path;
  return {chosen == "-" ? "stdin" : chosen, read_key_file(chosen)};
}

TrustStore trust_store() {
  if (const auto store = find_trust_store()) return *store;
  throw Error(Errc::kNoKey, "there is no trust store, because neither XDG_CONFIG_HOME nor HOME is set",
              "set one of them");
}

TrustedKeys find_trusted_keys(const std::vector<std::string>& paths, const std::vector<std::string>& labels,
                              const std::vector<Fingerprint>& pinned) {
  TrustedKeys keys = labels.empty() ? first_source_of_keys(paths, pinned) : trust_store().keys_of(labels);
  if (!pinned.empty()) keys.pin(pinned);
  apply_default_revocations(keys);
  return keys;
}

void apply_default_revocations(TrustedKeys& keys) {
  if (const std::optional<TrustStore> store = find_trust_store()) store->apply_revocations(keys);
}

void for_each_key_file(const std::vector<std::string>& paths,
                       const std::function<void(const std::string&)>& visit,
                       const std::function<void(const std::string&, const Error&)>& fail) {
  for (const std::string& path : paths) {
    try {
      if (!is_directory(path)) {
        visit(path);
        continue;
      }
      const std::vector<std::string> files = public_key_files_in(path);
      if (files.empty())
        throw Error(Errc::kUnreadable, path + ": is a folder with no *.pub file", "name a file");
      for_each_key_file(files, visit, fail);
    } catch (const Error& error) {
      fail(path, error);
    }
  }
}

void require_one_stdin(const std::vector<std::vector<std::string>>& lists) {
  const char* const hint = "give the others as files or variables";
  bool stdin_used = false;
  std::vector<std::string> pipes;
  for (const std::vector<std::string>& list : lists) {
    for (const std::string& input : list) {
      if (input.empty()) continue;
      if (uses_stdin(input) && std::exchange(stdin_used, true))
        throw Error(Errc::kUsage, "only one input may use stdin", hint);
      if (const auto status = status_of(input); !status || status->type != FileType::kPipe) continue;
      if (std::any_of(pipes.begin(), pipes.end(),
                      [&](const std::string& pipe) { return is_same_pipe(pipe, input); })) {
        throw Error(Errc::kUsage, input + ": only one input may use this pipe", hint);
      }
      pipes.push_back(input);
    }
  }
}

}  // namespace pqsig::app
