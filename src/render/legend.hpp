#pragma once

#include <functional>
#include <optional>
#include <string>

#include "render/scale.hpp"

namespace terrane {

struct Bar {
  std::string caption;  ///< with the unit
  Scale scale;
};

struct Swatch {
  std::string code;  ///< may be empty
  std::string name;
  Colour colour;
  std::int64_t pixels = 0;  ///< in the picture
};

struct Legend {
  std::string title;
  std::vector<Bar> bars;
  std::vector<Swatch> classes;
};

/// How much land a card of some size would hide. It decides the number of columns.
using Hidden = std::function<double(const PixelRect& card)>;

/// The legend as a card sized for a picture, or nothing if no legible one fits. Where there is no
/// room for all classes, the rarest are only counted.
std::optional<Canvas> draw_legend(Legend legend, const PixelRect& picture, const Hidden& hidden);

/// The gap between the card and the picture's edge.
int legend_margin_px(const PixelRect& picture);

}  // namespace terrane
