// Lists of checksums, as GNU's and BSD's sha256sum write them.
#include "pqsig/checksums.h"

#include <algorithm>
#include <cctype>
#include <optional>

#include "base/limits.h"
#include "base/paths.h"
#include "base/strings.h"
#include "content/hasher.h"
#include "encoding/text.h"

namespace pqsig {
namespace {

// A line that starts with a backslash writes each of the first with a backslash and the second.
constexpr std::string_view kEscaped = "\\\n\r";
constexpr std::string_view kEscapeLetters = "\\nr";

constexpr const char* kMakeList =
    "make the list inside the directory, with 'find . -type f -exec sha256sum {} +'";
constexpr const char* kUseTags = "remove it, or make the list with 'sha256sum --tag'";

[[noreturn]] void reject(const std::string& cause, const std::string& hint = kMakeList) {
  throw Error(Errc::kMalformedList, cause, hint);
}

std::string line_name(size_t number) { return "line " + std::to_string(number); }

bool is_blank(std::string_view text) { return text.find_first_not_of(" \t\r") == std::string_view::npos; }

// Calls visit(line, number) for each line that is not blank. Only LF ends one.
template <class Visit>
void for_each_line(std::string_view text, const Visit& visit) {
  for (size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (!is_blank(line)) visit(line, number);
  }
}

bool every_line_ends_in_crlf(std::string_view text) {
  for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1)) {
    if (!ends_with(text.substr(0, end), "\r")) return false;
  }
  return contains(text, "\n");
}

size_t leading_hex_digits(std::string_view text) {
  const auto is_hex = [](unsigned char digit) { return std::isxdigit(digit) != 0; };
  return static_cast<size_t>(std::find_if_not(text.begin(), text.end(), is_hex) - text.begin());
}

std::optional<Hash> hash_with_digits(size_t digits) {
  for (const Hash hash : {Hash::kSha256, Hash::kSha512}) {
    if (digits == 2 * digest_bytes(hash)) return hash;
  }
  return std::nullopt;
}

// Editors and web pages add and change blanks, so one at either end of a name may not belong to it.
bool has_outer_blank(std::string_view name) {
  return blank_length(name) != 0 || ends_with(name, " ") || ends_with(name, "\t") ||
         ends_with(name, "\xc2\xa0");
}

// Whether a digest stands in it as one does in a line. Files that are named after their digests are fine.
bool holds_another_line(std::string_view name) {
  const size_t fewest = 2 * digest_bytes(Hash::kSha256);
  for (size_t at = 0; at + fewest <= name.size(); ++at) {
    const size_t digits = leading_hex_digits(name.substr(at));
    if (digits >= fewest &&
        (ends_with(name.substr(0, at), "= ") || blank_length(name.substr(at + digits)) != 0))
      return true;
    at += digits;
  }
  return false;
}

struct Line {
  Hash hash;
  std::string_view hex;
  std::string_view name;
  bool is_tagged;
};

// "HEX  NAME" or "HEX *NAME".
std::optional<Line> split_plain(std::string_view line) {
  const size_t digits = leading_hex_digits(line);
  const std::optional<Hash> hash = hash_with_digits(digits);
  if (!hash) return std::nullopt;
  const std::string_view hex = line.substr(0, digits);
  const std::string_view rest = line.substr(digits);
  if (is_blank(rest) || rest == "  -" || rest == " *-") {
    reject("is a digest without a file's name", "to sign one file by its digest, pass --digest " +
                                                    std::string(to_string(*hash)) + ":" + std::string(hex) +
                                                    " instead of --checksums");
  }
  if (!starts_with(rest, "  ") && !starts_with(rest, " *")) return std::nullopt;
  return Line{*hash, hex, rest.substr(2), /*is_tagged=*/false};
}

// "SHA256 (NAME) = HEX". Nothing after the digest can belong to the name.
std::optional<Line> split_tagged(std::string_view line) {
  constexpr std::string_view kEquals = ") = ";
  const size_t close = line.rfind(kEquals);
  if (close == std::string_view::npos) return std::nullopt;
  std::string_view hex = line.substr(close + kEquals.size());
  hex = hex.substr(0, hex.find_last_not_of(" \t\r") + 1);
  const std::optional<Hash> hash = hash_with_digits(hex.size());
  const std::string_view tag = hash == Hash::kSha512 ? "SHA512 (" : "SHA256 (";
  if (!hash || leading_hex_digits(hex) != hex.size() || !starts_with(line, tag)) return std::nullopt;
  return Line{*hash, hex, line.substr(tag.size(), close - tag.size()), /*is_tagged=*/true};
}

Line split(std::string_view text) {
  std::optional<Line> line = split_plain(text);
  if (!line) line = split_tagged(text);
  if (!line)
    reject("is neither 'HEX  NAME' nor 'SHA256 (NAME) = HEX', with a whole SHA-256 or SHA-512 digest");
  if (holds_another_line(line->name))
    reject("its name holds a digest, so two lines were joined", "end each line with LF");
  return *line;
}

// Not every program escapes a CR in a name, and macOS keeps a folder's icon in the file "Icon\r".
void require_clear_end(std::string_view name, bool lost_cr) {
  if (!ends_with(name, "\r") && !(lost_cr && name.substr(name.rfind('/') + 1) == "Icon")) return;
  reject("ends in a CR, which may be part of the name or of the line's end", kUseTags);
}

std::string unescaped(std::string_view name) {
  std::string plain;
  for (size_t i = 0; i < name.size(); ++i) {
    if (name[i] != '\\') {
      plain += name[i];
      continue;
    }
    const size_t letter = ++i < name.size() ? kEscapeLetters.find(name[i]) : std::string_view::npos;
    if (letter == std::string_view::npos) reject("has an unknown escape");
    plain += kEscaped[letter];
  }
  return plain;
}

std::string path_in_tree(std::string_view name) {
  if (name == "-") reject("is the checksum of standard input, which has no name");
  if (leaves_its_folder(name)) reject(in_quotes(name) + " leaves the directory");
  std::string path = plain_relative_path(name);
  if (path.empty() || ends_with(name, "/")) reject("names no file");
  limits::kPath.check(path.size());
  return path;
}

class ListReader {
 public:
  ListReader(std::string_view text, std::string_view own_path)
      : own_path_("/" + std::string(own_path)), is_crlf_(every_line_ends_in_crlf(text)) {
    size_t lines = 0;
    for_each_line(text,
                  [&](std::string_view /*line*/, size_t /*number*/) { limits::kEntries.check(++lines); });
    if (lines == 0) reject("lists no file");
    files_.reserve(lines);
    for_each_line(text, [&](std::string_view line, size_t number) {
      with_source(line_name(number), [&] { add(line, number); });
    });
  }

  ChecksumList finish() {
    std::sort(files_.begin(), files_.end(), [](const Listed& left, const Listed& right) {
      const int order = left.path.compare(right.path);
      return order != 0 ? order < 0 : left.line < right.line;
    });
    require_one_tree();
    ChecksumList list{hash_.value(), {}};
    list.files.reserve(files_.size());
    for (Listed& file : files_) list.files.push_back({std::move(file.path), std::move(file.digest)});
    return list;
  }

 private:
  struct Listed : Checksum {
    size_t line;
  };

  void add(std::string_view text, size_t number) {
    const bool loses_cr = is_crlf_ && ends_with(text, "\r");
    if (loses_cr) text.remove_suffix(1);
    const bool is_escaped = starts_with(text, "\\");
    const Line line = split(text.substr(is_escaped ? 1 : 0));
    if (hash_ && hash_ != line.hash) reject("has another hash than the lines before it");
    hash_ = line.hash;

    if (!line.is_tagged) require_clear_end(line.name, loses_cr);
    if (!is_escaped && contains(line.name, "\\"))
      reject("has a backslash in its name", "write folders with /");
    if (!is_escaped && !line.is_tagged && has_outer_blank(line.name))
      reject("has a blank before or after the name, which may or may not belong to it", kUseTags);
    std::string path = is_escaped ? path_in_tree(unescaped(line.name)) : path_in_tree(line.name);
    if (ends_with(own_path_, path) && own_path_[own_path_.size() - path.size() - 1] == '/') {
      reject(in_quotes(path) + " is the name of the list itself, which cannot hold its own digest",
             "write the list outside the directory; if that is another file, give the list another name");
    }
    files_.push_back({{std::move(path), from_hex(line.hex).value()}, number});
  }

  // Needs the files in order.
  void require_one_tree() const {
    for (auto file = files_.begin(), next = file + 1; next != files_.end(); file = next++) {
      if (!starts_with(next->path, file->path)) continue;
      if (next->path == file->path)
        reject(line_name(next->line) + ": " + in_quotes(next->path) + " is repeated", "list each file once");
      const std::string folder = file->path + "/";
      const auto inside =
          std::partition_point(next, files_.end(), [&](const Listed& other) { return other.path < folder; });
      if (inside == files_.end() || !starts_with(inside->path, folder)) continue;
      const Listed& later = inside->line > file->line ? *inside : *file;
      reject(line_name(later.line) + ": " + in_quotes(later.path) +
             " makes one name both a file and a folder");
    }
  }

  std::string own_path_;
  bool is_crlf_;
  std::optional<Hash> hash_;
  std::vector<Listed> files_;
};

// sha256sum would pass over what its list does not show.
void require_checkable(const ChecksumList& list) {
  const auto refuse = [](const std::string& cause) {
    throw Error(Errc::kUsage, cause,
                "pass --json to see what is signed, or check the files with 'pqsig verify'");
  };
  if (is_tree(list.hash))
    refuse("the digests are " + std::string(to_string(list.hash)) + ", which sha256sum cannot check");
  std::vector<std::string_view> links;
  links.reserve(list.links.size());
  for (const SymbolicLink& link : list.links) links.push_back(link.path);
  if (!links.empty())
    refuse("the signature covers " + counted(links.size(), "link") +
           ", which sha256sum cannot check: " + some_of(links));
  if (list.files.empty()) refuse("the signature lists no file, so sha256sum would check nothing");
}

}  // namespace

ChecksumList ChecksumList::parse(ByteView file, std::string_view own_path) {
  limits::kChecksumList.check(file.size());
  SecretBytes storage;
  const std::string_view text = read_text(file, storage, Errc::kMalformedList);
  const auto read = [&] { return ListReader(text, own_path).finish(); };
  // A plain line that was appended to UTF-16 looks right in some editors, and is not read so.
  return starts_as_utf16(file) ? with_source("read as UTF-16", read) : read();
}

std::string ChecksumList::encode() const {
  require_checkable(*this);
  std::string text;
  for (const auto& [path, digest] : files) {
    if (path.find_first_of(kEscaped) != std::string::npos || has_outer_blank(path)) text += '\\';
    text += to_hex(digest) + (path == "-" ? "  ./" : "  ");  // A bare dash is standard input.
    for (const char letter : path) {
      const size_t escape = kEscaped.find(letter);
      text +=
          escape == std::string_view::npos ? std::string{letter} : std::string{'\\', kEscapeLetters[escape]};
    }
    text += '\n';
  }
  return text;
}

}  // namespace pqsig
