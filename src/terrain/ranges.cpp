#include "terrain/ranges.hpp"

#include "core/distance.hpp"
#include "core/filter.hpp"
#include "terrain/mending.hpp"
#include "terrain/plates.hpp"

namespace terrane {
namespace {

constexpr int kRoots = 260;  // about 190 km apart
constexpr float kStepKm = 55;
constexpr float kApartKm = 430;  // from a new range's root to any other range
constexpr float kWarpKm = 55;

struct Spine {
  std::vector<Vec2> points;
  float height;
  float width_km;
  float plateau;
};

/// The distance inland at points of the sheet.
class Land {
 public:
  Land(const Sheet& sheet, const Grid& shore_cells)
      : sheet_(&sheet),
        shore_cells_(&shore_cells),
        bulk_(blurred(halved(halved(halved(shore_cells))), 4)) {}

  [[nodiscard]] float inland_km(Vec2 point) const {
    return Sheet::kCellKm * shore_cells_->sample(sheet_->in_cells(point));
  }

  /// Points inland, heeding only the land's bulk. 1 long behind a straight coast, and 0 midway
  /// between two.
  [[nodiscard]] Vec2 inward(Vec2 point) const {
    const Vec2 at = sheet_->in_cells(point) * 0.125F;
    const auto rise = [&](Vec2 step) { return bulk_.sample(at + step) - bulk_.sample(at - step); };
    return Vec2{rise({1, 0}), rise({0, -1})} * (1.F / 16);
  }

  /// Walks away from the coast, and stops midway between two or after some 200 km.
  [[nodiscard]] Vec2 back_near(Vec2 point) const {
    constexpr float kStrideKm = 12;
    for (int stride = 0; stride < 16; ++stride) {
      const auto rise = [&](Vec2 step) {
        return inland_km(point + step) - inland_km(point - step);
      };
      point = point + Vec2{rise({kStrideKm, 0}), rise({0, kStrideKm})} * 0.5F;
    }
    return point;
  }

 private:
  const Sheet* sheet_;
  const Grid* shore_cells_;
  Grid bulk_;
};

float gap_km(const std::vector<Spine>& spines, Vec2 point) {
  float squared = 1e12F;
  for (const Spine& spine : spines) {
    for (const Vec2 other : spine.points)
      squared = std::min(squared, length_squared(other - point));
  }
  return std::sqrt(squared);
}

/// Runs on, turning slowly to keep its distance from the coast, until it is at sea or has joined
/// another range.
void extend(std::vector<Vec2>& points, Vec2 heading, const Land& land,
            const std::vector<Spine>& others, float length_km, float curl) {
  for (int step = 0; static_cast<float>(step) * kStepKm < length_km; ++step) {
    const Vec2 at = points.back() + heading * kStepKm;
    points.push_back(at);
    if (land.inland_km(at) < -kStepKm || gap_km(others, at) < 1.5F * kStepKm) return;
    const Vec2 inward = land.inward(at);
    const float shyness = smoothstep(150, 0, land.inland_km(at));
    heading = direction(heading + inward * (0.1F * shyness - 0.3F * dot(heading, inward)) +
                        perpendicular(heading) * curl);
  }
}

/// `might` runs from 0 for a line of hills to 1 for a continent's backbone.
Spine grow_spine(Vec2 root, float might, const Land& land, const std::vector<Spine>& others,
                 Seed seed) {
  const float room = smoothstep(-150, 260, land.inland_km(root));
  Spine spine{.points = {root},
              .height = blend(0.34F, 1.15F, might) * blend(0.6F, 1, room),
              .width_km = blend(115, 205, might * room),
              .plateau = might * seed.unit(1)};
  const Vec2 heading = direction(perpendicular(land.inward(root)) + random_direction(seed) * 0.3F);
  const float half_km = blend(330, 850, might) * seed.between(0.8F, 1.2F, 2);
  const float curl = seed.between(-0.05F, 0.05F, 3);
  extend(spine.points, heading, land, others, half_km, curl);
  std::ranges::reverse(spine.points);
  extend(spine.points, heading * -1, land, others, half_km, -curl);
  return spine;
}

std::vector<Spine> lay_spines(const Sheet& sheet, const Grid& shore_cells) {
  const Land land(sheet, shore_cells);
  const Regions lands = positive_regions(shore_cells);
  std::vector<int> counts(lands.count);
  std::vector<Spine> spines;
  const Seed seed = sheet.seed["ranges"];
  const std::vector<Vec2> roots = spread_points(kRoots, sheet.half_size, 4, 0, seed);
  // Each landmass has one great range. Later ones are mostly lesser, and leave room for plains.
  for (int i = 0; i < kRoots; ++i) {
    const Vec2 cell = sheet.in_cells(roots[i]);
    const int landmass = lands.index.clamped(floor_to_int(cell.x), floor_to_int(cell.y));
    if (landmass < 0 || land.inland_km(roots[i]) < 90) continue;
    const bool is_first = counts[landmass] == 0;
    if (gap_km(spines, roots[i]) < (is_first ? 0.5F : 1) * kApartKm) continue;
    const Seed draw = seed["spine"][i];
    const float might =
        counts[landmass]++ % 4 == 0 ? draw.between(0.8F, 1) : 0.7F * square(draw.unit());
    spines.push_back(grow_spine(roots[i], might, land, spines, draw));
  }
  // Peninsulas and large islands have hills along their backs.
  for (int i = 0; i < kRoots; ++i) {
    const Vec2 root = land.back_near(roots[i]);
    const float inland_km = land.inland_km(root);
    if (inland_km < 25 || inland_km > 110 || gap_km(spines, root) < 0.6F * kApartKm) continue;
    const Seed draw = seed["back"][i];
    spines.push_back(grow_spine(root, 0.4F * draw.unit(), land, spines, draw));
  }
  return spines;
}

/// Each cell's nearest point on a spine.
struct Place {
  float gap_squared = 1e12F;
  float side = 1;
  float steps = 0;
};

void raise(Belts& belts, const Spine& spine, const Sheet& sheet, const Sheet& bent,
           const Grid& girth) {
  const int steps = static_cast<int>(spine.points.size()) - 1;
  const float reach_km = (spine.plateau > 0 ? 2 : 1) * 1.3F * spine.width_km + 1.5F * kWarpKm;
  GridOf<Place> places(girth.width(), girth.height());
  for (int i = 0; i < steps; ++i) {
    const Segment piece{spine.points[i], spine.points[i + 1]};
    const PixelRect near = Segment{sheet.in_cells(piece.from), sheet.in_cells(piece.to)}.bounds(
        reach_km / Sheet::kCellKm);
    for_each_pixel(near.clipped(girth.rect()), [&](int x, int y) {
      const Vec2 point = bent.at(x, y);
      const float squared = distance_squared(point, piece);
      if (squared >= places(x, y).gap_squared) return;
      places(x, y) = {squared, cross(piece.step(), point - piece.from) < 0 ? -1.F : 1.F,
                      static_cast<float>(i) + share_along(point, piece)};
    });
  }
  parallel_for_each_pixel(girth.rect(), [&](int x, int y) {
    const Place& place = places(x, y);
    if (place.gap_squared > square(reach_km)) return;
    const float from_end = std::min(place.steps, static_cast<float>(steps) - place.steps);
    const float taper = smoothstep(-2, 5, from_end);
    const float across = place.side * std::sqrt(place.gap_squared);
    const float width_km = spine.width_km * blend(0.6F, 1, taper) * (1 + 0.3F * girth(x, y));
    const float height =
        spine.height * taper *
        range_profile(across, width_km, spine.plateau * smoothstep(0, 5, from_end));
    if (height <= belts.height(x, y)) return;
    belts.height(x, y) = height;
    belts.across_km(x, y) = across;
    belts.along_km(x, y) = place.steps * kStepKm + spine.points[0].x;
  });
}

}  // namespace

Belts ranges_within(const Sheet& sheet, const Grid& shore_cells) {
  const Sheet bent = sheet.warped("range warp", {430, 4, 0.52F}, kWarpKm);
  const Grid girth = sheet.noise("range width", {600, 1});
  Belts belts{Grid(girth.width(), girth.height()), bent.x, bent.y};
  for (const Spine& spine : lay_spines(sheet, shore_cells)) raise(belts, spine, sheet, bent, girth);
  return belts;
}

}  // namespace terrane
