#include "pqsig/verify.h"

#include <algorithm>
#include <set>

#include "base/hints.h"
#include "base/paths.h"
#include "base/strings.h"
#include "containers/container.h"
#include "files/copying.h"
#include "files/explanations.h"
#include "files/signature_file.h"
#include "files/signature_paths.h"
#include "files/source.h"
#include "os/paths.h"
#include "os/process.h"
#include "pqsig/time.h"
#include "verdict/judge.h"
#include "verdict/listing.h"

namespace pqsig {
namespace {

void check(const Claims& claims, Source& input, const Demands& demands, unsigned threads, const File* copy,
           VerifyResult& result) {
  result.directory = input.content().directory;
  std::optional<Foreign> instead;
  if (const HashSet hashes = claims.hashes(); !hashes.empty()) {
    HashJob job{hashes, threads, demands.options.progress};
    if (!result.directory) {
      job.copy = copy;
      job.screen = [&](const File& /*file*/, ByteView start) { instead = identify_failed_download(start); };
    }
    input.read(job, tree_rules(demands.options), Purpose::kVerifying);
  }
  VerifyResult verdict = judge(claims, input.content(), demands, threads);
  verdict.path = result.path;
  result = std::move(verdict);
  if (!result.ok() && instead)
    fail(result, failure_of(result.reason, explain_download(result, claims, *instead)));
}

// Empty if the folder has been removed, or cannot be looked up.
std::string resolved(const std::string& folder) try { return resolve_output(folder); } catch (const Error&) {
  return "";
}

SignatureOrigin origin_of(const VerifyOptions& options) {
  if (options.signature_path.empty()) return {/*is_chosen=*/false};
  const std::string file = own_name(options.signature_path);
  const std::string_view suffix = container_for(options.format).suffix;
  return {/*is_chosen=*/true, ends_with(file, suffix) ? file.substr(0, file.size() - suffix.size()) : "",
          resolved("."), resolved(folder_of(options.signature_path))};
}

// Anything that stops the check leaves the result as unreadable.
template <class Check>
VerifyResult guarded(const std::string& path, const Check& action) {
  VerifyResult result;
  result.path = path;
  try {
    action(result);
  } catch (const Error& error) {
    if (error.code() == Errc::kWriteFailed) throw;  // Of the copy.
    result.signers.clear();
    fail(result, {Reason::kUnreadable, error.what(), error.hint()});
  } catch (const std::bad_alloc&) {
    const Error error = out_of_memory(path);
    result.signers.clear();
    fail(result, {Reason::kUnreadable, error.what(), error.hint()});
  }
  return result;
}

std::string normal_form(const std::string& typed) {
  const std::string path = with_slashes(typed);
  std::string normal = starts_with(path, "/") ? "/" : "";
  for (const std::string_view component : components_of(path)) normal.append("/").append(component);
  return normal;
}

// X.pqsig is skipped if X is checked, which in turn depends on any shorter name given.
std::vector<std::string> without_signatures(const std::vector<std::string>& paths, SignatureFormat format) {
  std::set<std::string, std::less<>> given;
  for (const std::string& path : paths) given.insert(normal_form(path));
  std::vector<std::string> checked;
  for (const std::string& path : paths) {
    std::string name = normal_form(path);
    bool skipped = false;
    while (const size_t suffix = signature_suffix_of(name, format).size()) {
      name.resize(name.size() - suffix);
      if (given.count(name) == 0) break;
      skipped = !skipped;
    }
    if (!skipped || is_directory(path)) checked.push_back(path);
  }
  return checked;
}

}  // namespace

VerifyResult verify_stream_into(const File* copy, const TrustedKeys& keys, std::istream& input,
                                ByteView signature, const VerifyOptions& options) {
  const Demands demands(keys, options, {/*is_chosen=*/true}, current_time());
  const unsigned threads = thread_count(options.threads);
  return guarded("", [&](VerifyResult& result) {
    Source content(input);
    check(Claims(demands, signature, "", threads), content, demands, threads, copy, result);
  });
}

std::vector<VerifyResult> verify_paths_into(const File* copy, const TrustedKeys& keys,
                                            const std::vector<std::string>& paths,
                                            const VerifyOptions& options) {
  const Demands demands(keys, options, origin_of(options), current_time());
  if (paths.empty())
    throw Error(Errc::kUsage, "nothing to verify", "name a file, a directory, or - for stdin");
  for (const std::string& path : paths) {
    if (is_directory(path)) demands.container.require_fit_for_directory(path);
  }
  std::optional<SignatureFile> shared;
  if (demands.origin.is_chosen)
    shared.emplace(demands, options.signature_path, thread_count(options.threads));
  const std::vector<std::string> checked = shared ? paths : without_signatures(paths, options.format);

  std::vector<VerifyResult> results(checked.size());
  for_each_path(checked, options.threads, [&](size_t index, unsigned threads) {
    results[index] = guarded(checked[index], [&](VerifyResult& result) {
      Source input(result.path);
      const std::string path = shared ? options.signature_path
                                      : signature_path_for(result.path, options.format, hint::kNameSignature);
      std::optional<SignatureFile> beside;
      check((shared ? *shared : beside.emplace(demands, path, threads)).claims(), input, demands, threads,
            copy, result);
      if (!result.ok()) fail(result, failure_of(result.reason, explain_path(result, demands)));
    });
  });
  return results;
}

VerifyResult verify_stream(const TrustedKeys& keys, std::istream& input, ByteView signature,
                           const VerifyOptions& options) {
  return verify_stream_into(nullptr, keys, input, signature, options);
}

std::vector<VerifyResult> verify_paths(const TrustedKeys& keys, const std::vector<std::string>& paths,
                                       const VerifyOptions& options) {
  return verify_paths_into(nullptr, keys, paths, options);
}

VerifyResult verify_path(const TrustedKeys& keys, const std::string& path, const VerifyOptions& options) {
  return verify_paths(keys, {path}, options).at(0);
}

SignedChecksums verify_checksums(const TrustedKeys& keys, const std::string& signature_path,
                                 const VerifyOptions& options) {
  if (!container_for(options.format).carries(Container::kName) || !options.exclude.empty())
    throw Error(Errc::kUsage, "checksums come from a whole signature in pqsig's own format");
  VerifyOptions chosen = options;
  chosen.signature_path = signature_path;
  chosen.outside_links = true;  // No link is listed, so none is vouched for.
  const Demands demands(keys, chosen, origin_of(chosen), current_time());
  const SignatureFile file(demands, signature_path, thread_count(options.threads));
  SignedChecksums listing = judge_listing(file.claims(), demands);
  listing.result.path = signature_path;
  return listing;
}

}  // namespace pqsig
