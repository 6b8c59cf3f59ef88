#include "render/pack.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/pack.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {

using ByteTag = hn::Rebind<std::uint8_t, FloatTag>;

HWY_INLINE hn::Vec<ByteTag> to_bytes(Floats value) {
  return hn::DemoteTo(ByteTag(), hn::ConvertTo(IntTag(), clamp(value + 0.5F, 0, 255).raw));
}

void pack_colours(const Canvas& canvas, const PixelTarget& target) {
  const int width = canvas.rect().width;
  std::vector<std::uint8_t> row(std::size_t{3} * (width + kLanes));
  for (int y = 0; y < canvas.rect().height; ++y) {
    for (int x = 0; x < width; x += kLanes) {
      hn::StoreInterleaved3(to_bytes(load(canvas.red, x, y)), to_bytes(load(canvas.green, x, y)),
                            to_bytes(load(canvas.blue, x, y)), ByteTag(), &row[std::size_t{3} * x]);
    }
    std::memcpy(target.row(y), row.data(), std::size_t{3} * width);
  }
}

void pack_channels(const std::array<Channel, 4>& channels, const PixelRect& area,
                   const PixelTarget& target) {
  std::vector<std::uint8_t> row(std::size_t{4} * (area.width + kLanes));
  for (int y = 0; y < area.height; ++y) {
    std::array<const float*, 4> values{};
    for (int i = 0; i < 4; ++i) {
      const Grid* grid = channels[i].values;
      if (grid != nullptr && !grid->empty()) values[i] = grid->row(y);
    }
    for (int x = 0; x < area.width; x += kLanes) {
      const auto bytes = [&](int i) HWY_ATTR {
        const Channel& channel = channels[i];
        return to_bytes(values[i] == nullptr ? Floats(channel.otherwise)
                                             : load(values[i] + x) * channel.scale + channel.zero);
      };
      hn::StoreInterleaved4(bytes(0), bytes(1), bytes(2), bytes(3), ByteTag(),
                            &row[std::size_t{4} * x]);
    }
    std::memcpy(target.row(y), row.data(), std::size_t{4} * area.width);
  }
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(pack_colours);
HWY_EXPORT(pack_channels);

void pack(const Canvas& canvas, const PixelTarget& target) {
  HWY_DYNAMIC_DISPATCH(pack_colours)(canvas, target);
}

void pack(const std::array<Channel, 4>& channels, const PixelRect& area,
          const PixelTarget& target) {
  HWY_DYNAMIC_DISPATCH(pack_channels)(channels, area, target);
}

}  // namespace terrane
#endif
