#include "water/fjords.hpp"

#include "core/filter.hpp"
#include "core/frame.hpp"
#include "water/lakes.hpp"

namespace terrane {
namespace {

constexpr float kMouthChance = 0.5F;
constexpr float kBranchChance = 0.55F;
constexpr float kHeadHalfPx = 0.72F;  // any narrower could fall between the pixels

struct Arm {
  std::vector<int> nodes;  // the first is in the sea, or on an older arm
  float mouth_half_px;
};

class FjordCutter {
 public:
  FjordCutter(Watershed& land, const std::vector<float>& country)
      : land_(land), mesh_(land.mesh), country_(country), cut_(mesh_.size()) {}

  void grow_from(int mouth, Seed draw) {
    const float size = draw.unit(1) * draw.unit(2);
    const std::size_t first = arms_.size();
    grow(mouth, {}, static_cast<int>(4 + 16 * size), 1.25F + 1.6F * size, draw);
    for (std::size_t i = first; i < arms_.size(); ++i) {
      const Arm trunk = arms_[i];
      for (int along = 1; along + 1 < std::ssize(trunk.nodes); ++along) {
        const int fork = trunk.nodes[along];
        if (draw[fork].unit(0) > kBranchChance) continue;
        const Vec2 onward =
            direction(mesh_.position(trunk.nodes[along + 1]) - mesh_.position(fork));
        const Vec2 aside = perpendicular(onward) * (draw[fork].unit(1) < 0.5F ? 1.F : -1.F);
        grow(fork, aside, static_cast<int>(trunk.nodes.size()) / 3 + 1, 0.6F * trunk.mouth_half_px,
             draw[fork]);
      }
    }
  }

  [[nodiscard]] bool has_room(int node, int from, int before) const {
    bool room = cut_[node] == 0;
    mesh_.for_each_neighbour(node, [&](int near) {
      room = room && (cut_[near] == 0 || near == from || near == before) && !mesh_.on_border(near);
    });
    return room;
  }

  Fjords finish(float pixel_m) {
    Fjords fjords;
    for (const Arm& arm : arms_) ease(arm.nodes);
    for (const Arm& arm : arms_) {
      add_pools(fjords.pools, arm, pixel_m);
      fjords.nodes.insert(fjords.nodes.end(), arm.nodes.begin(), arm.nodes.end());
    }
    return fjords;
  }

 private:
  void grow(int from, Vec2 heading, int steps, float half_px, Seed draw) {
    Arm arm{{from}, std::max(half_px, kHeadHalfPx)};
    for (int before = kNoNode; std::ssize(arm.nodes) <= steps;) {
      const int next = way_on(from, before, heading, draw);
      if (next == kNoNode) break;
      heading = direction(heading + direction(mesh_.position(next) - mesh_.position(from)));
      arm.nodes.push_back(next);
      before = std::exchange(from, next);
    }
    if (arm.nodes.size() < (land_.is_land(arm.nodes[0]) ? 2 : 3)) return;
    for (const int node : arm.nodes) cut_[node] = 1;
    arms_.push_back(std::move(arm));
  }

  /// Inland and straight on, mostly.
  [[nodiscard]] int way_on(int from, int before, Vec2 heading, Seed draw) const {
    int best = kNoNode;
    float most = 0.3F;
    mesh_.for_each_neighbour(from, [&](int node) {
      if (!land_.is_land(node) || country_[node] == 0 || cut_[node] != 0) return;
      if (before != kNoNode && !has_room(node, from, before)) return;
      const Vec2 step = (mesh_.position(node) - mesh_.position(from)) * (1.F / kCellPixels);
      const float inland = (land_.shore_cells[node] - land_.shore_cells[from]) / length(step);
      const float onward = dot(direction(step), heading);
      const float score = 0.5F * inland + 0.55F * onward + 1.2F * draw[node].unit();
      if (onward >= 0 && score > most) most = score, best = node;
    });
    return best;
  }

  void ease(const std::vector<int>& nodes) {
    for (std::size_t i = 1; i + 1 < nodes.size(); ++i) {
      const Vec2 around = mesh_.position(nodes[i - 1]) + mesh_.position(nodes[i + 1]);
      mesh_.try_move(nodes[i], mesh_.position(nodes[i]) * 0.6F + around * 0.2F);
    }
  }

  void add_pools(std::vector<Reach>& pools, const Arm& arm, float pixel_m) const {
    const int last = static_cast<int>(arm.nodes.size()) - 1;
    const auto at = [&](int i) { return mesh_.position(arm.nodes[std::clamp(i, 0, last)]); };
    const auto half_m = [&](int i) {
      const float swell = arm.mouth_half_px * mesh_.seed(arm.nodes[i])["swell"].between(0.6F, 1.3F);
      return pixel_m * blend(std::max(swell, kHeadHalfPx), kHeadHalfPx,
                             static_cast<float>(i) / static_cast<float>(last));
    };
    for (int i = 0; i < last; ++i) {
      pools.push_back({.id = mesh_.seed(arm.nodes[i + 1]).bits(),
                       .line = {at(i), at(i + 1)},
                       .from_heading = direction(at(i + 1) - at(i - 1)),
                       .to_heading = direction(at(i + 2) - at(i)),
                       .from_half_m = half_m(i),
                       .to_half_m = half_m(i + 1)});
    }
    pools.push_back(pools.back().tip(1.6F));
  }

  const Watershed& land_;
  Mesh& mesh_;
  const std::vector<float>& country_;
  std::vector<std::uint8_t> cut_;
  std::vector<Arm> arms_;
};

}  // namespace

Fjords cut_fjords(Watershed& land, const std::vector<float>& country, float pixel_m, Seed seed) {
  FjordCutter cutter(land, country);
  for (int node = 0; node < land.mesh.size(); ++node) {
    const float shore = land.shore_cells[node];
    if (shore > -0.4F || shore < -1.2F || seed[node].unit() >= kMouthChance * country[node])
      continue;
    if (cutter.has_room(node, kNoNode, kNoNode)) cutter.grow_from(node, seed[node]);
  }
  Fjords fjords = cutter.finish(pixel_m);
  for (const int node : fjords.nodes) {
    land.mesh.for_each_within(node, kLakeSpacingCells + 2, [&](int near) {
      const float cells = length(land.mesh.position(near) - land.mesh.position(node)) / kCellPixels;
      land.shore_cells[near] = std::min(land.shore_cells[near], cells);
    });
  }
  return fjords;
}

void wall_fjords(Shape& shape, const Mesh& mesh, const Fjords& fjords, float height_m) {
  if (fjords.nodes.empty()) return;
  Grid near(mesh.columns(), mesh.rows());
  for (const int node : fjords.nodes)
    mesh.for_each_within(node, 2, [&](int cell) { near(mesh.column(cell), mesh.row(cell)) = 1; });
  near = blurred(near, 10);
  for_each_pixel(near.rect(), [&](int x, int y) {
    shape.rockiness(x, y) *= 1 + 0.5F * near(x, y);
    if (near(x, y) == 0 || shape.shore_cells(x, y) <= 0) return;
    const float wall = near(x, y) * smoothstep(-1.5F, 4, shape.shore_cells(x, y));
    shape.height_m(x, y) = std::max(shape.height_m(x, y), wall * height_m);
    shape.uplift(x, y) = std::max(shape.uplift(x, y), 0.42F * wall);
  });
  for (const int node : fjords.nodes) {
    float& bed_m = shape.height_m(mesh.column(node), mesh.row(node));
    if (bed_m > 0) bed_m = -0.1F * height_m;
  }
}

}  // namespace terrane
