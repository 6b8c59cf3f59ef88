// What edits do to items. docs/objects.md describes them.
#pragma once

#include <set>

#include "objects/items.hpp"

namespace terrane {

/// Gathers the changes of a batch, each of which sees those before it. Calls throw an InputError
/// that begins with a field's name.
class ItemEdits {
 public:
  ItemEdits(Items items, const WorldRect& world);

  /// Null if there is none.
  [[nodiscard]] ItemPointer find(ItemId id) const;

  /// Later references to an `id` that the edit holds mean the new item, so that copies hang
  /// together.
  void add(ItemId id, Json edit, ItemId parent = 0);
  /// A field that is null goes back to its default.
  void update(const Item& item, const Json& edit);
  /// With an object go its descendants.
  /// A generated pin leaves a hidden one, so that it is not made again, unless it is to be
  /// forgotten.
  void remove(const Item& item, bool forgets = false);
  /// Moves, turns and resizes objects with their descendants.
  void transform(const Json& edit);

  /// Gives a region some ground, and takes that from those of its class and the children of those.
  /// Its ancestors gain it too, likewise from those of their classes.
  void claim(const Json& edit);

  [[nodiscard]] ItemChanges take() { return std::move(changes_); }

 private:
  void store(ItemId id, Json fields, bool is_copy = false);
  void set(ItemId id, const ItemPointer& item);
  [[nodiscard]] ItemPointer named(Kind kind, std::string_view name) const;
  [[nodiscard]] ItemId resolve(const Json& reference, Kind kind, std::string_view field) const;
  void fit_window(Json& fields, bool stays) const;
  void check(const Item& item, const Item* before) const;
  void check_unlocked(const Item& object) const;
  [[nodiscard]] bool lies_on_locked_layer(const Item& object) const;
  [[nodiscard]] Audience audience_of(const Item& object) const;
  void pull_routes(const Item& pin, WorldPoint from);
  void rename_style(const std::string& from, const std::string& to);
  void rename_culture(const std::string& from, const std::string& to);
  void release(const Item& item);
  void hand_over(const Item& region, const Item& heir);
  std::set<ItemId> users_of(ItemId id);
  std::set<ItemId> with_descendants(std::vector<ItemId> ids);

  Items items_;
  WorldRect world_;
  ItemChanges changes_;
  std::size_t count_;
  std::map<ItemId, ItemId> copies_;
  std::map<ItemId, ItemPointer> others_;
  /// The routes that the batch has changed, which no index holds, by each square metre in which
  /// they have ended.
  std::map<std::pair<double, double>, std::set<ItemId>> route_ends_;
  /// For each item, those that refer to it. Made when first needed, as that takes a pass over all.
  std::optional<std::map<ItemId, std::set<ItemId>>> users_;
};

}  // namespace terrane
