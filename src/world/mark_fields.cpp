#include "world/mark_fields.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace terrane {
namespace {

using enum MarkField::Type;

constexpr double kMostHeightM = 20'000;  // about Earth's whole relief, from trench to peak

constexpr ToolSet kBrushes = tools_of(Family::kBrush);
constexpr ToolSet kFeatures = tools_of(Family::kFeature);
constexpr ToolSet kStreams = set_of(Tool::kRiver, Tool::kSpring);
constexpr ToolSet kWithHeight = [] {
  ToolSet tools = 0;
  for (std::size_t i = 0; i < kTools.size(); ++i) {
    if (kTools[i].height > 0) tools |= set_of(i);
  }
  return tools;
}();

constexpr std::array<std::string_view, 2> kFills{"land", "sea"};
constexpr std::array<std::string_view, 4> kErasedPlaces{"all", "land", "seabed", "surface"};

template <auto Member>
FieldValue get(const Mark& mark) {
  using Held = std::remove_cvref_t<decltype(mark.*Member)>;
  if constexpr (std::is_same_v<Held, std::string>) {
    return std::string_view(mark.*Member);
  } else if constexpr (std::is_same_v<Held, bool>) {
    return mark.*Member;
  } else {
    return static_cast<double>(mark.*Member);
  }
}

template <auto Member>
void set(Mark& mark, const FieldValue& value) {
  using Held = std::remove_cvref_t<decltype(mark.*Member)>;
  if constexpr (std::is_same_v<Held, std::string>) {
    mark.*Member = std::get<std::string_view>(value);
  } else if constexpr (std::is_same_v<Held, bool>) {
    mark.*Member = std::get<bool>(value);
  } else {
    mark.*Member = static_cast<Held>(std::get<double>(value));
  }
}

/// The feather keeps its share of the radius.
void set_radius(Mark& mark, const FieldValue& value) {
  const double radius_m = std::get<double>(value);
  if (radius_m == mark.radius_m) return;
  if (mark.radius_m > 0) mark.feather_m = mark.feather_m / mark.radius_m * radius_m;
  mark.radius_m = radius_m;
}

FieldValue get_width(const Mark& mark) { return 2 * mark.radius_m; }
void set_width(Mark& mark, const FieldValue& value) {
  set_radius(mark, std::get<double>(value) / 2);
}

FieldValue get_height(const Mark& mark) {
  return mark.height_m ? FieldValue(double{*mark.height_m}) : FieldValue();
}
void set_height(Mark& mark, const FieldValue& value) {
  mark.height_m.reset();
  if (const auto* height_m = std::get_if<double>(&value))
    mark.height_m = static_cast<float>(*height_m);
}

FieldValue get_style(const Mark& mark) {
  return kRangeStyles.at(static_cast<std::size_t>(mark.style));
}
void set_style(Mark& mark, const FieldValue& value) {
  mark.style = static_cast<RangeStyle>(
      std::ranges::find(kRangeStyles, std::get<std::string_view>(value)) - kRangeStyles.begin());
}

FieldValue get_fill(const Mark& mark) { return kFills[mark.makes_sea ? 1 : 0]; }
void set_fill(Mark& mark, const FieldValue& value) {
  mark.makes_sea = std::get<std::string_view>(value) == kFills[1];
}

FieldValue get_place(const Mark& mark) {
  return mark.place.empty() ? kErasedPlaces[0] : std::string_view(mark.place);
}
void set_place(Mark& mark, const FieldValue& value) {
  const std::string_view place = std::get<std::string_view>(value);
  mark.place = place == kErasedPlaces[0] ? "" : place;
}

// clang-format off
constexpr auto kFields = std::to_array<MarkField>({
  {"radius", kBrushes | set_of(Tool::kVolcano, Tool::kDrySpring), kSize, "m", kLeastRadiusM, 1,
   get<&Mark::radius_m>, set_radius, "How far it reaches from its points."},
  {"width", kFeatures & ~kOnePointTools, kSize, "m", 2 * kLeastRadiusM, 2,
   get_width, set_width, "From one side to the other."},
  {"shelf", set_of(Tool::kMask), kSize, "m", kLeastRadiusM, 1,
   get<&Mark::radius_m>, set_radius, "The width of the coast and shelf outside the outline."},
  {"feather", kBrushes, kNumber, "m", 0, 1e8,
   get<&Mark::feather_m>, set<&Mark::feather_m>, "The part of the radius over which it fades; at most the radius."},
  {"strength", kBrushes, kNumber, "share", 0, 1,
   get<&Mark::strength>, set<&Mark::strength>, "How fully it acts."},
  {"height", kWithHeight, kNumber, "m", 0, kMostHeightM,
   get_height, set_height, "How high it builds, or how deep it digs."},
  {"height", set_of(Tool::kLevel, Tool::kRound, Tool::kPlain), kOptionalNumber, "m", -kMostHeightM, kMostHeightM,
   get_height, set_height, "The height that it works from; null takes the ground where it starts."},
  {"slope", kRamps, kNumber, "m/m", 0, 10,
   get<&Mark::slope>, set<&Mark::slope>, "How steep it is. `height` may give the whole rise or fall instead."},
  {"rain", set_of(Tool::kRain), kNumber, "mm", 0, 20'000,
   get<&Mark::rain_mm>, set<&Mark::rain_mm>, "The rain added in a year."},
  {"biome", set_of(Tool::kBiome), kText, "", 0, 0,
   get<&Mark::biome>, set<&Mark::biome>, "A name from `terrane biomes WORLD`; it must be given."},
  {"place", set_of(Tool::kEraseBiome), kChoice, "", 0, 0,
   get_place, set_place, "Where paint is erased.", kErasedPlaces},
  {"style", set_of(Tool::kRange), kChoice, "", 0, 0,
   get_style, set_style, "Folded ridges, a jagged massif or old worn uplands.", kRangeStyles},
  {"variation", kFeatures, kWhole, "", 0, 1e9,
   get<&Mark::variation>, set<&Mark::variation>, "Picks another of the forms that it could take."},
  {"fill", set_of(Tool::kMask), kChoice, "", 0, 0,
   get_fill, set_fill, "What the polygon becomes.", kFills},
  {"discharge", kStreams, kNumber, "m³/s", 0.001, 1e6,
   get<&Mark::discharge_m3s>, set<&Mark::discharge_m3s>, "The flow at its source. A spring may also take `replaces` and `radius`."},
  {"exact", set_of(Tool::kMask, Tool::kRiver), kFlag, "", 0, 0,
   get<&Mark::exact>, set<&Mark::exact>, "Keeps the line as drawn, with no wiggles of its own."},
  {"name", kFeatures | kStreams, kText, "", 0, 0,
   get<&Mark::name>, set<&Mark::name>, "What it is called."},
});
// clang-format on

}  // namespace

std::optional<Tool> tool_named(std::string_view name) {
  const auto* found = std::ranges::find(kTools, name, &ToolInfo::name);
  if (found == kTools.end()) return {};
  return static_cast<Tool>(found - kTools.begin());
}

std::span<const MarkField> mark_fields() { return kFields; }

bool MarkField::allows(const FieldValue& value, double side_m) const {
  const auto* text = std::get_if<std::string_view>(&value);
  if (type == kFlag) return std::holds_alternative<bool>(value);
  if (type == kChoice) return text != nullptr && std::ranges::count(choices, *text) > 0;
  if (type == kText) {
    const auto is_control = [](unsigned char byte) { return byte < 0x20 || byte == 0x7f; };
    // Biomes have a limit of their own, and are looked up.
    return text != nullptr && (text->size() <= kLongestName || name == "biome") &&
           std::ranges::none_of(*text, is_control);
  }
  const auto* number = std::get_if<double>(&value);
  if (number == nullptr) return type == kOptionalNumber && value.index() == 0;
  return *number >= least && *number <= (type == kSize ? most * side_m : most) &&
         (type != kWhole || *number == std::floor(*number));
}

std::string MarkField::allowed(double side_m) const {
  if (type == kFlag) return "true or false";
  if (type == kChoice) return fmt::format("one of {}", fmt::join(choices, ", "));
  if (type == kText) return fmt::format("one line of text, of at most {} bytes", kLongestName);
  if (type == kWhole) return fmt::format("a whole number from {} to {}", least, most);
  if (name == "feather") return "a number from 0 to the radius (m)";
  if (type == kSize && side_m == 0) {
    return fmt::format("a number from {} to {}the world's longer side (m)", least,
                       most == 1 ? "" : fmt::format("{} times ", most));
  }
  return fmt::format("a number from {} to {} ({})", least, type == kSize ? most * side_m : most,
                     unit);
}

}  // namespace terrane
