#include "server/passing_file.hpp"

#include <cstdlib>
#include <fstream>

#include "core/error.hpp"
#include "core/output_file.hpp"

namespace terrane {

PassingFile::PassingFile(const std::string& name) {
  std::string folder = std::filesystem::temp_directory_path() / "terrane-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) throw SystemError("cannot make the folder {}", folder);
  path_ = std::filesystem::path(folder) / name;
}

PassingFile::~PassingFile() {
  std::error_code absent;
  std::filesystem::remove_all(path_.parent_path(), absent);
}

std::string PassingFile::read() const {
  std::string bytes(std::filesystem::file_size(path_), 0);
  if (!std::ifstream(path_, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    throw SystemError("cannot read {}", path_.string());
  return bytes;
}

void PassingFile::write(std::string_view bytes) const {
  OutputFile file(path_);
  file.write(bytes.data(), bytes.size());
  file.commit();
}

}  // namespace terrane
