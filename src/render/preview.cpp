#include "render/preview.hpp"

#include "core/parallel.hpp"
#include "terrain/brushes.hpp"
#include "terrain/replay.hpp"
#include "world/strips.hpp"

namespace terrane {
namespace {

constexpr int kStripRows = 32;

std::uint8_t to_byte(float value) {
  return static_cast<std::uint8_t>(std::clamp(value + 0.5F, 0.F, 255.F));
}

float ground_at(const Landform& land, int x, int y) {
  return land.ground_m(x + Landform::kApron, y + Landform::kApron);
}

}  // namespace

Preview::Ground::Ground(const World& world, const View& view)
    : clay(clay_of(world, view)),
      broad_m(read_view(world, view, [](const Survey& at) { return at.broad(kMeanGroundM); })),
      roughness(read_view(world, view, [](const Survey& at) { return at.broad(kRoughness); })) {}

Landform Preview::Ground::landform(const PixelRect& area) const {
  return {clay.ground_m.window(area.grown(Landform::kApron)), broad_m.window(area.grown(1)),
          roughness.window(area)};
}

Preview::Preview(const World& shown, const World& beneath, const View& view)
    : frame_(shown.frame()),
      shown_(std::make_shared<const Ground>(shown, view)),
      beneath_(&beneath == &shown ? shown_ : std::make_shared<const Ground>(beneath, view)) {}

PreviewPatch Preview::show(const Mark& mark, std::size_t shown) {
  const bool is_whole = !continues(mark, shown);
  if (is_whole) {
    stroke_.reset();
    clay_ = beneath_->clay;
    shown = 0;
    // A mark gets no finer forms than its own level can hold; the valleys come later. A blur counts
    // its steps in the true pixels.
    if (margin_px(mark, clay_.pixel_m) == 0)
      clay_.pixel_m = std::max(clay_.pixel_m, frame_.pixel_m(Placed(mark, frame_, 0).level));
  }
  PixelRect area;
  if (mark.family() == Family::kBrush) {
    if (!stroke_) stroke_.emplace(clay_, mark);
    area = stroke_->move_along(std::span(mark.points).subspan(shown),
                               std::span(mark.pressure).subspan(mark.pressure.empty() ? 0 : shown));
  } else {
    area = lay_feature(mark);
  }
  if (is_whole && beneath_ != shown_) area = clay_.ground_m.rect();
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

PixelRect Preview::lay_feature(const Mark& mark) {
  const Placed placed(mark, frame_, 0);
  Replay replay(clay_);
  replay.add(mark, placed.path, nullptr);
  replay.settle();
  return pixels_within(clay_.axes, placed.bounds);
}

Landform Preview::marked_landform(const Mark& mark, const PixelRect& area) const {
  const Landform old = beneath_->landform(area);
  Landform now{clay_.ground_m.window(area.grown(Landform::kApron)), old.broad_m, old.roughness};
  for_each_pixel(now.roughness.rect().grown(1), [&](int x, int y) {
    float& broad_m = now.broad_m(x + 1, y + 1);
    broad_m = blend(broad_m + ground_at(now, x, y) - ground_at(old, x, y), ground_at(now, x, y),
                    clay_.calm.clamped(area.left + x, area.top + y));
  });
  if (info_of(mark.tool).height == 0) return now;
  // Relief is shaded against the usual slope, and what a mark builds brings its own.
  const auto radius_m = static_cast<float>(mark.radius_m);
  for_each_pixel(now.roughness.rect(), [&](int x, int y) {
    const float built_m = std::abs(ground_at(now, x, y) - ground_at(old, x, y));
    now.roughness(x, y) = std::max(now.roughness(x, y),
                                   std::min(4 * built_m, mark.height() * mark.strength) / radius_m);
  });
  return now;
}

void Preview::paint(const Mark& mark, const PixelRect& area, std::uint8_t* bytes) const {
  const Landform old = shown_->landform(area);
  const Landform now = marked_landform(mark, area);
  const auto pixel_m = static_cast<float>(shown_->clay.pixel_m);
  const Relief was = relief_of(old, pixel_m);
  const Relief is = relief_of(now, pixel_m);
  const float anchor_m = mark.tool == Tool::kLake ? anchor_on(beneath_->clay, mark) : 0;
  for_each_pixel(is.light.rect(), [&](int x, int y) {
    const float light =
        is.light(x, y) - was.light(x, y) - kHollowShade * (is.hollow(x, y) - was.hollow(x, y));
    const float rise_m = ground_at(now, x, y) - ground_at(old, x, y);
    const bool leaves_sea = rise_m > 0 && ground_at(old, x, y) <= 0;
    const float level_m = lake_level_m(anchor_m, ground_at(old, x, y));
    const float shore_px = (ground_at(now, x, y) - level_m) / (is.slope(x, y) * pixel_m + 1e-6F);
    *bytes++ = to_byte(128 + 50 * light);
    *bytes++ = rise_m < 0 || leaves_sea ? to_byte(128 + 32 * shore_px) : 255;
    *bytes++ = leaves_sea ? 255 : 0;
    *bytes++ = 0;
  });
}

}  // namespace terrane
