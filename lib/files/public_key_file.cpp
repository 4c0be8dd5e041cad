#include "base/hints.h"
#include "files/key_pair.h"
#include "files/overwrite.h"
#include "os/lock.h"
#include "os/paths.h"
#include "pqsig/foreign_keys.h"

namespace pqsig {

void write_public_key_file(const std::vector<PublicKey>& keys, const std::string& base, bool force) {
  if (keys.empty()) throw Error(Errc::kUsage, "there is no key to write");
  std::string text;
  for (const PublicKey& key : keys) text += key.armor();
  const std::string path = base + ".pub";
  with_source(path + ": not written, since it would not open", [&] { PublicKey::parse(as_bytes(text)); });
  const auto require_no_secret_half = [&] {
    if (!name_exists(base + ".key")) return;
    throw Error(Errc::kExists, base + ".key: exists, and would not belong to the new public key",
                hint::kChooseKeyName);
  };
  require_no_secret_half();
  const KeyPairFiles checked_names(base, ".key", ".pub", force ? IfExists::kReplace : IfExists::kRefuse);
  if (!force) return write_file(path, as_bytes(text), Access::kPublic, IfExists::kRefuse);

  const File lock = lock_folder(folder_of(path));
  require_no_secret_half();
  if (status_of(path)) require_no_secret(path, path, File::open_regular(path).read_all(limits::kKeyFile));
  write_file(path, as_bytes(text), Access::kPublic, IfExists::kReplace);
}

}  // namespace pqsig
