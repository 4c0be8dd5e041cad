#include "format/foreign.h"
#include "io/paths.h"
#include "io/staged_file.h"
#include "measure/plot.h"

namespace pqsig {

void write_plot(const std::string& path, const std::string& svg) {
  const std::optional<FileStatus> status = status_of(path);
  if (names_stdout(path) || (status && !S_ISREG(status->st_mode))) {
    throw Error(Errc::kUsage, path + ": --svg needs a regular file", "name a file such as bench.svg");
  }
  if (status && holds_secret_key(File::open_regular(path).read_all(limits::kKeyFile))) {
    throw Error(Errc::kExists, path + ": not replaced: it holds a secret key", "choose another file");
  }
  StagedFile(resolve_output(path), as_bytes(svg), Access::kPublic).install_replacing();
}

}  // namespace pqsig
