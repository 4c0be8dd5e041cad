#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

#include "platform/limits.h"
#include "platform/threads.h"

namespace pqsig {

unsigned thread_count(unsigned requested) {
  // A thread holds up to four at once. As many again are left for the rest of the program.
  constexpr uint64_t kDescriptorsPerThread = 8;
  const uint64_t affordable = std::max<uint64_t>(1, platform::most_descriptors() / kDescriptorsPerThread);
  return static_cast<unsigned>(
      std::min<uint64_t>(requested == 0 ? platform::available_cores() : requested, affordable));
}

void parallel_for(size_t count, unsigned threads, const std::function<void(size_t)>& task) {
  const size_t workers = std::min<size_t>(threads, count);
  if (workers <= 1) {
    for (size_t index = 0; index < count; ++index) task(index);
    return;
  }
  std::atomic<size_t> next{0};
  std::mutex mutex;
  std::exception_ptr failure;
  size_t failed_index = count;
  const auto work = [&] {
    for (size_t index = next++; index < count; index = next++) {
      try {
        task(index);
      } catch (...) {
        next = count;
        const std::lock_guard<std::mutex> lock(mutex);
        if (index < failed_index) {
          failed_index = index;
          failure = std::current_exception();
        }
      }
    }
  };
  {
    const platform::Helpers helpers(workers - 1, work);
    work();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace pqsig
