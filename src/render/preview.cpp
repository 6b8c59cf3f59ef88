#include "render/preview.hpp"

#include "core/parallel.hpp"
#include "render/light.hpp"
#include "terrain/brushes.hpp"
#include "terrain/replay.hpp"
#include "world/strips.hpp"

namespace terrane {
namespace {

constexpr int kStripRows = 32;

std::uint8_t to_byte(float value) {
  return static_cast<std::uint8_t>(std::clamp(value + 0.5F, 0.F, 255.F));
}

/// Returns the pixels that it may have changed.
PixelRect replay(Clay& clay, const Mark& mark, const Frame& frame) {
  const Placed placed(mark, frame, 0);
  Replay replay(clay);
  replay.add(mark, placed.path, [] { return 0.F; });
  replay.settle();
  return pixels_within(clay.axes, placed.bounds);
}

}  // namespace

Preview::Preview(const World& world, const View& view)
    : frame_(world.frame()),
      before_(clay_of(world, view)),
      broad_m_(read_view(world, view, [](const Survey& at) { return at.broad(kMeanGroundM); })),
      roughness_(read_view(world, view, [](const Survey& at) { return at.broad(kRoughness); })) {}

PreviewPatch Preview::show(const Mark& mark, const Mark* replaced, std::size_t shown) {
  const bool is_whole = !continues(mark, shown);
  if (is_whole) {
    stroke_.reset();
    clay_ = before_;
    shown = 0;
    // A mark gets no finer forms than its own level can hold; the valleys come later. A blur counts
    // its steps in the true pixels.
    if (margin_px(mark, clay_.pixel_m) == 0)
      clay_.pixel_m = std::max(clay_.pixel_m, frame_.pixel_m(Placed(mark, frame_, 0).level + 1));
  }
  PixelRect area;
  if (mark.family() == Family::kBrush) {
    if (!stroke_) stroke_.emplace(clay_, mark);
    area = stroke_->move_along(std::span(mark.points).subspan(shown),
                               std::span(mark.pressure).subspan(mark.pressure.empty() ? 0 : shown));
  } else {
    area = lay_feature(mark, replaced);
  }
  if (area.empty()) return {{}, is_whole, ""};

  area = area.grown(Landform::kApron).clipped(clay_.ground_m.rect());
  std::string bytes(std::size_t{4} * area.width * area.height, 0);
  parallel_for((area.height + kStripRows - 1) / kStripRows, [&](int strip) {
    const int top = strip * kStripRows;
    paint(mark, area.clipped({area.left, area.top + top, area.width, kStripRows}),
          reinterpret_cast<std::uint8_t*>(&bytes[std::size_t{4} * area.width * top]));
  });
  return {area, is_whole, std::move(bytes)};
}

bool Preview::continues(const Mark& mark, std::size_t shown) const {
  if (!stroke_ || shown == 0 || shown > mark.points.size()) return false;
  Mark so_far = mark;
  so_far.id = stroke_->mark().id;
  so_far.points.resize(shown);
  so_far.pressure.resize(std::min(stroke_->mark().pressure.size(), mark.pressure.size()));
  return so_far == stroke_->mark();
}

PixelRect Preview::lay_feature(const Mark& mark, const Mark* replaced) {
  PixelRect taken;
  if (replaced != nullptr && replaced->family() == Family::kFeature) {
    // The ground already holds it once, and it adds about as much again.
    Clay twice = clay_;
    taken = replay(twice, *replaced, frame_);
    for_each_pixel(taken, [&](int x, int y) {
      clay_.ground_m(x, y) -= twice.ground_m(x, y) - before_.ground_m(x, y);
    });
  }
  const PixelRect added = replay(clay_, mark, frame_);
  if (taken.empty()) return added;
  return added.empty() ? taken : added.joined(taken);
}

void Preview::paint(const Mark& mark, const PixelRect& area, std::uint8_t* bytes) const {
  constexpr int kApron = Landform::kApron;
  const Landform old{before_.ground_m.window(area.grown(kApron)), broad_m_.window(area.grown(1)),
                     roughness_.window(area)};
  Landform now{clay_.ground_m.window(area.grown(kApron)), old.broad_m, old.roughness};
  const auto ground_m = [&](const Landform& land, int x, int y) {
    return land.ground_m(x + kApron, y + kApron);
  };
  for_each_pixel(now.roughness.rect().grown(1), [&](int x, int y) {
    float& broad_m = now.broad_m(x + 1, y + 1);
    broad_m = blend(broad_m + ground_m(now, x, y) - ground_m(old, x, y), ground_m(now, x, y),
                    clay_.calm.clamped(area.left + x, area.top + y));
  });
  // Relief is shaded against the usual slope, and what a mark builds brings its own.
  if (info_of(mark.tool).height > 0) {
    const auto radius_m = static_cast<float>(mark.radius_m);
    for_each_pixel(now.roughness.rect(), [&](int x, int y) {
      const float built_m = std::abs(ground_m(now, x, y) - ground_m(old, x, y));
      now.roughness(x, y) = std::max(
          now.roughness(x, y), std::min(4 * built_m, mark.height() * mark.strength) / radius_m);
    });
  }

  const auto pixel_m = static_cast<float>(before_.pixel_m);
  const Relief was = relief_of(old, pixel_m);
  const Relief is = relief_of(now, pixel_m);
  const float level_m = mark.tool == Tool::kLake ? anchor_on(before_, mark) : 0;
  for_each_pixel(is.light.rect(), [&](int x, int y) {
    const float light =
        is.light(x, y) - was.light(x, y) - kHollowShade * (is.hollow(x, y) - was.hollow(x, y));
    const float rise_m = ground_m(now, x, y) - ground_m(old, x, y);
    const bool leaves_sea = rise_m > 0 && ground_m(old, x, y) <= 0;
    const float shore_px = (ground_m(now, x, y) - level_m) / (is.slope(x, y) * pixel_m + 1e-6F);
    *bytes++ = to_byte(128 + 50 * light);
    *bytes++ = rise_m < 0 || leaves_sea ? to_byte(128 + 32 * shore_px) : 255;
    *bytes++ = leaves_sea ? 255 : 0;
    *bytes++ = 0;
  });
}

}  // namespace terrane
