// Each command's arguments, and the function that runs it. Its options are in cli/.
#pragma once

#include <string>
#include <vector>

#include "commands/common.h"
#include "pqsig/identify.h"
#include "pqsig/sign.h"
#include "pqsig/verify.h"

namespace pqsig::app {

using Words = std::vector<std::string>;

struct KeygenArguments {
  std::string scheme;
  std::string base;
  std::string passphrase_file;
  bool no_passphrase = false;
  bool force = false;
};
int run_keygen(const KeygenArguments& arguments, const CommonArguments& common);
// Writes the key's two files and describes them, as keygen does.
int store_key(const SecretKey& key, const KeygenArguments& arguments);

struct SignArguments {
  Words paths;
  KeyArguments key;
  RemoteArguments remote;
  std::string format;
  SignOptions options;  // But for the hash and the expiry, which are still text.
  OutputOptions output;
  std::string expires;
  std::string hash;
  std::string digest;
  std::string checksums;
  std::string policy;
};
int run_sign(const SignArguments& arguments, const CommonArguments& common);
// The value of --format.
SignatureFormat format_argument(const std::string& name,
                                const std::string& choices = "pqsig, ssh or ssh-10.5");

struct VerifyArguments {
  Words paths;
  Words public_keys;
  Words labels;
  Words fingerprints;
  Words revoked;
  std::string policy;
  VerifyOptions options;  // But for the times, which are still text.
  std::string not_before;
  std::string format;
  std::string at;
  std::string output;
};
int run_verify(const VerifyArguments& arguments, const CommonArguments& common);

int run_checksums(const VerifyArguments& arguments, const CommonArguments& common);

struct PolicyArguments {
  std::string path;
  std::string context;
  size_t threshold = 1;
  Words key_files;
  std::string holder;
  std::string key;  // A file; for retire and revoke, also a fingerprint.
  std::string at;
  std::string reason;
  std::string expires;
  Words release;  // Each is one quorum, as N:a,b.
  Words update;
};
int run_policy_new(const PolicyArguments& arguments, const CommonArguments& common);
int run_policy_add(const PolicyArguments& arguments, const CommonArguments& common);
int run_policy_set(const PolicyArguments& arguments, const CommonArguments& common);
int run_policy_retire(const PolicyArguments& arguments, const CommonArguments& common);
int run_policy_revoke(const PolicyArguments& arguments, const CommonArguments& common);

struct PolicySignArguments {
  std::string path;
  KeyArguments key;
  RemoteArguments remote;
  Words after;
};
int run_policy_sign(const PolicySignArguments& arguments, const CommonArguments& common);

struct TrustArguments {
  std::string label;
  std::string key;  // A file; for revoke, also a fingerprint.
  Words fingerprints;
  bool append = false;
  std::string reason;
  std::string policy;
  Words newer_policies;
};
int run_trust_add(const TrustArguments& arguments, const CommonArguments& common);
int run_trust_update(const TrustArguments& arguments, const CommonArguments& common);
int run_trust_list(const TrustArguments& arguments, const CommonArguments& common);
int run_trust_remove(const TrustArguments& arguments, const CommonArguments& common);
int run_trust_revoke(const TrustArguments& arguments, const CommonArguments& common);

struct FilesArguments {
  Words paths;
};
int run_fingerprint(const FilesArguments& arguments, const CommonArguments& common);
int run_inspect(const FilesArguments& arguments, const CommonArguments& common);

struct PubkeyArguments {
  KeyArguments key;
  std::string format;
};
int run_pubkey(const PubkeyArguments& arguments, const CommonArguments& common);

struct PasswdArguments {
  KeyArguments key;
  std::string new_passphrase_file;
  bool no_passphrase = false;
};
int run_passwd(const PasswdArguments& arguments, const CommonArguments& common);

struct ImportArguments {
  std::string path;
  KeygenArguments storage;
};
int run_import(const ImportArguments& arguments, const CommonArguments& common);

struct AgentAddArguments {
  KeyArguments key;
  std::string lifetime;
};
int run_agent_add(const AgentAddArguments& arguments, const CommonArguments& common);

struct SchemesArguments {
  std::string pattern;
  bool all = false;
};
int run_schemes(const SchemesArguments& arguments, const CommonArguments& common);

struct IdentifyArguments {
  Words command;
  std::string public_key;
  unsigned bits = IdentifyOptions().bits;
  double timeout_seconds = IdentifyOptions().timeout.count();
};
int run_identify_verify(const IdentifyArguments& arguments, const CommonArguments& common);
int run_identify_prove(const KeyArguments& key, const CommonArguments& common);

// Each raw command takes the ones that it needs.
struct RawArguments {
  std::string scheme;
  std::string base;
  bool force = false;
  std::string secret_key;
  std::string public_key;
  std::string signature;
  std::string random;
  std::string message;
};
int run_raw_keygen(const RawArguments& arguments, const CommonArguments& common);
int run_raw_pubkey(const RawArguments& arguments, const CommonArguments& common);
int run_raw_sign(const RawArguments& arguments, const CommonArguments& common);
int run_raw_verify(const RawArguments& arguments, const CommonArguments& common);

struct CompletionsArguments {
  std::string shell;
};
int run_completions(const CompletionsArguments& arguments, const CommonArguments& common);

// `pqsig -Y`: the part of ssh-keygen's command line that git uses.
bool is_call_from_git(const Words& words);
int run_for_git(const Words& words);

}  // namespace pqsig::app
