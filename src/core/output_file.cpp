#include "core/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>
#include <utility>

#include "core/error.hpp"
#include "core/numbers.hpp"

namespace terrane {
namespace {

/// Renaming onto a link would replace the link, and not the file that it names.
std::filesystem::path behind_links(const std::filesystem::path& path) {
  std::error_code unreadable;
  if (!std::filesystem::is_symlink(path, unreadable)) return path;
  std::filesystem::path named = std::filesystem::weakly_canonical(path, unreadable);
  if (unreadable) throw InputError("cannot write {}: {}", path.string(), unreadable.message());
  return named;
}

/// No more open to others than the file that it replaces, which may hold secrets. Throws if what is
/// in the way is no file.
mode_t mode_for(const std::filesystem::path& path) {
  struct stat old{};
  if (stat(path.c_str(), &old) != 0) return 0666;
  if (S_ISDIR(old.st_mode)) throw InputError("cannot write {}: it is a folder", path.string());
  // Renaming onto a pipe or a device would destroy it.
  if (!S_ISREG(old.st_mode))
    throw InputError("cannot write {}: it is not an ordinary file", path.string());
  return (old.st_mode & 0666U) | 0600U;
}

}  // namespace

OutputFile::OutputFile(const std::filesystem::path& path)
    : path_(behind_links(path)),
      draft_(path_.parent_path() / fmt::format(".terrane-{:08x}.part", std::random_device()())) {
  descriptor_ = open(draft_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode_for(path_));
  if (descriptor_ >= 0) return;
  if (errno == ENOENT || errno == ENOTDIR) {
    throw InputError("cannot write {}: there is no folder {}", path_.string(),
                     path_.parent_path().string());
  }
  fail();
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!draft_.empty()) unlink(draft_.c_str());
}

void OutputFile::write(const void* bytes, std::size_t count) {
  for (const char* next = static_cast<const char*>(bytes); count > 0;) {
    const ssize_t written = ::write(descriptor_, next, count);
    if (written < 0) fail();
    next += written;
    count -= written;
  }
}

void OutputFile::sync() const {
  if (fsync(descriptor_) != 0) fail();
}

bool OutputFile::commit(Existing existing) {
  if (close(std::exchange(descriptor_, -1)) != 0) fail();
  if (existing == Existing::kKeep) {
    // Claiming the name first works on every file system, which RENAME_NOREPLACE does not.
    const int claim = open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (claim < 0 && errno == EEXIST) return false;
    if (claim < 0) fail();
    close(claim);
  }
  if (std::rename(draft_.c_str(), path_.c_str()) != 0) fail();
  draft_.clear();
  return true;
}

void OutputFile::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw SystemError("cannot write {}: {}", path_.string(), cause);
}

std::string extension_of(const std::filesystem::path& path) {
  return lower_case(path.extension().string());
}

}  // namespace terrane
