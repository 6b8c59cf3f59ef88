#include "chart/appearances.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace terrane {
namespace {

constexpr std::size_t kMostIcons = 2000;
constexpr double kLeastEdged = 3;  // units across

}  // namespace

std::shared_ptr<const Appearance> Appearances::of(const Item& object) {
  const auto inherited = [&] {
    Appearance look = style_.appearance(name_of(object.kind), object.subclass);
    if (object.quick_style != 0) look.take(*items_.find(object.quick_style)->fields);
    return look;
  };
  const auto sized = [&](Appearance look) {
    look.line_width = std::max(
        look.line_width, std::min(kWidestLine, static_cast<float>(look.true_width / unit_m_)));
    // Dashes stand for a road that is too narrow to draw. Wide enough, it has two edges.
    if (look.dash != "solid" && look.true_width / unit_m_ >= kLeastEdged) {
      look.dash = "solid";
      if (!look.fill.shows()) look.fill = style_.paper;
    }
    return std::make_shared<const Appearance>(std::move(look));
  };
  std::shared_ptr<const Appearance>& shared =
      shared_[{object.kind, object.subclass, object.quick_style}];
  if (!shared) shared = sized(inherited());
  if (!object.fields) return shared;
  // The shared one is already widened to the true width that this replaces.
  Appearance own = object.fields->contains("true_width") ? inherited() : *shared;
  own.take(*object.fields);
  return sized(std::move(own));
}

std::shared_ptr<const Symbol> Appearances::icon(const Appearance& look, ItemId image) {
  if (image == 0 && look.icon == "none") return nullptr;
  const auto css_of = [&](Ink ink) {
    if (style_.grey) ink = ink.grey();
    return fmt::format("rgba({:.0f},{:.0f},{:.0f},{:.3f})", ink.red, ink.green, ink.blue,
                       ink.opacity);
  };
  if (icons_.size() > kMostIcons) icons_.clear();
  std::shared_ptr<const Symbol>& symbol =
      icons_[fmt::format("{} {} {} {} {} {}", image, look.icon, look.size, look.opacity,
                         css_of(look.colour), css_of(look.halo))];
  if (symbol) return symbol;
  Decal decal{.opacity = look.opacity};
  if (image != 0) {
    decal.image = items_.find(image)->picture;
    decal.width = look.size / std::max(1.0, decal.image->aspect());
  } else {
    constexpr double kSide = 15;  // of the square that icons are drawn in
    const double halo = 1.5 * kSide / look.size;
    decal.image = std::make_shared<const Image>(fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="{0} {0} {1} {1}">)"
        R"(<path d="{2}" fill="{3}" stroke="{3}" stroke-width="{4}" stroke-linejoin="round"/>)"
        R"(<path d="{2}" fill="{5}"/></svg>)",
        -halo, kSide + 2 * halo, icon_path(look.icon), css_of(look.halo), 2 * halo,
        css_of(look.colour)));
    decal.keeps_colours = true;
    decal.width = look.size * (kSide + 2 * halo) / kSide;
  }
  return symbol = std::make_shared<const Symbol>(std::vector<std::variant<Paint, Decal>>{decal});
}

std::vector<WorldPoint> icon_points(const Item& object) {
  std::vector<WorldPoint> points;
  for (const Geometry& shape :
       std::span(object.shapes).subspan(object.kind == Kind::kPin ? 0 : 1)) {
    if (shape.type == Geometry::Type::kPoints)
      std::ranges::copy(shape.lines[0], std::back_inserter(points));
  }
  return points;
}

}  // namespace terrane
