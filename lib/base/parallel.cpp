#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "base/handle.h"

namespace pqsig {
namespace {

// Threads that each run `work` once, and are joined on destruction. If some cannot start, fewer run.
class Helpers {
 public:
  Helpers(size_t count, std::function<void()> work) : work_(std::move(work)) {
    threads_.reserve(count);
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return;
    const Handle<pthread_attr_t, pthread_attr_destroy> free_attributes(&attributes);
    start_elsewhere(attributes);
    pthread_t thread{};
    while (threads_.size() < count && pthread_create(&thread, &attributes, run, this) == 0) {
      threads_.push_back(thread);
    }
  }
  Helpers(const Helpers&) = delete;
  Helpers& operator=(const Helpers&) = delete;
  ~Helpers() {
    for (const pthread_t thread : threads_) pthread_join(thread, nullptr);
  }

 private:
  // Linux may queue a new thread behind its creator, for longer than one signature takes.
  void start_elsewhere([[maybe_unused]] pthread_attr_t& attributes) {
#ifdef __GLIBC__
    const int current = sched_getcpu();
    if (current < 0 || sched_getaffinity(0, sizeof allowed_, &allowed_) != 0) return;
    cpu_set_t others = allowed_;
    CPU_CLR(current, &others);
    moved_ = CPU_COUNT(&others) > 0 && pthread_attr_setaffinity_np(&attributes, sizeof others, &others) == 0;
#endif
  }

  static void* run(void* argument) {
    const auto& self = *static_cast<const Helpers*>(argument);
    if (self.moved_) sched_setaffinity(0, sizeof self.allowed_, &self.allowed_);  // Only speed depends on it.
    self.work_();
    return nullptr;
  }

  std::function<void()> work_;
  std::vector<pthread_t> threads_;
  cpu_set_t allowed_{};
  bool moved_ = false;
};

}  // namespace

unsigned available_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return static_cast<unsigned>(CPU_COUNT(&allowed));
  return std::max(1U, std::thread::hardware_concurrency());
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
    const Helpers helpers(workers - 1, work);
    work();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace pqsig
