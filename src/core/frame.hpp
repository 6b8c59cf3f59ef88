#pragma once

#include <cmath>
#include <utility>

#include "core/geometry.hpp"

namespace terrane {

/// Pixels between drainage nodes, at every level. A square of so many pixels is a cell.
constexpr int kCellPixels = 4;

/// The closest zoom.
constexpr double kFinestPixelM = 0.25;

/// Where the world lies, and the lattice on which all its levels are laid. The lattice starts a
/// little outside the north-west corner, so that rivers can leave by the edge.
class Frame {
 public:
  Frame(double width_m, double height_m, double latitude_north, double latitude_south, int cells)
      : bounds_{-width_m / 2, -height_m / 2, width_m / 2, height_m / 2},
        latitude_north_(latitude_north),
        latitude_south_(latitude_south),
        cell_m_(std::sqrt(width_m * height_m / cells)) {}

  [[nodiscard]] const WorldRect& bounds() const { return bounds_; }

  /// The base's cells.
  [[nodiscard]] double cell_m() const { return cell_m_; }
  [[nodiscard]] int columns() const { return cells_over(bounds_.width()); }
  [[nodiscard]] int rows() const { return cells_over(bounds_.height()); }

  /// Level 0 is the base, and each level halves the pixel.
  [[nodiscard]] double pixel_m(int level) const {
    return std::ldexp(cell_m_ / kCellPixels, -level);
  }

  /// Metres east and south of the lattice's origin, and back.
  [[nodiscard]] double lattice_x(double world_x) const { return world_x - origin().x; }
  [[nodiscard]] double lattice_y(double world_y) const { return origin().y - world_y; }
  [[nodiscard]] WorldPoint to_world(double lattice_x, double lattice_y) const {
    return {origin().x + lattice_x, origin().y - lattice_y};
  }
  [[nodiscard]] WorldPoint cell_centre(int column, int row) const {
    return to_world((column + 0.5) * cell_m_, (row + 0.5) * cell_m_);
  }

  [[nodiscard]] std::pair<int, int> cell_at(WorldPoint point) const {
    return {floor_to_int(lattice_x(point.x) / cell_m_), floor_to_int(lattice_y(point.y) / cell_m_)};
  }

  /// Degrees are equirectangular: latitude runs evenly from edge to edge, and a degree of
  /// longitude, counted from the centre, is as long as one of latitude, or longer where the world
  /// would otherwise span over 360°.
  [[nodiscard]] double latitude(double world_y) const {
    return latitude_south_ + (world_y - bounds_.south) * degrees_per_m();
  }
  [[nodiscard]] double longitude(double world_x) const {
    return world_x * std::min(degrees_per_m(), 360 / bounds_.width());
  }

 private:
  static constexpr int kBorderCells = 2;

  [[nodiscard]] int cells_over(double metres) const {
    return static_cast<int>(std::ceil(metres / cell_m_)) + 2 * kBorderCells;
  }
  [[nodiscard]] WorldPoint origin() const {
    return {bounds_.west - kBorderCells * cell_m_, bounds_.north + kBorderCells * cell_m_};
  }
  [[nodiscard]] double degrees_per_m() const {
    return (latitude_north_ - latitude_south_) / bounds_.height();
  }

  WorldRect bounds_;
  double latitude_north_;
  double latitude_south_;
  double cell_m_;
};

}  // namespace terrane
