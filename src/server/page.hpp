// The editor's files, which cmake/embed_page.cmake builds into the program.
#pragma once

#include <span>
#include <string_view>

namespace terrane {

struct PageFile {
  std::string_view path;  ///< from the leading slash
  std::string_view type;
  std::string_view bytes;
};

std::span<const PageFile> page_files();

}  // namespace terrane
