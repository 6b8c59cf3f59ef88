#include "chart/label_ground.hpp"

namespace terrane {

// A label waits for others far beyond the page, so the river is read one level up, in a quarter of
// the tiles.
std::vector<Lettered> along_river(const World& world, const ChartScale& scale,
                                  const std::function<bool(const Reach&, WorldPoint)>& is_of_it,
                                  Square square, const Caption& caption) {
  constexpr int kPitch = 2;
  const int margin = static_cast<int>(std::min(caption.line().width() / 2, 200.0));
  const Point corner = square.box().grown(margin).corner();
  const int side = (Square::kSide + 2 * margin) / kPitch;
  const View view(world.frame(), scale.in_world(corner), kPitch * scale.unit_m(), side, side);
  const float least_m3s = View(world.frame(), {}, scale.unit_m(), 1, 1).least_discharge_m3s();
  const auto on_chart = [&](Vec2 pixel) { return corner + Point{pixel.x, pixel.y} * kPitch; };
  const Mosaic tiles = tiles_for(world, view, view.pixels());
  std::vector<std::pair<Point, Point>> steps;
  double half_width = 2.5;
  const Survey survey(world, view, tiles, view.pixels());
  const Grid dryness = survey.grid(kShorePx);
  for (const Reach& reach : survey.rivers(least_m3s)) {
    const auto [from, to] = reach.line;
    // A channel runs on under lakes and out to sea, where the river has no name.
    if (dryness.sample(to) <= 0 || !is_of_it(reach, scale.in_world(on_chart(from)))) continue;
    steps.emplace_back(on_chart(from), on_chart(to));
    half_width =
        std::max<double>(half_width, reach.half_width_px(static_cast<float>(scale.unit_m())));
  }
  std::vector<Lettered> places;
  for (const Line& line : joined(steps)) {
    const std::optional<Passage> passage = passage_of(line, square, margin);
    if (!passage) continue;
    // A river wide enough carries its name.
    std::ranges::move(half_width > 1.5 * caption.size()
                          ? caption.down(passage->line, passage->near)
                          : caption.alongside(passage->line, passage->near, half_width),
                      std::back_inserter(places));
  }
  return places;
}

HomeGround home_of(const World& world, const ChartScale& scale, const Item& region,
                   const Appearance& look, const Box& reach) {
  constexpr double kPitch = 4;
  const bool is_water = region.subclass == "sea" || region.subclass == "lake";
  const auto anywhere = [](Point /*at*/) { return true; };
  if (!is_water && look.clip != "land" && region.follow != Follow::kFeature) return anywhere;
  const Point corner =
      Point{std::floor(reach.left / kPitch), std::floor(reach.top / kPitch)} * kPitch;
  const View view(world.frame(), scale.in_world(corner), kPitch * scale.unit_m(),
                  2 + static_cast<int>(reach.width() / kPitch),
                  2 + static_cast<int>(reach.height() / kPitch));
  const Mosaic tiles = tiles_for(world, view, view.pixels());
  const auto dryness =
      std::make_shared<const Grid>(Survey(world, view, tiles, view.pixels()).grid(kShorePx));
  const auto is_home = [=](Point at) {
    const Point pixel = (at - corner) * (1 / kPitch);
    return (dryness->sample({static_cast<float>(pixel.x), static_cast<float>(pixel.y)}) <= 0) ==
           is_water;
  };
  return is_home(scale(region.core)) ? HomeGround(is_home) : anywhere;
}

}  // namespace terrane
