#include "chart/label_places.hpp"

#include "objects/outline.hpp"

namespace terrane {
namespace {

constexpr double kLeading = 1.12;
constexpr double kLeastStraying = 0.06;
constexpr double kLongest = 1.7 * kLabelReach;

/// With its letters parted to fill a length, as far as they still read as one name.
Words spread(Words words, double length, double most_spacing) {
  const double gaps = std::max(1.0, static_cast<double>(words.shaped->clusters.size()) - 1);
  const double filling = (std::min(length, kLongest) / words.size - words.shaped->width) / gaps;
  if (words.shaped->text != in_capitals(words.shaped->text))
    most_spacing = std::min(most_spacing, 0.5);
  words.spacing = std::max(words.spacing, std::min(filling, most_spacing));
  if (words.spacing > 0 && words.shaped->font.ligatures) {
    Font font = words.shaped->font;
    font.ligatures = false;
    words.shaped = shape_text(words.shaped->text, font);
  }
  return words;
}

/// A gentle curve that reads from left to right: the arc of a parabola.
struct Arc {
  Point middle;  ///< of its chord
  Point along;
  double half;
  double sag;  ///< downwards

  [[nodiscard]] double depth_at(double x) const { return sag * (1 - x * x / (half * half)); }
  [[nodiscard]] Line line(double lowered) const {
    Line points;
    for (int i = -15; i <= 15; ++i) {
      const double x = half * i / 12;
      points.push_back(middle + along * x + downwards(along) * (depth_at(x) + lowered));
    }
    return points;
  }
};

struct Fit {
  Arc arc;
  double above = 0;  ///< how far the line strays to each side
  double below = 0;
};

/// By least squares, to the stretch of a line whose ends are `span` apart.
Fit fit_to(const Walk& walk, double centre, double span) {
  constexpr int kSteps = 48;
  double reach = span / 2;
  while (reach < 1.5 * span && length(walk.at(centre + reach) - walk.at(centre - reach)) < span)
    reach *= 1.1;
  const Line points = walk.part(centre - reach, centre + reach, kSteps);
  Point mean;
  for (const Point point : points) mean = mean + point * (1.0 / (kSteps + 1));
  Point trend;
  for (int i = 0; i <= kSteps; ++i) trend = trend + (points[i] - mean) * (i - kSteps / 2.0);
  Fit fit{{mean, direction(trend) * (trend.x < 0 ? -1 : 1), span / 2, 0}};
  Arc& arc = fit.arc;
  const auto local = [&](Point point) {
    return Point{dot(point - arc.middle, arc.along), dot(point - arc.middle, downwards(arc.along))};
  };
  double product = 0;
  double norm = 1e-9;
  for (const Point point : points) {
    const auto [x, y] = local(point);
    const double weight = 1.0 / 3 - x * x / (arc.half * arc.half);  // its mean is about 0
    product += weight * y;
    norm += weight * weight;
  }
  arc.sag = std::clamp(product / norm, -0.11 * span, 0.11 * span);
  arc.middle = mean - downwards(arc.along) * (2 * arc.sag / 3);
  for (const Point point : points) {
    const auto [x, y] = local(point);
    fit.above = std::max(fit.above, arc.depth_at(x) - y);
    fit.below = std::max(fit.below, y - arc.depth_at(x));
  }
  return fit;
}

/// Places along a line near a point, for a text that may overhang its ends a little.
std::vector<double> stations(const Walk& walk, Point near, double span) {
  std::vector<double> all;
  if (walk.length() < 0.75 * span) return all;
  const double end = std::min(span, walk.length()) / 2;
  for (const double shift : {0, -25, 25, -50, 50, -80, 80, -110, 110}) {
    const double along = std::clamp(walk.nearest(near) + shift, end, walk.length() - end);
    if (std::ranges::count(all, along) == 0) all.push_back(along);
  }
  return all;
}

using Scored = std::vector<std::pair<double, Lettered>>;

std::vector<Lettered> best_first(Scored scored) {
  std::ranges::stable_sort(scored, {}, &Scored::value_type::first);
  std::vector<Lettered> places;
  for (auto& [cost, place] : scored) places.push_back(std::move(place));
  return places;
}

/// A region, as far as its name may use it.
struct Room {
  std::vector<Path> rings;
  const HomeGround& is_home;

  /// The ends of the stretch that holds a point, as distances from it.
  [[nodiscard]] std::pair<double, double> chord_through(Point at, Point along) const {
    for (const auto& [from, to] : chords_of(rings, {at.x, at.y}, {along.x, along.y})) {
      if (from <= 0 && to >= 0) return {-reach(at, along * -1, -from), reach(at, along, to)};
    }
    return {0, 0};
  }

  /// It runs on over an islet or a creek, but ends where it has met more of those than of home.
  [[nodiscard]] double reach(Point at, Point along, double most) const {
    constexpr double kStep = 3;
    constexpr int kStrayCost = 3;
    most = std::min(most, 0.6 * kLongest);
    std::pair<int, double> best{0, 0};
    for (int step = 1, worth = 0; (step - 1) * kStep < most; ++step) {
      const double far = std::min(most, step * kStep);
      worth += is_home(at + along * far) ? 1 : -kStrayCost;
      best = std::max(best, {worth, far});
    }
    return best.second;
  }

  /// The share of a text that lies off its own ground.
  [[nodiscard]] double straying_of(const Lettered& place) const {
    constexpr int kSteps = 24;
    double strays = 0;
    for (const Words& words : place) {
      const Walk walk(words.baseline);
      const Point up = downwards(direction(words.baseline.front() - words.baseline.back()));
      for (const Point foot : walk.part(0, walk.length(), kSteps))
        strays += is_home(foot) && is_home(foot + up * (0.7 * words.size)) ? 0 : 1;
    }
    return strays / (kSteps + 1) / static_cast<double>(place.size());
  }
};

/// The way that a region runs through a point. Level is best, unless a slant is much longer.
Arc spine_of(const Room& room, Point core) {
  std::pair<double, Arc> best{0, {core, {1, 0}, 0, 0}};
  for (const double degrees : {0, -12, 12, -25, 25, -40, 40, -58, 58, -78, 78}) {
    const Point along = heading(degrees);
    const auto [from, to] = room.chord_through(core, along);
    const double worth = (to - from) * (1 - std::abs(degrees) / 170);
    if (worth > best.first)
      best = {worth, {core + along * ((from + to) / 2), along, (to - from) / 2, 0}};
  }
  Arc& arc = best.second;
  const auto off_centre = [&](double share) {
    const auto [from, to] =
        room.chord_through(arc.middle + arc.along * (share * arc.half), downwards(arc.along));
    return (from + to) / 2;
  };
  arc.sag = std::clamp(off_centre(0) - (off_centre(-0.7) + off_centre(0.7)) / 2, -0.16 * arc.half,
                       0.16 * arc.half);
  arc.middle = arc.middle - downwards(arc.along) * (0.7 * arc.sag);
  return arc;
}

}  // namespace

std::optional<Passage> passage_of(const Line& line, Square square, double reach) {
  const std::vector<Piece> within = clipped_line(line, square.box());
  if (within.empty()) return std::nullopt;
  const Walk whole(line);
  const Point middle = whole.at(whole.length() / 2);
  const Piece& longest = *std::ranges::max_element(
      within, {}, [](const Piece& piece) { return Walk(piece.line).length(); });
  const bool holds_middle = square.box().holds(middle);
  const double along =
      holds_middle ? whole.length() / 2 : longest.start + Walk(longest.line).length() / 2;
  Passage passage{{}, whole.at(along), holds_middle};
  for (Piece& piece : clipped_line(line, square.box().grown(reach))) {
    if (piece.start <= along) passage.line = std::move(piece.line);
  }
  return passage;
}

Caption::Caption(const std::string& name, const Appearance& look) {
  const std::string text = look.capitals ? in_capitals(name) : name;
  const auto words_of = [&](const std::string& part) {
    return Words{shape_text(part, {look.font, look.italic, look.bold, look.spacing == 0}),
                 look.font_size, look.spacing, look.text_colour, look.halo};
  };
  std::ranges::transform(wrapped(text, static_cast<int>(look.wrap)), std::back_inserter(lines_),
                         words_of);
  std::string unbroken = text;
  std::ranges::replace_if(unbroken, [](unsigned char byte) { return byte < ' '; }, ' ');
  line_ = words_of(unbroken);
  const double shrink = std::min(1.0, kLongest / std::hypot(width(), height()));
  for (Words& words : lines_) words.size *= shrink;
  line_.size *= std::min(1.0, kLongest / (line_.width() + 1));
}

double Caption::width() const { return std::ranges::max(lines_, {}, &Words::width).width(); }
double Caption::height() const { return kLeading * size() * static_cast<double>(lines_.size()); }

Lettered Caption::block(Point middle, Point along, double align) const {
  Lettered set;
  double lowered = (kLeading * size() - height()) / 2;
  const double widest = width();
  for (const Words& words : lines_) {
    const double shift = align * (widest - words.width()) / 2;
    set.push_back(words.at(middle + along * shift + downwards(along) * lowered, along));
    lowered += kLeading * size();
  }
  return set;
}

// In the order that Imhof (1975) prefers, but for the level place on the right coming first.
std::vector<Lettered> Caption::beside(Point point, double icon_size) const {
  constexpr std::array<Point, 8> kSides{
      {{1, 0}, {1, -1}, {-1, 0}, {-1, -1}, {0, -1}, {1, 1}, {0, 1}, {-1, 1}}};
  std::vector<Lettered> places;
  for (const Point side : kSides) {
    const double gap = icon_size / 2 + 3;
    const double lift = side.x == 0 ? gap + height() / 2 : 0.5 * gap + 0.42 * height();
    places.push_back(
        block(point + Point{side.x * (gap + width() / 2), side.y * lift}, {1, 0}, -side.x));
  }
  return places;
}

std::vector<Lettered> Caption::alongside(const Line& line, Point near, double half_width) const {
  const Walk walk(line);
  const double span = line_.width();
  Scored scored;
  for (const double along : stations(walk, near, span)) {
    const auto [arc, above, below] = fit_to(walk, along, span);
    const double cost =
        0.03 * length(arc.middle - near) + 0.2 * std::abs(arc.sag) + 6 * std::abs(arc.along.y);
    const double gap = half_width + 2;
    scored.emplace_back(cost + above + below,
                        Lettered{line_.on(arc.line(-above - gap - 0.5 * line_.size))});
    scored.emplace_back(cost + above + below + 4,
                        Lettered{line_.on(arc.line(below + gap + 0.48 * line_.size))});
  }
  return best_first(std::move(scored));
}

std::vector<Lettered> Caption::down(const Line& line, Point near, double aside) const {
  const Walk walk(line);
  const Words words = spread(line_, std::min(0.8 * walk.length(), 520.0), 0.6);
  Scored scored;
  for (const double along : stations(walk, near, std::min(words.width(), 1.2 * walk.length()))) {
    if (walk.length() < 0.5 * words.width()) break;
    const Arc arc = fit_to(walk, along, words.width()).arc;
    for (const double lowered : {0.01, -0.02, 1.2, -1.21, 2.4, -2.41}) {
      scored.emplace_back(
          length(arc.middle - near) + 40 * std::abs(lowered),
          Lettered{words.on(arc.line(lowered * words.size + std::copysign(aside, lowered)))});
    }
  }
  return best_first(std::move(scored));
}

std::vector<Lettered> Caption::across(const std::vector<Line>& rings, Point core, bool may_resize,
                                      const HomeGround& is_home) const {
  Room region{std::vector<Path>(rings.size()), is_home};
  std::ranges::transform(rings, region.rings.begin(), as_path);
  const Arc spine = spine_of(region, core);
  const double room = 1.5 * spine.half;
  const auto [top, bottom] = region.chord_through(spine.middle, downwards(spine.along));
  const double filling = std::min(std::sqrt(room / spread(line_, kLongest, 0.45).width()),
                                  (bottom - top) / (3 * line_.size));
  const auto is_within = [&](Point at) { return holds(region.rings, {at.x, at.y}); };
  std::vector<Lettered> places;
  for (const double shrink : {1.0, 0.8}) {
    Words words = line_;
    if (may_resize) words.size *= shrink * std::clamp(filling, 0.72, 1.45);
    if (is_wrapped() || words.width() > 1.35 * room) continue;
    words = spread(words, shrink * room, 0.9);
    for (const double lowered : {0.0, -0.8, 0.8, -1.6, 1.6, -2.6, 2.6, -3.8, 3.8}) {
      const double offset = lowered * words.size;
      for (const double slide : {0.0, -0.15, 0.15}) {
        Arc arc = spine;
        arc.middle = arc.middle + arc.along * (slide * arc.half);
        const Words set = words.on(arc.line(offset));
        // It may overhang only a region that is hardly longer than it is.
        const bool fits = words.width() > 1.01 * room
                              ? offset >= 0.7 * top && offset <= 0.7 * bottom
                              : is_within(set.baseline.front()) && is_within(set.baseline.back());
        if (fits) places.push_back({set});
      }
    }
  }
  // A region too small for that has its name stacked over it, unless it is a mere speck.
  Caption stacked = *this;
  if (!is_wrapped()) {
    stacked.lines_.clear();
    for (const std::string& part :
         wrapped(line_.shaped->text, 2 * character_count(line_.shaped->text) / 3))
      stacked.lines_.emplace_back(line_).shaped = shape_text(part, line_.shaped->font);
  }
  const double scale = may_resize ? std::clamp(room / stacked.width(), 0.65, 1.0) : 1;
  for (Words& words : stacked.lines_) words.size *= scale;
  const Box box = Box::of(rings[0]);
  for (const double lowered : {0.0, -0.7, 0.7, -1.4, 1.4}) {
    if (std::max(box.width(), box.height()) >= 0.7 * stacked.width())
      places.push_back(stacked.block(core + Point{0, lowered * stacked.height()}));
  }
  Scored scored;
  for (Lettered& place : places) {
    // A letter over a shore is no reason to give up a better place.
    const double cost = std::floor(region.straying_of(place) / kLeastStraying);
    scored.emplace_back(cost, std::move(place));
  }
  return best_first(std::move(scored));
}

Lettered Caption::following(Line line) const {
  if (line.back().x < line.front().x) std::ranges::reverse(line);
  return {spread(line_, 0.94 * Walk(line).length(), 1).on(line)};
}

}  // namespace terrane
