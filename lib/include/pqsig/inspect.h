// Describing a file's blocks without trusting them, without a passphrase and without their secrets.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pqsig/error.h"
#include "pqsig/hashing.h"
#include "pqsig/keys.h"
#include "pqsig/policy_state.h"

namespace pqsig {

// "public-key", "secret-key" or "signature".
std::string_view to_string(BlockType type);

struct StatementSummary {
  bool directory;
  uint64_t created;
  uint64_t expires;  // 0 for never.
  Hash hash;
  std::string context;
  std::string comment;
  std::string name;
  Bytes digest;
  std::vector<std::string> paths;
};

struct SshSignatureSummary {
  std::string key_type;
  std::string name_space;
  Hash hash;
};

struct BlockSummary {
  BlockType type;
  std::string scheme;         // Empty for an SSH signature by a type of key that pqsig does not have.
  Fingerprint fingerprint{};  // All zeros then.
  bool encrypted = false;
  size_t payload_bytes = 0;  // Of a public key or a signature.
  std::optional<StatementSummary> statement;
  std::optional<Error> error;                 // If set, only the type is known.
  std::vector<std::string> ssh_fingerprints;  // Of a public key, or of an SSH signature's key.
  std::optional<SshSignatureSummary> ssh_signature;
};

struct FileSummary {
  std::vector<BlockSummary> blocks;
  std::optional<TrustPolicy> policy = {};    // Then there are no blocks.
  std::vector<VersionSummary> history = {};  // Of a policy's signature file, complete or not.
};

// Throws if the file cannot be read, or its armor is malformed.
FileSummary inspect_file(const std::string& path);

// The one key in a secret key file.
BlockSummary inspect_secret_key(ByteView text);

}  // namespace pqsig
