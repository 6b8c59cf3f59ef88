// Least-cost breaching, for hollows that are too large to fill.
#include <unordered_map>

#include "water/reworking.hpp"

namespace terrane {
namespace {

// Cutting one node of untouched ground costs 1, and as much again for this depth.
constexpr float kNaturalDepthM = 300;
// Ground that the user has changed may be cut anywhere, but a ridge should stay a ridge.
constexpr float kWorkedDepthM = 150;
constexpr float kStepCost = 0.05F;
constexpr float kMostCost = 400;

class Breacher {
 public:
  Breacher(const Watershed& land, const Handiwork& work, float height_scale)
      : land_(land), work_(work), scale_(height_scale), spill_m_(land.level_m) {
    for (const int node : land.flow.uphill)
      spill_m_[node] = std::max(spill_m_[node], spill_m_[land.flow.receivers[node]]);
  }

  /// Lower ones must come first, as a way may end on an earlier one but must not cross it.
  void breach(const Overflow& overflow, std::vector<int>& captors) {
    struct Step {
      float cost;
      int from;
    };
    std::unordered_map<int, Step> steps{{overflow.pit, {0, kNoNode}}};
    LowestFirst cheapest;
    cheapest.emplace(0, overflow.pit);
    while (!cheapest.empty() && spill_m_[cheapest.top().second] > overflow.level_m) {
      const float cost = cheapest.top().first;
      const int node = cheapest.top().second;
      cheapest.pop();
      if (cost > steps[node].cost || is_barred(node, overflow.level_m)) continue;
      land_.mesh.for_each_neighbour(node, [&](int next) {
        const float sum = cost + cost_of(next, overflow.level_m);
        Step& step = steps.try_emplace(next, Step{kMostCost, kNoNode}).first->second;
        if (sum >= step.cost) return;
        step = {sum, node};
        cheapest.emplace(sum, next);
      });
    }
    if (cheapest.empty()) return;
    for (int to = cheapest.top().second; steps[to].from != kNoNode; to = steps[to].from) {
      captors[steps[to].from] = to;
      spill_m_[steps[to].from] = overflow.level_m;
    }
  }

 private:
  [[nodiscard]] bool is_barred(int node, float level_m) const {
    return work_.is_bank(node) || work_.upheaval.is_outlet[node] != 0 ||
           (work_.is_sill(node) && land_.level_m[node] > level_m);
  }

  [[nodiscard]] float cost_of(int node, float level_m) const {
    const float depth_m = (land_.level_m[node] - level_m) / scale_;
    if (depth_m <= 0) return kStepCost;
    return work_.upheaval.touched[node] != 0 ? kStepCost + depth_m / kWorkedDepthM
                                             : 1 + depth_m / kNaturalDepthM;
  }

  const Watershed& land_;
  const Handiwork& work_;
  float scale_;
  std::vector<float> spill_m_;  // the highest ground on each node's way down
};

}  // namespace

Upheaval with_breaches(const Watershed& land, const Handiwork& work, float height_scale) {
  Upheaval upheaval = work.upheaval;
  std::vector<Overflow> overflows = overflows_of(land, work);
  if (overflows.empty()) return upheaval;
  std::ranges::stable_sort(overflows, {}, &Overflow::level_m);
  Breacher breacher(land, work, height_scale);
  for (const Overflow& overflow : overflows) breacher.breach(overflow, upheaval.captors);
  return upheaval;
}

}  // namespace terrane
