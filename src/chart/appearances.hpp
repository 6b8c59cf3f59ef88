#pragma once

#include "draw/figure.hpp"
#include "objects/items.hpp"
#include "style/style.hpp"

namespace terrane {

/// How objects look in one style. It remembers what it has worked out. For one thread at a time.
class Appearances {
 public:
  Appearances(Items items, Style style, double unit_m = HUGE_VAL)
      : items_(std::move(items)), style_(std::move(style)), unit_m_(unit_m) {}

  [[nodiscard]] const Style& style() const { return style_; }

  /// The style's, under its quick style's, under its own.
  std::shared_ptr<const Appearance> of(const Item& object);

  /// Centred on the origin. Null if it has none.
  std::shared_ptr<const Symbol> icon(const Appearance& look, ItemId image);

 private:
  Items items_;
  Style style_;
  double unit_m_;
  std::map<std::tuple<Kind, std::string, ItemId>, std::shared_ptr<const Appearance>> shared_;
  std::map<std::string, std::shared_ptr<const Symbol>> icons_;
};

inline bool has_icon(const Item& object, const Appearance& look) {
  return object.image != 0 || look.icon != "none";
}

/// Where an object shows its icon.
std::vector<WorldPoint> icon_points(const Item& object);

}  // namespace terrane
