#include "people/countryside.hpp"

#include "people/country.hpp"

namespace terrane {

// By the climate that shaped the land, so that a range raised far upwind moves no village.
std::optional<Town> village_of(const World& world, int column, int row) {
  const Base& base = world.base();
  const Seed seed = base.seed["villages"].at(column, row);
  const WorldPoint middle{(column + 0.5) * kParishM, (row + 0.5) * kParishM};
  const auto [x, y] = base.frame.cell_at(middle);
  const auto thickness = static_cast<float>(world.recipe().settings["people.villages"]);
  const auto fertility_at = [&, cell_x = x, cell_y = y](float height_m) {
    const float warmth_c =
        base.climate.sea_level_temperature_c.clamped(cell_x, cell_y) - kLapseCPerM * height_m;
    return fertility_of(warmth_c, base.shaping_rain_mm.clamped(cell_x, cell_y) /
                                      std::max(kLeastThirstMm, kThirstMmPerC * warmth_c));
  };
  if (!base.frame.bounds().holds(middle) || seed.unit(0) >= thickness * 0.75F) return std::nullopt;
  const Locality ground(world, level_with(base.frame, 160), square_about(middle, 0.38 * kParishM));
  const Grid rivers = ground.river_distance(0.05F, 5);
  const Vec2 whim = ground.to_pixels({middle.x + 0.3 * kParishM * seed.between(-1, 1, 1),
                                      middle.y + 0.3 * kParishM * seed.between(-1, 1, 2)});
  const auto per_km = static_cast<float>(ground.pixel_m / 1000);
  const std::optional<WorldPoint> at = ground.cheapest(ground.rect(), [&](int px, int py) {
    const float water = std::min(rivers(px, py), ground.shore_px(px, py) - 0.7F);
    if (water < 0.9F || ground.slope(px, py) > 0.16F) return kImpassable;
    return 0.35F * water + 9 * ground.slope(px, py) + per_km * length(pixel_centre(px, py) - whim);
  });
  if (!at) return std::nullopt;
  const float fertility = fertility_at(ground.ground_m.sample(ground.to_pixels(*at)));
  if (seed.unit(0) >= thickness * 0.75F * (0.02F + fertility)) return std::nullopt;
  return Town{"village", *at, 10 * static_cast<int>(6 + 50 * fertility * square(seed.unit(3))),
              seed[0]};
}

bool is_overland(const World& world, WorldPoint from, WorldPoint to) {
  const Locality ground(world, level_with(world.frame(), 160), bounds_of(std::array{from, to}, 0));
  constexpr int kSteps = 40;
  for (int i = 0; i <= kSteps; ++i) {
    if (ground.shore_px.sample(ground.to_pixels(partway(from, to, 1.0 * i / kSteps))) < -0.5F)
      return false;
  }
  return true;
}

double fields_reach_m(const Town& town) {
  return town.radius_m() + std::min(2200.0, 330 + 26 * std::sqrt(town.population));
}

Fields fields_of(const World& world, const Town& town, std::span<const WorldPoint> neighbours) {
  constexpr double kFurlongM = 200;
  const double reach_m = fields_reach_m(town);
  const Locality ground(world, level_with(world.frame(), 40), square_about(town.at, reach_m));
  Fields fields{.furrow_degrees = town.seed["fields"].between(0, 180)};
  const Point along = heading(-fields.furrow_degrees);
  const auto corner = [&](int x, int y) {
    const Seed draw = town.seed["furlongs"].at(x, y);
    return (along * (x + draw.between(-0.24F, 0.24F, 0)) +
            downwards(along) * (y + draw.between(-0.24F, 0.24F, 1))) *
           kFurlongM;
  };
  const auto in_world = [&](Point at) { return WorldPoint{town.at.x + at.x, town.at.y + at.y}; };
  for_each_pixel(PixelRect{}.grown(static_cast<int>(reach_m / kFurlongM) + 1), [&](int x, int y) {
    const Seed draw = town.seed["fields"].at(x, y);
    const Point middle = between(corner(x, y), corner(x + 1, y + 1), 0.5);
    const WorldPoint place = in_world(middle);
    const Vec2 px = ground.to_pixels(place);
    const auto is_nearer = [&](WorldPoint other) {
      return other != town.at && gap_m(other, place) < length(middle) + kFurlongM;
    };
    if (length(middle) + kFurlongM > reach_m * draw.between(0.75F, 1.05F, 0) ||
        length(middle) < 0.7 * town.radius_m() - kFurlongM ||
        ground.slope(floor_to_int(px.x), floor_to_int(px.y)) > 0.2F ||
        ground.shore_px.sample(px) < 0 || std::ranges::any_of(neighbours, is_nearer))
      return;
    const int strips = 1 + static_cast<int>(3.5F * draw.unit(1));
    for (int i = 0; i < strips; ++i) {
      const auto at = [&](int end, int strip) {
        return in_world(between(corner(x + end, y), corner(x + end, y + 1), 1.0 * strip / strips));
      };
      const float use = draw[i].unit() + 0.25F * static_cast<float>(length(middle) / reach_m);
      fields.by_use.at(use < 0.55F   ? 0
                       : use < 0.82F ? 1
                                     : 2)
          .push_back({at(0, i), at(1, i), at(1, i + 1), at(0, i + 1)});
    }
  });
  return fields;
}

}  // namespace terrane
