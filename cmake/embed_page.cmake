# Writes ${page}.cpp, which holds every file of the folder ${page}. The assembler reads them: as
# literals they would take the compiler far longer.
set(type.css "text/css; charset=utf-8")
set(type.html "text/html; charset=utf-8")
set(type.js "text/javascript; charset=utf-8")
set(type.svg "image/svg+xml")
set(type.ttf "font/ttf")
set(type.txt "text/plain; charset=utf-8")
set(type.woff2 "font/woff2")

file(GLOB_RECURSE names RELATIVE "${page}" "${page}/*")
foreach(name IN LISTS names)
  cmake_path(GET name EXTENSION LAST_ONLY extension)
  if(NOT DEFINED type${extension})
    message(FATAL_ERROR "The page's file ${name} is of no known type")
  endif()
  string(MAKE_C_IDENTIFIER "terrane_page_${name}" symbol)
  file(SIZE "${page}/${name}" size)
  file(MD5 "${page}/${name}" sum)  # so that a compiler's cache sees a change
  string(APPEND data
    "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${page}/${name}\" /* ${sum} */\n.popsection)\");\n"
    "extern \"C\" const char ${symbol}[];\n")
  string(APPEND rows "    {\"/${name}\", \"${type${extension}}\", {${symbol}, ${size}}},\n")
endforeach()

file(WRITE "${page}.cpp" "#include \"server/page.hpp\"\n${data}
std::span<const terrane::PageFile> terrane::page_files() {
  static const PageFile kFiles[]{\n${rows}  };
  return kFiles;
}\n")
