#include "terrain/random_land.hpp"

#include <queue>

#include "core/filter.hpp"
#include "terrain/coast.hpp"
#include "terrain/outlines.hpp"
#include "terrain/voronoi.hpp"

namespace terrane {
namespace {

constexpr int kSea = -1;

/// What the base's cells cover, which is a little more than the world.
WorldRect lattice_bounds(const Frame& frame) {
  const WorldPoint first = frame.to_world(0, 0);
  const WorldPoint last =
      frame.to_world(frame.columns() * frame.cell_m(), frame.rows() * frame.cell_m());
  return {first.x, last.y, last.x, first.y};
}

/// Land that spreads from cell to cell, always to the one that costs least, and leaves a sea
/// between landmasses.
class Growth {
 public:
  Growth(const Voronoi& cells, std::vector<float> toll)
      : cells_(&cells), toll_(std::move(toll)), owners_(toll_.size(), kSea) {}

  /// `gap_km` is the least sea between it and older land.
  void found(int cell, float pace, float gap_km) {
    open_.emplace(0, cell, static_cast<int>(landmasses_.size()));
    landmasses_.push_back({pace, gap_km});
  }

  /// Grows until the land covers so many of the base's cells, or can grow no further.
  void grow_to(float area) {
    while (area_ < area && !open_.empty()) {
      const auto [cost, cell, landmass] = open_.top();
      open_.pop();
      if (owners_[cell] != kSea || !has_room(cell, landmass)) continue;
      owners_[cell] = landmass;
      area_ += cells_->areas[cell];
      for (const int next : cells_->neighbours[cell]) {
        if (owners_[next] == kSea)
          open_.emplace(cost + toll_[next] / landmasses_[landmass].pace, next, landmass);
      }
    }
    open_ = {};
  }

  [[nodiscard]] float area() const { return area_; }
  [[nodiscard]] bool is_land(int cell) const { return owners_[cell] != kSea; }

 private:
  struct Landmass {
    float pace;
    float gap_km;
  };
  using Offer = std::tuple<float, int, int>;  // the cost, the cell, and the landmass

  [[nodiscard]] bool has_room(int cell, int landmass) const {
    const auto is_foreign = [&](int other) {
      return owners_[other] != kSea && owners_[other] != landmass;
    };
    if (std::ranges::any_of(cells_->neighbours[cell], is_foreign)) return false;
    const float least = square(landmasses_[landmass].gap_km);
    for (int other = 0; other < std::ssize(owners_); ++other) {
      if (is_foreign(other) && length_squared(cells_->sites[other] - cells_->sites[cell]) < least)
        return false;
    }
    return true;
  }

  const Voronoi* cells_;
  std::vector<float> toll_;
  std::vector<int> owners_;
  std::vector<Landmass> landmasses_;
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> open_;
  float area_ = 0;
};

/// What it costs land to enter each cell. Cheap veins become peninsulas, and dear patches gulfs.
std::vector<float> tolls_of(const Sheet& sheet, const Voronoi& cells) {
  const Grid patches = sheet.noise("tolls", {760, 2, 0.7F});
  std::vector<float> tolls;
  for (const Vec2 site : cells.sites) {
    const float edge_km =
        std::min(sheet.half_size.x - std::abs(site.x), sheet.half_size.y - std::abs(site.y));
    const float whim = sheet.seed["whim"][std::ssize(tolls)].between(-1, 1);
    tolls.push_back(portable_exp2(3.6F * patches.sample(sheet.in_cells(site)) + 1.2F * whim +
                                  9 * square(saturate(1 - edge_km / 330))));
  }
  return tolls;
}

/// Adds islands, singly and in short chains, until the land covers `area`.
void scatter_islands(Growth& growth, const Sheet& sheet, const Voronoi& cells, float area) {
  constexpr int kAttempts = 300;
  const float cell_area = cells.total_area() / static_cast<float>(cells.sites.size());
  for (int attempt = 0; attempt < kAttempts && growth.area() < area; ++attempt) {
    const Seed draw = sheet.seed["islands"][attempt];
    Vec2 at{(sheet.half_size.x - 200) * draw.between(-1, 1, 0),
            (sheet.half_size.y - 200) * draw.between(-1, 1, 1)};
    Vec2 heading = random_direction(draw);
    for (int link = 0; link < static_cast<int>(draw.between(1, 6, 2)); ++link) {
      if (std::abs(at.x) > sheet.half_size.x - 150 || std::abs(at.y) > sheet.half_size.y - 150)
        break;
      const float size = 0.5F + 16 * square(square(draw[link].unit()));
      growth.found(cells.nearest(at), 1, 0);
      growth.grow_to(std::min(area, growth.area() + size * cell_area));
      at = at + heading * (110 + 45 * std::sqrt(size));
      heading = direction(heading + perpendicular(heading) * draw.between(-0.4F, 0.4F, 3));
    }
  }
}

}  // namespace

Mask random_land_shape(const Frame& frame, float share, Seed seed) {
  const Sheet sheet(frame, seed);
  const Continents body = lay_out_continents(sheet, 1, share);
  const Grid gulfs = sheet.noise("gulfs", {900, 4, 0.55F});
  Grid field = sheet.map([&](int x, int y) {
    return body.inland_km(x, y) + 200 * gulfs(x, y) - 600 * body.apart(x, y);
  });
  flood(field, sheet, body, share, 0);
  std::vector<Mask> masks = trace_outlines(field, lattice_bounds(frame), 0.6F);
  Mask largest = std::ranges::max(
      masks, {}, [](const Mask& mask) { return std::abs(signed_area_m2(mask.rings[0])); });
  largest.rings.resize(1);
  return largest;
}

std::vector<Mask> random_land_map(const Frame& frame, int continents, float share, Seed seed) {
  constexpr float kSpacingKm = 72;
  constexpr float kIslandShare = 0.055F;  // of the land
  const Sheet sheet(frame, seed);
  const Voronoi cells = relaxed_voronoi(sheet, kSpacingKm);
  const float area = share * cells.total_area();

  Growth growth(cells, tolls_of(sheet, cells));
  const float room = square(saturate((1 - share) / 0.6F));  // for sea lanes and islands
  const float gap_km = 520 * room / std::sqrt(std::max(1.F, static_cast<float>(continents) / 2));
  const std::vector<Vec2> centres = continent_centres(sheet, continents);
  for (int i = 0; i < continents; ++i)
    growth.found(cells.nearest(centres[i]), seed["pace"][i].between(0.85F, 1.2F), gap_km);
  growth.grow_to((1 - kIslandShare * room) * area);
  scatter_islands(growth, sheet, cells, area);

  // Bent and rounded, the cells' straight sides no longer show.
  const Sheet bent = sheet.warped("cell warp", {260, 3, 0.55F}, 42);
  Grid field = blurred(sheet.map([&](int x, int y) {
    return growth.is_land(cells.nearest(bent.at(x, y))) ? 1 : -1;
  }),
                       5);
  fill_puddles(field);
  return trace_outlines(field, lattice_bounds(frame), 0.5F);
}

}  // namespace terrane
