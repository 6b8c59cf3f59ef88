#include "detail/tributaries.hpp"

#include <limits>
#include <numeric>

#include "core/segment_index.hpp"
#include "flow/routing.hpp"
#include "water/channel.hpp"

namespace terrane {
namespace {

// A hop is at most one cell, and every step below makes a fixed number of them. The margin must
// hold the longest chain: from the tile to a reach that touches it, down that reach's course, and
// up to the head of a catchment there, whose node looks at its neighbours.
constexpr int kCarveCells = 4;
constexpr int kCourseHops = 6;
constexpr int kGatherHops = 4;
constexpr int kSinkHops = 4;
static_assert(kCarveCells + kCourseHops + kGatherHops + 2 <= 64 / kCellPixels);

constexpr float kCrowdedPx = 2;  // no node stands this close to an older channel
constexpr float kJoinPx = 6;     // nodes this close to an older channel's node drain straight to it
constexpr float kNarrowestForkCos = 0.94F;  // 20°

enum Role : std::uint8_t {
  kAbsent,
  kSlope,
  kOpenWater,  ///< safely in a sea or lake
  kRiverBed,   ///< in a wide river, whose line may be too far away to join
};

/// Nodes are numbered as in the mesh, and the starts of the older reaches follow them.
class Network {
 public:
  Network(const Draft& draft, const Base& base)
      : draft_(draft),
        base_(base),
        mesh_(draft.area.coarsened(kCellPixels), draft.level.seed["nodes"]),
        roles_(mesh_.size()),
        shore_px_(mesh_.size()),
        level_m_(mesh_.size()),
        receivers_(mesh_.size() + draft.reaches.size()),
        water_({0, 0, draft.area.width, draft.area.height}),
        clear_(mesh_.size(), kUnknown) {
    std::iota(receivers_.begin(), receivers_.end(), 0);
    place_nodes();
    for (const Reach& reach : draft.reaches) {
      level_m_.push_back(reach.from_level_m);
      if (reach.wet()) water_.add(reach.line);
    }
    join_older_channels();
    drain_slopes();
    gather();
    if (!draft.level.given) sink();
  }

  void add_reaches(std::vector<Reach>& reaches) {
    const int border = draft_.level.margin() / kCellPixels - kCarveCells;
    for_each_pixel(PixelRect{0, 0, mesh_.columns(), mesh_.rows()}.grown(-border),
                   [&](int x, int y) {
                     const int node = mesh_.node_at(x, y);
                     if (flows(node)) reaches.push_back(reach_from(node));
                   });
  }

 private:
  enum Verdict : std::uint8_t { kUnknown, kClear, kBlocked };

  [[nodiscard]] bool is_older(int node) const { return node >= mesh_.size(); }
  [[nodiscard]] const Reach& older(int node) const { return draft_.reaches[node - mesh_.size()]; }
  [[nodiscard]] bool flows(int node) const { return receivers_[node] != node; }
  [[nodiscard]] Vec2 position(int node) const {
    return is_older(node) ? older(node).line.from : mesh_.position(node);
  }
  [[nodiscard]] Segment link(int node) const {
    return {position(node), position(receivers_[node])};
  }

  /// The base's cell under a node.
  [[nodiscard]] std::pair<double, double> base_cell(int node) const {
    const Vec2 at = mesh_.position(node);
    const double scale = 1.0 / (kCellPixels << draft_.level.index);
    return {(draft_.area.left + double{at.x}) * scale, (draft_.area.top + double{at.y}) * scale};
  }
  [[nodiscard]] float from_base(const Grid& cells, int node) const {
    const auto [x, y] = base_cell(node);
    return cells.clamped(floor_to_int(x), floor_to_int(y));
  }

  [[nodiscard]] float water_level_m(int node) const {
    const Plane& levels = draft_.water_level_m;
    return levels.grid.empty() ? levels.constant : levels.grid(mesh_.column(node), mesh_.row(node));
  }

  void place_nodes() {
    const auto distance_px = [](const Plane& plane, Vec2 at) {
      return 2 * (plane.grid.empty() ? plane.constant : plane.grid.sample(at));
    };
    for (int node = 0; node < mesh_.size(); ++node) {
      const Vec2 at = mesh_.position(node) * 0.5F;
      const float shore = shore_px_[node] = distance_px(draft_.shore, at);
      level_m_[node] = shore < 0 ? water_level_m(node) : draft_.ground_m.sample(at);
      if (shore < -kSafeOffshorePx) {
        roles_[node] = kOpenWater;
      } else if (distance_px(draft_.bank, at) < 0) {
        roles_[node] = kRiverBed;
      } else if (draft_.away.sample(at) * kBankReachPx >= kCrowdedPx &&
                 draft_.calm.at(static_cast<int>(at.x), static_cast<int>(at.y)) < 0.5F) {
        roles_[node] = kSlope;
      }
    }
  }

  void join_older_channels() {
    std::vector<float> nearest(mesh_.size(), square(kJoinPx));
    std::vector<int> target(mesh_.size(), kNoNode);
    for (int old = mesh_.size(); old < std::ssize(receivers_); ++old) {
      const Vec2 at = position(old);
      const PixelRect cells = Segment{at, at}.bounds(kJoinPx - 1).coarsened(kCellPixels);
      for_each_pixel(cells.clipped({0, 0, mesh_.columns(), mesh_.rows()}), [&](int x, int y) {
        const int node = mesh_.node_at(x, y);
        const float squared = length_squared(mesh_.position(node) - at);
        target[node] = squared < nearest[node] ? old : target[node];
        nearest[node] = std::min(squared, nearest[node]);
      });
    }
    const auto may_join = [&](int node) {
      return target[node] != kNoNode && roles_[node] == kSlope &&
             level_m_[target[node]] <= level_m_[node];
    };
    // Two links along one line would leave each other no room to bend, at any finer level.
    const auto is_shadowed = [&](int node) {
      const Vec2 goal = position(target[node]);
      bool shadowed = false;
      mesh_.for_each_within(node, 1, [&](int other) {
        shadowed = shadowed || (target[other] == target[node] && nearest[other] < nearest[node] &&
                                may_join(other) &&
                                dot(position(node) - goal, position(other) - goal) >
                                    kNarrowestForkCos * std::sqrt(nearest[node] * nearest[other]));
      });
      return shadowed;
    };
    for (int node = 0; node < mesh_.size(); ++node) {
      if (!may_join(node) || is_shadowed(node)) continue;
      receivers_[node] = target[node];
      if (older(target[node]).wet()) water_.add(link(node));
    }
  }

  void drain_slopes() {
    for (int node = 0; node < mesh_.size(); ++node) {
      if (roles_[node] != kSlope || flows(node)) continue;
      const Vec2 at = mesh_.position(node);
      float steepest = 0;
      int receiver = node;
      mesh_.for_each_neighbour(node, [&](int other) {
        float fall = level_m_[node] - level_m_[other];
        if (fall == 0 && shore_px_[node] < 0) fall = shore_px_[node] - shore_px_[other];
        fall *= roles_[other] == kAbsent ? 0 : mesh_.whim(node, other);
        const float steepness = fall * std::abs(fall) / length_squared(at - mesh_.position(other));
        receiver = steepness > steepest ? other : receiver;
        steepest = std::max(steepest, steepness);
      });
      receivers_[node] = receiver;
    }
  }

  /// Counts for each node the cells that drain to it within kGatherHops, and the springs.
  void gather() {
    cells_.assign(receivers_.size(), 1);
    fed_.assign(receivers_.size(), 0);
    const WaterParams& water = base_.water;
    for (int node = 0; node < mesh_.size(); ++node) {
      const float rain_mm = water.spring_rain_mm > 0 ? from_base(base_.shaping_rain_mm, node) : 0;
      const std::uint8_t spring = water.allows_spring(level_m_[node], rain_mm) ? 1 : 0;
      fed_[node] |= spring;
      for (int hop = 0, at = node; hop < kGatherHops && flows(at); ++hop) {
        at = receivers_[at];
        ++cells_[at];
        fed_[at] |= spring;
      }
    }
  }

  /// Draws each node down towards its receiver. Levels only fall, so none drops below the next.
  void sink() {
    std::vector<std::pair<int, float>> sunk;  // a node, and the share of its fall that it keeps
    for (int node = 0; node < mesh_.size(); ++node) {
      if (!flows(node)) continue;
      const Vec2 at = mesh_.position(node) * 0.5F;
      const float slope = draft_.roughness(static_cast<int>(at.x), static_cast<int>(at.y));
      const float concavity = 0.54F * draft_.level.gullies / (1 + 3 * slope);
      sunk.emplace_back(node, portable_pow(static_cast<float>(cells_[node]) + 0.5F, -concavity));
    }
    const std::vector<float> uncut = level_m_;
    for (int hop = 0; hop < kSinkHops; ++hop) {
      const std::vector<float> before = level_m_;
      for (const auto& [node, kept] : sunk) {
        const float below = before[receivers_[node]];
        level_m_[node] = std::clamp(blend(below, uncut[node], kept), below, before[node]);
      }
    }
  }

  bool is_clear(int node) {
    if (clear_[node] == kUnknown) {
      const Segment line = link(node);
      clear_[node] = kClear;
      water_.for_each_near(line.bounds(0), [&](const Segment& other) {
        if (intersect(line, other) && !share_an_end(line, other)) clear_[node] = kBlocked;
      });
    }
    return clear_[node] == kClear;
  }

  /// The least of the discharges downstream, so a river never narrows; 0 for a dry gully.
  float discharge_at(int node) {
    float least = std::numeric_limits<float>::max();
    int end = node;
    for (int hop = 0; hop < kCourseHops && flows(end); ++hop, end = receivers_[end]) {
      const float km2 = static_cast<float>(cells_[end]) * draft_.level.cell_km2();
      least = std::min(least, discharge_m3s(km2, from_base(base_.shaping_runoff_mm, end)));
      if (rank_m3s(least, base_.water) < kLeastDischargeM3s || fed_[end] == 0 || is_dried(end))
        return 0;
    }
    if (is_older(end)) least = std::min(least, 0.95F * older(end).bed_m3s);
    if (least == 0 || (!is_older(end) && roles_[end] != kOpenWater)) return 0;
    for (int at = node; at != end; at = receivers_[at]) {
      if (!is_clear(at)) return 0;
    }
    return least;
  }

  /// The same for a wet node, in the climate as edits have left it.
  [[nodiscard]] float flow_at(int node) const {
    float least = std::numeric_limits<float>::max();
    for (int hop = 0; hop < kCourseHops && flows(node); ++hop, node = receivers_[node]) {
      const float km2 = static_cast<float>(cells_[node]) * draft_.level.cell_km2();
      least = std::min(least, discharge_m3s(km2, from_base(base_.climate.runoff_mm, node)));
    }
    return is_older(node) ? std::min(least, 0.95F * older(node).discharge_m3s) : least;
  }

  [[nodiscard]] bool is_dried(int node) const {
    if (base_.dry_springs.empty()) return false;
    const auto [x, y] = base_cell(node);
    const WorldPoint at = base_.frame.to_world(x * base_.frame.cell_m(), y * base_.frame.cell_m());
    return std::ranges::any_of(base_.dry_springs, [&](const DrySpring& spring) {
      return spring.dries(at, cells_[node], kCellPixels * draft_.level.pixel_m);
    });
  }

  [[nodiscard]] Vec2 heading_at(int node) const {
    return is_older(node) ? older(node).from_heading : direction(link(node).step());
  }

  Reach reach_from(int node) {
    const int receiver = receivers_[node];
    const Segment line = link(node);
    const auto cells = static_cast<float>(cells_[node]);
    Reach reach{
        .id = mesh_.seed(node).bits(),
        .line = line,
        .from_heading = heading_at(node),
        .to_heading = joining_heading(line, heading_at(receiver) * (is_older(receiver) ? 1 : 4)),
        .from_level_m = level_m_[node],
        .to_level_m = level_m_[receiver],
        .area_km2 = cells * draft_.level.cell_km2(),
    };
    if (const float discharge = cells < kInheritedCells ? 0 : discharge_at(node); discharge > 0) {
      // One link's fall is chancy, so the lie of the land counts too.
      const float own =
          (reach.from_level_m - reach.to_level_m) / (length(line.step()) * draft_.level.pixel_m);
      const float usual =
          draft_.roughness(static_cast<int>(line.from.x / 2), static_cast<int>(line.from.y / 2));
      fill_channel(reach, discharge, 0.5F * own + 0.4F * usual, base_.water);
      set_flow(reach, flow_at(node), base_.water);
    }
    return reach;
  }

  const Draft& draft_;
  const Base& base_;
  Mesh mesh_;
  std::vector<Role> roles_;
  std::vector<float> shore_px_;
  std::vector<float> level_m_;
  std::vector<int> receivers_;  // a node that drains nowhere is its own
  std::vector<int> cells_;
  std::vector<std::uint8_t> fed_;
  SegmentIndex water_;  // older rivers and the links that join them; links of the mesh never cross
  std::vector<Verdict> clear_;
};

}  // namespace

void grow_tributaries(Draft& draft, const Base& base) {
  std::vector<Reach> grown;
  Network(draft, base).add_reaches(grown);
  draft.reaches.insert(draft.reaches.end(), grown.begin(), grown.end());
}

}  // namespace terrane
