// Every field of a mark is declared once, in one table. Edits, checks and listings read it.
#pragma once

#include <span>
#include <variant>

#include "world/recipe.hpp"

namespace terrane {

constexpr std::size_t kMostPoints = 20'000;  ///< of one mark
constexpr std::size_t kMostMarks = 1'000'000;
constexpr std::size_t kLongestName = 200;  ///< bytes
constexpr double kLeastRadiusM = 0.5;      ///< two pixels at the closest zoom

/// One bit for each tool.
using ToolSet = std::uint64_t;
constexpr ToolSet kAllTools = (ToolSet{1} << kTools.size()) - 1;

template <class... Tools>
constexpr ToolSet set_of(Tools... tools) {
  return (... | (ToolSet{1} << static_cast<unsigned>(tools)));
}
constexpr bool holds(ToolSet tools, Tool tool) { return (tools & set_of(tool)) != 0; }

constexpr ToolSet tools_of(Family family) {
  ToolSet tools = 0;
  for (std::size_t i = 0; i < kTools.size(); ++i) {
    if (kTools[i].family == family) tools |= set_of(i);
  }
  return tools;
}

constexpr ToolSet kRamps = set_of(Tool::kSlopeUp, Tool::kSlopeDown);
constexpr ToolSet kOnePointTools = set_of(Tool::kVolcano, Tool::kSpring, Tool::kDrySpring);

std::optional<Tool> tool_named(std::string_view name);

/// The first alternative is that of an optional number left unset.
using FieldValue = std::variant<std::monostate, double, bool, std::string_view>;

struct MarkField {
  enum class Type : std::uint8_t {
    kSize,  ///< sets the mark's radius, which its other defaults follow
    kNumber,
    kOptionalNumber,
    kWhole,
    kFlag,
    kChoice,
    kText,
  };

  std::string_view name;
  ToolSet tools;
  Type type;
  std::string_view unit;
  double least;
  double most;  ///< for a size, in longer sides of the world
  FieldValue (*get)(const Mark&);
  void (*set)(Mark&, const FieldValue&);  ///< takes only what `allows` passed
  std::string_view help;
  std::span<const std::string_view> choices;

  /// `side_m` is the world's longer side. The words for a size leave it open if that is 0.
  [[nodiscard]] bool allows(const FieldValue& value, double side_m) const;
  [[nodiscard]] std::string allowed(double side_m) const;
};

/// Sizes come first. No tool has two fields of one name.
std::span<const MarkField> mark_fields();

}  // namespace terrane
