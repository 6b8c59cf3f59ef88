#include "detail/brooks.hpp"

#include <queue>

#include "detail/edited_rivers.hpp"
#include "water/channel.hpp"

namespace terrane {
namespace {

constexpr float kStepPx = 3;

std::vector<Vec2> line_on(const Path& points, const Frame& frame, int level,
                          const PixelRect& area) {
  const double pixel_m = frame.pixel_m(level);
  std::vector<Vec2> line;
  for (const WorldPoint point : spline_through(points, kStepPx * pixel_m)) {
    // Snapped before the corner is taken away, so that every tile finds the same point.
    const auto along = [&](double metres, int corner) {
      return static_cast<float>(std::round(metres / pixel_m * 256) / 256 - corner);
    };
    const Vec2 at{along(frame.lattice_x(point.x), area.left),
                  along(frame.lattice_y(point.y), area.top)};
    if (line.empty() || at != line.back()) line.push_back(at);
  }
  return line;
}

/// The way on from a point to water that is no higher than `level_m`, downhill where it can be
/// (Dijkstra). It leaves out the start, and is empty if there is no such water.
std::vector<Vec2> way_on(const Patch& patch, const std::vector<Vec2>& drawn, float level_m) {
  const Grid& ground_m = patch.clay.ground_m;
  const PixelRect inside = ground_m.rect().grown(-2);
  const Vec2 start = drawn.back();
  GridOf<int> streams(ground_m.width(), ground_m.height(), -1);
  for (const Reach& reach : patch.reaches) {
    const PixelRect at{floor_to_int(reach.line.from.x), floor_to_int(reach.line.from.y), 1, 1};
    if (overlap(at, inside) && reach.from_level_m <= level_m && reach.line.from != start)
      streams(at.left, at.top) = static_cast<int>(&reach - patch.reaches.data());
  }
  using Pixel = std::pair<int, int>;
  std::map<Pixel, Pixel> before;
  for (std::size_t i = 1; i < drawn.size(); ++i) {  // it may not cross itself
    const Segment piece{drawn[i - 1], drawn[i]};
    for_each_pixel(piece.bounds(1), [&](int x, int y) {
      if (distance_squared(pixel_centre(x, y), piece) < 2 &&
          length(pixel_centre(x, y) - start) > 1.5F)
        before[{x, y}] = {x, y};
    });
  }
  using Step = std::tuple<float, Pixel, Pixel>;
  std::priority_queue<Step, std::vector<Step>, std::greater<>> cheapest;
  const Pixel first{floor_to_int(start.x), floor_to_int(start.y)};
  if (overlap(inside, {first.first, first.second, 1, 1})) cheapest.emplace(0, first, first);
  const auto per_m = static_cast<float>(60 / patch.clay.pixel_m);
  while (!cheapest.empty()) {
    const auto [cost, at, from] = cheapest.top();
    cheapest.pop();
    if (!before.emplace(at, from).second) continue;
    const auto [x, y] = at;
    if (streams(x, y) >= 0 || patch.shore_px(x, y) < -3) {
      std::vector<Vec2> way{streams(x, y) >= 0 ? patch.reaches[streams(x, y)].line.from
                                               : pixel_centre(x, y)};
      for (Pixel back = at; back != first; back = before.at(back)) {
        const Vec2 point = pixel_centre(back.first, back.second);
        if (length(point - way.back()) >= kStepPx && length(point - start) >= kStepPx)
          way.push_back(point);
      }
      return {way.rbegin(), way.rend()};
    }
    for_each_pixel(PixelRect{x, y, 1, 1}.grown(1).clipped(inside), [&](int u, int v) {
      const float rise_m = ground_m(u, v) - ground_m(at.first, at.second);
      const float px = length(pixel_centre(u, v) - pixel_centre(at.first, at.second));
      // Steps are cheaper the more steeply they fall, so it keeps to the valley's floor.
      const float toll = rise_m > 0 ? px + 8 * per_m * rise_m : px * px / (px - per_m * rise_m);
      if (!before.contains({u, v})) cheapest.emplace(cost + toll, Pixel{u, v}, at);
    });
  }
  return {};
}

struct Station {
  Vec2 at;
  float level_m;
};

class BrookLayer {
 public:
  BrookLayer(const Placed& placed, const Patch& patch, const Base& base)
      : placed_(placed), patch_(patch), base_(base), brook_{patch.area}, streams_(patch.reaches) {}

  Brook run() && {
    const std::vector<Vec2> drawn =
        line_on(placed_.mark->points, base_.frame, patch_.level, patch_.area);
    stations_.push_back({drawn[0], patch_.clay.ground_m.sample(drawn[0])});
    for (std::size_t i = 1; i < drawn.size(); ++i) flow_to(drawn[i], false);
    if (deepest_cut_m_ > least_conflict_m(static_cast<float>(patch_.clay.pixel_m))) {
      const double pixel_m = patch_.clay.pixel_m;
      brook_.conflicts.push_back(
          climb_conflict(*placed_.mark,
                         base_.frame.to_world((patch_.area.left + double{deepest_at_.x}) * pixel_m,
                                              (patch_.area.top + double{deepest_at_.y}) * pixel_m),
                         deepest_cut_m_));
    }
    const std::vector<Vec2> way = way_on(patch_, drawn, stations_.back().level_m);
    for (const Vec2 at : way) {
      if (!ended_) flow_to(at, true);
    }
    const auto joined = std::ranges::find(patch_.reaches, stations_.back().at,
                                          [](const Reach& reach) { return reach.line.from; });
    if (joined != patch_.reaches.end()) arrive(joined->from_level_m);
    add_reaches(!way.empty());
    return std::move(brook_);
  }

 private:
  /// Ends at the level of the water that it joins, which nothing before may lie under.
  void arrive(float level_m) {
    for (Station& station : stations_) station.level_m = std::max(station.level_m, level_m);
    stations_.back().level_m = level_m;
  }

  void add_station(Vec2 at, float most_m) {
    const float ground_m =
        patch_.shore_px.sample(at) < 0
            ? patch_.water_level_m.clamped(floor_to_int(at.x), floor_to_int(at.y))
            : std::min(patch_.clay.ground_m.sample(at), most_m);
    if (ground_m - stations_.back().level_m > deepest_cut_m_)
      deepest_cut_m_ = ground_m - stations_.back().level_m, deepest_at_ = at;
    if (at != stations_.back().at)
      stations_.push_back({at, std::min(ground_m, stations_.back().level_m)});
  }

  /// A stream in the way is split there. On the drawn line the brook carries on, and takes the
  /// water of a smaller one.
  void flow_to(Vec2 to, bool may_end) {
    const Segment step{stations_.back().at, to};
    std::map<float, Reach> crossed;  // by the share of the way
    for (const Reach& reach : streams_) {
      if (!intersect(step, reach.line) || share_an_end(step, reach.line)) continue;
      const float turn = cross(step.step(), reach.line.step());
      if (turn != 0) crossed[cross(reach.line.from - step.from, reach.line.step()) / turn] = reach;
    }
    for (const auto& [share, reach] : crossed) {
      const Vec2 at = snapped(step.from + step.step() * share);
      const float along = share_along(at, reach.line);
      const auto halves = reach.split(at, direction(reach.line.step()),
                                      blend(reach.from_level_m, reach.to_level_m, along), along);
      add_station(at, halves[0].to_level_m);
      brook_.replaced.insert(reach.id);
      std::erase(streams_, reach);
      std::erase(brook_.reaches, reach);
      const bool carries_on = may_end || reach.bed_m3s > placed_.mark->discharge_m3s;
      for (const Reach& half : std::span(halves).first(carries_on ? 2 : 1)) {
        if (half.line.from == half.line.to) continue;
        streams_.push_back(half);
        brook_.reaches.push_back(half);
      }
      ended_ = may_end;
      if (ended_) return arrive(halves[0].to_level_m);
    }
    add_station(to, std::numeric_limits<float>::max());
  }

  void add_reaches(bool finds_water) {
    const Mark& mark = *placed_.mark;
    const auto pixel_m = static_cast<float>(patch_.clay.pixel_m);
    const int last = static_cast<int>(stations_.size()) - 1;
    const auto heading_at = [&](int i) {
      return direction(stations_[std::min(i + 1, last)].at - stations_[std::max(i - 1, 0)].at);
    };
    const float slope = (stations_[0].level_m - stations_[last].level_m) /
                        (kStepPx * pixel_m * static_cast<float>(last + 1));
    for (int i = 0; i < last; ++i) {
      Reach& reach = brook_.reaches.emplace_back(
          Reach{.id = seed_of_course(base_.seed["brooks"], mark)[i].bits(),
                .line = {stations_[i].at, stations_[i + 1].at},
                .from_heading = heading_at(i),
                .to_heading = heading_at(i + 1),
                .from_level_m = stations_[i].level_m,
                .to_level_m = stations_[i + 1].level_m,
                .area_km2 = static_cast<float>(4 + i) * square(kCellPixels * pixel_m / 1000),
                .mark = mark.id,
                .fixed = mark.exact,
                .loose = finds_water});
      fill_channel(reach, std::max(mark.discharge_m3s, least_m3s(base_.water)), slope, base_.water);
      reach.ease = std::clamp(reach.ease, 0.F, 0.25F);
      if (mark.tool == Tool::kRiver) reach.rank_m3s = std::max(reach.rank_m3s, kDrawnRankM3s);
    }
  }

  const Placed& placed_;
  const Patch& patch_;
  const Base& base_;
  Brook brook_;
  std::vector<Reach> streams_;  // as split so far, for a brook may cross one twice
  std::vector<Station> stations_;
  bool ended_ = false;
  float deepest_cut_m_ = 0;
  Vec2 deepest_at_;
};

}  // namespace

void Brook::lay(std::vector<Reach>& others, const PixelRect& frame, float pixel_m) const {
  std::erase_if(others, [&](const Reach& reach) { return replaced.contains(reach.id); });
  const Vec2 shift{static_cast<float>(area.left - frame.left),
                   static_cast<float>(area.top - frame.top)};
  for (const Reach& reach : reaches) {
    if (overlap(reach.moved(shift).bounds(pixel_m, 0), {0, 0, frame.width, frame.height}))
      others.push_back(reach.moved(shift));
  }
}

Brook brook_of(const Placed& placed, const Patch& patch, const Base& base) {
  return BrookLayer(placed, patch, base).run();
}

std::vector<Reach> sketch_of(const Placed& placed, const Base& base, int level,
                             const PixelRect& area) {
  const Mark& mark = *placed.mark;
  const std::vector<Vec2> line = line_on(mark.points, base.frame, level, area);
  const auto in_base = [&](double metres) {
    return static_cast<float>(metres / base.frame.pixel_m(-1));
  };
  const WorldPoint end = mark.points.back();
  const float level_m = base.ground_m.sample(
      {in_base(base.frame.lattice_x(end.x)), in_base(base.frame.lattice_y(end.y))});
  std::vector<Reach> reaches;
  for (int i = 1; i < std::ssize(line); ++i) {
    const Vec2 heading = direction(line[i] - line[i - 1]);
    Reach reach{seed_of_course(base.seed["sketches"], mark)[i].bits(),
                {line[i - 1], line[i]},
                heading,
                heading,
                level_m,
                level_m};
    fill_channel(reach, std::max(mark.discharge_m3s, least_m3s(base.water)), 0.01F, base.water);
    reach.rank_m3s = kDrawnRankM3s;
    reach.mark = mark.id;
    reach.loose = true;
    if (overlap(reach.line.bounds(0), {0, 0, area.width, area.height})) reaches.push_back(reach);
  }
  return reaches;
}

}  // namespace terrane
