#if defined(TERRANE_COLOURS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TERRANE_COLOURS_INL
#undef TERRANE_COLOURS_INL
#else
#define TERRANE_COLOURS_INL
#endif

#include "core/lanes-inl.hpp"
#include "render/canvas.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {

struct Colours {
  Floats red;
  Floats green;
  Floats blue;

  HWY_INLINE Colours(Floats r, Floats g, Floats b) : red(r), green(g), blue(b) {}
  HWY_INLINE Colours(const Colour& one) : red(one.red), green(one.green), blue(one.blue) {}
};

HWY_INLINE Colours blend(const Colours& from, const Colours& to, Floats share) {
  return {blend(from.red, to.red, share), blend(from.green, to.green, share),
          blend(from.blue, to.blue, share)};
}

HWY_INLINE Colours operator*(const Colours& colours, Floats scale) {
  return {colours.red * scale, colours.green * scale, colours.blue * scale};
}

/// Scales each channel by 1 + amount × its own gain.
HWY_INLINE Colours tinted(const Colours& colours, const Colour& gains, Floats amount) {
  return {colours.red * (1 + amount * gains.red), colours.green * (1 + amount * gains.green),
          colours.blue * (1 + amount * gains.blue)};
}

HWY_INLINE Colours select(Mask mask, const Colours& yes, const Colours& no) {
  return {select(mask, yes.red, no.red), select(mask, yes.green, no.green),
          select(mask, yes.blue, no.blue)};
}

HWY_INLINE Colours load(const Canvas& canvas, int x, int y) {
  return {load(canvas.red, x, y), load(canvas.green, x, y), load(canvas.blue, x, y)};
}

HWY_INLINE void store(const Colours& colours, Canvas& canvas, int x, int y) {
  store(colours.red, canvas.red, x, y);
  store(colours.green, canvas.green, x, y);
  store(colours.blue, canvas.blue, x, y);
}

HWY_INLINE void lay(const Colours& colours, Floats share, Overlay& overlay, int x, int y) {
  store(blend(load(overlay.colours, x, y), colours, share), overlay.colours, x, y);
  store(blend(load(overlay.opacity, x, y), 1, share), overlay.opacity, x, y);
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
