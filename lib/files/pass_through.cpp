#include "pqsig/pass_through.h"

#include <algorithm>
#include <ostream>

#include "base/hints.h"
#include "base/strings.h"
#include "encoding/key_scan.h"
#include "files/copying.h"
#include "files/overwrite.h"
#include "files/reading.h"
#include "os/paths.h"
#include "os/writing.h"

namespace pqsig {
namespace {

File open_spool() {
  const std::string folder = temporary_folder();
  return open_scratch_file(folder, "a temporary file in " + folder + " (TMPDIR)");
}

// A key shows near the start of a file, which may be of any size. But where the start is armor, such as a
// large public key, the secret one may follow it.
SecretBytes part_that_may_hold_key(const std::string& path) {
  constexpr size_t kExaminedBytes = size_t{64} << 10;
  SecretBytes start = File::open_regular(path).read_start(kExaminedBytes);
  if (!scan_for_keys(start).public_block) return start;
  const File file = File::open_regular(path);
  return file.read_start(std::min<uint64_t>(file.status().stamp.size, limits::kKeyFile.most));
}

// The regular file to replace, or nothing for a device, a pipe or an open descriptor.
std::string checked_target(const TrustedKeys& keys, const std::string& path, const CopyTarget& target,
                           const VerifyOptions& options) {
  if (target.path.empty()) throw Error(Errc::kUsage, "the content has nowhere to go", hint::kNameOutput);
  if (path != "-" && is_directory(path))
    throw Error(Errc::kUsage, path + ": is a directory, and only a file can be passed on",
                "name one of its files");
  std::set<std::string> kept(target.preserve.begin(), target.preserve.end());
  kept.insert(options.signature_path.empty() ? signature_path_beside(path, options.format)
                                             : options.signature_path);
  for (const PublicKey& key : keys.keys()) kept.insert(keys.file_of(key.fingerprint()));
  OutputOptions output;
  output.path = target.path;
  std::string file =
      output_target(target.path, output, ProtectedPaths({path}, {}, {kept.begin(), kept.end()}));
  if (!file.empty() && status_of(file)) require_no_secret(target.path, file, part_that_may_hold_key(file));
  return file;
}

}  // namespace

VerifyResult verify_and_copy(const TrustedKeys& keys, const std::string& path, const CopyTarget& target,
                             const VerifyOptions& options) {
  const auto verify_into = [&](const File& copy) {
    VerifyResult result = verify_paths_into(&copy, keys, {path}, options).at(0);
    if (result.directory) throw changed_while_read(path);  // It was a file a moment ago.
    return result;
  };
  if (const std::string file = checked_target(keys, path, target, options); !file.empty()) {
    const auto staged = StagedFile::for_copy(file, path);
    VerifyResult result = verify_into(staged->file());
    if (!result.ok()) return result;
    staged->flush();
    // A download can take long enough for a key to be put there.
    if (checked_target(keys, path, target, options) != file)
      throw not_replaced(target.path, "was changed meanwhile", "try again");
    staged->replace();
    flush_folder_of(file);
    return result;
  }
  // Opened first, so that the reader of a pipe sees its end after a failure too.
  File output = File::open_for_writing(target.path);
  const File spool = open_spool();
  VerifyResult result = verify_into(spool);
  if (!result.ok()) return result;
  spool.copy_to(output);
  output.close();
  return result;
}

VerifyResult verify_and_copy(const TrustedKeys& keys, std::istream& input, ByteView signature,
                             std::ostream& output, const VerifyOptions& options) {
  const File spool = open_spool();
  VerifyResult result = verify_stream_into(&spool, keys, input, signature, options);
  if (!result.ok()) return result;
  spool.for_each_piece([&](ByteView piece) { output << as_text(piece); });
  if (!output.flush()) throw Error(Errc::kWriteFailed, "the output stream failed while it was written");
  return result;
}

}  // namespace pqsig
