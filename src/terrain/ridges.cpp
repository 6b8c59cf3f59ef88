#include "terrain/ridges.hpp"

#include "core/distance.hpp"
#include "core/filter.hpp"
#include "terrain/plates.hpp"

namespace terrane {
namespace {

constexpr int kMostContinents = 12;
constexpr float kLeastContinentShare = 0.012F;  // of the world; Australia is 0.015 of Earth
constexpr int kCoarseCells = 4;                 // ridges heed a continent's bulk, not its coves
constexpr float kJunctionKm = 160;              // a ridge fades over this past a third continent

struct Continent {
  int region = 0;
  int cells = 0;
  Vec2 centre;
  Grid offshore_km;  // on the coarse grid
};

std::vector<Continent> find_continents(const Sheet& sheet, const Grid& shore_cells) {
  const Regions lands = positive_regions(shore_cells);
  std::vector<Continent> continents(lands.count);
  for_each_pixel(shore_cells.rect(), [&](int x, int y) {
    if (lands.index(x, y) < 0) return;
    Continent& land = continents[lands.index(x, y)];
    land.region = lands.index(x, y);
    land.centre = land.centre + sheet.at(x, y);
    ++land.cells;
  });
  const auto all = static_cast<float>(shore_cells.width() * shore_cells.height());
  std::erase_if(continents, [&](const Continent& land) {
    return static_cast<float>(land.cells) < kLeastContinentShare * all;
  });
  std::ranges::stable_sort(continents, std::greater<>(), &Continent::cells);
  if (continents.size() > kMostContinents) continents.resize(kMostContinents);

  const PixelRect coarse = shore_cells.rect().coarsened(kCoarseCells);
  for (Continent& land : continents) {
    land.centre = land.centre * (1 / static_cast<float>(land.cells));
    const Grid cells = signed_distance(tabulate(coarse.width, coarse.height, [&](int x, int y) {
      return lands.index.clamped(kCoarseCells * x + 2, kCoarseCells * y + 2) == land.region ? -1
                                                                                            : 1;
    }));
    land.offshore_km = blurred(
        tabulate(coarse.width, coarse.height,
                 [&](int x, int y) { return cells(x, y) * (kCoarseCells * Sheet::kCellKm); }),
        12);
  }
  return continents;
}

}  // namespace

Belts ridges_between_continents(const Sheet& sheet, const Grid& shore_cells) {
  const std::vector<Continent> continents = find_continents(sheet, shore_cells);
  const int count = static_cast<int>(continents.size());
  const Sheet bent = sheet.warped("ridge warp", {700, 3, 0.35F}, 55);
  Belts belts{Grid(shore_cells.width(), shore_cells.height()), bent.x, bent.y};
  if (count < 2) return belts;
  parallel_for_each_pixel(shore_cells.rect(), [&](int x, int y) {
    if (shore_cells(x, y) > 0) return;
    const Vec2 at = sheet.in_cells(bent.at(x, y)) * (1.F / kCoarseCells);
    std::array<float, kMostContinents> km{};
    for (int i = 0; i < count; ++i) km[i] = continents[i].offshore_km.sample(at);
    const float nearest_km = *std::min_element(km.begin(), km.begin() + count);
    float least_sum_km = 1e9F;
    for (int a = 1; a < count; ++a) {
      for (int b = 0; b < a; ++b) {
        const float weight = smoothstep(kJunctionKm, 0, std::min(km[a], km[b]) - nearest_km);
        if (weight <= 0) continue;
        const float across = (km[a] - km[b]) / 2;
        const float along =
            cross(bent.at(x, y), direction(continents[a].centre - continents[b].centre));
        const float room = smoothstep(60, 300, km[a] + km[b]);  // a strait has none
        const float height = ridge_profile(across, along, sheet.seed["ridges"][a][b]);
        belts.height(x, y) = std::max(belts.height(x, y), weight * room * height);
        if (km[a] + km[b] >= least_sum_km) continue;
        least_sum_km = km[a] + km[b];
        belts.across_km(x, y) = across;
        belts.along_km(x, y) = along;
      }
    }
  });
  return belts;
}

}  // namespace terrane
