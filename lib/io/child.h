// A child process that is talked to over pipes, against a deadline.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <string>
#include <vector>

#include "io/file.h"

namespace pqsig {

class Child {
 public:
  using Clock = std::chrono::steady_clock;

  // Throws Errc::kUsage if the command cannot be started.
  explicit Child(const std::vector<std::string>& command);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  // Closes its input, gives it a moment to end, then kills and reaps it.
  ~Child();

  // For short messages: all of them together must fit the pipe.
  void send(ByteView bytes) const { to_child_.write(bytes); }
  void close_input() { to_child_ = File(); }

  // Returns less than `size` if the output ends or the deadline passes.
  Bytes receive(size_t size, Clock::time_point deadline) const;

 private:
  bool has_exited() const;

  File to_child_;
  File childs_input_;  // Held open, so that writing to a dead child cannot raise SIGPIPE.
  File from_child_;
  pid_t pid_ = -1;
  bool own_group_ = false;
};

}  // namespace pqsig
