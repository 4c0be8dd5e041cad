#include "commands/commands.h"
#include "keys/signing_key.h"
#include "keys/sources.h"
#include "output/console.h"
#include "output/policies.h"

namespace pqsig::app {

namespace {

// Whoever replaced both files would choose what counts as a change.
void show_all_to_newcomer(const PolicyState& state) {
  console::result("  your key signed no earlier version, so here is the whole policy");
  if (!console::is_quiet()) print_policy(state.policy);
  console::hint("check that the history starts at the project's own fingerprint: it starts at " +
                to_hex(state.history.at(0).fingerprint));
}

}  // namespace

int run_policy_sign(const PolicySignArguments& arguments, const CommonArguments& common) {
  require_one_stdin({{arguments.path, arguments.key.path, arguments.key.passphrase_file}, arguments.after});
  const PolicySource source{arguments.path, arguments.after};
  const PolicyState shown = read_policy_state(source);
  console::result(arguments.path + ": " + name_policy(shown.policy));
  if (shown.parent) {
    print_changes({*shown.parent, shown.policy});
  } else {
    console::result("  it is the first version, so all of it is new");
    if (!console::is_quiet()) print_policy(shown.policy);
  }
  console::flush();  // The signer reads this before any prompt.

  const SigningKey key =
      find_signing_key(arguments.key, arguments.remote, SignatureFormat::kPqsig, common, {});
  if (shown.parent && shown.earlier_signers.count(key.public_key.fingerprint()) == 0)
    show_all_to_newcomer(shown);
  SignOptions options;
  options.allow_insecure = common.allow_insecure;
  options.threads = common.threads;
  const PolicyState state = sign_policy(key.public_key, *key.signer, source, shown, options);

  const std::string signature = signature_path_beside(arguments.path);
  console::result(arguments.path + ": signed to " + signature + " with key " +
                  to_hex(key.public_key.fingerprint()));
  for (const VersionSummary& draft : state.drafts) {
    console::urgent_warning(signature + ": dropped the draft with serial " + std::to_string(draft.serial) +
                            ", which was never completed");
  }
  console::result("  " + describe_progress(state));
  if (!state.parent && state.policy.serial > 1)
    console::hint(
        "if you have published an earlier version, sign again with --after and its file, or its recipients "
        "cannot follow");
  warn_if_expired(state.policy);

  Json json;
  json.flag("ok", true).text("path", arguments.path).text("signature", signature);
  add_policy(state.policy, json.text("signer", to_hex(key.public_key.fingerprint())));
  add_state(state, json);
  console::json(json);
  return kExitOk;
}

}  // namespace pqsig::app
