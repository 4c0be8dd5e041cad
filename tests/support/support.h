// Helpers that every test may use. Two tags matter to CI: [kat] also runs under qemu, and [threads] under
// ThreadSanitizer.
#pragma once

#include <functional>
#include <optional>
#include <random>
#include <string>

#include "base/strings.h"
#include "pqsig/bytes.h"
#include "pqsig/error.h"

namespace pqsig::test {

using pqsig::contains;

// A path below the project's root.
std::string source_path(const std::string& relative);

// A file of outputs from a paper's own program. Where it is absent, the test is reported as skipped and
// should return.
std::optional<std::string> reference_vectors(const std::string& name);

// Makes CTest report the running test as skipped. Call it before any check, and then return.
void report_skip(const std::string& reason);

std::string read_text(const std::string& path);

// Runs `body` once on each back end that this processor has.
void for_each_backend(const std::function<void()>& body);

// The Error that `action` throws; the test fails if it throws none.
Error error_of(const std::function<void()>& action);

std::string sha256_hex(ByteView data);
Bytes with_bit_flipped(ByteView bytes, size_t bit);

// The same values on every run and every machine.
class SeededRandom {
 public:
  explicit SeededRandom(uint64_t seed) : engine_(seed) {}

  uint64_t next() { return engine_(); }
  size_t below(size_t bound) { return engine_() % bound; }
  Bytes bytes(size_t size);

 private:
  std::mt19937_64 engine_;
};

}  // namespace pqsig::test
