// A policy's history: what opens is written back as it was, and no change to it wins trust.
#include <sstream>

#include "base/buffer.h"
#include "encoding/wire.h"
#include "fuzz/fuzz.h"
#include "math/digest.h"
#include "policy/draft.h"
#include "pqsig/pqsig.h"

namespace pqsig::fuzz {
namespace {

constexpr std::string_view kHead = "pqsigH\1";
constexpr size_t kColumns = 64;
constexpr uint64_t kNow = 2;

// Two versions, of which the first is trusted.
struct Project {
  Project() {
    second.set({{}, {}, kNow});
    SignOptions options;
    options.context = kPolicyContext;
    options.any_name = true;
    options.created = 1;
    PolicyVersion step = PolicyVersion::tied_to(first.fingerprint(), second);
    std::istringstream content(std::string(as_text(step.signed_content())));
    step.signatures = plain_signatures_in(as_bytes(sign_stream(key, content, options)));
    const PolicyVersion plain = PolicyVersion::signed_as_file(as_bytes(first.encode()), {}, find_scheme);
    history = encode_history({&plain, &step});
  }

  SecretKey key = fixed_key();
  TrustPolicy first = TrustPolicy::create("acme/app", {{"alice", {key.public_key()}}});
  TrustPolicy second = first;
  std::string history;
};

const Project& project() {
  static const Project made;
  return made;
}

// The input is the list of versions. It gets its checksum here, or no change would reach the parser.
void fuzz_history(ByteView input) {
  const std::string text =
      to_pem(kHistoryTitle, Writer().raw(as_bytes(kHead)).raw(sha256(input)).raw(input).take(), kColumns);
  const std::string offered = project().second.encode();
  const PolicyUpdate update =
      follow_policy(project().first, {{"", as_bytes(offered), as_bytes(text)}}, {kNow});
  require(update.newest.fingerprint() == (update.changed ? project().second : project().first).fingerprint());
  require(update.changed || !update.ok());

  PolicyHistory history;
  if (!accepted([&] { history.read(as_bytes(text), find_scheme); })) return;
  const std::string written = encode_history(history.versions());
  PolicyHistory again;
  again.read(as_bytes(written), find_scheme);
  require(encode_history(again.versions()) == written);
  accepted([&] { PolicyDraft(project().second, history, kNow).state(); });
}

std::vector<Bytes> history_seeds() {
  const ArmoredFile armor(as_bytes(project().history), BlockType::kSignature, kHistoryTitle);
  const ByteView body = armor.blocks().at(0).body;
  const size_t start = kHead.size() + sizeof(Fingerprint);
  return {copy_of(body.subspan(start, body.size() - start))};
}

}  // namespace

void add_policy_targets(Targets& targets) { targets["policy-history"] = {fuzz_history, history_seeds}; }

}  // namespace pqsig::fuzz
