#include "world/item_journal.hpp"

#include <fmt/format.h>

#include "core/parallel.hpp"
#include "objects/item_fields.hpp"
#include "objects/item_json.hpp"
#include "world/change.hpp"

namespace terrane {
namespace {

using Row = Database::Row;
using Value = Database::Value;

ItemId id_in(const Row& row, double most) {
  const double id = as<double>(row[0], "item's id");
  if (id < 1 || id > most || id != std::floor(id))
    throw DatabaseError(fmt::format("an item's id is {}", id));
  return static_cast<ItemId>(id);
}

}  // namespace

void write_items(StepWriter& step, const ItemChanges& changes) {
  for (const auto& [id, item] : changes)
    step.add("items", {static_cast<double>(id), item ? item->text : Value()});
}

Items read_items(Database& database, std::int64_t step, ItemId next_id, const Items& known) {
  std::vector<std::pair<ItemId, std::string>> texts;
  const auto take = [&](const Row& row) {
    const ItemId id = id_in(row, static_cast<double>(next_id - 1));
    if (!texts.empty() && texts.back().first == id) texts.pop_back();
    if (row[1] != Value()) texts.emplace_back(id, as<std::string>(row[1], "item"));
    if (texts.size() > kMostItems + 1) throw DatabaseError("it holds too many items");
  };
  database.for_each_row("SELECT id, body FROM items WHERE step <= ? ORDER BY id, step",
                        {static_cast<double>(step)}, take);
  std::vector<ItemPointer> all(texts.size());
  parallel_for(static_cast<int>(all.size()), [&](int i) {
    const std::string text = std::move(texts[i].second);
    const ItemPointer old = known.find(texts[i].first);
    all[i] = old && old->text == text ? old : parse_item(texts[i].first, text);
  });
  return std::ranges::equal(all, known.all()) ? known : Items(std::move(all));
}

std::vector<ItemChange> read_item_changes(Database& database, std::int64_t step) {
  std::vector<ItemChange> changes;
  const auto take = [&](const Row& row) {
    const ItemId id = id_in(row, kLargestId);
    const auto item = [&](const Value& body) {
      return body == Value() ? nullptr : parse_item(id, as<std::string>(body, "item"));
    };
    changes.push_back({id, item(row[1]), item(row[2])});
  };
  database.for_each_row(
      "SELECT id, (SELECT body FROM items WHERE id = now.id AND step < ?1 ORDER BY step DESC), "
      "body FROM items AS now WHERE step = ?1 ORDER BY id",
      {static_cast<double>(step)}, take);
  return changes;
}

}  // namespace terrane
