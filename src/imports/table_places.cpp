#include <fmt/format.h>

#include <set>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "imports/arrivals.hpp"
#include "imports/places.hpp"
#include "imports/spreadsheet.hpp"

namespace terrane {
namespace {

constexpr std::size_t kMostTitleRows = 30;
constexpr std::size_t kMostRows = 1'000'000;

/// A column of coordinates.
struct Axis {
  int column = -1;
  double unit_m = 1;
};

struct Header {
  TableRow row;
  char separator;
  int name = -1;
  std::array<Axis, 2> metres;
  std::array<Axis, 2> degrees;  ///< longitude first
};

bool is_whole(const std::array<Axis, 2>& axes) {
  return axes[0].column >= 0 && axes[1].column >= 0;
}

/// Such as "X (km)" or "Latitude, °N". Throws InputError if two headings fit.
Axis axis_in(const std::vector<std::string>& keys, std::initializer_list<std::string_view> words,
             int line) {
  static const std::map<std::string, double> units{
      {"", 1},        {"m", 1},         {"metres", 1},       {"meters", 1},
      {"km", 1000},   {"mi", 1609.344}, {"miles", 1609.344}, {"deg", 1},
      {"degrees", 1}, {"°", 1},         {"°n", 1},           {"°e", 1}};
  Axis axis;
  for (int column = 0; column < std::ssize(keys); ++column) {
    const std::string& key = keys[column];
    const std::string word = key.substr(0, key.find(' '));
    const auto unit = units.find(key.substr(std::min(key.size(), word.size() + 1)));
    if (std::ranges::count(words, word) == 0 || unit == units.end()) continue;
    if (axis.column >= 0)
      throw InputError("line {}: columns {} and {} both hold {}; rename one", line, axis.column + 1,
                       column + 1, *words.begin());
    axis = {column, unit->second};
  }
  return axis;
}

Header header_in(std::string_view text) {
  constexpr std::size_t kMostTitleBytes = 1'000'000;
  int nameless_line = 0;
  for (const char separator : {',', ';', '\t', '|'}) {
    for (TableRow& row :
         rows_of(text.substr(0, kMostTitleBytes), separator, kMostTitleRows, false)) {
      std::vector<std::string> keys(row.cells.size());
      std::ranges::transform(row.cells, keys.begin(), plain_key);
      Header header{
          row,
          separator,
          name_key_in(keys),
          {axis_in(keys, {"x", "easting"}, row.line), axis_in(keys, {"y", "northing"}, row.line)},
          {axis_in(keys, {"longitude", "lon", "long", "lng"}, row.line),
           axis_in(keys, {"latitude", "lat"}, row.line)}};
      if (!is_whole(header.metres) && !is_whole(header.degrees)) continue;
      if (header.name < 0) {
        nameless_line = row.line;  // it may be a title
        continue;
      }
      if (is_whole(header.metres) && header.metres[0].unit_m != header.metres[1].unit_m)
        throw InputError("line {}: x and y have different units", row.line);
      std::set<std::string> seen;
      for (const std::string& key : keys) {
        if (!key.empty() && !seen.insert(key).second)
          throw InputError("line {}: two columns are headed {}; rename one", row.line,
                           in_brief(key));
      }
      return header;
    }
  }
  if (nameless_line > 0)
    throw InputError("line {}: no column is headed name, or several could be; head one just that",
                     nameless_line);
  throw InputError(
      "it is not JSON, and none of its first {} rows is a header with x and y, or latitude and "
      "longitude",
      kMostTitleRows);
}

std::string coordinates_of(const Header& header, const ImportOptions& options) {
  if (options.coordinates) return *options.coordinates;
  if (is_whole(header.metres) && is_whole(header.degrees))
    throw InputError(
        "line {}: it has both x and y, and latitude and longitude; --coordinates metres or degrees "
        "picks a pair",
        header.row.line);
  return is_whole(header.metres) ? "metres" : "degrees";
}

const std::string& cell_of(const TableRow& row, int column) {
  static const std::string empty;
  return column < std::ssize(row.cells) ? row.cells[column] : empty;
}

/// Such as "12,5° W". `sides` are the letters of the positive and the negative side.
std::optional<double> degrees_in(std::string text, std::string_view sides) {
  const std::size_t side = text.empty() ? std::string::npos : sides.find(lower_case(text).back());
  if (side != std::string::npos) text = trimmed(text.substr(0, text.size() - 1));
  if (text.ends_with("°")) text.resize(text.size() - 2);
  const Numeral numeral(text);
  const std::optional<double> value = numeral.with(numeral.has_mark(',') ? ',' : '.');
  if (!value || (side != std::string::npos && *value < 0)) return std::nullopt;
  return side == 1 ? -*value : *value;
}

/// That which any of the numbers settles, if they agree.
std::optional<char> decimal_mark_in(std::span<const TableRow> rows,
                                    const std::array<Axis, 2>& axes) {
  std::set<char> marks;
  for (const TableRow& row : rows) {
    for (const Axis& axis : axes) {
      if (const auto mark = Numeral(cell_of(row, axis.column)).decimal_mark()) marks.insert(*mark);
    }
  }
  return marks.size() == 1 ? std::optional(*marks.begin()) : std::nullopt;
}

std::optional<double> metres_in(const std::string& text, std::optional<char> usual_mark,
                                char separator) {
  const Numeral numeral(text);
  if (const std::optional<char> mark = numeral.decimal_mark() ? numeral.decimal_mark() : usual_mark)
    return numeral.with(*mark);
  // Where a point parts thousands, a comma never parts cells.
  if (numeral.with('.') == numeral.with(',') || (separator == ',' && !numeral.has_mark(',')))
    return numeral.with('.');
  throw InputError(
      "{} could be {} or {}; save the numbers without marks between their thousands, or with four "
      "decimals",
      in_brief(text), numeral.with('.').value_or(0), numeral.with(',').value_or(0));
}

Json properties_of(const Header& header, const TableRow& row, const std::array<Axis, 2>& axes) {
  Json properties = Json::object();
  for (int column = 0; column < std::ssize(row.cells); ++column) {
    if (row.cells[column].empty() || std::ranges::count(axes, column, &Axis::column) > 0) continue;
    const std::string& heading = header.row.cells[column];
    properties[heading.empty() ? fmt::format("column {}", column + 1) : heading] =
        row.cells[column];
  }
  properties.emplace(header.row.cells[header.name], "");
  return properties;
}

}  // namespace

Imported read_table(std::string_view text, const ImportSource& source) {
  const Header header = header_in(text);
  const std::string coordinates = coordinates_of(header, source.options);
  const bool is_metres = coordinates == "metres";
  const auto& axes = (is_metres ? is_whole(header.metres) : !is_whole(header.degrees))
                         ? header.metres
                         : header.degrees;
  // A title may be any text at all.
  for (int line = 1; line < header.row.line; ++line) text.remove_prefix(text.find('\n') + 1);
  std::vector<TableRow> rows = rows_of(std::string(header.row.line - 1, '\n') + std::string(text),
                                       header.separator, kMostRows + 2, true);
  rows.erase(rows.begin());
  if (rows.size() > kMostRows) throw InputError("it has more than the limit of {} rows", kMostRows);
  const std::optional<char> mark = decimal_mark_in(rows, axes);

  Arrivals arrivals(source, coordinates);
  for (const TableRow& row : rows) {
    const std::string place = fmt::format("line {}", row.line);
    const auto number = [&](int way) {
      const Axis& axis = axes.at(way);
      const std::string& cell = cell_of(row, axis.column);
      const auto value = is_metres ? metres_in(cell, mark, header.separator)
                                   : degrees_in(cell, way == 0 ? "ew" : "ns");
      if (value) return *value * axis.unit_m;
      throw InputError("{} is {}, but must be a number", header.row.cells[axis.column],
                       cell.empty() ? "empty" : in_brief(cell));
    };
    try {
      if (row.cells.size() > header.row.cells.size())
        throw InputError(
            "it has {} cells, but the header has {}; each column needs a heading, and a cell that "
            "holds the separator must be in quotation marks",
            row.cells.size(), header.row.cells.size());
      if (cell_of(row, axes[0].column).empty() && cell_of(row, axes[1].column).empty()) {
        arrivals.leave(place, "without a position");
        continue;
      }
      const std::array at{number(0), number(1)};
      arrivals.add(place, {{Geometry::Type::kPoints, {{arrivals.in_metres(at[0], at[1])}}}},
                   properties_of(header, row, axes));
    } catch (const InputError& error) {
      throw InputError("{}: {}", place, error.what());
    }
  }
  return arrivals.finish();
}

}  // namespace terrane
