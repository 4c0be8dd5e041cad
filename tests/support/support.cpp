#include "support/support.h"

#include <fstream>
#include <iostream>
#include <sstream>

#include "base/buffer.h"
#include "kernels/backend.h"
#include "math/digest.h"
#include "support/catch.h"

namespace pqsig::test {

std::string source_path(const std::string& relative) { return PQSIG_SOURCE_DIR "/" + relative; }

std::optional<std::string> reference_vectors(const std::string& name) {
  std::string path = PQSIG_REFERENCE_VECTORS "/" + name;
  if (std::ifstream(path)) return path;
  report_skip(name + " is not in PQSIG_REFERENCE_VECTORS");
  return std::nullopt;
}

void report_skip(const std::string& reason) { std::cout << "SKIPPED: " << reason << '\n' << std::flush; }

std::string read_text(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

void for_each_backend(const std::function<void()>& body) {
  struct Restore {
    kernels::Backend backend = kernels::active_backend();
    ~Restore() { kernels::force_backend(backend); }
  } restore;
  for (const kernels::Backend backend : kernels::supported_backends()) {
    const std::string backend_name(to_string(backend));
    CAPTURE(backend_name);
    kernels::force_backend(backend);
    body();
  }
}

Error error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error;
  }
  throw std::logic_error("expected a pqsig::Error, but none was thrown");
}

std::string sha256_hex(ByteView data) { return to_hex(sha256(data)); }

Bytes with_bit_flipped(ByteView bytes, size_t bit) {
  Bytes changed = copy_of(bytes);
  changed.at(bit / 8) ^= static_cast<uint8_t>(1U << (bit % 8));
  return changed;
}

Bytes SeededRandom::bytes(size_t size) {
  Bytes bytes(size);
  for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(engine_());
  return bytes;
}

}  // namespace pqsig::test
