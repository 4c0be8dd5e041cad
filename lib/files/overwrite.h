// Where an output may go, and what it may never replace. These rules hold for every kind of output.
#pragma once

#include <atomic>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "files/configuration.h"
#include "os/file.h"
#include "pqsig/sign.h"

namespace pqsig {

// Everything that one call reads. No output may replace one of the files, or become part of one of the
// directories, which would invalidate that directory's signature.
struct ProtectedPaths {
  ProtectedPaths(const std::vector<std::string>& paths, std::vector<std::string> patterns,
                 const std::vector<std::string>& preserve);

  std::set<FileId> files;
  // As typed, by resolved path with a final slash.
  std::map<std::string, std::string, std::less<>> directories;
  std::vector<std::string> exclude;
  TrustStoreGuard trust_store;
  mutable std::atomic<bool> lock_timed_out{false};  // Then later outputs do not wait for it again.
};

// Errc::kExists: "PATH: not replaced: it CAUSE".
Error not_replaced(const std::string& path, const std::string& cause, const std::string& hint);

// The regular file that writing to `path` replaces or creates, with links resolved; but a default
// output that is a link is replaced itself. It is empty for a device or pipe, which is written directly.
// Throws if `path` may not be written at all.
std::string output_target(const std::string& path, const OutputOptions& options,
                          const ProtectedPaths& inputs);

// Throws if `text`, the present content of `target`, is or may be a secret key.
void require_no_secret(const std::string& path, const std::string& target, ByteView text);

}  // namespace pqsig
