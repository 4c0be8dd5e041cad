#include "git/ssh_keygen.h"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "base/paths.h"
#include "base/strings.h"
#include "format/pem.h"
#include "format/text.h"
#include "io/child.h"
#include "io/staged_file.h"
#include "openssh/lines.h"
#include "openssh/private_key.h"

namespace pqsig::git {

HandOver::HandOver(const char* operation) : arguments_{"-Y", operation} {
  const char* chosen = std::getenv("TMPDIR");
  folder_ = join_path(chosen != nullptr && *chosen != '\0' ? chosen : "/tmp", "pqsig-XXXXXX");
  if (mkdtemp(folder_.data()) == nullptr) throw write_failure(folder_);
}

HandOver::~HandOver() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void HandOver::add_option(const char* option, const std::string& value) {
  if (!value.empty()) arguments_.insert(arguments_.end(), {option, value});
}

void HandOver::add_file(const char* option, const char* name, std::string_view content) {
  const std::string path = join_path(folder_, name);
  std::ofstream file(path, std::ios::binary);
  file << content;
  file.close();
  if (!file) throw write_failure(path);
  add_option(option, path);
}

Answer run_ssh_keygen(const std::vector<std::string>& arguments) try {
  std::vector<std::string> command{"ssh-keygen"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  Child child(command, {command[0], Errc::kUnavailableScheme}, Child::Stdin::kInherited);
  const Bytes output = child.receive(limits::kSshKeygenOutput.most + 1, Deadline::max());
  limits::kSshKeygenOutput.check(output.size());
  if (const std::optional<std::string> failure = child.await_success(Deadline::max()))
    return {false, "", "ssh-keygen " + *failure};
  return {true, std::string(as_text(output)), ""};
} catch (const Error& error) {
  if (error.code() != Errc::kUnavailableScheme) throw;
  throw Error(error.code(), error.what(), "this key needs OpenSSH's ssh-keygen on PATH");
}

bool needs_ssh_keygen(ByteView key_file) try {
  SecretBytes storage;
  const std::string_view text = decode_text(key_file, storage);
  for (const SecretBytes& body : pem::read(text, ssh::kPrivateKeyTitle, Label::kSecretKey).bodies)
    return !ssh::PrivateKeyFile::parse(body).public_key.key;
  // What ssh-keygen wrote before it had a format of its own.
  if (contains(text, "BEGIN RSA PRIVATE KEY") || contains(text, "BEGIN EC PRIVATE KEY")) return true;
  if (contains(text, "-----BEGIN ")) return false;
  const std::optional<ssh::PublicLine> line =
      ssh::PublicLine::parse(text.substr(0, text.find_first_of("\r\n")));
  return line && !line->blob().key;
} catch (const Error&) {
  return false;  // Reading it as a key will say what is wrong.
}

}  // namespace pqsig::git
