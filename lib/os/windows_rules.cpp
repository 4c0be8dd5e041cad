#include "os/windows_rules.h"

#include <algorithm>
#include <array>

#include "base/paths.h"
#include "base/strings.h"
#include "pqsig/error.h"

namespace pqsig::windows {
namespace {

template <size_t kCount>
bool is_among(std::string_view text, const std::array<std::string_view, kCount>& texts) {
  return std::find(texts.begin(), texts.end(), text) != texts.end();
}

// Neither an extension nor spaces before it make a difference.
bool is_device(std::string_view name) {
  constexpr std::array<std::string_view, 6> kDevices{"aux", "con", "conin$", "conout$", "nul", "prn"};
  constexpr std::array<std::string_view, 13> kPortNumbers{"0", "1", "2", "3", "4", "5", "6",
                                                          "7", "8", "9", "¹", "²", "³"};
  std::string stem = lower_case(name.substr(0, name.find('.')));
  stem.resize(stem.find_last_not_of(' ') + 1);
  for (const std::string_view port : {"com", "lpt"}) {
    if (starts_with(stem, port)) return is_among(stem.substr(port.size()), kPortNumbers);
  }
  return is_among(stem, kDevices);
}

std::optional<std::string> component_fault(std::string_view name) {
  for (const char letter : name) {
    if (static_cast<uint8_t>(letter) < ' ') return "holds a control character";
    if (contains(R"(\:*?"<>|)", {&letter, 1})) return "holds " + in_quotes({&letter, 1});
  }
  if (name != ".." && (ends_with(name, ".") || ends_with(name, " "))) return "ends with a dot or a space";
  if (is_device(name)) return "stands for a device";
  return std::nullopt;
}

size_t after_character(std::string_view text, size_t start) {
  const auto continues = [](char byte) { return (byte & 0xc0) == 0x80; };
  return static_cast<size_t>(std::find_if_not(text.begin() + start + 1, text.end(), continues) -
                             text.begin());
}

// Backslashes are literal, except in a run that ends at a quote.
std::string quoted(std::string_view word) {
  if (!word.empty() && word.find_first_of(" \t\n\v\"") == std::string_view::npos) return std::string(word);
  std::string text = "\"";
  size_t backslashes = 0;
  for (const char letter : word) {
    if (letter == '"') text.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, '\\') + '"';
}

bool is_absolute(std::string_view folder) {
  const auto is_separator = [&](size_t at) {
    return at < folder.size() && (folder[at] == '\\' || folder[at] == '/');
  };
  return (is_separator(0) && is_separator(1)) || (is_separator(2) && folder[1] == ':');
}

}  // namespace

std::optional<FileId> id_from_long_number(uint64_t volume, uint64_t upper, uint64_t lower) {
  const bool is_unsupported = upper == 0 && lower == 0;
  // A server may also widen the short number that says so.
  const bool is_not_unique = lower == UINT64_MAX && (upper == UINT64_MAX || upper == 0);
  if (is_unsupported || is_not_unique) return std::nullopt;
  return FileId{volume ^ upper, lower};
}

// WebDAV and Remote Desktop's drives give such numbers without keeping them apart.
std::optional<FileId> id_from_short_number(uint64_t volume, uint64_t number, Drive drive) {
  return drive == Drive::kLocal ? id_from_long_number(volume, 0, number) : std::nullopt;
}

std::optional<std::string> name_fault(std::string_view path) {
  for (const std::string_view component : components_of(path)) {
    if (auto fault = component_fault(component)) return fault;
  }
  return std::nullopt;
}

bool has_wildcard(std::string_view text) { return text.find_first_of("*?") != std::string_view::npos; }

// After a mismatch, only the latest * needs to take more of the name.
bool matches_wildcard(std::string_view name, std::string_view pattern) {
  // As in cmd.exe, *.* is every name, with or without an extension.
  if (ends_with(pattern, ".*") && !contains(name, ".")) pattern.remove_suffix(2);
  std::optional<std::string_view> after_star;
  for (size_t at = 0, star_end = 0; at < name.size();) {
    if (starts_with(pattern, "*")) {
      pattern.remove_prefix(1);
      after_star = pattern;
      star_end = at;
    } else if (starts_with(pattern, "?") || starts_with(pattern, name.substr(at, 1))) {
      at = pattern[0] == '?' ? after_character(name, at) : at + 1;
      pattern.remove_prefix(1);
    } else if (after_star) {
      pattern = *after_star;
      at = star_end = after_character(name, star_end);
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

std::string portable_link_target(std::string_view target) {
  std::string text(target);
  std::replace(text.begin(), text.end(), '\\', '/');
  return contains(text, ":") && !starts_with(text, "/") ? "/" + text : text;
}

std::string program_file(std::string_view name) {
  name = name.substr(0, name.find_last_not_of(". ") + 1);  // Windows drops these too.
  const std::string lower = lower_case(name);
  if (ends_with(lower, ".bat") || ends_with(lower, ".cmd")) {
    throw Error(Errc::kUsage,
                std::string(name) + ": is a batch file, and cmd.exe could run its arguments as commands",
                "name the .exe that it starts");
  }
  return std::string(name) + (ends_with(lower, ".exe") || ends_with(lower, ".com") ? "" : ".exe");
}

std::string command_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) line.append(line.empty() ? "" : " ").append(quoted(word));
  return line;
}

std::vector<std::string> search_folders(std::string_view path_variable) {
  std::vector<std::string> folders(1);
  bool is_quoted = false;
  for (const char letter : path_variable) {
    if (letter == '"') {
      is_quoted = !is_quoted;
    } else if (letter == ';' && !is_quoted) {
      folders.emplace_back();
    } else {
      folders.back() += letter;
    }
  }
  folders.erase(std::stable_partition(folders.begin(), folders.end(), is_absolute), folders.end());
  return folders;
}

bool is_secret_variable(std::wstring_view assignment) {
  std::wstring name(assignment.substr(0, assignment.find(L'=')));
  for (wchar_t& letter : name) {
    if (letter >= L'a' && letter <= L'z') letter = static_cast<wchar_t>(letter - L'a' + L'A');
  }
  return name == L"PQSIG_SECRET_KEY" || name == L"PQSIG_PASSPHRASE";
}

}  // namespace pqsig::windows
