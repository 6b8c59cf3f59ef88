// How one object looks. Sizes are in page units: pixels at 96 to the inch.
#pragma once

#include "style/property.hpp"

namespace terrane {

constexpr float kLargestIcon = 128;
constexpr float kWidestLine = 40;

struct Appearance {
  Ink colour;
  Ink outline;
  Ink fill;
  Ink ground;
  Ink halo;
  float opacity = 1;
  float line_width = 1.5F;
  float true_width = 0;
  float band = 0;
  float tint = 0;
  std::string clip = "none";
  std::string dash = "solid";
  std::string pattern = "solid";
  std::string icon = "dot";
  float size = 16;
  std::string font = "Alegreya";
  float font_size = 14;
  Ink text_colour;
  bool italic = false;
  bool bold = false;
  bool capitals = false;
  float spacing = 0;
  float wrap = 0;
  float priority = 0;

  /// Takes those keys of a checked JSON object that are its own.
  void take(const Json& fields);
};

std::span<const Member<Appearance>> appearance_members();

/// Throws InputError unless all keys are members, with values that they allow.
void check_appearance(const Json& fields);

/// A built-in icon's SVG path, in a square of 15 units. Empty if there is none.
std::string_view icon_path(const std::string& name);

}  // namespace terrane
