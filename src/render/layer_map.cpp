#include "render/layer_map.hpp"

#include "render/atlas.hpp"
#include "render/contours.hpp"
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

/// web/src/map/mix.glsl is its twin.
void paint_layer(const Theme& theme, const Legend& legend, const Look& look, const Survey& survey,
                 const PixelTarget& target) {
  const std::array<Grid, 2> values = theme.read(survey);
  const Waters waters(survey);
  const Grid lights = light_of(relief_of(survey), waters);
  Canvas canvas(survey.block().width, survey.block().height);
  for_each_pixel(canvas.rect(), [&](int x, int y) {
    const float light = std::clamp(lights(x, y), -1.2F, 1.F);
    const auto colour_of = [&](bool wet) {
      const float value = values[wet && !values[1].empty() ? 1 : 0](x, y);
      const Colour plain =
          legend.bars.empty() ? legend.classes[static_cast<std::size_t>(value)].colour
                              : colour_at((wet ? legend.bars.back() : legend.bars[0]).scale, value);
      if (!wet) return lit(plain, light * theme.land_relief * look.relief);
      return lit(blend(plain, kVeil, theme.water_veil),
                 light * theme.seabed_relief * look.seabed_relief);
    };
    const float shore = waters.to_shore_px(x, y);
    Colour colour = colour_of(shore <= 0);
    if (shore > 0 && waters.river_px(x, y) < 0.6F) {
      const float wide = smoothstep(-0.6F, -1.6F, waters.river_px(x, y));
      colour =
          blend(colour, blend(kRiverInk, kRiver, wide),
                look.rivers * blend(0.55F, 0.9F, wide) * saturate(0.55F - waters.river_px(x, y)));
    }
    canvas.set(x, y,
               blend(colour, kShoreInk, 0.85F * look.shoreline * saturate(1.1F - std::abs(shore))));
  });
  draw_contours(canvas, survey, waters, look);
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

bool stream_layer_map(const World& world, const View& view, const Theme& theme,
                      const LayerOptions& options, const RowSink& sink, const Progress& progress) {
  const bool with_legend = options.with_legend;
  const bool classed = theme.legend.bars.empty();
  const double census_share = !classed ? 0.05 : (with_legend ? 0.4 : 0);
  const Census census =
      census_share == 0
          ? Census()
          : census_of(world, view, theme, [&](double done) { progress(census_share * done); });
  // Classes keep their colours, but are always counted, as the legend lists only those in view.
  const Legend legend = options.fitted || classed ? fitted(theme.legend, census) : theme.legend;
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
                        paint_layer(theme, legend, options.look, survey, target);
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
