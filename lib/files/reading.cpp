#include "files/reading.h"

#include <algorithm>
#include <array>
#include <condition_variable>
#include <istream>
#include <memory>
#include <mutex>
#include <utility>

#include "base/parallel.h"
#include "files/lane_memory.h"

namespace pqsig {
namespace {

constexpr size_t kLeafBytes = Hasher::kLeafBytes;

// Fills its argument, and returns less only at the end.
using Read = std::function<size_t(MutableBytes)>;

// Hashes one leaf's worth on this thread, through a buffer that stays in cache. False at the end.
bool hash_leaf(const Read& read, Hasher& hasher) {
  constexpr size_t kStepBytes = kLeafBytes / 32;
  // Not zeroed: a tree has a million small files.
  alignas(kReadAlignment) std::array<uint8_t, kStepBytes> buffer;
  for (size_t done = 0; done < kLeafBytes; done += kStepBytes) {
    const size_t count = read(buffer);
    hasher.update({buffer.data(), count});
    if (count < kStepBytes) return false;
  }
  return true;
}

// Overlaps reading with hashing. Reads go in order and so does feeding the hasher, but any worker takes
// whichever is free, and the runs of leaves between them are hashed side by side.
class Pipeline {
 public:
  // Each buffer holds a whole number of leaves.
  Pipeline(const Read& read, Hasher& hasher, const std::vector<MutableBytes>& buffers)
      : read_(read), hasher_(hasher), slots_(buffers.size()) {
    for (size_t i = 0; i < buffers.size(); ++i) slots_[i].buffer = buffers[i];
  }

  void run(unsigned workers) {
    parallel_for(workers, workers, [&](size_t /*worker*/) { work(); });
  }

 private:
  struct Slot {
    MutableBytes buffer;
    ByteView content;
    std::vector<Bytes> leaf_digests;
    bool ready = false;
  };

  void work() {
    std::unique_lock<std::mutex> lock(mutex_);
    try {
      while (!failed_ && !(ended_ && fed_ == started_)) {
        if (!feeding_ && slots_[fed_ % slots_.size()].ready) {
          feed_next(lock);
        } else if (!reading_ && !ended_ && started_ - fed_ < slots_.size()) {
          read_next(lock);
        } else {
          changed_.wait(lock);
        }
      }
    } catch (...) {
      if (!lock) lock.lock();
      failed_ = true;
      changed_.notify_all();
      throw;
    }
  }

  void read_next(std::unique_lock<std::mutex>& lock) {
    Slot& slot = slots_[started_++ % slots_.size()];
    reading_ = true;
    lock.unlock();
    slot.content = slot.buffer.first(read_(slot.buffer));
    lock.lock();
    reading_ = false;
    ended_ = slot.content.size() < slot.buffer.size();
    if (hasher_.has_trees()) {
      changed_.notify_all();
      lock.unlock();
      slot.leaf_digests = hasher_.hash_leaves(slot.content);
      lock.lock();
    }
    slot.ready = true;
    changed_.notify_all();
  }

  void feed_next(std::unique_lock<std::mutex>& lock) {
    Slot& slot = slots_[fed_ % slots_.size()];
    feeding_ = true;
    lock.unlock();
    hasher_.add_leaves(slot.content, slot.leaf_digests);
    lock.lock();
    slot.ready = feeding_ = false;
    ++fed_;
    changed_.notify_all();
  }

  const Read& read_;
  Hasher& hasher_;
  std::vector<Slot> slots_;
  std::mutex mutex_;
  std::condition_variable changed_;
  size_t started_ = 0;
  size_t fed_ = 0;
  bool reading_ = false;
  bool feeding_ = false;
  bool ended_ = false;
  bool failed_ = false;
};

// False, with nothing read, if the lanes would not be faster. They make a worker about twice as fast, so
// there must be memory for half of the workers.
bool hash_in_lanes(const Read& read, Hasher& hasher, unsigned workers) {
  const size_t leaves = hasher.leaves_at_once();
  if (leaves == 1) return false;
  const LaneMemory memory(leaves, workers);
  const auto runs = static_cast<unsigned>(memory.runs().size());
  if (2 * runs < workers) return false;
  Pipeline(read, hasher, memory.runs()).run(runs);
  return true;
}

void hash_leaf_by_leaf(const Read& read, Hasher& hasher, unsigned workers) {
  if (workers == 1) {
    while (hash_leaf(read, hasher)) continue;
    return;
  }
  std::vector<MutableBytes> buffers(workers + 2);
  const std::unique_ptr<LeafBuffer[]> memory(new LeafBuffer[buffers.size()]);
  for (size_t i = 0; i < buffers.size(); ++i) buffers[i] = memory[i].bytes;
  Pipeline(read, hasher, buffers).run(workers);
}

Bytes hash_source(const Read& source, const HashJob& job) {
  const Read read = [&](MutableBytes out) {
    const ByteView piece = out.first(source(out));
    if (job.copy != nullptr) job.copy->write(piece);
    if (job.progress != nullptr) job.progress->advance(piece.size());
    return piece.size();
  };
  Hasher hasher(job.hashes);
  // One reader keeps about eight workers busy with a tree's leaves. A plain hash has work for only one.
  const unsigned workers = std::clamp(job.threads, 1U, hasher.has_trees() ? 8U : 2U);
  const bool has_more = hash_leaf(read, hasher);
  if (has_more && !hash_in_lanes(read, hasher, workers)) hash_leaf_by_leaf(read, hasher, workers);
  return hasher.finish();
}

}  // namespace

Bytes hash_file(const File& file, const HashJob& job) {
  const FileStatus before = file.status();
  bool screened = !job.screen;
  const auto read = [&](MutableBytes out) {
    const size_t count = file.read(out);
    if (!std::exchange(screened, true)) job.screen(file, out.first(count));
    return count;
  };
  Bytes digests = hash_source(read, job);
  require_unchanged(file, before);
  return digests;
}

Bytes hash_stream(std::istream& input, const HashJob& job) {
  // A stream that never opened must not pass for an empty one.
  if (input.fail()) throw Error(Errc::kUnreadable, "the stream is not readable");
  const auto read = [&](MutableBytes out) {
    try {
      input.read(reinterpret_cast<char*>(out.data()), static_cast<std::streamsize>(out.size()));
    } catch (const std::ios_base::failure&) {
      // With exceptions on, the end of the stream throws too. Its state tells which it was.
    }
    if (input.bad()) throw Error(Errc::kUnreadable, "the stream failed while it was read");
    return static_cast<size_t>(input.gcount());
  };
  return hash_source(read, job);
}

void require_unchanged(const File& file, const FileStatus& before) {
  if (before.is_regular() && file.status().stamp != before.stamp) throw changed_while_read(file.name());
}

}  // namespace pqsig
