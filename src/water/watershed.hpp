#pragma once

#include <vector>

#include "core/parallel.hpp"
#include "flow/routing.hpp"

namespace terrane {

/// The base's drainage, with one value for each node of its mesh.
struct Watershed {
  Mesh mesh;
  std::vector<float> shore_cells;  ///< distance to the sea, negative in it
  Flow flow;
  std::vector<float> level_m;  ///< of the water; never rises downstream
  std::vector<float> area_cells;

  [[nodiscard]] bool is_land(int node) const { return shore_cells[node] > 0; }

  /// Raises whatever has come to lie below its receiver.
  void restore_fall() {
    for (const int node : flow.uphill)
      level_m[node] = std::max(level_m[node], level_m[flow.receivers[node]]);
  }

  /// Brings order, levels and areas up to date after receivers have changed.
  void rejoin() {
    flow = ordered(std::move(flow));
    restore_fall();
    area_cells = accumulate(flow, std::vector<float>(mesh.size(), 1));
  }
};

/// The values of `value(column, row, node)`.
template <class Value>
std::vector<float> per_node(const Mesh& mesh, const Value& value) {
  std::vector<float> values(mesh.size());
  parallel_for_each_pixel({0, 0, mesh.columns(), mesh.rows()}, [&](int x, int y) {
    values[mesh.node_at(x, y)] = value(x, y, mesh.node_at(x, y));
  });
  return values;
}

}  // namespace terrane
