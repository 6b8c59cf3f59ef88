#include "detail/edited_rivers.hpp"

#include <fmt/format.h>

#include <ranges>
#include <unordered_map>

#include "core/segment_index.hpp"
#include "detail/tributaries.hpp"
#include "water/channel.hpp"
#include "water/courses.hpp"

namespace terrane {
namespace {

/// Pushes a line sideways by up to a fortieth of the spacing of the points that were drawn.
/// Those stay, as a town may stand on one; `knots` are their places in the line, in order.
void wiggle(std::vector<Vec2>& line, const std::vector<int>& knots, float spacing_px, Seed seed) {
  const std::vector<Vec2> drawn = line;
  const int count = static_cast<int>(line.size());
  Grid along(count, 1);
  for (int i = 1; i < count; ++i) along(i, 0) = along(i - 1, 0) + length(drawn[i] - drawn[i - 1]);
  const Grid swing =
      fractal_noise(along, Grid(count, 1, 0.37F * spacing_px), {0.4F * spacing_px, 3, 0.85F}, seed);
  for (int i = 0; i < count; ++i) {
    const Vec2 heading = direction(drawn[std::min(i + 1, count - 1)] - drawn[std::max(i - 1, 0)]);
    const float share = 1.6F * swing(i, 0) / std::sqrt(1 + square(1.6F * swing(i, 0)));
    const auto next = std::ranges::lower_bound(knots, i);
    const float free_px =
        std::min(next == knots.end() ? spacing_px : along(*next, 0) - along(i, 0),
                 next == knots.begin() ? spacing_px : along(i, 0) - along(next[-1], 0));
    line[i] = snapped(drawn[i] +
                      perpendicular(heading) * (share * std::min(spacing_px / 40, free_px / 2)));
  }
}

/// As a flood cuts through the neck of a meander.
void cut_off_loops(Canon& canon, const Frame& frame) {
  SegmentIndex pieces({0, 0, frame.columns() * kCellPixels, frame.rows() * kCellPixels});
  std::vector<Vec2> kept;
  for (const Vec2 to : canon.line) {
    const Segment step{kept.empty() ? to : kept.back(), to};
    pieces.for_each_tagged_near(step.bounds(0), [&](const Segment& piece, int from) {
      const bool stands = from + 1 < std::ssize(kept) && kept[from + 1] == piece.to;
      if (!stands || share_an_end(step, piece) || cross(step.step(), piece.step()) == 0 ||
          !intersect(step, piece))
        return;
      kept.resize(from + 1);
      canon.loop_at = piece.from;
    });
    if (!kept.empty()) pieces.add({kept.back(), to}, static_cast<int>(kept.size()) - 1);
    kept.push_back(to);
  }
  canon.line = std::move(kept);
}

/// The first stretch of a mark's line that lies on the mesh, in pixels of level 0.
void trace(Canon& canon, const Mark& mark, const Frame& frame, Seed seed) {
  // Finer levels bend each piece a little, so there are several between the user's points.
  const double pixel_m = frame.pixel_m(0);
  const double spacing_m =
      length_m(mark.points) / std::max(1.0, static_cast<double>(mark.points.size()) - 1);
  const WorldRect inside = frame.bounds().grown(frame.cell_m());
  std::vector<Vec2>& line = canon.line;
  bool has_left = false;
  std::vector<int> knots;
  auto next_knot = mark.points.begin();
  for (const WorldPoint point :
       spline_through(mark.points, std::clamp(spacing_m / 6, pixel_m / 4, 2.5 * pixel_m))) {
    const bool is_knot = next_knot != mark.points.end() && *next_knot == point;
    while (next_knot != mark.points.end() && *next_knot == point) ++next_knot;
    if (!inside.holds(point)) {
      has_left = !line.empty();
      continue;
    }
    canon.cut_short = has_left;
    if (has_left) break;
    const Vec2 at = snapped({static_cast<float>(frame.lattice_x(point.x) / pixel_m),
                             static_cast<float>(frame.lattice_y(point.y) / pixel_m)});
    if (line.empty() || length(at - line.back()) > 0.05F) line.push_back(at);
    if (is_knot) knots.push_back(static_cast<int>(line.size()) - 1);
  }
  if (!mark.exact && line.size() > 1)
    wiggle(line, knots, static_cast<float>(spacing_m / pixel_m), seed);
  cut_off_loops(canon, frame);
}

/// For each node, whether a dry spring lies on its way down.
std::vector<std::uint8_t> dried_nodes(const Base& base, const Watershed& land) {
  std::vector<std::uint8_t> dried(land.mesh.size());
  if (base.dry_springs.empty()) return dried;
  const double pixel_m = base.frame.pixel_m(0);
  for (const int node : land.flow.uphill) {
    const Vec2 at = land.mesh.position(node);
    const WorldPoint point = base.frame.to_world(at.x * pixel_m, at.y * pixel_m);
    const auto dries = [&](const DrySpring& spring) {
      return spring.dries(point, land.area_cells[node], base.frame.cell_m());
    };
    dried[node] =
        dried[land.flow.receivers[node]] != 0 || std::ranges::any_of(base.dry_springs, dries) ? 1
                                                                                              : 0;
  }
  return dried;
}

/// Gathers a runoff, with the water of drawn sources.
std::vector<float> gathered_m3s(const Base& base, const Watershed& land, const Canons& canons,
                                const Grid& runoff_mm, const std::vector<std::uint8_t>& dried) {
  const float cell_km2 = square(static_cast<float>(base.frame.cell_m() / 1000));
  const std::vector<float> runoff = per_node(land.mesh, [&](int x, int y, int node) {
    return land.is_land(node) && dried[node] == 0 ? discharge_m3s(cell_km2, runoff_mm(x, y)) : 0;
  });
  std::vector<float> discharge = discharges_m3s(
      land, runoff,
      per_node(land.mesh, [&](int x, int y, int) { return base.shaping_rain_mm(x, y); }),
      base.water);
  for (const Canon& canon : canons.all()) {
    for (int node = canon.exit; node != kNoNode; node = land.flow.receivers[node])
      discharge[node] += std::max(canon.source_m3s, least_m3s(base.water));
  }
  return discharge;
}

/// A river that keeps its course keeps its valley, which is far older than any change in its water.
/// It keeps its channel too, unless that water is doubled or halved.
void keep_old_shape(Reach& fresh, const Reach& old, float cell_km2) {
  const auto is_handed_on = [&](const Reach& reach) {
    return reach.area_km2 >= kInheritedCells * cell_km2;
  };
  const auto near = [](float a, float b) { return a <= 2 * b && b <= 2 * a; };
  // Tiles drop the smallest reaches, which would break a stream that now flows through this one.
  if (is_handed_on(fresh) && !is_handed_on(old)) return;
  if (old.line != fresh.line || old.from_level_m != fresh.from_level_m ||
      old.to_level_m != fresh.to_level_m)
    return;
  if (near(old.area_km2, fresh.area_km2) && near(old.bed_m3s, fresh.bed_m3s)) {
    fresh = old;
  } else if (is_handed_on(fresh) && old.wet() && fresh.wet()) {
    fresh.area_km2 = old.area_km2;
    fresh.ease = old.ease;
    fresh.carver_m = old.width_m;
  }
}

}  // namespace

Seed seed_of_course(Seed seed, const Mark& mark) {
  for (const auto [x, y] :
       std::span(mark.points).first(std::min<std::size_t>(2, mark.points.size())))
    seed = seed[std::llround(1000 * x)][std::llround(1000 * y)];
  return seed;
}

std::vector<Canon> canons_among(std::span<const Placed> marks, const Frame& frame, Seed seed) {
  std::vector<Canon> canons;
  for (const Placed& placed : marks) {
    const Mark& mark = *placed.mark;
    if (placed.level >= 0 || (mark.tool != Tool::kRiver && mark.tool != Tool::kSpring)) continue;
    Canon canon{mark.id,
                {},
                mark.discharge_m3s,
                mark.tool == Tool::kRiver,
                mark.exact,
                seed_of_course(seed, mark)};
    trace(canon, mark, frame, seed["wiggles"]);
    if (!canon.line.empty()) canons.push_back(std::move(canon));
  }
  return canons;
}

Conflict climb_conflict(const Mark& mark, WorldPoint at, float cut_m) {
  return {mark.id, at,
          fmt::format("the river would climb here, so it cuts {:.0f} m into the ground", cut_m)};
}

void renew_reaches(Base& base, const Base& natural, Watershed& land,
                   const std::vector<Delta>& deltas, const Canons& canons) {
  constexpr float kSourceCells = 5;
  const auto cell_m = static_cast<float>(base.frame.cell_m());
  std::vector<float> cells(land.mesh.size(), 1);
  std::vector<float> least_ranks(land.mesh.size());
  for (const Canon& canon : canons.all()) {
    cells[canon.exit] += kSourceCells;
    for (int node = canon.exit; canon.is_drawn && node != kNoNode; node = land.flow.receivers[node])
      least_ranks[node] = kDrawnRankM3s;
  }
  land.area_cells = accumulate(land.flow, std::move(cells));
  const std::vector<std::uint8_t> dried = dried_nodes(base, land);
  const std::vector<float> bed = gathered_m3s(base, land, canons, base.shaping_runoff_mm, dried);
  const std::vector<float> flow = gathered_m3s(base, land, canons, base.climate.runoff_mm, dried);

  std::unordered_map<std::uint64_t, const Reach*> old(natural.reaches.size());
  for (const Reach& reach : natural.reaches) old.emplace(reach.id, &reach);
  base.reaches = base_reaches(land, bed, cell_m, base.water);
  auto reach = base.reaches.begin();
  for (const int node : land.flow.uphill) {
    if (reach == base.reaches.end() || reach->id != land.mesh.seed(node).bits()) continue;
    canons.turn(*reach, node);
    if (const auto twin = old.find(reach->id); twin != old.end())
      keep_old_shape(*reach, *twin->second, square(cell_m / 1000));
    set_flow(*reach, flow[node], base.water);
    reach->rank_m3s = std::max(reach->rank_m3s, least_ranks[node]);
    ++reach;
  }
  for (const Delta& delta : deltas) {
    std::vector<Reach> arms;
    add_delta_reaches(arms, delta, land, flow, cell_m, base.water);
    for (const Reach& arm : arms) {
      Reach& kept = base.reaches.emplace_back(*old.at(arm.id));
      set_flow(kept, arm.discharge_m3s, base.water);
      kept.rank_m3s = std::max({kept.rank_m3s, arm.rank_m3s, kDrawnRankM3s});
    }
  }
  canons.add_reaches(base.reaches, land, bed, flow, cell_m, base.water);
}

}  // namespace terrane
