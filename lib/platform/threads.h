#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace pqsig::platform {

// Threads that each run `work` once, and are joined on destruction. If some cannot start, fewer run.
class Helpers {
 public:
  Helpers(size_t count, std::function<void()> work);
  Helpers(const Helpers&) = delete;
  Helpers& operator=(const Helpers&) = delete;
  ~Helpers();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pqsig::platform
