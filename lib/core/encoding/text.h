// The encodings that text files come in.
#pragma once

#include <string>
#include <string_view>

#include "pqsig/bytes.h"
#include "pqsig/error.h"

namespace pqsig {

// A file's text as UTF-8, converted if it starts with the byte order mark of UTF-16. A mark at the start of a
// line, where cat leaves it, is dropped. The result is in `storage` unless it is the file itself. Throws
// `code` for a zero byte, for a mix of encodings, and for git's conflict markers.
std::string_view read_text(ByteView file, SecretBytes& storage, Errc code);

// As read_text, for keys, signatures and revocations, whose comments could swallow a plain tail on UTF-16.
// Such a tail converts to characters past U+00FF, so UTF-16 may hold none.
std::string_view read_key_text(ByteView file, SecretBytes& storage, Errc code);

// As read_text, but it refuses nothing: UTF-16 that does not convert stays as it is. It serves to tell what
// kind of file this is, and for one that has been read before.
std::string_view decode_text(ByteView file, SecretBytes& storage);

// Whether it opens with the mark of UTF-16, in either order.
bool starts_as_utf16(ByteView file);

// The number of the line in which this position lies. A line ends with LF, CR or both.
size_t line_number(std::string_view text, size_t position);

// The length of the line end that `text` starts with, or 0: CR, LF, or a backslash with n or r.
size_t line_end_length(std::string_view text);

// The length of the space, tab or no-break space that `text` starts with, or 0.
size_t blank_length(std::string_view text);

// Without a UTF-8 byte order mark and final line ends, which nobody can see or type.
ByteView trimmed_passphrase(ByteView given);

}  // namespace pqsig
