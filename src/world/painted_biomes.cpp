#include "world/painted_biomes.hpp"

#include "core/numbers.hpp"
#include "core/water_kind.hpp"
#include "terrain/brushes.hpp"

namespace terrane {
namespace {

/// The id that a stroke gives in a place, if it acts there.
std::optional<int> biome_of(const Mark& mark, std::span<const Biome> table, Place place) {
  if (mark.tool == Tool::kEraseBiome) {
    const bool acts =
        mark.place.empty() || mark.place == kPlaceNames.at(static_cast<std::size_t>(place));
    return acts ? std::optional(0) : std::nullopt;
  }
  const auto found = std::ranges::find(table, lower_case(mark.biome),
                                       [](const Biome& biome) { return lower_case(biome.name); });
  return found != table.end() && found->place == place ? std::optional(found - table.begin() + 1)
                                                       : std::nullopt;
}

/// Across the feather, and under a weak stroke, the biome breaks up into patches.
Grid cover_of(const Mark& mark, Footprint print, const Axes& axes, double pixel_m, Seed seed) {
  Grid& cover = print.distance_m;
  for_each_pixel(cover.rect(),
                 [&](int x, int y) { cover(x, y) = weight_of(mark, pixel_m, cover(x, y)); });
  if (const Range range = range_of(cover); range.least == 1 || range.most == 0)
    return std::move(cover);
  Grid patches(cover.width(), cover.height());
  const Axes part = part_of(axes, print.area);
  double wavelength_m = 2.5 * std::max(mark.feather_m, 0.05 * mark.radius_m);
  float amplitude = 0.9F;
  for (int octave = 0; wavelength_m > 2 * pixel_m; ++octave, wavelength_m /= 2, amplitude *= 0.72F)
    add_noise(patches, part, wavelength_m, amplitude, seed[octave]);
  const float sharpness = 2 + 0.4F * std::sqrt(static_cast<float>(mark.feather_m / pixel_m));
  for_each_pixel(cover.rect(), [&](int x, int y) {
    const float weight = cover(x, y);
    const float ragged = weight + 3 * weight * (1 - weight) * patches(x, y);
    cover(x, y) = saturate(0.5F + (ragged - 0.5F) * sharpness);
  });
  return std::move(cover);
}

}  // namespace

std::vector<Coat> coats_of(const Survey& survey, Place place) {
  const World& world = survey.world();
  if (world.biome_strokes().empty()) return {};
  const View& view = survey.view();
  const Axes axes = view.world_axes(survey.block());
  std::vector<Coat> coats;
  for (const Placed* stroke : world.biome_strokes()) {
    if (pixels_within(axes, stroke->bounds).empty()) continue;
    const std::optional<int> biome = biome_of(*stroke->mark, world.biomes(), place);
    if (!biome) continue;
    Footprint print =
        pressed_footprint(axes, stroke->path, stroke->mark->pressure, stroke->mark->radius_m);
    const PixelRect area = print.area;
    coats.push_back(
        {*biome, area,
         cover_of(*stroke->mark, std::move(print), axes, view.pixel_m(), survey.seed()["paint"])});
  }
  return coats;
}

void paint_over(ByteGrid& ids, const Survey& survey, const ByteGrid& water) {
  for (const Place place : {Place::kLand, Place::kSeabed, Place::kSurface}) {
    const std::vector<Coat> coats = coats_of(survey, place);
    if (coats.empty()) continue;
    const ByteGrid beneath = ids;
    for (const Coat& coat : coats) {
      for_each_pixel(coat.area, [&](int x, int y) {
        const bool is_standing = water(x, y) == kSeaWater || water(x, y) == kLakeWater;
        const bool is_hidden = beneath(x, y) != 0 &&
                               survey.world().biomes()[beneath(x, y) - 1].place == Place::kSurface;
        const bool suits = place == Place::kSeabed ? water(x, y) == kSeaWater && !is_hidden
                                                   : is_standing == (place == Place::kSurface);
        if (suits && coat.cover(x - coat.area.left, y - coat.area.top) > 0.5F)
          ids(x, y) = coat.biome == 0 ? beneath(x, y) : coat.biome;
      });
    }
  }
}

}  // namespace terrane
