#include "style/appearance.hpp"

#include <nlohmann/json.hpp>

#include "core/embedded.hpp"
#include "core/error.hpp"

namespace terrane {
namespace {

using enum Property::Type;
using A = Appearance;

// clang-format off
constexpr auto kMembers = std::to_array<Member<Appearance>>({
  {{"colour",      kColour, "The icon, line or outline."}, &A::colour},
  {{"outline",     kColour, "A region's outline, in place of its colour; none leaves it that."}, &A::outline},
  {{"fill",        kColour, "Inside a region, or along the middle of a line."}, &A::fill},
  {{"ground",      kColour, "Under a region's fill. It clears the region of drawn trees."}, &A::ground},
  {{"halo",        kColour, "Around text and icons."}, &A::halo},
  {{"opacity",     kNumber, "Of all but the label.", 0, 1}, &A::opacity},
  {{"line_width",  kNumber, "In pixels at 96 to the inch, as all sizes are.", 0, kWidestLine}, &A::line_width},
  {{"true_width",  kNumber, "Of a line, in metres, for scales at which that is the wider.", 0, 1000}, &A::true_width},
  {{"tint",        kNumber, "How strongly a region's colour fills it.", 0, 1}, &A::tint},
  {{"clip",        kChoice, "Keeps a region off the sea and lakes, or off rivers too. It then lies under other objects.", 0, 0, "none|land|dry"}, &A::clip},
  {{"band",        kNumber, "The width of a tint inside a region's outline.", 0, kWidestLine}, &A::band},
  {{"dash",        kChoice, "How the line is broken.", 0, 0, "solid|dashed|dotted|dash-dot"}, &A::dash},
  {{"pattern",     kChoice, "How a region is filled.", 0, 0, "solid|hatch|crosshatch|furrows|dots|tufts"}, &A::pattern},
  {{"icon",        kLine,   "A built-in icon, or none.", 0, 200}, &A::icon},
  {{"size",        kNumber, "Of the icon.", 2, kLargestIcon}, &A::size},
  {{"font",        kLine,   "A built-in or installed family.", 0, 100, "Alegreya|Alegreya Sans|Cinzel|IM Fell English|IM Fell English SC"}, &A::font},
  {{"font_size",   kNumber, "Of the label.", 4, 160}, &A::font_size},
  {{"text_colour", kColour, "Of the label; none leaves it out."}, &A::text_colour},
  {{"italic",      kFlag,   "Slants the label."}, &A::italic},
  {{"bold",        kFlag,   "Thickens the label."}, &A::bold},
  {{"capitals",    kFlag,   "Sets the label in capitals."}, &A::capitals},
  {{"spacing",     kNumber, "Between letters, in font sizes. A spread label takes more.", 0, 2}, &A::spacing},
  {{"wrap",        kWhole,  "The most characters on a line; 0 for no limit.", 0, 200}, &A::wrap},
  {{"priority",    kNumber, "Where labels compete, the higher wins.", -1000, 1000}, &A::priority},
});
// clang-format on

const Member<Appearance>* member_named(std::string_view name) {
  return std::ranges::find(kMembers, name, [](const auto& one) { return one.property.name; });
}

}  // namespace

void Appearance::take(const Json& fields) {
  for (const auto& [key, value] : fields.items()) {
    if (const auto* member = member_named(key); member != kMembers.end()) member->set(*this, value);
  }
}

std::span<const Member<Appearance>> appearance_members() { return kMembers; }

void check_appearance(const Json& fields) {
  if (!fields.is_object()) throw InputError("it is {}, but must be an object", in_brief(fields));
  for (const auto& [key, value] : fields.items()) {
    const auto* member = member_named(key);
    if (member == kMembers.end())
      throw InputError("{} is not a field of an object's appearance", in_brief(key));
    member->property.check(value);
    if (key == "icon" && value != "none" && icon_path(value).empty())
      throw InputError("icon is {}, but must be one that `terrane icons` lists", in_brief(value));
  }
}

std::string_view icon_path(const std::string& name) {
  static const Json icons = Json::parse(asset("/icons/icons.json"));
  const auto found = icons.find(name);
  return found == icons.end() ? std::string_view() : found->get_ref<const std::string&>();
}

}  // namespace terrane
