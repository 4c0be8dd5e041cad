// The members of TrustedKeys that read files.
#include <algorithm>

#include "base/strings.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/paths.h"
#include "pqsig/key_files.h"
#include "pqsig/trust.h"

namespace pqsig {

std::vector<std::string> public_key_files_in(const std::string& folder) {
  std::vector<std::string> paths;
  const File opened = File::open(folder);
  TreeCursor(opened).list("", [&](const std::string& name, bool /*is_folder*/) {
    if (ends_with(name, ".pub") && !starts_with(name, ".")) paths.push_back(join_path(folder, name));
  });
  std::sort(paths.begin(), paths.end());
  // Nobody named these files, so nobody will write to a pipe among them.
  for (const std::string& path : paths) {
    if (const auto status = status_of(path); status && !status->is_regular()) {
      throw Error(Errc::kUnreadable, path + ": not a regular file", "remove it from the folder of keys");
    }
  }
  return paths;
}

void TrustedKeys::add_path(const std::string& file_or_folder) {
  const auto add_file = [this](const std::string& path) {
    const File file = File::open(path);
    const SecretBytes text = file.read_all(limits::kKeyFile);
    with_source(file.name(), [&] { add(PublicKey::parse(text), path); });
  };
  if (!is_directory(file_or_folder)) return add_file(file_or_folder);
  const std::vector<std::string> paths = public_key_files_in(file_or_folder);
  if (paths.empty()) {
    throw Error(Errc::kNoKey, file_or_folder + ": holds no *.pub file", "put the signers' public keys there");
  }
  for (const std::string& path : paths) add_file(path);
}

size_t TrustedKeys::revoke_listed(const std::string& path, IfBlank blank) {
  const File file = File::open(path);
  return revoke_listed(file.read_all(limits::kRevocationList), file.name(), blank);
}

}  // namespace pqsig
