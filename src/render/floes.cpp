#include "render/floes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/floes.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {
namespace {

constexpr double kLargestFloeCells = 7;
constexpr double kLargestFloeM = 3e4;  // vast even in the Arctic
constexpr double kSmallestFloeM = 3;
constexpr double kSizeStep = 2.7;
constexpr float kLeastFloePx = 3;

/// Positions in a lattice, split so that floats hold them however far from the origin.
struct LatticeAxis {
  Grid whole;
  Grid part;

  LatticeAxis(const std::vector<double>& metres, double size_m)
      : whole(static_cast<int>(metres.size()), 1), part(whole) {
    for (int i = 0; i < whole.width(); ++i) {
      const double cells = metres[i] / size_m;
      whole(i, 0) = static_cast<float>(std::fmod(std::floor(cells), 65536));
      part(i, 0) = static_cast<float>(cells - std::floor(cells));
    }
  }
};

/// The Voronoi cell that a point lies in.
struct Plate {
  Floats chance;    ///< 0 to 1, its own
  Floats crowding;  ///< 0 well inside, 1 on an edge and 2 at a corner
};

HWY_INLINE Plate plate_at(Floats column, Floats row, Floats x, Floats y, std::uint32_t salt) {
  constexpr float kRim = 0.3F;
  std::array<hn::Vec<FloatTag>, 9> distances{};
  Floats nearest = 9;
  Floats chance;
  for (int i = 0; i < 9; ++i) {
    const int across = i % 3;
    const int down = i / 3;
    const Floats east = floor(x) + static_cast<float>(across - 1);
    const Floats south = floor(y) + static_cast<float>(down - 1);
    const auto key = [](Floats cell, std::uint32_t factor) HWY_ATTR {
      return hn::Mul(hn::And(to_bits(cell), bits(0xffffU)), bits(factor));
    };
    Bits hash = hn::Add(hn::Xor(key(column + east, 0x9e3779b1U), bits(salt)),
                        key(row + south, 0x85ebca77U));
    hash = hn::Mul(hn::Xor(hash, hn::ShiftRight<15>(hash)), bits(0x2c1b3c6dU));
    hash = hn::Xor(hash, hn::ShiftRight<13>(hash));
    const auto unit = [](Bits from)
                          HWY_ATTR { return to_floats(hn::And(from, bits(1023))) * (1.F / 1024); };
    const Floats distance =
        sqrt(square(east + unit(hash) - x) + square(south + unit(hn::ShiftRight<10>(hash)) - y));
    distances[i] = distance.raw;
    chance = select(distance < nearest, unit(hn::ShiftRight<20>(hash)), chance);
    nearest = min(nearest, distance);
  }
  // Counting every near neighbour rounds the corners off, as collisions do.
  Floats crowding = -1;
  for (const auto& distance : distances) {
    crowding = crowding + square(max(1 - (Floats(distance) - nearest) * (1 / kRim), 0));
  }
  return {chance, crowding};
}

/// The chance that a cell holds a floe. Swell breaks up the large ones near the pack's edge.
HWY_INLINE Floats likelihood(Floats closeness, int rank) {
  const float calm = 0.4F / static_cast<float>(1 + rank * rank);
  return square(saturate((closeness - calm) * (1 / (1 - calm))));
}

void add_floes(Floes& floes, const Survey& survey, const Grid& closeness, double size_m, int rank) {
  const Axes axes_m = survey.axes_m();
  const Seed seed = survey.seed()["floes"][rank];
  const auto size_px = static_cast<float>(size_m / survey.view().pixel_m());
  const float resolved = terrane::smoothstep(kLeastFloePx, 3 * kLeastFloePx, size_px);
  // Fine cracks show within a floe only while they are neither specks nor wider than the view.
  const float cracks = resolved * terrane::smoothstep(3000, 300, size_px);
  const auto sharpness = static_cast<float>(std::min(3000.0, 1.5e5 / survey.view().pixel_m()));
  std::array<Grid, 2> warps;
  for (int axis = 0; axis < 2; ++axis) {
    warps[axis] = Grid(closeness.width(), closeness.height());
    add_noise(warps[axis], axes_m, 1.7 * size_m, 0.2F, seed[axis][0]);
    add_noise(warps[axis], axes_m, 0.23 * size_m, 0.022F, seed[axis][1]);
  }
  const LatticeAxis columns(axes_m.x, size_m);
  const LatticeAxis rows(axes_m.y, size_m);
  for_each_vector(closeness.rect(), [&](int x, int y) HWY_ATTR {
    const Floats close = load(closeness, x, y);
    if (none(close > 0)) return;
    const Plate plate =
        plate_at(load(columns.whole, x, 0), rows.whole(y, 0),
                 load(columns.part, x, 0) + load(warps[0], x, y),
                 rows.part(y, 0) + load(warps[1], x, y), static_cast<std::uint32_t>(seed.bits()));
    const Floats likely = likelihood(close, rank);
    const Floats rim = 0.3F + 0.4F * square(close) + 0.2F * plate.chance;
    const Floats inside = saturate(0.5F + (rim - plate.crowding) * (size_px / 9));
    const Floats floe = blend(
        0.6F * likely, inside * saturate((0.93F * likely - plate.chance) * sharpness), resolved);
    const Floats cover = load(floes.cover, x, y);
    const Floats age = plate.chance * 16 - floor(plate.chance * 16) - 0.5F;
    const Floats ridge =
        saturate(1 + (plate.crowding - 1) * (size_px / 16)) * ramp(1.25F, 1.05F, plate.crowding);
    const Floats own = resolved * age + 0.6F - 1.5F / (1 + size_px / 14);
    const Floats added = (1 - cover) * floe;
    store(load(floes.tone, x, y) + added * own +
              cover * cracks * (0.16F * age - 0.3F * ridge * ramp(0.5F, 0.2F, plate.chance)),
          floes.tone, x, y);
    store(cover + added, floes.cover, x, y);
  });
}

}  // namespace

Floes floes_of(const Survey& survey, const Grid& closeness) {
  Floes floes{Grid(closeness.width(), closeness.height()),
              Grid(closeness.width(), closeness.height())};
  const double least_m = std::max(kSmallestFloeM, kLeastFloePx * survey.view().pixel_m());
  double size_m = std::min(kLargestFloeM, kLargestFloeCells * survey.world().frame().cell_m());
  const float afar =
      terrane::smoothstep(24, kLeastFloePx, static_cast<float>(size_m / survey.view().pixel_m()));
  for (int rank = 0; size_m > least_m; ++rank, size_m /= kSizeStep) {
    add_floes(floes, survey, closeness, size_m, rank);
  }
  // Floes too small to see are a grey haze in the leads. From afar they are the whole pack, which
  // wind and current draw out into streaks.
  Grid streaks(closeness.width(), closeness.height());
  for (int octave = 0; octave < 4 && afar > 0; ++octave) {
    add_noise(streaks, survey.base_axes(), 56.0 / (1 << octave),
              0.6F - 0.1F * static_cast<float>(octave), survey.seed()["pack"][octave]);
  }
  for_each_vector(closeness.rect(), [&](int x, int y) HWY_ATTR {
    const Floats cover = load(floes.cover, x, y);
    const Floats close = load(closeness, x, y);
    const Floats streak = load(streaks, x, y);
    const Floats brash = 0.25F * ramp(0, 0.3F, close) + 0.4F * square(close);
    const Floats drawn_out = close * (1 + 0.4F * streak);
    const Floats pack =
        0.68F * smoothstep(0.15F, 0.5F, drawn_out) + 0.28F * ramp(0.45F, 1, drawn_out);
    const Floats haze = (1 - cover) * blend(brash, pack, afar);
    const Floats tone = blend(-1, 0.6F * close + 0.2F * streak, afar);
    store(cover + haze, floes.cover, x, y);
    store((load(floes.tone, x, y) + haze * tone) / max(cover + haze, 1e-3F), floes.tone, x, y);
  });
  return floes;
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(floes_of);

Floes floes_of(const Survey& survey, const Grid& closeness) {
  return HWY_DYNAMIC_DISPATCH(floes_of)(survey, closeness);
}

}  // namespace terrane
#endif
