#pragma once

#include "render/census.hpp"

namespace terrane {

struct Site {
  PixelRect place;
  double land;  ///< how much it hides, for comparing with other sites
};

/// The place along a picture's edge where a card hides the least land.
Site site_for(const PixelRect& card, const PixelRect& picture, const Census& census);

/// A legend's card, laid on a picture as its rows go by.
class Inset {
 public:
  Inset(Canvas card, const PixelRect& picture, const Census& census);

  /// `rows` are whole rows of red, green and blue, of which the first is row `top`.
  void lay_over(std::span<std::uint8_t> rows, int top) const;

 private:
  Canvas card_;
  PixelRect picture_;
  PixelRect place_;
};

}  // namespace terrane
