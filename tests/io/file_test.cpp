#include <set>

#include "io/folder.h"
#include "io/staged_file.h"
#include "support/catch.h"
#include "support/envelopes.h"
#include "support/folder.h"
#include "support/support.h"

namespace pqsig::test {

TEST_CASE("a file is read whole up to its limit", "[io]") {
  const Folder folder;
  constexpr Limit kFive{5, "a test", "5 bytes"};
  CHECK(as_text(File::open(folder.write("five", "12345")).read_all(kFive)) == "12345");
  CHECK(error_of([&] { File::open(folder.write("six", "123456")).read_all(kFive); }).code() == Errc::kLimit);
  CHECK(error_of([&] { File::open("/dev/zero").read_all(kFive); }).code() == Errc::kLimit);
  CHECK(error_of([&] { File::open_regular("/dev/zero"); }).code() == Errc::kUnreadable);
  CHECK(contains(error_of([&] { File::open(folder.path("absent")); }).what(), "absent: cannot open"));
}

TEST_CASE("a staged file appears whole or not at all", "[io]") {
  const Folder folder;
  const std::string target = folder.write("target", "old");
  const Stamp before(status_of(target).value());
  { const StagedFile dropped(target, as_bytes("dropped"), Access::kPublic); }
  CHECK(error_of([&] { StagedFile(target, as_bytes("new"), Access::kPublic).install_new(); }).code() ==
        Errc::kExists);
  CHECK(folder.read("target") == "old");

  StagedFile(target, as_bytes("new"), Access::kOwnerOnly).install_replacing();
  CHECK(folder.read("target") == "new");
  CHECK(status_of(target).value().permissions == 0600);
  CHECK(Stamp(status_of(target).value()) != before);
  std::set<std::string> names;
  for_each_name(File::open(folder.path()),
                [&](const std::string& name, bool /*is_folder*/) { names.insert(name); });
  CHECK(names == std::set<std::string>{"target"});
}

TEST_CASE("only a path with a name has a signature beside it", "[io]") {
  CHECK(default_signature_path("a/b//") == "a/b.pqsig");
  for (const char* path : {"-", ".", "a/..", "/"}) CHECK(default_signature_path(path).empty());
}

}  // namespace pqsig::test
