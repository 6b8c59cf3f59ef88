// What a view of a layer holds. Colours and legend depend on it, so it is taken before drawing.
#pragma once

#include "core/progress.hpp"
#include "render/themes.hpp"

namespace terrane {

struct Census {
  static constexpr int kSide = 48;

  /// Of the values on land, and on seas and lakes, if there are any.
  std::array<std::optional<Range>, 2> ranges;
  std::array<std::int64_t, 256> class_pixels{};
  GridOf<std::int64_t> land_pixels{kSide, kSide};  ///< in each part of the picture
};

/// Classes are counted in the view itself, so that a legend misses none. Numbers are read from a
/// small copy of it.
Census census_of(const World& world, const View& view, const Theme& theme,
                 const Progress& progress);

/// A theme's legend with its bars fitted to a view, and its classes counted.
Legend fitted(Legend legend, const Census& census);

}  // namespace terrane
