#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>

#include "core/water_kind.hpp"
#include "world/survey.hpp"

namespace terrane {

Recipe recipe_of(const std::string& seed, std::initializer_list<const char*> assignments = {});

/// A square view whose pixel edges lie on multiples of the pixel size.
View view_around(const World& world, WorldPoint centre, double pixel_m, int side_px);
View whole_view(const World& world, int width_px);

WorldPoint landmark(const World& world, std::string_view name);

/// A raster layer as `export` would write it, with classes as whole numbers.
Grid layer_of(const World& world, const View& view, std::string_view name);
inline WaterKind kind_at(const Grid& water, int x, int y) {
  return static_cast<WaterKind>(water(x, y));
}
/// The atlas picture's bytes.
std::vector<std::uint8_t> picture_of(const World& world, const View& view);

/// The means of squares of `size` pixels.
Grid block_means(const Grid& grid, int size);
int count_differences(const Grid& a, const Grid& b);

template <class Value>
double mean_over(const PixelRect& area, const Value& value) {
  double sum = 0;
  for_each_pixel(area, [&](int x, int y) { sum += value(x, y); });
  return sum / area.width / area.height;
}

std::string read_file(const std::filesystem::path& path);

/// An empty folder that is removed with this object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  std::filesystem::path path_;
};

}  // namespace terrane
