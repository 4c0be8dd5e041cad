// Paths as the library reads them. "-" stands for standard input or standard output.
#pragma once

#include <string>

#include "pqsig/bytes.h"

namespace pqsig {

// PATH.pqsig, without any trailing slashes. Empty for a path with no name of its own, such as "-" or ".".
std::string default_signature_path(const std::string& path);

// Whether reading this path would consume standard input.
bool uses_stdin(const std::string& path);
bool names_stdout(const std::string& path);

// Whether both lead to one pipe, which only the first reader would find full.
bool is_same_pipe(const std::string& path, const std::string& other);

// Writes everything, even to a non-blocking descriptor, or throws Errc::kWriteFailed.
void write_stdout(ByteView bytes);

// Creates any missing part of the path, for the owner only.
void create_private_folder(const std::string& folder);

}  // namespace pqsig
