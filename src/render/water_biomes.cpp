#include "render/water_biomes.hpp"

#include "render/washes.hpp"

namespace terrane {
namespace {

std::span<const Biome> usual_table() {
  static const std::vector<Biome> kTable = built_in_biomes();
  return kTable;
}

}  // namespace

bool has_own_water_biomes(std::span<const Biome> table) {
  for (std::size_t i = 0; i < table.size(); ++i) {
    if (table[i].place == Place::kLand) continue;
    if (i >= usual_table().size() || table[i] != usual_table()[i]) return true;
  }
  return false;
}

void paint_water_biomes(Canvas& canvas, std::span<const Biome> table, const Factors& factors,
                        const Waters& waters) {
  constexpr std::array kChannels{&Canvas::red, &Canvas::green, &Canvas::blue};
  Canvas usual(canvas.rect().width, canvas.rect().height);
  Canvas own = usual;
  wash(usual, usual_table(), Place::kSeabed, factors, waters.pixel_m);
  wash(own, table, Place::kSeabed, factors, waters.pixel_m);
  for (const auto channel : kChannels) {
    for_each_pixel(canvas.rect(), [&](int x, int y) {
      const float shift =
          waters.level_m(x, y) == 0 ? (own.*channel)(x, y) - (usual.*channel)(x, y) : 0;
      (own.*channel)(x, y) = (canvas.*channel)(x, y) + shift;
    });
  }
  wash(own, table, Place::kSurface, factors, waters.pixel_m);
  for (const auto channel : kChannels) {
    for_each_pixel(canvas.rect(), [&](int x, int y) {
      const float offshore = saturate(-waters.shore_px(x + 1, y + 1) / waters.shrink);
      (canvas.*channel)(x, y) = blend((canvas.*channel)(x, y), (own.*channel)(x, y), offshore);
    });
  }
}

}  // namespace terrane
