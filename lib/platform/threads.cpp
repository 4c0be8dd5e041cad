#include "platform/threads.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <thread>
#include <vector>

namespace pqsig::platform {
namespace {

// musl's and macOS's defaults are too small for the schemes' work areas.
constexpr size_t kStackBytes = size_t{8} << 20;

// Linux may queue a new thread behind its creator, for longer than one signature takes. So it starts on
// another core, and then regains them all. Only speed depends on this.
class Placement {
 public:
#ifdef __GLIBC__
  void start_elsewhere(pthread_attr_t& attributes) {
    const int current = sched_getcpu();
    if (current < 0 || sched_getaffinity(0, sizeof allowed_, &allowed_) != 0) return;
    cpu_set_t others = allowed_;
    CPU_CLR(current, &others);
    moved_ = CPU_COUNT(&others) > 0 && pthread_attr_setaffinity_np(&attributes, sizeof others, &others) == 0;
  }

  void release_this_thread() const {
    if (moved_) sched_setaffinity(0, sizeof allowed_, &allowed_);
  }

 private:
  cpu_set_t allowed_{};
  bool moved_ = false;
#else
  void start_elsewhere(pthread_attr_t& /*attributes*/) {}
  void release_this_thread() const {}
#endif
};

}  // namespace

struct Helpers::State {
  static void* run(void* argument) {
    const auto& state = *static_cast<const State*>(argument);
    state.placement.release_this_thread();
    state.work();
    return nullptr;
  }

  std::function<void()> work;
  std::vector<pthread_t> threads;
  Placement placement;
};

Helpers::Helpers(size_t count, std::function<void()> work) : state_(std::make_unique<State>()) {
  state_->work = std::move(work);
  state_->threads.reserve(count);
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return;
  if (pthread_attr_setstacksize(&attributes, kStackBytes) == 0) {
    state_->placement.start_elsewhere(attributes);
    pthread_t thread{};
    while (state_->threads.size() < count &&
           pthread_create(&thread, &attributes, State::run, state_.get()) == 0) {
      state_->threads.push_back(thread);
    }
  }
  pthread_attr_destroy(&attributes);
}

Helpers::~Helpers() {
  for (const pthread_t thread : state_->threads) pthread_join(thread, nullptr);
}

unsigned available_cores() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace pqsig::platform
