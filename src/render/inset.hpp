#pragma once

#include "render/census.hpp"

namespace terrane {

/// A legend's card, laid on a picture as its rows go by.
class Inset {
 public:
  /// Takes the place along the picture's edge where it hides the least land.
  Inset(Canvas card, const PixelRect& picture, const Census& census);

  /// `rows` are whole rows of red, green and blue, of which the first is row `top`.
  void lay_over(std::span<std::uint8_t> rows, int top) const;

 private:
  Canvas card_;
  PixelRect picture_;
  PixelRect place_;
};

}  // namespace terrane
