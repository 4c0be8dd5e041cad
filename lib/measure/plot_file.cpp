#include "base/strings.h"
#include "io/paths.h"
#include "io/staged_file.h"
#include "measure/plot.h"

namespace pqsig {

void write_plot(const std::string& path, const std::string& svg) {
  const std::optional<FileStatus> status = status_of(path);
  if (names_stdout(path) || (status && !S_ISREG(status->st_mode))) {
    throw Error(Errc::kUsage, path + ": --svg needs a regular file", "name a file such as bench.svg");
  }
  if (status && status->st_size != 0 &&
      !contains(as_text(File::open_regular(path).read_start(1024)), "<svg")) {
    throw Error(Errc::kExists, path + ": not replaced: it is not an SVG", "choose another file");
  }
  StagedFile(resolve_output(path), as_bytes(svg), Access::kPublic).install_replacing();
}

}  // namespace pqsig
