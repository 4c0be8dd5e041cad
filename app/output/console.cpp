// The only user of spdlog.
#include "output/console.h"

#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/base_sink.h>

#include <mutex>
#include <set>

#include "base/utf8.h"
#include "os/process.h"
#include "os/terminal.h"
#include "output/wrap.h"

namespace pqsig::app::console {
namespace {

namespace level = spdlog::level;

struct State {
  level::level_enum level = level::info;
  bool json = false;
  bool stdout_reserved = false;
  std::string pending;  // For stdout, whose writes are checked and so do not go through spdlog.
  std::set<std::string> said;
};

State& state() {
  static State instance;
  return instance;
}

bool is_capable_terminal(Stream stream) { return terminal_width(stream) && variable("TERM") != "dumb"; }

bool wants_colour(Stream stream) {
  return variable("NO_COLOR").value_or("").empty() && is_capable_terminal(stream);
}

constexpr size_t kHang = 2;

// Escaped and, on a terminal, wrapped. `taken` columns precede it.
std::string fitted(Stream stream, size_t taken, const std::string& text, size_t hang) {
  const std::string escaped = escape_for_terminal(text);
  const std::optional<size_t> room = terminal_width(stream);
  return room ? wrap_after(taken, escaped, *room, hang) : escaped;
}

constexpr const char* kBoldGreen = "\x1b[1;32m";
constexpr const char* kBoldRed = "\x1b[1;31m";
constexpr const char* kBoldYellow = "\x1b[1;33m";
constexpr const char* kCyan = "\x1b[36m";
constexpr const char* kPlain = "\x1b[0m";

// spdlog's own sinks write bytes, which a Windows console would show in its own code page.
class MessageSink final : public spdlog::sinks::base_sink<std::mutex> {
  void sink_it_(const spdlog::details::log_msg& message) override {
    spdlog::memory_buf_t formatted;
    formatter_->format(message, formatted);
    std::string text(formatted.data(), formatted.size());
    if (message.color_range_end > message.color_range_start && wants_colour(Stream::kError)) {
      text.insert(message.color_range_end, kPlain);
      text.insert(message.color_range_start, message.level == level::err    ? kBoldRed
                                             : message.level == level::warn ? kBoldYellow
                                                                            : kCyan);
    }
    show_message(text);
  }
  void flush_() override {}
};

spdlog::logger make_logger(const std::string& pattern, const std::string& line_end = "\n") {
  const auto sink = std::make_shared<MessageSink>();
  sink->set_formatter(
      std::make_unique<spdlog::pattern_formatter>(pattern, spdlog::pattern_time_type::utc, line_end));
  spdlog::logger logger("pqsig", sink);
  logger.set_level(state().level);
  return logger;
}

struct Loggers {
  Loggers() { urgent.set_level(level::warn); }

  spdlog::logger problems = make_logger("pqsig: %^%l%$: %v");
  spdlog::logger urgent = make_logger("pqsig: %^%l%$: %v");
  spdlog::logger hints = make_logger("pqsig: %^hint%$: %v");
  spdlog::logger notes = make_logger("pqsig: %v");
  spdlog::logger results = make_logger("%v");
  spdlog::logger status = make_logger("\r%v\x1b[K", "");
};

// Made on first use: most runs log nothing.
Loggers& loggers() {
  static Loggers instance;
  return instance;
}

void log(spdlog::logger& logger, level::level_enum importance, const std::string& text) {
  if (text.empty() || !logger.should_log(importance)) return;
  // Keeps the two streams in order. A failure shows again at the final flush.
  try {
    flush();
  } catch (const Error&) {
  }
  constexpr std::string_view kLongestPrefix = "pqsig: warning: ";
  logger.log(importance, spdlog::string_view_t(fitted(Stream::kError, kLongestPrefix.size(), text, kHang)));
}

bool is_new(const std::string& text) { return state().said.insert(text).second; }

// Where results go.
Stream result_stream() { return state().stdout_reserved ? Stream::kError : Stream::kOutput; }

// The text is ready to print.
void emit(level::level_enum importance, const std::string& text) {
  if (state().stdout_reserved) return loggers().results.log(importance, spdlog::string_view_t(text));
  state().pending += text + "\n";
}

void verdict(const std::string& subject, const std::string& word, const char* colour,
             const std::string& rest) {
  if (wants_json()) return;
  const std::string start = escape_for_terminal(subject) + ": ";
  const std::string painted = wants_colour(result_stream()) ? colour + word + kPlain : word;
  emit(level::err, start + painted + fitted(result_stream(), columns_of(start + word), rest, kHang));
}

}  // namespace

void configure(const CommonArguments& common) {
  state().level = common.quiet ? level::err : common.verbose ? level::debug : level::info;
  state().json = common.json;
}

bool is_quiet() { return state().level == level::err; }
bool is_verbose() { return state().level == level::debug; }
bool wants_json() { return state().json; }

void reserve_stdout() {
  if (wants_json())
    throw Error(Errc::kUsage, "--json cannot be used where stdout carries data", "leave it out");
  state().stdout_reserved = true;
}

void data(ByteView bytes) { state().pending += as_text(bytes); }

void lines_of_data(std::string_view text) {
  if (!terminal_width(Stream::kOutput)) return data(as_bytes(text));
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    state().pending += escape_for_terminal(line) + "\n";
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
}

void json(const Json& object) {
  if (wants_json()) state().pending += object.dump() + "\n";
}

void line(const std::string& text) {
  if (wants_json()) return;
  const size_t indent = std::min(text.find_first_not_of(' '), text.size());
  emit(level::err, fitted(result_stream(), 0, text, indent + kHang));
}

void result(const std::string& text) {
  if (!is_quiet()) line(text);
}

void field(const std::string& name, size_t column, const std::string& value) {
  if (wants_json()) return;
  std::string start = name + ": ";
  start.resize(std::max(start.size(), column), ' ');
  emit(level::err, start + fitted(result_stream(), start.size(), value, column));
}

void property(const std::string& name, const std::string& value) {
  constexpr size_t kColumn = 15;
  if (!value.empty()) field("  " + name, kColumn, value);
}

void passed(const std::string& subject) {
  if (!is_quiet()) verdict(subject, "OK", kBoldGreen, "");
}

void failed(const std::string& subject, const std::string& rest) {
  verdict(subject, "FAILED", kBoldRed, rest);
}

std::optional<size_t> width() { return terminal_width(result_stream()); }

void flush() {
  if (state().pending.empty()) return;
  File output = File::open_for_writing("-");
  output.write(as_bytes(state().pending));
  output.close();
  state().pending.clear();
}

void error(const Error& error) {
  if (is_new(error.what())) log(loggers().problems, level::err, error.what());
  error_hint(error.hint());
}

void error_hint(const std::string& hint) {
  if (is_new(hint)) log(loggers().hints, level::err, hint);
}

void warning(const std::string& text) {
  if (is_new(text)) log(loggers().problems, level::warn, text);
}

void urgent_warning(const std::string& text) {
  if (is_new(text)) log(loggers().urgent, level::warn, text);
}

void hint(const std::string& text) {
  if (!text.empty() && is_new(text)) log(loggers().hints, level::info, text);
}

void detail(const std::string& text) {
  if (is_verbose()) log(loggers().notes, level::debug, text);
}

void waiting_for_lock(const std::string& folder) {
  static std::mutex mutex;
  const std::lock_guard<std::mutex> lock(mutex);
  const std::string text = "waiting for another program's lock on " + folder;
  if (is_new(text)) log(loggers().notes, level::info, text);
}

bool shows_status() { return !is_quiet() && is_capable_terminal(Stream::kError); }

void status(const std::string& text) {
  if (!shows_status()) return;
  // A line that wrapped could not be overwritten.
  const std::string shown =
      escape_for_terminal(text).substr(0, terminal_width(Stream::kError).value_or(SIZE_MAX) - 1);
  loggers().status.log(level::info, spdlog::string_view_t(shown));
}

}  // namespace pqsig::app::console
