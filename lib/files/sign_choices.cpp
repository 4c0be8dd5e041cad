#include "files/sign_choices.h"

#include <algorithm>

#include "base/hints.h"
#include "base/paths.h"
#include "base/strings.h"
#include "containers/container.h"
#include "encoding/text.h"
#include "files/leaks.h"
#include "files/signature_paths.h"
#include "os/file.h"
#include "os/paths.h"
#include "pqsig/time.h"
#include "pqsig/trust_policy.h"

namespace pqsig {
namespace {

// Such a signature would pass every --not-before until then.
void require_not_future_dated(uint64_t created) {
  if (created <= current_time() + kMostSecondsAhead) return;
  throw Error(Errc::kUsage,
              "the signature would be dated " + format_time(created) + ", more than a day ahead",
              "set SOURCE_DATE_EPOCH to a time that has passed, in seconds, or unset it");
}

bool is_policy_file(const std::string& path) try {
  const std::optional<FileStatus> status = status_of(path);
  if (path == "-" || !status || !status->is_regular() || names_open_stream(path)) return false;
  // Only what starts as JSON is read to its end.
  constexpr size_t kExaminedBytes = 1024;
  const SecretBytes start = File::open_regular(path).read_start(kExaminedBytes);
  SecretBytes storage;
  const std::string_view text = decode_text(start, storage);
  if (text.find_first_not_of(" \t\r\n") != text.find('{')) return false;
  TrustPolicy::parse(File::open_regular(path).read_all(limits::kPolicyFile));
  return true;
} catch (const Error&) {
  return false;
}

}  // namespace

SignOptions settled_options(SignOptions options, const OutputOptions& output) {
  if (!options.created) options.created = current_time();
  if (options.name) options.name = std::string(without_final_slashes(*options.name));
  if (options.policy != nullptr) {
    if (!options.context.empty())
      throw Error(Errc::kUsage, "a policy gives the context", "leave out --context");
    options.context = options.policy->context;
  }
  const Container& container = container_for(options.format);
  container.require_fit(options, output);
  require_valid_texts(options.context, options.comment, options.name.value_or(""));
  if (options.name && options.any_name) throw Error(Errc::kUsage, "a name cannot be both signed and waived");
  if (container.carries(Container::kTimes)) require_not_future_dated(*options.created);
  require_unexpired(options);
  return options;
}

void require_unexpired(const SignOptions& options) {
  const uint64_t earliest = std::max({current_time(), options.created.value_or(0), uint64_t{1}});
  if (!options.expires || *options.expires >= earliest) return;
  throw Error(Errc::kExpired, "the signature would have expired already, at " + format_time(*options.expires),
              "choose a later --expires; a span counts from SOURCE_DATE_EPOCH if that is set");
}

// A signature without a name fits every name, so that must be asked for.
std::string name_to_sign(const std::string& own, const SignOptions& options) {
  if (options.any_name || !container_for(options.format).carries(Container::kName)) return "";
  std::string name = options.name.value_or(own);
  if (!name.empty() && name != "." && name != "..") return name;
  throw Error(Errc::kUsage,
              (options.name ? in_quotes(*options.name) + " is no name" : "there is no name to sign") +
                  ", so the signature would fit any",
              "pass --name NAME, or --any-name to sign none");
}

ChosenPaths choose_paths(const std::vector<std::string>& paths, const SignOptions& options,
                         const OutputOptions& output) {
  if (paths.empty()) throw Error(Errc::kUsage, "nothing to sign", "name a file, a directory, or - for stdin");
  const bool is_alone = paths.size() == 1;
  if (!is_alone && (!output.path.empty() || options.name))
    throw Error(Errc::kUsage, "several paths cannot share an output or a name",
                "-o and --name take one PATH; sign the paths one by one, or their directory");
  ChosenPaths chosen;
  for (const std::string& path : paths) {
    const bool is_signature = !signature_suffix_of(path, options.format).empty() && !is_directory(path);
    if (is_signature && output.path.empty()) continue;
    // With a lone directory, a pattern such as */ is meant for what it holds. See check_tree_to_sign.
    const bool is_left_out = is_excluded_path(path, options.exclude) && !(is_alone && is_directory(path));
    (is_left_out ? chosen.excluded : chosen.to_sign).push_back(path);
  }
  if (!chosen.to_sign.empty()) return chosen;
  if (!chosen.excluded.empty())
    throw Error(Errc::kUsage, "every path is excluded, so there is nothing to sign", hint::kDropExclusion);
  if (!is_alone) throw Error(Errc::kUsage, "nothing to sign: every path is a signature file");
  throw Error(
      Errc::kUsage, paths[0] + ": is a signature file",
      "name the file or directory that it is for; to sign the signature itself, name the output with -o");
}

void require_no_policy_as_release(const std::string& path, const SignOptions& options) {
  if (options.policy == nullptr || !is_policy_file(path)) return;
  throw Error(Errc::kUsage, path + ": is a policy, and no update accepts one that is signed as a release",
              "sign a policy with 'pqsig policy sign'");
}

}  // namespace pqsig
