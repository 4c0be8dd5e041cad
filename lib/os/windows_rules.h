// Windows's rules for names, file numbers and command lines. They make no call, so every system tests them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "os/file.h"

namespace pqsig::windows {

enum class Drive { kLocal, kRemote };

// A file's number of 128 or 64 bits, and the serial number of its volume. Each is empty if the number may be
// another file's too: see [MS-FSCC] 2.1.9 and 2.1.10. Only ReFS fills the upper half.
std::optional<FileId> id_from_long_number(uint64_t volume, uint64_t upper, uint64_t lower);
std::optional<FileId> id_from_short_number(uint64_t volume, uint64_t number, Drive drive);

// Why Windows would take this relative path, with slashes, for something other than the file that it spells.
// It completes "Windows allows no name that ...".
std::optional<std::string> name_fault(std::string_view path);

bool has_wildcard(std::string_view text);
// With * and ? only, since brackets are common in names. Both are UTF-8, in the same letter case.
bool matches_wildcard(std::string_view name, std::string_view pattern);

// A link's target as a signature lists it: with slashes, and with a leading one unless it is relative.
std::string portable_link_target(std::string_view target);

// The file that a program's name stands for. Throws if cmd.exe would run it.
std::string program_file(std::string_view name);

// The line that the C runtime splits back into these words.
std::string command_line(const std::vector<std::string>& words);

// The folders of PATH, without those that depend on the current folder.
std::vector<std::string> search_folders(std::string_view path_variable);

// Whether this NAME=VALUE holds one of pqsig's secrets. Names have no letter case.
bool is_secret_variable(std::wstring_view assignment);

}  // namespace pqsig::windows
