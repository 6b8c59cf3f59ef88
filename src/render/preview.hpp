// What a mark will do, as a change of light and shore that the editor lays over its tiles.
#pragma once

#include "world/live_stroke.hpp"

namespace terrane {

/// Four bytes a pixel, which docs/routes.md describes.
struct PreviewPatch {
  PixelRect area;  ///< of the view
  bool is_whole;   ///< it replaces all earlier patches, and does not add to them
  std::string bytes;
};

class Preview {
 public:
  Preview(const World& world, const View& view);
  Preview(const Preview&) = delete;
  Preview& operator=(const Preview&) = delete;
  ~Preview() = default;

  /// A stroke that carries on the last one from its `shown` points costs only its new part.
  /// `replaced` is an earlier form of a feature, or null.
  PreviewPatch show(const Mark& mark, const Mark* replaced, std::size_t shown);

 private:
  [[nodiscard]] bool continues(const Mark& mark, std::size_t shown) const;
  PixelRect lay_feature(const Mark& mark, const Mark* replaced);
  void paint(const Mark& mark, const PixelRect& area, std::uint8_t* bytes) const;

  Frame frame_;
  Clay before_;
  Clay clay_;
  Grid broad_m_;
  Grid roughness_;
  std::optional<LiveStroke> stroke_;
};

}  // namespace terrane
