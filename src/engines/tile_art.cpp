#include "engines/tile_art.hpp"

namespace terrane::engines {
namespace {

constexpr Ink ink_of(const Colour& colour, float opacity = 1) {
  return {colour.red, colour.green, colour.blue, opacity};
}

constexpr Ink kOutline = ink_of(rgb(0x33302a));

Style style_for(Ink foliage) {
  return {.paper = ink_of(rgb(0xf2ecd8)),
          .ice = kWhiteInk,
          .symbol = kOutline,
          .shade = ink_of(rgb(0x1e2a30), 0.3F),
          .foliage = foliage};
}

/// Buildings, each standing on the middle of its foot.
struct Builder {
  static constexpr Ink kWall = ink_of(rgb(0xf3ead6));
  static constexpr Ink kRoof = ink_of(rgb(0xb5482f));
  static constexpr Ink kStone = ink_of(rgb(0xc5c1b8));

  Drawing drawing;

  Builder& shape(Point foot, const Line& ring, Ink fill) {
    drawing.add(Paint{Trace::of_ring(scaled(ring, 1, foot)), fill, kOutline, 1.1});
    return *this;
  }
  Builder& door(Point foot) {
    return shape(foot, {{-1, 0}, {-1, -3.5}, {1, -3.5}, {1, 0}}, kOutline);
  }
  Builder& house(Point foot) {
    return shape(foot, {{-6, 0}, {-6, -8}, {6, -8}, {6, 0}}, kWall)
        .shape(foot, {{-8, -7}, {-4, -14}, {4, -14}, {8, -7}}, kRoof)
        .door(foot);
  }
  Builder& spire(Point foot) {
    return shape(foot, {{-4, 0}, {-4, -18}, {4, -18}, {4, 0}}, kWall)
        .shape(foot, {{-5.5, -18}, {0, -29}, {5.5, -18}}, kRoof)
        .door(foot - Point{0, 11});
  }
  Builder& wall(Point foot, int merlons, double height) {
    const double half = (2 * merlons - 1) * 1.5;
    Line ring{{half, 0}, {-half, 0}};
    for (int i = 0; i < 2 * merlons - 1; ++i) {
      const double top = i % 2 == 0 ? -height : 3 - height;
      ring.insert(ring.end(), {{3 * i - half, top}, {3 * i + 3 - half, top}});
    }
    return shape(foot, ring, kStone).door(foot);
  }
  Builder& flag(Point foot) {
    return shape(foot, {{0, 0}, {0, -11}, {9, -8}, {0, -5}}, ink_of(rgb(0xe8b830)));
  }
};

}  // namespace

Line scaled(Line line, double scale, Point shift) {
  for (Point& point : line) point = point * scale + shift;
  return line;
}

// Flecks and wavelets keep clear of the edge, so that any two tiles fit.
Drawing ground_of(const Biome& biome, const Line& outline, Seed seed) {
  Drawing drawing;
  const Ink base = ink_of(biome.colour);
  // Larger than the cell, or the soft edges of two hexes would let the background through.
  drawing.add(filled(Trace::of_ring(scaled(outline, 1.04)), base));
  const bool is_land = biome.place == Place::kLand;
  for (int i = 0; i < (is_land ? 26 : 3); ++i) {
    const Seed draw = seed[i];
    if (is_land) {
      const Point at =
          between(outline[i % outline.size()], outline[(i + 1) % outline.size()], draw.unit(0)) *
          (0.9 * std::sqrt(draw.unit(1)));
      const Point half{draw.between(0.5F, 2, 2), 0};
      drawing.add(stroked(Trace::of_line(Line{at - half, at + half}),
                          base.under((i % 3 == 0 ? kWhiteInk : kOutline).faded(0.1F)), 1.4));
    } else if (draw.unit(3) < 0.7F) {
      const Point at{draw.between(-15, 15, 0), 15 * (i - 1) + draw.between(-4, 4, 1)};
      Line wave;
      for (int step = -6; step <= 6; ++step)
        wave.push_back(at + Point{1.1 * step, 1.8 * std::abs(heading(30.0 * step).y)});
      drawing.add(stroked(Trace::of_line(wave), base.under(kWhiteInk.faded(0.2F)), 1.1));
    }
  }
  return drawing;
}

// Judged by a biome's rule, so that a user's own gets fitting plants too.
std::optional<Growth> growth_of(const Biome& biome) {
  using enum Species;
  const auto asks = [&](Factor factor, float sign, float least, float most) {
    return std::ranges::any_of(biome.limits, [&](const Limit& limit) {
      return limit.factor == factor && limit.sign == sign && limit.value >= least &&
             limit.value <= most;
    });
  };
  const bool is_hot = asks(kTemperatureC, 1, 18, 99);
  const bool is_cold = asks(kTemperatureC, -1, -99, 6) || asks(kHeightM, 1, 1000, 9999);
  if (biome.place != Place::kLand || asks(kSummerC, -1, -99, 5)) return std::nullopt;
  if (asks(kRuggedness, -1, 0, 0.05F)) return Growth{kReeds, 4, 17};
  if (biome.trees >= 0.15F) {
    const int count = static_cast<int>(std::lround(1 + 8 * biome.trees));
    if (is_cold) return Growth{kConifer, count, 12.5};
    return Growth{is_hot && biome.trees > 0.8F ? kPalm : kBroadleaf, count, 15};
  }
  if (is_hot && biome.trees > 0) return Growth{kAcacia, 2, 15};
  if (biome.trees > 0 || asks(kSummerC, -1, 5, 99)) return Growth{kGrass, 3, 9};
  if (asks(kRuggedness, 1, 0, 9) || is_cold) return Growth{kStone, 3, 11};
  return Growth{kDune, 2, 26};
}

Drawing plants_of(const Biome& biome, const Growth& growth, bool is_hex, Seed seed) {
  constexpr int kTries = 12;
  const Style style = style_for(ink_of(biome.colour).under(ink_of(rgb(0x3d8438), 0.6F)));
  Nursery nursery(style);
  // Each goes to the roomiest of a few places, which spreads them without lining them up.
  Line roots;
  for (int i = 0; i < growth.count; ++i) {
    std::pair<double, Point> best{-1, {}};
    for (int attempt = 0; attempt < (growth.count > 4 ? kTries : 3); ++attempt) {
      const Seed draw = seed[i][attempt];
      const Point at = is_hex ? heading(draw.between(0, 360, 0)) * (std::sqrt(draw.unit(1)) * 18)
                              : Point{draw.between(-23, 23, 0), draw.between(-21, 21, 1)};
      const Point inward{at.x * std::min(1.0, 17 / growth.size), at.y};
      double room = HUGE_VAL;
      for (const Point other : roots) room = std::min(room, length(inward - other));
      best = std::max(best, {room, inward});
    }
    roots.push_back(best.second);
  }
  std::ranges::sort(roots, {}, &Point::y);
  Drawing drawing;
  const double drop = growth.species < Species::kReeds ? 9 : 2;  // trees rise from their roots
  for (int i = 0; i < growth.count; ++i)
    drawing.add(Stamp{nursery.symbol(growth.species, growth.size, seed["kind"][i]),
                      roots[i] + Point{0, drop}});
  return drawing;
}

Drawing relief_of(Rise rise, Seed seed) {
  const bool is_hill = rise == Rise::kHills;
  const double side = seed.unit(0) < 0.5F ? -1 : 1;
  const std::vector<std::pair<Point, Point>> feet_and_sizes =
      is_hill ? std::vector<std::pair<Point, Point>>{{{7 * side, -4}, {32, 12}},
                                                     {{-7 * side, 14}, {36, 14}}}
              : std::vector<std::pair<Point, Point>>{{{10 * side, 2}, {36, 25}},
                                                     {{-3 * side, 20}, {52, 40}}};
  Drawing drawing;
  for (const auto& [foot, size] : feet_and_sizes) {
    seed = seed[1];
    const Summit summit{foot,
                        size.x,
                        size.y * seed.between(0.9F, 1.05F, 0),
                        is_hill,
                        seed.between(-1, 1, 1),
                        seed.between(-1, 1, 2),
                        rise == Rise::kSnowyMountains,
                        seed};
    const Ink body = is_hill ? ink_of(rgb(0xe4d9a8), 0.45F) : ink_of(rgb(0xa8997f));
    for (const Paint& paint : draw_summit(summit, style_for({}), body)) drawing.add(paint);
  }
  return drawing;
}

// Bands around the land next door: shallows, foam, a dark line and a beach.
Drawing shore_of(unsigned land, const Line& outline, const Line& neighbours) {
  constexpr auto kBands = std::to_array<std::pair<double, Ink>>({{21, ink_of(rgb(0xb5e3e0), 0.22F)},
                                                                 {15, ink_of(rgb(0xb5e3e0), 0.4F)},
                                                                 {9, ink_of(rgb(0xf2fbfa), 0.75F)},
                                                                 {6.6, ink_of(rgb(0x4a6a78))},
                                                                 {5.4, ink_of(rgb(0xe9dcb0))}});
  Trace coast;
  for (unsigned i = 0; i < neighbours.size(); ++i) {
    if ((land >> i & 1U) != 0) coast.add_ring(scaled(outline, 1, neighbours[i]));
  }
  Drawing drawing;
  for (const auto& [reach, ink] : kBands)
    drawing.add(Paint{.trace = coast,
                      .stroke = ink,
                      .width = 2 * reach,
                      .clip = Trace::of_ring(scaled(outline, ink.opacity == 1 ? 1.03 : 1))});
  return drawing;
}

std::vector<std::pair<std::string, Drawing>> place_drawings() {
  const Line broken{{-9, 0}, {-9, -17}, {-5, -19}, {-3, -11}, {1, -13}, {3, -6}, {9, -8}, {9, 0}};
  const Line marker{{0, 0}, {-6, -11}, {-6.5, -15}, {-4, -20}, {4, -20}, {6.5, -15}, {6, -11}};
  const Line hull{{-9, -4}, {9, -4}, {6, 0}, {-6, 0}};
  const Line sail{{-1, -5}, {-1, -21}, {8, -5}};
  const Line heap{{-12, 0}, {-7, -10}, {0, -14}, {7, -10}, {12, 0}};
  const Line adit{{-3.5, 0}, {-3.5, -7}, {3.5, -7}, {3.5, 0}};
  const Line span{{-12, 0}, {-12, -7}, {0, -10}, {12, -7}, {12, 0},
                  {6, 0},   {4, -4},   {0, -5},  {-4, -4}, {-6, 0}};
  return {
      {"pin", Builder().shape({}, marker, Builder::kRoof).drawing},
      {"village", Builder().house({0, 6}).drawing},
      {"town", Builder().house({7, 4}).house({-7, 7}).house({3, 13}).drawing},
      {"city", Builder().spire({0, 5}).house({-11, 7}).house({11, 7}).wall({0, 15}, 7, 10).drawing},
      {"capital", Builder()
                      .flag({0, -15})
                      .wall({0, 8}, 3, 25)
                      .spire({-16, 13})
                      .spire({16, 13})
                      .wall({0, 15}, 5, 13)
                      .drawing},
      {"port", Builder()
                   .house({-7, 7})
                   .shape({9, 12}, sail, kWhiteInk)
                   .shape({9, 12}, hull, ink_of(rgb(0x8a5a34)))
                   .drawing},
      {"fort", Builder().flag({0, -9}).wall({0, 10}, 3, 21).drawing},
      {"ruin", Builder().shape({0, 9}, broken, Builder::kStone).drawing},
      {"mine",
       Builder().shape({0, 7}, heap, Builder::kStone).shape({0, 7}, adit, kOutline).drawing},
      {"bridge", Builder().shape({0, 4}, span, Builder::kStone).drawing}};
}

}  // namespace terrane::engines
