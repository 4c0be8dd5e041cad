#include "pqsig/sign.h"

#include <algorithm>

#include "base/parallel.h"
#include "base/paths.h"
#include "base/strings.h"
#include "container/block.h"
#include "files/destination.h"
#include "hashing/input.h"
#include "pqsig/time.h"

namespace pqsig {
namespace {

// A key with options that have been checked.
class Signing {
 public:
  Signing(const PublicKey& key, const Signer& signer, const SignOptions& options)
      : key_(key),
        signer_(signer),
        options_(options),
        hash_(options.hash.value_or(key.known_scheme().default_hash())),
        created_(options.created.value_or(current_time())) {
    require_permitted(key.known_scheme(), options.allow_insecure);
    key.verifier();  // Refuses an unusable key before any content is read.
    require_valid_texts(options.context, options.comment, options.name.value_or(""));
    require_unexpired();
  }

  void read(Input& input, HashSet hashes, unsigned threads) const {
    hashes.add(hash_);
    input.read({hashes, threads, options_.progress}, options_, Purpose::kSigning);
  }

  Bytes signature_body(const Content& content, unsigned threads) const {
    require_unexpired();  // Again, because reading takes time.
    return make_signature_body(key_, signer_, statement_for(content), threads);
  }

  void write(Input& input, const OutputOptions& output, const Inputs& inputs, unsigned threads,
             SignResult& result) const {
    Destination destination(result.signature_path, output, inputs, key_.fingerprint());
    read(input, destination.kept().hashes(), threads);
    with_source(result.signature_path, [&] { destination.kept().require_agreement(input.content()); });
    destination.write(with_source(result.path, [&] { return signature_body(input.content(), threads); }),
                      result);
  }

 private:
  void require_unexpired() const {
    if (!options_.expires || *options_.expires >= std::max({current_time(), created_, uint64_t{1}})) return;
    throw Error(Errc::kExpired,
                "the signature would have expired already, at " + format_time(*options_.expires),
                Remedy::kExpireLater);
  }

  Bytes statement_for(const Content& content) const {
    const std::string name = options_.name.value_or(last_component(content.path));
    Statement statement;
    statement.directory = content.directory;
    statement.created = created_;
    statement.expires = options_.expires.value_or(0);
    statement.hash = hash_;
    statement.context = options_.context;
    statement.comment = options_.comment;
    statement.name = name;
    if (statement.directory) {
      statement.entries = content.entries(hash_);
    } else {
      statement.digest = content.digest(hash_);
    }
    return statement.encode();
  }

  const PublicKey& key_;
  const Signer& signer_;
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

std::string sign_stream(const PublicKey& key, const Signer& signer, std::istream& input,
                        const SignOptions& options) {
  const Signing signing(key, signer, options);
  const unsigned threads = thread_count(options.threads);
  Input source(input);
  signing.read(source, {}, threads);
  return std::string(as_text(to_armor(Label::kSignature, signing.signature_body(source.content(), threads))));
}

std::vector<SignResult> sign_paths(const PublicKey& key, const Signer& signer,
                                   const std::vector<std::string>& paths, const SignOptions& options,
                                   const OutputOptions& output) {
  const Signing signing(key, signer, options);
  if (paths.size() > 1 && (!output.path.empty() || options.name)) {
    throw Error(Errc::kUsage, "several paths cannot share an output or a name", Remedy::kSignOneByOne);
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
        result.signature_path =
            result.path == "-" ? "-" : signature_path_for(result.path, Remedy::kNameOutput);
      }
      Input source(result.path);
      signing.write(source, output, inputs, threads, result);
    } catch (const Error& error) {
      result.error = error;
    }
  });
  return results;
}

SignResult sign_path(const PublicKey& key, const Signer& signer, const std::string& path,
                     const SignOptions& options, const OutputOptions& output) {
  SignResult result = sign_paths(key, signer, {path}, options, output).at(0);
  if (result.error) throw Error(*result.error);
  return result;
}

SignResult sign_digest(const PublicKey& key, const Signer& signer, ByteView digest,
                       const SignOptions& options, const OutputOptions& output) {
  if (!options.hash || digest.size() != digest_bytes(*options.hash)) {
    throw Error(Errc::kUsage, "the digest does not have the length of its hash",
                "sha256 has 64 hex digits, and sha512 has 128");
  }
  if (options.name.value_or("").empty()) {
    throw Error(Errc::kUsage, "a digest needs the name of its file", Remedy::kNameDigest);
  }
  SignResult result;
  result.path = *options.name;
  result.signature_path =
      output.path.empty() ? signature_path_for(result.path, Remedy::kNameOutput) : output.path;
  Input source(*options.hash, digest);
  Signing(key, signer, options)
      .write(source, output, Inputs({}, options.exclude, output.preserve), thread_count(options.threads),
             result);
  return result;
}

std::string sign_stream(const SecretKey& key, std::istream& input, const SignOptions& options) {
  return sign_stream(key.public_key(), key.signer(), input, options);
}

SignResult sign_path(const SecretKey& key, const std::string& path, const SignOptions& options,
                     const OutputOptions& output) {
  return sign_path(key.public_key(), key.signer(), path, options, output);
}

std::vector<SignResult> sign_paths(const SecretKey& key, const std::vector<std::string>& paths,
                                   const SignOptions& options, const OutputOptions& output) {
  return sign_paths(key.public_key(), key.signer(), paths, options, output);
}

SignResult sign_digest(const SecretKey& key, ByteView digest, const SignOptions& options,
                       const OutputOptions& output) {
  return sign_digest(key.public_key(), key.signer(), digest, options, output);
}

}  // namespace pqsig
