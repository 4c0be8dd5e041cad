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

// For a signal handler that is about to end the process: waits until no thread has a temporary file on disk,
// and lets none make another. It is async-signal-safe. A program without threads has no need of it.
void finish_pending_writes() noexcept;

// Sets what is called, on any thread, when a write has to wait for another program's lock on a folder.
void on_lock_wait(void (*notice)(const std::string& folder));

}  // namespace pqsig
