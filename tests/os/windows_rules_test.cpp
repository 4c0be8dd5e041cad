#include "os/windows_rules.h"

#include "support/catch.h"
#include "support/support.h"

namespace pqsig::test {

using namespace windows;

TEST_CASE("a number that may be another file's too is no ID", "[io]") {
  constexpr uint64_t kVolume = 7;
  CHECK_FALSE(id_from_long_number(kVolume, 0, 0));
  CHECK_FALSE(id_from_long_number(kVolume, UINT64_MAX, UINT64_MAX));
  CHECK_FALSE(id_from_short_number(kVolume, 0, Drive::kLocal));
  CHECK_FALSE(id_from_short_number(kVolume, UINT64_MAX, Drive::kLocal));
  CHECK_FALSE(id_from_short_number(kVolume, 5, Drive::kRemote));
  const FileId id = id_from_long_number(kVolume, 0, 5).value();
  CHECK(id == id_from_short_number(kVolume, 5, Drive::kLocal).value());
  CHECK(id != id_from_long_number(kVolume, 1, 5).value());
  CHECK(id != id_from_long_number(kVolume, 0, 6).value());
  CHECK(id != id_from_long_number(kVolume + 1, 0, 5).value());
}

TEST_CASE("names that Windows would take for something else are known", "[io]") {
  for (const char* name : {"NUL", "nul.txt", "a/Con/b", "aux .tar.gz", "COM1", "lpt9.x", "COM¹", "CONIN$"}) {
    CAPTURE(name);
    CHECK(name_fault(name) == "stands for a device");
  }
  for (const char* name : {"a.", "a ", "a./b", "..."})
    CHECK(name_fault(name) == "ends with a dot or a space");
  CHECK(name_fault("a:stream") == "holds ':'");
  CHECK(name_fault("d/..\\x") == "holds '\\'");
  CHECK(name_fault("a*") == "holds '*'");
  CHECK(name_fault("a\nb") == "holds a control character");
  for (const char* name : {"null", "COM10", "com", "a.nul", ".hidden", " a", "../a", "é/漢字 [1].zip"}) {
    CAPTURE(name);
    CHECK_FALSE(name_fault(name));
  }
}

TEST_CASE("a Windows wildcard matches whole names and whole characters", "[io]") {
  CHECK(matches_wildcard("a.b.zip", "*.zip"));
  CHECK(matches_wildcard(".zip", "*.zip*"));
  CHECK(matches_wildcard("install", "*.*"));
  CHECK_FALSE(matches_wildcard("install", "a*.*"));
  CHECK(matches_wildcard("漢字", "??"));
  CHECK(matches_wildcard("é漢x", "*?x"));
  CHECK(matches_wildcard("a[1]", "?[1]"));
  CHECK_FALSE(matches_wildcard("a.zipx", "*.zip"));
  CHECK_FALSE(matches_wildcard("漢", "*??"));
  CHECK_FALSE(matches_wildcard("a1", "a[1]"));
  CHECK_FALSE(matches_wildcard("a", "a?"));
}

TEST_CASE("only a relative Windows link is listed as relative", "[io]") {
  CHECK(portable_link_target(R"(..\lib\a)") == "../lib/a");
  CHECK(portable_link_target(R"(\??\C:\x)") ==
        "/?"
        "?/C:/x");
  CHECK(portable_link_target(R"(\x)") == "/x");
  CHECK(portable_link_target("C:x") == "/C:x");
}

TEST_CASE("a Windows program is never a batch file", "[io]") {
  CHECK(program_file("ssh-keygen") == "ssh-keygen.exe");
  CHECK(program_file(R"(C:\a.b\Tool.EXE)") == R"(C:\a.b\Tool.EXE)");
  CHECK(program_file("python3.12") == "python3.12.exe");
  CHECK(program_file("a.bat::$DATA") == "a.bat::$DATA.exe");
  for (const char* name : {"a.bat", "A.CMD", "a.bat. .", "d/a.exe.cmd"})
    CHECK(error_of([&] { program_file(name); }).code() == Errc::kUsage);
}

TEST_CASE("words are quoted by the rules of Windows's C runtime", "[io]") {
  CHECK(command_line({"p", R"(a\b\)", "", "a b"}) == R"(p a\b\ "" "a b")");
  CHECK(command_line({"p", R"(a"b)", R"(a\"b)", R"(a b\)"}) == R"(p "a\"b" "a\\\"b" "a b\\")");
}

TEST_CASE("no Windows program is looked for in the current folder", "[io]") {
  CHECK(search_folders(R"(;.;bin;C:bin;\bin;C:\a;"D:\b;c";\\server\share;)") ==
        std::vector<std::string>{R"(C:\a)", R"(D:\b;c)", R"(\\server\share)"});
}

TEST_CASE("the secret variables are known in any case", "[io]") {
  CHECK(is_secret_variable(L"PQSIG_SECRET_KEY=a=b"));
  CHECK(is_secret_variable(L"pqsig_Passphrase="));
  CHECK_FALSE(is_secret_variable(L"PQSIG_PUBLIC_KEY=PQSIG_SECRET_KEY"));
}

}  // namespace pqsig::test
