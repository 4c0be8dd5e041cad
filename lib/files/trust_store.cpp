// The store's labels. Its revocation list is in stored_revocations.cpp.
#include "pqsig/trust_store.h"

#include <algorithm>

#include "base/strings.h"
#include "encoding/key_scan.h"
#include "files/amendment.h"
#include "keys/bodies.h"
#include "os/folder.h"

namespace pqsig {
namespace {

constexpr std::string_view kKeySuffix = ".pub";
constexpr std::string_view kPolicySuffix = ".policy";

bool is_free(const std::string& path) { return !name_exists(path) && is_absent(path); }
bool is_taken(const std::string& path) { return !path.empty() && !is_free(path); }

Error no_label(const std::string& label, const std::string& folder) {
  return {Errc::kNoKey, "there is no label " + in_quotes(label) + " in " + folder,
          "'pqsig trust list' shows the labels, and 'pqsig trust add' makes one"};
}

Error label_exists(const std::string& label, const char* hint) {
  return {Errc::kExists, "the label " + in_quotes(label) + " exists already", hint};
}
constexpr const char* kUpdateOrRemove =
    "take a newer policy with 'pqsig trust update', or run 'pqsig trust remove' first";

std::set<Fingerprint> fingerprints_of(const std::vector<PublicKey>& keys) {
  std::set<Fingerprint> fingerprints;
  for (const PublicKey& key : keys) fingerprints.insert(key.fingerprint());
  return fingerprints;
}

void require_only_public(ByteView text) {
  if (scan_for_keys(text).secret)
    throw Error(Errc::kMalformedKey, "holds a secret key", "move it out of the store");
}

std::vector<PublicKey> keys_to_rewrite(ByteView text) {
  require_only_public(text);
  return PublicKey::parse(text);
}

// OpenSSH's lines, put into the store by hand, become blocks, for one file cannot have both forms.
std::string as_blocks(ByteView key_file) {
  const ArmoredFile armor(key_file, BlockType::kPublicKey);
  if (!armor.blocks().empty()) return std::string(armor.text());
  std::string blocks;
  for (const PublicKey& key : PublicKey::parse(key_file)) blocks += key.armor();
  return blocks;
}

// What people wrote between the keys stays.
std::string text_with_only(const std::set<Fingerprint>& kept, const std::string& blocks) {
  const ArmoredFile armor(as_bytes(blocks), BlockType::kPublicKey);
  const std::string_view old = armor.text();
  std::string text;
  size_t kept_from = 0;
  for (const ArmorBlock& block : armor.require(BlockType::kPublicKey)) {
    const PublicKeyBody body = PublicKeyBody::parse(block.body);
    if (kept.count(PublicKey(body.scheme, body.key).fingerprint()) != 0) continue;
    text += old.substr(kept_from, block.start - kept_from);
    kept_from = std::min(old.find_first_not_of("\r\n", block.end), old.size());
  }
  return text.append(old.substr(kept_from));
}

void require_new_label(const std::string& label, const std::vector<std::string>& present) {
  constexpr size_t kMostLetters = 64;
  const auto is_alphanumeric = [](char letter) {
    return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
  };
  const auto is_allowed = [&](char letter) {
    return is_alphanumeric(letter) || contains("._+@-", {&letter, 1});
  };
  if (ends_with(label, kKeySuffix)) {
    throw Error(Errc::kUsage, "the label " + in_quotes(label) + " looks like a key file",
                "give the label first, without .pub, and then the key file");
  }
  for (const std::string& other : present) {
    if (other == label || lower_case(other) != lower_case(label)) continue;
    throw Error(Errc::kExists,
                in_quotes(label) + " and the label " + in_quotes(other) + " differ only in letter case",
                "one person must not count twice; use the same spelling, or another name");
  }
  if (!label.empty() && label.size() <= kMostLetters && is_alphanumeric(label[0]) &&
      std::all_of(label.begin(), label.end(), is_allowed))
    return;
  throw Error(Errc::kUsage, in_quotes(label) + " cannot be a label",
              "use up to 64 ASCII letters, digits and any of ._+@- and start with a letter or digit");
}

}  // namespace

std::string TrustStore::keys_folder() const { return join_path(folder_, "trusted"); }

std::vector<std::string> TrustStore::files() const {
  std::vector<std::string> paths{revocation_file()};
  if (!is_directory(keys_folder())) return paths;
  const File folder = File::open(keys_folder());
  TreeCursor(folder).list("", [&](const std::string& name, bool /*is_folder*/) {
    paths.push_back(join_path(keys_folder(), name));
  });
  return paths;
}

// Any name that the folder's listing gives is a label, for files may also be put there by hand.
std::string TrustStore::path_for(const std::string& label, std::string_view suffix) const {
  const std::string path = join_path(keys_folder(), label + std::string(suffix));
  return label_of(path) == label ? path : "";
}

// The file for a label that is being added to.
std::string TrustStore::prepare_for(const std::string& label, std::string_view suffix) const {
  std::string path = path_for(label, suffix);
  if (!name_exists(path)) require_new_label(label, labels());
  create_private_folder(keys_folder());
  return path;
}

std::optional<std::string> TrustStore::own_key_file() const {
  std::string path = join_path(folder_, "default.pub");
  return name_exists(path) ? std::optional(path) : std::nullopt;
}

void TrustStore::add_holder(const std::string& label, TrustedKeys& keys) const {
  if (has_policy(label)) {
    throw Error(Errc::kUsage,
                "the label " + in_quotes(label) + " is a policy, which cannot be combined with others",
                "give only " + with_value("--from", label));
  }
  const std::optional<std::string> own = label == kOwnLabel ? own_key_file() : std::nullopt;
  const std::string path = own ? *own : key_file(label);
  const std::vector<PublicKey> held = read_public_keys(path);
  with_source(path, [&] { keys.add(held, path); });
}

TrustedKeys TrustStore::keys_of(const std::vector<std::string>& labels) const {
  if (labels.size() == 1 && has_policy(labels[0])) return read_policy_keys(key_file(labels[0]));
  TrustedKeys keys;
  for (const std::string& label : labels) add_holder(label, keys);
  return keys;
}

TrustedKeys TrustStore::default_keys(const std::vector<Fingerprint>& pinned) const {
  has_revocation_file();  // A store that cannot be entered must not look empty.
  std::vector<std::string> all = labels();
  if (own_key_file()) all.emplace(all.begin(), kOwnLabel);
  if (all.empty()) {
    throw Error(
        Errc::kNoKey, "no trusted key: there is neither default.pub nor trusted/*.pub in " + folder_,
        "give the signer's public key with -p or PQSIG_PUBLIC_KEY, or store it with 'pqsig trust add'");
  }
  if (all.size() == 1) return keys_of(all);
  if (!pinned.empty()) {
    TrustedKeys keys;
    for (const std::string& label : all) {
      try {
        if (!has_policy(label)) add_holder(label, keys);  // A policy's keys never count without its rules.
      } catch (const Error&) {
        if (label == kOwnLabel || has_label(label)) throw;  // Otherwise it was removed meanwhile.
      }
    }
    return keys;
  }
  std::string choices;
  for (const std::string& label : all)
    choices += (choices.empty() ? "" : " or ") + with_value("--from", label);
  throw Error(Errc::kAmbiguousKey,
              "the trust store has " + counted(all.size(), "holder") + ", and none was chosen",
              "say whose signature you expect: " + choices);
}

std::vector<std::string> TrustStore::labels() const {
  if (is_free(keys_folder())) return {};
  std::set<std::string> found;
  const File folder = File::open(keys_folder());
  TreeCursor(folder).list("", [&](const std::string& name, bool /*is_folder*/) {
    if (const auto label = label_of(join_path(keys_folder(), name))) found.insert(*label);
  });
  return {found.begin(), found.end()};
}

bool TrustStore::has_policy(const std::string& label) const {
  return name_exists(path_for(label, kPolicySuffix));
}
bool TrustStore::has_label(const std::string& label) const {
  return has_policy(label) || is_taken(path_for(label, kKeySuffix));
}

std::string TrustStore::key_file(const std::string& label) const {
  if (!has_label(label)) throw no_label(label, keys_folder());
  if (has_policy(label) && name_exists(path_for(label, kKeySuffix))) {
    throw Error(Errc::kConflict,
                "the label " + in_quotes(label) + " has both keys and a policy in " + keys_folder(),
                "run 'pqsig trust remove', and add the one that you mean");
  }
  std::string path = path_for(label, has_policy(label) ? kPolicySuffix : kKeySuffix);
  // Nobody will write to a pipe here.
  if (const auto status = status_of(path); status && !status->is_regular())
    throw Error(Errc::kUnreadable, path + ": not a regular file", "remove it from the folder of keys");
  return path;
}

std::optional<std::string> TrustStore::label_of(const std::string& key_file) const {
  const std::string name = last_component(key_file);
  if (starts_with(name, ".") || contains(name, {"\0", 1}) || key_file != join_path(keys_folder(), name))
    return std::nullopt;
  for (const std::string_view suffix : {kKeySuffix, kPolicySuffix}) {
    if (ends_with(name, suffix)) return name.substr(0, name.size() - suffix.size());
  }
  return std::nullopt;
}

std::vector<PublicKey> TrustStore::add(const std::string& label, const std::vector<PublicKey>& keys,
                                       IfLabelExists if_exists) const {
  if (keys.empty()) throw Error(Errc::kNoKey, "there is no key to add");
  for (const PublicKey& key : keys) key.check();
  const std::string path = prepare_for(label, kKeySuffix);

  const Amendment file(path, limits::kKeyFile);
  if (has_policy(label)) throw label_exists(label, kUpdateOrRemove);
  std::set<Fingerprint> held;
  std::string old_text;
  size_t blocks = 0;
  if (const std::optional<SecretBytes>& old = file.old()) {
    with_source(path, [&] {
      const std::vector<PublicKey> old_keys = keys_to_rewrite(*old);
      held = fingerprints_of(old_keys);
      old_text = as_blocks(*old);
      blocks = old_keys.size();
    });
    if (if_exists == IfLabelExists::kRefuse && held != fingerprints_of(keys))
      throw label_exists(
          label, "pass --append to keep its keys too, as in a rotation, or run 'pqsig trust remove' first");
  }
  std::vector<PublicKey> added;
  std::string lines;
  for (const PublicKey& key : keys) {
    if (held.insert(key.fingerprint()).second) lines += added.emplace_back(key).armor();
  }
  with_source(path, [&] { limits::kPublicKeyBlocks.check(blocks + added.size()); });
  if (!added.empty()) file.replace_adding(old_text, lines);
  return added;
}

bool TrustStore::add(const std::string& label, const TrustPolicy& policy) const {
  TrustedKeys keys = policy.trusted_keys();  // Refuses a damaged key.
  apply_revocations(keys);
  if (keys.is_revoked(policy.fingerprint()))
    throw Error(Errc::kWrongKey, "you have revoked the policy " + to_hex(policy.fingerprint()),
                "add a later version by its own fingerprint");
  const Amendment file(prepare_for(label, kPolicySuffix), limits::kPolicyFile);
  if (!has_label(label)) {
    file.replace(policy.encode());
    return true;
  }
  if (!has_policy(label)) throw label_exists(label, "run 'pqsig trust remove' first");
  if (read_policy(key_file(label)).fingerprint() == policy.fingerprint()) return false;
  throw label_exists(label, kUpdateOrRemove);
}

PolicyUpdate TrustStore::update(const std::string& label, const std::vector<std::string>& newer_files,
                                const VerifyOptions& options) const {
  const std::string path = key_file(label);
  if (!has_policy(label)) {
    throw Error(Errc::kUsage, "the label " + in_quotes(label) + " has keys, not a policy",
                "'pqsig trust add --append' adds a key to it");
  }
  TrustedKeys distrusted;
  apply_revocations(distrusted);
  return update_policy(path, newer_files, distrusted, options);
}

std::string TrustStore::remove(const std::string& label) const {
  if (!has_label(label)) throw no_label(label, keys_folder());
  const File lock = lock_folder(keys_folder());
  std::string removed;
  for (const std::string& path : {path_for(label, kKeySuffix), path_for(label, kPolicySuffix)}) {
    if (!is_taken(path)) continue;
    // Removing a link loses nothing, and a policy has only been read as one.
    if (const auto name = status_of_name(path); name && name->is_regular() && ends_with(path, kKeySuffix)) {
      const SecretBytes text =
          File::open_regular(path).read_start(std::min<uint64_t>(name->size, limits::kKeyFile.most));
      with_source(path, [&] { require_only_public(text); });
    }
    remove_file(removed = path);
  }
  return removed;
}

std::string TrustStore::remove_keys(const std::string& label,
                                    const std::vector<Fingerprint>& fingerprints) const {
  std::string path = key_file(label);
  if (has_policy(label)) {
    throw Error(Errc::kUsage,
                "the label " + in_quotes(label) + " is a policy, whose keys only its project changes",
                "'pqsig trust revoke' distrusts one of them");
  }
  const Amendment file(path, limits::kKeyFile);
  const ByteView old = file.old() ? ByteView(*file.old()) : ByteView();
  const std::vector<PublicKey> keys = with_source(path, [&] { return keys_to_rewrite(old); });
  std::set<Fingerprint> kept = fingerprints_of(keys);
  for (const Fingerprint& fingerprint : std::set(fingerprints.begin(), fingerprints.end())) {
    if (kept.erase(fingerprint) != 0) continue;
    throw Error(Errc::kWrongKey, "the label " + in_quotes(label) + " has no key " + to_hex(fingerprint),
                "'pqsig trust list' shows the fingerprints");
  }
  if (kept.empty()) {
    file.remove();
  } else {
    file.replace(text_with_only(kept, as_blocks(old)));
  }
  return path;
}

}  // namespace pqsig
