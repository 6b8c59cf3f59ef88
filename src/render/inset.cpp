#include "render/inset.hpp"

#include <limits>

namespace terrane {
namespace {

double land_under(const PixelRect& place, const PixelRect& picture, const Census& census) {
  double land = 0;
  for_each_pixel(census.land_pixels.rect(), [&](int x, int y) {
    const PixelRect part{x * picture.width / Census::kSide, y * picture.height / Census::kSide,
                         picture.width / Census::kSide + 1, picture.height / Census::kSide + 1};
    const PixelRect hidden = part.clipped(place);
    if (hidden.width <= 0 || hidden.height <= 0) return;
    land += static_cast<double>(census.land_pixels(x, y)) * hidden.width * hidden.height;
  });
  return land;
}

}  // namespace

Site site_for(const PixelRect& card, const PixelRect& picture, const Census& census) {
  // In halves of the free room, east and south. A later place must be clearly better.
  constexpr std::array<std::pair<int, int>, 6> kPlaces{
      {{0, 2}, {2, 2}, {0, 0}, {2, 0}, {0, 1}, {1, 2}}};
  constexpr double kClearly = 0.8;
  const PixelRect room = picture.grown(-legend_margin_px(picture));
  Site best{card, std::numeric_limits<double>::infinity()};
  for (const auto& [east, south] : kPlaces) {
    PixelRect place = card;
    place.left = room.left + (room.width - place.width) * east / 2;
    place.top = room.top + (room.height - place.height) * south / 2;
    const double land = land_under(place, picture, census);
    if (land < kClearly * best.land) best = {place, land};
  }
  return best;
}

Inset::Inset(Canvas card, const PixelRect& picture, const Census& census)
    : card_(std::move(card)),
      picture_(picture),
      place_(site_for(card_.rect(), picture, census).place) {}

void Inset::lay_over(std::span<std::uint8_t> rows, int top) const {
  const std::size_t row_bytes = std::size_t{3} * picture_.width;
  const PixelRect strip{0, top, picture_.width, static_cast<int>(rows.size() / row_bytes)};
  for_each_pixel(place_.clipped(strip), [&](int x, int y) {
    const Colour colour = card_.at(x - place_.left, y - place_.top);
    std::uint8_t* pixel = &rows[(y - top) * row_bytes + std::size_t{3} * x];
    for (const float channel : {colour.red, colour.green, colour.blue})
      *pixel++ = static_cast<std::uint8_t>(floor_to_int(channel + 0.5F));
  });
}

}  // namespace terrane
