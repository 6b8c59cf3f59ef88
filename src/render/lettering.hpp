#pragma once

#include <memory>
#include <string_view>

#include "render/canvas.hpp"

namespace terrane {

/// Sets lines of plain UTF-8 text, never markup, in the built-in font. The system's fonts are read
/// only for letters that it lacks. An object belongs to one thread.
class Lettering {
 public:
  /// The first loads Pango. Throws SystemError if that is not installed.
  Lettering();
  Lettering(const Lettering&) = delete;
  Lettering& operator=(const Lettering&) = delete;
  ~Lettering();

  /// As a multiple of the size.
  float width_of(std::string_view text);
  /// `at` is the left end of the baseline.
  void draw(Canvas& canvas, std::string_view text, Vec2 at, float size_px, Colour ink);

 private:
  class Fonts;
  Fonts& fonts_with(std::string_view text, float size_px);

  std::unique_ptr<Fonts> own_;
  std::unique_ptr<Fonts> all_;
};

}  // namespace terrane
