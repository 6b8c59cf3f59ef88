#include "water/canon.hpp"

#include <ranges>
#include <set>

#include "core/frame.hpp"
#include "core/segment_index.hpp"
#include "water/channel.hpp"

namespace terrane {
namespace {

constexpr float kJoinPx = 3;  // a river that ends this near another joins it

/// The lines laid so far.
class Lines {
 public:
  explicit Lines(const Mesh& mesh)
      : index_({0, 0, mesh.columns() * kCellPixels, mesh.rows() * kCellPixels}) {}

  /// `place` is that of the piece's lower end.
  void add(const Segment& piece, CanonPoint place) {
    index_.add(piece, static_cast<int>(places_.size()));
    places_.push_back(place);
  }

  [[nodiscard]] std::optional<CanonPoint> crossed_by(const Segment& line) const {
    std::optional<CanonPoint> found;
    index_.for_each_tagged_near(line.bounds(0), [&](const Segment& piece, int tag) {
      const bool in_line = cross(line.step(), piece.step()) == 0;
      if (!in_line && intersect(line, piece) && !share_an_end(line, piece)) found = places_[tag];
    });
    return found;
  }

  /// Of the canons before `end`.
  [[nodiscard]] std::optional<CanonPoint> nearest(Vec2 at, float within_px, int end) const {
    std::optional<CanonPoint> found;
    float least = square(within_px);
    index_.for_each_tagged_near(Segment{at, at}.bounds(within_px),
                                [&](const Segment& piece, int tag) {
                                  const float squared = length_squared(piece.to - at);
                                  if (places_[tag].canon < end && squared < least && squared > 0)
                                    least = squared, found = places_[tag];
                                });
    return found;
  }

 private:
  SegmentIndex index_;
  std::vector<CanonPoint> places_;
};

int node_under(const Mesh& mesh, Vec2 at) {
  return mesh.node_at(std::clamp(floor_to_int(at.x / kCellPixels), 0, mesh.columns() - 1),
                      std::clamp(floor_to_int(at.y / kCellPixels), 0, mesh.rows() - 1));
}

/// The surface of any lake whose bed or shore is at a point, or else 0.
float lake_level_m(const Watershed& land, const Handiwork& work, Vec2 at) {
  float level_m = 0;
  land.mesh.for_each_within(node_under(land.mesh, at), 1, [&](int node) {
    if (work.holds[node] == Handiwork::kOldLake) level_m = std::max(level_m, land.level_m[node]);
  });
  return level_m;
}

/// The nearest node ahead of a line's end.
int exit_for(const Mesh& mesh, const Lines& lines, const std::vector<Vec2>& line) {
  const Vec2 end = line.back();
  const Vec2 ahead = line.size() > 1 ? direction(end - line[line.size() - 2]) : Vec2();
  int best = kNoNode;
  float least = std::numeric_limits<float>::max();
  mesh.for_each_within(node_under(mesh, end), 2, [&](int node) {
    const Vec2 step = mesh.position(node) - end;
    const float cost = length(step) * (2 - dot(direction(step), ahead)) -
                       4 * dot(direction(step), ahead) +
                       (lines.crossed_by({end, mesh.position(node)}) ? 100.F : 0);
    if (length(step) > 0.1F && cost < least) least = cost, best = node;
  });
  return best;
}

void lay(Canon& canon, int place, const std::vector<Canon>& canons, const Mesh& mesh,
         Lines& lines) {
  const std::vector<Vec2> drawn = std::exchange(canon.line, {canon.line[0]});
  const auto extend = [&](Vec2 to) {
    lines.add({canon.line.back(), to}, {place, static_cast<int>(canon.line.size())});
    canon.line.push_back(to);
  };
  std::optional<CanonPoint> met;
  for (std::size_t i = 1; i < drawn.size() && !met; ++i) {
    met = lines.crossed_by({drawn[i - 1], drawn[i]});
    if (!met) extend(drawn[i]);
  }
  canon.cut_short = canon.cut_short || length(canon.line.back() - drawn.back()) > 2 * kJoinPx;
  if (const std::optional<CanonPoint> near = lines.nearest(canon.line.back(), kJoinPx, place)) {
    canon.joins = near;
    canon.exit = canons[near->canon].exit;
    extend(canons[near->canon].line[near->point]);
    return;
  }
  canon.exit = exit_for(mesh, lines, canon.line);
  extend(mesh.position(canon.exit));
}

}  // namespace

Canons::Canons(const Mesh& mesh, const std::vector<std::uint8_t>& is_outlet,
               std::vector<Canon> canons)
    : canons_(std::move(canons)) {
  if (canons_.empty()) return;
  std::ranges::stable_sort(canons_, std::greater<>(), [](const Canon& canon) {
    float px = 0;
    for (std::size_t i = 1; i < canon.line.size(); ++i)
      px += length(canon.line[i] - canon.line[i - 1]);
    return px;
  });
  Lines lines(mesh);
  const int count = static_cast<int>(canons_.size());
  for (int place = 0; place < count; ++place) lay(canons_[place], place, canons_, mesh, lines);
  std::set<int> near;
  for (const Canon& canon : canons_) {
    for (const Vec2 at : canon.line)
      mesh.for_each_within(node_under(mesh, at), 2, [&](int node) { near.insert(node); });
  }
  for (const Canon& canon : canons_) near.erase(canon.exit);
  for (const int node : near) {
    const Vec2 at = mesh.position(node);
    bool is_bank = false;
    mesh.for_each_neighbour(
        node, [&](int next) { is_bank = is_bank || lines.crossed_by({at, mesh.position(next)}); });
    const std::optional<CanonPoint> place = lines.nearest(at, 3 * kCellPixels, count);
    if (is_bank && place && is_outlet[node] == 0) banks_[node] = *place;
  }
}

std::vector<int> Canons::captors(int nodes) const {
  std::vector<int> exits(nodes, kNoNode);
  for (const auto& [node, place] : banks_) exits[node] = canons_[place.canon].exit;
  return exits;
}

void Canons::settle(Watershed& land, Handiwork& work, const Grid& ground_m) {
  for (Canon& canon : canons_) {
    for (const Vec2 at : canon.line)
      canon.level_m.push_back(std::max(lake_level_m(land, work, at), ground_m.sample(at * 0.5F)));
  }
  for (const auto& [node, place] : banks_) {
    float& bed_m = level_at(place);
    bed_m = std::min(bed_m, std::max(0.F, land.level_m[node]));
  }
  std::map<int, float> exits_m;
  for (Canon& canon : std::views::reverse(canons_)) {
    for (std::size_t i = 1; i < canon.line.size(); ++i) {
      const float cut_m = canon.level_m[i] - canon.level_m[i - 1];
      if (cut_m > canon.deepest_cut_m)
        canon.deepest_cut_m = cut_m, canon.deepest_at = canon.line[i];
      canon.level_m[i] = std::min(canon.level_m[i], canon.level_m[i - 1]);
    }
    float& next_m = canon.joins
                        ? level_at(*canon.joins)
                        : exits_m.try_emplace(canon.exit, land.level_m[canon.exit]).first->second;
    next_m = std::min(next_m, canon.level_m.back());
  }
  for (Canon& canon : canons_)
    canon.level_m.back() = canon.joins ? level_at(*canon.joins) : exits_m[canon.exit];
  for (const auto& [node, place] : banks_) work.drawn_m[node] = level_at(place);
  cut_outlets(land, work, exits_m);
  notch_banks(land, work);
}

void Canons::notch_banks(Watershed& land, const Handiwork& work) const {
  if (banks_.empty()) return;
  std::vector<float> drops_m(land.mesh.size());
  for (const int node : land.flow.uphill) {
    const int receiver = land.flow.receivers[node];
    const bool is_bank = work.is_bank(node);
    if ((!is_bank && drops_m[receiver] == 0) || work.holds[node] == Handiwork::kOldLake) continue;
    const float below_m = is_bank ? work.drawn_m.at(node) : land.level_m[receiver];
    const float fall_m = std::max(0.F, land.level_m[node] - below_m);
    const float step_m = is_bank ? fall_m : std::min(fall_m, drops_m[receiver]);
    const float drop_m = 0.85F * step_m * (1 - portable_pow(land.area_cells[node] + 1, -0.6F)) - 5;
    land.level_m[node] -= drops_m[node] = std::max(0.F, drop_m);
  }
}

void Canons::turn(Reach& reach, int node) const {
  const auto found = banks_.find(node);
  if (found == banks_.end()) return;
  const auto [place, point] = found->second;
  const Canon& canon = canons_[place];
  reach.line.to = canon.line[point];
  reach.from_heading = direction(reach.line.step());
  reach.to_heading =
      joining_heading(reach.line, direction(canon.line[point] - canon.line[point - 1]));
  reach.to_level_m = std::min(reach.from_level_m, canon.level_m[point]);
  reach.to_half_m = reach.from_half_m;
}

void Canons::add_reaches(std::vector<Reach>& reaches, const Watershed& land,
                         const std::vector<float>& bed_m3s, const std::vector<float>& flow_m3s,
                         float cell_m, const WaterParams& params) const {
  constexpr float kSourceCells = 5;  // so that it has a valley from the start
  constexpr float kMostEase = 0.25F;
  struct Load {
    float cells = 0;
    float bed_m3s = 0;
    float flow_m3s = 0;
    void operator+=(const Load& other) {
      cells += other.cells, bed_m3s += other.bed_m3s, flow_m3s += other.flow_m3s;
    }
  };
  std::map<CanonPoint, Load> inflows;
  for (const auto& [node, place] : banks_)
    inflows[place] += {land.area_cells[node], bed_m3s[node], flow_m3s[node]};
  for (int place = static_cast<int>(canons_.size()) - 1; place >= 0; --place) {
    const Canon& canon = canons_[place];
    const int last = static_cast<int>(canon.line.size()) - 1;
    const auto held = [&](int i) { return std::clamp(i, 0, last); };
    const auto heading_at = [&](int i) {
      return direction(canon.line[held(i + 1)] - canon.line[held(i - 1)]);
    };
    Load load{kSourceCells, canon.source_m3s, canon.source_m3s};
    for (int i = 0; i < last; ++i) {
      load += inflows[{place, i}];
      Reach reach{.id = canon.seed[i].bits(),
                  .line = {canon.line[i], canon.line[i + 1]},
                  .from_heading = heading_at(i),
                  .to_heading = heading_at(i + 1),
                  .from_level_m = canon.level_m[i],
                  .to_level_m = canon.level_m[i + 1],
                  .area_km2 = load.cells * square(cell_m / 1000),
                  .mark = canon.mark,
                  .fixed = canon.exact};
      const float run_m =
          length(canon.line[held(i + 3)] - canon.line[held(i - 2)]) * cell_m / kCellPixels;
      fill_channel(reach, std::max(load.bed_m3s, least_m3s(params)),
                   (canon.level_m[held(i - 2)] - canon.level_m[held(i + 3)]) / (run_m + 1), params);
      reach.ease = std::min(reach.ease, kMostEase);
      set_flow(reach, load.flow_m3s, params);
      if (canon.is_drawn) reach.rank_m3s = std::max(reach.rank_m3s, kDrawnRankM3s);
      reaches.push_back(reach);
    }
    load += inflows[{place, last}];
    if (canon.joins) inflows[*canon.joins] += load;
  }
}

}  // namespace terrane
