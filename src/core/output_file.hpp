#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

namespace terrane {

/// A file that appears whole or not at all: it is written under a passing name beside its place,
/// and removed unless committed.
class OutputFile {
 public:
  enum class Existing : std::uint8_t { kReplace, kKeep };

  explicit OutputFile(const std::filesystem::path& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(const void* bytes, std::size_t count);
  /// For libraries that write by themselves. It stays ours to close.
  [[nodiscard]] int descriptor() const { return descriptor_; }
  /// Waits until the bytes would survive a power cut.
  void sync() const;
  /// False where a file is in the way and is to be kept.
  bool commit(Existing existing = Existing::kReplace);

  /// Throws the error for a failed write, from `errno`.
  [[noreturn]] void fail() const;

 private:
  std::filesystem::path path_;
  std::filesystem::path draft_;
  int descriptor_ = -1;
};

/// The extension in lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

}  // namespace terrane
