#pragma once

#include <filesystem>
#include <string>

namespace terrane {

/// A file in a private folder that goes with this object, for readers and writers that need a path.
class PassingFile {
 public:
  /// The name must be the program's own, and never a request's.
  explicit PassingFile(const std::string& name);
  PassingFile(const PassingFile&) = delete;
  PassingFile& operator=(const PassingFile&) = delete;
  ~PassingFile();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::string read() const;
  void write(std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace terrane
