#include "render/washes.hpp"

#include <optional>

#include "core/filter.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/washes.cpp"
#include <hwy/foreach_target.h>

#include "render/colours-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {
namespace {

/// A limit as a ramp: factor × gain + offset runs from 0 to 1 across the border.
struct Fade {
  Factor factor;
  float gain;
  float offset;
};

struct Wash {
  const Biome* biome;
  std::vector<Fade> fades;
};

/// How wide a border is from afar, in its factor's unit.
float width_of(const Limit& limit, const Biome& biome) {
  constexpr std::array<float, kFactorCount> kLeast{4, 2, 4, 20, 0.05F, 3, 0.01F, 1};
  const bool in_degrees = limit.factor <= kWinterC;
  float width = std::max(kLeast[limit.factor], in_degrees ? 0 : 0.5F * std::abs(limit.value));
  // A narrow band must still reach its full colour.
  for (const Limit& other : biome.limits) {
    if (other.factor == limit.factor && other.sign != limit.sign)
      width = std::min(width, 0.5F * std::abs(other.value - limit.value));
  }
  return width;
}

/// The rules that can show in a block.
std::vector<Wash> washes_for(std::span<const Biome> table, Place place, const Factors& factors,
                             float pixel_m) {
  constexpr float kAddedSoftness = 0.35F;  // whoever adds a biome wants to see where it is
  const float softness = std::clamp(portable_pow(pixel_m / 1000, 0.16F), 0.3F, 1.2F);
  std::array<std::optional<Range>, kFactorCount> ranges;
  std::vector<Wash> washes;
  for (const Biome& biome : table) {
    if (biome.place != place) continue;
    const float scale = softness * (&biome - table.data() < kBuiltInBiomes ? 1 : kAddedSoftness);
    Wash next{&biome, {}};
    bool shows = true;
    for (const Limit& limit : biome.limits) {
      const float gain = limit.sign / std::max(1e-6F, width_of(limit, biome) * scale);
      const float offset = 0.5F - limit.value * gain;
      if (!ranges[limit.factor]) ranges[limit.factor] = range_of(factors[limit.factor]);
      const auto [least, most] = *ranges[limit.factor];
      shows = shows && std::max(least * gain + offset, most * gain + offset) > 0;
      if (std::min(least * gain + offset, most * gain + offset) < 1)
        next.fades.push_back({limit.factor, gain, offset});
    }
    if (shows) washes.push_back(std::move(next));
  }
  return washes;
}

}  // namespace

Grid wash(Canvas& canvas, std::span<const Biome> table, Place place, const Factors& factors,
          float pixel_m) {
  const std::vector<Wash> washes = washes_for(table, place, factors, pixel_m);
  Grid trees = canvas.red.unset_like();
  for_each_vector(canvas.rect(), [&](int x, int y) HWY_ATTR {
    Colours colour = load(canvas, x, y);
    Floats wooded;
    for (const Wash& next : washes) {
      Floats share = next.biome->cover;
      for (const Fade& fade : next.fades) {
        share = share * saturate(load(factors[fade.factor], x, y) * fade.gain + fade.offset);
      }
      colour = blend(colour, next.biome->colour, share);
      wooded = blend(wooded, next.biome->trees, share);
    }
    store(colour, canvas, x, y);
    store(wooded, trees, x, y);
  });
  return trees;
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(wash);

void wash_painted(Canvas& canvas, const Survey& survey, Place place, Grid* trees) {
  const std::vector<Coat> coats = coats_of(survey, place);
  if (coats.empty()) return;
  const Canvas beneath = canvas;
  const Grid trees_beneath = trees != nullptr ? *trees : Grid();
  for (const Coat& coat : coats) {
    const Biome* biome = coat.biome == 0 ? nullptr : &survey.world().biomes()[coat.biome - 1];
    for_each_pixel(coat.area, [&](int x, int y) {
      const float cover = coat.cover(x - coat.area.left, y - coat.area.top);
      canvas.tint(x, y, biome != nullptr ? biome->colour : beneath.at(x, y), cover);
      if (trees != nullptr)
        (*trees)(x, y) =
            blend((*trees)(x, y), biome != nullptr ? biome->trees : trees_beneath(x, y), cover);
    });
  }
}

Grid wash(Canvas& canvas, std::span<const Biome> table, Place place, const Factors& factors,
          float pixel_m) {
  return HWY_DYNAMIC_DISPATCH(wash)(canvas, table, place, factors, pixel_m);
}

}  // namespace terrane
#endif
