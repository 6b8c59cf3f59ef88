#include "people/settlements.hpp"

#include <fmt/format.h>

#include "core/filter.hpp"
#include "core/parallel.hpp"
#include "people/locality.hpp"

namespace terrane {
namespace {

constexpr double kLeastApartM = 9000;  // of two towns, however small the world
constexpr float kTownRiverM3s = 8;

/// Weighs what each cell offers a town.
class Appraiser {
 public:
  Appraiser(const Country& country, Seed seed)
      : country_(country),
        seed_(seed),
        search_(country.search()),
        food_(blurred(country.grid(&Country::Cell::fertility), 6)),
        branches_(country.size()),
        near_(country.size()) {
    for (const Country::Cell& cell : country.cells) {
      if (cell.downstream >= 0 &&
          cell.discharge_m3s >
              std::max(kTownRiverM3s, 0.2F * country.cells[cell.downstream].discharge_m3s))
        ++branches_[cell.downstream];
    }
    for (const Country::Landmark& point : country.strategic) {
      country.for_each_near(point.cell, point.kind == "crossing" ? 0 : 2.5,
                            [&](int cell) { near_[cell] = &point; });
    }
  }

  /// With its reasons only if they are asked for.
  [[nodiscard]] Settlement site(int number, bool with_reasons) const {
    const Country::Cell& cell = country_.cells[number];
    Settlement site{"town", number, cell.place};
    float best = 0;
    const auto credit = [&](float worth, std::string_view thing, std::string_view reason) {
      site.score += worth;
      if (with_reasons && worth > 0.3F) site.reasons.emplace_back(reason);
      // Any of them may give the name, or all of a land's towns would end alike.
      const float fame = worth * square(seed_[number][thing].unit());
      if (fame > best) std::tie(best, site.thing) = std::pair(fame, thing);
    };
    bool has_lake = false;
    Resource resource = cell.resource;
    search_.for_each_neighbour(number, [&](int next, float distance) {
      site.is_port |= distance == 1 && country_.cells[next].is_inside &&
                      country_.cells[next].water == kSeaWater;
      has_lake |= distance == 1 && country_.cells[next].water == kLakeWater;
      if (country_.cells[next].resource == kGold || resource == kNoResource)
        resource = country_.cells[next].resource;
    });
    const bool has_river = cell.discharge_m3s > kTownRiverM3s;
    const float river =
        has_river ? 0.6F + 0.22F * portable_log2(cell.discharge_m3s / kTownRiverM3s) : 0;
    if (site.is_port && has_river)
      credit(river + 1.3F, "mouth", "at the mouth of a river, where ships meet barges");
    if (site.is_port && !has_river) credit(1.1F, "shore", "on the coast, with its trade");
    if (!site.is_port && branches_[number] > 1)
      credit(river + 0.6F, "meeting", "where two rivers meet");
    if (!site.is_port && branches_[number] <= 1)
      credit(river, "water", "on a river, for water and mills");
    if (has_lake) credit(0.55F, "lake", "by a lake");
    if (const Country::Landmark* point = near_[number]) {
      const float worth = 0.14F * point->score;
      if (point->kind == "harbour" && site.is_port)
        credit(0.4F + worth, "haven", "on a sheltered harbour");
      if (point->kind == "crossing")
        credit(0.7F * worth, "ford", "where firm banks make a crossing");
      if (point->kind == "strait" && site.is_port)
        credit(worth, "gate", "on a strait, whose traffic it taxes");
    }
    if (resource != kNoResource) {
      credit(resource == kGold   ? 0.9F
             : resource == kIron ? 0.6F
                                 : 0.35F,
             "market", with_reasons ? fmt::format("near {}", kResources[resource].name) : "");
    }
    const float food = food_(number % country_.columns, number / country_.columns);
    credit(food > 0.45F ? food : 0, "field", "among good farmland");
    site.score = (site.score + 0.5F * seed_[number].unit()) * (0.25F + food) *
                 smoothstep(4500, 500, cell.height_m) / std::max(1.F, cell.going);
    if (with_reasons && site.reasons.empty())
      site.reasons.emplace_back("on the best ground for many miles");
    if (site.thing.empty()) site.thing = "home";
    return site;
  }

 private:
  const Country& country_;
  Seed seed_;
  Search search_;
  Grid food_;
  std::vector<std::uint8_t> branches_;
  std::vector<const Country::Landmark*> near_;
};

class Settler {
 public:
  Settler(const Country& country, const SettlingParams& params, std::vector<Settlement>& all)
      : country_(country),
        params_(params),
        all_(all),
        appraiser_(country, params.seed),
        gap_(country.size(), kImpassable) {
    for (int cell = 0; cell < country.size(); ++cell) {
      if (!country.cells[cell].is_land()) continue;
      ++land_cells_;
      if (params.is_open(cell)) ranked_.emplace_back(appraiser_.site(cell, false).score, cell);
    }
    std::ranges::sort(ranked_, std::greater<>());
    const double towns = params.nations * (1.0 + params.towns);
    apart_ = std::max(
        {2.0, kLeastApartM / country.frame.cell_m(), 0.66 * std::sqrt(land_cells_ / towns)});
    for (const Settlement& kept : all) claim(kept.cell);
  }

  /// Each takes the best site, for its distance from the others, so that they spread over the land.
  void add_capitals() {
    const double fair_m = country_.frame.cell_m() * std::sqrt(land_cells_ / params_.nations);
    std::vector<std::pair<float, int>> sites(ranked_.begin(),
                                             ranked_.begin() + std::ssize(ranked_) / 4);
    std::erase_if(sites, [&](const auto& site) {
      return gap_[site.second] < apart_ || !params_.is_unruled(site.second);
    });
    std::vector<double> gaps_m(sites.size(), HUGE_VAL);
    int count = params_.headless_nations;
    for (std::size_t next = 0;; ++next) {
      for (; next < all_.size(); ++next) {
        if (all_[next].kind != "capital") continue;
        ++count;
        for (std::size_t i = 0; i < sites.size(); ++i)
          gaps_m[i] =
              std::min(gaps_m[i], gap_m(all_[next].at, country_.cells[sites[i].second].place));
      }
      std::pair<double, int> best{0, -1};
      for (std::size_t i = 0; i < sites.size(); ++i) {
        // Sites move a little as they are closed in on.
        const double worth =
            sites[i].first * std::min(1.0, gaps_m[i] * gaps_m[i] / (fair_m * fair_m));
        if (gaps_m[i] >= params_.spacing_m + 4 * country_.frame.cell_m())
          best = std::max(best, {worth, sites[i].second});
      }
      if (count >= params_.nations || best.second < 0) return;
      add(appraiser_.site(best.second, true)).kind = "capital";
      --next;
    }
  }

  void add_towns() {
    const auto capitals =
        params_.headless_nations + std::ranges::count(all_, "capital", &Settlement::kind);
    const auto wanted = std::max<std::ptrdiff_t>(1, capitals) * (1 + params_.towns);
    auto count = std::ranges::count_if(all_, &Settlement::is_town);
    for (const auto& [score, cell] : ranked_) {
      if (count >= wanted) break;
      if (gap_[cell] < apart_) continue;
      add(appraiser_.site(cell, true));
      ++count;
    }
    size_towns();
  }

  void add_outposts() {
    const int most = params_.nations * params_.towns / 8;
    const auto add_some = [&](const char* kind, std::string_view thing, const char* reason,
                              const std::vector<int>& cells) {
      int count = static_cast<int>(std::ranges::count(all_, kind, &Settlement::kind));
      for (auto cell = cells.begin(); cell != cells.end() && count < most; ++cell) {
        if (gap_[*cell] < std::max(2.0, 0.45 * apart_) || !country_.cells[*cell].is_land() ||
            !params_.is_open(*cell))
          continue;
        const int people = thing == "grave"
                               ? 0
                               : 60 + static_cast<int>(240 * params_.seed[*cell].unit(1)) / 10 * 10;
        add({kind, *cell, country_.cells[*cell].place, 0, people, false, thing, {reason}});
        ++count;
      }
    };
    const auto at_points = [&](std::string_view kind) {
      std::vector<int> cells;
      for (const Country::Landmark& point : country_.strategic) {
        if (point.kind == kind) cells.push_back(point.cell);
      }
      return cells;
    };
    const auto scattered = [&](const std::function<bool(const Country::Cell&)>& suits) {
      std::vector<int> cells;
      for (const auto& [score, cell] : ranked_) {
        if (suits(country_.cells[cell])) cells.push_back(cell);
      }
      std::ranges::sort(cells, {}, [&](int cell) { return params_.seed["outposts"][cell].bits(); });
      return cells;
    };
    add_some("fort", "guard", "at a mountain pass, which it holds", at_points("pass"));
    std::vector<int> golden =
        scattered([](const Country::Cell& cell) { return cell.resource == kGold; });
    golden.resize(std::min<std::size_t>(golden.size(), most / 2));
    add_some("mine", "gold", "on a lode of gold", golden);
    add_some("mine", "forge", "on a seam of iron",
             scattered([](const Country::Cell& cell) { return cell.resource == kIron; }));
    add_some("ruin", "grave", "by water in a land that no longer feeds a town",
             scattered([](const Country::Cell& cell) {
               return cell.fertility < 0.25F && cell.discharge_m3s > 1;
             }));
  }

 private:
  /// By the rank-size rule (Zipf 1949): the nth town has about an nth of the first one's people.
  void size_towns() {
    std::vector<Settlement*> towns;
    for (Settlement& town : all_) {
      if (!town.is_kept && town.is_town()) towns.push_back(&town);
    }
    std::ranges::stable_sort(towns, std::greater<>(), [](const Settlement* town) {
      return town->score * (town->kind == "capital" ? 1.6F : 1);
    });
    const auto kept = static_cast<float>(std::ranges::count_if(
        all_, [](const Settlement& one) { return one.is_kept && one.is_town(); }));
    const auto count = static_cast<float>(towns.size());
    const float first = std::clamp(650 * (count + kept), 4000.F, 80'000.F);
    float place = 0;
    for (Settlement* town : towns) {
      // Among kept towns, the new ones take an even share of the ranks.
      const float rank = 1 + (place++ * (count + kept) + 0.5F * kept) / count;
      const float people = std::max(500.F, first * portable_pow(rank, -0.9F));
      town->population = static_cast<int>(people / 10) * 10;
      if (town->kind != "capital")
        town->kind = rank <= 0.3F * (count + kept) ? "city" : town->is_port ? "port" : "town";
    }
  }

  Settlement& add(Settlement site) {
    claim(site.cell);
    return all_.emplace_back(std::move(site));
  }

  void claim(int cell) {
    const WorldPoint at = country_.cells[cell].place;
    country_.for_each_near(cell, apart_ + 1, [&](int near) {
      gap_[near] = std::min(gap_[near], static_cast<float>(gap_m(at, country_.cells[near].place) /
                                                           country_.frame.cell_m()));
    });
  }

  const Country& country_;
  const SettlingParams& params_;
  std::vector<Settlement>& all_;
  Appraiser appraiser_;
  std::vector<std::pair<float, int>> ranked_;
  std::vector<float> gap_;  // cells to the nearest settlement, if that is near
  double land_cells_ = 0;
  double apart_ = 0;
};

/// The best pixel near a site: dry, level, and as close to its water as is safe.
std::optional<WorldPoint> best_near(const Locality& ground, const Settlement& site,
                                    float discharge_m3s) {
  constexpr float kSafePx = 1.5F;
  const Grid rivers = ground.river_distance(0.3F, kSafePx + 1);
  const bool has_river = site.is_town() && discharge_m3s > kTownRiverM3s;
  const Grid own = has_river ? ground.river_distance(0.4F * discharge_m3s, 12) : Grid();
  const Vec2 was = ground.to_pixels(site.at);
  const float reluctance = std::min(0.3F, 6 / static_cast<float>(ground.rect().width));
  return ground.cheapest(ground.rect(), [&](int x, int y) {
    if (ground.shore_px(x, y) < kSafePx || rivers(x, y) < 0.6F * kSafePx) return kImpassable;
    return reluctance * length(pixel_centre(x, y) - was) + 12 * ground.slope(x, y) +
           (site.is_port ? 1.5F * ground.shore_px(x, y) : 0) +
           (has_river ? own(x, y) * (site.is_port ? 0.5F : 1) : 0);
  });
}

}  // namespace

void settle(const Country& country, const SettlingParams& params, std::vector<Settlement>& all) {
  Settler settler(country, params, all);
  settler.add_capitals();
  settler.add_towns();
  settler.add_outposts();
}

void close_in(const World& world, const Country& country, std::vector<Settlement>& all) {
  // Each look makes all the levels above its own, so few and wide ones are the quickest.
  constexpr int kLevelsApart = 4;
  const Frame& frame = world.frame();
  const int last = level_with(frame, 160);
  std::vector<int> levels{0};
  for (int level = (last - 1) % kLevelsApart + 1; level > 0 && level <= last; level += kLevelsApart)
    levels.push_back(level);
  // Made together first, or each thread would make the same tiles.
  std::vector<PixelRect> areas;
  areas.reserve(all.size());
  for (const Settlement& site : all)
    areas.push_back(Locality::area_over(frame, 0, square_about(site.at, frame.cell_m())));
  const std::vector<Mosaic> tiles = world.pyramid().cover(0, areas);
  parallel_for(static_cast<int>(all.size()), [&](int i) {
    Settlement& site = all[i];
    double reach_m = 3.5 * frame.pixel_m(0);
    for (const int level : levels) {
      if (site.is_kept) return;
      const auto at = best_near(Locality::glimpse(world, level, square_about(site.at, reach_m)),
                                site, country.cells[site.cell].discharge_m3s);
      reach_m = 2.6 * frame.pixel_m(level);
      site.at = at.value_or(site.at);
      if (!at && level == last) site.kind.clear();
    }
  });
  std::erase_if(all, [](const Settlement& site) { return site.kind.empty(); });
}

}  // namespace terrane
