// Where on a page its furniture stands: in the corners that hide the least.
#include "chart/furniture.hpp"

#include "render/themes.hpp"
#include "world/strips.hpp"
#include "world/weather.hpp"

namespace terrane {
namespace {

/// A coarse view of a page.
class Overview {
 public:
  Overview(const Page& page, Chart& chart) : box_(page.box) {
    const int columns =
        std::max(2, static_cast<int>(96 * box_.width() / std::max(box_.width(), box_.height())));
    const View view = page.resized(chart.world().frame(), columns).view;
    const World& world = chart.world();
    const Grid& biomes = land.biomes =
        read_view(world, view, [](const Survey& survey) { return as_numbers(biomes_of(survey)); });
    const auto [lowest_m, highest_m] = range_of(read_view(world, view, &Survey::ground_m));
    land.relief_m = highest_m - std::max(0.F, lowest_m);
    const Mosaic tiles = tiles_for(world, view, view.pixels());
    land.has_rivers =
        !Survey(world, view, tiles, view.pixels())
             .rivers(page.view.least_discharge_m3s() * page.chart.style.river_thinning)
             .empty();
    worth_ = biomes.window(biomes.rect());
    for_each_pixel(worth_.rect(), [&](int x, int y) {
      const auto id = static_cast<std::size_t>(biomes(x, y));
      worth_(x, y) = id > 0 && chart.world().biomes()[id - 1].place == Place::kLand ? 3 : 0;
    });
    for (const Item* object : chart.objects_near(box_)) {
      // A generated region shows only its outline and its name, which can make way.
      if (object->is_generated && object->kind != Kind::kPin) continue;
      const Point at = page.chart.scale(object->core);
      for_each_pixel(pixels_of(Box::around(at, 30, 10)), [&](int x, int y) { worth_(x, y) += 30; });
    }
    for (const Label* label : chart.labels_in(box_)) {
      for (const Box& letter : label->boxes)
        for_each_pixel(pixels_of(letter), [&](int x, int y) {
          worth_(x, y) = std::max(worth_(x, y), label->is_by_hand ? 30.F : 1.F);
        });
    }
  }

  /// How much of the map lies in a box, on average.
  [[nodiscard]] double worth_of(const Box& box) const {
    const PixelRect area = pixels_of(box);
    double sum = 0;
    for_each_pixel(area, [&](int x, int y) { sum += worth_(x, y); });
    return sum / std::max(1, area.width * area.height);
  }

  Glimpse land{};

 private:
  [[nodiscard]] PixelRect pixels_of(const Box& box) const {
    const Box part = box.clipped(box_).moved(box_.corner() * -1);
    if (part.width() < 0 || part.height() < 0) return {};
    const auto pixel = [&](double units) {
      return floor_to_int(units * worth_.width() / box_.width());
    };
    return worth_.rect().clipped({pixel(part.left), pixel(part.top),
                                  pixel(part.right) + 1 - pixel(part.left),
                                  pixel(part.bottom) + 1 - pixel(part.top)});
  }

  Box box_;
  Grid worth_;
};

/// `home` is where it would rather be: 0 is the left or top of the room, and 1 the right or bottom.
std::optional<Box> site_for(Point size, Point home, const Box& room, const Overview& overview,
                            const std::vector<Box>& taken) {
  constexpr int kSteps = 16;
  std::optional<Box> best;
  double least = HUGE_VAL;
  for_each_pixel({0, 0, kSteps + 1, kSteps + 1}, [&](int column, int row) {
    const int edges = (column % kSteps == 0 ? 1 : 0) + (row % kSteps == 0 ? 1 : 0);
    const Point share{1.0 * column / kSteps, 1.0 * row / kSteps};
    const Point corner = room.corner() + Point{share.x * (room.width() - size.x),
                                               share.y * (room.height() - size.y)};
    const Box box = Box{0, 0, size.x, size.y}.moved(corner);
    if (edges == 0 ||
        std::ranges::any_of(taken, [&](const Box& other) { return other.grown(10).meets(box); }))
      return;
    const double off_place = edges == 2 ? 0 : column == kSteps / 2 ? 0.2 : 0.6;
    const double cost = overview.worth_of(box) + off_place + 0.05 * std::abs(share.x - home.x) +
                        0.15 * std::abs(share.y - home.y);
    if (cost < least) std::tie(least, best) = std::pair(cost, box);
  });
  return size.x > 0 && size.x <= room.width() && size.y <= room.height() ? best : std::nullopt;
}

}  // namespace

Drawing furnish(const Page& page, Chart& chart) {
  Drawing drawing;
  const PageSpec& spec = page.spec;
  if (spec.furniture.empty()) return drawing;
  const Frame& frame = chart.world().frame();
  const Furnisher furnisher{
      page, page.chart.style,
      std::clamp(std::pow(page.box.width() * page.box.height() / 1.4e6, 0.35), 0.6, 4.0)};
  Drawing border;
  const Box inside = spec.has("border") ? furnisher.add_border(frame, border) : page.box;
  if (spec.has("graticule")) furnisher.add_graticule(frame, inside, drawing);
  const Overview overview(page, chart);
  std::vector<Box> taken;
  const auto place = [&](const Piecework& piece, Point home) {
    const std::optional<Box> site =
        site_for(piece.size, home, inside.grown(-24 * furnisher.size), overview, taken);
    if (site) piece.draw(taken.emplace_back(*site).corner(), drawing);
  };
  if (spec.has("legend")) place(furnisher.legend(chart, overview.land), {1, 1});
  if (spec.has("title") && !spec.title.empty()) place(furnisher.title(), {0, 0});
  if (spec.has("scale")) place(furnisher.scale_bar(), {0, 1});
  if (spec.has("compass")) place(furnisher.compass(), {1, 0});
  drawing.add(border);
  chart.frame_labels(inside, taken);
  return drawing;
}

}  // namespace terrane
