// The commands and their options, but for those of trust_grammar.cpp.
#include "cli/grammar.h"

#include "bench/bench.h"
#include "cli/key_grammar.h"
#include "cli/parser.h"
#include "cli/trust_grammar.h"
#include "commands/commands.h"

namespace pqsig::app {
namespace {

using CLI::App;

void add_exclude(App& command, ReadOptions& options) {
  add_text(command, "--exclude", options.exclude, "Leave out matching paths of a directory; repeats")
      ->type_name("GLOB");
}

void add_link_rules(App& command, ReadOptions& options) {
  command.add_flag("--follow-links", options.follow_links,
                   "Take a link in a directory as the file behind it");
  command.add_flag("--outside-links", options.outside_links, "Take links that leave a directory as text");
}

void add_key_storage(App& command, KeygenArguments& arguments) {
  CLI::Option* file = add_passphrase_file(command, arguments.passphrase_file);
  command.add_flag("--no-passphrase", arguments.no_passphrase, "Do not encrypt the secret key")
      ->excludes(file);
  command.add_flag("--force", arguments.force, "Replace existing key files");
}

void declare_keygen(App& command, KeygenArguments& arguments) {
  add_text(command, "-a,--scheme", arguments.scheme,
           "Scheme (default: stern-1+ed25519); 'pqsig schemes' lists them, and says which can be trusted")
      ->type_name("SCHEME");
  add_text(command, "-o,--output", arguments.base, "Write BASE.key and BASE.pub (default: your own key)")
      ->type_name("BASE");
  add_key_storage(command, arguments);
}

void declare_sign(App& command, SignArguments& arguments) {
  SignOptions& options = arguments.options;
  CLI::Option* paths = add_text(command, "PATH", arguments.paths)->option_text("PATH...");
  add_secret_key(command, arguments.key);
  add_text(command, "-o,--output", arguments.output.path, "Signature file, or - (default: PATH.pqsig)")
      ->type_name("SIG");
  add_text(command, "--comment", options.comment, "Signed, and shown by verify")->type_name("TEXT");
  add_text(command, "--expires", arguments.expires, "90d, 12h, a date, or an RFC 3339 time")
      ->type_name("WHEN");

  start_option_group(command, "Projects and co-signers");
  add_text(command, "--context", options.context, "Signed, and verify must be given the same")
      ->type_name("TEXT");
  add_text(command, "--policy", arguments.policy, "Take its context; refuse a key that would not count")
      ->type_name("FILE")
      ->excludes("--context");
  command.add_flag(
      "--append", arguments.output.append,
      "Keep every signature; refuse if other keys signed other content, rather than drop theirs");
  command.add_flag("--force", arguments.output.force,
                   "Drop all that the signature file holds, even signatures that still match");

  start_option_group(command, "What is signed");
  add_text(command, "--name", options.name, "Name to sign (default: the last component of PATH)")
      ->type_name("NAME");
  command.add_flag("--any-name", options.any_name, "Sign no name, so that any fits")->excludes("--name");
  add_exclude(command, options);
  command.get_option("--exclude")->description("Leave out matching PATHs, and paths in directories; repeats");
  add_link_rules(command, options);
  command.add_flag("--with-secret-keys", options.with_secret_keys,
                   "Allow secret keys, but never the one that signs");
  CLI::Option* digest =
      add_text(command, "--digest", arguments.digest, "Sign a file that is elsewhere, with no PATH")
          ->type_name("HASH:HEX")
          ->excludes(paths);
  add_text(command, "--checksums", arguments.checksums, "Sign a directory from its sha256sum list")
      ->type_name("LIST")
      ->excludes(paths, digest);
  add_text(command, "--hash", arguments.hash, "sha256, sha512, sha256-tree or sha512-tree")
      ->type_name("HASH");
  add_text(command, "--format", arguments.format, "pqsig, or ssh or ssh-10.5 for OpenSSH's PATH.sig")
      ->type_name("FORMAT");

  add_key_holders(command, arguments.key, arguments.remote);
}

void declare_verify(App& command, VerifyArguments& arguments) {
  VerifyOptions& options = arguments.options;
  add_text(command, "PATH", arguments.paths)->option_text("PATH...")->required();
  add_text(command, "-s,--signature", options.signature_path,
           "Signature for every PATH (default: PATH.pqsig)")
      ->type_name("SIG");
  add_text(command, "-o,--output", arguments.output, "Copy the content here if it passes; - for stdout")
      ->type_name("FILE");
  add_text(command, "--format", arguments.format, "pqsig, or ssh for OpenSSH's PATH.sig")
      ->type_name("FORMAT");
  add_trust_options(command, arguments);
  start_option_group(command, "Directories");
  add_exclude(command, options);
  add_link_rules(command, options);
  command.add_flag("--ignore-missing", options.ignore_missing, "Check only the files that are present");
}

void declare_bench(App& command, BenchArguments& arguments) {
  add_text(command, "-a,--scheme", arguments.patterns, "Schemes to time; repeats (default: all)")
      ->type_name("GLOB");
  command.add_option("--seconds", arguments.seconds, "Time for each scheme (default: 0.3)")
      ->type_name("S")
      ->transform(seconds());
  CLI::Option* size =
      command.add_option("--message-bytes", arguments.message_bytes, "Message size (default: 32)")
          ->type_name("N")
          ->transform(whole_number(0, BenchArguments::kMostMessageBytes));
  CLI::Option* paper =
      add_text(command, "--paper", arguments.paper, "Compare with roy, alaoui, circulant, pqsigrm or emle")
          ->type_name("NAME")
          ->excludes(size);
  CLI::Option* compare =
      add_text(command, "--compare", arguments.compare, "Repeat a run saved with --json, and show ratios")
          ->type_name("FILE")
          ->excludes(size, paper);
  add_text(command, "--relative-to", arguments.relative_to, "Show times as multiples of this scheme's")
      ->type_name("SCHEME")
      ->excludes(paper, compare);
  add_text(command, "--sort", arguments.sort, "Best first by security, signature, sign, verify, ...")
      ->type_name("FIELD");
  command.add_flag("--csv", arguments.csv, "Print CSV")->excludes(command.get_parent()->get_option("--json"));
  add_text(command, "--svg", arguments.svg, "Also plot size against time")->type_name("FILE");
}

void declare_files(App& command, FilesArguments& arguments) {
  add_text(command, "FILE", arguments.paths)->option_text("FILE...")->required();
}

void declare_pubkey(App& command, PubkeyArguments& arguments) {
  add_secret_key(command, arguments.key);
  command.get_option("--key")->description("Secret or public key (default: as for sign)");
  add_text(command, "--format", arguments.format, "pqsig, ssh, ssh-10.5 or pem")->type_name("FORMAT");
}

void declare_import(App& command, ImportArguments& arguments) {
  add_text(command, "FILE", arguments.path)->option_text("FILE")->required();
  add_text(command, "-o,--output", arguments.storage.base,
           "Write BASE.pub, and BASE.key for a secret (required)")
      ->type_name("BASE")
      ->required();
  add_key_storage(command, arguments.storage);
}

void declare_agent_add(App& command, AgentAddArguments& arguments) {
  add_secret_key(command, arguments.key);
  add_text(command, "--lifetime", arguments.lifetime, "When the agent forgets it: 90s, 30m, 8h or 7d")
      ->type_name("SPAN");
}

void declare_passwd(App& command, PasswdArguments& arguments) {
  add_text(command, "-k,--key", arguments.key.path, "Secret key (default: the default key)")
      ->type_name("FILE");
  add_passphrase_file(command, arguments.key.passphrase_file);
  CLI::Option* file = add_text(command, "--new-passphrase-file", arguments.new_passphrase_file,
                               "Read the new passphrase from the first line of FILE")
                          ->type_name("FILE");
  command.add_flag("--no-passphrase", arguments.no_passphrase, "Remove the passphrase")->excludes(file);
}

void declare_schemes(App& command, SchemesArguments& arguments) {
  add_text(command, "GLOB", arguments.pattern)->option_text("[GLOB]");
  command.add_flag("--all", arguments.all, "Also list the weak and broken schemes");
}

void declare_identify_verify(App& command, IdentifyArguments& arguments) {
  add_program(command, "COMMAND", arguments.command)->option_text("-- COMMAND...")->required();
  add_text(command, "-p,--public-key", arguments.public_key, "The public key of the prover")
      ->type_name("KEY");
  command.add_option("--bits", arguments.bits, "Allow a cheating chance of 2^-N (default: 32)")
      ->type_name("N")
      ->transform(whole_number(/*least=*/16, /*most=*/256));
  command.add_option("--timeout", arguments.timeout_seconds, "Seconds to wait (default: 30)")
      ->type_name("S")
      ->transform(seconds());
}

void add_raw_scheme(App& command, RawArguments& arguments) {
  add_text(command, "-a,--scheme", arguments.scheme, "Scheme (required)")->type_name("SCHEME")->required();
}

void add_raw_message(App& command, RawArguments& arguments) {
  add_text(command, "FILE", arguments.message)->option_text("FILE")->required();
}

void declare_raw_keygen(App& command, RawArguments& arguments) {
  add_raw_scheme(command, arguments);
  add_text(command, "-o,--output", arguments.base, "Write BASE.sk and BASE.pk")
      ->type_name("BASE")
      ->required();
  command.add_flag("--force", arguments.force, "Replace existing key files");
}

void declare_raw_pubkey(App& command, RawArguments& arguments) {
  add_raw_scheme(command, arguments);
  add_text(command, "-k,--key", arguments.secret_key, "Bare secret key, or PEM for a standard scheme")
      ->type_name("SK")
      ->required();
}

void declare_raw_sign(App& command, RawArguments& arguments) {
  declare_raw_pubkey(command, arguments);
  add_raw_message(command, arguments);
  add_text(command, "--random", arguments.random, "Use these bytes instead of fresh ones")->type_name("HEX");
}

void declare_raw_verify(App& command, RawArguments& arguments) {
  add_raw_scheme(command, arguments);
  add_raw_message(command, arguments);
  add_text(command, "-p,--public-key", arguments.public_key, "Bare public key, or PEM for a standard scheme")
      ->type_name("PK")
      ->required();
  add_text(command, "-s,--signature", arguments.signature, "Bare signature")->type_name("SIG")->required();
}

void declare_completions(App& command, CompletionsArguments& arguments) {
  add_text(command, "SHELL", arguments.shell)->option_text("SHELL")->required();
}

void add_commands(Parser& parser) {
  parser.add({"keygen",
              "Make a key pair",
              {"pqsig keygen -o release", "pqsig keygen -a uov-ip+ed25519 -o ci --no-passphrase"}},
             declare_keygen, run_keygen);
  parser.add({"sign",
              "Sign files, directories or stdin",
              {"pqsig sign -k release.key app.tar.gz", "pqsig sign -k release.key --expires 90d dist/",
               "tar -c src | pqsig sign -k release.key --name src.tar - > src.tar.pqsig"}},
             declare_sign, run_sign);
  parser.add(
      {"verify",
       "Check files, directories or stdin against their signatures",
       {"pqsig verify -p release.pub app.tar.gz", "pqsig verify -p release.pub -s dist.pqsig app.tar.gz",
        "pqsig verify -p maintainers/ --threshold 2 dist/",
        "curl -fsSL \"$URL\" | pqsig verify --from acme -s app.pqsig -o - - | tar -xz"}},
      declare_verify, run_verify);
  parser.add({"bench",
              "Time the schemes on this machine",
              {"pqsig bench -a 'stern-*'", "pqsig bench --sort verify", "pqsig bench --paper roy",
               "pqsig bench --compare old.json", "pqsig bench --csv --svg bench.svg"}},
             declare_bench, run_bench);

  add_trust_commands(parser);

  parser.start_group("Keys");
  parser.add(
      {"fingerprint", "Print the fingerprints of keys and policies", {"pqsig fingerprint release.pub"}},
      declare_files, run_fingerprint);
  parser.add({"inspect",
              "Describe keys, policies and signatures, unverified",
              {"pqsig inspect release.pub", "pqsig inspect -v dist.pqsig"}},
             declare_files, run_inspect);
  parser.add({"pubkey",
              "Print the public key of a secret key",
              {"pqsig pubkey -k release.key > release.pub", "pqsig pubkey -k release.pub --format ssh"}},
             declare_pubkey, run_pubkey);
  parser.add({"passwd",
              "Change the passphrase of a key file",
              {"pqsig passwd -k release.key", "pqsig passwd -k ci.key --no-passphrase"}},
             declare_passwd, run_passwd);
  parser.add({"import",
              "Convert a key of OpenSSH or OpenSSL",
              {"pqsig import ~/.ssh/id_ed25519.pub -o mine", "pqsig import kms-key.der -o release"}},
             declare_import, run_import);
  parser.start_family("Hand a secret key to ssh-agent");
  parser.add(
      {"agent add", "Hand a secret key to ssh-agent", {"pqsig agent add -k release.key --lifetime 8h"}},
      declare_agent_add, run_agent_add);

  parser.start_group("More");
  parser.add({"schemes",
              "List the schemes, with their status and sizes",
              {"pqsig schemes", "pqsig schemes --all", "pqsig schemes -v 'uov-*'"}},
             declare_schemes, run_schemes);
  parser.start_family("Prove or check interactively that a key is held");
  const std::string identify =
      "pqsig identify verify -p host.pub -- ssh host pqsig identify prove -k host.key";
  parser.add({"identify verify", "Check interactively that a command holds a key", {identify}},
             declare_identify_verify, run_identify_verify);
  parser.add({"identify prove", "Answer identify verify on stdin and stdout", {identify}}, add_secret_key,
             run_identify_prove);
  parser.start_family("Use a scheme on bare bytes, without pqsig's formats");
  parser.add({"raw keygen", "Make a bare key pair", {"pqsig raw keygen -a uov-ip -o test"}},
             declare_raw_keygen, run_raw_keygen);
  parser.add({"raw pubkey",
              "Write the bare public key of a bare secret key",
              {"pqsig raw pubkey -a uov-ip -k test.sk > test.pk"}},
             declare_raw_pubkey, run_raw_pubkey);
  parser.add({"raw sign",
              "Write a bare signature of a message",
              {"pqsig raw sign -a uov-ip -k test.sk message > message.sig"}},
             declare_raw_sign, run_raw_sign);
  parser.add({"raw verify",
              "Check a bare signature",
              {"pqsig raw verify -a uov-ip -p test.pk -s message.sig message"}},
             declare_raw_verify, run_raw_verify);
  parser.add({"completions",
              "Print the completions for bash, zsh, fish or powershell",
              {"source <(pqsig completions bash)"}},
             declare_completions, run_completions);
}

}  // namespace

Invocation parse_command_line(const std::vector<std::string>& words) {
  Parser parser;
  add_commands(parser);
  return parser.parse(words);
}

std::vector<CommandHelp> describe_commands() {
  Parser parser;
  add_commands(parser);
  return parser.describe_all();
}

}  // namespace pqsig::app
