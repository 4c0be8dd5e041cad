#include "platform/threads.h"

#include <pthread.h>
#include <sched.h>

#include <vector>

namespace pqsig::platform {
namespace {

// musl's and macOS's defaults are too small for the schemes' work areas.
constexpr size_t kStackBytes = size_t{2} << 20;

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

  // Starts threads until there are `count`, or one is refused. `prepare` may set more attributes.
  void start(size_t count, const std::function<void(pthread_attr_t&)>& prepare) {
    pthread_attr_t attributes;
    if (threads.size() == count || pthread_attr_init(&attributes) != 0) return;
    if (pthread_attr_setstacksize(&attributes, kStackBytes) == 0) {
      prepare(attributes);
      pthread_t thread{};
      while (threads.size() < count && pthread_create(&thread, &attributes, run, this) == 0)
        threads.push_back(thread);
    }
    pthread_attr_destroy(&attributes);
  }

  std::function<void()> work;
  std::vector<pthread_t> threads;
  Placement placement;
};

Helpers::Helpers(size_t count, std::function<void()> work) : state_(std::make_unique<State>()) {
  state_->work = std::move(work);
  state_->threads.reserve(count);
  state_->start(count, [&](pthread_attr_t& attributes) { state_->placement.start_elsewhere(attributes); });
  state_->start(count, [](pthread_attr_t& /*attributes*/) {});  // A sandbox may forbid choosing a core.
}

Helpers::~Helpers() {
  for (const pthread_t thread : state_->threads) pthread_join(thread, nullptr);
}

}  // namespace pqsig::platform
