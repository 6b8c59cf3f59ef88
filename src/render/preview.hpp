// What a mark will do, as a change of light and shore that the editor lays over its tiles.
#pragma once

#include "render/light.hpp"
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
  /// Marks are laid on `beneath`: the shown world itself, or that without a mark being changed.
  Preview(const World& shown, const World& beneath, const View& view);
  Preview(const Preview&) = delete;
  Preview& operator=(const Preview&) = delete;
  ~Preview() = default;

  /// A stroke that carries on the last one from its `shown` points costs only its new part.
  PreviewPatch show(const Mark& mark, std::size_t shown);

 private:
  struct Ground {
    Ground(const World& world, const View& view);
    [[nodiscard]] Landform landform(const PixelRect& area) const;

    Clay clay;
    Grid broad_m;
    Grid roughness;
  };

  [[nodiscard]] bool continues(const Mark& mark, std::size_t shown) const;
  PixelRect lay_feature(const Mark& mark);
  [[nodiscard]] Landform marked_landform(const Mark& mark, const PixelRect& area) const;
  void paint(const Mark& mark, const PixelRect& area, std::uint8_t* bytes) const;

  Frame frame_;
  std::shared_ptr<const Ground> shown_;
  std::shared_ptr<const Ground> beneath_;
  Clay clay_;
  std::optional<LiveStroke> stroke_;
};

}  // namespace terrane
