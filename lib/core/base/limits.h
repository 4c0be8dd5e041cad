// The format's limits. Writing and reading both stop at them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "pqsig/error.h"

namespace pqsig {

struct Limit {
  size_t most;
  const char* subject;
  const char* amount;

  void check(uint64_t value) const {
    if (value <= most) return;
    throw Error(Errc::kLimit, std::string("over the limit of ") + amount + " for " + subject);
  }
};

namespace limits {

inline constexpr Limit kKeyFile{size_t{64} << 20, "a key file", "64 MiB"};
inline constexpr Limit kSignatureFile{size_t{256} << 20, "a signature file", "256 MiB"};
inline constexpr Limit kPublicKeyBlocks{10'000, "a public key file", "10,000 blocks"};
inline constexpr Limit kSignatureBlocks{64, "a signature file", "64 blocks"};
inline constexpr Limit kEntries{1'000'000, "a directory", "1,000,000 entries"};
inline constexpr Limit kSchemeName{64, "a scheme name", "64 bytes"};
inline constexpr Limit kContext{255, "a context", "255 bytes"};
inline constexpr Limit kComment{1024, "a comment", "1,024 bytes"};
inline constexpr Limit kName{4096, "a name", "4,096 bytes"};
inline constexpr Limit kPath{4096, "a path", "4,096 bytes"};
inline constexpr Limit kLinkTarget{4096, "a link target", "4,096 bytes"};
inline constexpr Limit kRevocationList{size_t{64} << 20, "a revocation list", "64 MiB"};
inline constexpr Limit kRawMessage{size_t{64} << 20, "a raw message", "64 MiB"};
inline constexpr Limit kPassphrase{65'536, "a passphrase", "65,536 bytes"};

inline constexpr Limit kPolicyFile{size_t{64} << 20, "a policy", "64 MiB"};
inline constexpr Limit kPolicyKeys{10'000, "a policy", "10,000 keys"};
inline constexpr Limit kPolicyValues{1'000'000, "a policy", "1,000,000 JSON values"};
inline constexpr Limit kPolicyNesting{8, "a policy", "8 levels of nesting"};
inline constexpr Limit kPolicyVersions{1000, "a policy's history", "1,000 versions"};
inline constexpr Limit kHolderName{64, "a holder's name", "64 bytes"};
inline constexpr Limit kChecksumList{size_t{256} << 20, "a list of checksums", "256 MiB"};

inline constexpr Limit kForeignBlocks{64, "a file of another tool", "64 blocks"};
inline constexpr Limit kDerKey{65'536, "a key in DER", "65,536 bytes"};
inline constexpr Limit kSshSignatureFile{size_t{16} << 20, "an SSH signature file", "16 MiB"};
inline constexpr Limit kSshKeyType{128, "an SSH key type", "128 bytes"};
inline constexpr Limit kOtherSshKey{65'536, "an SSH key of another type", "65,536 bytes"};
inline constexpr Limit kSshKeyList{size_t{64} << 20, "a list of SSH keys", "64 MiB"};
inline constexpr Limit kSshKeyLines{100'000, "a list of SSH keys", "100,000 lines"};
inline constexpr Limit kSshPatterns{4096, "principals or options", "4,096 bytes"};
inline constexpr Limit kSshKeygenOutput{size_t{1} << 20, "the output of ssh-keygen", "1 MiB"};
inline constexpr Limit kAgentReply{size_t{256} << 10, "an agent's answer", "256 KiB"};
inline constexpr Limit kProgramMessage{4096, "a message to a signing program", "4,096 bytes"};

}  // namespace limits
}  // namespace pqsig
