// Heights, masks and points as the bytes of a world file. docs/world-file.md describes them.
#pragma once

#include <optional>

#include "core/grid.hpp"
#include "terrain/masks.hpp"
#include "world/database.hpp"

namespace terrane {

constexpr int kStripRows = 64;

constexpr int strip_count(int rows) { return (rows + kStripRows - 1) / kStripRows; }

/// Compresses a strip of rows without loss.
Database::Blob pack_strip(const Grid& grid, int strip);
/// False if the bytes are damaged, or hold a strip of another size.
[[nodiscard]] bool unpack_strip(const Database::Blob& bytes, int strip, Grid& grid);

Database::Blob pack_rings(const std::vector<Ring>& rings);
std::optional<std::vector<Ring>> unpack_rings(const Database::Blob& bytes);

template <class Item>
Database::Blob pack_list(const std::vector<Item>& items) {
  const auto* start = reinterpret_cast<const std::uint8_t*>(items.data());
  return {start, start + items.size() * sizeof(Item)};
}

template <class Item>
std::vector<Item> unpack_list(const Database::Value& value, std::string_view what) {
  const auto& bytes = as<Database::Blob>(value, what);
  if (bytes.size() % sizeof(Item) != 0) throw_wrong_type(what);
  std::vector<Item> items(bytes.size() / sizeof(Item));
  std::ranges::copy(bytes, reinterpret_cast<std::uint8_t*>(items.data()));
  return items;
}

}  // namespace terrane
