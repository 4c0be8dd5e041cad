#include "keys/named_keys.h"

#include "base/strings.h"
#include "encoding/key_scan.h"
#include "keys/secret_key.h"
#include "os/paths.h"

namespace pqsig::app {

namespace {

std::string key_file_argument(const std::string& word) {
  if (!scan_for_keys(as_bytes(word)).public_block) return word;
  throw Error(Errc::kUsage, "KEYFILE is a path, but the text of a key was given",
              "pass the file's path, or - with the text on stdin");
}

}  // namespace

std::vector<PublicKey> keys_in_file(const std::string& path) {
  return read_keys_to_trust(key_file_argument(path));
}

std::vector<Fingerprint> fingerprints_named(const std::string& word, const char* hint) {
  if (const std::optional<Fingerprint> fingerprint = parse_fingerprint(word)) return {*fingerprint};
  if (word != "-" && !scan_for_keys(as_bytes(word)).public_block && is_absent(word))
    throw Error(Errc::kUsage, in_quotes(word) + " is neither a file nor all 64 hex digits of a fingerprint",
                hint);
  std::vector<Fingerprint> fingerprints;
  for (const PublicKey& key : read_keys_to_revoke(key_file_argument(word)))
    fingerprints.push_back(key.fingerprint());
  return fingerprints;
}

std::vector<Fingerprint> fingerprint_arguments(const std::vector<std::string>& words) {
  std::vector<Fingerprint> fingerprints;
  fingerprints.reserve(words.size());
  for (const std::string& hex : words) fingerprints.push_back(fingerprint_argument(hex));
  return fingerprints;
}

}  // namespace pqsig::app
