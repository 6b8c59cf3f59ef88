#include "chart/object_figures.hpp"

#include <numeric>
#include <utility>

#include "objects/outline.hpp"

namespace terrane {
namespace {

constexpr double kMargin = 2 * kWidestLine + 4;  // so that the cut edges stay out of sight

Line thinned(const Line& line, double least_gap) {
  Line kept;
  for (const Point& point : line) {
    if (kept.empty() || &point == &line.back() || length(point - kept.back()) >= least_gap)
      kept.push_back(point);
  }
  return kept;
}

std::vector<double> dashes_of(const Appearance& look) {
  const double step = std::max(1.2F, look.line_width);
  if (look.dash == "dashed") return {3.2 * step, 3 * step};
  if (look.dash == "dotted") return {0.01, 2.5 * step};
  if (look.dash == "dash-dot") return {4.5 * step, 2.4 * step, 0.01, 2.4 * step};
  return {};
}

/// Dashes are stretched to fit each line, so that they run on where one line meets the next.
void add_lines(const std::vector<Line>& lines, const Appearance& look, Ink ink, double width,
               const Box& box, Drawing& drawing) {
  if (!ink.shows()) return;
  Trace solid;
  for (const Line& line : lines) {
    const std::vector<Piece> pieces = clipped_line(line, box.grown(kMargin));
    std::vector<double> dashes = dashes_of(look);
    for (const Piece& piece : dashes.empty() ? pieces : std::vector<Piece>())
      solid.add_line(piece.line);
    if (dashes.empty() || pieces.empty()) continue;
    const double usual = std::reduce(dashes.begin(), dashes.end());
    const double whole = Walk(line).length();
    const double period = whole / std::max(1.0, std::round(whole / usual));
    for (double& dash : dashes) dash *= period / usual;
    for (const Piece& piece : pieces) {
      Paint paint = stroked(Trace::of_line(piece.line), ink.faded(look.opacity), width);
      paint.has_round_ends = true;
      paint.dashes = dashes;
      paint.dash_start = std::fmod(piece.start + dashes[0] / 2, period);
      drawing.add(std::move(paint));
    }
  }
  drawing.add(stroked(std::move(solid), ink.faded(look.opacity), width));
}

/// Parallel lines across a box, of which one passes through the chart's origin.
void add_ruling(Trace& trace, const Box& box, double degrees, double gap) {
  const Point along = heading(degrees);
  const double radius = std::hypot(box.width(), box.height()) / 2;
  const double middle = dot(box.centre(), downwards(along));
  for (int i = floor_to_int((middle - radius) / gap); i * gap < middle + radius; ++i) {
    const Point at = box.centre() + downwards(along) * (i * gap - middle);
    for (const Piece& piece :
         clipped_line(std::array{at - along * radius, at + along * radius}, box))
      trace.add_line(piece.line);
  }
}

Paint pattern_over(const Box& box, const std::string& pattern, Ink ink, double degrees) {
  Paint paint = stroked({}, ink, 0.8);
  if (pattern == "hatch" || pattern == "crosshatch") add_ruling(paint.trace, box, -45, 7);
  if (pattern == "crosshatch") add_ruling(paint.trace, box, 45, 7);
  if (pattern == "furrows") add_ruling(paint.trace, box, degrees, 4.5);
  if (!paint.trace.empty()) return paint;
  const bool is_dotted = pattern == "dots";
  const Point pitch = is_dotted ? Point{8, 6} : Point{20, 11};
  for_each_cell(box.grown(pitch.x), pitch, [&](int column, int row) {
    const Point at{(column + (row % 2 == 0 ? 0 : 0.5)) * pitch.x, row * pitch.y};
    if (is_dotted) paint.trace.add_line(std::array{at, at + Point{0.05, 0}});
    for (int blade = -1; blade <= 1 && !is_dotted; ++blade)
      paint.trace.add_line(
          std::array{at + Point{1.3 * blade, 0}, at + Point{2.6 * blade, -4.0 + blade * blade}});
  });
  paint.has_round_ends = true;
  paint.width = is_dotted ? 1.6 : 0.8;
  return paint;
}

}  // namespace

std::vector<Line> lines_on_chart(const Geometry& shape, bool is_smooth, const ChartScale& scale) {
  std::vector<Line> lines;
  for (const Path& path : drawn_lines(shape, is_smooth, 2 * scale.unit_m()))
    lines.push_back(thinned(scale(path), 0.8));
  return lines;
}

void add_route(const std::vector<Line>& lines, const Appearance& look, const Box& box,
               Drawing& drawing) {
  add_lines(lines, look, look.colour, look.line_width, box, drawing);
  add_lines(lines, look, look.fill, std::max(0.5F * look.line_width, look.line_width - 2), box,
            drawing);
}

void add_region(const std::vector<Line>& rings, const Appearance& look, const Box& box,
                Drawing& drawing, double degrees) {
  Trace area;
  for (const Line& ring : rings) area.add_ring(clipped_ring(ring, box.grown(kMargin)));
  if (area.empty()) return;
  drawing.add(Paint{.trace = area, .fill = look.ground.faded(look.opacity), .has_holes = true});
  drawing.add(
      Paint{.trace = area, .fill = look.colour.faded(look.tint * look.opacity), .has_holes = true});
  constexpr double kLeastPatterned = 20;
  const Box extent = Box::of(rings[0]);
  const Ink fill = look.fill.faded(look.opacity);
  if (look.pattern == "solid") {
    drawing.add(Paint{.trace = area, .fill = fill, .has_holes = true});
  } else if (const Box seen = Box::of(area.points).clipped(box).grown(2);
             seen.width() > 0 && seen.height() > 0 &&
             std::max(extent.width(), extent.height()) > kLeastPatterned) {
    Paint pattern = pattern_over(seen, look.pattern, fill, degrees);
    pattern.clip = area;
    drawing.add(std::move(pattern));
  }
  Trace rim;  // a wide stroke of many short steps is very slow
  for (const Line& ring : look.band > 0 ? rings : std::vector<Line>())
    rim.add_ring(clipped_ring(thinned(ring, 0.6 * look.band), box.grown(kMargin)));
  for (const double share : {1.0, 0.55}) {  // two steps, so that it fades inwards
    Paint band = stroked(rim, look.colour.faded(0.17F * look.opacity), 2 * share * look.band);
    band.clip = area;
    drawing.add(std::move(band));
  }
  for (Line ring : rings) {
    ring.push_back(ring[0]);
    add_lines({ring}, look, look.outline.shows() ? look.outline : look.colour, look.line_width, box,
              drawing);
  }
}

}  // namespace terrane
