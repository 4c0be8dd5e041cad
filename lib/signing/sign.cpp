#include "pqsig/sign.h"

#include <algorithm>

#include "base/context.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "format/bodies.h"
#include "format/time.h"
#include "io/paths.h"
#include "registry/gate.h"
#include "schemes/hybrid.h"
#include "signing/destination.h"

namespace pqsig {
namespace {

// SHA-256's collision resistance would be the weakest link of the higher levels.
Hash default_hash(std::string_view scheme) {
  if (detail::hybrid::is_hybrid(scheme)) scheme.remove_suffix(detail::hybrid::kSuffix.size());
  for (const std::string_view level : {"-3", "-5", "-iii", "-v", "-65", "-87"}) {
    if (ends_with(scheme, level)) return Hash::kSha512;
  }
  return Hash::kSha256;
}

// A key with options that have been checked.
class Signing {
 public:
  Signing(const SecretKey& key, const SignOptions& options)
      : key_(key),
        options_(options),
        hash_(options.hash.value_or(default_hash(key.scheme().name))),
        created_(options.created.value_or(current_time())) {
    require_permitted(key.scheme(), options.allow_insecure);
    require_valid_texts(options.context, options.comment, options.name.value_or(""));
    require_unexpired();
  }

  void read(Content& content, HashSet hashes, unsigned threads) const {
    hashes.add(hash_);
    content.read(hashes, options_, threads);
    if (!content.is_directory()) return;
    content.tree().require_signable();
    content.tree().require_unchanged();
  }

  Bytes signature_body(const Content& content, unsigned threads) const {
    require_unexpired();  // Again, because reading takes time.
    return make_signature_body(key_, statement_for(content), threads);
  }

  void write(Content& content, const OutputOptions& output, const Inputs& inputs, unsigned threads,
             SignResult& result) const {
    Destination destination(result.signature_path, output, inputs, key_.public_key().fingerprint());
    read(content, destination.kept_hashes(), threads);
    destination.require_agreement(content);
    result.warnings =
        destination.write(naming(result.path, [&] { return signature_body(content, threads); }));
  }

 private:
  void require_unexpired() const {
    if (!options_.expires || *options_.expires >= std::max({current_time(), created_, uint64_t{1}})) return;
    throw Error(Errc::kExpired,
                "the signature would have expired already, at " + format_time(*options_.expires),
                "choose a later --expires; a span counts from SOURCE_DATE_EPOCH if that is set");
  }

  Bytes statement_for(const Content& content) const {
    const std::string name = options_.name.value_or(last_component(content.path()));
    Statement statement;
    statement.directory = content.is_directory();
    statement.created = created_;
    statement.expires = options_.expires.value_or(0);
    statement.hash = hash_;
    statement.context = options_.context;
    statement.comment = options_.comment;
    statement.name = name;
    if (statement.directory) {
      statement.entries = content.tree().entries(hash_);
    } else {
      statement.digest = content.digest(hash_);
    }
    return statement.encode();
  }

  const SecretKey& key_;
  const SignOptions& options_;
  Hash hash_;
  uint64_t created_;
};

std::vector<std::string> paths_to_sign(std::vector<std::string> paths) {
  if (paths.empty()) throw Error(Errc::kUsage, "nothing to sign", "name a file, a directory, or - for stdin");
  if (paths.size() == 1) return paths;
  const auto is_signature = [](const std::string& path) { return ends_with(path, kSignatureSuffix); };
  paths.erase(std::remove_if(paths.begin(), paths.end(), is_signature), paths.end());
  if (paths.empty()) throw Error(Errc::kUsage, "nothing to sign: every path is a .pqsig file");
  return paths;
}

}  // namespace

std::string sign_stream(const SecretKey& key, std::istream& input, const SignOptions& options) {
  const Signing signing(key, options);
  const unsigned threads = thread_count(options.threads);
  Content content(input);
  signing.read(content, {}, threads);
  return std::string(as_text(to_armor(Label::kSignature, signing.signature_body(content, threads))));
}

std::vector<SignResult> sign_paths(const SecretKey& key, const std::vector<std::string>& paths,
                                   const SignOptions& options, const OutputOptions& output) {
  const Signing signing(key, options);
  if (paths.size() > 1 && (!output.path.empty() || options.name)) {
    throw Error(Errc::kUsage, "-o and --name take one PATH", "sign the paths one by one, or their directory");
  }
  const std::vector<std::string> chosen = paths_to_sign(paths);
  const Inputs inputs(chosen, options.exclude, output.preserve);

  std::vector<SignResult> results(chosen.size());
  for_each_path(chosen, options.threads, [&](size_t index, unsigned threads) {
    SignResult& result = results[index];
    result.path = chosen[index];
    try {
      result.signature_path = output.path;
      if (output.path.empty()) {
        result.signature_path = result.path == "-" ? "-" : signature_path_for(result.path, "-o");
      }
      Content content(result.path);
      signing.write(content, output, inputs, threads, result);
    } catch (const Error& error) {
      result.error = error;
    }
  });
  return results;
}

SignResult sign_path(const SecretKey& key, const std::string& path, const SignOptions& options,
                     const OutputOptions& output) {
  SignResult result = sign_paths(key, {path}, options, output).at(0);
  if (result.error) throw Error(*result.error);
  return result;
}

SignResult sign_digest(const SecretKey& key, ByteView digest, const SignOptions& options,
                       const OutputOptions& output) {
  if (!options.hash || digest.size() != digest_bytes(*options.hash)) {
    throw Error(Errc::kUsage, "the digest does not have the length of its hash",
                "sha256 has 64 hex digits, and sha512 has 128");
  }
  if (options.name.value_or("").empty()) {
    throw Error(Errc::kUsage, "a digest needs the name of its file", "pass --name NAME");
  }
  SignResult result;
  result.path = *options.name;
  result.signature_path = output.path.empty() ? signature_path_for(result.path, "-o") : output.path;
  Content content(*options.hash, digest);
  Signing(key, options)
      .write(content, output, Inputs({}, options.exclude, output.preserve), thread_count(options.threads),
             result);
  return result;
}

}  // namespace pqsig
