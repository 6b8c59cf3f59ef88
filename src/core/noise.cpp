#include "core/noise.hpp"

#include "core/parallel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/noise.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {
namespace {

constexpr float kSkew = 0.3660254F;     // (√3 - 1) / 2
constexpr float kUnskew = 0.21132487F;  // (3 - √3) / 6
constexpr float kCellsPerWavelength = 1.25F;

/// Turns positions into lattice coordinates. Each seed turns the lattice its own way.
struct Lattice {
  Vec2 u;
  Vec2 v;
  std::uint32_t salt;

  explicit Lattice(Seed seed) : salt(static_cast<std::uint32_t>(seed.bits())) {
    const Vec2 east = random_direction(seed) * kCellsPerWavelength;
    const Vec2 skew = (east + perpendicular(east)) * kSkew;
    u = east + skew;
    v = perpendicular(east) + skew;
  }
};

HWY_INLINE Floats corner(Bits key, Floats x, Floats y) {
  Bits hash = hn::Mul(hn::Xor(key, hn::ShiftRight<15>(key)), bits(0x2c1b3c6dU));
  hash = hn::Xor(hash, hn::ShiftRight<13>(hash));
  const Floats slope_x = to_floats(hn::And(hash, bits(0xffffU))) - 32767.5F;
  const Floats slope_y = to_floats(hn::ShiftRight<16>(hash)) - 32767.5F;
  return square(square(max(0.5F - x * x - y * y, 0))) * (slope_x * x + slope_y * y);
}

/// Cells repeat after 2^16, as their coordinates are held in the top half of a word.
HWY_INLINE Floats simplex(Bits cell_u, Bits cell_v, Floats u, Floats v, std::uint32_t salt) {
  const auto key = [](Bits cell, std::uint32_t factor)
                       HWY_ATTR { return hn::Mul(hn::And(cell, bits(0xffffU)), bits(factor)); };
  const Bits west = hn::Xor(key(cell_u, 0x9e3779b1U), bits(salt));
  const Bits east = hn::Xor(key(hn::Add(cell_u, bits(1)), 0x9e3779b1U), bits(salt));
  const Bits north = key(cell_v, 0x85ebca77U);
  const Bits south = key(hn::Add(cell_v, bits(1)), 0x85ebca77U);
  const Floats x = u - (u + v) * kUnskew;
  const Floats y = v - (u + v) * kUnskew;
  const Mask eastern = u > v;
  const Floats step = select(eastern, 1, 0);
  const Bits middle = hn::IfThenElse(hn::RebindMask(BitsTag(), eastern), hn::Add(east, north),
                                     hn::Add(west, south));
  return (corner(hn::Add(west, north), x, y) +
          corner(middle, x - step + kUnskew, y + step + (kUnskew - 1)) +
          corner(hn::Add(east, south), x + (2 * kUnskew - 1), y + (2 * kUnskew - 1))) *
         (72.F / 32767.5F);
}

/// Fixed point with 16 bits of fraction; the whole part wraps.
HWY_INLINE std::uint32_t wrapped(double lattice_coordinate) {
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(lattice_coordinate * 65536));
}

}  // namespace

void add_fractal_rows(Grid& sum, const Grid& xs, const Grid& ys, const PixelRect& rows,
                      const Fractal& fractal, Seed seed) {
  float frequency = 1 / fractal.wavelength;
  float amplitude = 1;
  for (int octave = 0; octave < fractal.octaves; ++octave) {
    const Lattice lattice(seed[octave]);
    const Vec2 origin = random_direction(seed[octave]["origin"]) * 9;
    for_each_vector(rows, [&](int x, int y) HWY_ATTR {
      const Floats east = load(xs, x, y) * frequency;
      const Floats south = load(ys, x, y) * frequency;
      const Floats u = east * lattice.u.x + south * lattice.u.y + origin.x;
      const Floats v = east * lattice.v.x + south * lattice.v.y + origin.y;
      const Floats noise =
          simplex(to_bits(floor(u)), to_bits(floor(v)), u - floor(u), v - floor(v), lattice.salt);
      store(load(sum, x, y) + noise * amplitude, sum, x, y);
    });
    frequency *= 2;
    amplitude *= fractal.gain;
  }
}

void add_noise(Grid& grid, const Axes& axes, double wavelength, float amplitude, Seed seed) {
  const Lattice lattice(seed);
  GridOf<std::uint32_t> columns(grid.width(), 2);
  for (int x = 0; x < grid.width(); ++x) {
    columns(x, 0) = wrapped(axes.x[x] * (lattice.u.x / wavelength));
    columns(x, 1) = wrapped(axes.x[x] * (lattice.v.x / wavelength));
  }
  for (int y = 0; y < grid.height(); ++y) {
    const Bits row_u = bits(wrapped(axes.y[y] * (lattice.u.y / wavelength)));
    const Bits row_v = bits(wrapped(axes.y[y] * (lattice.v.y / wavelength)));
    for (int x = 0; x < grid.width(); x += kLanes) {
      const Bits u = hn::Add(hn::LoadU(BitsTag(), columns.row(0) + x), row_u);
      const Bits v = hn::Add(hn::LoadU(BitsTag(), columns.row(1) + x), row_v);
      const Floats noise =
          simplex(hn::ShiftRight<16>(u), hn::ShiftRight<16>(v),
                  to_floats(hn::And(u, bits(0xffffU))) * (1.F / 65536),
                  to_floats(hn::And(v, bits(0xffffU))) * (1.F / 65536), lattice.salt);
      store(load(grid, x, y) + noise * amplitude, grid, x, y);
    }
  }
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(add_fractal_rows);
HWY_EXPORT(add_noise);

Grid fractal_noise(const Grid& x, const Grid& y, const Fractal& fractal, Seed seed) {
  constexpr int kBandRows = 16;  // stays in cache through the octaves
  Grid sum(x.width(), x.height());
  parallel_for((sum.height() + kBandRows - 1) / kBandRows, [&](int band) {
    const PixelRect rows = sum.rect().clipped({0, band * kBandRows, sum.width(), kBandRows});
    HWY_DYNAMIC_DISPATCH(add_fractal_rows)(sum, x, y, rows, fractal, seed);
  });
  return sum;
}

Axes Axes::of(const PixelRect& area) {
  Axes axes{std::vector<double>(area.width), std::vector<double>(area.height)};
  for (int x = 0; x < area.width; ++x) axes.x[x] = area.left + x + 0.5;
  for (int y = 0; y < area.height; ++y) axes.y[y] = area.top + y + 0.5;
  return axes;
}

Axes Axes::scaled(double factor) const {
  Axes axes = *this;
  for (double& position : axes.x) position *= factor;
  for (double& position : axes.y) position *= factor;
  return axes;
}

void add_noise(Grid& grid, const Axes& axes, double wavelength, float amplitude, Seed seed) {
  HWY_DYNAMIC_DISPATCH(add_noise)(grid, axes, wavelength, amplitude, seed);
}

Grid pixel_noise(const PixelRect& area, double wavelength, Seed seed) {
  Grid grid(area.width, area.height);
  add_noise(grid, Axes::of(area), wavelength, 1, seed);
  return grid;
}

}  // namespace terrane
#endif
