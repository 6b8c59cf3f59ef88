#include "engines/weights.hpp"

#include <fmt/core.h>

namespace terrane::engines {
namespace {

struct Group {
  WeightLayer layer;
  bool is_wet;
  std::vector<int> ids;
};

/// How much of the picture changes if `rare` is painted as `common`.
double cost_of(const Group& rare, const Group& common) {
  constexpr double kAcrossAShore = 1e6;
  if (rare.is_wet && common.is_wet) return 0;
  const Colour& a = rare.layer.colour;
  const Colour& b = common.layer.colour;
  return static_cast<double>(rare.layer.samples) *
         (1 + square(a.red - b.red) + square(a.green - b.green) + square(a.blue - b.blue)) *
         (rare.is_wet == common.is_wet ? 1 : kAcrossAShore);
}

/// They are in order, commonest first.
void join_cheapest(std::vector<Group>& groups) {
  std::tuple<double, std::size_t, std::size_t> best{HUGE_VAL, 0, 0};
  for (std::size_t rare = 1; rare < groups.size(); ++rare) {
    for (std::size_t common = 0; common < rare; ++common)
      best = std::min(best, {cost_of(groups[rare], groups[common]), rare, common});
  }
  const Group gone = groups[std::get<1>(best)];
  Group& kept = groups[std::get<2>(best)];
  if (kept.is_wet && gone.is_wet) kept.layer.name = "under water";
  kept.layer.samples += gone.layer.samples;
  std::ranges::copy(gone.layer.biomes, std::back_inserter(kept.layer.biomes));
  std::ranges::copy(gone.ids, std::back_inserter(kept.ids));
  groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(std::get<1>(best)));
}

/// Of 255. Soil begins to slide at about 30°, and none is left at 40°.
int rock_share(Vec2 fall) {
  constexpr float kFirstRock = square(0.577F);  // the tangents, squared to spare a root
  constexpr float kAllRock = square(0.839F);
  const float steepness = square(fall.x) + square(fall.y);
  return steepness <= kFirstRock
             ? 0
             : static_cast<int>(255 * smoothstep(kFirstRock, kAllRock, steepness));
}

bool has_steep_ground(const Ground& ground, const Slopes& slopes) {
  constexpr int kBandRows = 64;
  const PixelRect all = ground.lattice().rect();
  bool is_found = false;
  for (int top = 0; top < all.height && !is_found; top += kBandRows) {
    const PixelRect band = all.clipped({0, top, all.width, kBandRows});
    const Samples samples = ground.read(band.grown(1));
    for_each_pixel(band, [&](int x, int y) {
      is_found = is_found || rock_share(slopes.fall(samples, x, y)) > 0;
    });
  }
  return is_found;
}

}  // namespace

Weights::Weights(std::span<const Biome> table, const Ground& ground, const Slopes& slopes, int most)
    : slopes_(slopes), has_rock_(most > 2 && has_steep_ground(ground, slopes)) {
  constexpr Colour kRock = rgb(0x8f8880);  // as the atlas paints it
  const std::array<std::int64_t, 256>& census = ground.census();
  std::vector<Group> groups;
  for (int id = 0; id <= std::ssize(table); ++id) {
    const Biome biome = biome_or_lake(table, id);
    if (census.at(id) > 0)
      groups.push_back({{biome.name, biome.colour, {biome.name}, census.at(id)},
                        biome.place != Place::kLand,
                        {id}});
  }
  for (;; join_cheapest(groups)) {
    std::ranges::stable_sort(groups, std::greater<>(),
                             [](const Group& group) { return group.layer.samples; });
    if (std::ssize(groups) <= (has_rock_ ? most - 1 : most)) break;
  }
  for (const Group& group : groups) {
    for (const int id : group.ids) layer_of_.at(id) = layers_.size();
    layers_.push_back(group.layer);
  }
  if (has_rock_) layers_.push_back({"rock", kRock, {}, 0});
}

void Weights::add_shares(const Samples& samples, int x, int y, int first, int count,
                         std::uint8_t* shares) const {
  // A tent over the neighbours softens the borders. These are its running sums, as the parts
  // between them still make a whole when they are scaled and rounded.
  static constexpr std::array kTentSums{0, 16, 48, 64, 96, 159, 191, 207, 239, 255};
  const int rock = has_rock_ ? rock_share(slopes_.fall(samples, x, y)) : 0;
  const int rock_place = static_cast<int>(layers_.size()) - 1 - first;
  if (rock > 0 && rock_place < count) shares[rock_place] += rock;
  const auto sum_before = [&](int tap) { return kTentSums[tap] * (255 - rock) / 255; };
  for (int row = 0; row < 3; ++row) {
    const Sample* three = &samples(x - 1, y + row - 1);
    for (int i = 0; i < 3; ++i) {
      const int place = layer_of_[three[i].biome] - first;
      if (place >= 0 && place < count)
        shares[place] += sum_before(3 * row + i + 1) - sum_before(3 * row + i);
    }
  }
}

Biome biome_or_lake(std::span<const Biome> table, int id) {
  return id == 0 ? Biome{"lake", Place::kSurface, rgb(0x7db8d4), 1, 0} : table[id - 1];
}

std::string hex_colour(const Colour& colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", std::lround(colour.red), std::lround(colour.green),
                     std::lround(colour.blue));
}

}  // namespace terrane::engines
