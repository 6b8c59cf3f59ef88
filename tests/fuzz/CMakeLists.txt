# The targets are always built, as the tests run each on its seeds.
add_library(terrane_fuzz_targets OBJECT targets.cpp)
add_library(terrane_fuzz_hooks OBJECT main.cpp)
foreach(part terrane_fuzz_targets terrane_fuzz_hooks)
  target_compile_options(${part} PRIVATE -O1)
  target_link_libraries(${part} PUBLIC terrane_library nlohmann_json::nlohmann_json)
endforeach()

option(TERRANE_FUZZ "Build the fuzzer, which needs Clang" OFF)
if(NOT TERRANE_FUZZ)
  return()
endif()

add_executable(terrane_fuzz ../support.cpp)
target_link_libraries(terrane_fuzz PRIVATE terrane_fuzz_targets terrane_fuzz_hooks)
target_link_options(terrane_fuzz PRIVATE -fsanitize=fuzzer)

# Only the parsers count their branches for it, so that the same build is quick enough for the tests.
set(parsers
  imports/* objects/* style/* core/json_limits core/numbers core/settings climate/biome_json
  draw/bitmap draw/inert_svg exchange/inked_coast exchange/mask_geojson exchange/raw_heights
  gis/tile_plan handouts/texts people/language world/edit* world/mark_* world/packing
  world/page_scan world/recipe world/view)
list(TRANSFORM parsers REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0.cpp")
file(GLOB parser_sources ${parsers})
set_property(SOURCE ${parser_sources} DIRECTORY "${PROJECT_SOURCE_DIR}" APPEND PROPERTY
  COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
