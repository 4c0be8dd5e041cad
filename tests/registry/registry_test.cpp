#include <set>
#include <sstream>

#include "support/catch.h"
#include "support/envelopes.h"
#include "support/support.h"

namespace pqsig::test {

TEST_CASE("the registry holds exactly the promised names and statuses", "[registry]") {
  std::set<std::string> expected;
  const auto expect = [&](const char* status, const std::string& names) {
    std::istringstream words(names);
    for (std::string name; words >> name;) expected.insert(name + " " + status);
  };
  expect("standard", "ml-dsa-44 ml-dsa-65 ml-dsa-87 slh-dsa-sha2-128s slh-dsa-sha2-128f ed25519");
  expect("standard", "ssh-mldsa44-ed25519");
  expect("research",
         "stern-1+ed25519 stern-1 stern-3 stern-5 cve-1 cve-3 cve-5 jkpt-1 veron-1 uov-ip uov-iii uov-v "
         "stern-n1024 jkpt-n1024 cve-n230 sdith3-fast sdith3-short");
  expect("weak", "stern-n620 jkpt-n620 cve-n144-w54 uov-80");
  for (const char* base : {"stern-n768", "veron-n768", "cve-n144"}) {
    expect("weak", replaced("B B-qc B-qd B-rfsb B-qc-rfsb B-qd-rfsb", "B", base));
  }
  for (const char* level : {"80", "100"}) {
    expect("broken", replaced("rainbow-L circulant-rainbow-L mb-rainbow-L nt-rainbow-L", "L", level));
  }
  expect("broken", "pqsigrm-612 pqsigrm-613 emle-1 emle-3 emle-5");

  std::set<std::string> found;
  for (const Scheme* scheme : all_schemes()) {
    found.insert(std::string(scheme->name).append(" ").append(to_string(scheme->status)));
    CHECK_FALSE(scheme->note.empty());
    if (scheme->status != Status::kBroken)
      CHECK((scheme->security_bits < 112) == is_insecure(scheme->status));
  }
  CHECK(found == expected);
  CHECK(all_schemes().size() == expected.size());
}

TEST_CASE("names match in any case and only safe schemes have hybrids", "[registry]") {
  CHECK(find_scheme("Stern-1+ED25519") == &default_scheme());
  CHECK(&default_scheme() == &kScheme<Hybrid<Stern1>>);
  CHECK(scheme_named("ml-dsa-65+ed25519").status == Status::kStandard);
  for (const char* name :
       {"ed25519+ed25519", "emle-1+ed25519", "uov-80+ed25519", "stern-1+ed25519+ed25519", ""}) {
    CHECK(find_scheme(name) == nullptr);
  }
  CHECK(contains(error_of([] { scheme_named("strn-3"); }).hint(), "stern-3?"));
  CHECK(schemes_matching("UOV-*").size() == 4);
  CHECK(error_of([] { schemes_matching("x*"); }).code() == Errc::kUnknownScheme);
}

TEST_CASE("a scheme's description gives its default hash", "[registry]") {
  std::set<std::string_view> wide;
  for (const Scheme* scheme : all_schemes()) {
    if (scheme->default_hash() == Hash::kSha512) wide.insert(scheme->name);
  }
  CHECK(wide == std::set<std::string_view>{"cve-3", "cve-5", "emle-3", "emle-5", "ml-dsa-65", "ml-dsa-87",
                                           "stern-3", "stern-5", "uov-iii", "uov-v"});
  CHECK(Hybrid<UovV>::kInfo.default_hash() == Hash::kSha512);
  SchemeInfo renamed = Stern5::kInfo;
  renamed.name = "anything";
  CHECK(renamed.default_hash() == Hash::kSha512);
}

}  // namespace pqsig::test
