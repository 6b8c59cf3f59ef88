#include "render/layer_map.hpp"

#include "render/atlas.hpp"
#include "render/inset.hpp"
#include "render/light.hpp"
#include "render/pack.hpp"
#include "render/waters.hpp"

namespace terrane {
namespace {

constexpr Colour kShoreInk = rgb(0x2f4558);
constexpr Colour kVeil = rgb(0xe8f0f4);
constexpr Colour kRiverInk = rgb(0x3c6a96);
constexpr Colour kRiver = rgb(0xb4d8e8);

/// Level ground keeps its colour exactly, so that it can be found in the legend.
Colour lit(const Colour& colour, float light) {
  if (light > 0) return blend(colour, rgb(0xfffdf4), 0.45F * light);
  return {colour.red * (1 + 0.5F * light), colour.green * (1 + 0.47F * light),
          colour.blue * (1 + 0.38F * light)};
}

/// In the view's pixels, positive on land. `field` has one more pixel on each side.
float shore_distance(const Grid& field, int x, int y) {
  const Vec2 rise{field(x + 2, y + 1) - field(x, y + 1), field(x + 1, y + 2) - field(x + 1, y)};
  return 2 * field(x + 1, y + 1) / std::sqrt(dot(rise, rise) + 0.02F);
}

void paint_layer(const Theme& theme, const Legend& legend, const Survey& survey,
                 const PixelTarget& target) {
  const std::array<Grid, 2> values = theme.read(survey);
  const Relief relief = relief_of(survey);
  const Grid shore_px = survey.surroundings(kShorePx, 1);
  // Fewer rivers than the atlas has, as they are only there to find one's way by.
  const float least_m3s = 2 * survey.view().least_discharge_m3s();
  const Grid river_px = river_distance(survey, survey.rivers(least_m3s), least_m3s);
  Canvas canvas(survey.block().width, survey.block().height);
  for_each_pixel(canvas.rect(), [&](int x, int y) {
    const float light = std::clamp(relief.light(x, y) - 0.2F * relief.hollow(x, y), -1.2F, 1.F);
    const auto colour_of = [&](bool wet) {
      const float value = values[wet && !values[1].empty() ? 1 : 0](x, y);
      const Colour plain =
          legend.bars.empty() ? legend.classes[static_cast<std::size_t>(value)].colour
                              : colour_at((wet ? legend.bars.back() : legend.bars[0]).scale, value);
      if (!wet) return lit(plain, light * theme.land_relief);
      return lit(blend(plain, kVeil, theme.water_veil), light * theme.seabed_relief);
    };
    const float shore = shore_distance(shore_px, x, y);
    Colour colour = colour_of(shore <= 0);
    if (shore > 0 && river_px(x, y) < 0.6F) {
      const float wide = smoothstep(-0.6F, -1.6F, river_px(x, y));
      colour = blend(colour, blend(kRiverInk, kRiver, wide),
                     blend(0.7F, 0.9F, wide) * saturate(0.55F - river_px(x, y)));
    }
    canvas.set(x, y, blend(colour, kShoreInk, 0.85F * saturate(1.1F - std::abs(shore))));
  });
  pack(canvas, target);
}

/// Without the bars and classes that the picture does not use.
Legend shown(Legend legend, const Census& census) {
  std::erase_if(legend.classes,
                [](const Swatch& swatch) { return swatch.pixels == 0 || swatch.name.empty(); });
  if (legend.bars.size() == 2 && !census.ranges[1]) {
    legend.bars.pop_back();
  } else if (legend.bars.size() == 2 && !census.ranges[0]) {
    legend.bars.erase(legend.bars.begin());
  }
  return legend;
}

}  // namespace

bool stream_layer_map(const World& world, const View& view, const Theme& theme, bool with_legend,
                      const RowSink& sink, const Progress& progress) {
  const bool classed = theme.legend.bars.empty();
  const double census_share = !classed ? 0.05 : (with_legend ? 0.4 : 0);
  const Census census =
      census_share == 0
          ? Census()
          : census_of(world, view, theme, [&](double done) { progress(census_share * done); });
  const Legend legend = fitted(theme.legend, census);
  std::optional<Inset> inset;
  if (with_legend) {
    const auto hidden = [&](const PixelRect& card) {
      return site_for(card, view.pixels(), census).land;
    };
    if (auto card = draw_legend(shown(legend, census), view.pixels(), hidden)) {
      inset.emplace(std::move(*card), view.pixels(), census);
    }
  }
  const Raster raster{atlas().blank, [&](const Survey& survey, const PixelTarget& target) {
                        paint_layer(theme, legend, survey, target);
                      }};
  std::vector<std::uint8_t> strip;
  int top = 0;
  const auto pass_on = [&](std::span<const std::uint8_t> rows) {
    if (!inset) return sink(rows);
    strip.assign(rows.begin(), rows.end());
    inset->lay_over(strip, top);
    top += static_cast<int>(rows.size() / raster.blank.size() / view.pixels().width);
    sink(strip);
  };
  stream_raster(world, view, raster, pass_on,
                [&](double done) { progress(census_share + (1 - census_share) * done); });
  return inset.has_value();
}

}  // namespace terrane
