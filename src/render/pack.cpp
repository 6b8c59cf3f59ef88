#include "render/pack.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/pack.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {

void pack(const Canvas& canvas, const PixelTarget& target) {
  const hn::Rebind<std::uint8_t, FloatTag> bytes;
  const int width = canvas.rect().width;
  std::vector<std::uint8_t> row(std::size_t{3} * (width + kLanes));
  for (int y = 0; y < canvas.rect().height; ++y) {
    for (int x = 0; x < width; x += kLanes) {
      const auto channel = [&](const Grid& grid) HWY_ATTR {
        return hn::DemoteTo(bytes,
                            hn::ConvertTo(IntTag(), clamp(load(grid, x, y) + 0.5F, 0, 255).raw));
      };
      hn::StoreInterleaved3(channel(canvas.red), channel(canvas.green), channel(canvas.blue), bytes,
                            &row[std::size_t{3} * x]);
    }
    std::memcpy(target.row(y), row.data(), std::size_t{3} * width);
  }
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(pack);

void pack(const Canvas& canvas, const PixelTarget& target) {
  HWY_DYNAMIC_DISPATCH(pack)(canvas, target);
}

}  // namespace terrane
#endif
