// Where water stands in ground that edits have left with hollows.
#include <ranges>

#include "water/reworking.hpp"

namespace terrane {
namespace {

constexpr int kMostDrownedNodes = 30;  // of ground that no edit has touched
constexpr int kMostLiftedNodes = 100;  // of old lakes, whose whole shores move if they rise
constexpr float kNoLimit = 1e9F;

/// The nodes that lie lower than one rim.
struct Hollow {
  int exit;
  int below;               ///< the next hollow downstream, or -1
  float sill_m;            ///< the highest on its way down
  std::vector<int> nodes;  ///< lowest first
  bool wanted = false;
  bool sunken = false;
  float most_m = kNoLimit;  ///< higher water would drown too much, here or upstream
  float held_m = 0;         ///< the highest lake or sill from here down
};

class LakeDammer {
 public:
  LakeDammer(const Watershed& land, const Handiwork& work)
      : land_(land), work_(work), spill_m_(land.level_m), hollow_of_(spill_m_.size(), -1) {
    find_hollows();
    for (Hollow& hollow : std::views::reverse(hollows_)) {
      std::ranges::sort(hollow.nodes, {},
                        [&](int node) { return std::pair(land.level_m[node], node); });
      hollow.most_m = std::min(hollow.most_m, level_when_full(hollow, kNoLimit));
      if (hollow.below < 0) continue;
      // A lake that the user painted keeps its level, whatever that drowns.
      Hollow& below = hollows_[hollow.below];
      if (!is_painted(below)) below.most_m = std::min(below.most_m, hollow.most_m);
    }
  }

  [[nodiscard]] std::vector<Overflow> overflows() const {
    std::vector<Overflow> overflows;
    for (const Hollow& hollow : hollows_) {
      const float level_m = level_when_full(hollow, kNoLimit);
      if (level_m < kNoLimit) overflows.push_back({level_m, hollow.nodes[0]});
    }
    return overflows;
  }

  std::vector<Lake> lakes(const std::vector<float>& inflow_m3s, float thirst_m3s, float scale) {
    std::vector<Lake> lakes;
    for (Hollow& hollow : hollows_) {
      hollow.held_m = std::max(hollow.sill_m, hollow.below < 0 ? 0 : hollows_[hollow.below].held_m);
      const int pit = hollow.nodes[0];
      if (!land_.is_land(pit) || work_.holds[pit] == Handiwork::kDry) continue;
      const float inflow = inflow_m3s[hollow.exit];
      const float rim_m = spill_m_[hollow.exit];
      const float breach_m = scale * (10 + 2.5F * portable_pow(inflow + 1e-3F, 0.4F)) +
                             0.25F * (rim_m - land_.level_m[pit]);
      const float own_m =
          hollow.wanted ? rim_m
                        : std::min(rim_m - breach_m, level_when_full(hollow, inflow / thirst_m3s));
      const float level_m = std::max(
          {std::min(own_m, hollow.most_m), std::min(rim_m, hollow.held_m), kLowestOutletM});
      for (const int node : hollow.nodes) {
        Lake lake = flood_from(node, level_m);
        if (!is_worth_keeping(lake, hollow)) continue;
        lakes.push_back(std::move(lake));
        hollow.held_m = std::max(hollow.held_m, level_m);
      }
    }
    return lakes;
  }

 private:
  /// Lists them so that each comes after those that it drains through.
  void find_hollows() {
    std::vector<int> next(spill_m_.size(), -1);
    const std::vector<float> sill_m = sills_m(land_, work_);
    for (const int node : land_.flow.uphill) {
      const int receiver = land_.flow.receivers[node];
      const bool meets_old_lake = work_.holds[receiver] == Handiwork::kOldLake;
      next[node] = next[receiver];
      if (land_.level_m[node] >= spill_m_[receiver] || work_.is_bank(node)) continue;
      spill_m_[node] = spill_m_[receiver];
      if (hollow_of_[receiver] < 0) {
        hollows_.push_back({node, next[node], sill_m[node], {}});
        next[node] = static_cast<int>(hollows_.size()) - 1;
      }
      Hollow& hollow = hollows_[hollow_of_[node] = next[node]];
      hollow.nodes.push_back(node);
      hollow.sunken = hollow.sunken || work_.holds[node] == Handiwork::kSunken;
      hollow.wanted = hollow.wanted || work_.holds[node] == Handiwork::kWanted || meets_old_lake;
    }
  }

  [[nodiscard]] bool is_painted(const Hollow& hollow) const {
    return std::ranges::any_of(hollow.nodes,
                               [&](int node) { return work_.holds[node] == Handiwork::kWanted; });
  }

  /// Where rising water stops, as it has covered so many nodes or drowned too much.
  [[nodiscard]] float level_when_full(const Hollow& hollow, float most_nodes) const {
    float risen_m = land_.level_m[hollow.nodes[0]];
    int covered = 0;
    int drowned = 0;
    int lifted = 0;
    for (const int node : hollow.nodes) {
      if (!land_.is_land(node)) continue;
      const bool is_old_lake = work_.holds[node] == Handiwork::kOldLake;
      if (is_old_lake && ++lifted > kMostLiftedNodes) return land_.level_m[node];
      drowned += work_.upheaval.touched[node] == 0 && !is_old_lake ? 1 : 0;
      const bool is_full =
          drowned > kMostDrownedNodes || static_cast<float>(covered++) > most_nodes;
      if (is_full && land_.level_m[node] > std::max(risen_m, 1.F)) return land_.level_m[node];
      risen_m = land_.level_m[node];
    }
    return kNoLimit;
  }

  /// One sheet of water: a hollow may hold several. Its nodes are then in no hollow.
  Lake flood_from(int start, float level_m) {
    Lake lake{level_m, 0, {}, {}};
    const int hollow = hollow_of_[start];
    const auto reach = [&](int node) {
      if (hollow_of_[node] != hollow || !land_.is_land(node) || land_.level_m[node] >= level_m)
        return;
      hollow_of_[node] = -1;
      lake.nodes.push_back(node);
    };
    if (hollow >= 0) reach(start);
    for (std::size_t done = 0; done < lake.nodes.size();)
      land_.mesh.for_each_neighbour(lake.nodes[done++], reach);
    return lake;
  }

  [[nodiscard]] bool is_worth_keeping(const Lake& lake, const Hollow& hollow) const {
    if (hollow.wanted || hollow.sunken) return !lake.nodes.empty();
    // The sea's own shore would be taken for this one's.
    return std::ssize(lake.nodes) >= kLeastLakeNodes &&
           std::ranges::all_of(lake.nodes, [&](int node) { return land_.shore_cells[node] > 2; });
  }

  const Watershed& land_;
  const Handiwork& work_;
  std::vector<float> spill_m_;
  std::vector<int> hollow_of_;
  std::vector<Hollow> hollows_;
};

/// Waters that touched would all rise to the highest, so a lake silts up where it comes near an old
/// one or a lower one. What the user dug or painted stays.
void keep_apart(std::vector<Lake>& lakes, const Watershed& land, const Handiwork& work) {
  std::vector<std::uint8_t> is_water(land.mesh.size());
  std::ranges::transform(work.holds, is_water.begin(),
                         [](Handiwork::Hold hold) { return hold == Handiwork::kOldLake; });
  std::ranges::stable_sort(lakes, {}, &Lake::level_m);
  for (Lake& lake : lakes) {
    std::erase_if(lake.nodes, [&](int node) {
      bool is_crowded = false;
      land.mesh.for_each_within(node, kLakeSpacingCells, [&](int near) {
        is_crowded = is_crowded || (is_water[near] != 0 && land.level_m[near] != lake.level_m);
      });
      return is_crowded && work.holds[node] == Handiwork::kUsual;
    });
    for (const int node : lake.nodes) is_water[node] = 1;
  }
  std::erase_if(lakes, [](const Lake& lake) { return lake.nodes.empty(); });
}

}  // namespace

std::vector<Overflow> overflows_of(const Watershed& land, const Handiwork& work) {
  return LakeDammer(land, work).overflows();
}

std::vector<Lake> dam_lakes(Watershed& land, const Handiwork& work,
                            const std::vector<float>& runoff_m3s, float thirst_m3s,
                            float height_scale) {
  std::vector<Lake> lakes =
      LakeDammer(land, work).lakes(accumulate(land.flow, runoff_m3s), thirst_m3s, height_scale);
  std::vector<std::uint8_t> settled = work.upheaval.is_outlet;
  for (const Lake& lake : lakes) {
    for (const int node : lake.nodes) land.level_m[node] = lake.level_m, settled[node] = 1;
  }
  for (const int node : std::views::reverse(land.flow.uphill)) {
    const int receiver = land.flow.receivers[node];
    if (settled[receiver] == 0 && work.holds[receiver] != Handiwork::kOldLake &&
        !work.is_bank(node))
      land.level_m[receiver] = std::min(land.level_m[receiver], land.level_m[node]);
  }
  restore_fall(land, work);
  keep_apart(lakes, land, work);
  return lakes;
}

}  // namespace terrane
