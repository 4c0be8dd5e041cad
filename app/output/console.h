// All printing. Results go to stdout, where every write is checked; everything else goes to stderr.
// Text is escaped here, and wrapped for a terminal, so callers pass it as it is.
#pragma once

#include <string>

#include "commands/common.h"
#include "output/json.h"
#include "pqsig/bytes.h"
#include "pqsig/error.h"

namespace pqsig::app::console {

void configure(const CommonArguments& common);
bool is_quiet();
bool is_verbose();
bool wants_json();

// From now on stdout carries data: --json is refused, and results go to stderr.
void reserve_stdout();

void data(ByteView bytes);
// Data that holds untrusted text. It is escaped only for a terminal, since a program needs every byte.
void lines_of_data(std::string_view text);
void json(const Json& object);
// One line. Neither prints with --json, and -q keeps only the first kind.
void line(const std::string& text);
void result(const std::string& text);
// A line of "NAME: VALUE", with the value at this column.
void field(const std::string& name, size_t column, const std::string& value);
// An indented field of whatever the line before names. One without a value is left out.
void property(const std::string& name, const std::string& value);
// "SUBJECT: OK", or "SUBJECT: FAILED" and then `rest`, in colour on a terminal.
void passed(const std::string& subject);
void failed(const std::string& subject, const std::string& rest = "");
// The columns of the stream that takes the results, if it is a terminal.
std::optional<size_t> width();
// Throws Errc::kWriteFailed.
void flush();

// Each text is printed once.
void error(const Error& error);
// The hint of an error that was printed as a verdict.
void error_hint(const std::string& hint);
void warning(const std::string& text);
// One about the safety of a key, which is printed under -q too.
void urgent_warning(const std::string& text);
void hint(const std::string& text);
void detail(const std::string& text);
// Any thread may call this one.
void waiting_for_lock(const std::string& folder);

// A line on stderr that the next one overwrites; empty to erase it. Only on a terminal, and not with -q.
bool shows_status();
void status(const std::string& text);

}  // namespace pqsig::app::console
