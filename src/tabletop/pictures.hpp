// A board as files of pixels.
#pragma once

#include "exchange/bundle.hpp"
#include "exchange/encoder.hpp"
#include "tabletop/board.hpp"

namespace terrane {

/// By its extension, with the dot. Throws InputError if it is larger than a tabletop could show.
void write_picture(const ExportJob& job, const Board& board, std::string_view extension,
                   OutputFile& file);

struct SheetFile {
  std::string name;  ///< in the bundle
  PixelRect area;
};

struct Sheets {
  std::vector<SheetFile> base;     ///< the players' map
  std::vector<SheetFile> secrets;  ///< clear, but for where the game master's map differs
  std::string thumbnail;
};

/// A board in pieces of at most `most_px` a side, with names that begin with `stem`.
Sheets write_sheets(const ExportJob& job, const Board& board, const Bundle& bundle,
                    const std::string& stem, std::string_view extension, int most_px,
                    const Progress& progress);

}  // namespace terrane
