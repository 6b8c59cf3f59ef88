#include "water/reworking.hpp"

namespace terrane {

void incise(Watershed& land, const Handiwork& work, float cell_m, float height_scale,
            float loose_share) {
  constexpr float kSteepness = 0.5F;  // of the raised ground, over one cell at a divide
  const Mesh& mesh = land.mesh;
  const Flow old = land.flow;
  const auto heights_for_routing = [&](const std::vector<float>& ground_m, float lumpiness) {
    return per_node(mesh, [&](int, int, int node) {
      // As in `bedrock_of`, a slight tilt leads rivers away from the shore.
      if (!land.is_land(node)) return 0.01F * land.shore_cells[node];
      return std::max(1e-3F, ground_m[node]) + lumpiness * work.raised_m[node] * work.lumps[node];
    });
  };
  const std::vector<float> worked = per_node(mesh, [&](int, int, int node) {
    return work.raised_m[node] > 0 || work.wear[node] > 0 ? 1.F : 0.F;
  });
  land.level_m = work.ground_m;
  const auto cut_valleys = [&](float lumpiness, const Upheaval& upheaval) {
    land.flow = redrain(mesh, old, heights_for_routing(land.level_m, lumpiness), upheaval,
                        15 * height_scale);
    // A river that only crosses the new ground counts for no more than a stream that rises on it,
    // or it would cut through every dam.
    std::vector<float> kept_m(mesh.size());
    const std::vector<float> cells = accumulate(land.flow, worked);
    for (const int node : land.flow.uphill) {
      if (worked[node] == 0) continue;
      const float ground_m = work.ground_m[node];
      const float loose_m = loose_share * work.raised_m[node] +
                            work.wear[node] * std::max(0.F, ground_m - work.raised_m[node]);
      const int receiver = land.flow.receivers[node];
      const bool is_free = !work.is_bank(node);
      const float below_m = is_free ? land.level_m[receiver] : 0;
      // Of the loose ground, a river keeps what its steady slope has built up from downstream.
      const float concavity = portable_pow(cells[node], -0.56F);
      const float steady_m =
          (is_free ? kept_m[receiver] : loose_m) +
          std::clamp(0.25F * cell_m, 0.2F * loose_m, kSteepness * loose_m) * concavity;
      const float valley = 1 - portable_pow(cells[node], -0.3F);
      // Lowlands are built of what rivers carry, and are cut less.
      const float lofty = loose_m / (loose_m + 400 * height_scale + 1e-3F);
      const float cut_m =
          lofty * std::clamp(loose_m - steady_m, 0.6F * valley * std::min(loose_m, 0.22F * cell_m),
                             (0.6F + 0.4F * valley) * loose_m);
      land.level_m[node] =
          std::max(ground_m - cut_m,
                   std::min(ground_m, below_m + (20 * height_scale + 0.05F * loose_m) * concavity));
      kept_m[node] = loose_m - (ground_m - land.level_m[node]);
    }
  };
  cut_valleys(0.2F, work.upheaval);
  cut_valleys(0.06F, with_breaches(land, work, height_scale));
}

std::vector<float> sills_m(const Watershed& land, const Handiwork& work) {
  std::vector<float> sill_m(land.mesh.size());
  for (const int node : land.flow.uphill) {
    const int receiver = land.flow.receivers[node];
    const auto drawn = work.is_bank(node) ? work.drawn_m.find(node) : work.drawn_m.end();
    sill_m[node] =
        drawn != work.drawn_m.end()
            ? drawn->second
            : std::max(sill_m[receiver], work.is_sill(receiver) ? land.level_m[receiver] : 0);
  }
  return sill_m;
}

void cut_outlets(Watershed& land, const Handiwork& work, const std::map<int, float>& outlets_m) {
  if (outlets_m.empty()) return;
  const std::vector<float> sill_m = sills_m(land, work);
  for (const auto& [outlet, level_m] : outlets_m) {
    for (int node = outlet; node != kNoNode; node = land.flow.receivers[node]) {
      if (work.holds[node] != Handiwork::kOldLake)
        land.level_m[node] = std::min(land.level_m[node], std::max(level_m, sill_m[node]));
      if (work.is_bank(node)) break;
    }
  }
}

void restore_fall(Watershed& land, const Handiwork& work) {
  for (const int node : land.flow.uphill) {
    land.level_m[node] =
        std::max(land.level_m[node], work.is_bank(node) ? work.drawn_m.at(node)
                                                        : land.level_m[land.flow.receivers[node]]);
  }
}

}  // namespace terrane
