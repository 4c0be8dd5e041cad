#include "os/windows/security.h"

#include <sddl.h>

#include <algorithm>

#include "base/handle.h"

namespace pqsig {
namespace windows {
namespace {

// For a call that fills a buffer, or says how large that must be. Empty on failure.
Bytes bytes_from(const std::function<BOOL(void* buffer, DWORD size, DWORD* needed)>& call) {
  DWORD needed = 0;
  if (call(nullptr, 0, &needed) || GetLastError() != ERROR_INSUFFICIENT_BUFFER) return {};
  Bytes bytes(needed);
  if (!call(bytes.data(), needed, &needed)) bytes.clear();
  return bytes;  // Never a copy: it may point into itself.
}

Error unknown_user() { return system_failure(Errc::kInternal, "this user's account", "cannot examine"); }

PSID this_user() {
  static const Bytes user = [] {
    HANDLE opened = nullptr;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &opened)) throw unknown_user();
    const File token = adopt(opened, "");
    const Bytes found = bytes_from([&](void* buffer, DWORD size, DWORD* needed) {
      return GetTokenInformation(opened, TokenUser, buffer, size, needed);
    });
    if (found.empty()) throw unknown_user();
    PSID account = reinterpret_cast<const TOKEN_USER*>(found.data())->User.Sid;
    const auto* start = static_cast<const uint8_t*>(account);
    return Bytes(start, start + GetLengthSid(account));
  }();
  return const_cast<uint8_t*>(user.data());
}

bool is_trusted(PSID account) {
  return EqualSid(account, this_user()) || IsWellKnownSid(account, WinLocalSystemSid) ||
         IsWellKnownSid(account, WinBuiltinAdministratorsSid);
}

bool is_every_user(PSID account) {
  return IsWellKnownSid(account, WinWorldSid) || IsWellKnownSid(account, WinBuiltinUsersSid) ||
         IsWellKnownSid(account, WinAuthenticatedUserSid);
}

struct Readers {
  bool unrestricted = false;  // There is no list at all, as on FAT.
  bool has_exceptions = false;
  std::vector<PSID> allowed;
};

Readers readers_of(const Bytes& descriptor) {
  Readers readers;
  BOOL present = FALSE;
  BOOL defaulted = FALSE;
  ACL* list = nullptr;
  if (!GetSecurityDescriptorDacl(const_cast<uint8_t*>(descriptor.data()), &present, &list, &defaulted))
    throw system_failure(Errc::kInternal, "an access list", "cannot read");
  readers.unrestricted = !present || list == nullptr;
  void* found = nullptr;
  for (DWORD index = 0; !readers.unrestricted && GetAce(list, index, &found); ++index) {
    auto* entry = static_cast<ACCESS_ALLOWED_ACE*>(found);
    if ((entry->Header.AceFlags & INHERIT_ONLY_ACE) != 0) continue;
    if ((entry->Mask & (FILE_READ_DATA | GENERIC_READ | GENERIC_ALL)) == 0) continue;
    if (entry->Header.AceType == ACCESS_ALLOWED_ACE_TYPE) {
      readers.allowed.push_back(&entry->SidStart);
    } else {
      readers.has_exceptions = true;
    }
  }
  return readers;
}

}  // namespace

Security Security::owner_only() { return for_owner(L""); }

// OI and CI make files and folders inherit the entry.
Security Security::owner_only_folder() { return for_owner(L"OICI"); }

Security Security::for_owner(const wchar_t* entry_flags) {
  wchar_t* user = nullptr;
  if (!ConvertSidToStringSidW(this_user(), &user)) throw unknown_user();
  const Handle<wchar_t, LocalFree> free_user(user);
  // The owner, then a protected list whose one entry allows that owner full access.
  const std::wstring text = std::wstring(L"O:") + user + L"D:P(A;" + entry_flags + L";FA;;;" + user + L")";
  void* made = nullptr;
  if (!ConvertStringSecurityDescriptorToSecurityDescriptorW(text.c_str(), SDDL_REVISION_1, &made, nullptr))
    throw unknown_user();
  const Handle<void, LocalFree> free_made(made);
  Security security;
  const auto* start = static_cast<const uint8_t*>(made);
  security.descriptor_.assign(start, start + GetSecurityDescriptorLength(made));
  return security;
}

std::optional<Security> Security::of(const std::string& path) {
  const std::optional<Stream> stream = stream_named(path);
  const File file = stream ? duplicate(handle_of(*stream), path) : open_existing(path, READ_CONTROL);
  if (!is_open(file)) return std::nullopt;
  Security security;
  security.descriptor_ = bytes_from([&](void* buffer, DWORD size, DWORD* needed) {
    return GetKernelObjectSecurity(handle_of(file), DACL_SECURITY_INFORMATION, buffer, size, needed);
  });
  return security.descriptor_.empty() ? std::nullopt : std::optional(security);
}

SECURITY_ATTRIBUTES Security::attributes() const {
  return {sizeof(SECURITY_ATTRIBUTES),
          descriptor_.empty() ? nullptr : const_cast<uint8_t*>(descriptor_.data()),
          /*bInheritHandle=*/FALSE};
}

bool Security::lets_others_read() const {
  const Readers readers = readers_of(descriptor_);
  const auto is_owner = [](PSID account) {
    return is_trusted(account) || IsWellKnownSid(account, WinCreatorOwnerRightsSid);
  };
  return readers.unrestricted || !std::all_of(readers.allowed.begin(), readers.allowed.end(), is_owner);
}

bool Security::lets_every_user_read() const {
  const Readers readers = readers_of(descriptor_);
  return readers.unrestricted || (!readers.has_exceptions &&
                                  std::any_of(readers.allowed.begin(), readers.allowed.end(), is_every_user));
}

bool has_trusted_owner(const File& object) {
  Bytes descriptor = bytes_from([&](void* buffer, DWORD size, DWORD* needed) {
    return GetKernelObjectSecurity(handle_of(object), OWNER_SECURITY_INFORMATION, buffer, size, needed);
  });
  PSID owner = nullptr;
  BOOL defaulted = FALSE;
  return !descriptor.empty() && GetSecurityDescriptorOwner(descriptor.data(), &owner, &defaulted) &&
         owner != nullptr && is_trusted(owner);
}

}  // namespace windows

bool is_exposed(const std::string& path) {
  const std::optional<FileStatus> status = status_of(path);
  if (!status || !status->is_regular()) return false;
  const std::optional<windows::Security> security = windows::Security::of(path);
  return security && security->lets_others_read();
}

}  // namespace pqsig
