#include "render/water_biomes.hpp"

#include "render/washes.hpp"

namespace terrane {
namespace {

std::span<const Biome> usual_table() {
  static const std::vector<Biome> kTable = built_in_biomes();
  return kTable;
}

}  // namespace

bool has_own_water_biomes(const Survey& survey) {
  const auto is_new = [](const Coat& coat) { return coat.biome != 0; };
  if (std::ranges::any_of(coats_of(survey, Place::kSeabed), is_new)) return true;
  const std::span<const Biome> table = survey.world().biomes();
  for (std::size_t i = 0; i < table.size(); ++i) {
    if (table[i].place == Place::kLand) continue;
    if (i >= usual_table().size() || table[i] != usual_table()[i]) return true;
  }
  return false;
}

void paint_water_biomes(Canvas& canvas, Grid& light, const Survey& survey, const Factors& factors,
                        const Waters& waters) {
  // The rest is the water's own colour, with its depth and relief.
  constexpr float kClarity = 0.75F;
  const std::span<const Biome> table = survey.world().biomes();
  Canvas usual(canvas.rect().width, canvas.rect().height);
  Canvas own = usual;
  wash(usual, usual_table(), Place::kSeabed, factors, waters.pixel_m);
  wash(own, table.first(kBuiltInBiomes), Place::kSeabed, factors, waters.pixel_m);
  for (const auto channel : {&Canvas::red, &Canvas::green, &Canvas::blue}) {
    for_each_pixel(canvas.rect(), [&](int x, int y) {
      (own.*channel)(x, y) += (canvas.*channel)(x, y) - (usual.*channel)(x, y);
    });
  }
  Canvas added = own;
  wash(added, table.subspan(kBuiltInBiomes), Place::kSeabed, factors, waters.pixel_m);
  wash_painted(added, survey, Place::kSeabed);
  for_each_pixel(canvas.rect(), [&](int x, int y) {
    const bool sea = waters.level_m(x, y) == 0;
    own.set(x, y, sea ? blend(own.at(x, y), added.at(x, y), kClarity) : canvas.at(x, y));
  });
  // What is left of a difference between two canvases tells how much shows through.
  Canvas brighter = own;
  for_each_pixel(canvas.rect(), [&](int x, int y) { brighter.red(x, y) += 100; });
  for (Canvas* beneath : {&own, &brighter}) {
    wash(*beneath, table, Place::kSurface, factors, waters.pixel_m);
    wash_painted(*beneath, survey, Place::kSurface);
  }
  for_each_pixel(canvas.rect(), [&](int x, int y) {
    const float offshore = saturate(-waters.shore_px(x + 1, y + 1) / waters.shrink);
    canvas.tint(x, y, own.at(x, y), offshore);
    light(x, y) *= blend(1, (brighter.red(x, y) - own.red(x, y)) / 100, offshore);
  });
}

}  // namespace terrane
