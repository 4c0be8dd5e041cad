#include "signing/content.h"

#include "base/buffer.h"
#include "base/parallel.h"

namespace pqsig {

Content::Content(const std::string& path)
    : path_(path == "-" ? "" : path), file_(File::open(path)), status_(file_.status()) {
  if (path_.empty() && is_directory()) throw Error(Errc::kUnreadable, "stdin: is a folder", "give its path");
}

Content::Content(Hash hash, ByteView digest) : digests_(copy_of(digest)) { hashes_.add(hash); }

void Content::read(const HashSet& hashes, const ReadOptions& options, unsigned threads) {
  if (stream_ == nullptr && !status_) return;
  hashes_ = hashes;
  const HashJob job{hashes, threads, options.progress};
  if (stream_ != nullptr) {
    digests_ = hash_stream(*stream_, job);
  } else if (is_directory()) {
    tree_.emplace(file_, options.exclude).hash_files(job);
  } else {
    if (job.progress != nullptr && S_ISREG(status_->st_mode)) job.progress->expect(Stamp(*status_).size);
    digests_ = hash_file(file_, job);
  }
}

void for_each_path(const std::vector<std::string>& paths, unsigned threads,
                   const std::function<void(size_t, unsigned)>& task) {
  threads = thread_count(threads);
  // A directory has work for every core by itself.
  std::vector<size_t> files;
  for (size_t index = 0; index < paths.size(); ++index) {
    if (is_directory(paths[index])) {
      task(index, threads);
    } else {
      files.push_back(index);
    }
  }
  if (files.empty()) return;
  const auto share = static_cast<unsigned>(std::max<size_t>(1, threads / files.size()));
  parallel_for(files.size(), threads, [&](size_t index) { task(files[index], share); });
}

}  // namespace pqsig
