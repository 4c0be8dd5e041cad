// The only user of spdlog.
#include "console.h"

#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include <cstdlib>
#include <set>
#include <utility>

#include "format/text.h"
#include "io/file.h"

namespace pqsig::app::console {
namespace {

constexpr const char* kRed = "31";
constexpr const char* kGreen = "32";
constexpr const char* kYellow = "33";
constexpr const char* kCyan = "36";

struct State {
  Verbosity verbosity = Verbosity::kNormal;
  bool json = false;
  bool stdout_reserved = false;
  std::string pending;  // For stdout.
  std::set<std::string> said;
};

State& state() {
  static State instance;
  return instance;
}

bool is_capable_terminal(int descriptor) {
  const char* type = std::getenv("TERM");
  return isatty(descriptor) == 1 && (type == nullptr || std::string_view(type) != "dumb");
}

std::string painted(const std::string& word, const char* colour, int descriptor) {
  const char* no_colour = std::getenv("NO_COLOR");
  if ((no_colour != nullptr && *no_colour != '\0') || !is_capable_terminal(descriptor)) return word;
  return std::string("\x1b[1;") + colour + "m" + word + "\x1b[0m";
}

// Made on first use: most runs log nothing.
void log(spdlog::level::level_enum level, const std::string& text) {
  static const auto logger = [] {
    auto made = std::make_unique<spdlog::logger>("pqsig", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made->set_formatter(
        std::make_unique<spdlog::pattern_formatter>("%v", spdlog::pattern_time_type::utc, ""));
    return made;
  }();
  logger->set_level(is_quiet()     ? spdlog::level::err
                    : is_verbose() ? spdlog::level::debug
                                   : spdlog::level::info);
  logger->log(level, spdlog::string_view_t(text));
}

void log_line(spdlog::level::level_enum level, const char* kind, const char* colour,
              const std::string& text) {
  if (text.empty()) return;
  // Keeps the two streams in order. A failure shows again at the final flush.
  try {
    flush();
  } catch (const Error&) {
  }
  const std::string prefix = *kind == '\0' ? "" : painted(kind, colour, STDERR_FILENO) + ": ";
  log(level, "pqsig: " + prefix + escape_for_terminal(text) + "\n");
}

bool is_new(const std::string& text) { return state().said.insert(text).second; }

}  // namespace

void configure(Verbosity verbosity, bool json) {
  state().verbosity = verbosity;
  state().json = json;
}

bool is_quiet() { return state().verbosity == Verbosity::kQuiet; }
bool is_verbose() { return state().verbosity == Verbosity::kVerbose; }
bool wants_json() { return state().json; }

void reserve_stdout() {
  if (wants_json())
    throw Error(Errc::kUsage, "--json cannot be used where stdout carries data", "leave it out");
  state().stdout_reserved = true;
}

void data(ByteView bytes) { state().pending += as_text(bytes); }

void json(const Json& object) {
  if (wants_json()) state().pending += object.dump() + "\n";
}

void line(const std::string& text) {
  if (!wants_json()) state().pending += escape_for_terminal(text) + "\n";
}

void result(const std::string& text) {
  if (state().stdout_reserved) {
    log_line(spdlog::level::info, "", "", text);
  } else if (!is_quiet()) {
    line(text);
  }
}

void verdict(const std::string& subject, bool passed, const std::string& rest) {
  if (wants_json() || (passed && is_quiet())) return;
  state().pending += escape_for_terminal(subject) + ": " +
                     painted(passed ? "OK" : "FAILED", passed ? kGreen : kRed, STDOUT_FILENO) +
                     escape_for_terminal(rest) + "\n";
}

void flush() {
  if (state().pending.empty()) return;
  File output = File::open_for_writing("-");
  output.write(as_bytes(state().pending));
  output.close();
  state().pending.clear();
}

void error(const Error& error) {
  log_line(spdlog::level::err, "error", kRed, error.what());
  if (is_new(error.hint())) log_line(spdlog::level::err, "hint", kCyan, error.hint());
}

void warning(const std::string& text) {
  if (is_new(text)) log_line(spdlog::level::warn, "warning", kYellow, text);
}

void hint(const std::string& text) {
  if (is_new(text)) log_line(spdlog::level::info, "hint", kCyan, text);
}

void detail(const std::string& text) {
  if (is_verbose()) log_line(spdlog::level::debug, "", "", text);
}

bool shows_status() { return !is_quiet() && is_capable_terminal(STDERR_FILENO); }

void status(const std::string& text) {
  if (shows_status()) log(spdlog::level::info, "\r" + escape_for_terminal(text) + "\x1b[K");
}

}  // namespace pqsig::app::console
