#include "platform/threads.h"

#include <pthread.h>
#include <sched.h>

#include <mutex>
#include <vector>

namespace pqsig::platform {
namespace {

// musl's and macOS's defaults are too small for the schemes' work areas.
constexpr size_t kStackBytes = size_t{2} << 20;

// Linux may queue a new thread behind its creator, for longer than one signature takes. So it starts on
// another core, and then regains them all. Only speed depends on this.
class Placement {
 public:
#ifdef __linux__
  Placement() {
    const int current = sched_getcpu();
    if (current < 0 || sched_getaffinity(0, sizeof allowed_, &allowed_) != 0) return;
    others_ = allowed_;
    CPU_CLR(current, &others_);
    has_others_ = CPU_COUNT(&others_) > 0;
  }

  // musl has no attribute for this. A sandbox may forbid it, and the thread then runs where it is.
  void move_elsewhere(pthread_t thread) const {
    if (has_others_) pthread_setaffinity_np(thread, sizeof others_, &others_);
  }

  void release_this_thread() const {
    if (has_others_) sched_setaffinity(0, sizeof allowed_, &allowed_);
  }

 private:
  cpu_set_t allowed_{};
  cpu_set_t others_{};
  bool has_others_ = false;
#else
  void move_elsewhere(pthread_t /*thread*/) const {}
  void release_this_thread() const {}
#endif
};

}  // namespace

struct Helpers::State {
  static void* run(void* argument) {
    auto& state = *static_cast<State*>(argument);
    state.await_placement();
    state.placement.release_this_thread();
    state.work();
    return nullptr;
  }

  void await_placement() { const std::lock_guard<std::mutex> lock(placing); }

  bool start_one(const pthread_attr_t& attributes) {
    const std::lock_guard<std::mutex> lock(placing);
    pthread_t thread{};
    if (pthread_create(&thread, &attributes, run, this) != 0) return false;
    threads.push_back(thread);
    placement.move_elsewhere(thread);
    return true;
  }

  std::function<void()> work;
  std::vector<pthread_t> threads;
  Placement placement;
  std::mutex placing;  // A thread that was moved after its release would stay off one core.
};

Helpers::Helpers(size_t count, std::function<void()> work) : state_(std::make_unique<State>()) {
  state_->work = std::move(work);
  state_->threads.reserve(count);
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return;
  bool can_start = pthread_attr_setstacksize(&attributes, kStackBytes) == 0;
  while (can_start && state_->threads.size() < count) can_start = state_->start_one(attributes);
  pthread_attr_destroy(&attributes);
}

Helpers::~Helpers() {
  for (const pthread_t thread : state_->threads) pthread_join(thread, nullptr);
}

}  // namespace pqsig::platform
