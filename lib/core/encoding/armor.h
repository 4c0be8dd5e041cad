// The text form of keys and signatures: one written encoding, and a reader that tolerates what secret
// stores, YAML and Windows do to it. See docs/format.md.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pqsig/error.h"
#include "pqsig/keys.h"

namespace pqsig {

// "public key", "secret key" or "signature".
std::string noun_for(BlockType type);

// The error for damage to a file of this kind, with the way out.
Error malformed(BlockType type, const std::string& cause);

SecretBytes to_armor(BlockType type, ByteView body);

// For public data in another tool's armor.
std::string to_pem(std::string_view title, ByteView body, size_t columns);
std::string to_base64(ByteView bytes);

// Takes the separators that a block may have. Empty unless the rest is whole base64.
std::optional<SecretBytes> decode_base64(std::string_view text);

struct ArmorBlock {
  BlockType type;
  ByteView body;
  size_t start;  // Where it stands in ArmoredFile::text(), markers included.
  size_t end;
};

// The file inside, if `text` is nothing but armor that was base64-encoded once more. A CI secret must be one
// line without spaces to be masked.
std::optional<SecretBytes> unwrap_base64(std::string_view text);

// Reads every block in linear time. `expected` chooses the limits and the kind of error; without it, each
// kind of block has its own. With a title, the blocks are another tool's and have that one. The file's bytes
// must outlive this object.
class ArmoredFile {
 public:
  ArmoredFile(ByteView file, std::optional<BlockType> expected, std::string_view foreign_title = {});
  ArmoredFile(ArmoredFile&&) = default;  // Its views stay valid, but a copy's would not.

  ByteView bytes() const { return file_; }
  std::string_view text() const { return text_; }
  const std::vector<ArmorBlock>& blocks() const { return blocks_; }
  // Whether anything but white space stands outside the blocks.
  bool has_other_text() const;

  // The blocks of one kind. If there are none, the error says what the file holds instead.
  std::vector<ArmorBlock> require(BlockType type) const;

 private:
  std::string marker(std::string_view edge, BlockType type) const;
  std::optional<BlockType> type_starting(std::string_view text) const;
  ArmorBlock read_block(BlockType type, size_t start, uint8_t* out) const;
  [[noreturn]] void reject(BlockType type, size_t position, const std::string& cause) const;

  ByteView file_;
  std::optional<BlockType> expected_;
  std::string_view foreign_title_;
  SecretBytes converted_;
  SecretBytes unwrapped_;  // Keys only.
  std::string_view text_;
  SecretBytes bodies_;
  std::vector<ArmorBlock> blocks_;
};

}  // namespace pqsig
