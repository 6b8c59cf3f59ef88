#include "chart/chart.hpp"

#include <nlohmann/json.hpp>

#include "chart/grid_cells.hpp"
#include "chart/object_figures.hpp"
#include "objects/outline.hpp"
#include "people/resources.hpp"
#include "people/stand_ins.hpp"
#include "people/strategic.hpp"

namespace terrane {
namespace {

constexpr double kLargeLetter = 20;
constexpr double kBreakWidth = 8;
constexpr double kSlack = 3;  // units by which a point may miss what it picks
constexpr double kClearingReach = Scene::kReach + 16;  // no symbol is larger

bool is_strategic(const Item* object) {
  return object->kind == Kind::kPin && object->is_generated &&
         std::ranges::count(kStrategicKinds, object->subclass) > 0;
}

}  // namespace

Chart::Chart(const World& world, Items items, ChartSpec spec, std::shared_ptr<Scenery> scenery)
    : world_(world),
      items_(std::move(items)),
      spec_(std::move(spec)),
      scenery_(std::move(scenery)),
      appearances_(items_, spec_.style, spec_.scale.unit_m()),
      populace_(world, items_, spec_.showing(), spec_.scale.unit_m()),
      masks_{{{world, spec_.scale, true}, {world, spec_.scale, false}}},
      labeller_(
          world, [this](const WorldRect& window) { return stored_in(window); },
          [this](const WorldRect& window) { return populace_.places_in(window); }, appearances_,
          spec_.scale) {}

std::vector<const Item*> Chart::stored_in(const WorldRect& window) const {
  std::vector<const Item*> objects = items_.in(window, spec_.showing());
  if (spec_.scale.unit_m() < 1000) {
    for (const Item* near : items_.following_in(window.grown(Populace::kStrayM), spec_.showing())) {
      if (!near->bounds.meets(window)) objects.push_back(near);
    }
  }
  if (!spec_.style.strategic) std::erase_if(objects, is_strategic);
  return objects;
}

std::vector<const Item*> Chart::objects_near(const Box& box) const {
  std::vector<const Item*> objects =
      stored_in(spec_.scale.in_world(box.grown(kLargestIcon / 2 + 4)));
  items_.sort_for_drawing(objects);
  // A harbour or a crossing often has a town on it, which it must not hide.
  std::stable_partition(std::ranges::find(objects, Kind::kPin, &Item::kind), objects.end(),
                        is_strategic);
  return objects;
}

std::optional<Json> Chart::derived_at(WorldPoint at) {
  std::optional<Json> place = place_at(at);
  return place ? std::move(place) : work_at(at);
}

std::optional<Json> Chart::place_at(WorldPoint at) {
  const ChartScale& scale = spec_.scale;
  const Box near = Box::around(scale(at), kSlack, kSlack);
  std::set<ItemId> labelled;
  for (const Label* label : labels_in(near)) {
    if (std::ranges::any_of(label->boxes, [&](const Box& letter) { return letter.meets(near); }))
      labelled.insert(label->subject);
  }
  for (const Item* place : populace_.places_in(scale.in_world(near.grown(kLesserReach)))) {
    const std::shared_ptr<const Appearance> look = appearances_.of(*place);
    const bool is_on_icon =
        appearances_.icon(*look, 0) && near.grown(look->size / 2).holds(scale(place->core));
    if (is_on_icon || labelled.contains(place->id)) return edit_to_store(*place, place->shapes[0]);
  }
  return std::nullopt;
}

std::optional<Json> Chart::work_at(WorldPoint at) {
  const ChartScale& scale = spec_.scale;
  const WorldRect window =
      scale.in_world(Box::around(scale(at), kSlack, kSlack).grown(kLargestIcon));
  const auto [under, over] = populace_.works_in(window);
  std::vector<const Item*> works = under;
  works.insert(works.end(), over.begin(), over.end());
  std::ranges::reverse(works);
  for (const Item* work : works) {
    if (!can_be_stored(*work)) {
      // A town's ground covers the fields beneath it.
      if (work->kind == Kind::kRegion && holds(work->shapes[0].lines, at)) break;
      continue;
    }
    const double reach = std::max<double>(kSlack, appearances_.of(*work)->line_width / 2);
    const auto is_hit = [&](const Geometry& shape) {
      if (shape.type == Geometry::Type::kPolygon) return holds(shape.lines, at);
      const Walk walk(scale(shape.lines[0]));
      return length(walk.at(walk.nearest(scale(at))) - scale(at)) <= reach;
    };
    // A lane is one line, but is drawn in pieces that find their way over the ground.
    if (work->follow == Follow::kGround) {
      if (std::ranges::any_of(populace_.shapes_of(*work, window), is_hit))
        return edit_to_store(*work, work->shapes[0]);
    } else if (const auto hit = std::ranges::find_if(work->shapes, is_hit);
               hit != work->shapes.end()) {
      return edit_to_store(*work, *hit);
    }
  }
  return std::nullopt;
}

/// An icon at each point of a lattice where there is one, and the ground is free.
void Chart::add_resources(const Box& box, std::span<const Box> taken, Drawing& drawing) {
  constexpr int kPitch = 26;
  const Box seen = box.grown(kPitch).clipped(world_box());
  const Point corner =
      Point{std::floor(seen.left / kPitch), std::floor(seen.top / kPitch)} * kPitch;
  const auto count = [](double units) {
    return std::max(1, static_cast<int>(std::ceil(units / kPitch)));
  };
  const View view(world_.frame(), spec_.scale.in_world(corner), kPitch * spec_.scale.unit_m(),
                  count(seen.right - corner.x), count(seen.bottom - corner.y));
  const Mosaic tiles = tiles_for(world_, view, view.pixels());
  const ByteGrid ids = resources_of(Survey(world_, view, tiles, view.pixels()));
  for_each_pixel(ids.rect(), [&](int x, int y) {
    const Item pin{.subclass = std::string(kResources.at(ids(x, y)).key)};
    const auto icon =
        ids(x, y) == kNoResource ? nullptr : appearances_.icon(*appearances_.of(pin), 0);
    const Seed draw =
        Seed().at(floor_to_int(corner.x / kPitch) + x, floor_to_int(corner.y / kPitch) + y);
    const Point place{x + 0.25 + 0.5 * draw.unit(0), y + 0.25 + 0.5 * draw.unit(1)};
    if (!icon) return;
    const Point at = corner + place * kPitch;
    if (std::ranges::none_of(taken,
                             [&](const Box& other) { return other.meets(icon->bounds.moved(at)); }))
      drawing.add(Stamp{icon, at});
  });
}

void Chart::add_object(const Item& object, const Box& box, Clearing& clearing, Figures& figures) {
  Drawing& drawing = figures.objects;
  const ChartScale& scale = spec_.scale;
  const std::shared_ptr<const Appearance> look = appearances_.of(object);
  if (object.kind == Kind::kPicture) {
    constexpr double kWidest = 600'000;  // beyond it, Cairo's numbers overflow
    const double width = object.number("width", 0) / scale.unit_m();
    if (width >= 1 && width <= kWidest)
      drawing.add(Decal{items_.find(object.image)->picture, scale(object.shapes[0].lines[0][0]),
                        width, object.angle, look->opacity});
    return;
  }
  std::vector<Geometry> shapes =
      populace_.shapes_of(object, scale.in_world(box.grown(kClearingReach)));
  if (object.kind == Kind::kLabel) shapes.erase(shapes.begin());
  Drawing& under = look->clip == "none" ? drawing : figures.clipped.at(look->clip == "dry" ? 0 : 1);
  std::vector<Line> paths;
  for (const Geometry& shape : shapes) {
    if (shape.type == Geometry::Type::kPoints) continue;
    const std::vector<Line> lines = lines_on_chart(shape, object.is_smooth, scale);
    if (shape.type == Geometry::Type::kPolygon) add_region(lines, *look, box, under, object.angle);
    if (shape.type == Geometry::Type::kPolygon && scenery_ && look->ground.shows())
      clearing.add_within(lines);
    if (shape.type == Geometry::Type::kPath) paths.push_back(lines[0]);
    if (shape.type == Geometry::Type::kPath && scenery_ && look->colour.shows())
      clearing.add(lines[0], look->line_width / 2);
  }
  add_route(paths, *look, box, under);
  for (const WorldPoint point : icon_points(object)) {
    const std::shared_ptr<const Symbol> icon = appearances_.icon(*look, object.image);
    if (!icon) break;
    drawing.add(Stamp{icon, scale(point)});
    if (scenery_) clearing.add(Box::around(scale(point), look->size / 2, look->size / 2).grown(2));
  }
}

std::vector<Box> Chart::icon_boxes(std::span<const Item* const> objects) {
  std::vector<Box> boxes;
  for (const Item* object : objects) {
    for (const WorldPoint point : icon_points(*object)) {
      const std::shared_ptr<const Appearance> look = appearances_.of(*object);
      if (has_icon(*object, *look))
        boxes.push_back(Box::around(spec_.scale(point), look->size / 2, look->size / 2));
    }
  }
  return boxes;
}

/// The stored objects and the derived ones, from the bottom up.
std::vector<const Item*> Chart::all_near(const Box& box) {
  const WorldRect window = spec_.scale.in_world(box);
  // Stored routes run over fields and lanes, and under the streets of towns and all pins. Roads and
  // borders do so even where a lower layer has pins.
  auto [objects, streets] = populace_.works_in(window);
  std::vector<const Item*> stored = objects_near(box);
  const auto pins = std::stable_partition(
      std::ranges::find(stored, Kind::kPin, &Item::kind), stored.end(), [](const Item* object) {
        return object->kind != Kind::kPin && object->follow != Follow::kNothing;
      });
  std::ranges::copy(populace_.places_in(window), std::back_inserter(streets));
  objects.insert(objects.end(), stored.begin(), pins);
  objects.insert(objects.end(), streets.begin(), streets.end());
  objects.insert(objects.end(), pins, stored.end());
  return std::move(objects);
}

/// Returns the breaks that the lines of the land make for them.
Drawing Chart::add_labels(const Box& box, std::vector<Box>& taken, Clearing& clearing,
                          Drawing& drawing) {
  Drawing breaks;
  for (const Label* label : labels_in(box)) {
    taken.insert(taken.end(), label->boxes.begin(), label->boxes.end());
    // A name that is spread over a range must not flatten it, but black cannot be read on black.
    const bool is_spread =
        !label->lines.empty() && label->lines[0].spacing >= 0.2 && spec_.style.shade.shows();
    for (const Words& words : label->lines) {
      // The lines of the land break well clear of small letters among them, and of all in one ink.
      if (spec_.style.grey || (is_spread && words.size < kLargeLetter))
        breaks.add(stroked(words.outline(), words.halo, kBreakWidth));
      drawing.add(words);
    }
    for (const Box& letter : label->boxes)
      clearing.add(letter, is_spread ? Hold::kOpenGround : Hold::kObject);
  }
  return breaks;
}

Chart::Figures Chart::figures_in(const Box& box, const Progress& progress) {
  Figures figures;
  const Box around = box.grown(kClearingReach);
  Clearing clearing(around);
  const std::vector<const Item*> objects = all_near(around);
  for (const Item* object : objects) add_object(*object, box, clearing, figures);
  for (std::size_t i = 0; i < masks_.size(); ++i) {
    if (!figures.clipped.at(i).figures.empty()) figures.masks.at(i) = masks_.at(i).over(box);
  }
  std::vector<Box> taken = icon_boxes(objects);
  const Drawing breaks = add_labels(around, taken, clearing, figures.objects);
  Drawing grid;
  if (spec_.grid && box.meets(world_box()))
    add_grid(*spec_.grid, spec_.scale, world_.frame().bounds(), spec_.style,
             box.clipped(world_box()), taken, clearing, grid);
  for (const Scene::Part& part :
       scenery_ ? scenery_->parts_in(box, progress) : std::vector<Scene::Part>()) {
    if (!clearing.displaces(part.footing))
      (part.tier < Tier::kRivers ? figures.ground : figures.land).figures.push_back(part.figure);
  }
  if (spec_.style.resources && box.meets(world_box())) add_resources(box, taken, figures.land);
  figures.land.add(breaks);
  figures.land.add(grid);
  return figures;
}

}  // namespace terrane
