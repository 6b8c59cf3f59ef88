#include "imports/azgaar_map.hpp"
#include "people/register.hpp"
#include "world/terrain_version.hpp"

namespace terrane::azgaar {
namespace {

constexpr std::size_t kMostSteps = 2000;

WorldPoint on_nearest_edge(WorldPoint at, const Recipe& recipe) {
  const double east = recipe.width_m / 2;
  const double north = recipe.height_m / 2;
  return east - std::abs(at.x) < north - std::abs(at.y)
             ? WorldPoint{std::copysign(east, at.x), at.y}
             : WorldPoint{at.x, std::copysign(north, at.y)};
}

/// Its stretches on land, each from shore to shore.
std::vector<Path> stretches_of(const MapNode& river, const Map& map) {
  const std::vector<MapNode> steps = river["cells"].list(kMostSteps);
  // One that was edited by hand has a point for each cell.
  const std::vector<MapNode> points = river["points"].list(kMostSteps);
  std::vector<Path> stretches;
  std::optional<WorldPoint> last;
  bool was_land = false;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (steps[i].json() == -1) {
      if (was_land) stretches.back().push_back(on_nearest_edge(*last, map.draft.recipe));
      break;
    }
    const Cell& cell = map.cells[steps[i].index(map.cells.size())];
    const WorldPoint at =
        points.size() == steps.size() ? map.draft.point(points[i].at(0), points[i].at(1)) : cell.at;
    if (cell.is_land() && !was_land)
      stretches.push_back(last ? Path{partway(*last, at, 0.5)} : Path());
    if (cell.is_land() && last != at) stretches.back().push_back(at);
    if (!cell.is_land() && was_land) stretches.back().push_back(partway(*last, at, 0.7));
    last = at;
    was_land = cell.is_land();
  }
  std::erase_if(stretches, [](const Path& line) { return length_m(line) < 1; });
  return stretches;
}

/// Of two drawn rivers that meet, the longer runs on. So a tributary that is about as long as its
/// river stops a little short, and finds its own way for the rest.
void give_way(std::vector<Course>& courses, double gap) {
  std::map<std::pair<double, double>, double> passing_m;
  for (const Course& course : courses) {
    const double whole_m = length_m(course.line);
    for (const auto [x, y] : std::span(course.line).first(course.line.size() - 1))
      passing_m[{x, y}] = whole_m;
  }
  for (Course& course : courses) {
    Path& line = course.line;
    const auto joined = passing_m.find({line.back().x, line.back().y});
    if (joined == passing_m.end() || length_m(line) < 0.9 * joined->second) continue;
    const double kept_m = std::max(length_m(line) / 2, length_m(line) - gap);
    const WorldPoint end = point_along(line, kept_m);
    while (length_m(line) >= kept_m) line.pop_back();
    line.push_back(end);
  }
}

}  // namespace

std::vector<Course> courses_of(Map& map) {
  std::vector<Course> courses;
  for (const MapNode& river : map.entries("rivers")) {
    const std::vector<Path> stretches = stretches_of(river, map);
    const auto longest =
        std::ranges::max_element(stretches, {}, [](const Path& line) { return length_m(line); });
    for (const Path& line : stretches) {
      courses.push_back({river, bent(bent(bent(line, 0.22), 0.3), 0.36),
                         river["discharge"].number_or(0, 0, 1e9), &line == &*longest});
    }
    stretches.empty() ? map.draft.leave("river, with no course on land") : map.draft.take("river");
  }
  std::ranges::stable_sort(courses, {}, &Course::discharge);
  return courses;
}

void add_rivers(Map& map, const std::vector<Course>& courses) {
  std::vector<Course> drawn = courses;
  give_way(drawn, 1.6 * frame_of(map.draft.recipe).cell_m());
  for (const Course& course : drawn) {
    // The rain gives most of the water; this keeps a desert's river flowing.
    map.draft.add_mark(course.river, Tool::kRiver, course.line,
                       {{"discharge", std::clamp(0.05 * course.discharge, 1., 200.)},
                        {"name", course.is_named ? course.river["name"].name() : ""}});
    if (!course.is_named || !course.river["i"].exists()) continue;
    // A mark has no description, so a note lies along it on a route that is not drawn.
    if (const std::string note = map.take_note("river", course.river); !note.empty()) {
      map.draft.add_item(course.river, {{"kind", "route"},
                                        {"class", "river"},
                                        {"layer", "Nature"},
                                        {"name", course.river["name"].name()},
                                        {"description", note},
                                        {"text_colour", "none"},
                                        {"points", points_json(course.line)}});
    }
  }
}

}  // namespace terrane::azgaar
