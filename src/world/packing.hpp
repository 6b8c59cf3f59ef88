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

Database::Blob pack_points(const std::vector<WorldPoint>& points);
/// Empty if the bytes are no whole number of points.
std::vector<WorldPoint> unpack_points(const Database::Blob& bytes);

}  // namespace terrane
