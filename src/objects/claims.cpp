// The edit that moves a border.
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "objects/area.hpp"
#include "objects/item_edits.hpp"

namespace terrane {
namespace {

/// An area takes the place of a region's polygons, and not of its further points and paths.
Json outline_fields(const Item& region, const Area& area) {
  Json fields = area.fields();
  const Json shapes = Json::parse(region.text).value("shapes", Json::array());
  for (const Json& shape : shapes) {
    if (shape["type"] != "polygon") fields["shapes"].push_back(shape);
  }
  return fields;
}

}  // namespace

/// Deletes a region with its subregions. All else that lay in them stays, as secret as it was.
void ItemEdits::hand_over(const Item& region, const Item& heir) {
  for (std::vector<ItemId> regions{region.id}; !regions.empty();) {
    const std::set<ItemId> children = users_of(regions.back());
    regions.pop_back();
    for (const ItemId id : children) {
      const ItemPointer child = find(id);
      if (child->kind == Kind::kRegion) {
        regions.push_back(id);
        continue;
      }
      Json fields{{"parent", heir.id}};
      if (const Audience audience = audience_of(*child); audience > child->audience)
        fields["audience"] = kAudienceNames.at(static_cast<std::size_t>(audience));
      update(*child, fields);
    }
  }
  remove(region, true);
}

void ItemEdits::claim(const Json& edit) {
  const ItemPointer owner = find(resolve(edit.value("id", Json()), Kind::kRegion, "id"));
  if (owner->kind != Kind::kRegion) throw InputError("id is {}, which is no region", owner->id);
  const Area ground = Area::of_edit(edit);
  const auto reshape = [&](const Item& region, const Area& area) {
    if (area.is_empty()) return hand_over(region, *owner);
    update(region, outline_fields(region, area));
  };
  // Were one of these to lose all its ground, the owner would be deleted with it.
  std::set<ItemId> lineage;
  for (ItemId id = owner->id; id != 0; id = find(id)->parent) lineage.insert(id);
  std::set<std::string> realm_classes;  // of its ancestors, or its own if it has none
  for (const ItemId id : lineage) {
    if (id != owner->id || owner->parent == 0) realm_classes.insert(find(id)->subclass);
  }
  const Items now = items_.with(changes_);
  std::vector<const Item*> met = now.in(ground.bounds(), {Audience::kHidden, std::nullopt});
  std::ranges::sort(met, {}, &Item::id);
  for (const Item* other : met) {
    if (other->kind != Kind::kRegion || lineage.contains(other->id) || !find(other->id)) continue;
    const ItemPointer parent = now.find(other->parent);
    const bool is_rival =
        other->subclass == owner->subclass || realm_classes.contains(other->subclass) ||
        (parent && !lineage.contains(parent->id) && realm_classes.contains(parent->subclass));
    const Area area = Area::of(other->shapes);
    if (is_rival && area.overlaps(ground)) reshape(*other, area.without(ground));
  }
  for (const ItemId id : lineage) {
    if (const ItemPointer region = find(id); region && region->kind == Kind::kRegion)
      reshape(*region, Area::of(region->shapes).with(ground));
  }
}

}  // namespace terrane
