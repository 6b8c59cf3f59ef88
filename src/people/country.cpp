#include "people/country.hpp"

#include "core/distance.hpp"
#include "core/parallel.hpp"
#include "world/strips.hpp"
#include "world/weather.hpp"

namespace terrane {
namespace {

Vec2 in_pixels(const Frame& frame, WorldPoint point) {
  return {static_cast<float>(frame.lattice_x(point.x) / frame.pixel_m(0)),
          static_cast<float>(frame.lattice_y(point.y) / frame.pixel_m(0))};
}

void read_block(const Survey& survey, Country& country) {
  const Grid ground_m = survey.ground_m();
  const Factors factors = climate_of(survey, survey.ground_m()).factors;
  const Grid shore_px = survey.grid(kShorePx);
  const Grid level_m = survey.water_level_m();
  const ByteGrid biomes = biomes_of(survey);
  const ByteGrid resources = resources_of(survey);
  for_each_pixel(ground_m.rect(), [&](int x, int y) {
    const int column = survey.block().left + x;
    const int row = survey.block().top + y;
    const Seed draw = survey.seed()["country"].at(column, row);
    const std::string_view biome = biome_name(survey.world().biomes(), biomes(x, y));
    Country::Cell& cell = country.cells[row * country.columns + column];
    // Off the lattice, so that roads show no trace of it, but never into the water.
    const double jitter =
        country.frame.cell_m() * std::min(0.3, std::abs(shore_px(x, y)) / (2.0 * kCellPixels));
    cell.place = country.frame.cell_centre(column, row);
    cell.place = {cell.place.x + jitter * draw.between(-1, 1, 0),
                  cell.place.y + jitter * draw.between(-1, 1, 1)};
    cell.is_inside = country.frame.bounds().holds(cell.place);
    cell.water = shore_px(x, y) > 0 ? kDryLand : level_m(x, y) == 0 ? kSeaWater : kLakeWater;
    cell.resource = static_cast<Resource>(resources(x, y));
    cell.height_m = cell.water == kDryLand ? ground_m(x, y) : level_m(x, y);
    if (cell.water != kDryLand) return;
    cell.ruggedness = factors[kRuggedness](x, y);
    cell.trees = biomes(x, y) == 0 ? 0 : survey.world().biomes()[biomes(x, y) - 1].trees;
    cell.fertility = fertility_of(factors[kTemperatureC](x, y), factors[kMoisture](x, y)) *
                     smoothstep(0.8F, 0.1F, cell.ruggedness);
    const bool is_marsh = biome == "swamp" || biome == "wetland" || biome == "mangrove";
    cell.going = 0.8F + 0.15F * draw.unit(2) + 0.3F * cell.trees + cell.ruggedness +
                 (is_marsh ? 0.8F : 0) + (biome == "glacier" ? 6.F : 0) +
                 0.5F * smoothstep(0.2F, 0.05F, factors[kMoisture](x, y));
  });
}

void read_rivers(const Base& base, Country& country) {
  const double pixel_m = base.frame.pixel_m(0);
  const auto place_of = [&](Vec2 at) {
    return base.frame.to_world(at.x * pixel_m, at.y * pixel_m);
  };
  for (const Reach& reach : base.reaches) {
    const int from = country.cell_at(place_of(reach.line.from));
    const int to = country.cell_at(place_of(reach.line.to));
    Country::Cell& cell = country.cells[from];
    if (from == to || reach.discharge_m3s <= cell.discharge_m3s) continue;
    cell.discharge_m3s = reach.discharge_m3s;
    cell.downstream = to;
    if (cell.is_land() && base.frame.bounds().holds(place_of(reach.line.from)))
      cell.place = place_of(reach.line.from);
  }
}

void find_strategic(const World& world, Country& country) {
  const Settings& settings = world.recipe().settings;
  const Base& base = world.base();
  const Frame& frame = base.frame;
  // These rasters have two pixels to a cell.
  const Grid sea =
      signed_distance(tabulate(base.shore_px.width(), base.shore_px.height(), [&](int x, int y) {
        return base.water_level_m.clamped(x / 2, y / 2) == 0 ? base.shore_px(x, y)
                                                             : std::max(1.F, base.shore_px(x, y));
      }));
  const auto setting = [&](SettingKey key, double factor) {
    return static_cast<float>(factor * settings[key]);
  };
  const auto keep = [&](const std::vector<StrategicPoint>& points, int level) {
    for (const auto& [kind, x, y, score] : points) {
      WorldPoint at =
          frame.to_world((x + 0.5) * frame.pixel_m(level), (y + 0.5) * frame.pixel_m(level));
      const int cell = country.cell_at(at);
      if (kind == "crossing") at = country.cells[cell].place;
      if (score >= settings["strategic.least_score"] &&
          frame.bounds().grown(-frame.cell_m()).holds(at))
        country.strategic.push_back({kind, at, cell, score});
    }
  };
  const Grid discharge_m3s = country.grid(
      [](const Country::Cell& cell) { return cell.is_land() ? cell.discharge_m3s : 0; });
  keep(find_crossings(country.grid(&Country::Cell::height_m), discharge_m3s,
                      setting("strategic.crossing_radius", 1), setting("strategic.least_river", 1)),
       -2);
  keep(find_passes(base.ground_m, setting("strategic.pass_radius", 2),
                   setting("strategic.least_pass", 1)),
       -1);
  keep(find_straits(sea, setting("strategic.strait_radius", 2)), -1);
  keep(find_peninsulas(sea, setting("strategic.peninsula_radius", 2)), -1);
  keep(find_harbours(sea, setting("strategic.harbour_radius", 2)), -1);
  for (const Country::Landmark& point : country.strategic) {
    if (point.kind == "pass" || point.kind == "crossing") country.cells[point.cell].going = 0.3F;
  }
}

}  // namespace

Country::Country(const World& world)
    : frame(world.frame()), columns(frame.columns()), rows(frame.rows()), cells(size()) {
  const Raster reader{{0},
                      [&](const Survey& survey, const PixelTarget&) { read_block(survey, *this); }};
  stream_raster(world, View(frame, -2, rect()), reader, [](auto /*rows*/) {});
  // Over even ground, the cheapest way would run along the lattice.
  const Grid luck = pixel_noise(rect(), 5.5, world.base().seed["going"]);
  for (int cell = 0; cell < size(); ++cell)
    cells[cell].going += 0.9F * smoothstep(0, 0.5F, luck(cell % columns, cell / columns));
  const PixelRect pixels{0, 0, columns * kCellPixels, rows * kCellPixels};
  shore_px = world.pyramid().cover(0, pixels).window(kShorePx, pixels);
  read_rivers(world.base(), *this);
  find_strategic(world, *this);
}

int Country::cell_at(WorldPoint point) const {
  const auto [column, row] = frame.cell_at(point);
  return std::clamp(row, 0, rows - 1) * columns + std::clamp(column, 0, columns - 1);
}

float Country::walking(int from, int to) const {
  const Cell& here = cells[from];
  const Cell& there = cells[to];
  if (!there.is_land()) return kImpassable;
  // Leaving a river's bank and reaching it each count as half a crossing.
  const auto width = [](const Cell& cell) { return std::sqrt(cell.discharge_m3s) / 22; };
  const float fording = std::min(3.F, std::abs(width(there) - width(here)));
  const float ease =
      std::min({1.F, here.going / 0.8F, there.going / 0.8F});  // at a pass or a crossing
  return (here.going + there.going) / 2 +
         ease * (fording + std::min(25.F, climbing(there.height_m - here.height_m,
                                                   static_cast<float>(frame.cell_m()))));
}

bool Country::is_dry_between(WorldPoint from, WorldPoint to) const {
  constexpr float kGrazePx = 0.1F;  // so much of a shore a road finds its way round
  const Segment line{in_pixels(frame, from), in_pixels(frame, to)};
  const float length_px = length(line.step());
  if (shore_px.sample(line.from) > length_px) return true;
  const int parts = 1 + static_cast<int>(2 * length_px);
  for (int part = 0; part <= parts; ++part) {
    const float share = static_cast<float>(part) / static_cast<float>(parts);
    if (shore_px.sample(line.from + line.step() * share) < -kGrazePx) return false;
  }
  return true;
}

WorldPoint Country::ashore(WorldPoint point) const {
  const Vec2 at = in_pixels(frame, point);
  if (shore_px.sample(at) > 0) return point;
  float nearest_px = kImpassable;
  const PixelRect near = Segment{at, at}.bounds(kCellPixels).clipped(shore_px.rect());
  for_each_pixel(near, [&](int x, int y) {
    const float gap_px = length(pixel_centre(x, y) - at);
    if (shore_px(x, y) <= 0 || gap_px >= nearest_px) return;
    nearest_px = gap_px;
    point = frame.to_world((x + 0.5) * frame.pixel_m(0), (y + 0.5) * frame.pixel_m(0));
  });
  return point;
}

void Country::for_each_near(int cell, double radius, const std::function<void(int)>& visit) const {
  const int column = cell % columns;
  const int row = cell / columns;
  for_each_pixel(PixelRect{column, row, 1, 1}
                     .grown(static_cast<int>(std::min<double>(radius, columns + rows)))
                     .clipped(rect()),
                 [&](int x, int y) {
                   if ((x - column) * (x - column) + (y - row) * (y - row) <= radius * radius)
                     visit(y * columns + x);
                 });
}

Grid Country::grid(const std::function<float(const Cell&)>& value) const {
  return tabulate(columns, rows, [&](int x, int y) { return value(cells[y * columns + x]); });
}

}  // namespace terrane
