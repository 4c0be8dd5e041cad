#include "signing/key_sources.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/buffer.h"
#include "base/context.h"
#include "base/strings.h"
#include "io/file.h"
#include "io/folder.h"
#include "io/paths.h"
#include "registry/gate.h"

namespace pqsig {
namespace {

constexpr const char* kGiveSecretKey =
    "give a key with -k or PQSIG_SECRET_KEY, or make one with 'pqsig keygen'";
constexpr const char* kGivePublicKey = "give the signer's public key with -p or PQSIG_PUBLIC_KEY";

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::optional<std::string_view> variable(const char* name, Errc code) {
  if (std::getenv(name) == nullptr) return std::nullopt;
  if (!environment(name).empty()) return environment(name);
  throw Error(code, std::string(name) + " is set but empty",
              "check that the CI secret exists, and that this job may read it");
}

// The value is never quoted: it may be a secret after all.
std::optional<std::string_view> key_variable(const char* name, const char* option) {
  const std::optional<std::string_view> value = variable(name, Errc::kNoKey);
  if (!value || contains(*value, "PQSIG ")) return value;
  const bool is_path = name_exists(std::string(*value)) || starts_with(*value, "/") ||
                       starts_with(*value, "./") || starts_with(*value, "~/") || ends_with(*value, ".key") ||
                       ends_with(*value, ".pub");
  if (!is_path) return value;
  throw Error(Errc::kMalformedKey, std::string(name) + " holds a path, not the text of a key",
              std::string("pass the path with ") + option + ", or set the variable to the file's content");
}

}  // namespace

std::string config_folder(const std::string& hint) {
  if (!environment("XDG_CONFIG_HOME").empty()) return join_path(environment("XDG_CONFIG_HOME"), "pqsig");
  if (!environment("HOME").empty()) return join_path(environment("HOME"), ".config/pqsig");
  throw Error(Errc::kNoKey, "there is no default key, because neither XDG_CONFIG_HOME nor HOME is set", hint);
}

std::string default_secret_key_path() {
  std::string path = join_path(config_folder(kGiveSecretKey), "default.key");
  if (!name_exists(path))
    throw Error(Errc::kNoKey, "no secret key: " + path + " does not exist", kGiveSecretKey);
  return path;
}

SecretKeyText find_secret_key(const std::optional<std::string>& path) {
  if (const auto text = path ? std::nullopt : key_variable("PQSIG_SECRET_KEY", "-k")) {
    return {"PQSIG_SECRET_KEY", copy_of<SecretBytes>(as_bytes(*text))};
  }
  const File file = File::open(path ? *path : default_secret_key_path());
  return {
      file.name(),
      file.read_all(limits::kKeyFile),
  };
}

TrustedKeys find_trusted_keys(const std::vector<std::string>& paths) {
  TrustedKeys keys;
  for (const std::string& path : paths) keys.add_path(path);
  if (!paths.empty()) return keys;
  if (const auto text = key_variable("PQSIG_PUBLIC_KEY", "-p")) {
    naming("PQSIG_PUBLIC_KEY", [&] { keys.add(PublicKey::parse(as_bytes(*text))); });
    return keys;
  }
  const std::string config = config_folder(kGivePublicKey);
  const std::string own = join_path(config, "default.pub");
  const std::string others = join_path(config, "trusted");
  if (name_exists(own)) keys.add_path(own);
  if (name_exists(others)) {
    for (const std::string& path : public_key_files_in(others)) keys.add_path(path);
  }
  if (!keys.keys().empty()) return keys;
  throw Error(Errc::kNoKey, "no trusted key: there is neither " + own + " nor " + others + "/*.pub",
              kGivePublicKey);
}

// Byte by byte, so that it neither waits for the end of a pipe nor takes what follows the line.
std::optional<SecretBytes> read_passphrase_line(const File& file) {
  SecretBytes line;
  Wiped<std::array<uint8_t, 1>> byte{};
  while (file.read(byte) == 1) {
    if (byte[0] == '\n') {
      if (!line.empty() && line.back() == '\r') line.pop_back();
      return line;
    }
    line.push_back(byte[0]);
    naming(file.name(), [&] { limits::kPassphrase.check(line.size()); });
  }
  if (line.empty()) return std::nullopt;
  return line;
}

std::optional<SecretBytes> find_passphrase(const std::optional<std::string>& path) {
  if (!path) {
    const auto text = variable("PQSIG_PASSPHRASE", Errc::kPassphrase);
    if (!text) return std::nullopt;
    naming("PQSIG_PASSPHRASE", [&] { limits::kPassphrase.check(text->size()); });
    return copy_of<SecretBytes>(as_bytes(*text));
  }
  const File file = File::open(*path);
  SecretBytes line = read_passphrase_line(file).value_or(SecretBytes{});
  if (starts_with(as_text(line), "\xef\xbb\xbf"))
    line.erase(line.begin(), line.begin() + 3);  // Notepad's mark.
  if (line.empty()) {
    throw Error(Errc::kPassphrase, file.name() + ": the first line is empty", "put the passphrase there");
  }
  // Reading stops inside UTF-16's line end, and would silently give another passphrase than the one typed.
  if (starts_with(as_text(line), "\xff\xfe") || starts_with(as_text(line), "\xfe\xff")) {
    throw Error(Errc::kPassphrase, file.name() + ": the passphrase is in UTF-16", "save the file as UTF-8");
  }
  return line;
}

std::vector<std::string> public_key_files_in(const std::string& folder) {
  std::vector<std::string> paths;
  for_each_name(File::open(folder), [&](const std::string& name, bool /*is_folder*/) {
    if (ends_with(name, ".pub") && !starts_with(name, ".")) paths.push_back(join_path(folder, name));
  });
  std::sort(paths.begin(), paths.end());
  return paths;
}

void require_well_formed(const PublicKey& key, bool keep_loaded) {
  try {
    if (keep_loaded) {
      key.verifier();
    } else {
      scheme_in_file(key.scheme_name()).load_verifier(key.bytes());
    }
  } catch (const Error& error) {
    if (error.code() != Errc::kUnavailableScheme) throw;
  }
}

void require_one_stdin(const std::vector<std::string>& inputs) {
  const char* const hint = "give the others as files or variables";
  if (std::count_if(inputs.begin(), inputs.end(), uses_stdin) > 1) {
    throw Error(Errc::kUsage, "only one input may use stdin", hint);
  }
  std::set<FileId> pipes;
  for (const std::string& input : inputs) {
    const std::optional<FileStatus> status = status_of(input);
    if (!status || !S_ISFIFO(status->st_mode) || pipes.insert(file_id(*status)).second) continue;
    throw Error(Errc::kUsage, input + ": only one input may use this pipe", hint);
  }
}

}  // namespace pqsig
