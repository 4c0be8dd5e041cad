#include "signing/raw.h"

#include "console.h"
#include "key_options.h"

namespace pqsig::app {
namespace {

// What every raw command does first.
const Scheme& start(const Arguments& arguments) {
  if (console::wants_json()) throw Error(Errc::kUsage, "--json cannot be used with raw", "leave it out");
  require_one_stdin(arguments, {"key", "public-key", "signature"}, arguments.operands);
  const Scheme& scheme = scheme_named(arguments.required("scheme"));
  admit_scheme(arguments, scheme);
  if (const auto path = arguments.value("key")) warn_if_exposed(*path);
  return scheme;
}

int run_keygen(const Arguments& arguments) {
  const Scheme& scheme = start(arguments);
  const std::string base = arguments.required("output");
  raw::generate(scheme, base, arguments.has("force"));
  console::result("wrote " + base + ".sk and " + base + ".pk");
  return kExitOk;
}

int run_pubkey(const Arguments& arguments) {
  const Scheme& scheme = start(arguments);
  console::data(raw::public_key(scheme, arguments.required("key")));
  return kExitOk;
}

int run_sign(const Arguments& arguments) {
  const Scheme& scheme = start(arguments);
  std::optional<Bytes> random;
  if (const auto hex = arguments.value("random")) {
    random = from_hex(*hex);
    if (!random) throw Error(Errc::kUsage, "--random needs pairs of hex digits");
  }
  console::data(
      raw::sign(scheme, arguments.required("key"), arguments.operands[0], random, arguments.threads()));
  return kExitOk;
}

int run_verify(const Arguments& arguments) {
  const Scheme& scheme = start(arguments);
  const std::string& path = arguments.operands[0];
  const bool valid = raw::verify(scheme, arguments.required("public-key"), arguments.required("signature"),
                                 path, arguments.threads());
  console::verdict(path, valid,
                   valid ? "" : ": not a " + std::string(scheme.name) + " signature of it by this key");
  return valid ? kExitOk : kExitRejected;
}

}  // namespace

std::vector<Command> raw_commands() {
  constexpr Option kScheme{'a', "scheme", "SCHEME", "Scheme (required)"};
  constexpr Option kKey{'k', "key", "SK", "Bare secret key, or PEM for a standard scheme"};
  constexpr Operands kMessage{"FILE", 1, 1};
  return {{"raw keygen",
           kNoOperands,
           "Make a bare key pair",
           {kScheme,
            {'o', "output", "BASE", "Write BASE.sk and BASE.pk"},
            {0, "force", nullptr, "Replace existing key files"}},
           {"pqsig raw keygen -a uov-ip -o test"},
           run_keygen},
          {"raw pubkey",
           kNoOperands,
           "Write the bare public key of a bare secret key",
           {kScheme, kKey},
           {"pqsig raw pubkey -a uov-ip -k test.sk > test.pk"},
           run_pubkey},
          {"raw sign",
           kMessage,
           "Write a bare signature of a message",
           {kScheme, kKey, {0, "random", "HEX", "Use these bytes instead of fresh ones"}},
           {"pqsig raw sign -a uov-ip -k test.sk message > message.sig"},
           run_sign},
          {"raw verify",
           kMessage,
           "Check a bare signature",
           {kScheme,
            {'p', "public-key", "PK", "Bare public key, or PEM for a standard scheme"},
            {'s', "signature", "SIG", "Bare signature"}},
           {"pqsig raw verify -a uov-ip -p test.pk -s message.sig message"},
           run_verify}};
}

}  // namespace pqsig::app
