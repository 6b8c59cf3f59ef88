// The labels that a chart would like to have, square by square.
#pragma once

#include "chart/appearances.hpp"
#include "chart/chart_scale.hpp"
#include "chart/label_places.hpp"
#include "world/world.hpp"

namespace terrane {

struct Wish {
  /// The higher goes first.
  struct Rank {
    bool is_by_hand;
    double priority;
    /// A hash of name and place: ids alone would make long chains of labels that wait for each
    /// other.
    std::uint64_t tie;
    std::int64_t id;
    auto operator<=>(const Rank&) const = default;
  };

  std::int64_t subject;  ///< an object's or a mark's id
  bool is_by_hand;
  Rank rank;
  Box reach;  ///< it takes no place that leaves this
  std::function<std::vector<Lettered>()> places;
  bool is_on_a_line = false;  ///< and so has other wishes along it
  /// A spread name can be read across a road, and would leave its region's middle to avoid one.
  bool shuns_routes = false;
};

/// No wish reaches further than this from its square.
constexpr double kWishReach = kLabelReach + 20;
constexpr double kLesserReach = 110;

/// The objects that meet a window, which must outlive the wishes for them.
using ObjectSource = std::function<std::vector<const Item*>(const WorldRect&)>;

class Wisher {
 public:
  /// The world and the appearances must outlive it and its wishes. With the full reach, it also
  /// wishes for the names of features.
  Wisher(const World& world, ObjectSource source, Appearances& appearances, const ChartScale& scale,
         double reach);

  [[nodiscard]] double reach() const { return reach_; }

  struct Found {
    std::vector<Wish> wishes;
    std::vector<Box> icons;   ///< those centred in the square
    std::vector<Box> routes;  ///< small boxes along them
  };
  Found in(Square square);

 private:
  void wish_for(const Item& object, Square square, std::vector<Wish>& wishes);
  void wish_for(const Mark& mark, Square square, std::vector<Wish>& wishes) const;

  const World& world_;
  ObjectSource source_;
  Appearances& appearances_;
  ChartScale scale_;
  double reach_;
  std::vector<const Mark*> named_marks_;
};

}  // namespace terrane
