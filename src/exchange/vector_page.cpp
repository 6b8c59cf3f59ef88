#include "exchange/vector_page.hpp"

#include <cairo-pdf.h>
#include <fmt/format.h>

#include "chart/furniture.hpp"
#include "chart/pixels.hpp"
#include "draw/cairo_painter.hpp"
#include "draw/svg_painter.hpp"

namespace terrane {
namespace {

constexpr double kPointsPerUnit = 72 / Page::kUnitsPerInch;
// One sheet's figures and pixels are held whole.
constexpr double kMostSheetArea = 36e6;
constexpr double kMostGroundPixels = 36e6;

void check_sheet(Point size) {
  constexpr double kLongest = 200 * Page::kUnitsPerInch;  // that PDF readers take
  if (size.x * size.y <= kMostSheetArea && std::max(size.x, size.y) <= kLongest) return;
  throw InputError(
      "a sheet of {:.0f}x{:.0f} units is over the limit for PDF and SVG, which is {:.0f} a side "
      "and {:.0f} million in all; "
      "lower the width, raise the dpi, or split it with --pages",
      size.x, size.y, kLongest, kMostSheetArea / 1e6);
}

class VectorPage {
 public:
  VectorPage(const World& world, const Items& items, const Page& page)
      : page_(page),
        chart_(world, items, page.chart,
               std::make_shared<Scenery>(world, page.chart.style, page.chart.scale)),
        furniture_(furnish(page, chart_)) {}

  void paint(Painter& painter, const Box& box, const Progress& progress) {
    Drawing ground;
    ground.add(filled(Trace::of_ring(ring_of(box)), page_.chart.style.paper));
    if (page_.chart.style.is_natural())
      ground.add(natural_backdrop(box, [&](double done) { progress(done / 2); }));
    const double start = page_.chart.style.is_natural() ? 0.5 : 0;
    const Proof proof(chart_, box, furniture_,
                      [&](double done) { progress(std::lerp(start, 0.9, done)); });
    painter.paint_all(ground, box, box);
    proof.paint(painter, box);
  }

 private:
  [[nodiscard]] Backdrop natural_backdrop(const Box& box, const Progress& progress) const {
    const double scale =
        std::min({page_.scale(), std::sqrt(kMostGroundPixels / (box.width() * box.height())),
                  32000 / std::max(box.width(), box.height())});
    const ChartScale& units = page_.chart.scale;
    const auto side = [&](double length) {
      return static_cast<int>(std::ceil(length * scale - 0.01));
    };
    const View view(chart_.world().frame(), units.in_world(box.corner()), units.unit_m() / scale,
                    std::max(1, side(box.width())), std::max(1, side(box.height())));
    std::vector<std::uint8_t> bytes;
    stream_raster(
        chart_.world(), view, natural_ground(page_, false),
        [&](auto rows) { bytes.insert(bytes.end(), rows.begin(), rows.end()); }, progress);
    return {surface_of(bytes, view.pixels().width), units(view.window())};
  }

  const Page& page_;
  Chart chart_;
  Drawing furniture_;
};

/// In the margin: where to trim the sheet's top and left, which then lie over its neighbours.
Drawing trim_marks(const Box& sheet, const Box& part, const std::string& name) {
  constexpr Ink kBlack{0, 0, 0, 1};
  Drawing drawing;
  Trace marks;
  for (const Point corner : ring_of(part)) {
    const Point out{corner.x == part.left ? -1.0 : 1.0, corner.y == part.top ? -1.0 : 1.0};
    for (const Point way : {Point{out.x, 0}, Point{0, out.y}})
      marks.add_line(std::array{corner + way * 4, corner + way * 20});
  }
  drawing.add(stroked(marks, kBlack, 0.4));
  drawing.add(Words{shape_text(name, {}), 9, 0, kBlack}.at(
      {sheet.centre().x, sheet.bottom - Page::kMargin / 2 - 6}));
  return drawing;
}

}  // namespace

void write_pdf(OutputFile& file, const World& world, const Items& items, const Page& page,
               const Progress& progress) {
  const std::optional<Paper>& paper = page.spec.paper;
  const Point size = paper ? Point{paper->width_in, paper->height_in} * Page::kUnitsPerInch
                           : Point{page.box.width(), page.box.height()};
  check_sheet(size);
  VectorPage vectors(world, items, page);
  std::string bytes;
  const auto write = [](void* target, const unsigned char* data, unsigned count) {
    static_cast<std::string*>(target)->append(data, data + count);
    return CAIRO_STATUS_SUCCESS;
  };
  const Surface pdf = owned(cairo_pdf_surface_create_for_stream(
      write, &bytes, size.x * kPointsPerUnit, size.y * kPointsPerUnit));
  cairo_pdf_surface_set_metadata(pdf.get(), CAIRO_PDF_METADATA_TITLE, page.spec.title.c_str());
  cairo_pdf_surface_set_metadata(pdf.get(), CAIRO_PDF_METADATA_CREATOR, "Terrane");
  // With no date, the same page gives the same bytes.
  cairo_pdf_surface_set_metadata(pdf.get(), CAIRO_PDF_METADATA_CREATE_DATE, "");
  const int columns = paper ? paper->columns : 1;
  const int rows = paper ? paper->rows : 1;
  const double margin = paper ? Page::kMargin : 0;
  const Point step = size - Point{1, 1} * (2 * margin + Page::kOverlap);
  // The sheets lie side by side, with the map in the middle of them all.
  const Point first =
      page.box.centre() - (size + Point{step.x * (columns - 1), step.y * (rows - 1)}) * 0.5;
  for_each_pixel({0, 0, columns, rows}, [&](int column, int row) {
    const Box sheet = Box{0, 0, size.x, size.y}.moved(first + Point{step.x * column, step.y * row});
    const Box part = sheet.grown(-margin);
    CairoPainter painter(pdf, sheet.corner(), kPointsPerUnit, page.chart.style.grey);
    if (part.meets(page.box)) {
      vectors.paint(painter, part.clipped(page.box), [&](double done) {
        progress((row * columns + column + done) / page.sheet_count());
      });
    }
    if (page.sheet_count() > 1)
      painter.paint_all(
          trim_marks(sheet, part, fmt::format("Row {}, column {}", row + 1, column + 1)), sheet,
          sheet);
    painter.check();
    cairo_surface_show_page(pdf.get());
    file.write(bytes.data(), bytes.size());
    bytes.clear();
  });
  cairo_surface_finish(pdf.get());
  check_drawing(cairo_surface_status(pdf.get()));
  file.write(bytes.data(), bytes.size());
  progress(1);
}

void write_svg(OutputFile& file, const World& world, const Items& items, const Page& page,
               const Progress& progress) {
  check_sheet({page.box.width(), page.box.height()});
  constexpr std::size_t kBufferBytes = 1U << 16U;
  std::string text;
  const auto flush = [&] {
    file.write(text.data(), text.size());
    text.clear();
  };
  SvgPainter painter(
      [&](std::string_view part) {
        text += part;
        if (text.size() > kBufferBytes) flush();
      },
      page.box, page.spec.title, page.chart.style.grey);
  VectorPage(world, items, page).paint(painter, page.box, progress);
  painter.finish();
  flush();
  progress(1);
}

}  // namespace terrane
