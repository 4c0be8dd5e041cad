// The containers that a signature can be written in.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pqsig {

// An SSH signature covers one file's content and a namespace: it has no name, time, expiry or comment. The
// two kinds differ only in what they call the composite key, and a verifier reads both.
enum class SignatureFormat {
  kPqsig,
  kSsh,      // ssh-mldsa44-ed25519, as from OpenSSH 10.6.
  kSsh10_5,  // ssh-mldsa44-ed25519@openssh.com, as in OpenSSH 10.4 and 10.5.
};

constexpr bool is_ssh(SignatureFormat format) { return format != SignatureFormat::kPqsig; }

// "pqsig", "ssh" or "ssh-10.5".
std::optional<SignatureFormat> parse_signature_format(std::string_view name);

// ".pqsig" or ".sig".
constexpr std::string_view signature_suffix(SignatureFormat format) {
  return is_ssh(format) ? ".sig" : ".pqsig";
}

// As default_signature_path, with this format's suffix.
std::string signature_path_beside(const std::string& path, SignatureFormat format);

}  // namespace pqsig
