#include "terrain/features.hpp"

#include "core/angles.hpp"

namespace terrane {
namespace {

struct Peak {
  WorldPoint at;
  float radius_m;
  float height_m;
  float footing;
  float youth = 1;
};

/// From 1 at the crater's rim to 0 at the foot. Distances are in radii from the vent.
float cone_profile(float out, float rim) {
  if (out < rim) return 1 - 0.48F * (1 - square(out / rim));
  const float down = (out - rim) / (1 - rim);
  return square(1 - down) * (1 - 0.6F * down);
}

class Former {
 public:
  Former(const Clay& clay, const Mark& mark, std::span<const WorldPoint> path)
      : clay_(clay),
        mark_(mark),
        path_(path),
        seed_(clay.seed[info_of(mark.tool).name][mark.variation]),
        print_(footprint_of(clay.axes, path, mark.radius_m, true)),
        radius_(static_cast<float>(mark.radius_m)),
        length_(static_cast<float>(length_m(path))),
        form_{print_.area, Grid(print_.area.width, print_.area.height),
              Grid(print_.area.width, print_.area.height),
              Grid(print_.area.width, print_.area.height)} {}

  Form make() && {
    if (print_.area.empty()) return {};
    if (mark_.tool == Tool::kRange) range();
    if (mark_.tool == Tool::kRift) rift();
    if (mark_.tool == Tool::kSubduction) subduction();
    if (mark_.tool == Tool::kHotspot) hotspot();
    if (mark_.tool == Tool::kVolcano) raise({{path_[0], radius_, mark_.height(), 1}});
    for_each_pixel(form_.relief_m.rect(), [&](int x, int y) {
      const float fade = smoothstep(radius_, 0.85F * radius_, print_.distance_m(x, y));
      form_.relief_m(x, y) *= fade;
      form_.footing(x, y) *= fade;
      form_.lava(x, y) *= fade;
    });
    return std::move(form_);
  }

 private:
  /// The wavelength is in radii.
  [[nodiscard]] Grid noise(std::string_view purpose, double wavelength, float gain = 0.55F) const {
    return clay_.noise(print_.area, wavelength * mark_.radius_m, gain, seed_[purpose]);
  }

  /// Calls `visit(x, y, across, taper)`: `across` is in radii to the left, with a natural waver,
  /// and `taper` runs from 0 at the ends to 1.
  template <class Visit>
  void along_belt(float waver, const Visit& visit) {
    const Grid bends = noise("bends", 3);
    for_each_pixel(bends.rect(), [&](int x, int y) {
      const float out = print_.distance_m(x, y) / radius_;
      if (out >= 1) return;
      const float along = print_.along_m(x, y);
      const float taper = smoothstep(0, std::min(1.5F * radius_, 0.4F * length_) + 1e-3F,
                                     std::min(along, length_ - along));
      visit(x, y, print_.side(x, y) * out + waver * bends(x, y) * (1 - out) * taper, taper);
    });
  }

  void range() {
    const Grid massifs = noise("massifs", 3.2);
    const Grid crests = clay_.crests(print_.area, 1.3 * mark_.radius_m, seed_["crests"]);
    const float folds =
        std::min(2.6F, radius_ / (5.5F * static_cast<float>(clay_.pixel_m)));  // to a radius
    along_belt(0.4F, [&](int x, int y, float across, float taper) {
      const float out = std::min(1.F, std::abs(across));
      float profile = 0;
      if (mark_.style == RangeStyle::kJagged) {
        profile = (1 - out) * (1 - 0.45F * out) * (0.45F + 0.85F * crests(x, y));
      } else if (mark_.style == RangeStyle::kFolded) {
        const float phase = folds * across + 0.35F * massifs(x, y);
        const float ridge = std::abs(2 * (phase - std::floor(phase)) - 1);
        profile = bump(out) * (0.3F + 0.75F * blend(0.5F, ridge, taper) + 0.15F * crests(x, y));
      } else {
        profile = smoothstep(1, 0.3F, out) * (0.95F - 0.45F * crests(x, y));
      }
      form_.relief_m(x, y) = mark_.height() * profile * blend(0.6F, 1, taper) *
                             std::max(0.4F, 1 + 0.3F * massifs(x, y));
    });
  }

  void rift() {
    const Grid basins = noise("basins", 3.4, 0.6F);
    along_belt(0.55F, [&](int x, int y, float across, float taper) {
      const float out = std::abs(across);
      const float floor =
          smoothstep(0.6F, 0.15F, out) * std::clamp(0.72F + 0.85F * basins(x, y), 0.25F, 1.2F);
      // The shoulders take turns to stand higher, as in East Africa's half-grabens.
      const float shoulder =
          bump((out - 0.66F) / 0.34F) * std::max(0.1F, 0.5F + 0.8F * across * basins(x, y));
      form_.relief_m(x, y) = mark_.height() * (shoulder * taper - floor * blend(0.5F, 1, taper));
    });
  }

  void subduction() {
    along_belt(0.15F, [&](int x, int y, float across, float taper) {
      const float arc = bump((across - 0.35F) / 0.6F) * taper;
      form_.relief_m(x, y) =
          mark_.height() *
          (0.03F * arc - 1.2F * taper * square(saturate(1 - std::abs(across + 0.5F) / 0.48F)));
      form_.footing(x, y) = 0.75F * arc;
    });
    std::vector<Peak> peaks;
    for_each_step(0.6F, [&](float along, Seed draw) {
      const float size = draw.between(0.15F, 1, 1);
      if (std::min(along, length_ - along) < 0.3F * radius_) return;
      peaks.push_back({beside(along, draw.between(0.18F, 0.52F, 2)),
                       radius_ * blend(0.2F, 0.42F, size), 0.8F * mark_.height() * size, 0.9F,
                       draw.unit(3)});
    });
    raise(peaks);
  }

  /// A volcano sinks and wears down as the plate carries it off, until it is a seamount.
  void hotspot() {
    std::vector<Peak> peaks;
    for_each_step(1.15F, [&](float along, Seed draw) {
      const float age = along / (length_ + radius_);
      const float size = along == 0 ? 1 : draw.between(0.6F, 1, 1);
      peaks.push_back({beside(along, along == 0 ? 0 : draw.between(-0.25F, 0.25F, 2)),
                       radius_ * size * (along == 0 ? 1 : 0.75F),
                       mark_.height() * size * square(1 - age) * (1 - age), 1 - 0.3F * square(age),
                       1 - age});
    });
    raise(peaks);
  }

  /// Calls `visit(metres along, seed)` at uneven steps of about so many radii.
  template <class Visit>
  void for_each_step(float step, const Visit& visit) const {
    constexpr int kMostSteps = 2000;
    float along = 0;
    for (int i = 0; along <= length_ && i < kMostSteps; ++i) {
      visit(along, seed_[i]);
      along += radius_ * step * seed_[i].between(0.7F, 1.4F, 0);
    }
  }

  /// So many radii to the left of the path.
  [[nodiscard]] WorldPoint beside(double along_m, double radii) const {
    const WorldPoint before = point_along(path_, along_m - radius_ / 8);
    const WorldPoint after = point_along(path_, along_m + radius_ / 8);
    const double scale = radii * radius_ / (gap_m(before, after) + 1e-9);
    const WorldPoint at = point_along(path_, along_m);
    return {at.x - (after.y - before.y) * scale, at.y + (after.x - before.x) * scale};
  }

  void raise(const std::vector<Peak>& peaks) {
    const Axes axes = part_of(clay_.axes, print_.area);
    const Grid lobes = noise("lobes", 0.9, 0.47F);
    const Grid twist = noise("twist", 1.1, 0.35F);
    Grid cones_m(lobes.width(), lobes.height());
    for (const Peak& peak : peaks) {
      // Finer levels would wipe out a crater of a pixel or two.
      const float rim =
          std::clamp(1.8F * static_cast<float>(clay_.pixel_m) / peak.radius_m, 0.12F, 0.2F);
      for_each_pixel(pixels_within(axes, bounds_of({&peak.at, 1}, peak.radius_m)), [&](int x,
                                                                                       int y) {
        const float round =
            static_cast<float>(gap_m(peak.at, {axes.x[x], -axes.y[y]})) / peak.radius_m;
        if (round >= 1) return;
        // Ribs run down from the crater. Noise would leave lumps there, so it keeps to the
        // foot.
        const double bearing =
            degrees_of(axes.x[x] - peak.at.x, axes.y[y] + peak.at.y) + 30 * twist(x, y);
        const auto ribs = static_cast<float>(cos_and_sin(7 * bearing).first +
                                             cos_and_sin(11 * bearing + peak.radius_m).second);
        const float resolved =
            smoothstep(3, 9, round * peak.radius_m / static_cast<float>(clay_.pixel_m));
        const float uneven = blend(0.4F * twist(x, y) + 0.08F * resolved * ribs, 0.9F * lobes(x, y),
                                   smoothstep(0.15F, 0.55F, round));
        const float out = saturate(round * (1 + uneven * (1 - round)));
        cones_m(x, y) = std::max(cones_m(x, y), peak.height_m * cone_profile(out, rim));
        form_.footing(x, y) =
            std::max(form_.footing(x, y), peak.footing * smoothstep(1, 0.45F, out));
        form_.lava(x, y) = std::max(form_.lava(x, y), peak.youth * smoothstep(0.9F, 0.35F, out));
      });
    }
    for_each_pixel(cones_m.rect(), [&](int x, int y) { form_.relief_m(x, y) += cones_m(x, y); });
  }

  const Clay& clay_;
  const Mark& mark_;
  std::span<const WorldPoint> path_;
  Seed seed_;
  Footprint print_;
  float radius_;
  float length_;
  Form form_;
};

}  // namespace

Form form_of(const Clay& clay, const Mark& mark, std::span<const WorldPoint> path) {
  return Former(clay, mark, path).make();
}

}  // namespace terrane
