// What is written about a scene: its journal entries, and the pins that open their pages.
#pragma once

#include "tabletop/board.hpp"

namespace terrane {

struct ScenePlan {
  std::string name;
  std::string description;
  Seed key;  ///< of its id, and of all that belongs to it
  Board board;
  bool is_secret = false;  ///< players may read none of its journal
};

struct Journal {
  Json entries = Json::array();  ///< the first opens with the page about the map
  Json notes = Json::array();
};

/// One entry for players and one for the game master, so that importing again replaces every page,
/// and leaves none of a place that has since become secret. `icon_file` gives a built-in icon's
/// address.
Journal journal_of(const ExportJob& job, const ScenePlan& scene,
                   const std::function<std::string(const std::string&)>& icon_file);

/// A user's text as HTML in which Foundry finds no link or roll.
std::string inert_html(std::string_view text);

}  // namespace terrane
