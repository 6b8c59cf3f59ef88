#include "objects/item_edits.hpp"

#include <nlohmann/json.hpp>

#include "core/angles.hpp"
#include "core/error.hpp"
#include "objects/item_fields.hpp"
#include "objects/item_json.hpp"
#include "objects/outline.hpp"
#include "objects/page_spec.hpp"
#include "style/style.hpp"
#include "terrain/paths.hpp"

namespace terrane {
namespace {

std::array<ItemId, 4> references_of(const Item& item) {
  return {item.parent, item.layer, item.quick_style, item.image};
}

void overlay(Json& fields, const Json& edit) {
  for (const auto& [key, value] : edit.items()) {
    if (key == "op" || key == "id") continue;
    if (value.is_null()) {
      fields.erase(key);
    } else {
      fields[key] = value;
    }
  }
}

ItemPointer changed(const Item& item, const Json& changes) {
  Json fields = Json::parse(item.text);
  overlay(fields, changes);
  return item_of(item.id, fields);
}

double number_in(const Json& edit, std::string_view key, double least, double most, double usual) {
  const Json value = edit.value(std::string(key), Json(usual));
  Property{key, Property::Type::kNumber, "", least, most}.check(value);
  return value;
}

bool follows_pins(const Item& item) {
  return item.kind == Kind::kRoute &&
         (item.follow == Follow::kTowns || item.follow == Follow::kGround);
}

std::pair<double, double> square_metre_of(WorldPoint point) {
  return {std::floor(point.x), std::floor(point.y)};
}

/// Whether a region is redrawn so that it no longer holds the point that stood for it.
bool leaves_core_behind(const Item& before, const Item& after) {
  const auto holds_core = [](const Item& region) {
    return std::ranges::any_of(region.shapes, [&](const Geometry& shape) {
      return shape.type == Geometry::Type::kPolygon && holds(shape.lines, region.core);
    });
  };
  return after.kind == Kind::kRegion && before.core == after.core && holds_core(before) &&
         !holds_core(after);
}

}  // namespace

ItemEdits::ItemEdits(Items items, const WorldRect& world)
    : items_(std::move(items)), world_(world), count_(items_.all().size()) {
  for (const ItemPointer& item : items_.others()) others_[item->id] = item;
}

ItemPointer ItemEdits::find(ItemId id) const {
  const auto changed = changes_.find(id);
  return changed == changes_.end() ? items_.find(id) : changed->second;
}

ItemPointer ItemEdits::named(Kind kind, std::string_view name) const {
  for (const auto& [id, item] : others_) {
    if (item->kind == kind && item->name == name) return item;
  }
  return nullptr;
}

ItemId ItemEdits::resolve(const Json& reference, Kind kind, std::string_view field) const {
  ItemPointer item;
  if (reference.is_number_integer()) item = find(reference.get<ItemId>());
  if (reference.is_string()) item = named(kind, reference.get<std::string>());
  if (item && (is_object(kind) ? is_object(item->kind) : item->kind == kind)) return item->id;
  throw InputError("{} is {}, but there is no such {}; `terrane items` lists them", field,
                   in_brief(reference), is_object(kind) ? "object" : name_of(kind));
}

void ItemEdits::add(ItemId id, Json edit, ItemId parent) {
  if (++count_ > kMostItems)
    throw InputError("op adds one item too many: a world holds at most {}", kMostItems);
  if (edit["kind"] == "layer" && !edit.contains("order")) {
    double top = 0;
    for (const auto& [other, item] : others_) top = std::max(top, item->number("order", 0));
    edit["order"] = top + 1;
  }
  Json fields = Json::object();
  overlay(fields, edit);
  const auto to_copy = [&](Json& reference) {
    if (reference.is_number_integer() && copies_.contains(reference))
      reference = copies_[reference];
  };
  for (const auto& [key, value] : fields.items()) {
    if (referred_kind(Kind::kPin, key)) std::ranges::for_each(value, to_copy);
  }
  if (parent != 0) fields["parent"] = parent;
  store(id, std::move(fields), edit.contains("id"));
  if (edit["id"].is_number_integer()) copies_[edit["id"]] = id;
}

void ItemEdits::update(const Item& item, const Json& edit) {
  if (edit.value("kind", Json(name_of(item.kind))) != name_of(item.kind)) {
    throw InputError("kind is {}, but item {} stays a {}; delete it and make another",
                     in_brief(edit["kind"]), item.id, name_of(item.kind));
  }
  Json fields = Json::parse(item.text);
  fields.erase("generated");
  const Json old = item.is_locked ? fields : Json();
  overlay(fields, edit);
  if (item.is_locked && (!edit.contains("locked") || (edit["locked"] == true && fields != old)))
    throw InputError("id is {}, which is locked; unlock it first", item.id);
  store(item.id, std::move(fields));
}

void ItemEdits::store(ItemId id, Json fields, bool is_copy) {
  const ItemPointer before = find(id);
  const Kind kind = *kind_named(fields["kind"].get<std::string>());
  check_fields(kind, fields);
  for (const auto& [key, value] : fields.items()) {
    const std::optional<Kind> referred = referred_kind(kind, key);
    if (!referred) continue;
    if (key != "layers") value = resolve(value, *referred, key);
    if (!value.is_array()) continue;
    for (Json& layer : value) layer = resolve(layer, *referred, key);
  }
  if (kind == Kind::kMap && fields.contains("window"))
    fit_window(fields, is_copy || (before && before->fields->at("window") == fields["window"]));
  ItemPointer item = item_of(id, fields);
  if (before && leaves_core_behind(*before, *item)) {
    fields.erase("core");
    item = item_of(id, fields);
  }
  check(*item, before.get());
  set(id, item);
  if (!before) return;
  if (kind == Kind::kPin && before->core != item->core) pull_routes(*item, before->core);
  if (before->name == item->name) return;
  if (kind == Kind::kCulture) rename_culture(before->name, item->name);
  if (kind == Kind::kStyle) rename_style(before->name, item->name);
}

void ItemEdits::rename_style(const std::string& from, const std::string& to) {
  for (const auto& [id, other] : std::map(others_)) {
    if (other->kind == Kind::kMap && other->fields->value("style", "") == from)
      set(id, changed(*other, {{"style", to}}));
  }
}

void ItemEdits::rename_culture(const std::string& from, const std::string& to) {
  const Items now = items_.with(changes_);
  for (const ItemPointer& item : now.all()) {
    if (item->text.find("\"culture\":") == std::string::npos) continue;
    Json tags = Json::parse(item->text).value("tags", Json::object());
    if (tags["culture"] != from) continue;
    tags["culture"] = to;
    set(item->id, changed(*item, {{"tags", tags}}));
  }
}

Audience ItemEdits::audience_of(const Item& object) const {
  Audience narrowest = Audience::kAll;
  for (const Item* item = &object; item != nullptr; item = find(item->parent).get()) {
    const ItemPointer layer = find(item->layer);
    narrowest = std::max({narrowest, item->audience, layer ? layer->audience : Audience::kAll});
  }
  return narrowest;
}

/// The points of a route that the pin has passed or left aside are dropped, so it does not double
/// back.
void ItemEdits::pull_routes(const Item& pin, WorldPoint from) {
  const WorldPoint to = pin.core;
  std::set<ItemId> ids;
  for (const Item* object : items_.in(bounds_of({&from, 1}, 1), {Audience::kHidden, std::nullopt}))
    ids.insert(object->id);
  const auto [column, row] = square_metre_of(from);
  for (const double x : {column - 1, column, column + 1}) {
    for (const double y : {row - 1, row, row + 1}) {
      if (const auto found = route_ends_.find({x, y}); found != route_ends_.end())
        ids.insert(found->second.begin(), found->second.end());
    }
  }
  for (const ItemId id : ids) {
    const ItemPointer route = find(id);
    if (!route || !follows_pins(*route)) continue;
    // No route may lead its readers to a pin that is kept from them.
    if (route->is_locked || lies_on_locked_layer(*route) || audience_of(*route) < audience_of(pin))
      continue;
    Path points = route->shapes[0].lines[0];
    for (int end = 0; end < 2; ++end, std::ranges::reverse(points)) {
      if (gap_m(points.back(), from) > 1) continue;
      while (points.size() > 1 && gap_m(points.back(), from) < 1.5 * gap_m(from, to))
        points.pop_back();
      points.push_back(to);
    }
    if (points == route->shapes[0].lines[0] || length_m(points) == 0) continue;
    Json list = Json::array();
    for (const auto [x, y] : points) list.push_back({x, y});
    set(id, changed(*route, {{"points", list}}));
  }
}

/// A window that an edit leaves alone stays where it is, whatever has become of the grids.
void ItemEdits::fit_window(Json& fields, bool stays) const {
  std::optional<GridSpec> grid;
  if (fields.contains("parent"))
    grid = parse_grid(find(fields["parent"])->fields->value("grid", ""));
  if (!grid) grid = parse_grid(fields.value("grid", ""));
  const WorldRect given = window_of(fields["window"]);
  const WorldRect fitted =
      grid && !stays && fields.value("snap", true) ? grid->snapped(given) : given;
  for (const WorldRect& window : {given, fitted}) {
    if (!(std::min(window.width(), window.height()) >= 1) || !window.meets(world_.grown(-1)) ||
        std::max(window.width(), window.height()) > 4 * std::max(world_.width(), world_.height())) {
      throw InputError(
          "window must overlap the world, with each side from 1 m to 4 times the world's longer "
          "one, also once it has snapped");
    }
  }
  fields["window"] = {fitted.west, fitted.south, fitted.east, fitted.north};
}

void ItemEdits::check(const Item& item, const Item* before) const {
  if (before != nullptr && item.parent != before->parent) {
    for (ItemId above = item.parent; above != 0; above = find(above)->parent) {
      if (above == item.id) throw InputError("parent is {}, which lies within it", item.parent);
    }
  }
  if (is_object(item.kind)) {
    check_unlocked(item);
    if (before != nullptr) check_unlocked(*before);
    const WorldRect allowed = world_.grown(std::max(world_.width(), world_.height()));
    if (!allowed.holds({item.bounds.west, item.bounds.south}) ||
        !allowed.holds({item.bounds.east, item.bounds.north}))
      throw InputError("points lie over a whole side beyond the world's edge; they are in metres");
    return;
  }
  if (before == nullptr && others_.size() >= kMostOthers)
    throw InputError("kind: a world holds at most {} layers, styles, images and maps", kMostOthers);
  if (const ItemPointer namesake = named(item.kind, item.name); namesake && namesake->id != item.id)
    throw InputError("name is {}, which another {} has", in_brief(item.name), name_of(item.kind));
  if (item.picture) {
    std::int64_t pixels = item.picture->pixels();
    for (const auto& [id, other] : others_)
      pixels += other->picture && id != item.id ? other->picture->pixels() : 0;
    check_image_pixels(pixels);
    item.picture->check();
  }
  const std::string style = item.fields->value("style", "atlas");
  if (built_in_style(style).empty() && !named(Kind::kStyle, style))
    throw InputError("style is {}, but there is no such style", in_brief(style));
}

bool ItemEdits::lies_on_locked_layer(const Item& object) const {
  const ItemPointer layer = object.layer == 0 ? nullptr : find(object.layer);
  return layer && layer->flag("locked", false) && items_.find(layer->id);
}

void ItemEdits::check_unlocked(const Item& object) const {
  if (lies_on_locked_layer(object))
    throw InputError("layer {} is locked; unlock it first", text_of(find(object.layer)->name));
}

void ItemEdits::set(ItemId id, const ItemPointer& item) {
  if (const ItemPointer before = users_ ? find(id) : nullptr) {
    for (const ItemId used : references_of(*before)) (*users_)[used].erase(id);
  }
  changes_[id] = item;
  others_.erase(id);
  if (!item) return;
  if (!is_object(item->kind)) others_[id] = item;
  if (follows_pins(*item)) {
    const Path& points = item->shapes[0].lines[0];
    for (const WorldPoint end : {points.front(), points.back()})
      route_ends_[square_metre_of(end)].insert(id);
  }
  for (const ItemId used : references_of(*item)) {
    if (users_ && used != 0) (*users_)[used].insert(id);
  }
}

std::set<ItemId> ItemEdits::users_of(ItemId id) {
  if (!users_) {
    users_.emplace();
    const Items now = items_.with(changes_);
    for (const ItemPointer& item : now.all()) {
      for (const ItemId used : references_of(*item)) {
        if (used != 0) (*users_)[used].insert(item->id);
      }
    }
  }
  const auto found = users_->find(id);
  return found == users_->end() ? std::set<ItemId>() : found->second;
}

std::set<ItemId> ItemEdits::with_descendants(std::vector<ItemId> ids) {
  std::set<ItemId> all;
  while (!ids.empty()) {
    const ItemId id = ids.back();
    ids.pop_back();
    if (all.insert(id).second) std::ranges::copy(users_of(id), std::back_inserter(ids));
  }
  return all;
}

/// Frees an item that is no object from all that refer to it.
void ItemEdits::release(const Item& item) {
  for (const ItemId id : users_of(item.id)) {
    Json fields = Json::parse(find(id)->text);
    if (item.kind == Kind::kMap) {
      overlay(fields, {{"parent", item.fields->value("parent", Json())}});
    } else if (item.kind == Kind::kQuickStyle) {  // its objects keep their look
      for (const auto& [key, value] : item.fields->items()) {
        if (key != "name") fields.emplace(key, value);
      }
      fields.erase("quick_style");
    } else {
      throw InputError("id is {}, but object {} still uses that {}", item.id, id,
                       name_of(item.kind));
    }
    set(id, item_of(id, fields));
  }
  for (const auto& [id, map] : std::map(others_)) {
    if (map->kind != Kind::kMap) continue;
    if (item.kind == Kind::kStyle && map->fields->value("style", "") == item.name)
      throw InputError("id is {}, but the map {} still uses that style", item.id, map->name);
    std::vector<ItemId> layers = map->fields->value("layers", std::vector<ItemId>());
    if (std::erase(layers, item.id) > 0) update(*map, {{"layers", layers}});
  }
}

void ItemEdits::remove(const Item& item, bool forgets) {
  if (!is_object(item.kind)) release(item);
  for (const ItemId id : with_descendants({item.id})) {
    const ItemPointer gone = find(id);
    check_unlocked(*gone);
    if (gone->is_locked) throw InputError("id {} is locked; unlock it first", id);
    const bool is_remembered =
        !forgets && gone->kind == Kind::kPin && gone->subclass != "razed" &&
        (gone->is_generated || (gone->fields && gone->fields->contains("replaces")));
    set(id, is_remembered ? changed(*gone, {{"class", "razed"},
                                            {"audience", "hidden"},
                                            {"generated", nullptr},
                                            {"parent", nullptr},
                                            {"layer", nullptr}})
                          : nullptr);
    count_ -= is_remembered ? 0 : 1;
  }
}

void ItemEdits::transform(const Json& edit) {
  const Json given = edit.value("ids", Json());
  if (!given.is_array() || given.empty())
    throw InputError("ids is {}, but must list some objects", in_brief(given));
  std::vector<ItemId> ids;
  for (const Json& id : given) ids.push_back(resolve(id, Kind::kPin, "ids"));
  WorldRect bounds = find(ids[0])->bounds;
  for (const ItemId id : ids) bounds = bounds.joined(find(id)->bounds);
  const WorldPoint about = point_of(
      edit.value("about", Json{(bounds.west + bounds.east) / 2, (bounds.south + bounds.north) / 2}),
      "about");
  const WorldPoint shift = point_of(edit.value("move", Json{0, 0}), "move");
  const double degrees = number_in(edit, "rotate", -360, 360, 0);
  const double scale = number_in(edit, "scale", 1e-4, 1e4, 1);
  const double along = scale * cos_and_sin(degrees).first;
  const double across = scale * cos_and_sin(degrees).second;
  const auto moved = [&](WorldPoint point) -> WorldPoint {
    const double x = point.x - about.x;
    const double y = point.y - about.y;
    // To the millimetre, so that moving there and back leaves no dust.
    const auto rounded = [](double metres) { return std::round(metres * 1000) / 1000; };
    return {rounded(about.x + shift.x + x * along + y * across),
            rounded(about.y + shift.y + y * along - x * across)};
  };
  // As they were, since a moved pin pulls its routes, which may be moved too.
  std::vector<ItemPointer> objects;
  for (const ItemId id : with_descendants(ids)) objects.push_back(find(id));
  std::ranges::stable_partition(
      objects, [](const ItemPointer& object) { return object->kind == Kind::kPin; });
  for (const ItemPointer& object : objects) {
    const ItemId id = object->id;
    Json fields = Json::parse(object->text);
    if (object->is_locked) throw InputError("ids holds {}, which is locked; unlock it first", id);
    fields.erase("generated");
    move_points(fields, moved);
    if (object->kind == Kind::kPicture) fields["width"] = scale * object->number("width", 0);
    const bool turns = object->kind == Kind::kPicture || object->kind == Kind::kLabel ||
                       fields.contains("label_at");
    if (turns && degrees != 0) fields["angle"] = std::remainder(object->angle + degrees, 360);
    store(id, std::move(fields));
  }
}

}  // namespace terrane
