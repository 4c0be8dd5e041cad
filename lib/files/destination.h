// Writing one signature: to a stream, or over a signature file, or into it.
#pragma once

#include <optional>
#include <string>

#include "containers/merge.h"
#include "content/content.h"
#include "files/overwrite.h"

namespace pqsig {

class Destination {
 public:
  // Refuses what it can before any content is read. It holds no lock and no file.
  Destination(std::string path, const OutputOptions& options, const ProtectedPaths& inputs,
              SignerAndContext signer, const Container& container);

  // See output_target.
  const std::string& target() const { return target_; }
  // Those of the signatures to keep, when the file was last examined.
  const HashSet& kept_hashes() const { return kept_hashes_; }

  // Returns false and writes nothing if a signature has arrived meanwhile whose hash `content` lacks;
  // kept_hashes() then has it.
  [[nodiscard]] bool write(ByteView new_block, const Content& content, SignResult& result);

 private:
  class Existing;

  std::optional<File> lock() const;

  std::string path_;
  const OutputOptions& options_;
  const ProtectedPaths& inputs_;
  SignerAndContext signer_;
  const Container& container_;
  std::string target_;
  HashSet kept_hashes_;
};

}  // namespace pqsig
