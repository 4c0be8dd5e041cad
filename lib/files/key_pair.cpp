#include "files/key_pair.h"

#include "base/hints.h"
#include "base/strings.h"
#include "files/configuration.h"
#include "os/paths.h"

namespace pqsig {

KeyPairFiles::KeyPairFiles(const std::string& base, const char* secret_suffix, const char* public_suffix,
                           IfExists if_exists)
    : secret_path_(base + secret_suffix), public_path_(base + public_suffix), if_exists_(if_exists) {
  const std::string name = last_component(base);
  if (base == "-" || name.empty() || name == "." || name == ".." || !ends_with(base, name))
    throw Error(Errc::kUsage, in_quotes(base) + " cannot be the start of two file names",
                "give a name such as -o keys/release");
  resolve_output(secret_path_);
  for (const std::string& path : {secret_path_, public_path_}) {
    if (!name_exists(path)) continue;
    require_not_in_trust_store(path, OwnKey::kReplaceable);
    if (if_exists == IfExists::kRefuse) throw already_exists(path);
    if (const auto status = status_of(path); status && !status->is_regular())
      throw Error(Errc::kExists, path + ": exists, and is not a regular file", hint::kChooseKeyName);
  }
}

void KeyPairFiles::write(ByteView secret, ByteView public_part) const {
  with_source(secret_path_, [&] { limits::kKeyFile.check(secret.size()); });
  with_source(public_path_, [&] { limits::kKeyFile.check(public_part.size()); });
  write_pair(secret_path_, secret, public_path_, public_part, if_exists_);
}

}  // namespace pqsig
