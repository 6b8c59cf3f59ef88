# What drawing text needs. Pango is not linked, as most commands draw none and would only wait for
# it to load: render/lettering.cpp loads it on first use.
pkg_check_modules(PANGO REQUIRED pangocairo pangofc)
find_library(PANGO_LIBRARY pangocairo-1.0 HINTS ${PANGO_LIBRARY_DIRS} REQUIRED)
file(REAL_PATH "${PANGO_LIBRARY}" pango_file)
string(REGEX REPLACE "(\\.so\\.[0-9]+)[.0-9]*$" "\\1" pango_file "${pango_file}")
list(TRANSFORM PANGO_INCLUDE_DIRS PREPEND "-isystem" OUTPUT_VARIABLE pango_includes)
set_source_files_properties(src/render/lettering.cpp PROPERTIES
  COMPILE_DEFINITIONS "TERRANE_PANGO_LIBRARY=\"${pango_file}\""
  COMPILE_OPTIONS "${pango_includes}")

# The font becomes a string literal, so the program needs no file beside it.
set(font_file "${PROJECT_SOURCE_DIR}/assets/fonts/Alegreya-Medium.ttf")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${font_file}")
file(READ "${font_file}" font_bytes HEX)
file(SIZE "${font_file}" font_size)
string(REGEX REPLACE "(..)" "\\\\x\\1" font_bytes "${font_bytes}")
file(CONFIGURE OUTPUT font.cpp @ONLY CONTENT [[
#include "render/font.hpp"
std::string_view terrane::built_in_font() { return {"@font_bytes@", @font_size@}; }
]])
target_sources(terrane_library PRIVATE "${PROJECT_BINARY_DIR}/font.cpp")
target_link_libraries(terrane_library PRIVATE ${CMAKE_DL_LIBS})
