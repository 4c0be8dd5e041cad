#include "pqsig/sign.h"

#include <algorithm>
#include <utility>

#include "base/buffer.h"
#include "base/hints.h"
#include "base/paths.h"
#include "base/strings.h"
#include "containers/container.h"
#include "files/configuration.h"
#include "files/destination.h"
#include "files/leaks.h"
#include "files/sign_choices.h"
#include "files/signature_paths.h"
#include "files/source.h"
#include "os/paths.h"
#include "os/process.h"
#include "pqsig/checksums.h"
#include "pqsig/time.h"
#include "pqsig/trust_policy.h"

namespace pqsig {
namespace {

// A key with options that have been checked.
class Signing {
 public:
  Signing(const PublicKey& key, const Signer& signer, const SignOptions& options, const OutputOptions& output)
      : key_(key),
        signer_(signer),
        options_(settled_options(options, output)),
        output_(output),
        container_(container_for(options.format)),
        hash_(options.hash.value_or(container_.default_hash.value_or(key.known_scheme().default_hash()))) {
    require_permitted(key.known_scheme(), options.allow_insecure);
    require_unrevoked_signer(key.fingerprint());
    key.verifier();  // Refuses an unusable key before any content is read.
    if (options.policy != nullptr)
      options.policy->require_signer(key.fingerprint(), options_, current_time());
  }

  void read(Source& input, HashSet hashes, unsigned threads) const {
    hashes.add(hash_);
    name_to_sign(input.content().name, options_);
    input.read({hashes, threads, options_.progress, nullptr, SecretScreen(key_, options_, output_)},
               tree_rules(options_), Purpose::kSigning);
  }

  SecretBytes block_for(const Content& content, unsigned threads) const {
    if (content.directory) container_.require_fit_for_directory(content.path);
    require_unexpired(options_);  // Again, because reading takes time.
    const std::string name = name_to_sign(content.name, options_);
    return container_.make_block(key_, signer_, statement_for(content, name), threads);
  }

  void write(Source& input, const ProtectedPaths& inputs, const std::vector<std::string>& skipped,
             unsigned threads, SignResult& result) const {
    Destination destination(result.signature_path, output_, inputs,
                            {key_.fingerprint(), std::string(container_.context_for(options_.context))},
                            container_);
    const Content& content = input.content();
    // Another signer may add a signature with another hash meanwhile. What is stored is then read again.
    HashSet hashes;
    if (output_.append && !input.is_stored()) {
      for (const Hash usual : {Hash::kSha256, Hash::kSha512}) hashes.add(usual);
    }
    SecretBytes block;
    do {
      hashes.add(destination.kept_hashes());
      if (block.empty() || input.is_stored()) read(input, hashes, threads);
      if (const auto old = status_of_name(destination.target()); old && input.followed_link_to(old->id)) {
        throw not_replaced(result.signature_path, "is one of the inputs", hint::kChooseOutput);
      }
      with_source(result.path, [&] {
        if (content.directory && !input.is_digest())
          result.warnings = check_tree_to_sign(content, options_, destination.target(), skipped);
        block = block_for(content, threads);
      });
    } while (!destination.write(block, content, result));
  }

 private:
  Statement statement_for(const Content& content, std::string_view name) const {
    Statement statement;
    statement.directory = content.directory;
    statement.created = options_.created.value();
    statement.expires = options_.expires.value_or(0);
    statement.hash = hash_;
    statement.context = container_.context_for(options_.context);
    statement.comment = options_.comment;
    statement.name = name;
    if (statement.directory) {
      statement.entries = content.entries(hash_);
    } else {
      statement.digest = content.digest(hash_);
    }
    return statement;
  }

  const PublicKey& key_;
  const Signer& signer_;
  SignOptions options_;
  OutputOptions output_;
  const Container& container_;
  Hash hash_;
};

ProtectedPaths inputs_of(const std::vector<std::string>& paths, const SignOptions& options,
                         const OutputOptions& output) {
  std::vector<std::string> others = output.preserve;
  others.insert(others.end(), output.secrets.begin(), output.secrets.end());
  return {paths, options.exclude, others};
}

using PathAction = std::function<void(const ProtectedPaths& inputs, unsigned threads, SignResult& result)>;

// Calls `action` for each path to sign, and records what it throws in that path's result.
std::vector<SignResult> for_each_to_sign(const std::vector<std::string>& chosen, const SignOptions& options,
                                         const OutputOptions& output, const PathAction& action) {
  const ProtectedPaths inputs = inputs_of(chosen, options, output);
  std::vector<SignResult> results(chosen.size());
  for_each_path(chosen, options.threads, [&](size_t index, unsigned threads) {
    SignResult& result = results[index];
    result.path = chosen[index];
    try {
      if (is_directory(result.path)) container_for(options.format).require_fit_for_directory(result.path);
      require_no_policy_as_release(result.path, options);
      result.signature_path = output.path;
      if (output.path.empty()) {
        result.signature_path =
            result.path == "-" ? "-" : signature_path_for(result.path, options.format, hint::kNameOutput);
      }
      action(inputs, threads, result);
    } catch (const Error& error) {
      result.error = error;
    } catch (const std::bad_alloc&) {
      result.error = out_of_memory(result.path);
    }
  });
  return results;
}

// For content that is elsewhere, and known only by its digests.
SignResult sign_absent(const PublicKey& key, const Signer& signer, Content content, SignOptions options,
                       const OutputOptions& output) {
  if (options.name) options.name = std::string(without_final_slashes(*options.name));
  if (options.name.value_or("").empty() && (!options.any_name || output.path.empty())) {
    throw Error(
        Errc::kUsage,
        content.directory ? "a list needs the name of its directory" : "a digest needs the name of its file",
        "pass --name NAME");
  }
  SignResult result;
  result.path = options.name.value_or(content.directory ? "the list" : "the digest");
  result.signature_path =
      output.path.empty() ? signature_path_for(result.path, options.format, hint::kNameOutput) : output.path;
  if (!container_for(options.format).carries(Container::kName))
    options.name.reset();  // It only names the output.
  content.hashes.add(options.hash.value());
  Source source(std::move(content));
  Signing(key, signer, options, output)
      .write(source, inputs_of({}, options, output), /*skipped=*/{}, thread_count(options.threads), result);
  return result;
}

}  // namespace

std::string sign_stream(const PublicKey& key, const Signer& signer, std::istream& input,
                        const SignOptions& options) {
  const Signing signing(key, signer, options, {});
  const unsigned threads = thread_count(options.threads);
  Source source(input);
  signing.read(source, {}, threads);
  return std::string(as_text(signing.block_for(source.content(), threads)));
}

std::vector<SignResult> sign_paths(const PublicKey& key, const Signer& signer,
                                   const std::vector<std::string>& paths, const SignOptions& options,
                                   const OutputOptions& output) {
  const ChosenPaths chosen = choose_paths(paths, options, output);
  // Before the key is judged, since one that may only update the policy would be refused for that instead.
  if (paths.size() == 1) require_no_policy_as_release(paths[0], options);
  const Signing signing(key, signer, options, output);
  return for_each_to_sign(chosen.to_sign, options, output,
                          [&](const ProtectedPaths& inputs, unsigned threads, SignResult& result) {
                            Source source(result.path);
                            signing.write(source, inputs, chosen.excluded, threads, result);
                          });
}

std::vector<SignResult> check_paths_to_sign(const std::vector<std::string>& paths, const SignOptions& options,
                                            const OutputOptions& output) {
  const SignOptions settled = settled_options(options, output);
  return for_each_to_sign(choose_paths(paths, options, output).to_sign, options, output,
                          [&](const ProtectedPaths& inputs, unsigned /*threads*/, SignResult& result) {
                            // Opening a pipe would wait for its writer, and closing it would end that writer.
                            const std::optional<FileStatus> status = status_of(result.path);
                            if (!status || status->is_regular() || status->is_directory())
                              File::open(result.path);
                            name_to_sign(own_name(result.path), settled);
                            output_target(result.signature_path, output, inputs);
                          });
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
  Content file;
  file.digests = copy_of(digest);
  return sign_absent(key, signer, std::move(file), options, output);
}

ChecksumList read_checksums(const std::string& path) {
  const File file = File::open(path);
  const SecretBytes text = file.read_all(limits::kChecksumList);
  const std::string own_path = path == "-" ? "" : with_slashes(path);
  return with_source(file.name(), [&] { return ChecksumList::parse(text, own_path); });
}

SignResult sign_checksums(const PublicKey& key, const Signer& signer, ChecksumList list,
                          const SignOptions& options, const OutputOptions& output) {
  if (options.hash && options.hash != list.hash)
    throw Error(Errc::kUsage, "--hash and the list name different hashes");
  if (!options.exclude.empty())
    throw Error(Errc::kUsage, "--exclude does not apply to a list", "take the lines out of it");
  if (!list.links.empty()) throw Error(Errc::kUsage, "a list cannot sign links", "sign the directory itself");
  require_no_listed_secret(list, output);
  const std::string folder = std::string(without_final_slashes(options.name.value_or(""))) + "/";
  const auto is_in_folder = [&](const Checksum& file) { return starts_with(file.path, folder); };
  if (std::all_of(list.files.begin(), list.files.end(), is_in_folder)) {
    throw Error(
        Errc::kUsage,
        "every name in the list starts with " + in_quotes(folder) + ", so it was made outside the directory",
        "make it inside; if the directory holds only a folder of its own name, sign the directory itself");
  }
  Content tree;
  tree.directory = true;
  tree.nodes.reserve(list.files.size());
  for (Checksum& file : std::exchange(list.files, {}))
    tree.nodes.push_back({std::move(file.path), std::move(file.digest), EntryType::kFile});
  SignOptions with_hash = options;
  with_hash.hash = list.hash;
  return sign_absent(key, signer, std::move(tree), with_hash, output);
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
