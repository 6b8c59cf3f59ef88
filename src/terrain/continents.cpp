#include "terrain/continents.hpp"

#include <numbers>

namespace terrane {
namespace {

constexpr int kLimbs = 7;
constexpr float kLaneKm = 150;  // half the width of the sea between two continents
constexpr float kEdgeKm = 230;

struct Limb {
  Segment spine;
  float root_km;
  float tip_km;

  [[nodiscard]] float depth_at(Vec2 point) const {
    return blend(root_km, tip_km, share_along(point, spine)) -
           std::sqrt(distance_squared(point, spine));
  }
};

/// Lloyd's relaxation, on a coarse lattice of samples, so that each continent has room.
void relax(std::vector<Vec2>& centres, Vec2 half_size) {
  constexpr int kSamples = 32;
  std::vector<Vec2> sums(centres);
  std::vector<float> counts(centres.size(), 1);
  for_each_pixel({0, 0, kSamples, kSamples}, [&](int x, int y) {
    const Vec2 share = pixel_centre(x, y) * (2.F / kSamples) - Vec2{1, 1};
    const Vec2 point = Vec2{share.x * half_size.x, share.y * half_size.y} * 0.92F;
    const auto nearest =
        std::ranges::min_element(centres, {}, [&](Vec2 c) { return length_squared(c - point); }) -
        centres.begin();
    sums[nearest] = sums[nearest] + point;
    counts[nearest] += 1;
  });
  for (std::size_t i = 0; i < centres.size(); ++i) centres[i] = sums[i] * (1 / counts[i]);
}

std::vector<Limb> grow_limbs(Vec2 centre, float radius_km, Vec2 stretch, Seed seed) {
  const auto reach = [&](Seed draw, float km) {
    const Vec2 heading = random_direction(draw);
    return Vec2{heading.x * stretch.x, heading.y * stretch.y} * km;
  };
  const Vec2 half_trunk = reach(seed, radius_km * seed.between(0.45F, 0.85F, 2));
  std::vector<Limb> limbs{
      {{centre - half_trunk, centre + half_trunk}, 0.68F * radius_km, 0.46F * radius_km}};
  for (int i = 0; i < kLimbs; ++i) {
    const Seed draw = seed["limb"][i];
    const Limb parent = limbs[i < 4 ? 0 : i - 3];
    const float along = draw.unit(0);
    const Vec2 root = parent.spine.from + parent.spine.step() * along;
    const float root_km =
        blend(parent.root_km, parent.tip_km, along) * draw.between(0.55F, 0.85F, 1);
    const Vec2 tip = root + reach(draw, radius_km * draw.between(0.6F, 1.25F, 2));
    limbs.push_back({{root, tip}, root_km, root_km * draw.between(0.2F, 0.8F, 3)});
  }
  return limbs;
}

/// The distance from a point to the border of the Voronoi cell that holds it.
float to_neighbours(const std::vector<Vec2>& centres, Vec2 own, Vec2 point) {
  float km = 1e6F;
  for (const Vec2 other : centres) {
    if (other != own) km = std::min(km, dot((own + other) * 0.5F - point, direction(other - own)));
  }
  return km;
}

}  // namespace

std::vector<Vec2> continent_centres(const Sheet& sheet, int count) {
  std::vector<Vec2> centres = spread_points(count, sheet.half_size, 6, 2, sheet.seed["continents"]);
  relax(centres, sheet.half_size);
  return centres;
}

Continents lay_out_continents(const Sheet& sheet, int count, float land_share) {
  const Seed seed = sheet.seed["continents"];
  const Vec2 half = sheet.half_size;
  Continents continents{continent_centres(sheet, count),
                        {},
                        GridOf<int>(sheet.x.width(), sheet.x.height()),
                        sheet.x,
                        sheet.x};
  const std::vector<Vec2>& centres = continents.centres;

  const float usual_km2 = 4 * half.x * half.y * land_share / static_cast<float>(count);
  const float aspect = std::sqrt(std::max(1.F, half.x / half.y / static_cast<float>(count)));
  std::vector<std::vector<Limb>> limbs;
  for (int i = 0; i < count; ++i) {
    const float km2 = usual_km2 * continents.sizes.emplace_back(
                                      i == 0 ? 1.25F : seed["size"][i].between(0.7F, 1.1F));
    limbs.push_back(grow_limbs(centres[i], std::sqrt(km2 / std::numbers::pi_v<float>),
                               {aspect, 1 / aspect}, seed["limbs"][i]));
  }

  const float lane_km = kLaneKm * std::sqrt(continents.scale());
  const Sheet bent = sheet.warped("continent warp", {1500, 4, 0.5F}, 330);
  parallel_for_each_pixel(sheet.x.rect(), [&](int x, int y) {
    const Vec2 point = bent.at(x, y);
    const auto own =
        std::ranges::min_element(centres, {}, [&](Vec2 c) { return length_squared(c - point); });
    continents.nearest(x, y) = static_cast<int>(own - centres.begin());
    float inland = -1e6F;
    for (const Limb& limb : limbs[continents.nearest(x, y)]) {
      inland = std::max(inland, limb.depth_at(point));
    }
    const float lane = to_neighbours(centres, *own, point);
    const Vec2 flat = sheet.at(x, y);
    const float edge = std::min(half.x - std::abs(flat.x), half.y - std::abs(flat.y));
    const float bent_edge = std::min(half.x - std::abs(point.x), half.y - std::abs(point.y));
    continents.inland_km(x, y) =
        std::max(-520.F, std::min({inland, 2.5F * lane - 400, 0.6F * edge + bent_edge - 150}));
    continents.apart(x, y) =
        std::max(bump(lane / lane_km), 0.8F * square(1 - saturate(edge / kEdgeKm)));
  });
  return continents;
}

}  // namespace terrane
