// Paths as the user typed them, in UTF-8. "-" stands for standard input or standard output.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pqsig {

// Each ignores trailing separators, and returns slashes for any others.
std::string with_slashes(std::string_view path);
std::string last_component(std::string_view path);
std::string folder_of(std::string_view path);
std::string join_path(std::string_view folder, std::string_view name);

// Whether it starts at a root, and so does not depend on the current folder.
bool starts_at_root(std::string_view path);

// Whether the name is taken, even by a link to nothing.
bool name_exists(const std::string& path);
// Whether it is certain that the path leads to nothing. One that cannot be examined is not absent.
bool is_absent(const std::string& path);
bool is_directory(const std::string& path);

// Absolute, with every link followed. Only the folder needs to exist; throws Errc::kWriteFailed if it
// does not.
std::string resolve_output(const std::string& path);

// The name under which a path is signed and expected: its last component, once . and .. are resolved. It is
// empty for a stream.
std::string own_name(const std::string& path);

// With slashes. On Windows, each name is spelt as its folder lists it, whatever case was typed, and one that
// no file can have throws Errc::kUnreadable.
std::string spelt_as_on_disk(const std::string& path);

// Does what Windows's shells leave to the program. Elsewhere, or without a match, an operand stays as it is.
std::vector<std::string> expand_wildcards(const std::vector<std::string>& operands);

// Why no file on this system can have a path that a signature lists, if that is so.
std::optional<std::string> why_impossible(std::string_view relative_path);

// Throws Errc::kWriteFailed if there is none.
std::string temporary_folder();

enum class Stream { kInput, kOutput, kError };

// A path that leads to whatever is behind the stream.
std::string stream_path(Stream stream);

// Whether reading this path would consume standard input.
bool uses_stdin(const std::string& path);
bool names_stdout(const std::string& path);
// Whether it stands for anything that the process was started with, as /dev/fd/3 does.
bool names_open_stream(const std::string& path);

// Whether both lead to one pipe, which only the first reader would find full.
bool is_same_pipe(const std::string& path, const std::string& other);

}  // namespace pqsig
