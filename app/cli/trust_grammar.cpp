#include "cli/trust_grammar.h"

#include "cli/key_grammar.h"

namespace pqsig::app {
namespace {

using CLI::App;

template <class Number>
void add_threshold(App& command, Number& target, const std::string& help) {
  command.add_option("--threshold", target, help)->type_name("N")->transform(whole_number(1, UINT32_MAX));
}

void declare_checksums(App& command, VerifyArguments& arguments) {
  add_text(command, "SIG", arguments.options.signature_path)->option_text("SIG")->required();
  add_trust_options(command, arguments);
}

void declare_trust_list(App& /*command*/, TrustArguments& /*arguments*/) {}

void declare_trust_label(App& command, TrustArguments& arguments) {
  add_text(command, "LABEL", arguments.label)->option_text("LABEL")->required();
}

void declare_trust_add(App& command, TrustArguments& arguments) {
  declare_trust_label(command, arguments);
  CLI::Option* keys = add_text(command, "KEYFILE", arguments.key)->option_text("[KEYFILE]");
  add_text(command, "--policy", arguments.policy, "Store this trust policy, with no KEYFILE")
      ->type_name("FILE")
      ->excludes(keys);
  add_text(command, "--fingerprint", arguments.fingerprints,
           "Only this key, or a version of the policy; repeats")
      ->type_name("HEX");
  command.add_flag("--append", arguments.append, "Add to a label that exists, as in a rotation")
      ->excludes("--policy");
}

void declare_trust_update(App& command, TrustArguments& arguments) {
  declare_trust_label(command, arguments);
  add_text(command, "FILE", arguments.newer_policies)->option_text("FILE...")->required();
}

void declare_trust_remove(App& command, TrustArguments& arguments) {
  declare_trust_label(command, arguments);
  add_text(command, "--fingerprint", arguments.fingerprints, "Drop only this key; repeats")->type_name("HEX");
}

void declare_trust_revoke(App& command, TrustArguments& arguments) {
  add_text(command, "KEY", arguments.key)->option_text("FINGERPRINT|KEYFILE")->required();
  add_text(command, "--reason", arguments.reason, "Kept as a comment in the list")->type_name("TEXT");
}

void add_policy_expiry(App& command, PolicyArguments& arguments) {
  add_text(command, "--expires", arguments.expires, "365d, a date, an RFC 3339 time, or never")
      ->type_name("WHEN");
}

void declare_policy_new(App& command, PolicyArguments& arguments) {
  add_text(command, "KEYFILE", arguments.key_files)->option_text("KEYFILE...")->required();
  add_text(command, "-o,--output", arguments.path, "The new policy file (required)")
      ->type_name("FILE")
      ->required();
  add_text(command, "--context", arguments.context, "The project's name, as in acme/app (required)")
      ->type_name("TEXT")
      ->required();
  add_threshold(command, arguments.threshold, "How many holders must sign (default: 1)");
  add_policy_expiry(command, arguments);
}

void declare_policy_set(App& command, PolicyArguments& arguments) {
  add_text(command, "FILE", arguments.path)->option_text("FILE")->required();
  add_text(command, "--release", arguments.release, "A release needs N of these holders; repeats")
      ->type_name("N:A,B");
  add_text(command, "--update", arguments.update, "An update needs N of these holders; repeats")
      ->type_name("N:A,B");
  add_policy_expiry(command, arguments);
}

void declare_policy_sign(App& command, PolicySignArguments& arguments) {
  add_text(command, "FILE", arguments.path)->option_text("FILE")->required();
  add_secret_key(command, arguments.key);
  add_text(command, "--after", arguments.after, "Take these earlier versions into the history")
      ->type_name("FILE...")
      ->allow_extra_args();
  add_key_holders(command, arguments.key, arguments.remote);
}

void declare_policy_add(App& command, PolicyArguments& arguments) {
  add_text(command, "FILE", arguments.path)->option_text("FILE")->required();
  add_text(command, "HOLDER", arguments.holder)->option_text("HOLDER")->required();
  add_text(command, "KEYFILE", arguments.key)->option_text("KEYFILE")->required();
}

void add_policy_and_key(App& command, PolicyArguments& arguments) {
  add_text(command, "FILE", arguments.path)->option_text("FILE")->required();
  add_text(command, "KEY", arguments.key)->option_text("FINGERPRINT|KEYFILE")->required();
}

void declare_policy_retire(App& command, PolicyArguments& arguments) {
  add_policy_and_key(command, arguments);
  add_text(command, "--at", arguments.at, "A date or an RFC 3339 time (default: now)")->type_name("TIME");
}

void declare_policy_revoke(App& command, PolicyArguments& arguments) {
  add_policy_and_key(command, arguments);
  add_text(command, "--reason", arguments.reason, "Kept in the policy")->type_name("TEXT");
}

}  // namespace

void add_trust_options(App& command, VerifyArguments& arguments) {
  VerifyOptions& options = arguments.options;
  start_option_group(command, "Who must have signed");
  CLI::Option* keys = add_text(command, "-p,--public-key", arguments.public_keys,
                               "Trusted key file, or folder of *.pub; repeats")
                          ->type_name("KEYS");
  add_text(command, "--from", arguments.labels, "Trust this label of the store, or @me; repeats")
      ->type_name("LABEL")
      ->excludes(keys);
  CLI::Option* policy =
      add_text(command, "--policy", arguments.policy, "Apply a project's trust policy")->type_name("FILE");
  add_text(command, "--fingerprint", arguments.fingerprints, "Pin a key, or a version of the policy; repeats")
      ->type_name("HEX");
  add_text(command, "--revoked", arguments.revoked, "List of fingerprints to distrust; repeats")
      ->type_name("FILE");
  add_threshold(command, options.threshold, "Demand N distinct holders (default: 1)");

  start_option_group(command, "What they must have signed");
  add_text(command, "--context", options.context, "The context that was signed (default: none)")
      ->type_name("TEXT");
  policy->excludes("--public-key", "--from");
  CLI::Option* name =
      add_text(command, "--name", options.name, "The name expected, or an entry of a directory")
          ->type_name("NAME");
  CLI::Option* tree =
      add_text(command, "--tree-name", options.tree_name, "The name that a signed directory must have")
          ->type_name("NAME");
  command.add_flag("--any-name", options.any_name, "Do not check the name")->excludes(name, tree);
  add_text(command, "--not-before", arguments.not_before, "Refuse one older than a date, a time, or 30d ago")
      ->type_name("WHEN");
  add_text(command, "--at", arguments.at, "Judge expiry at this date or RFC 3339 time")->type_name("TIME");
}

void add_trust_commands(Parser& parser) {
  parser.start_group("Trust");
  parser.start_family("Keep the keys and policies that you trust");
  parser.add({"trust add",
              "Trust the keys of a file, or a policy, under a label",
              {"pqsig trust add acme acme.pub --fingerprint \"$FINGERPRINT\"",
               "pqsig trust add acme --policy policy.json --fingerprint \"$FINGERPRINT\""}},
             declare_trust_add, run_trust_add);
  parser.add({"trust update",
              "Follow a stored policy to its newest version",
              {"pqsig trust update acme policy.json"}},
             declare_trust_update, run_trust_update);
  parser.add({"trust list", "List the trusted and the revoked keys", {"pqsig trust list"}},
             declare_trust_list, run_trust_list);
  parser.add({"trust remove", "Stop trusting a label, or one of its keys", {"pqsig trust remove acme"}},
             declare_trust_remove, run_trust_remove);
  parser.add({"trust revoke",
              "Distrust a key or a policy in every later verify",
              {"pqsig trust revoke old.pub --reason 'lost laptop'"}},
             declare_trust_revoke, run_trust_revoke);

  parser.start_family("State a project's keys and quorums in one file");
  parser.add({"policy new",
              "Make a policy, with one holder for each key file",
              {"pqsig policy new -o policy.json --context acme/app alice.pub bob.pub"}},
             declare_policy_new, run_policy_new);
  parser.add({"policy add",
              "Add a key, for a new holder or a present one",
              {"pqsig policy add policy.json carol carol.pub"}},
             declare_policy_add, run_policy_add);
  parser.add({"policy set",
              "Set who must sign, or when the policy expires",
              {"pqsig policy set policy.json --release 1:alice,bob --update 2:alice,bob"}},
             declare_policy_set, run_policy_set);
  parser.add({"policy retire",
              "Accept only a key's earlier signatures",
              {"pqsig policy retire policy.json alice-old.pub"}},
             declare_policy_retire, run_policy_retire);
  parser.add({"policy revoke",
              "Accept no signature of a key, as after a theft",
              {"pqsig policy revoke policy.json bob.pub --reason 'stolen laptop'"}},
             declare_policy_revoke, run_policy_revoke);
  parser.add({"policy sign",
              "Show what changed in a policy, and add your signature",
              {"pqsig policy sign -k alice.key policy.json"}},
             declare_policy_sign, run_policy_sign);
  parser.add({"checksums",
              "Check a signature alone, and print the digests in it",
              {"pqsig checksums --from acme dist.pqsig > SHA256SUMS"}},
             declare_checksums, run_checksums);
}

}  // namespace pqsig::app
