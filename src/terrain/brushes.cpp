#include "terrain/brushes.hpp"

#include "core/angles.hpp"
#include "terrain/blending.hpp"

namespace terrane {
namespace {

constexpr float kLevelledCalm = 0.91F;  // the rest is its texture

bool reads_around(Tool tool) { return tool == Tool::kSmooth || tool == Tool::kErode; }

/// The widest step of the blur: its standard deviation is then a sixth to a third of the radius.
int widest_step_px(const Mark& mark, double pixel_m) {
  int step = 1;
  while (step * pixel_m * 5 < mark.radius_m) step *= 2;
  return step;
}

/// A new height, held on the old one's side of the sea.
float on_same_side(float old_m, float new_m) {
  constexpr float kLeastM = 1e-6F;  // or some dozens of strokes would round it down to 0
  return old_m > 0 ? std::max(new_m, std::max(0.05F * old_m, std::min(old_m, kLeastM)))
                   : std::min(new_m, 0.05F * old_m);
}

/// Points along a lake and round its edge. With fewer, a valley between two would drain it.
Path lake_rim(const Mark& mark) {
  constexpr int kBearings = 12;
  constexpr double kMostSteps = 4;
  const double whole_m = length_m(mark.points);
  const auto steps = static_cast<int>(std::min(kMostSteps, std::ceil(2 * whole_m / mark.radius_m)));
  Path points;
  for (int step = 0; step <= steps; ++step) {
    const WorldPoint at = point_along(mark.points, whole_m * step / std::max(1, steps));
    points.push_back(at);
    for (int bearing = 0; bearing < kBearings; ++bearing) {
      const auto [east, north] = cos_and_sin(360.0 * bearing / kBearings);
      points.push_back({at.x + mark.radius_m * east, at.y + mark.radius_m * north});
    }
  }
  return points;
}

class Painter {
 public:
  Painter(Clay& clay, const Mark& mark, Footprint print, float anchor_m)
      : clay_(clay),
        mark_(mark),
        print_(std::move(print)),
        radius_(static_cast<float>(mark.radius_m)),
        anchor_m_(anchor_m) {}

  void add() {
    const float height_m = mark_.tool == Tool::kLower ? -mark_.height() : mark_.height();
    if (mark_.tool == Tool::kRaise || mark_.tool == Tool::kLower)
      return add_weighted(clay_.ground_m, print_.area, take_weights(), height_m);
    each([&](const Spot& at) {
      const float out = at.distance_m / radius_;
      at.ground_m +=
          height_m * at.weight * (mark_.tool == Tool::kCone ? 1 - out : std::sqrt(1 - out * out));
    });
  }

  /// A ramp is a level with a slope.
  void level(std::span<const WorldPoint> path) {
    const float slope = mark_.tool == Tool::kSlopeDown ? -mark_.slope : mark_.slope;
    const float start_m =
        mark_.tool == Tool::kLevel ? mark_.height_m.value_or(anchor_m_) : anchor_m_;
    Plane level_m{Grid(print_.area.width, print_.area.height, start_m)};
    const float swell_m = std::min(2e-4F * radius_, 0.3F * std::abs(start_m));
    add_noise(level_m.grid, part_of(clay_.axes, print_.area), 0.6 * radius_, swell_m,
              clay_.seed["swells"]);
    if (slope != 0) {
      const Grid along_m = blended_along_m(part_of(clay_.axes, print_.area), path, mark_.radius_m);
      for_each_pixel(along_m.rect(), [&](int x, int y) {
        level_m.grid(x, y) += slope * std::max(0.F, along_m(x, y));
      });
    }
    blend_weighted(clay_.smoothed_m, print_.area, flatten(level_m, kLevelledCalm), {});
  }

  void smooth() {
    Plane mean_m{mean_around(clay_.ground_m, print_.area, widest_step_px(mark_, clay_.pixel_m))};
    for (int y = 0; y < print_.area.height; ++y) {
      const float* old_m = &clay_.ground_m(print_.area.left, print_.area.top + y);
      float* row = mean_m.grid.row(y);
      for (int x = 0; x < print_.area.width; ++x) row[x] = on_same_side(old_m[x], row[x]);
    }
    const Grid old_m = clay_.ground_m.window(print_.area);
    flatten(mean_m, 1);
    for (int y = 0; y < print_.area.height; ++y) {
      const float* new_m = &clay_.ground_m(print_.area.left, print_.area.top + y);
      float* taken_m = &clay_.smoothed_m(print_.area.left, print_.area.top + y);
      for (int x = 0; x < print_.area.width; ++x) taken_m[x] += old_m(x, y) - new_m[x];
    }
  }

  /// The geometric mean with the height, or with the ground where it starts.
  void round() {
    const float pivot_m = std::max(1.F, std::abs(mark_.height_m.value_or(anchor_m_)));
    each([&](const Spot& at) {
      const float root_m = std::copysign(std::sqrt(std::abs(at.ground_m) * pivot_m), at.ground_m);
      // Deepening the shallows would drown a low shore.
      if (root_m > std::min(0.F, at.ground_m)) at.ground_m = blend(at.ground_m, root_m, at.weight);
    });
  }

  /// Only limits are set, so doing it again adds nothing.
  void roughen() {
    const float slope = std::clamp(0.25F * portable_pow(radius_ / 100, -0.4F), 0.01F, 0.4F);
    each([&](const Spot& at) {
      restore(clay_, print_.area.left + at.x, print_.area.top + at.y,
              1 - std::min(mark_.strength, 30 * at.weight));
      at.rough = std::max(at.rough, slope * at.weight);
    });
  }

  void erode() {
    const Grid mean_m =
        mean_around(clay_.ground_m, print_.area, widest_step_px(mark_, clay_.pixel_m));
    each([&](const Spot& at) {
      const float dip_m = mean_m(at.x, at.y) - at.ground_m;
      const float loss_m = dip_m > 0 ? 0.6F * dip_m : -0.15F * dip_m;
      if (at.ground_m > 0)
        at.ground_m = on_same_side(at.ground_m, at.ground_m - loss_m * at.weight);
      at.calm *= 1 - at.weight;
      at.rough = std::max(at.rough, at.weight * std::min(0.6F, 8 * std::abs(dip_m) / radius_));
      if (!clay_.wear.empty()) of(clay_.wear, at) = blend(of(clay_.wear, at), 1, 0.4F * at.weight);
    });
  }

  void rain(float share) {
    if (clay_.rain_mm.empty()) return;
    each([&](const Spot& at) { of(clay_.rain_mm, at) += share * mark_.rain_mm * at.weight; });
  }

  void build_highlands() {
    const bool jagged = mark_.tool == Tool::kMountains;
    fray();
    const Grid crests =
        clay_.crests(print_.area, (jagged ? 1.5 : 1) * radius_, clay_.seed["crests"]);
    const Grid massifs = noise("massifs", 2.4, 0.5F);
    each([&](const Spot& at) {
      const float inside = inside_of(at.distance_m, 0.35F);
      const float land_m = lifted_m(at.ground_m, inside, 0.1F * mark_.height());
      const float core = jagged ? blend(0.25F, 1.25F, saturate(1 - at.distance_m / radius_)) : 1;
      const float body = weight_of(mark_, clay_.pixel_m, at.distance_m + 0.12F * radius_);
      at.ground_m = blend(at.ground_m, land_m, mark_.strength) +
                    mark_.height() * body * core * (0.2F + 0.95F * crests(at.x, at.y)) *
                        std::max(0.3F, 1 + 0.35F * massifs(at.x, at.y));
      at.calm *= 1 - at.weight;
    });
  }

  void lay_plain() {
    const float least_m = std::clamp(0.002F * radius_, 2.F, 120.F);
    const float top_m = mark_.height_m.value_or(std::max(anchor_m_, least_m));
    fray();
    const Grid swells = noise("swells", 1, 0.6F);
    each([&](const Spot& at) {
      const float plain_m = top_m + 0.5F * std::min(top_m, least_m) * swells(at.x, at.y);
      const float land_m = blend(
          at.ground_m, lifted_m(at.ground_m, inside_of(at.distance_m), plain_m), mark_.strength);
      at.ground_m = std::min(land_m, blend(land_m, plain_m, 0.93F * at.weight));
      at.calm = std::max(at.calm, 0.45F * at.weight);
    });
  }

  void dig() {
    const bool is_sea = mark_.tool == Tool::kSea;
    fray();
    each([&](const Spot& at) {
      const float level_m = is_sea ? 0 : lake_level_m(anchor_m_, at.ground_m);
      const float inside = inside_of(at.distance_m);
      const float bed_m = level_m + sunk_m(at.ground_m - level_m, inside, mark_.height());
      if (bed_m < at.ground_m) at.ground_m = blend(at.ground_m, bed_m, mark_.strength);
      if (!clay_.basin.empty() && inside > 0) of(clay_.basin, at) = is_sea ? -1 : 1;
    });
  }

  void fill_polygon(std::span<const WorldPoint> ring) {
    const Grid side = insideness(part_of(clay_.axes, print_.area), ring);
    const Grid coves = noise("coves", 2.5, 0.66F);
    const Grid bays = noise("coves", 2.5, 0.35F);
    const Grid swells = noise("swells", 2, 0.45F);
    for_each_pixel(side.rect(), [&](int x, int y) {
      const float drawn = side(x, y) * print_.distance_m(x, y) / radius_;
      if (drawn <= -1) return;
      const float inside =
          drawn + (mark_.exact
                       ? 0
                       : 0.28F * blend(bays(x, y), coves(x, y), smoothstep(-0.5F, -0.15F, drawn)) *
                             smoothstep(-1, -0.4F, drawn));
      const float top_m = mark_.height() * std::max(0.2F, 1 + 0.6F * swells(x, y));
      const Spot at = spot(x, y);
      at.ground_m = mark_.makes_sea ? sunk_m(at.ground_m, inside, top_m)
                                    : lifted_m(at.ground_m, inside, top_m);
      if (!clay_.basin.empty() && inside > 0) of(clay_.basin, at) = mark_.makes_sea ? -1 : 0;
    });
  }

 private:
  /// A pixel of the footprint.
  struct Spot {
    int x;
    int y;
    float distance_m;
    float weight;
    float& ground_m;
    float& calm;
    float& rough;
  };

  Spot spot(int x, int y) {
    const int column = print_.area.left + x;
    const int row = print_.area.top + y;
    const float distance_m = print_.distance_m(x, y);
    return {x,
            y,
            distance_m,
            weight_of(mark_, clay_.pixel_m, distance_m),
            clay_.ground_m(column, row),
            clay_.calm(column, row),
            clay_.rough(column, row)};
  }

  float& of(Grid& grid, const Spot& at) const {
    return grid(print_.area.left + at.x, print_.area.top + at.y);
  }

  template <class Visit>
  void each(const Visit& visit) {
    for_each_pixel(print_.distance_m.rect(), [&](int x, int y) {
      if (print_.distance_m(x, y) < radius_) visit(spot(x, y));
    });
  }

  Grid take_weights() { return weights_of(mark_, clay_.pixel_m, std::move(print_.distance_m)); }

  /// Returns the weights.
  Grid flatten(const Plane& target_m, float calm) {
    Grid weights = take_weights();
    blend_weighted(clay_.ground_m, print_.area, weights, target_m);
    blend_weighted(clay_.calm, print_.area, weights, {{}, calm});
    blend_weighted(clay_.rough, print_.area, weights, {});
    return weights;
  }

  /// The wavelength is in radii.
  [[nodiscard]] Grid noise(std::string_view purpose, double wavelength, float gain) const {
    return clay_.noise(print_.area, wavelength * mark_.radius_m, gain,
                       clay_.seed[purpose][mark_.variation]);
  }

  /// Gives the stroke a natural outline, within its own.
  void fray() {
    const Grid bays = noise("bays", 1.8, 0.62F);
    for_each_pixel(bays.rect(), [&](int x, int y) {
      float& distance_m = print_.distance_m(x, y);
      const float out = distance_m / radius_;
      if (out < 1)
        distance_m = radius_ * saturate(out + bays(x, y) * 0.3F * smoothstep(1, 0.65F, out) *
                                                  smoothstep(-0.3F, 0.5F, out));
    });
  }

  /// The feather is the shelf, unless a share of the radius is given.
  [[nodiscard]] float inside_of(float distance_m, float share = 0) const {
    const float shelf_m =
        share > 0 ? share * radius_
                  : std::clamp(static_cast<float>(mark_.feather_m), 0.1F * radius_, 0.7F * radius_);
    return (radius_ - distance_m) / shelf_m - 1;
  }

  Clay& clay_;
  const Mark& mark_;
  Footprint print_;
  float radius_;
  float anchor_m_;
};

}  // namespace

void restore(Clay& clay, int x, int y, float calm) {
  if (calm >= clay.calm(x, y) || clay.calm(x, y) <= 0) return;
  const float back_m = clay.smoothed_m(x, y) * (1 - calm / clay.calm(x, y));
  clay.ground_m(x, y) = on_same_side(clay.ground_m(x, y), clay.ground_m(x, y) + back_m);
  clay.smoothed_m(x, y) -= back_m;
  clay.calm(x, y) = calm;
}

int margin_px(const Mark& mark, double pixel_m) {
  return reads_around(mark.tool) ? 2 * widest_step_px(mark, pixel_m) - 1 : 0;
}

bool is_anchored(const Mark& mark) {
  const Tool tool = mark.tool;
  const bool may_be_given = tool == Tool::kLevel || tool == Tool::kRound || tool == Tool::kPlain;
  return tool == Tool::kSlopeUp || tool == Tool::kSlopeDown || tool == Tool::kLake ||
         (may_be_given && !mark.height_m);
}

Path anchor_points(const Mark& mark) {
  return mark.tool == Tool::kLake ? lake_rim(mark) : Path{mark.points[0]};
}

void paint(Clay& clay, const Mark& mark, std::span<const WorldPoint> path, float anchor_m) {
  if (mark.strength == 0) return;
  // A shower smaller than a pixel is spread over one, with the same water.
  Mark shower;
  if (mark.tool == Tool::kRain)
    (shower = mark).radius_m = std::max(mark.radius_m, 2 * clay.pixel_m);
  const Mark& drawn = mark.tool == Tool::kRain ? shower : mark;
  const double reach_m = mark.tool == Tool::kMask ? 3 * mark.radius_m : drawn.radius_m;
  Footprint print = pressed_footprint(clay.axes, path, mark.pressure, reach_m);
  if (print.area.empty()) return;
  Painter painter(clay, drawn, std::move(print), anchor_m);
  switch (mark.tool) {
    case Tool::kRaise:
    case Tool::kLower:
    case Tool::kCone:
    case Tool::kBlob:
      return painter.add();
    case Tool::kLevel:
    case Tool::kSlopeUp:
    case Tool::kSlopeDown:
      return painter.level(path);
    case Tool::kSmooth:
      return painter.smooth();
    case Tool::kRound:
      return painter.round();
    case Tool::kRoughen:
      return painter.roughen();
    case Tool::kErode:
      return painter.erode();
    case Tool::kRain: {
      const auto area = [&](double radius_m) {
        return radius_m * (1.6 * radius_m + length_m(path));
      };
      return painter.rain(static_cast<float>(area(mark.radius_m) / area(drawn.radius_m)));
    }
    case Tool::kMountains:
    case Tool::kHills:
      return painter.build_highlands();
    case Tool::kPlain:
      return painter.lay_plain();
    case Tool::kLake:
    case Tool::kSea:
      return painter.dig();
    case Tool::kMask:
      return painter.fill_polygon(path);
    default:
      return;  // the others leave the ground alone
  }
}

}  // namespace terrane
