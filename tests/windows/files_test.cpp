#include <future>
#include <set>

#include "base/strings.h"
#include "os/folder.h"
#include "os/lock.h"
#include "os/windows/staged_file.h"
#include "os/writing.h"
#include "support/catch.h"
#include "support/folder.h"
#include "support/support.h"

namespace pqsig::test {
namespace {

using Names = std::set<std::string>;

Names names_in(const Folder& folder) {
  Names names;
  const File root = File::open(folder.path());
  TreeCursor(root).list("", [&](const std::string& name, bool /*is_folder*/) { names.insert(name); });
  return names;
}

// As a scanner does.
File hold(const std::string& path) {
  return windows::adopt(CreateFileW(windows::system_path(path).c_str(), GENERIC_READ, FILE_SHARE_READ,
                                    nullptr, OPEN_EXISTING, 0, nullptr),
                        path);
}

BYTE flags_of_only_entry(const windows::Security& security) {
  BOOL present = FALSE;
  BOOL defaulted = FALSE;
  ACL* list = nullptr;
  REQUIRE(GetSecurityDescriptorDacl(security.attributes().lpSecurityDescriptor, &present, &list, &defaulted));
  REQUIRE(list->AceCount == 1);
  void* entry = nullptr;
  REQUIRE(GetAce(list, 0, &entry));
  return static_cast<ACE_HEADER*>(entry)->AceFlags;
}

// What is left if the process ends now, when handles are closed but no destructor runs. Wine shows a mark for
// deletion in no other way.
Names left_by_exit(std::optional<windows::DoomedFile>& staged, const Folder& folder) {
  REQUIRE(CloseHandle(handle_of(staged->file())));
  Names left = names_in(folder);
  staged.reset();
  return left;
}

windows::Drive as_if_remote(HANDLE /*file*/) { return windows::Drive::kRemote; }

}  // namespace

TEST_CASE("paths get the long prefix, and keep their last name", "[windows]") {
  CHECK((windows::system_path("C:/x/./y/../z") == LR"(\\?\C:\x\z)"));
  CHECK((windows::system_path(R"(\\server\share\dist)") == LR"(\\?\UNC\server\share\dist)"));
  for (const char* path : {R"(dist\)", R"(.\dist)", R"(C:\x\dist)", R"(\\server\share\dist\)"})
    CHECK(last_component(path) == "dist");
}

TEST_CASE("text that is not UTF-16 is refused", "[windows]") {
  const std::wstring lone_surrogate(1, wchar_t{0xd800});
  CHECK(contains(error_of([&] { windows::to_utf8(lone_surrogate, "it"); }).what(), "not valid UTF-16"));
}

TEST_CASE("a secret file is created with a protected list for its owner", "[windows]") {
  const windows::Security security = windows::Security::owner_only();
  SECURITY_DESCRIPTOR_CONTROL control = 0;
  DWORD revision = 0;
  REQUIRE(GetSecurityDescriptorControl(security.attributes().lpSecurityDescriptor, &control, &revision));
  CHECK((control & SE_DACL_PROTECTED) != 0);
  const Folder folder;
  write_file(folder.path("key"), as_bytes("secret"), Access::kOwnerOnly, IfExists::kRefuse);
  write_file(folder.path("key"), as_bytes("replaced"), Access::kPublic, IfExists::kReplace);
  CHECK_FALSE(is_exposed(folder.path("key")));
  StagedFile::for_copy(folder.path("copy"), folder.path("key"))->replace();
  CHECK_FALSE(is_exposed(folder.path("copy")));
}

TEST_CASE("a private folder passes its list on to files and folders", "[windows]") {
  CHECK(flags_of_only_entry(windows::Security::owner_only_folder()) ==
        (OBJECT_INHERIT_ACE | CONTAINER_INHERIT_ACE));
  CHECK(flags_of_only_entry(windows::Security::owner_only()) == 0);
}

TEST_CASE("on a remote drive, a staged file is marked for deletion only once it is given up", "[windows]") {
  const Folder folder;
  const std::string target = folder.write("target", "old");
  CHECK(windows::drive_of(handle_of(File::open(target))) == windows::Drive::kLocal);
  std::optional<windows::DoomedFile> staged(std::in_place, target, Access::kPublic, as_if_remote);
  staged->file().write(as_bytes("new"));
  SECTION("it is installed, and a later Ctrl-C spares it") {
    staged->replace();
    windows::doom_staged_files();
    staged.reset();
    CHECK(folder.read("target") == "new");
  }
  SECTION("it is dropped when the name is taken") {
    CHECK_FALSE(staged->create());
    staged.reset();
    CHECK(folder.read("target") == "old");
  }
  SECTION("Ctrl-C marks it") {
    windows::doom_staged_files();
    CHECK(left_by_exit(staged, folder) == Names{"target"});
  }
  SECTION("until then it has no mark") {
    const Names left = left_by_exit(staged, folder);
    CHECK(left.size() == 2);
    for (const std::string& name : left) {
      if (name != "target") remove_file(folder.path(name));
    }
  }
  CHECK(names_in(folder) == Names{"target"});
}

TEST_CASE("a scratch file can be read back, and leaves nothing", "[windows]") {
  const Folder folder;
  File scratch = open_scratch_file(folder.path(), "scratch");
  scratch.write(as_bytes("content"));
  scratch.rewind();
  CHECK(as_text(scratch.read_start(100)) == "content");
  scratch.close();
  CHECK(names_in(folder).empty());
}

TEST_CASE("a file without a number is known by its path, however that is spelt", "[windows]") {
  const Folder folder;
  folder.write("sub/one", "");
  folder.write("sub/two", "");
  const auto id_of = [&](const char* name) {
    return windows::id_from_path(handle_of(File::open(folder.path(name)))).value();
  };
  CHECK(id_of("sub/one") == id_of("SUB/../sub/ONE"));
  CHECK(id_of("sub/one") != id_of("sub/two"));
}

TEST_CASE("a replacement waits a moment for a file that is held", "[windows]") {
  const Folder folder;
  const std::string target = folder.write("target", "old");
  const auto replace = [&] { write_file(target, as_bytes("new"), Access::kPublic, IfExists::kReplace); };
  File held = hold(target);
  CHECK(error_of(replace).code() == Errc::kWriteFailed);
  CHECK(folder.read("target") == "old");
  const auto release = std::async(std::launch::async, [&] {
    Sleep(100);
    held = File();
  });
  replace();
  release.wait();
  CHECK(folder.read("target") == "new");
  CHECK(names_in(folder) == Names{"target"});
}

TEST_CASE("a key pair is written whole or not at all", "[windows]") {
  const Folder folder;
  const auto write = [&](const std::string& text, IfExists if_exists) {
    write_pair(folder.path("key"), as_bytes(text), folder.path("pub"), as_bytes(text), if_exists);
  };
  folder.write("pub", "other");
  CHECK(error_of([&] { write("1", IfExists::kRefuse); }).code() == Errc::kExists);
  CHECK(names_in(folder) == Names{"pub"});
  write("2", IfExists::kReplace);
  write("3", IfExists::kReplace);
  const File held = hold(folder.path("key"));
  CHECK(error_of([&] { write("4", IfExists::kReplace); }).code() == Errc::kWriteFailed);
  CHECK(folder.read("key") + folder.read("pub") == "33");
  CHECK(names_in(folder) == Names{"key", "pub"});
}

TEST_CASE("a folder has one lock, however it is spelt", "[windows]") {
  const Folder folder;
  folder.write("sub/f", "");
  const std::chrono::milliseconds patience(20);
  {
    const File lock = lock_folder(folder.path("sub"));
    CHECK_FALSE(try_lock_folder(folder.path("SUB/."), patience));
    CHECK(try_lock_folder(folder.path(), patience));
  }
  CHECK(try_lock_folder(folder.path("sub"), patience));
}

}  // namespace pqsig::test
