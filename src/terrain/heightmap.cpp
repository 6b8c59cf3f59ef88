#include "terrain/heightmap.hpp"

#include "core/parallel.hpp"

namespace terrane {

bool Heightmap::fits(double columns, double rows) {
  return columns >= 2 && rows >= 2 && columns <= kMostSide && rows <= kMostSide &&
         columns * rows <= kMostCells;
}

bool Heightmap::is_sound() const {
  if (values == nullptr || !fits(values->width(), values->height())) return false;
  const float least = in_metres ? -kMostM : 0;
  const float most = in_metres ? kMostM : kWhite;
  for (int y = 0; y < values->height(); ++y) {
    const float* row = values->row(y);
    int sound = 0;
    for (int x = 0; x < values->width(); ++x) sound += row[x] >= least && row[x] <= most ? 1 : 0;
    if (sound < values->width()) return false;
  }
  return true;
}

bool Heightmap::operator==(const Heightmap& other) const {
  if (in_metres != other.in_metres) return false;
  if (values == other.values) return true;
  if (values == nullptr || other.values == nullptr) return false;
  const Grid& a = *values;
  const Grid& b = *other.values;
  if (a.width() != b.width() || a.height() != b.height()) return false;
  for (int y = 0; y < a.height(); ++y) {
    if (!std::equal(a.row(y), a.row(y) + a.width(), b.row(y))) return false;
  }
  return true;
}

Grid heights_m(const Heightmap& heightmap, const HeightScale& scale) {
  const Grid& values = *heightmap.values;
  if (heightmap.in_metres) {
    const auto sea_level_m = static_cast<float>(scale.sea_level_m);
    return tabulate(values.width(), values.height(),
                    [&](int x, int y) { return values(x, y) - sea_level_m; });
  }
  const auto top_m = static_cast<float>(std::max(scale.black_m, scale.white_m) - scale.sea_level_m);
  return tabulate(values.width(), values.height(), [&](int x, int y) {
    const auto metres =
        static_cast<float>(scale.black_m - scale.sea_level_m +
                           (scale.white_m - scale.black_m) * values(x, y) / Heightmap::kWhite);
    if (metres <= 0 || scale.curve == 1) return metres;
    return top_m * portable_pow(metres / top_m, scale.curve);
  });
}

}  // namespace terrane
