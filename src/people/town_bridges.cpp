#include "people/town_bridges.hpp"

#include <numeric>

#include "core/distance.hpp"

namespace terrane {
namespace {

constexpr double kWatersideM = 14;  // a street that water has cut short ends this near it

/// The pieces of a town's land, which become one as bridges join them.
class Banks {
 public:
  explicit Banks(const TownSite& site)
      : ground_(site.ground), pieces_(pieces_of(site.ground)), joined_(pieces_.count) {
    std::iota(joined_.begin(), joined_.end(), 0);
  }

  [[nodiscard]] int count() const { return pieces_.count; }

  /// -1 in the water.
  [[nodiscard]] int at(WorldPoint point) const {
    const Vec2 pixel = ground_.to_pixels(point);
    const int piece = pieces_.index.clamped(floor_to_int(pixel.x), floor_to_int(pixel.y));
    return piece < 0 ? -1 : joined_[piece];
  }

  void join(const Path& bridge) {
    const int from = at(bridge.front());
    const int to = at(bridge.back());
    if (from >= 0 && to >= 0) std::ranges::replace(joined_, to, from);
  }

 private:
  /// A brook parts nothing. The pixel's grace keeps a street's last point on its bank.
  static Regions pieces_of(const Locality& ground) {
    return positive_regions(tabulate(ground.rect().width, ground.rect().height, [&](int x, int y) {
      return std::min(ground.shore_px(x, y), ground.bank_px(x, y)) + 1;
    }));
  }

  const Locality& ground_;
  Regions pieces_;
  std::vector<int> joined_;
};

struct Quarter {
  double streets_m = 0;
  Path waterside;
};

std::vector<Quarter> quarters_of(const TownSite& site, const Banks& banks) {
  std::vector<Quarter> quarters(banks.count());
  for (const auto& [street, width] : site.frontages) {
    const int bank = banks.at(site.in_world(street[0]));
    if (bank < 0) continue;
    quarters[bank].streets_m += Walk(street).length();
    for (const Point end : {street.front(), street.back()}) {
      if (!site.is_dry(end, kWatersideM)) quarters[bank].waterside.push_back(site.in_world(end));
    }
  }
  return quarters;
}

std::optional<Path> shortest_bridge(const std::vector<Quarter>& quarters, int home) {
  std::optional<Path> shortest;
  double least_m = kRoadSpanM;
  for (int far = 0; far < std::ssize(quarters); ++far) {
    if (far == home) continue;
    for (const WorldPoint to : quarters[far].waterside) {
      for (const WorldPoint from : quarters[home].waterside) {
        if (gap_m(from, to) >= std::min(least_m, quarters[far].streets_m)) continue;
        least_m = gap_m(from, to);
        shortest = {from, to};
      }
    }
  }
  return shortest;
}

}  // namespace

void join_banks(TownSite& site) {
  Banks banks(site);
  if (banks.at(site.town.at) < 0) return;
  for (const Path& bridge : site.plan.bridges) banks.join(bridge);
  for (int round = 1; round < banks.count(); ++round) {
    const auto bridge = shortest_bridge(quarters_of(site, banks), banks.at(site.town.at));
    if (!bridge) return;
    banks.join(site.plan.bridges.emplace_back(*bridge));
  }
}

}  // namespace terrane
