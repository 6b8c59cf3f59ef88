// Vectors that read like plain floats, compiled once for each Highway target. Only operations that
// IEEE 754 rounds exactly are offered, so every target gives the same bits.
#if defined(TERRANE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TERRANE_LANES_INL
#undef TERRANE_LANES_INL
#else
#define TERRANE_LANES_INL
#endif

#include <hwy/highway.h>

#include "core/grid.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, kWidestVector>;
using IntTag = hn::RebindToSigned<FloatTag>;
using BitsTag = hn::RebindToUnsigned<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Bits = hn::Vec<BitsTag>;
using Mask = hn::Mask<FloatTag>;

constexpr int kLanes = static_cast<int>(hn::MaxLanes(FloatTag()));

struct Floats {
  hn::Vec<FloatTag> raw;
  HWY_INLINE Floats(hn::Vec<FloatTag> lanes) : raw(lanes) {}
  HWY_INLINE Floats(float value = 0) : raw(hn::Set(FloatTag(), value)) {}
};

HWY_INLINE Floats operator+(Floats a, Floats b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE Floats operator-(Floats a, Floats b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE Floats operator*(Floats a, Floats b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Floats operator/(Floats a, Floats b) { return hn::Div(a.raw, b.raw); }
HWY_INLINE Floats operator-(Floats a) { return hn::Neg(a.raw); }
HWY_INLINE Mask operator<(Floats a, Floats b) { return hn::Lt(a.raw, b.raw); }
HWY_INLINE Mask operator>(Floats a, Floats b) { return hn::Gt(a.raw, b.raw); }
HWY_INLINE Mask operator==(Floats a, Floats b) { return hn::Eq(a.raw, b.raw); }
HWY_INLINE Mask both(Mask a, Mask b) { return hn::And(a, b); }
HWY_INLINE bool none(Mask mask) { return hn::AllFalse(FloatTag(), mask); }
HWY_INLINE bool all(Mask mask) { return hn::AllTrue(FloatTag(), mask); }

HWY_INLINE Floats select(Mask mask, Floats yes, Floats no) {
  return hn::IfThenElse(mask, yes.raw, no.raw);
}
HWY_INLINE Floats min(Floats a, Floats b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Floats max(Floats a, Floats b) { return hn::Max(a.raw, b.raw); }
HWY_INLINE Floats abs(Floats a) { return hn::Abs(a.raw); }
HWY_INLINE Floats sqrt(Floats a) { return hn::Sqrt(a.raw); }
HWY_INLINE Floats floor(Floats a) { return hn::Floor(a.raw); }
HWY_INLINE Floats square(Floats a) { return a * a; }
HWY_INLINE Floats clamp(Floats a, Floats low, Floats high) { return min(max(a, low), high); }
HWY_INLINE Floats saturate(Floats a) { return clamp(a, 0, 1); }
HWY_INLINE Floats blend(Floats from, Floats to, Floats share) { return from + (to - from) * share; }
HWY_INLINE Floats ramp(float from, float to, Floats x) {
  return saturate((x - from) * (1 / (to - from)));
}
HWY_INLINE Floats smoothstep(float from, float to, Floats x) {
  const Floats t = ramp(from, to, x);
  return t * t * (3 - 2 * t);
}

HWY_INLINE Bits bits(std::uint32_t value) { return hn::Set(BitsTag(), value); }
HWY_INLINE Bits to_bits(Floats whole) {
  return hn::BitCast(BitsTag(), hn::ConvertTo(IntTag(), whole.raw));
}
HWY_INLINE Floats to_floats(Bits small) {
  return hn::ConvertTo(FloatTag(), hn::BitCast(IntTag(), small));
}

HWY_INLINE Floats load(const float* from) { return hn::LoadU(FloatTag(), from); }
HWY_INLINE Floats load(const Grid& grid, int x, int y) { return load(grid.row(y) + x); }
HWY_INLINE Floats load(const Plane& plane, int x, int y) {
  return plane.grid.empty() ? Floats(plane.constant) : load(plane.grid, x, y);
}
HWY_INLINE void store(Floats value, float* to) { hn::StoreU(value.raw, FloatTag(), to); }
HWY_INLINE void store(Floats value, Grid& grid, int x, int y) { store(value, grid.row(y) + x); }

/// The x of the centres of the pixels from column `x` on.
HWY_INLINE Floats pixel_centres(int x) {
  return Floats(hn::Iota(FloatTag(), 0.5F)) + static_cast<float>(x);
}

/// Calls `visit(x, y)` for each vector of pixels. The last of a row runs into its padding.
template <class Visit>
HWY_INLINE void for_each_vector(const PixelRect& area, const Visit& visit) {
  for (int y = area.top; y < area.bottom(); ++y) {
    for (int x = area.left; x < area.right(); x += kLanes) visit(x, y);
  }
}

/// Calls `visit(x, y, distance, share of the way along)` for the pixels of `area` near a segment.
/// The share runs on past 0 and 1 beyond the ends.
/// Some pixels lie beyond `radius`, and which depends on the target, so `visit` must leave those
/// alone.
template <class Visit>
HWY_INLINE void stamp(const PixelRect& area, const Segment& segment, float radius,
                      const Visit& visit) {
  const Vec2 from = segment.from;
  const Vec2 step = segment.step();
  const Vec2 along = step * (1 / (length_squared(step) + 1e-12F));
  const PixelRect near = segment.bounds(radius).clipped(area);
  for (int x = near.left; x < near.right(); x += kLanes) {
    const Floats dx = pixel_centres(x) - from.x;
    const Floats share_x = dx * along.x;
    for (int y = near.top; y < near.bottom(); ++y) {
      const float dy = static_cast<float>(y) + 0.5F - from.y;
      const Floats beside = share_x + dy * along.y;
      const Floats share = saturate(beside);
      visit(x, y, sqrt(square(dx - share * step.x) + square(dy - share * step.y)), beside);
    }
  }
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
