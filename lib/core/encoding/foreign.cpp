#include "encoding/foreign.h"

#include <array>

#include "base/hints.h"
#include "base/strings.h"
#include "encoding/key_scan.h"
#include "encoding/text.h"

namespace pqsig {
namespace {

struct Clue {
  std::string_view text;
  const char* what;
  const char* hint;
};

constexpr const char* kOtherTool = "use the tool that made it, or ask for the pqsig file";
constexpr const char* kCopyWhole = "copy the whole file, with its BEGIN and END lines unchanged";

constexpr const char* kDownload = "a download probably saved an error or login page; check its address";

constexpr std::array<Clue, 4> kFailedDownloads{{
    {"<!doctype html", "an HTML page", kDownload},
    {"<html", "an HTML page", kDownload},
    {"<?xml", "an XML document", kDownload},
    {"version https://git-lfs", "a Git LFS pointer", "run 'git lfs pull'"},
}};

constexpr std::array<Clue, 18> kOtherFiles{{
    {"\"pqsig_policy\"", "a trust policy",
     "'pqsig verify --policy' and 'pqsig trust add --policy' take one; to revoke one, give its fingerprint"},
    {"-----BEGIN PQSIG POLICY HISTORY", "a policy's history",
     "'pqsig trust update' takes one, and so does --policy FILE with --fingerprint HEX"},
    {"-----BEGIN PQSIG SIGNATURE-----", "a pqsig signature", hint::kChooseOwnFormat},
    {"-----BEGIN PGP SIGN", "a PGP (gpg) signature", kOtherTool},
    {"-----BEGIN PGP", "a PGP (gpg) key or message", kOtherTool},
    {"-----BEGIN SSH SIGNATURE", "an ssh signature", hint::kChooseSshFormat},
    {"-----BEGIN OPENSSH", "an ssh key", hint::kImportKey},
    {"ssh-ed25519 ", "an ssh key", hint::kImportKey},
    {"ssh-mldsa44-ed25519", "an ssh key", hint::kImportKey},
    {"ecdsa-sha2-", "an ssh key", kOtherTool},
    {"ssh-rsa ", "an ssh key", kOtherTool},
    {"untrusted comment:", "a minisign or signify file", kOtherTool},
    {"LS0tLS1CRUdJTi", "text that was base64-encoded a second time", "decode it once, with 'base64 -d'"},
    {"-----END PQSIG", "an END line whose BEGIN line is missing or changed", kCopyWhole},
    {"BEGIN PQSIG", "a BEGIN line that was changed or cut short", kCopyWhole},
    {"cHFzaWd", "base64 whose BEGIN and END lines are missing or changed", kCopyWhole},
    {"-----BEGIN ", "another tool's PEM file", hint::kImportKey},
    {"\"mediaType\"", "a Sigstore (cosign) bundle", kOtherTool},
}};

constexpr const char* kDer = "a key or certificate in DER";
constexpr const char* kUnpack = "unpack it first; a download may have been compressed on the way";

// These hold only at the start of a file.
constexpr std::array<Clue, 5> kMagicNumbers{{
    {"\x1f\x8b\x08", "gzip-compressed data", kUnpack},
    {"\xfd"
     "7zXZ",
     "xz-compressed data", kUnpack},
    {"\x28\xb5\x2f\xfd", "zstd-compressed data", kUnpack},
    {"BZh9", "bzip2-compressed data", kUnpack},
    {"PK\x03\x04", "a zip archive", kUnpack},
}};

template <size_t kCount>
std::optional<Foreign> first_clue(const std::array<Clue, kCount>& clues, std::string_view text) {
  const std::string lower = lower_case(text);
  for (const Clue& clue : clues) {
    if (contains(lower, lower_case(clue.text))) return Foreign{clue.what, clue.hint};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Foreign> identify_binary(ByteView file) {
  for (const Clue& clue : kMagicNumbers) {
    if (starts_with(as_text(file), clue.text)) return Foreign{clue.what, clue.hint};
  }
  if (is_der(file)) return Foreign{kDer, "'openssl pkey -inform DER' converts a key to PEM"};
  return std::nullopt;
}

Foreign identify_foreign(ByteView file) {
  SecretBytes storage;
  const std::string_view text = decode_text(file, storage);
  if (is_der(file)) return {kDer, hint::kImportKey};
  if (starts_with(text, "pqsig-") && contains(text, " AAAA"))
    return {"a key as an ssh line", hint::kImportKey};
  if (std::optional<Foreign> binary = identify_binary(file)) return std::move(*binary);
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
    return {"nothing: it is empty", "check the download or the CI secret that it came from"};
  }
  if (std::optional<Foreign> page = identify_failed_download(as_bytes(text))) return std::move(*page);
  constexpr size_t kExaminedBytes = 65'536;
  return first_clue(kOtherFiles, text.substr(0, kExaminedBytes)).value_or(Foreign{"no such block"});
}

std::optional<Foreign> identify_failed_download(ByteView start) {
  if (start.empty()) return Foreign{"nothing: it is empty", "download it again"};
  constexpr size_t kExaminedBytes = 512;
  return first_clue(kFailedDownloads, as_text(start).substr(0, kExaminedBytes));
}

Foreign identify_swapped(BlockType found, BlockType wanted) {
  const char* advice =
      found == BlockType::kSecretKey ? hint::kDerivePublicKey : "check the order of the arguments";
  if (found == BlockType::kPublicKey && wanted == BlockType::kSecretKey)
    advice = "use the .key file beside it; only sign --agent and --signer take a public key";
  return {"a " + noun_for(found), advice};
}

}  // namespace pqsig
