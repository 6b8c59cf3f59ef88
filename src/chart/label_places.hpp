// The places that a label could take, best first. They depend on nothing but its own subject.
#pragma once

#include <functional>
#include <optional>

#include "chart/chart_scale.hpp"
#include "draw/words.hpp"
#include "style/appearance.hpp"

namespace terrane {

/// No label reaches further than this from the point that it belongs to.
constexpr double kLabelReach = 480;

/// Lines of text, set on the chart.
using Lettered = std::vector<Words>;

/// Whether a point lies on what a name belongs on: the water for a sea's, the land for a realm's.
using HomeGround = std::function<bool(Point)>;

/// The stretch of a line around a square, and where in the square its label would best be.
struct Passage {
  Line line;
  Point near;
  bool holds_middle;
};

/// Nothing if the line misses the square. The stretch runs up to `reach` beyond it.
std::optional<Passage> passage_of(const Line& line, Square square, double reach);

/// A name, ready to be set in different ways.
class Caption {
 public:
  Caption(const std::string& name, const Appearance& look);

  [[nodiscard]] double size() const { return lines_[0].size; }
  /// Of the widest of its wrapped lines, and of them all.
  [[nodiscard]] double width() const;
  [[nodiscard]] double height() const;
  /// Unwrapped.
  [[nodiscard]] const Words& line() const { return line_; }
  [[nodiscard]] bool is_wrapped() const { return lines_.size() > 1; }

  /// `align` runs from -1, flush left, to 1, flush right.
  [[nodiscard]] Lettered block(Point middle, Point along = {1, 0}, double align = 0) const;

  [[nodiscard]] std::vector<Lettered> beside(Point point, double icon_size) const;
  /// To one side of a line of some half width, near a point of it.
  [[nodiscard]] std::vector<Lettered> alongside(const Line& line, Point near,
                                                double half_width) const;
  /// Spread along a line, on it or else at least so far to one side.
  [[nodiscard]] std::vector<Lettered> down(const Line& line, Point near, double aside = 0) const;
  /// Spread across rings, through a point within them, and as far as it can over its own ground.
  [[nodiscard]] std::vector<Lettered> across(const std::vector<Line>& rings, Point core,
                                             bool may_resize, const HomeGround& is_home) const;
  /// Spread along exactly this line.
  [[nodiscard]] Lettered following(Line line) const;

 private:
  std::vector<Words> lines_;
  Words line_;
};

}  // namespace terrane
