// All printing. Results go to stdout, where every write is checked; everything else goes to stderr.
// Text is escaped here, so callers pass it as it is.
#pragma once

#include <string>

#include "command.h"
#include "json.h"
#include "pqsig/bytes.h"
#include "pqsig/error.h"

namespace pqsig::app::console {

enum class Verbosity { kQuiet, kNormal, kVerbose };

void configure(Verbosity verbosity, bool json);
bool is_quiet();
bool is_verbose();
bool wants_json();

// From now on stdout carries data: --json is refused, and results go to stderr.
void reserve_stdout();

void data(ByteView bytes);
void json(const Json& object);
// One line. Neither prints with --json, and -q keeps only the first kind.
void line(const std::string& text);
void result(const std::string& text);
// "SUBJECT: OK" or "SUBJECT: FAILED", in colour on a terminal, and then `rest`.
void verdict(const std::string& subject, bool passed, const std::string& rest = "");
// Throws Errc::kWriteFailed.
void flush();

void error(const Error& error);
// Each text is printed once.
void warning(const std::string& text);
void hint(const std::string& text);
void detail(const std::string& text);

// A line on stderr that the next one overwrites; empty to erase it. Only on a terminal, and not with -q.
bool shows_status();
void status(const std::string& text);

}  // namespace pqsig::app::console
