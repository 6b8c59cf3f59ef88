#include "world/rivers.hpp"

#include <map>
#include <set>

#include "world/stretches.hpp"

namespace terrane {
namespace {

constexpr float kVisibleWaterPx = 1;  // a river is not cut at water narrower than twice this

using Place = std::pair<double, double>;

Place place_of(const Station& station) { return {station.point.at.x, station.point.at.y}; }
float discharge_of(const Stretch& stretch) { return stretch.stations.front().point.discharge_m3s; }

/// A river before it is cut at standing water.
struct Course {
  std::vector<Station> stations;
  RiverEnd ends;
  std::int64_t mark;
};

/// Joins stretches end to end. At a confluence a drawn river carries on, or else the larger branch.
std::vector<Course> chain(const std::vector<Stretch>& stretches) {
  std::map<Place, const Stretch*> leaving;
  std::map<Place, const Stretch*> arriving;
  const auto offer = [](const Stretch*& largest, const Stretch& stretch, std::int64_t mark_below) {
    const auto claim = [&](const Stretch& one) {
      return std::tuple(one.mark != 0, one.mark == mark_below, discharge_of(one));
    };
    if (largest == nullptr || claim(stretch) > claim(*largest)) largest = &stretch;
  };
  for (const Stretch& stretch : stretches)
    offer(leaving[place_of(stretch.stations.front())], stretch, 0);
  for (const Stretch& stretch : stretches) {
    const Place end = place_of(stretch.stations.back());
    offer(arriving[end], stretch, leaving.contains(end) ? leaving[end]->mark : 0);
  }
  const auto onward = [&](const Stretch& stretch) -> const Stretch* {
    const Place end = place_of(stretch.stations.back());
    const auto next = leaving.find(end);
    const bool carries_on =
        next != leaving.end() && arriving[end] == &stretch && next->second->mark == stretch.mark;
    return carries_on ? next->second : nullptr;
  };
  std::vector<Course> courses;
  for (const Stretch& first : stretches) {
    const Place source = place_of(first.stations.front());
    if (arriving.contains(source) && onward(*arriving[source]) == &first) continue;
    Course course{{first.stations.front()}, RiverEnd::kRiver, first.mark};
    for (const Stretch* stretch = &first; stretch != nullptr;) {
      course.stations.insert(course.stations.end(), stretch->stations.begin() + 1,
                             stretch->stations.end());
      if (!leaving.contains(place_of(course.stations.back())) &&
          (stretch->leaves_view || !stretch->loose))
        course.ends = stretch->leaves_view ? RiverEnd::kEdge : RiverEnd::kSink;
      stretch = onward(*stretch);
    }
    courses.push_back(std::move(course));
  }
  std::ranges::stable_sort(courses, std::greater<>(), [](const Course& course) {
    return course.stations.back().point.discharge_m3s;
  });
  return courses;
}

/// Where the stretch between two stations meets the shore.
RiverPoint shore_between(const Station& upper, const Station& lower) {
  const float share = std::clamp(upper.shore_px / (upper.shore_px - lower.shore_px), 0.02F, 0.98F);
  return {partway(upper.point.at, lower.point.at, share),
          std::lerp(upper.point.level_m, lower.point.level_m, share), lower.point.discharge_m3s,
          lower.point.width_m};
}

class ShoreCutter {
 public:
  /// Larger rivers must come first, so that a tributary knows whether its river is still there.
  void add(const Course& course, const std::string& name) {
    name_ = name;
    const std::vector<Station>& stations = course.stations;
    std::vector<RiverPoint> points;
    for (std::size_t first = 0, end = 0; first < stations.size(); first = end) {
      const bool wet = stations[first].shore_px <= 0;
      float deepest = 0;
      for (; end < stations.size() && (stations[end].shore_px <= 0) == wet; ++end) {
        deepest = std::min(deepest, stations[end].shore_px);
      }
      const bool is_mouth = end == stations.size() && !shown_.contains(place_of(stations.back()));
      const bool joins_shown = end == stations.size() && !is_mouth;
      if (!wet ||
          (!is_mouth && (deepest > -kVisibleWaterPx || (joins_shown && end == first + 1)))) {
        for (std::size_t i = first; i < end; ++i) keep(points, stations[i]);
        continue;
      }
      if (first > 0) points.push_back(shore_between(stations[first - 1], stations[first]));
      finish(points, stations[first].by_sea ? RiverEnd::kSea : RiverEnd::kLake);
      if (end < stations.size()) points.push_back(shore_between(stations[end - 1], stations[end]));
    }
    const bool ends_in_lake = stations.back().drawn_in_lake && course.ends != RiverEnd::kEdge;
    finish(points, ends_in_lake ? RiverEnd::kLake : course.ends);
  }

  std::vector<River> take() { return std::move(rivers_); }

 private:
  void keep(std::vector<RiverPoint>& points, const Station& station) {
    points.push_back(station.point);
    if (station.shore_px <= 0) shown_.insert(place_of(station));
  }

  void finish(std::vector<RiverPoint>& points, RiverEnd ends) {
    if (points.size() > 1) rivers_.push_back({points, ends, name_});
    points.clear();
  }

  std::set<Place> shown_;  // stations in the water that a river nevertheless runs through
  std::vector<River> rivers_;
  std::string name_;
};

}  // namespace

std::string_view name_of(RiverEnd end) {
  constexpr std::array<std::string_view, 5> kNames{"river", "sea", "lake", "edge", "sink"};
  return kNames.at(static_cast<std::size_t>(end));
}

std::vector<River> trace_rivers(const World& world, const View& view, const Progress& progress) {
  ShoreCutter cutter;
  std::map<std::int64_t, std::string> names;
  for (const Mark& mark : world.recipe().marks) {
    if (mark.family() == Family::kWater) names[mark.id] = mark.name;
  }
  for (const Course& course : chain(gather_stretches(world, view, progress)))
    cutter.add(course, names[course.mark]);
  std::vector<River> rivers = cutter.take();
  std::ranges::stable_sort(rivers, std::greater<>(),
                           [](const River& river) { return river.points.back().discharge_m3s; });
  return rivers;
}

}  // namespace terrane
